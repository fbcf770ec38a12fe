import shutil

import pytest
from toy_stages import fail, join, read_while_it_changes, shout

from nlg_core.errors import PhrasemillError
from nlg_core.settings.operations import GateSettings
from nlg_core.store.cache import Cache
from nlg_core.store.runner import LocalRunner, StageCount
from nlg_core.work.workers import Workers


@pytest.fixture
def files(tmp_path):
    (tmp_path / "a.txt").write_text("one\n\ntwo\n")
    (tmp_path / "b.txt").write_text("three\n")
    return [tmp_path / "a.txt", tmp_path / "b.txt"]


def pipeline(cache, files, suffix="", workers=None):
    runner = LocalRunner(cache, workers)
    out = runner.run(join, runner.map(shout, files, suffix))
    return (out / "words.txt").read_text(), runner


def test_a_second_run_does_nothing_and_still_counts_the_drops(tmp_path, files):
    pipeline(tmp_path / "cache", files)
    text, runner = pipeline(tmp_path / "cache", files)
    assert text == "ONE TWO|THREE"
    assert runner.counts == {"shout": StageCount(0, 2), "join": StageCount(0, 1)}
    assert runner.drops() == {"empty line": 1}


def test_an_edit_reruns_only_its_shard_and_what_follows(tmp_path, files):
    pipeline(tmp_path / "cache", files)
    files[1].write_text("seven\n")
    text, runner = pipeline(tmp_path / "cache", files)
    assert text == "ONE TWO|SEVEN"
    assert runner.counts == {"shout": StageCount(1, 1), "join": StageCount(1, 0)}


def test_a_stage_that_writes_the_same_bytes_leaves_later_ones_cached(tmp_path, files):
    pipeline(tmp_path / "cache", files)
    files[1].write_text("THREE\n")
    _, runner = pipeline(tmp_path / "cache", files)
    assert runner.counts == {"shout": StageCount(1, 1), "join": StageCount(0, 1)}


def test_values_and_settings_are_part_of_the_key(tmp_path, files):
    cache = Cache(tmp_path / "cache")
    inputs = ["", "!", 1, "1", None, GateSettings(), GateSettings(compare=False)]
    assert len({cache.job(shout, (files[0], value)).entry for value in inputs}) == len(inputs)


def test_a_moved_project_keeps_its_cache(tmp_path, files):
    pipeline(tmp_path / "cache", files)
    moved = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-moved"))
    _, runner = pipeline(moved / "cache", [moved / file.name for file in files])
    assert not any(count.ran for count in runner.counts.values())


def test_a_failed_stage_leaves_nothing(tmp_path):
    with pytest.raises(ValueError, match="broken"):
        LocalRunner(tmp_path).run(fail, "broken")
    assert [path.name for path in tmp_path.rglob("*")] == ["scratch"]


def test_a_file_that_changes_under_a_stage_is_not_cached_under_its_old_hash(tmp_path, files):
    with pytest.raises(PhrasemillError, match="changed while"):
        LocalRunner(tmp_path / "cache").run(read_while_it_changes, files[0])
    assert not list(tmp_path.glob("cache/*/out"))


def test_an_entry_that_was_cut_short_is_made_again(tmp_path, files):
    out = LocalRunner(tmp_path / "cache").run(shout, files[0])
    (out / "words.txt").write_text("ON")
    assert (
        LocalRunner(tmp_path / "cache").run(shout, files[0]) / "words.txt"
    ).read_text() == "ONE TWO"


def test_workers_fill_the_same_entries(tmp_path, files):
    alone, first = pipeline(tmp_path / "one", files)
    with Workers(2) as workers:
        together, second = pipeline(tmp_path / "two", files, workers=workers)
    assert alone == together
    assert [job.entry.name for job in first.jobs] == [job.entry.name for job in second.jobs]
