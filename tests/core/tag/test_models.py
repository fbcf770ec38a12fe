import hashlib
import json
import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from processes import run
from tagging import tag_text

from nlg_core.banks.taggers import choose_tagger
from nlg_core.errors import InputError, PhrasemillError
from nlg_core.settings.tagger import TaggerSettings
from nlg_core.tag.models import describe, get_model, list_models

FETCH_STANZA = """
from pathlib import Path
from nlg_core.settings.tagger import TaggerSettings
from tagging import tag_text
print(tag_text("There is a problem.", TaggerSettings(name="stanza"), Path())[0][3].relation)
"""


@pytest.fixture
def mirror(tmp_path):
    """A web server on loopback, and the folder that it serves."""
    (folder := tmp_path / "mirror").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", folder
        server.shutdown()


def fetch_stanza(url, target):
    places = {"STANZA_RESOURCES_URL": url, "STANZA_MODEL_URL": url + "/{lang}/{filename}"}
    settings = {"STANZA_RESOURCES_DIR": str(target), "STANZA_RESOURCES_VERSION": "0"}
    return run(sys.executable, "-c", FETCH_STANZA, **places, **settings)


@pytest.fixture
def stanza_mirror(mirror, stanza_folder):
    """The mirror, with the tiny models, vectors that the tagger is said to need, and an index."""
    url, served = mirror
    shutil.copytree(stanza_folder / "en", served / "en")
    (served / "en/pretrain").mkdir()
    (served / "en/pretrain/tiny.pt").write_text("vectors")
    index = json.loads((stanza_folder / "resources.json").read_text())
    for model in served.glob("en/*/tiny.pt"):
        index["en"][model.parent.name] = {
            "tiny": {"md5": hashlib.md5(model.read_bytes()).hexdigest()}
        }
    index["en"]["pos"]["tiny"]["dependencies"] = [{"model": "pretrain", "package": "tiny"}]
    (served / "resources_0.json").write_text(json.dumps(index))
    return url, served


def test_a_stanza_download_that_failed_is_taken_up_again(stanza_mirror, tmp_path, monkeypatch):
    def counts_as_installed():
        return [model.installed for model in list_models() if model.tagger == "stanza"] == [True]

    url, served = stanza_mirror
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(target := tmp_path / "models"))
    (served / "en/pretrain").rename(served / "aside")
    assert "Can't fetch" in fetch_stanza(url, target).stderr
    shutil.copytree(served / "en", target / "en", dirs_exist_ok=True)  # all but the vectors
    assert "404" in (target / "en/pretrain/tiny.pt").read_text()
    assert not counts_as_installed()
    (served / "aside").rename(served / "en/pretrain")
    assert fetch_stanza(url, target).stdout == "nsubj\n"
    assert counts_as_installed()
    (target / "en/pretrain/tiny.pt").unlink()
    assert not counts_as_installed()


def test_an_install_without_stanza_gives_the_remedy(monkeypatch, tmp_path):
    for module in ("stanza_files", "models"):
        monkeypatch.setattr(f"nlg_core.tag.{module}.installed", lambda _name: None)
    assert choose_tagger("history.csv")[0].name == "spacy"
    with pytest.raises(InputError, match="pip install stanza"):
        get_model(TaggerSettings(name="stanza"), tmp_path)


def test_missing_stanza_models_are_fetched_once(stanza_mirror, tmp_path):
    url, served = stanza_mirror
    first = fetch_stanza(url, tmp_path / "models")
    assert first.stdout == "nsubj\n", first.stderr
    (served / "resources_0.json").unlink()
    assert fetch_stanza(url, tmp_path / "models").stdout == "nsubj\n"


def test_a_failed_stanza_download_gives_the_remedy(mirror, tmp_path):
    assert "phrasemill models get stanza" in fetch_stanza(mirror[0], tmp_path / "models").stderr


def test_a_failed_spacy_download_gives_the_remedy_and_leaves_nothing(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("PHRASEMILL_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr("nlg_core.tag.download.CHANNEL", mirror[0])
    with pytest.raises(PhrasemillError, match="phrasemill models get en_core_web_md"):
        get_model(TaggerSettings(), Path())
    assert not any((tmp_path / "models").iterdir())


def test_init_chooses_stanza_only_where_it_is_installed(stanza_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    tagger, note = choose_tagger("history.csv")
    assert tagger.name == "spacy"
    assert "models get stanza" in note
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(stanza_folder))
    assert choose_tagger("history.csv")[0].name == "stanza"
    assert choose_tagger("trees/*.conllu.gz")[0].name == "conllu"
    assert [model.installed for model in list_models() if model.tagger == "stanza"] == [True]


def test_stanza_is_looked_for_where_it_installs_and_is_not_imported_for_that():
    script = """
import sys
from nlg_core.tag.models import list_models
path = list_models()[-1].path
assert not {"stanza", "spacy", "torch"} & set(sys.modules)
from stanza.resources.common import DEFAULT_MODEL_DIR
assert str(path) == DEFAULT_MODEL_DIR
"""
    assert run(sys.executable, "-c", script).returncode == 0


def test_a_model_can_be_a_folder_in_the_project(tmp_path):
    (tmp_path / "own").symlink_to(get_model(TaggerSettings(), Path()))
    own = TaggerSettings(model="own")
    assert tag_text("Dogs bark.", own, tmp_path)[0][0].lemma == "dog"
    published = describe(TaggerSettings(), tmp_path)
    assert describe(own, tmp_path) == published | {"model": "own"}


@pytest.mark.parametrize("name", ["spacy", "stanza"])
def test_a_folder_that_is_no_model_is_refused(name, tmp_path):
    with pytest.raises(InputError, match=f"is not a {name} model"):
        get_model(TaggerSettings(name=name, model="en_core_wbe_md"), tmp_path)
