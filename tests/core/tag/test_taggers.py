"""The three taggers give one schema."""

import shutil
from pathlib import Path

import pytest
import treebank
from tagging import tag_text

from nlg_core.corpus.shards import read_documents
from nlg_core.errors import InputError
from nlg_core.ingest.pipeline import ingest
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.settings.tagger import TaggerSettings
from nlg_core.store.runner import LocalRunner
from nlg_core.tag.labels import is_tree
from nlg_core.tag.models import get_model
from nlg_core.tag.pipeline import tag

SPACY = TaggerSettings()


@pytest.fixture
def stanza(stanza_folder):
    return TaggerSettings(name="stanza", model=str(stanza_folder))


def expected(sentence):
    return [(w, t, h - 1, r, lemma, e) for _, w, t, h, r, lemma, e in treebank.words(sentence)]


def found(tokens):
    return [(t.text, t.tag, t.head, t.relation, t.lemma, t.entity) for t in tokens]


def sentences_of(text, tagger=SPACY):
    return [text[s[0].start : s[-1].end] for s in tag_text(text, tagger, Path())]


@pytest.mark.parametrize("sentence", treebank.SENTENCES, ids=treebank.text)
def test_spacy_gives_universal_dependencies(sentence):
    (tokens,) = tag_text(treebank.text(sentence), SPACY, Path())
    assert found(tokens) == expected(sentence)


def test_stanza_tags_a_corpus(tag_corpus, stanza):
    (shard,), _ = tag_corpus(dict(enumerate(map(treebank.text, treebank.SENTENCES))), stanza)
    for document, sentence in zip(read_documents(shard), treebank.SENTENCES, strict=True):
        (paragraph,) = document.paragraphs
        (tokens,) = paragraph.sentences
        assert found(tokens) == expected(sentence)
        assert [paragraph.text[t.start : t.end] for t in tokens] == [t.text for t in tokens]


def test_conllu_keeps_its_annotation(tmp_path):
    (tmp_path / "gold.conllu").write_text(treebank.conllu())
    runner = LocalRunner(tmp_path / "cache")
    shards = ingest(runner, CorpusSettings(path="gold.conllu"), tmp_path).shards
    (shard,) = tag(runner, shards, TaggerSettings(name="conllu"), tmp_path)
    paragraphs = [document.paragraphs[0] for document in read_documents(shard)]
    assert [p.text for p in paragraphs] == list(map(treebank.text, treebank.SENTENCES))
    assert [found(p.sentences[0]) for p in paragraphs] == list(map(expected, treebank.SENTENCES))
    assert all(p.text[t.start : t.end] == t.text for p in paragraphs for t in p.sentences[0])


def test_conllu_tagger_refuses_untagged_text(tag_corpus):
    with pytest.raises(InputError, match="not CoNLL-U"):
        tag_corpus({"a": "It rained."}, TaggerSettings(name="conllu"))


def test_stanza_splits_sentences(stanza):
    texts = list(map(treebank.text, treebank.SENTENCES[:4]))
    assert sentences_of(" ".join(texts), stanza) == texts


def test_stanza_parses_a_long_sentence_in_pieces_and_keeps_long_tokens(stanza):
    text = "the mill is near the river, " * 70 + "a" * 1500
    (tokens,) = tag_text(text, stanza, Path())
    assert len(tokens) > 400
    assert is_tree([token.head for token in tokens])
    assert "".join(token.text for token in tokens).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("gpu", [False, True])
def test_the_gpu_setting_reaches_stanza(stanza, gpu, monkeypatch):
    from nlg_core.tag.stages import load_tagger

    asked = []
    monkeypatch.setattr("stanza.pipeline.core.default_device", lambda: asked.append(1) or "cpu")
    load_tagger.cache_clear()
    assert tag_text("There is a problem.", stanza.model_copy(update={"gpu": gpu}), Path())
    assert bool(asked) == gpu


def test_a_stanza_folder_whose_index_lacks_a_processor_is_refused(stanza_folder, tmp_path):
    shutil.copytree(stanza_folder, tmp_path / "own")
    index = tmp_path / "own/resources.json"
    index.write_text(index.read_text().replace(', "ner": "tiny"', ""))
    with pytest.raises(InputError, match=r"\bner\b"):
        tag_text("It rained.", TaggerSettings(name="stanza", model="own"), tmp_path)


@pytest.mark.parametrize(
    "sentences",
    [
        ["It bought a stake from Norvik Ltd. in March.", "Sales rose."],
        ["Norvik Ltd. (Oslo) and Acme Corp. reported a loss."],
        ["It struck at 11:11 p.m. CDT on Monday, May 15, according to the agency."],
        ["ST. LOUIS (AP) — The fair opened at 9 a.m. Friday."],
        ["The stake came from Norvik Ltd.", "The price was not given."],
        ["Dr. Berg met Mr. J. Smith at St. Mary's Church."],
        ["It fell approx. 4% to No. 3 on the list."],
        ["ssw 26-30 gusts 38 gradually veering sw 08-12 by late evening"],
        ["A judge; born in Troy, N.Y., May 1, 1820; studied law; He died in Albany."],
        ['He said, "It is over."', "They left."],
    ],
)
def test_sentence_boundaries(sentences):
    assert sentences_of(" ".join(sentences)) == sentences


def test_curly_quotes_are_tagged_as_straight_ones_and_kept():
    (straight,) = tag_text("John's dog isn't \"old\".", SPACY, Path())
    (curly,) = tag_text("John’s dog isn’t “old”.", SPACY, Path())
    assert [token[1:3] + token[4:] for token in curly] == [t[1:3] + t[4:] for t in straight]
    assert curly[1].text == "’s"


def test_the_quick_network_agrees_with_spacy_as_shipped():
    import spacy

    nlp = spacy.load(get_model(SPACY, Path()))
    text = (
        "Halden Foods, which opened 14 shops in Bergen last May, said on Friday that its profits "
        "had risen by 8% to $3.2 million although the mice ate better cheeses than before."
    )
    (tokens,) = tag_text(text, SPACY, Path())
    ours = [(t.text, t.tag, t.lemma, t.entity[2:]) for t in tokens]
    assert ours == [(t.text, t.tag_, t.lemma_, t.ent_type_) for t in nlp(text)]
