import signal
import sys
import time
from multiprocessing.context import SpawnProcess

import pytest
from processes import has_ended, running, wait_until
from toy_stages import die, die_once, thread_counts

from nlg_core.work.workers import WorkerLostError, Workers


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


def test_a_worker_killed_while_the_next_one_starts_is_replaced(monkeypatch):
    started, start = [], SpawnProcess.start

    def start_after_a_death(process):
        if len(started) == 1:
            started[0].kill()
            time.sleep(1)  # for the pool to notice, and close its pipes
        started.append(process)
        start(process)

    monkeypatch.setattr(SpawnProcess, "start", start_after_a_death)
    with Workers(2) as workers:
        assert list(workers.map(abs, [-1, -2, -3])) == [1, 2, 3]
    assert started[0].exitcode == -signal.SIGKILL


def test_work_that_always_kills_its_worker_gives_the_remedy():
    with Workers(2) as workers, pytest.raises(WorkerLostError, match="Lower `workers`"):
        list(workers.map(die, [1]))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_busy_worker_ends_with_its_parent(tmp_path, how):
    script = (
        "import signal, sys, toy_stages, nlg_core.work.workers\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "with nlg_core.work.workers.Workers(2) as workers:\n"
        "    list(workers.map(toy_stages.note_and_sleep, sys.argv[1:]))"
    )
    with running(sys.executable, "-c", script, tmp_path / "pid") as parent:
        wait_until((tmp_path / "pid").exists)
        parent.send_signal(how)
        assert parent.wait(60) == -how
        assert wait_until(lambda: has_ended(int((tmp_path / "pid").read_text())), 60)
