"""The Scope test for words with no content, which can still carry a claim.

"In Ames" is not "near Ames", and letters that "were mailed" are not those that "will be".
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.english import PREPOSITIONS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.rules import Population, RuleFinder
from nlg_core.reports.learn.sentences.tree import ancestors, children, is_content, token
from nlg_core.reports.learn.sentences.units import Pattern

Event = tuple[str, str]  # a verb, and the field that dates it


def _attached(words: list[Word]) -> Iterator[tuple[str, str]]:
    """Each value that follows a preposition, with it."""
    for before, word in pairwise(words):
        if word.slot and token(before) in PREPOSITIONS:
            yield token(before), word.slot.expression


def _events(words: list[Word]) -> Iterator[tuple[int, Event, bool]]:
    """Each verb that has a date: its index, and whether it is still to come."""
    for index, word in enumerate(words):
        verbs = (n for n in ancestors(words, index)[1:] if words[n].tag.startswith("VB"))
        verb = next(verbs, None) if word.slot and word.slot.step("date") else None
        if word.slot and verb is not None and is_content(words[verb]):
            helpers = {token(words[n]) for n in children(words, verb, "aux", "mark")}
            ahead = not helpers.isdisjoint(("will", "to"))
            yield verb, (words[verb].lemma, word.slot.expression), ahead


class SmallWords:
    """The prepositions and tenses of one corpus."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage, finder: RuleFinder) -> None:
        self._usage, self._finder = usage, finder
        self._attaching: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._tenses: dict[Event, Counter[bool]] = defaultdict(Counter)
        for pattern in patterns:
            for link in _attached(pattern.words):
                self._attaching[link] += pattern.units
            for _, event, ahead in () if pattern.flat else _events(pattern.words):
                self._tenses[event][ahead] += len(pattern.units)
        self._of_link = cache(self._for_link)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """What held wherever writers chose these prepositions over the others."""
        return (condition for link in _attached(words) for condition in self._of_link(*link))

    def unsure_tenses(self, words: list[Word]) -> Iterator[int]:
        """The verbs that writers have as both done and still to come, with no rule for which."""
        ruled = any("hours_between(" in c.left for w in words for c in w.verdict.conditions)
        for index, event, _ in () if ruled else _events(words):
            uses = self._tenses.get(event, Counter())
            least = max(thresholds.FEWEST, thresholds.RIVAL * uses.total())
            if min(uses[True], uses[False]) >= least and not words[index].verdict.declared:
                yield index

    def _for_link(self, preposition: str, slot: str) -> tuple[Condition, ...]:
        evidence, finder = self._usage.evidence, self._finder
        rows = evidence.rows(self._attaching.get((preposition, slot), ()))
        rivals = [
            unit
            for other in PREPOSITIONS - {preposition}
            for unit in self._attaching.get((other, slot), ())
        ]
        among = Population(evidence.flags(rows) | evidence.flags(evidence.rows(rivals)), finder)
        if len(among.rows) - len(rows) < thresholds.FEWEST:
            return ()
        split = finder.best_split(rows, among, finder.costs(frozenset()), needed=True)
        if not split or split.passing[rows].mean() < thresholds.EXACT:
            return ()
        # It must be what tells the two apart, and not just go with one of them.
        if len(rows) < thresholds.RIGHT * split.passing[among.rows].sum():
            return ()
        return split.feature.conditions(split.admitted, rows)
