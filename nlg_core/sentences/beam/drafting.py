"""A candidate as a draft: its chunks with the templates that they came from, and its links."""

from collections.abc import Iterator
from itertools import accumulate

from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.problem import Problem
from nlg_core.sentences.beam.replay import Replay
from nlg_core.sentences.beam.retrieval import Corpus, Offer
from nlg_core.sentences.drafts import Draft, DraftChunk, DraftLink


class Drafter:
    """Drafts the sentences of one bank."""

    def __init__(self, bank: SentenceBank, lexicon: Lexicon, corpus: Corpus) -> None:
        self._bank, self._lexicon, self._corpus = bank, lexicon, corpus

    def draft(self, problem: Problem, found: Replay, row: int, ranker: float) -> Draft:
        """One sentence of a replay. `ranker` is what the ranker adds to its score."""
        offers = [problem.offers[node] for node in found.nodes[row].tolist() if node >= 0]
        chunks = [chunk for offer in offers for chunk in self._chunks(offer)]
        parts = {
            "words": found.words[row].sum(),
            "links": found.links[row].sum(),
            "phrases": found.costs[row].sum(),
            "length": found.rewards[row].sum(),
            "grammar": found.choices[row].sum() + found.shapes[row].sum(),
            "ranker": ranker,
        }
        links = list(self._links(problem, found, row))
        return Draft(chunks, {name: float(value) for name, value in parts.items()}, links)

    def _chunks(self, offer: Offer) -> Iterator[DraftChunk]:
        """A chunk from the stock has the bank's template for such words, if there is one."""
        phrase = offer.phrase
        templates, source = self._corpus.origin(offer.step) if offer.step >= 0 else ([], None)
        ends = accumulate(size for _, size in phrase.chunks)
        for index, ((tag, size), end) in enumerate(zip(phrase.chunks, ends, strict=True)):
            texts, tags, _ = zip(*phrase.words[end - size : end], strict=True)
            words = tuple(" ".join(texts).split())
            if source:
                swaps = dict(reversed(offer.replaced)).items()
                old = (
                    text
                    for place, text in sorted(swaps)
                    if end - size <= place < end and text != phrase.words[place].text
                )
                yield DraftChunk(tag, words, templates[index], source, tuple(old))
            else:
                yield DraftChunk(tag, words, self._bank.nearest_template(tag, texts, tags))

    def _links(self, problem: Problem, found: Replay, row: int) -> Iterator[DraftLink]:
        ties, name = found.ties[row].ravel(), self._lexicon.name
        for tie in ties[ties["head"] >= 0]:
            head, (relation, dependent) = problem.heads[tie["head"]], problem.columns[tie["column"]]
            if min(head, dependent) >= 0:
                attested = self._lexicon.link(head, relation, dependent)
                yield DraftLink(name(head), relation, name(dependent), *attested)
