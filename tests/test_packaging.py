import shutil
import sys
import zipfile
from pathlib import Path

from processes import run

ROOT = Path(__file__).parents[1]
PACKAGES = {"nlg_core": "nlg_core", "flows": "nlg_flows", "tasks": "nlg_tasks", "sql": "nlg_sql"}


def test_the_wheel_holds_every_module_query_and_data_file(tmp_path):
    source = tmp_path / "source"
    for folder in PACKAGES:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    expected = {
        f"{package}/{path.relative_to(source / folder).as_posix()}"
        for folder, package in PACKAGES.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    # This builds the source archive, and the wheel from that.
    built = run(
        sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source, cwd=tmp_path
    )
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
    assert {"nlg_core/examples/earnings/history.csv", "nlg_sql/ingest/comments.sql"} < expected
