import json
import os
import shlex
import shutil
import signal
import sys

import pytest
import shops
from processes import PHRASEMILL, run, running, wait_until

import nlg_core
from nlg_core.runs.reports import ReportCall, open_report_run
from nlg_core.settings.project import Project
from nlg_core.store.prune import prune
from nlg_core.work.progress import Silent


def change_corpus(folder):
    shops.write_csv(folder / "history.csv", shops.history()[5:])


@pytest.mark.parametrize("kind", ["shop_reports", "shop_sentences"])
def test_a_build_killed_at_every_stage_resumes_and_never_harms_the_bank(kind, request, tmp_path):
    folder = request.getfixturevalue(kind)
    store, points = Project.load(folder).store, tmp_path / "points"
    old = store.linked()
    change_corpus(folder)
    points.touch()
    finished = {}
    while (result := run(sys.executable, "-m", "dying_build", folder, points)).returncode:
        assert result.returncode == -signal.SIGKILL, result.stderr
        with store.open() as bank:
            assert (bank.version == old) == ("swapped" not in points.read_text())
        markers = {path: path.stat().st_mtime_ns for path in store.cache.glob("*/stage.json")}
        assert finished.items() <= markers.items()
        finished = markers
    stages = {
        entry.rpartition("-")[0] for entry in json.loads((store.cache / "used.json").read_text())
    }
    killed = set(points.read_text().splitlines())
    assert len(killed - stages) == 4 and {"read_files", "tag_shard"} < killed
    assert not list((store.cache / "scratch").iterdir())

    clean = shops.make_project(tmp_path / "clean", (folder / "phrasemill.toml").read_text())
    change_corpus(clean)
    assert store.linked() == nlg_core.build(clean).version


def test_of_two_builds_at_once_one_waits_and_finds_nothing_to_do(shop_reports, tmp_path):
    change_corpus(shop_reports)
    logs = [tmp_path / "first.log", tmp_path / "second.log"]
    store = Project.load(shop_reports).store
    lock = store.lock()
    lock.__enter__()
    with (
        running(*PHRASEMILL, "build", "--direct", log=logs[0]) as first,
        running(*PHRASEMILL, "build", "--direct", log=logs[1]) as second,
    ):
        wait_until(lambda: all("Waiting for another build" in log.read_text() for log in logs))
        lock.__exit__(None, None, None)
        assert (first.wait(600), second.wait(600)) == (0, 0)
    assert sorted("Nothing changed" in log.read_text() for log in logs) == [False, True]
    assert len(store.versions()) == 2


def test_a_run_keeps_its_bank_through_a_rebuild_and_a_prune(shop_reports):
    project = Project.load(shop_reports)
    old = project.store.linked()
    with open_report_run(
        project, ReportCall(records="records.csv", out="out.jsonl", base=shop_reports)
    ) as writing:
        change_corpus(shop_reports)
        assert nlg_core.build(shop_reports).version != old
        assert prune(project.store, 0).in_use == [old]
        writing.write_directly(Silent())
    rows = map(json.loads, (shop_reports / "out.jsonl").read_text().splitlines())
    assert {(row["bank"], row["status"]) for row in rows} == {(old, "ok")}
    assert prune(project.store, 0).removed == [old]


def test_a_killed_run_leaves_the_old_output_and_the_next_run_tidies_up(shop_reports):
    many = shops.records(shops=[f"Shop {number}" for number in range(200_000)])
    shops.write_csv(shop_reports / "many.csv", many)
    (out := shop_reports / "out").mkdir()
    (out / "all.jsonl").write_text("last week")
    with running(
        *PHRASEMILL, "report", "many.csv", "--direct", "--out", "out/all.jsonl"
    ) as process:
        wait_until(lambda: any(path.stat().st_size for path in out.glob(".*/draft/*")), pause=0.005)
        process.kill()
    assert (out / "all.jsonl").read_text() == "last week"
    assert run(*PHRASEMILL, "report", "records.csv", "--out", "out/all.jsonl").returncode == 0
    assert sorted(os.listdir(out)) == ["all.jsonl", "all.jsonl.manifest.json"]  # noqa: PTH208


def on_a_small_disk(folder, kilobytes, script):
    """Run a shell script in a private mount namespace, where `folder` is a small file system."""
    folder.mkdir()
    return with_a_mount(f"-t tmpfs -o size={kilobytes}k tmpfs {shlex.quote(str(folder))}", script)


def with_a_mount(arguments, script):
    mount = f"mount {arguments}"
    if not shutil.which("unshare") or run("unshare", "-rm", "sh", "-c", mount).returncode:
        pytest.skip("this system doesn't let a test mount a file system of its own")
    function = f'phrasemill() {{ {shlex.join(PHRASEMILL)} "$@"; }}'
    return run("unshare", "-rm", "sh", "-c", f"{function}; {mount}; {script}")


@pytest.mark.parametrize("room", ["0", "300K"])
def test_a_build_on_a_full_disk_fails_plainly_and_then_resumes(shop_reports, room):
    change_corpus(shop_reports)
    script = f"""
        cp -a *.toml *.csv store disk; cd disk; head -c {room} /dev/zero > room
        cat /dev/zero > filler 2> /dev/null; rm room
        readlink store/current
        phrasemill build --direct; echo $?; readlink store/current
        phrasemill report records.csv | wc -l
        rm filler; phrasemill build --direct > /dev/null; echo $?
    """
    result = on_a_small_disk(shop_reports / "disk", 100_000, script)
    before, code, after, rows, rerun = result.stdout.split()
    assert (code, after, rows, rerun) == ("1", before, "20", "0"), result.stderr
    assert "is full. Free some space" in result.stderr and "Traceback" not in result.stderr


def test_a_run_on_a_full_disk_leaves_no_output(shop_reports):
    shops.write_csv(
        shop_reports / "many.csv", shops.records(shops=[f"Shop {n}" for n in range(2000)])
    )
    script = "phrasemill report many.csv --out disk/all.jsonl; echo $?; ls -A disk"
    result = on_a_small_disk(shop_reports / "disk", 64, script)
    assert (result.stdout, "is full" in result.stderr) == ("1\n", True), result.stderr


def test_standard_output_on_a_full_disk_is_an_error_that_names_it(shop_reports):
    script = """
        for unbuffered in 1 ""; do export PYTHONUNBUFFERED=$unbuffered
            phrasemill report records.csv > disk/out; echo $?
            phrasemill sql "SELECT repeat('x', 5000) AS x" --format csv > disk/out; echo $?
        done
    """
    result = on_a_small_disk(shop_reports / "disk", 4, script)
    assert result.stdout.split() == ["1"] * 4, result.stderr
    causes = [line.partition(". ")[0] for line in result.stderr.splitlines()]
    assert causes == ["Error: Standard output was cut short: No space left on device"] * 4


def test_a_read_only_project_writes_reports_and_says_why_it_cannot_change(
    shop_reports, prefect_url
):
    version = Project.load(shop_reports).store.linked()
    script = f"""
        cd "$PWD"
        PREFECT_API_URL={prefect_url} phrasemill report records.csv | wc -l
        for change in "build --direct" "banks use {version}" "init new --kind reports"; do
            phrasemill $change; echo $?
        done
    """
    folder = shlex.quote(str(shop_reports))
    result = with_a_mount(f"--bind -o ro {folder} {folder}", script)
    assert result.stdout.split() == ["20", "2", "2", "2"], result.stderr
    assert result.stderr.count("Error: Can't write in") == 3, result.stderr
    assert "its file system is read-only" in result.stderr
    assert "not in the log of runs" in result.stderr
