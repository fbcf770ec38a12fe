"""The outline that a bank has learned, as text, with each line's evidence in a comment."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import pyarrow.parquet as pq

from nlg_core.errors import InputError
from nlg_core.reports.check.backtest.comparison import LineResult
from nlg_core.reports.check.backtest.fields import fields_said
from nlg_core.reports.check.backtest.history import read_history
from nlg_core.reports.check.backtest.lines import backtest
from nlg_core.reports.check.backtest.templates import as_line
from nlg_core.reports.fields.facts import views
from nlg_core.reports.language.conditions import parse_conditions
from nlg_core.reports.language.outline.nodes import Branch, If, Source
from nlg_core.reports.language.outline.show import show_line
from nlg_core.reports.language.template import parse_parts
from nlg_core.reports.learn.page.held_back import HeldBack, find_held_back
from nlg_core.reports.learn.page.lines import LineFinder, OutlineLine
from nlg_core.reports.learn.page.names import with_names
from nlg_core.reports.learn.page.wording import LineWriter
from nlg_core.reports.model import FACTS, Section, said_names, says_of
from nlg_core.reports.sampling import sample
from nlg_core.reports.write.plan.plans import Plans
from nlg_core.reports.write.ranker.model import Ranker
from nlg_core.reports.write.writer import ReportWriter
from nlg_core.settings.reports import ReportSettings
from nlg_core.store import database
from nlg_core.store.bank import Bank

_MOST_RECORDS = 5000
_MOST_TEXTS = 2000  # behind the evidence
_MOST_NAMED = 30
_SOMETIMES = 0.02  # of the texts
_MOST_LINES = 60
_ONE_ORDER = 0.85  # of the pairs of facts in a text, the share that stand in their usual order


def learned_outline(bank: Bank, settings: ReportSettings) -> str:
    """Raises `InputError` if the bank has learned nothing."""
    lines = "\n".join(_Page(bank).lines()).strip("\n").split("\n")
    if all(not line or line.startswith("//") for line in lines):
        held = "\n".join(lines) + "\n" * any(lines)
        raise InputError(f"{held}The bank has no usable template. Write outline.txt yourself.")
    source = Source("\n".join(lines := with_names(lines)), "The learned outline")
    texts = read_history(bank.path, _MOST_TEXTS)
    results = backtest(ReportWriter(bank.path, settings, outline=source), texts).lines
    evidence = {found.line: _evidence(found) for found in results if found.said}
    return "".join(f"{evidence.get(n, '')}{line}\n" for n, line in enumerate(lines, 1))


def _evidence(found: LineResult) -> str:
    against = f" {found.contradicted:,} contradict it." * bool(found.contradicted)
    missed = f" It is missing from {found.missed:,} more." * bool(found.missed)
    worded = f", {found.same_words:,} in these words" * (found.same_words < found.agree)
    return f"// {found.agree:,} of {found.said:,} texts agree{worded}.{against}{missed}\n"


class _Page:
    def __init__(self, bank: Bank) -> None:
        models = bank.path / "models"
        self._bank, self._plans = bank, Plans(models / "reports", Ranker(models))
        self._inventory = inventory = self._plans.inventory
        stored = pq.read_table(models / FACTS)["facts"] if (models / FACTS).is_file() else []
        facts = [json.loads(str(cell)) for cell in sample(stored, _MOST_RECORDS)]
        self._facts = facts
        self._signatures = Counter(inventory.signature(views(f, inventory.profile)) for f in facts)
        self._sources = self._rows("outline/sources")
        self._texts = len({row["document_id"] for row in self._sources})
        self._documents: dict[str, set[str]] = defaultdict(set)
        self._positions: dict[str, list[float]] = defaultdict(list)
        for row in self._sources:
            self._documents[row["template_id"]].add(row["document_id"])
            self._positions[row["template_id"]].append(row["position"])

    def lines(self) -> Iterator[str]:
        inventory = self._inventory
        ends = (".", "!", "?", '."', ".”", ".)")
        whole = all(t.alone or t.text.endswith(ends) for t in inventory.templates)
        if not self._signatures or inventory.for_items.any() or not whole:
            why = "The sentences here depend on the number of items, or run into each other"
            yield from self._concepts(why if self._signatures else "No record shows an order")
            return
        finder = LineFinder(self._plans, self._signatures)
        lines = finder.lines()
        if len(lines) > _MOST_LINES or self._firmness(lines) < _ONE_ORDER:
            yield from self._concepts("Writers keep no order")
            return
        writer = LineWriter(inventory, finder.cases, self._facts)
        numbers = [{n for member in line.gathered for n in member.templates} for line in lines]
        said = [inventory.templates[n].text for own in numbers for n in own]
        held = self._held_back(said)
        for section in inventory.style.sections:
            own = [pair for pair in zip(lines, numbers, strict=True) if _is_in(pair[0], section)]
            yield from _start_of(section, bool(own))
            for line, templates in own:
                position = self._position([inventory.templates[n].template_id for n in templates])
                while held and held[0].position < position and line is not lines[0]:
                    yield from _comments(held.pop(0))
                yield from [""] * (line.opens_paragraph and line is not own[0][0])
                yield writer.write(line)
        for found in held:
            yield from _comments(found)
        yield from self._left_out({n for line in lines for m in line.members for n in m.templates})

    def _left_out(self, used: set[int]) -> Iterator[str]:
        """The fields that no line says, with the bank's wording where it has some."""
        profile, templates = self._inventory.profile, self._inventory.templates
        fixed = (t for s in self._inventory.style.sections for t in s.texts())
        names = [name for text in fixed for name in says_of(text, ())]
        said = fields_said([*names, *(name for n in used for name in templates[n].says)], profile)
        if not (left := [name for name in profile.fields if name not in said]):
            return
        more = " and more" * (len(left) > _MOST_NAMED)
        yield f"// No line says: {', '.join(left[:_MOST_NAMED])}{more}."
        for template in sorted(templates, key=lambda t: -t.frequency):
            own = fields_said(template.says, profile) - {profile.subject or ""}
            if own and own.isdisjoint(said) and template.frequency >= _SOMETIMES * self._texts:
                said |= own
                yield f"// Left out, as most writers do ({template.frequency:,} texts have it):"
                yield f"// {as_line(template)}"

    def _concepts(self, why: str) -> Iterator[str]:
        templates = self._inventory.templates
        if templates:
            yield f"// {why}, so these are concepts."
            yield "// Of neighbouring ones, the ranker takes sentences that say each fact once."
        for section in self._inventory.style.sections:
            concepts = defaultdict(list)
            for template in templates if not section.fixed else ():
                if not template.sections or section.heading in template.sections:
                    concepts[template.concept_name or template.concept_id].append(template)
            yield from _start_of(section, bool(concepts))
            for name, own in sorted(
                concepts.items(), key=lambda c: self._position([t.template_id for t in c[1]])
            ):
                texts = len(set[str]().union(*(self._documents[t.template_id] for t in own)))
                example = max(own, key=lambda template: template.frequency).text
                yield (
                    f"// {texts:,} of {self._texts:,} texts, such as: {example}"
                    if texts
                    else f"// {example}"
                )
                yield f"{{% concept {name} %}}"
        for found in self._held_back([template.text for template in templates]):
            yield from _comments(found)

    def _firmness(self, lines: Sequence[OutlineLine]) -> float:
        """How often writers put the facts of two lines in the order that they mostly do."""
        rows = {name: row for row, name in enumerate(said_names(self._inventory.templates))}
        ranks, shares, weights = self._plans.catalogue.statistics.field_ranks, 0.0, 0
        for first, second in combinations(lines, 2):
            a, b = first.members[0].says, second.members[0].says
            pairs = [float(ranks[rows[x], rows[y]]) for x in a - b for y in b - a]
            pairs = [share for share in pairs if share != 0.5]  # no text shows their order
            weight = len(first.used & second.used) * bool(pairs)
            shares += weight * sum(max(p, 1 - p) for p in pairs) / max(1, len(pairs))
            weights += weight
        return shares / weights if weights else 1.0

    def _held_back(self, said: Sequence[str]) -> list[HeldBack]:
        rows = [
            row | {"position": self._position([row["template_id"]])}
            for row in self._rows("outline/held_back")
        ]
        return sorted(find_held_back(rows, said, self._texts), key=lambda found: found.position)

    def _position(self, keys: Sequence[str]) -> float:
        places = [place for key in keys for place in self._positions[key]]
        return sum(places) / len(places) if places else 1.0

    def _rows(self, query: str) -> list[dict[str, Any]]:
        with database.connect(self._bank.database, read_only=True) as connection:
            result = database.run(connection, query)
            names = [column[0] for column in result.description or ()]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def _is_in(line: OutlineLine, section: Section) -> bool:
    return line.members[0].heading == section.heading


def _start_of(section: Section, has_lines: bool) -> Iterator[str]:
    if not has_lines and not section.fixed:
        return
    yield ""
    if not (headings := section.conditions()):
        yield f'// Not said: no rule predicts the heading "{section.heading}".'
        return
    branches = tuple(Branch(parse_conditions(c), parse_parts(h)) for h, c in headings.items())
    rule = headings.get(section.heading) if section.fixed else None
    yield from [f"{{% if {rule} %}}"] * bool(rule)
    if heading := show_line((If(branches),) if branches[0][0] and not rule else branches[0][1]):
        yield f"# {heading}"
    for place, text in enumerate(section.fixed):
        yield from [""] * bool(place)
        yield show_line(parse_parts(text))
    yield from ["{% endif %}"] * bool(rule)


def _comments(found: HeldBack) -> list[str]:
    return [f"// Not said: {found.reason} ({found.texts:,} texts).", f"// {found.line}"]
