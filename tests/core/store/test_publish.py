import json
import pickle
import shutil
import sys

import duckdb
import pytest
from processes import run
from toy_stages import templates

from nlg_core.errors import InputError
from nlg_core.store.bank import DamagedBankError
from nlg_core.store.prune import prune
from nlg_core.store.publish import publish
from nlg_core.store.runner import LocalRunner
from nlg_core.store.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "it's = a store")


def add(store, *texts, recipe=None):
    bank = publish(store, "toy", [LocalRunner(store.cache).run(templates, list(texts))], recipe)
    store.link(bank.version)
    return bank


def test_a_bank_opens_in_plain_duckdb_wherever_it_is_moved(store, tmp_path):
    add(store, "a", "bb")
    moved = shutil.move(store.path, tmp_path / "moved")
    with duckdb.connect(f"{moved}/current/bank.duckdb", read_only=True) as connection:
        assert connection.sql("SELECT text, frequency FROM templates").fetchall() == [
            ("a", 1),
            ("bb", 2),
        ]


def test_the_manifest_has_the_recipe_and_what_the_stages_said(store):
    manifest = add(store, "a", recipe={"seed": 7}).manifest
    assert (manifest["format"], manifest["seed"], manifest["warnings"]) == (2, 7, ["thin"])
    assert manifest["tables"] == {"templates": 1}
    assert manifest["libraries"]["duckdb"] == duckdb.__version__
    assert set(manifest["files"]) == {"bank.duckdb", "models/model.txt", "tables/templates.parquet"}


def test_the_version_follows_the_contents_and_the_recipe(store, tmp_path):
    first = add(store, "a")
    assert add(store, "a").manifest == first.manifest
    assert add(Store(tmp_path / "elsewhere"), "a").version == first.version
    others = [add(store, "b").version, add(store, "a", recipe={"seed": 1}).version]
    assert store.versions() == [first.version, *others]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("models/model.txt", b"weightz"),
        ("bank.duckdb", b""),
        ("manifest.json", b"{"),
        ("bank.duckdb", None),
    ],
)
def test_a_damaged_bank_is_refused_and_publishing_mends_it(store, name, content):
    path = add(store, "a").path / name
    path.unlink() if content is None else path.write_bytes(content)
    with (
        pytest.raises(DamagedBankError, match=rf"{name} is missing.*phrasemill build") as caught,
        store.open(),
    ):
        pass
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    add(store, "a")
    with store.open() as bank:
        assert bank.manifest["tables"] == {"templates": 1}


def test_a_newer_format_is_refused(store):
    (add(store, "a").path / "manifest.json").write_text(json.dumps({"format": 3}))
    with pytest.raises(InputError, match=r"format 3.*Upgrade"), store.open():
        pass


def test_a_version_may_be_cut_short_while_it_is_unique(store):
    first, _ = add(store, "a"), add(store, "b")
    assert store.find(first.version[:8]) == first.path
    for version in ("v", "../cache", "missing"):
        with pytest.raises(InputError, match="banks list"):
            store.find(version)


def test_an_analyst_with_the_database_open_blocks_nothing(store):
    add(store, "a")
    with duckdb.connect(str(store.path / "current/bank.duckdb"), read_only=True) as analyst:
        script = (
            "import sys, pathlib, toy_stages\n"
            "from nlg_core.store import prune, publish, runner, store\n"
            "place = store.Store(pathlib.Path(sys.argv[1]))\n"
            "folder = runner.LocalRunner(place.cache).run(toy_stages.templates, ['b'])\n"
            "place.link(publish.publish(place, 'toy', [folder]).version)\n"
            "print(len(prune.prune(place, 0).removed))"
        )
        assert run(sys.executable, "-c", script, store.path).stdout == "1\n"
        assert analyst.sql("SELECT text FROM templates").fetchall() == [("a",)]


def test_prune_keeps_the_current_newest_pinned_and_open_banks(store):
    current, pinned, read, old, newest = (add(store, text).version for text in "abcde")
    store.link(current)
    with store.open(read):
        pruned = prune(store, 1, [pinned[:8]])
    assert (pruned.removed, pruned.in_use) == ([old], [read])
    assert prune(store, 0).removed == [pinned, read, newest]
    assert store.versions() == [current]
