"""Tagging with spaCy."""

import gc
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps, set_current_ops

from nlg_core.corpus.shards import Token
from nlg_core.errors import InputError
from nlg_core.tag.batches import batches
from nlg_core.tag.boundaries import ABBREVIATIONS, starts_sentence
from nlg_core.tag.labels import straighten
from nlg_core.tag.spacy_network import run_pipe, speed_up
from nlg_core.tag.universal import to_universal

_BATCH_CHARACTERS = 20_000
_BASE_FORMS = frozenset({"NN", "JJ", "CD", "VB"})
_LEMMA_PIPES = ("attribute_ruler", "lemmatizer")
_START = {True: 1, False: -1, None: 0}
_ENTITY_PLACES = {1: "I-", 3: "B-"}


class SpacyTagger:
    """A spaCy pipeline whose lemmas are looked up once for each word and tag."""

    def __init__(self, folder: Path) -> None:
        self._nlp = _load(folder)
        self._lemma_pipes = [pipe for name, pipe in self._nlp.pipeline if name in _LEMMA_PIPES]
        self._lemma = lru_cache(maxsize=1 << 18)(self._find_lemma)
        self._string = lru_cache(maxsize=None)(self._nlp.vocab.strings.__getitem__)

    def __call__(self, texts: Iterable[str]) -> Iterator[list[list[Token]]]:
        """The sentences of each text."""
        for batch in batches(texts, _BATCH_CHARACTERS):
            docs = list(map(self._tokenize, batch))
            for name, pipe in self._nlp.pipeline:
                if name not in _LEMMA_PIPES:
                    docs = run_pipe(pipe, docs)
            yield from map(self._sentences, docs, batch)

    def _tokenize(self, text: str) -> Doc:
        # The models take every word of a paragraph in capitals for a name, and so find no verb.
        shouted = text.isupper() and text.isascii()
        doc: Doc = self._nlp.make_doc(text.lower() if shouted else straighten(text))
        places = doc.to_array(["IDX", "LENGTH", "SPACY"]).tolist()
        words = [text[start : start + length] for start, length, _ in places]
        starts = [_START[starts_sentence(words, i, places[i - 1][2])] for i in range(1, len(words))]
        column: Any = np.array([1, *starts]).astype(np.uint64)
        return doc.from_array(["SENT_START"], column)

    def _sentences(self, doc: Doc, text: str) -> list[list[Token]]:
        offsets, lengths, steps, opens, places = (
            doc.to_array(["IDX", "LENGTH", "HEAD", "SENT_START", "ENT_IOB"]).astype(np.int64).T
        )
        labels = doc.to_array(["TAG", "DEP", "ENT_TYPE"]).T.tolist()
        tags, relations, kinds = (list(map(self._string, column)) for column in labels)
        starts, ends = offsets.tolist(), (offsets + lengths).tolist()
        words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        lemmas = list(map(self._lemma, words, tags))
        entities = [
            _ENTITY_PLACES[place] + kind if kind else "O"
            for place, kind in zip(places.tolist(), kinds, strict=True)
        ]
        sentences = []
        for first, last in pairwise([*np.flatnonzero(opens == 1).tolist(), len(doc)]):
            part = slice(first, last)
            heads = [word + step if step else -1 for word, step in enumerate(steps[part].tolist())]
            heads, names = to_universal(
                heads, relations[part], tags[part], lemmas[part], entities[part]
            )
            columns = (column[part] for column in (words, starts, ends, lemmas, tags, entities))
            sentences.append(list(map(Token, *columns, heads, names)))
        return sentences

    def _find_lemma(self, word: str, tag: str) -> str:
        if tag.startswith("NNP"):
            return word
        if tag in _BASE_FORMS:
            return word.lower()
        doc = Doc(self._nlp.vocab, words=[straighten(word)], tags=[tag])
        for pipe in self._lemma_pipes:
            doc = pipe(doc)
        return doc[0].lemma_ or word.lower()


def _load(folder: Path) -> Any:
    # The bundled BLIS has no kernel for recent processors, where NumPy's BLAS is faster.
    set_current_ops(NumpyOps(use_blis=False))
    try:
        nlp: Any = spacy.load(folder)
    except Exception as error:  # each component has its own
        raise InputError(
            f"Can't load the spaCy model in {folder}: {error} If it was fetched, delete the folder "
            "and the next build fetches it again."
        ) from None
    if missing := {"tagger", "parser"} - set(nlp.pipe_names):
        raise InputError(f"The spaCy model in {folder} has no {' or '.join(sorted(missing))}.")
    rules = {word: [{"ORTH": word}] for word in sorted(ABBREVIATIONS - {"No."})}
    nlp.tokenizer.rules = nlp.tokenizer.rules | rules
    for _, pipe in nlp.pipeline:
        if isinstance(getattr(pipe, "model", None), Model):
            speed_up(pipe.model)
    if "lemmatizer" in nlp.pipe_names:
        _index_lemmas(nlp.get_pipe("lemmatizer"))
    gc.freeze()  # or each full collection walks the model's million objects
    return nlp


def _index_lemmas(lemmatizer: Any) -> None:
    """As shipped, it searches a list of 50,000 words for each new word."""
    if isinstance(lemmatizer, Lemmatizer):
        index = lemmatizer.lookups.get_table("lemma_index", {})
        for key in list(index):
            index[key] = frozenset(index[key])
