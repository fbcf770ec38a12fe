"""Index the words that tie each text field's slot to its neighbour: "located in {town}"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.english import AUXILIARIES
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Link, Usage, links_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Rows
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.sentences.units import Pattern

Wording = tuple[str, Link]  # a field, and a link that has its slot at one end

_PARTING = frozenset({"and", ",", "(", ")", ";"})


@dataclass(slots=True)
class _Uses:
    rule: set[Condition]  # of the word at the other end, so far as all its uses have it
    units: list[int] = field(default_factory=list)
    facts: Counter[str] = field(default_factory=Counter)  # that those units state


class SlotLinks:
    """The texts that had each wording, and those that could have."""

    def __init__(
        self, patterns: Sequence[Pattern], usage: Usage, features: Sequence[Feature]
    ) -> None:
        self._categories = [feature for feature in features if feature.kind == "value"]
        self._usage, self.evidence = usage, usage.evidence
        profile = usage.evidence.profile
        worded = (n for n, f in profile.fields.items() if f.type in ("text", "category", "list"))
        self._fields, self._subject = set(worded) - {profile.subject}, f"{{{profile.subject}}}"
        self._uses: dict[str, dict[Link, _Uses]] = defaultdict(dict)
        for pattern in patterns:
            stated = dict.fromkeys(usage.facts(pattern.words), len(pattern.units))
            for name, link, rule in self._find(pattern.words):
                uses = self._uses[name].setdefault(link, _Uses(rule))
                uses.rule &= rule
                uses.units += pattern.units
                uses.facts.update(stated)
        self.values = cache(self._find_values)

    def of(self, words: list[Word]) -> Iterator[Wording]:
        """The wordings in a sentence."""
        return ((name, link) for name, link, _ in self._find(words))

    def uses(self, name: str, link: Link) -> Rows:
        """The rows that have a wording."""
        uses = self._uses[name].get(link)
        return self.evidence.rows(uses.units if uses else ())

    def common(self, name: str) -> Iterator[tuple[Link, Rows, Rows]]:
        """A field's common links, with the rows that have each and those that could have."""
        tried = (k for k, v in self._uses[name].items() if len(v.units) >= thresholds.FEWEST_TRIALS)
        return ((link, self.uses(name, link), self._chances(name, link)) for link in tried)

    def are_rivals(self, name: str, link: Link, other: Link) -> bool:
        """Whether a text has one of two wordings or the other, and seldom both."""
        own, others = self.uses(name, link), self.uses(name, other)
        both = np.count_nonzero(np.isin(own, others, assume_unique=True))
        return bool(both <= thresholds.SELDOM * min(len(own), len(others)))

    def _find_values(self, name: str) -> tuple[NDArray[np.object_], Rows]:
        """A field's values, as conditions tell them apart, and each row's. A list counts as ""."""
        numbers: dict[str, int] = {}
        values, codes = list[str](), []
        for cell in (facts.get(name) for facts in self.evidence.facts):
            text = cell if isinstance(cell, str) else ""
            codes.append(numbers.setdefault(text.casefold(), len(numbers)))
            values += [text] * (len(numbers) - len(values))
        return np.array(values, object), np.array(codes, np.int64)

    def _chances(self, name: str, link: Link) -> Rows:
        """The rows that state all that a wording is about and meet its rule, or that have it.

        A class of record that never has it is no chance, so its values are not blamed for that.
        """
        usage, evidence, uses = self._usage, self.evidence, self._uses[name][link]
        among, using = evidence.meet(uses.rule), self.uses(name, link)
        for fact, count in uses.facts.items():
            if count >= thresholds.RIGHT * len(uses.units):
                among &= evidence.flags(usage.rows(fact))
        for feature in (f for f in self._categories if f.left != name):
            used, seen = (
                np.bincount(feature.codes[r], minlength=feature.size) for r in (using, among)
            )
            rate = len(using) / max(1, int(among.sum()))
            lacking = (used <= thresholds.RIVAL * rate * seen) & (rate * seen > thresholds.FAR_COST)
            among &= ~lacking[feature.codes] | (feature.codes == 0)
        among[using] = True
        return np.flatnonzero(among)

    def _find(self, words: list[Word]) -> Iterator[tuple[str, Link, set[Condition]]]:
        """With the rule of the word at the other end. A comma or "and" only ties two slots."""
        for a, b, link in links_of(words):
            if a < 0 or b == len(words):
                continue
            ends = [(words[a], words[b]), (words[b], words[a])]
            if link[1] == "and" and link[2] in AUXILIARIES:  # "… and is in {town}"
                ends, link = [(words[b], words[b])], (self._subject, *link[2:])
            for word, other in ends:
                tied = other.slot or _PARTING.isdisjoint(link)
                if tied and word.slot and word.slot.expression in self._fields:
                    yield word.slot.expression, link, set(other.verdict.conditions)
