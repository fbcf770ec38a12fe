"""Go through an outline for one signature: which lines are said, and what that leaves unsaid."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import field_of, inputs
from nlg_core.reports.language.outline.nodes import (
    Break,
    Concept,
    Either,
    For,
    If,
    Node,
    Nodes,
    Sentence,
    walk,
)
from nlg_core.reports.language.template import Slot
from nlg_core.reports.model import Section, for_item, is_remark
from nlg_core.reports.write.outline.readings import Reader, Reading, of_the_record
from nlg_core.reports.write.outline.tests import Results
from nlg_core.reports.write.plan.choices import Step
from nlg_core.reports.write.plan.fill import Line
from nlg_core.reports.write.plan.layout import Layout, Piece
from nlg_core.reports.write.plan.plans import Plan
from nlg_core.reports.write.plan.requirements import explain_test

if TYPE_CHECKING:
    from nlg_core.reports.write.outline.plans import OutlinePlans


class Entry(NamedTuple):
    """What became of a line, or of a run of concepts. One that isn't said has no pieces."""

    node: Node
    pieces: Sequence[Piece] = ()
    steps: Sequence[Step] = ()
    says: frozenset[str] = frozenset()
    fields: frozenset[str] = frozenset()  # that it says or, if it isn't said, that it would have
    why: str = ""  # it isn't said, where that is not for its own conditions


class Draft:
    """Makes one plan."""

    def __init__(self, plans: "OutlinePlans", reader: Reader, chance: random.Random | None) -> None:
        self._plans, self._reader, self._chance = plans, reader, chance
        self._inventory = plans.inventory
        self._layout: Layout | None = None

    def plan(self) -> Plan:
        """Its row fails if a required line isn't said."""
        entries = self._entries(self._plans.outline.lines, self._reader.record, Reading(), [])
        steps = [step for entry in entries for step in entry.steps]
        settled = {name for entry in entries if entry.pieces for name in entry.fields}
        settled |= {name.partition("[")[0] for name in settled}
        derived = self._inventory.profile.derived_from
        settled.update(*(derived.get(name, ()) for name in list(settled)))
        missed = {n: e.why for e in entries if not e.pieces for n in e.fields if n not in settled}
        ids = [self._inventory.templates[step.template].template_id for step in steps]
        sections = list(self._sections(entries))
        problem = next(filter(None, map(_unmet, entries)), None)
        if not problem and not any(paragraphs for _, paragraphs in sections):
            whys = [entry.why for entry in entries if entry.why]
            problem = "; ".join(["no line of the outline can be said of this record", *whys[:1]])
        return Plan(sections, steps, ids, frozenset(settled), missed, problem)

    def _entries(
        self, nodes: Nodes, results: Results, above: Reading, before: list[Entry]
    ) -> list[Entry]:
        """`above` has the conditions that these lines stand under."""
        entries: list[Entry] = []
        for are_concepts, run in groupby(nodes, lambda node: isinstance(node, Concept)):
            if are_concepts:
                entries += self._of_concepts(tuple(n for n in run if isinstance(n, Concept)), above)
            for node in () if are_concepts else run:
                entries += self._of(node, results, above, before + entries)
        return entries

    def _of(self, node: Node, results: Results, above: Reading, before: list[Entry]) -> list[Entry]:
        match node:
            case Sentence():
                return [self._of_sentence(node, results, above, before)]
            case If():
                branch, failed = self._reader.branch(node, results)
                if not branch:
                    return _passed_over(node)
                inner = above.then(Reading((), of_the_record(branch.conditions), failed))
                return self._entries(branch.body, results, inner, before)
            case Either(options):
                found = [self._entries(option, results, above, before) for option in options]
                if self._chance:
                    self._chance.shuffle(found)
                said = _said(before)
                return max(found, key=lambda own: _worth(own, said))
            case For():
                inner = above.then(Reading((), node.conditions))
                items = self._reader.items(node)
                lines = [e for own in items for e in self._entries(node.body, own, inner, before)]
                return lines or _passed_over(node)
        return [Entry(node)]

    def _of_sentence(
        self, line: Sentence, results: Results, above: Reading, before: list[Entry]
    ) -> Entry:
        if not (readings := list(map(above.then, self._reader.readings(line.body, results)))):
            return Entry(line)
        choose = self._plans.chooser.choose
        reading, number = choose(line.number, readings, results, _said(before), self._chance)
        fields = frozenset(
            self._named(name, view)
            for part, view in reading.parts
            if isinstance(part, Slot)
            for name in inputs(part.expression)
        )
        if reading.failed:
            why = self._named(_explain(reading.failed[0]), results.view)
            return Entry(line, fields=fields, why=f"{why}, so line {line.number} isn't said")
        if not any(isinstance(p, Slot) or any(map(str.isalnum, p)) for p, _ in reading.parts):
            return Entry(line)
        opens = self._inventory.style.capitals and not line.heading
        pieces = [
            Piece(part, Step(number, view), opens and not place)
            for place, (part, view) in enumerate(reading.parts)
        ]
        fields |= {self._named(n, results.view) for c in reading.conditions for n in _shown_by(c)}
        says = frozenset(self._inventory.templates[number].says)
        return Entry(line, pieces, [Step(number, results.view)], says, fields)

    def _of_concepts(self, lines: tuple[Concept, ...], above: Reading) -> Iterator[Entry]:
        run, signature = self._plans.run_of(lines), self._reader.signature
        steps = [] if above.failed else run.steps(signature, self._chance)
        bank, mask = self._plans.bank, signature[0][1]
        self._layout = self._layout or Layout(self._inventory, mask)
        templates = bank.inventory.templates
        for pieces in self._layout.paragraphs(steps, Section()):
            own = list(dict.fromkeys(piece.step for piece in pieces if piece.step))
            says = frozenset(name for step in own for name in templates[step.template].says)
            breaks = [Entry(Break())] * templates[own[0].template].alone
            settled = frozenset(bank.settled_by(signature, own))
            yield from (*breaks, Entry(lines[0], pieces, own, says, settled), *breaks)
        places = {run.places[step.template] for step in steps}
        yield from (Entry(line) for place, line in enumerate(lines) if place not in places)
        spared = self._inventory.omitted(mask) | self._inventory.zeros(mask)
        wanted = frozenset(name for name in run.expected if not is_remark(name)) - spared
        yield Entry("", fields=wanted, why=f"no template at line {lines[0].number} is true of it")

    def _named(self, text: str, view: int) -> str:
        item = self._reader.signature[view][0]
        return for_item(text, item[1] if item else None)

    def _sections(self, entries: list[Entry]) -> Iterator[tuple[Line | None, list[Line]]]:
        """A heading is left out if it has lines and none of them is said."""
        sections: list[tuple[Sequence[Piece], list[Entry]]] = [((), [])]
        for entry in entries:
            if isinstance(entry.node, Sentence) and entry.node.heading:
                sections += [(entry.pieces, [])] if entry.pieces else []
            else:
                sections[-1][1].append(entry)
        for heading, own in sections:
            runs = [list(run) for end, run in groupby(own, _ends_paragraph) if not end]
            joined = ([p for e in run if e.pieces for p in (Piece(" "), *e.pieces)] for run in runs)
            paragraphs = [self._plans.line(pieces[1:]) for pieces in joined if pieces]
            if paragraphs or (heading and not runs):
                yield self._plans.line(heading) if heading else None, paragraphs


