"""Which words of the corpus would keep a request's keywords company."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from nlg_core.corpus import dictionary
from nlg_core.sentences import english
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.grammar import SUBJECT_LINK, WORD_LINKS
from nlg_core.sentences.beam.lexicon import Lexicon, Links
from nlg_core.sentences.beam.readings import Entry

# How many of each class a keyword brings along.
_DEPENDENTS = {"N": 6, "V": 1, "J": 1, "R": 2}
_SUBJECTS = {"N": 3}
_GOVERNORS = {"N": 2, "V": 6, "J": 1}
_MODIFIED_NOUNS = 9

_CLOSEST_DISCOUNT = 0.8
_CONSIDERED = 80
_TRUSTED_USES = 30  # one link to a rarer word may well be the parser's slip


class Company:
    """`relevance` says, for every lexeme, how far it keeps to the keywords' topic."""

    def __init__(
        self, lexicon: Lexicon, keywords: Sequence[Entry], barred: Collection[str]
    ) -> None:
        self._lexicon = lexicon
        self._barred = {entry.name[:-2].partition(" ")[0] for entry in keywords} | {*barred}
        self._barred |= english.CONTEXTUAL | english.INDEFINITE_PRONOUNS
        self._barred |= english.FUNCTION_TAGS.keys() - {"have"}
        self.relevance = self._measure_relevance(keywords)

    def is_usable(self, name: str) -> bool:
        """Whether a lexeme is a plain dictionary word that the request leaves to us."""
        lemma, _, particle = name[:-2].partition(" ")
        listed = name[-1] in dictionary.classes(lemma) and (len(lemma) > 2 or lemma == "go")
        return listed and particle in ("", *english.PARTICLES) and lemma not in self._barred

    def fit(self, modifier: str) -> float:
        """The relevance of an adjective or noun."""
        name = max((f"{modifier}/J", f"{modifier}/N"), key=self._lexicon.frequency)
        number = self._lexicon.number(name)
        return float(self.relevance[number]) if number >= 0 else 0.0

    def around(self, anchor: Entry, scale: float) -> Iterator[str]:
        """The words most faithfully linked to one, so many of each class times `scale`."""
        below = self._lexicon.dependents(anchor.number)
        above = self._lexicon.governors(anchor.number)
        relations = {*WORD_LINKS, *english.PREPOSITIONS}
        adjective = anchor.word_class == "J"
        governors = _GOVERNORS | ({"N": _MODIFIED_NOUNS} if adjective else {})
        for links, kinds, quotas in (
            (below, relations - {SUBJECT_LINK, "modifier"}, _DEPENDENTS),
            (below, {SUBJECT_LINK}, _SUBJECTS),
            (above, relations if adjective else relations - {"modifier"}, governors),
        ):
            left = {kind: round(quota * scale) for kind, quota in quotas.items()}
            for name in self._closest(anchor, self._among(links, kinds)):
                if left.get(name[-1]) and self.is_usable(name):
                    left[name[-1]] -= 1
                    yield name

    def commonest(self, kind: str, most: int, head: str = "", relation: str = "") -> list[str]:
        """The commonest usable words of a class: anywhere, or as a head's dependents."""
        lexicon = self._lexicon
        numbers, counts = np.arange(len(lexicon.classes)), lexicon.frequencies
        if head:
            _, numbers, counts = self._among(lexicon.dependents(lexicon.number(head)), {relation})
        kept = lexicon.classes[numbers] == kind
        ranked = numbers[kept][np.argsort(-counts[kept], kind="stable")[: 4 * most]]
        return list(filter(self.is_usable, map(lexicon.name, ranked)))[:most]

    def _measure_relevance(self, keywords: Sequence[Entry]) -> Array:
        """The mean cosine with the keywords' topics, in which the closest keyword counts least.

        "Office" goes with "hold" whatever else is asked for, and would turn it away from the sense
        that "microphone" gives it.
        """
        topics = self._lexicon.topics
        centres: dict[int, Array] = {}
        for entry in keywords:
            if entry.number >= 0 and entry.name[0] != "<" and entry.word_class != "P":
                share = 10 ** (entry.cost / weights.READING)
                centres[entry.need] = share * topics[entry.number] + centres.get(entry.need, 0)
        if not centres:
            return np.zeros(len(topics))
        cosines = np.array(list(centres.values())) @ topics.T
        total = cosines.sum(axis=0) - _CLOSEST_DISCOUNT * cosines.max(axis=0)
        mean = total / (len(cosines) - _CLOSEST_DISCOUNT)
        return np.asarray(weights.ON_TOPIC * (mean - weights.TOPIC_BASE))

    def _closest(self, anchor: Entry, links: Links) -> list[str]:
        """The lexemes at the other end, by count, by how far that beats chance, and by topic."""
        lexicon = self._lexicon
        uses = lexicon.frequencies[links.other]
        by_chance = uses / lexicon.totals["N"] * lexicon.frequencies[anchor.number]
        surprise = np.log(1 + links.frequency / by_chance.clip(min=1e-9)).clip(max=7)
        counts = links.frequency - 1 + np.minimum(uses / _TRUSTED_USES, 1) / 2
        scores = counts * surprise**2 * 10 ** (self.relevance[links.other] / 2)
        ranked = links.other[np.argsort(-scores, kind="stable")[:_CONSIDERED]]
        return list(dict.fromkeys(map(lexicon.name, ranked)))

    def _among(self, links: Links, relations: Collection[str]) -> Links:
        wanted = np.array([name in relations for name in self._lexicon.relations])
        kept = wanted[links.relation] & (self._lexicon.frequencies[links.other] > 0)
        return Links(*(column[kept] for column in links))
