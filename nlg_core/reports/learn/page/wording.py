"""Write one of the lines that were found, with its choices and conditions inline."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from rapidfuzz.distance import Indel

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import Facts, inputs, split
from nlg_core.reports.language.outline.show import show_line
from nlg_core.reports.language.template import Slot, slots_of
from nlg_core.reports.learn.page.factor import Factorer, Tokens, Variant, tokens_of
from nlg_core.reports.learn.page.guards import plainest
from nlg_core.reports.learn.page.lines import Case, Member, OutlineLine
from nlg_core.reports.model import Template
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.plan.requirements import slot_tests, template_tests

_LONGEST_SYNONYM = 3  # tokens
_COMMON = 0.25  # of the uses of the wording that another would stand for
_FEWEST = 2
_MOST_OPTIONS = 20
_MOST_DRAFTS = 5
_SHORTER = 0.8  # that a line must be, to be preferred to the one with the best wording


class LineWriter:
    """For the lines of one bank."""

    def __init__(
        self, inventory: Inventory, cases: Sequence[Case], records: Sequence[Facts]
    ) -> None:
        self._records = records
        self._inventory, self._cases, self._named = inventory, cases, False
        self._is_usual = cache(self._holds_throughout)
        self._alike: dict[Hashable, list[Template]] = defaultdict(list)
        for template in sorted(inventory.templates, key=lambda t: -t.frequency):
            self._alike[self._kind(template)].append(template)

    def write(self, line: OutlineLine) -> str:
        """Lines must come in order, since a later one gives the subject its short name."""
        unsure = frozenset(slot for member in line.members for slot in self._unsure(member))
        factorer, options = (
            Factorer(unsure, self._records),
            [self._options(member) for member in line.members],
        )
        drafts = [_like(first, options) for first in options[0][:_MOST_DRAFTS]]
        lengths = [len(show_line(factorer.line(self._plain(own)))) for own in drafts]
        variants = (
            drafts[0]
            if lengths[0] * _SHORTER <= min(lengths)
            else drafts[lengths.index(min(lengths))]
        )
        variants = self._plain([*variants, *_synonyms(variants, options)])
        subject = self._inventory.profile.subject
        if self._named and self._inventory.style.referring.shortens:
            variants = [v._replace(tokens=_shortened(v.tokens, subject)) for v in variants]
        names = (any(_is_of(part, subject) for _, part in v.tokens) for v in variants)
        self._named |= all(names) and len(line.used) == len(self._cases)
        return show_line(factorer.line(variants, optional=line.optional))

    def _kind(self, template: Template) -> Hashable:
        """Equal for templates that can stand for each other."""
        guard = plainest(template.parsed_conditions(), self._inventory.profile)
        says = frozenset(template.says) - {self._inventory.profile.subject}
        own = frozenset(test for test in guard if not self._is_usual(test))
        slots = frozenset(test for test in slot_tests(template.text) if not self._is_sure(test))
        forms = frozenset(slot.key for slot in slots_of(template.text) if slot.conversion)
        return own, says, slots, forms, str(template.follows), *template.needs, template.approved

    def _options(self, member: Member) -> list[Variant]:
        """Its own wording, and then the commonest that say the same under the same conditions."""
        first, *rest = (self._inventory.templates[number] for number in member.templates)
        subject, alike = self._inventory.profile.subject, self._alike[self._kind(first)]
        least = max(_FEWEST, _COMMON * first.frequency)
        others = [
            other
            for other in alike[:_MOST_OPTIONS]
            if other is not first and other.frequency >= least and not member.kept
            if self._named or (subject in other.says) == (subject in first.says)
        ]
        return [self._variant(member, [template, *rest]) for template in (first, *others)]

    def _variant(self, member: Member, templates: list[Template]) -> Variant:
        conditions = [*member.further, *(c for t in templates for c in t.parsed_conditions())]
        needs = [name for template in templates for name in template.needs]
        conditions += [Condition(name, "is not empty") for name in needs if name not in member.says]
        tokens = tokens_of(" ".join(template.text for template in templates))
        return Variant(tokens, plainest(conditions, self._inventory.profile))

    def _plain(self, variants: list[Variant]) -> list[Variant]:
        """A sign that the whole history has is tested only where no slot would show another."""

        def is_shown(test: Condition, tokens: Tokens) -> bool:
            slots = (p for _, p in tokens if isinstance(p, Slot) and p.expression == test.left)
            return test.right == "0" and not any(slot.step("abs") is not None for slot in slots)

        shared = frozenset.intersection(*(variant.guard for variant in variants))
        return [
            Variant(
                tokens,
                guard - {t for t in guard - shared if self._is_usual(t) and is_shown(t, tokens)},
            )
            for tokens, guard in variants
        ]

    def _holds_throughout(self, test: Condition) -> bool:
        """Whether it tests a field's sign, and every value of the history passes."""
        field = self._inventory.profile.field(test.left) if not split(test.left or "0")[0] else None
        ends = (field.low, field.high) if field and test.right == "0" else (None,)
        return all(end is not None and test.holds({test.left: f"{end:f}"}) for end in ends)

    def _is_sure(self, test: str) -> bool:
        return all(case.mask & self._inventory.bits[test] for case in self._cases)

    def _unsure(self, member: Member) -> Iterator[Slot]:
        """Its slots that lack a value, or hide a difference, for some record that meets it."""
        for template in (self._inventory.templates[number] for number in member.templates):
            tests, bits = template_tests(template), self._inventory.bits
            wanted = sum(bits[test] for test in tests if test.startswith("if "))
            masks = [case.mask for case in self._cases if case.mask & wanted == wanted]
            for test in (test for test in tests if not all(mask & bits[test] for mask in masks)):
                kind, _, body = test.partition(" ")
                own = (slot for slot in slots_of(template.text) if body in inputs(slot.expression))
                yield from own if kind == "has" else slots_of(body)


