"""Learn wording that goes with a field's values, and whether it expresses the field.

That "kid friendly" implies `family_friendly = 'yes'` makes it a condition. To be said on the
record's authority it must also be how writers state that value: used in place of the field's other
wordings, not beside them. "Perfect for barbecues" goes with a garden, but beside "has a garden".
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.templates.evidence import Evidence, Finding, Rows, surprise
from nlg_core.reports.templates.levels import Levels, find_levels
from nlg_core.reports.templates.tree import is_content, is_in, token
from nlg_core.reports.templates.units import Pattern

Phrase = tuple[str, ...]

_FEWEST_USES = 5
_PRECISION = 0.85
_SURPRISE = 7
_NEGATION_REACH = 2  # content words


@dataclass
class Saying:
    """A phrase and the levels of a field that it goes with."""

    levels: Levels
    admitted: np.ndarray
    rows: Rows
    says: bool = False
    needs_company: bool = False  # it seldom stands alone, like "friendly"

    @property
    def condition(self) -> Condition:
        """The admitted levels as a condition."""
        return self.levels.condition(self.admitted)


def _keys(words: list[Word]) -> list[list[tuple[int, str]]]:
    """The runs of content words between slots and commas. One under "not" is marked as such."""
    runs: list[list[tuple[int, str]]] = [[]]
    reach = 0
    for index, word in enumerate(words):
        text = token(word)
        if word.slot or text in (",", "and", "but", "(", ")"):
            runs.append([])
            reach = 0
        elif text in english.NEGATIONS:
            reach = _NEGATION_REACH
        elif is_content(word):
            runs[-1].append((index, f"not {text}" if reach > 0 else text))
            reach -= 1
    return runs


def _phrases(words: list[Word]) -> Iterator[tuple[Phrase, list[int]]]:
    for run in _keys(words):
        for size in (1, 2, 3):
            for start in range(len(run) - size + 1):
                part = run[start : start + size]
                yield tuple(key for _, key in part), [index for index, _ in part]


class Sayings:
    """The phrases of a corpus that depend on one field's value."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence) -> None:
        self._evidence = evidence
        self._levels = find_levels(evidence)
        self._has = np.array([levels.codes >= 0 for levels in self._levels], dtype=bool).T
        literal: dict[Phrase, list[int]] = defaultdict(list)
        for pattern in patterns if self._levels else ():
            for phrase in {phrase for phrase, _ in _phrases(pattern.words)}:
                literal[phrase] += pattern.units
        slotted, valued = self._slot_uses()
        self._found: dict[Phrase, Saying] = {}
        for phrase in sorted((p for p in literal if len(literal[p]) >= _FEWEST_USES), key=len):
            # Where the phrase is itself a value, its uses as a slot show what it means.
            if saying := self._test(
                phrase, evidence.rows(literal[phrase] + valued.get(phrase, []))
            ):
                saying.rows = evidence.rows(literal[phrase])
                self._found[phrase] = saying
        for levels in self._levels:
            self._choose_expressions(levels, evidence.rows(slotted.get(levels.name, [])))
        self._find_dependent(patterns)

    def _slot_uses(self) -> tuple[dict[str, list[int]], dict[Phrase, list[int]]]:
        slotted: dict[str, list[int]] = defaultdict(list)
        valued: dict[Phrase, list[int]] = defaultdict(list)
        categories = {levels.name for levels in self._levels if levels.values}
        for number, unit in enumerate(self._evidence.units):
            for word in unit.words:
                if word.slot:
                    slotted[word.slot.expression].append(number)
                if word.slot and word.slot.expression in categories:
                    parts = word.text.lower().split()
                    for phrase in {*zip(parts), *zip(parts, parts[1:], strict=False)}:
                        valued[phrase].append(number)
        return slotted, valued

    def _test(self, phrase: Phrase, rows: Rows) -> Saying | None:
        """The field that the phrase tells most about, beyond what its parts tell."""
        parts = [self._found.get(p) for p in (phrase[1:], phrase[:-1], *zip(phrase)) if p != phrase]
        peers, best, most = self._evidence.peers(rows), None, float(_SURPRISE)
        for index in np.flatnonzero(self._has[rows].mean(axis=0) >= 0.6):
            levels = self._levels[index]
            possible = np.ones(levels.size, dtype=bool)
            for part in parts:
                if part and part.levels is levels:
                    possible &= part.admitted
            uses, everyone = levels.count(rows), levels.count(peers)
            admitted = levels.admit(uses, everyone) & possible
            share = uses[admitted].sum() / uses.sum()
            expected = everyone[admitted].sum() / max(1, everyone[possible].sum())
            if share < _PRECISION or expected > 0.8:
                continue
            independent = self._evidence.entities if levels.attribute else self._evidence.records
            count = len(np.unique(independent[rows[levels.codes[rows] >= 0]]))
            # Among many levels, some set always fits: each one is a choice to pay for.
            found = surprise(count, share, expected) - 0.7 * np.count_nonzero(everyone[possible])
            if count >= _FEWEST_USES and found > most:
                best, most = Saying(levels, admitted, rows), found
        return best

    def _choose_expressions(self, levels: Levels, slotted: Rows) -> None:
        """Accept phrases, commonest first, that stand in for what is accepted already."""
        found = {p: s for p, s in self._found.items() if s.levels is levels}
        said = np.zeros(len(levels.codes), dtype=bool)
        said[slotted] = True
        mostly_slots = len(slotted) > 0.5 * np.count_nonzero(levels.codes >= 0)
        for phrase, saying in sorted(found.items(), key=lambda f: (-len(f[1].rows), f[0])):
            having = levels.having(saying.admitted) & self._evidence.peers(saying.rows)
            narrows = any(found[p].says for p in (phrase[1:], phrase[:-1]) if p in found)
            common = len(saying.rows) >= (0.08 if mostly_slots else 0.02) * having.sum()
            instead = said[saying.rows].mean() <= min(0.4, 0.5 * said[having].mean() + 0.02)
            tied = self._evidence.is_tied(saying.rows, np.flatnonzero(having), strictly=False)
            if common and (instead or narrows) and not tied:
                saying.says = True
                said[saying.rows] = True
        for saying in found.values():
            having = levels.having(saying.admitted) & self._evidence.peers(saying.rows)
            # What writers mostly don't say of a value doesn't follow from it.
            saying.says &= bool(said[having].mean() >= 0.4)

    def _find_dependent(self, patterns: Sequence[Pattern]) -> None:
        alone: dict[Phrase, list[int]] = defaultdict(lambda: [0, 0])
        for pattern in patterns:
            for key, _, company in self._with_company(pattern.words):
                alone[key][bool(company)] += len(pattern.units)
        for key, (bare, accompanied) in alone.items():
            self._found[key].needs_company = bare < 0.25 * (bare + accompanied)

    def _with_company(self, words: list[Word]) -> Iterator[tuple[Phrase, int, list[int]]]:
        """Each expressing word, with the words next to it that depend on the same field."""
        for run in _keys(words):
            found = {index: self._found.get((key,)) for index, key in run}
            for index, key in run:
                if (saying := found[index]) and saying.says:
                    step = [
                        1 + (0 <= n < len(words) and words[n].text == "-")
                        for n in (index - 1, index + 1)
                    ]
                    near = (index - step[0], index + step[1])
                    yield (
                        (key,),
                        index,
                        [n for n in near if (s := found.get(n)) and s.levels is saying.levels],
                    )

    def mark(self, words: list[Word]) -> None:
        """Give words their conditions, and vouch for those that express a field."""
        for phrase, indices in _phrases(words):
            saying = self._found.get(phrase)
            for index in indices if saying else ():
                assert saying
                words[index].conditions += (saying.condition,)
                if saying.says:
                    words[index].says, words[index].vouched = saying.levels.name, True
        for key, index, company in self._with_company(words):
            for other in company if self._found[key].needs_company else ():
                if not is_in(words[other], english.JUDGEMENTS):
                    words[other].says, words[other].vouched = words[index].says, True
        for run in _keys(words):
            for index, key in run:
                if key.startswith("not ") and words[index].says:
                    negation = max(n for n in range(index) if token(words[n]) in english.NEGATIONS)
                    words[negation].says, words[negation].vouched = words[index].says, True

    def findings(self) -> Iterator[Finding]:
        """Every condition found, with its support."""
        for phrase, saying in self._found.items():
            yield self._evidence.finding(" ".join(phrase), saying.condition, saying.rows)