def _passed_over(node: Node) -> list[Entry]:
    """For lines whose conditions don't hold. One that is required is so only under them."""
    inside = (inner for inner, _ in walk((node,)) if isinstance(inner, Sentence | Concept))
    first = next(inside, None)
    return [] if isinstance(first, Sentence) and first.heading else [Entry("")]


def _ends_paragraph(entry: Entry) -> bool:
    return isinstance(entry.node, Break)


def _said(entries: Sequence[Entry]) -> frozenset[str]:
    return frozenset[str]().union(*(entry.says for entry in entries))


def _worth(entries: Sequence[Entry], said: frozenset[str]) -> tuple[bool, int, int]:
    says = _said(entries)
    return any(entry.pieces for entry in entries), len(says - said), -len(says & said)


def _shown_by(condition: Condition) -> Iterator[str]:
    """The fields whose value a reader learns from words that stand under a condition."""
    return (field_of(name) for test in condition.tests if test.values for name in test.inputs)


def _explain(test: str) -> str:
    if test.startswith("if "):
        return f"{test[3:].removesuffix(' is not empty')} has no value"
    return explain_test(test)


def _unmet(entry: Entry) -> str | None:
    node = entry.node
    if entry.pieces or not isinstance(node, Sentence | Concept) or not node.required:
        return None
    why = entry.why.rpartition(", so line ")[0] or "nothing in it is true of this record"
    return f"{why}, and line {node.number} of the outline is required"
