"""What we ask of the libraries that we stand on, and what we do where they refuse."""

import re
import sys
import tomllib
from pathlib import Path

import lightgbm
import numpy as np
import pytest
from processes import PHRASEMILL, run

from nlg_core.work.libraries import SERIES
from nlg_core.work.ranking import cap_query

ROOT = Path(__file__).parents[2]


def pretend_installed(folder, name, version):
    """`python -m` and `-c` look in the current folder first, so they find this release's record."""
    (record := folder / f"{name}-{version}.dist-info").mkdir()
    (record / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")


def test_a_wheel_has_the_bounds_that_are_checked():
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for name, series in SERIES.items():
        major, minor = series.split(".")
        assert f"{name}>={series},<{major}.{int(minor) + 1}" in required


@pytest.mark.parametrize(
    ("name", "command"),
    [("numba", ["sentence", "shop"]), ("prefect", ["build"]), ("spacy", ["build", "--direct"])],
)
def test_another_series_is_refused_with_the_remedy(name, command, shop_sentences):
    pretend_installed(shop_sentences, name, f"{SERIES[name]}0.1")
    result = run(*PHRASEMILL, *command)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
    assert f"pip install '{name}=={SERIES[name]}.*'" in result.stderr


def test_a_flow_on_a_worker_refuses_another_prefect_too(tmp_path):
    pretend_installed(tmp_path, "prefect", "4.0.0")
    result = run(sys.executable, "-c", "import nlg_flows.report", cwd=tmp_path)
    assert f"pip install 'prefect=={SERIES['prefect']}.*'" in result.stderr


def test_a_new_release_of_a_library_reruns_the_stages_that_use_it(shop_sentences):
    def entries():
        return {entry.name for entry in shop_sentences.glob("store/cache/*-*")}

    before = entries()
    pretend_installed(shop_sentences, "faiss_cpu", "99.0")
    assert run(*PHRASEMILL, "build", "--direct").returncode == 0
    ran = {name.partition("-")[0] for name in entries() - before}
    assert "cluster_words" in ran and not ran & {"read_files", "tag_shard"}


def test_a_query_too_long_for_lightgbm_is_thinned_and_keeps_its_best():
    def train(rows, grades):
        data = lightgbm.Dataset(rows, grades, group=[len(grades)])
        return lightgbm.train({"objective": "lambdarank", "verbosity": -1}, data, 1)

    grades = np.ones(25_000, np.int64)
    grades[12_345], grades[7] = 9, 0
    rows = np.column_stack([np.arange(len(grades)), grades]).astype(np.float32)
    with pytest.raises(lightgbm.basic.LightGBMError, match="10000"):
        train(rows[:10_001], grades[:10_001])
    kept, kept_grades = cap_query(rows, grades)
    train(kept, kept_grades)
    assert {7, 12_345} < set(kept[:, 0]) and len(set(kept[:, 0])) == 10_000
    assert (kept[:, 1] == kept_grades).all()


KERNEL = "from nlg_core.sentences.compiled import compiled\nadd = compiled(lambda a, b: a + b)"


def test_numba_works_where_it_has_no_place_for_a_cache(tmp_path):
    """Files stand where the folders would go, since no permission stops root."""
    (tmp_path / "kernel.py").write_text(KERNEL)
    (blocked := tmp_path / "__pycache__").touch()
    nowhere = {"HOME": str(blocked), "XDG_CACHE_HOME": str(blocked), "NUMBA_CACHE_DIR": ""}
    command = (sys.executable, "-c", "import kernel; print(kernel.add(2, 3))")
    result = run(*command, cwd=tmp_path, **nowhere)
    assert (result.stdout, "NUMBA_CACHE_DIR" in result.stderr) == ("5\n", True), result.stderr
    result = run(*command, cwd=tmp_path, **nowhere | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")})
    assert (result.stdout, result.stderr) == ("5\n", "") and any(tmp_path.glob("cache/*/*.nbi"))


READ_ALL = """
import sys, duckdb
print(duckdb.__version__)
for bank in sys.argv[1:]:
    with duckdb.connect(bank, read_only=True) as connection:
        for (name,) in connection.execute("SHOW TABLES").fetchall():
            connection.table(name).fetchall()
"""


def test_the_oldest_duckdb_that_the_manual_names_reads_both_kinds(
    built_shop_reports, built_shop_sentences, tmp_path
):
    manual = " ".join(path.read_text() for path in ROOT.glob("docs/*.md"))
    (oldest,) = set(re.findall(r"any DuckDB from ([\d.]+) on", manual))
    options = ("--no-deps", "--only-binary", ":all:", "--target", tmp_path)
    run(sys.executable, "-m", "pip", "install", *options, f"duckdb=={oldest}").check_returncode()
    banks = (p / "store/current/bank.duckdb" for p in (built_shop_reports, built_shop_sentences))
    result = run(sys.executable, "-c", READ_ALL, *banks, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, f"{oldest}\n"), result.stderr
