import json
import re

import duckdb
import numpy as np
import pytest
import treebank
import village

import nlg_core
from nlg_core.errors import InputError
from nlg_core.sentences.clusters import assign_clusters, cluster_count


def query(bank, text):
    with duckdb.connect(str(bank / "bank.duckdb"), read_only=True) as connection:
        return connection.execute(text).fetchall()


def test_everything_in_the_database_has_a_comment(village_bank):
    for kind in ("tables", "views", "columns"):
        comments = query(village_bank, f"SELECT comment FROM duckdb_{kind}() WHERE NOT internal")
        assert comments
        assert all(comment for (comment,) in comments)


def test_the_tables_count_the_corpus(village_bank):
    texts = set(map(treebank.text, village.trees()))
    assert {text for (text,) in query(village_bank, "SELECT text FROM sources")} == texts
    cats = sum(len(re.findall(r"\bcat\b", text)) for text in texts)
    assert query(village_bank, "SELECT frequency FROM cluster_members WHERE word = 'cat'") == [
        (cats,)
    ]
    counts = "SELECT frequency FROM ngram_counts WHERE model = 'words' AND ngram = 'the cat'"
    assert query(village_bank, counts) == [(sum(len(re.findall(r"the cat\b", t)) for t in texts),)]
    [(sentence,)] = query(
        village_bank, "SELECT sentence FROM template_sources WHERE template = 'what'"
    )
    assert sentence.startswith("What")


def test_dropped_sentences_are_counted(village_bank):
    texts = list(map(treebank.text, village.trees()))
    dropped = json.loads((village_bank / "manifest.json").read_text())["dropped"]
    assert dropped["repeated sentence"] == len(texts) - len(set(texts))


def test_the_bank_is_the_same_with_any_number_of_threads(village_bank, tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    nlg_core.build(village.make_project(tmp_path))
    assert (tmp_path / "store/current").resolve().name == village_bank.name


def test_vectors_can_come_from_a_file(tmp_path):
    groups = [["cat", "door", "egg"], ["dog", "boat", "ball"]]
    lines = [f"{word} {i} {1 - i} 0" for i, group in enumerate(groups) for word in group]
    (tmp_path / "vectors.txt").write_text("\n".join(["6 3", *lines]) + "\n")
    nlg_core.build(
        village.make_project(tmp_path, '[sentences]\nvectors = "vectors.txt"\nclusters = 2')
    )
    found = dict(query(tmp_path / "store/current", "SELECT word, cluster_id FROM word_clusters"))
    assert sorted([found[word] for word in group] for group in groups) == [[0] * 3, [1] * 3]


def test_a_file_that_is_not_vectors_is_refused(tmp_path):
    (tmp_path / "vectors.txt").write_text("cat 1 0\ndog 0 1\n")
    with pytest.raises(InputError, match="first line"):
        nlg_core.build(village.make_project(tmp_path, '[sentences]\nvectors = "vectors.txt"'))


def test_a_corpus_of_headings_is_refused(tmp_path):
    village.make_project(tmp_path)
    (tmp_path / "village.conllu").write_text(treebank.conllu(["Early/JJ/2/amod life/NN/0/root"]))
    with pytest.raises(InputError, match="no sentence with a verb"):
        nlg_core.build(tmp_path)


def test_k_means_finds_separate_groups():
    points = np.repeat(np.eye(4, dtype=np.float32)[:2], 20, axis=0)
    points += np.random.default_rng(0).normal(0, 0.01, points.shape).astype(np.float32)
    found = assign_clusters(points, np.ones(40, bool), 2, 0)
    assert len(set(found[:20])) == len(set(found[20:])) == 1
    assert found[0] != found[-1]


def test_k_grows_with_the_vocabulary_up_to_the_papers():
    assert [cluster_count(n) for n in (3, 8000, 10**6)] == [1, 1000, 7500]
