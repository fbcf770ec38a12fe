"""Learn wording that goes with a field's values, and whether it expresses the field.

That "kid friendly" implies `family_friendly = 'yes'` makes it a condition. To be said on the
record's authority it must also be how writers state that value: used in place of the field's other
wordings, not beside them. "Perfect for barbecues" goes with a garden, but beside "has a garden".
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest

import numpy as np

from nlg_core.reports.align.texts import Word
from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.templates.evidence import Evidence, Finding, Rows, surprise
from nlg_core.reports.templates.levels import Levels, find_levels
from nlg_core.reports.templates.phrases import Phrase, are_joined, content_runs, find_phrases
from nlg_core.reports.templates.tree import is_in, token
from nlg_core.reports.templates.units import Pattern
from nlg_core.reports.templates.usage import own_words

_FEWEST_USES = 5
_PRECISION = 0.85
_RIVAL_PRECISION = 0.6
_SURPRISE = 7


@dataclass
class Saying:
    """A phrase and the levels of a field that it goes with."""

    levels: Levels
    admitted: np.ndarray
    rows: Rows
    says: bool = False
    needs_company: bool = False  # it seldom stands alone, like "friendly"
    also: "Saying | None" = None  # a number that it goes with too: "sunny" needs day, and no cloud
    rival: "Saying | None" = None  # a field that tells more of it, but with too many exceptions

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """The admitted levels as conditions."""
        own = self.levels.conditions(self.admitted, self.rows)
        return own + tuple(
            c for other in (self.also, self.rival) if other for c in other.conditions
        )


def _grades(word: Word) -> bool:
    return not word.says and token(word) in english.GRADES


class Sayings:
    """The phrases of a corpus that depend on one field's value."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence) -> None:
        self._evidence = evidence
        self._levels = find_levels(evidence)
        self._has = np.array([levels.codes >= 0 for levels in self._levels], dtype=bool).T
        literal: dict[Phrase, list[int]] = defaultdict(list)
        for pattern in patterns if self._levels else ():
            for phrase in {phrase for phrase, _ in find_phrases(pattern.words)}:
                literal[phrase] += pattern.units
        slotted, valued = self._slot_uses()
        everyone = np.arange(len(evidence.facts))
        self._stating = {f"{{{n}}}": np.isin(everyone, evidence.rows(slotted[n])) for n in slotted}
        self._totals: dict[tuple[int, bytes], Rows] = {}
        self._found: dict[Phrase, Saying] = {}
        for phrase in sorted((p for p in literal if len(literal[p]) >= _FEWEST_USES), key=len):
            # Where the phrase is itself a value, its uses as a slot show what it means.
            rows = evidence.rows(literal[phrase] + valued.get(phrase, []))
            if saying := self._test(phrase, rows):
                saying.rows, saying.also = (
                    evidence.rows(literal[phrase]),
                    self._test(phrase, rows, saying),
                )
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
                    for phrase in {*zip(parts), *pairwise(parts)}:
                        valued[phrase].append(number)
        return slotted, valued

    def _test(self, phrase: Phrase, rows: Rows, given: Saying | None = None) -> Saying | None:
        """The field that the phrase tells most about, beyond what its parts and `given` tell.

        It may only accompany the field that is meant, as a low price does a sale, so a stronger
        link that falls short of the precision must hold too.
        """
        if given and not any(levels.edges for levels in self._levels):
            return None
        parts = [self._found.get(p) for p in (phrase[1:], phrase[:-1], *zip(phrase)) if p != phrase]
        peers, best, most = self._evidence.peers(rows), None, float(_SURPRISE)
        links: list[tuple[float, Saying]] = []
        if phrase[-1] in self._stating:  # only these records could have had it
            parts, peers = [], peers & self._stating[phrase[-1]]
        if given:
            peers = peers & given.levels.having(given.admitted)
            rows = rows[peers[rows]]
        kind = np.packbits(peers).tobytes()
        for index in np.flatnonzero(self._has[rows].mean(axis=0) >= 0.6).tolist():
            levels = self._levels[index]
            if given and (levels is given.levels or not levels.edges):
                continue
            possible = np.ones(levels.size, dtype=bool)
            for part in parts:
                if part and part.levels is levels:
                    possible &= part.admitted
            uses = levels.count(rows)
            if (index, kind) not in self._totals:
                self._totals[index, kind] = levels.count(peers)
            everyone = self._totals[index, kind]
            admitted = levels.admit(uses, everyone) & possible
            share = uses[admitted].sum() / uses.sum()
            expected = everyone[admitted].sum() / max(1, everyone[possible].sum())
            if share < _RIVAL_PRECISION or expected > 0.8:
                continue
            independent = self._evidence.entities if levels.attribute else self._evidence.records
            count = len(np.unique(independent[rows[levels.codes[rows] >= 0]]))
            if count < _FEWEST_USES:
                continue
            saying, found = Saying(levels, admitted, rows), surprise(count, share, expected)
            # Among many levels, some set always fits: each one is a choice to pay for.
            choices = np.count_nonzero(everyone[possible])
            cost = 0.7 * choices
            if share >= _PRECISION and found - cost > most:
                best, most = saying, found - cost
            # A rival only restricts, so it pays for no more than the levels that it picks.
            links.append((found - min(cost, admitted.sum() * np.log(choices)), saying))
        if best and (strongest := max(links, key=lambda link: link[0])[1]) is not best:
            best.rival = strongest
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
            instead = said[saying.rows].mean() <= np.clip(0.5 * said[having].mean(), 0.15, 0.4)
            tied = self._evidence.is_tied(saying.rows, np.flatnonzero(having), strictly=False)
            # "No defects" is not beside "inspection found", but the rest of the same wording.
            labelled = not own_words(levels.name).isdisjoint(" ".join(phrase).split()) and any(
                other.says and np.array_equal(other.rows, saying.rows) for other in found.values()
            )
            if common and (instead or narrows or labelled) and not tied and phrase[-1][0] != "{":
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

    def _with_company(self, words: list[Word]) -> Iterator[tuple[Phrase, int, dict[int, Saying]]]:
        """Each expressing word, with the words next to it that depend on the same field."""
        for run in content_runs(words):
            found = {index: saying for index, key in run if (saying := self._found.get((key,)))}
            for index, key in run:
                if index in found and found[index].says:
                    place = [n for n, _ in run].index(index)
                    around = (n for n, _ in run[max(0, place - 1) : place + 2] if n != index)
                    near = [n for n in around if are_joined(words, *sorted((n, index)))]
                    same = (
                        n for n in near if n in found and found[n].levels is found[index].levels
                    )
                    yield (key,), index, {n: found[n] for n in same}

    @staticmethod
    def _narrows(narrow: Saying, wide: Saying) -> bool:
        """Whether a word is how writers tell some of another's values apart: "semi-detached"."""
        stated = np.count_nonzero(narrow.levels.having(narrow.admitted)[wide.rows])
        fewer = narrow.admitted.sum() < wide.admitted.sum()
        return bool(fewer and len(narrow.rows) >= 0.7 * stated)

    def mark_all(self, patterns: Sequence[Pattern]) -> None:
        """Mark each pattern, then hold each whole wording to the values that it was used for.

        "Detached" goes with two kinds of house, but with only one where "semi" is absent. So
        "mostly clear" has a range of its own, and leaves less of one to "clear".
        """
        wordings: dict[tuple[str, ...], list[tuple[Pattern, list[Word]]]] = defaultdict(list)
        named = {levels.name: levels for levels in self._levels}
        for pattern in patterns:
            self._mark(pattern.words)
            for name in {word.says for word in pattern.words} - {""}:
                words = [
                    word
                    for word, after in zip_longest(pattern.words, pattern.words[1:])
                    if word.says == name
                    or (after and after.says == name and named[name].edges and _grades(word))
                ]
                wordings[name, *map(token, words)].append((pattern, words))
        for (name, *_), uses in wordings.items():
            levels = named[name]
            rows = self._evidence.rows(unit for pattern, _ in uses for unit in pattern.units)
            if levels.count(rows).sum() >= 2 * _FEWEST_USES:
                admitted = levels.admit(
                    levels.count(rows), levels.count(self._evidence.peers(rows))
                )
                conditions = levels.conditions(admitted, rows)
                for _, words in uses:
                    words[-1].conditions += conditions
                    for word in words if conditions else ():
                        word.says, word.vouched = name, True

    def _mark(self, words: list[Word]) -> None:
        """Give words their conditions, and vouch for those that express a field."""
        labels = {name for word in words if word.slot for name in name_words(word.slot.expression)}
        for phrase, indices in find_phrases(words):
            saying = self._found.get(phrase)
            if not saying:
                continue
            # Wording that goes with a slot also goes with whatever makes that field present.
            beside = phrase[-1] in self._stating
            for index in indices:
                if not saying.says and (
                    is_in(words[index], labels) or not (saying.levels.values or beside)
                ):
                    continue
                words[index].conditions += saying.conditions
                if saying.says:
                    words[index].says, words[index].vouched = saying.levels.name, True
        for key, index, company in self._with_company(words):
            for other, saying in company.items():
                needed = self._found[key].needs_company or self._narrows(saying, self._found[key])
                if needed and not is_in(words[other], english.JUDGEMENTS):
                    words[other].says, words[other].vouched = words[index].says, True
        for first, dash, second in zip(words, words[1:], words[2:], strict=False):
            if dash.text == "-" and second.says in {c.left for c in first.conditions}:
                first.says, first.vouched = second.says, True
        for run in content_runs(words):
            for index, text in run:
                if text.startswith("not ") and words[index].says:
                    negation = max(n for n in range(index) if token(words[n]) in english.NEGATIONS)
                    words[negation].says, words[negation].vouched = words[index].says, True

    def findings(self) -> Iterator[Finding]:
        """Every condition found, with its support."""
        for phrase, saying in self._found.items():
            for condition in saying.conditions:
                yield self._evidence.finding(" ".join(phrase), condition, saying.rows)
