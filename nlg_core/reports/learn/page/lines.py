"""Find the few lines that say what a bank's plans say of the history's records.

Templates that say the same facts, and never stand in one report, make a line. Then each is dropped
if the others of the outline would say as much without it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import NamedTuple

from nlg_core.reports.language.conditions import Condition, parse_conditions
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.learn.page.guards import opposite
from nlg_core.reports.write.plan.choices import Step
from nlg_core.reports.write.plan.inventory import Signature
from nlg_core.reports.write.plan.plans import Plan, Plans


@dataclass(eq=False)
class Member:
    """A template, with any after it that make sense only there."""

    templates: tuple[int, ...]
    heading: str
    says: frozenset[str]  # the subject only if it says nothing else
    forms: frozenset[str]  # its slots that change unit or zone; no other says just the same
    rank: float
    kept: bool  # a person wrote or approved it
    used: set[int] = field(default_factory=set)  # the cases whose plans have it
    true: set[int] = field(default_factory=set)  # those that could
    further: list[Condition] = field(default_factory=list)  # that keep it to what writers say


@dataclass(eq=False)
class OutlineLine:
    """`used` has the cases in which the bank says one of its members."""

    members: list[Member]
    used: set[int]
    says: set[str]
    gathered: list[Member] = field(default_factory=list)  # with those that were dropped
    opens_paragraph: bool = False
    optional: bool = False  # for some records it would only repeat an earlier line


class Case(NamedTuple):
    """A signature of the history, and its plan as members, each with its paragraph's number."""

    mask: int
    records: int
    members: list[tuple[Member, int]]


