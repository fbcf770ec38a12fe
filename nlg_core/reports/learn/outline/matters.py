"""Learn which facts writers say of a record, by its own values and the others."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from nlg_core.reports.language.conditions import Condition, write_conditions
from nlg_core.reports.language.expressions import split
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Evidence, Flags
from nlg_core.reports.learn.rules.rules import Population, RuleFinder
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import Template, fields_behind, for_item, is_remark, says_of

_MOSTLY_LEFT_OUT = 0.45
_MOST_SPARE = 3


def statements(patterns: Sequence[Pattern], evidence: Evidence) -> list[set[str]]:
    """What each unit says, whether or not it can be a template."""
    said: list[set[str]] = [set() for _ in evidence.units]
    for pattern in patterns:
        slots = "".join(str(word.slot) for word in pattern.words if word.slot)
        names = says_of(slots, {fact for word in pattern.words for fact in word.verdict.says})
        for number in pattern.units:
            item = evidence.units[number].item
            said[number] = {
                for_item(n, item and item[1]) for n in names if not (item and " ~ " in n)
            }
    return said


def _is_left_out(said: int, chances: int) -> bool:
    """Whether writers mostly leave it out, by the upper end of a Wilson interval."""
    margin = 1.64 * math.sqrt(said * (chances - said) / max(1, chances) + 0.67)
    return (said + 1.34 + margin) / (chances + 2.69) < _MOSTLY_LEFT_OUT


class Matters:
    """Each fact is expected, but for the conditions under which it is `omitted`, or `left_out`."""

    def __init__(
        self,
        said: list[set[str]],
        elsewhere: Iterable[tuple[int, str]],
        evidence: Evidence,
        finder: RuleFinder,
        required: set[str],
    ) -> None:
        self._evidence, self._finder = evidence, finder
        wholes = np.flatnonzero(evidence.kinds == 0)
        self._saying: dict[str, set[int]] = defaultdict(set)
        for unit, names in zip(evidence.units, said, strict=True):
            for name in names:
                self._saying[name].add(int(wholes[unit.text]))
        for text, name in elsewhere:
            self._saying[name].add(int(wholes[text]))
        fields = {n for row in wholes for n in evidence.facts[row] if "(" not in n}
        self.chances, self.omitted = Counter[str](), dict[str, list[str]]()
        self.expected: set[str] = set()
        for name in sorted(fields | self._saying.keys()):
            having = self._having(name) & (evidence.kinds == 0)
            self.chances[name] = int(having.sum())
            if name in required or evidence.profile.by_type or self._is_expected(name, having):
                self.expected.add(name)
        self.left_out = fields - self.expected
        # The columns behind "the largest" are missed if it is, and go unsaid where it does.
        for name in sorted(self.expected - fields):
            if (
                not is_remark(name)
                and " ~ " not in name
                and split(name)[0] in ("max", "min", "sum")
            ):
                self.omitted |= {
                    n: self.omitted[name]
                    for n in fields_behind(name) & self.left_out
                    if name in self.omitted
                }
                self.left_out -= fields_behind(name)

    def _having(self, name: str) -> Flags:
        sides = [] if is_remark(name) else [side for side in name.split(" ~ ") if side != "0"]
        return self._evidence.meet(Condition(side, "is not empty") for side in sides)

    def _is_expected(self, name: str, having: Flags) -> bool:
        evidence, finder = self._evidence, self._finder
        uses = np.array(sorted(row for row in self._saying[name] if having[row]), np.int64)
        usually = bool(len(uses)) and not _is_left_out(len(uses), self.chances[name])
        if len(uses) <= thresholds.FEWEST or evidence.profile.item_of(name):
            return usually or (
                bool(having.any()) and not _is_left_out(len(uses), self.chances[name])
            )
        leaves = list(
            finder.leaves(uses, Population(having, finder), finder.costs(fields_behind(name)))
        )
        quiet = [
            leaf
            for leaf in leaves
            if (_is_left_out(leaf.uses, leaf.size) if usually else 2 * leaf.uses <= leaf.size)
        ]
        if 0 < len(quiet) < len(leaves):
            self.omitted[name] = [write_conditions(leaf.conditions) for leaf in quiet]
        return len(quiet) < len(leaves)

    def most_said(self, usable: Sequence[Template]) -> list[str]:
        """The few facts for a record of which writers would say nothing else that it has."""
        subject, counts = self._evidence.profile.subject, Counter[str]()
        for template in usable:
            if template.origin != "shortened":
                counts.update(dict.fromkeys(template.says, template.frequency))
        common = (name for name, count in counts.most_common() if count >= thresholds.FEWEST)
        names = [name for name in common if name != subject and " " not in name]
        return names[:_MOST_SPARE]
