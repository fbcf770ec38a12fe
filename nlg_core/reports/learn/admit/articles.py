"""Learn which of a field's values take "a": "hit by a freight train", but "hit by Storm Ada"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.english import PREPOSITIONS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.sentences.tree import is_content, token
from nlg_core.reports.learn.sentences.units import Pattern

Votes = dict[str, Counter[bool]]  # for each value, its uses with "a" and with no article


def _phrases(words: list[Word]) -> Iterator[tuple[str, bool]]:
    """Each slot that is a noun phrase by itself, and whether it has "a"."""
    for index, word in enumerate(words):
        modifies = any(
            w.slot or w.text == "-" or (w.tag[:2] in ("NN", "JJ") and is_content(w))
            for w in words[index + 1 : index + 2]
        )
        if word.slot and not modifies:
            before = words[index - 1] if index else None
            counted = bool(before and token(before) in ("a", "an"))
            if counted or not before or token(before) in PREPOSITIONS or before.tag[:2] == "VB":
                yield word.slot.expression, counted


def _tests(name: str, votes: Votes) -> dict[bool, Condition]:
    """For slots with "a" and without, where that goes by the value and not by the sentence."""
    kinds = {kind: [v for v, n in votes.items() if n[kind] > n[not kind]] for kind in (True, False)}
    for kind, values in kinds.items():
        hits, uses = (sum(votes[v][own] for v in values) for own in (kind, not kind))
        if hits < max(thresholds.FEWEST, thresholds.RIGHT * (hits + uses)):
            return {}
    # Values that were seen once show of which kind the next new one will be.
    once = {kind: sum(votes[v].total() == 1 for v in values) for kind, values in kinds.items()}
    return {
        kind: Condition(name, "not in", values=tuple(sorted(kinds[not kind])))
        if once[kind] >= thresholds.PREDICTED * (sum(once.values()) + 1)
        else Condition(name, "in", values=tuple(sorted(kinds[kind])))
        for kind in kinds
    }


class Articles:
    """The fields that hold both names and common nouns."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence) -> None:
        profile = evidence.profile
        votes: dict[str, Votes] = defaultdict(lambda: defaultdict(Counter))
        for pattern in (pattern for pattern in patterns if not pattern.flat):
            for name, counted in _phrases(pattern.words):
                field = profile.fields.get(name)
                if field and field.type in ("text", "category") and name != profile.subject:
                    for row in evidence.unit_rows[pattern.units].tolist():
                        if isinstance(value := evidence.facts[row].get(name), str):
                            votes[name][value][counted] += 1
        self._tests = {name: tests for name, own in votes.items() if (tests := _tests(name, own))}

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """Each slot keeps to the values that take its article."""
        for name, counted in _phrases(words) if self._tests else ():
            if name in self._tests:
                yield self._tests[name][counted]
