import sys

import pytest
from processes import has_ended, running, wait_until
from toy_stages import die, die_once, thread_counts

from nlg_core.workers import WorkerLostError, Workers


def test_results_come_in_order_from_workers_of_one_thread():
    with Workers(2) as workers:
        assert list(workers.map(abs, range(0, -20, -1))) == list(range(20))
        assert workers.call(thread_counts, None) == (1, "1")


def test_the_work_of_a_killed_worker_is_done_again(tmp_path):
    for name in "bcd":
        (tmp_path / name).touch()
    with Workers(2) as workers:
        assert list(workers.map(die_once, [str(tmp_path / name) for name in "abcd"])) == list(
            "abcd"
        )


def test_work_that_always_kills_its_worker_gives_the_remedy():
    with Workers(2) as workers, pytest.raises(WorkerLostError, match="Lower `workers`"):
        list(workers.map(die, [1]))


def test_a_worker_ends_when_its_parent_is_killed(tmp_path):
    script = (
        "import sys, toy_stages, nlg_core.workers\n"
        "nlg_core.workers.Workers(2).call(toy_stages.note_and_sleep, sys.argv[1])"
    )
    with running(sys.executable, "-c", script, tmp_path / "pid") as parent:
        wait_until((tmp_path / "pid").exists)
        parent.kill()
        assert wait_until(lambda: has_ended(int((tmp_path / "pid").read_text())), 60)
