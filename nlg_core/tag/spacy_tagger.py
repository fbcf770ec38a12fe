"""Tagging with spaCy."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from nlg_core.shards import Token
from nlg_core.tag.boundaries import ABBREVIATIONS, starts_sentence
from nlg_core.tag.universal import to_universal

# Small batches keep the layers' activations in the processor's cache.
_BATCH_TEXTS = 32
_BASE_FORMS = frozenset({"NN", "JJ", "CD", "VB"})
_LEMMA_PIPES = ("attribute_ruler", "lemmatizer")
_START = {True: 1, False: -1, None: 0}


class SpacyTagger:
    """A spaCy pipeline whose lemmas are looked up once for each word and tag."""

    def __init__(self, model: Path) -> None:
        # The bundled BLIS has no kernel for recent processors, where NumPy's BLAS is faster.
        set_current_ops(NumpyOps(use_blis=False))
        self._nlp = spacy.load(model)
        self._lemma_pipes = [pipe for name, pipe in self._nlp.pipeline if name in _LEMMA_PIPES]
        for abbreviation in sorted(ABBREVIATIONS - {"No."}):
            self._nlp.tokenizer.add_special_case(abbreviation, [{"ORTH": abbreviation}])
        self._lemma = lru_cache(maxsize=1 << 18)(self._find_lemma)

    def __call__(self, texts: Iterable[str]) -> Iterator[list[list[Token]]]:
        """The sentences of each text."""
        docs = map(self._tokenize, texts)
        for doc in self._nlp.pipe(docs, batch_size=_BATCH_TEXTS, disable=_LEMMA_PIPES):
            yield self._sentences(doc)

    def _tokenize(self, text: str) -> Doc:
        doc = self._nlp.make_doc(text)
        words = [token.text for token in doc]
        spaced = doc.to_array("SPACY").tolist()
        starts = [_START[starts_sentence(words, i, spaced[i - 1])] for i in range(1, len(words))]
        return doc.from_array(["SENT_START"], np.array([1, *starts]).astype(np.uint64))

    def _sentences(self, doc: Doc) -> list[list[Token]]:
        sentences = []
        for span in doc.sents:
            tokens = list(span)
            words = [token.text for token in tokens]
            tags = [token.tag_ for token in tokens]
            lemmas = list(map(self._lemma, words, tags))
            entities = [f"{t.ent_iob_}-{t.ent_type_}" if t.ent_type else "O" for t in tokens]
            heads = [-1 if t.head.i == t.i else t.head.i - span.start for t in tokens]
            heads, relations = to_universal(heads, [t.dep_ for t in tokens], tags, lemmas, entities)
            starts = [token.idx for token in tokens]
            ends = [start + len(word) for start, word in zip(starts, words, strict=True)]
            columns = (words, starts, ends, lemmas, tags, entities, heads, relations)
            sentences.append(list(map(Token, *columns)))
        return sentences

    def _find_lemma(self, word: str, tag: str) -> str:
        if tag.startswith("NNP"):
            return word
        if tag in _BASE_FORMS:
            return word.lower()
        doc = Doc(self._nlp.vocab, words=[word.replace("’", "'")], tags=[tag])
        for pipe in self._lemma_pipes:
            doc = pipe(doc)
        return doc[0].lemma_ or word.lower()
