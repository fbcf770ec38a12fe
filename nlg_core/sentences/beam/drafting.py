"""A path of the beam as a draft: its chunks with their templates, its links and its score."""

import math
from collections.abc import Iterator
from itertools import accumulate

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.encoding import Lattice
from nlg_core.sentences.beam.features import BASE
from nlg_core.sentences.beam.frames import Offer
from nlg_core.sentences.drafts import Draft, DraftChunk, DraftLink

_A = {"a", "an"}


def make_draft(bank: SentenceBank, lattice: Lattice, path: Array) -> Draft:
    """One sentence, with a warning for each pair of its words that the corpus doesn't link."""
    offers = [lattice.offers[node] for node in path["node"]]
    weights, lexicon = lattice.weights, lattice.vocabulary.lexicon
    features = lattice.features(path)
    costs = {name: weights[name] * value for name, value in features.items()}
    parts = {BASE: weights[BASE]} | {name: cost for name, cost in costs.items() if cost}
    links = [DraftLink(*link, *lexicon.link(*link)) for link in lattice.links(path)]
    said = {word.lexeme: word for offer in offers for word in offer.phrase.words}
    warnings = [
        f'The corpus has no evidence for "{said[link.head].text}" with '
        f'"{said[link.dependent].text}" ({link.relation}).'
        for link in links
        if not link.passages and said[link.dependent].is_content
    ]
    chunks = [chunk for offer in offers for chunk in _chunks(bank, offer)]
    confidence = (1 + math.tanh(sum(parts.values()) / 2)) / 2  # the logistic function
    return Draft(chunks, parts, links, confidence, warnings, features)


def _chunks(bank: SentenceBank, offer: Offer) -> Iterator[DraftChunk]:
    """A chunk from the stock has the bank's template for such words, if there is one."""
    phrase, origin = offer
    ends = accumulate(size for _, size in phrase.chunks)
    for index, ((tag, size), end) in enumerate(zip(phrase.chunks, ends, strict=True)):
        texts, tags, _ = zip(*phrase.words[end - size : end], strict=True)
        words = tuple(" ".join(texts).split())
        if origin:
            pairs = zip(origin.phrase.words[end - size : end], texts, strict=True)
            old = [was.text for was, now in pairs if was.text != now and {was.text, now} != _A]
            yield DraftChunk(tag, words, origin.template_ids[index], origin.source_id, tuple(old))
        else:
            yield DraftChunk(tag, words, bank.nearest_template(tag, texts, tags))