class LineFinder:
    """For a bank without items."""

    def __init__(self, plans: Plans, signatures: Counter[Signature]) -> None:
        self._plans, self._inventory = plans, plans.inventory
        self._members: dict[tuple[str, tuple[int, ...]], Member] = {}
        found = zip(signatures.items(), plans.best_of(list(signatures)), strict=True)
        self.cases = [Case(own[0][1], n, list(self._read(plan))) for (own, n), plan in found]
        used = {number for member in self._members.values() for number in member.templates}
        for number, template in enumerate(self._inventory.templates):
            if template.origin == "written" and number not in used and not template.follows:
                self._member((*template.sections, "")[0], (number,))
        for place, case in enumerate(self.cases):
            true = self._inventory.eligible(case.mask)
            for member, _ in case.members:
                member.used.add(place)
            for member in self._members.values():
                if all(true[number] for number in member.templates):
                    member.true.add(place)
        for member in self._members.values():
            self._keep_silent(member)

    def lines(self) -> list[OutlineLine]:
        """In the order of the plans."""
        lines = self._in_order(self._gather())
        self._prune(lines)
        lines = [line for line in lines if line.members]
        self._mark_paragraphs(lines)
        return lines

    def records(self, cases: set[int]) -> int:
        """How many records some cases stand for."""
        return sum(self.cases[case].records for case in cases)

    def _read(self, plan: Plan) -> Iterator[tuple[Member, int]]:
        templates, paragraph = self._inventory.templates, 0
        for heading, (_, paragraphs) in zip(plan.section_names, plan.sections, strict=True):
            for line in paragraphs:
                runs, paragraph = list[list[Step]](), paragraph + 1
                for step in dict.fromkeys(piece.step for piece in line.pieces if piece.step):
                    runs += [] if runs and templates[step.template].follows else [[]]
                    runs[-1].append(step)
                for run in runs:
                    yield self._member(heading, tuple(step.template for step in run)), paragraph

    def _member(self, heading: str, numbers: tuple[int, ...]) -> Member:
        if (heading, numbers) not in self._members:
            templates = [self._inventory.templates[number] for number in numbers]
            says = {name for template in templates for name in template.says}
            says = says - {self._inventory.profile.subject} or says
            forms = frozenset(s.key for t in templates for s in slots_of(t.text) if s.conversion)
            rank = float(self._plans.catalogue.statistics.prior[numbers[0]])
            kept = templates[0].origin == "written"
            self._members[heading, numbers] = Member(
                numbers, heading, frozenset(says), forms, rank, kept
            )
        return self._members[heading, numbers]

    def _keep_silent(self, member: Member) -> None:
        """Where writers leave a fact out, such as a count of none, so does its line."""
        inventory = self._inventory
        for text in (
            c for name in sorted(member.says) for c in inventory.style.omitted.get(name, ())
        ):
            tests, bit = parse_conditions(text), inventory.bits[f"if {text}"]
            silent = {case for case in member.true if self.cases[case].mask & bit}
            test = opposite(tests[0]) if len(tests) == 1 else None
            if test and silent and member.used.isdisjoint(silent):
                member.true -= silent
                field = inventory.profile.field(test.left)
                if field and field.had_gaps and test.left not in member.says and test.values:
                    test = Condition(
                        "", "or", options=((test,), (Condition(test.left, "is empty"),))
                    )
                member.further.append(test)

    def _gather(self) -> list[OutlineLine]:
        lines: list[OutlineLine] = []
        for member in sorted(self._members.values(), key=lambda m: -self.records(m.used)):
            free = [
                line
                for line in lines
                if line.members[0].heading == member.heading and line.used.isdisjoint(member.used)
                if line.says & member.says or not (line.says or member.says)
            ]
            if not free:
                lines.append(line := OutlineLine([], set(), set()))
            else:
                line = max(free, key=lambda line: _overlap(line, member))
            line.members.append(member)
            line.gathered.append(member)
            line.used |= member.used
            line.says |= member.says
        return lines

    def _in_order(self, lines: list[OutlineLine]) -> list[OutlineLine]:
        """Next comes the line that the others least often stand before."""
        line_of = {member: line for line in lines for member in line.members}
        before: Counter[tuple[OutlineLine, OutlineLine]] = Counter()
        places: dict[OutlineLine, float] = defaultdict(float)
        for case in self.cases:
            own = [line_of[member] for member, _ in case.members]
            before.update(dict.fromkeys(combinations(own, 2), case.records))
            for place, line in enumerate(own):
                places[line] += case.records * (place + 0.5) / len(own)
        headings = [section.heading for section in self._inventory.style.sections]

        def lateness(line: OutlineLine) -> tuple[int, float, float]:
            records, heading = self.records(line.used), line.members[0].heading
            behind = sum(max(0, before[other, line] - before[line, other]) for other in left)
            section = headings.index(heading) if heading in headings else 0
            return section, behind / max(1, records), places[line] / records if records else 1

        ordered, left = [], list(lines)
        while left:
            ordered.append(min(left, key=lateness))
            left.remove(ordered[-1])
        return ordered

    def _prune(self, lines: list[OutlineLine]) -> None:
        true = [
            [[member for member in line.members if case in member.true] for line in lines]
            for case in range(len(self.cases))
        ]
        wanted = [
            frozenset[str]().union(*(m.says | m.forms for m, _ in case.members))
            for case in self.cases
        ]
        dropped: set[Member] = set()
        said = [_said(own, dropped) for own in true]

        def faults(chosen: dict[int, list[Member | None]]) -> tuple[int, ...]:
            found = ((self.cases[c].records, _faults(own, wanted[c])) for c, own in chosen.items())
            return tuple(map(sum, zip(*([n * f for f in own] for n, own in found), strict=True)))

        members = (member for line in lines for member in line.members if not member.kept)
        for member in sorted(members, key=lambda m: (self.records(m.used), m.rank)):
            cases = [case for case, chosen in enumerate(said) if member in chosen]
            dropped.add(member)
            after = {case: _said(true[case], dropped) for case in cases}
            if faults(after) <= faults({case: said[case] for case in cases}):
                said = [after.get(case, chosen) for case, chosen in enumerate(said)]
            else:
                dropped.remove(member)
        for place, line in enumerate(lines):
            line.members = [member for member in line.members if member not in dropped]
            line.optional = any(
                chosen[place] is None and not dropped.issuperset(own[place])
                for chosen, own in zip(said, true, strict=True)
            )

    def _mark_paragraphs(self, lines: list[OutlineLine]) -> None:
        """A paragraph starts where most pairs of neighbours across that point have a break."""
        place_of = {m: place for place, line in enumerate(lines) for m in line.gathered}
        votes: Counter[tuple[int, int, bool]] = Counter()
        for case in self.cases:
            own = [(place_of[m], paragraph) for m, paragraph in case.members if m in place_of]
            for (first, a), (last, b) in pairwise(own):
                votes[first, last, a != b] += case.records * (first < last)
        # The nearest neighbours decide first, and a break that they place explains farther ones.
        for first, last in sorted({key[:2] for key in votes}, key=lambda p: (p[1] - p[0], p)):
            broken = votes[first, last, True] > votes[first, last, False]
            if broken and not any(line.opens_paragraph for line in lines[first + 1 : last + 1]):
                joined = [
                    sum(n for (a, b, apart), n in votes.items() if a < place <= b and not apart)
                    for place in range(first + 1, last + 1)
                ]
                if min(joined) < votes[first, last, True]:
                    lines[first + 1 + joined.index(min(joined))].opens_paragraph = True


def _overlap(line: OutlineLine, member: Member) -> tuple[float, int]:
    first = line.members[0].says
    return len(first & member.says) / max(1, len(first | member.says)), len(line.says & member.says)


def _said(true: Sequence[Sequence[Member]], dropped: set[Member]) -> list[Member | None]:
    """What each line gives one record, as the writer would choose."""
    chosen, said = list[Member | None](), set[str]()
    for members in true:
        left = (m for m in members if m not in dropped and (m.says - said or not m.says))
        best = max(
            left,
            key=lambda m: (len(m.says - said), -len(m.says), -len(m.true), m.rank),
            default=None,
        )
        chosen.append(best)
        said |= best.says if best else set()
    return chosen


def _faults(chosen: Sequence[Member | None], wanted: frozenset[str]) -> tuple[int, int]:
    """The facts that only one of the outline and the bank says, and those that are said again."""
    says = [name for member in chosen if member for name in member.says | member.forms]
    return len(wanted.symmetric_difference(says)), len(says) - len(set(says))
