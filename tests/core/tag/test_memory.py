"""Tags are kept by each text's hash."""

import pyarrow.parquet as pq
import pytest

from nlg_core.corpus.shards import read_documents
from nlg_core.settings.tagger import TaggerSettings
from nlg_core.tag import stages
from nlg_core.work.workers import Workers

TEXTS = {f"d{n}": f"Shop {n} sold {n * 7} loaves in week {n % 9}." for n in range(60)}


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr("nlg_core.ingest.sharding.SHARD_CHARACTERS", 400)


@pytest.fixture
def tagged_texts(monkeypatch):
    """The texts that reach the real tagger."""
    seen, load = [], stages.load_tagger

    def spy(*settings):
        return lambda texts: load(*settings)(seen.append(text) or text for text in texts)

    monkeypatch.setattr(stages, "load_tagger", spy)
    return seen


def contents(shards):
    return [(shard / "tokens.parquet").read_bytes() for shard in shards]


def test_only_new_and_edited_texts_are_tagged_again(tag_corpus, tagged_texts):
    before, _ = tag_corpus(TEXTS)
    assert len(before) > 3
    assert sorted(tagged_texts) == sorted(TEXTS.values())
    tagged_texts.clear()
    changed = {"new": "A new shop opened."} | TEXTS | {"d30": "Shop 30 has closed."}
    after, _ = tag_corpus(changed)
    assert sorted(tagged_texts) == ["A new shop opened.", "Shop 30 has closed."]
    assert set(after) & set(before)
    assert contents(after) == contents(tag_corpus(changed, cache="fresh")[0])


def test_an_unchanged_corpus_runs_no_stage(tag_corpus):
    tag_corpus(TEXTS)
    _, runner = tag_corpus(TEXTS)
    assert {count.ran for count in runner.counts.values()} == {0}


def test_identical_texts_are_tagged_once(tag_corpus, tagged_texts):
    shards, _ = tag_corpus(dict.fromkeys(TEXTS, "The shop sold bread all week long."))
    assert len(shards) > 1
    assert len(tagged_texts) == 1
    assert sum(len(d.paragraphs[0].sentences) for s in shards for d in read_documents(s)) == 60


def test_another_tagger_shares_no_tags(tag_corpus, tagged_texts, stanza_folder):
    tag_corpus({"a": "There is a problem."})
    tag_corpus(
        {"a": "There is a problem."}, TaggerSettings(name="stanza", model=str(stanza_folder))
    )
    assert len(tagged_texts) == 2


def test_a_run_that_died_resumes(tag_corpus, tagged_texts, monkeypatch):
    remember = stages.remember

    def die_after(folder, tokens):
        remember(folder, tokens)
        if len(tagged_texts) > 25:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(stages, "remember", die_after)
        tag_corpus(TEXTS)
    tag_corpus(TEXTS)
    assert sorted(tagged_texts) == sorted(TEXTS.values())


def test_a_damaged_pack_is_tagged_again(tag_corpus, tmp_path):
    tag_corpus(TEXTS)
    for pack in (tmp_path / "cache/memos/tags").rglob("*.parquet"):
        pack.write_bytes(pack.read_bytes()[:100])
    renamed = {f"x{key}": text for key, text in TEXTS.items()}
    assert contents(tag_corpus(renamed)[0]) == contents(tag_corpus(renamed, cache="fresh")[0])


def test_the_number_of_workers_changes_nothing(tag_corpus):
    with Workers(2) as workers:
        parallel, _ = tag_corpus(TEXTS, cache="parallel", workers=workers)
    assert contents(parallel) == contents(tag_corpus(TEXTS)[0])


def test_an_endless_sentence_is_skipped_and_counted(tag_corpus):
    (shard,), runner = tag_corpus({"a": "rain and " * 1100 + "snow. It was cold."})
    tokens = pq.read_table(shard / "tokens.parquet").to_pydict()
    assert (tokens["text"], set(tokens["sentence"])) == (["It", "was", "cold", "."], {0})
    assert runner.drops() == {"sentence too long": 1}