def _like(first: Variant, options: list[list[Variant]]) -> list[Variant]:
    """For each later member, the wording that is nearest to those before it."""
    chosen = [first]
    for own in options[1:]:
        chosen.append(
            max(
                own,
                key=lambda v: sum(Indel.normalized_similarity(v.tokens, o.tokens) for o in chosen),
            )
        )
    return chosen


def _synonyms(variants: list[Variant], options: list[list[Variant]]) -> list[Variant]:
    """The variants with the commonest other words that the bank admits in all of them."""
    for other in options[0]:
        if swap := _swap(variants[0].tokens, other.tokens):
            pairs = ((v, _swapped(v, *swap), own) for v, own in zip(variants, options, strict=True))
            changed = [(new, own) for old, new, own in pairs if new != old]
            if all(new.tokens in (variant.tokens for variant in own) for new, own in changed):
                return [new for new, _ in changed]
    return []


def _is_of(part: object, field: str | None) -> bool:
    return isinstance(part, Slot) and part.expression == field


def _shortened(tokens: Tokens, subject: str | None) -> Tokens:
    return tuple(
        (space, Slot(part.expression, ("short", *part.steps)))
        if isinstance(part, Slot) and part.expression == subject and "short" not in part.steps
        else (space, part)
        for space, part in tokens
    )


def _swap(first: Tokens, second: Tokens) -> tuple[Tokens, Tokens] | None:
    """The few words in which two texts differ, after the token before them."""
    pairs = list(zip(first, second, strict=False))
    start = next((n for n, (a, b) in enumerate(pairs) if a != b), len(pairs))
    ends = list(zip(first[start:][::-1], second[start:][::-1], strict=False))
    end = next((n for n, (a, b) in enumerate(ends) if a != b), len(ends))
    spans = [text[start : len(text) - end] for text in (first, second)]
    words = all(isinstance(part, str) for span in spans for _, part in span)
    if not words or not all(0 < len(span) <= _LONGEST_SYNONYM for span in spans):
        return None
    before = first[max(0, start - 1) : start]
    return before + spans[0], before + spans[1]


def _swapped(variant: Variant, old: Tokens, new: Tokens) -> Variant:
    tokens = variant.tokens
    at = next((n for n in range(len(tokens)) if tokens[n : n + len(old)] == old), None)
    return (
        variant
        if at is None
        else Variant(tokens[:at] + new + tokens[at + len(old) :], variant.guard)
    )
