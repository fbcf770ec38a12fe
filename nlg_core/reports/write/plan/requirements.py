"""What a record must satisfy for a template, and which of these tests a record passes.

A test is a line of text, so that a bank can store it: `has sales`, `if sales > target`,
`fits {day|date:d MMMM}`, `differ {sales|round:0}{target|round:0}` or `shows {change|round:1}`.
The tests that a record passes are its signature, and its plan depends on nothing else.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.language.context import describe_lack
from nlg_core.reports.language.expressions import Facts, as_number, inputs, needed_inputs, split
from nlg_core.reports.language.formats import Names, slot_writer
from nlg_core.reports.language.template import Slot, slots_of
from nlg_core.reports.model import Template

Test = Callable[[Facts], bool]

ALWAYS_FIT = frozenset(
    {
        "lower",
        "upper",
        "common",
        "capital",
        "title",
        "split",
        "flip",
        "first_part",
        "remark",
        "short",
        "surname",
        "the",
        "a",
        "plural",
    }
)
_MOST_REMEMBERED = 2000  # values of a field


def slot_tests(text: str) -> Iterator[str]:
    """The tests that every slot of some text can be filled."""
    for slot in slots_of(text):
        yield from (f"has {name}" for name in needed_inputs(slot.expression))
        steps = {step.partition(":")[0] for step in slot.steps}
        if split(slot.expression)[0] or not steps <= ALWAYS_FIT:
            yield f"fits {slot}"


def template_tests(template: Template) -> list[str]:
    """Its slots fit, its conditions hold, and rounding hides no difference that it speaks of."""
    conditions = template.parsed_conditions()
    tests = [*slot_tests(template.text), *(f"if {condition}" for condition in conditions)]
    slots = [slot for slot in slots_of(template.text) if slot.step("plural") is None]
    shown = {slot.expression: slot for slot in slots}
    for condition in conditions:
        if condition.operator not in ("<", ">", "!="):
            continue
        if condition.left in shown and condition.right in shown:  # not "rose from 40 to 40"
            tests.append(f"differ {shown[condition.left]}{shown[condition.right]}")
        for slot in slots if condition.right == "0" or len(condition.inputs) == 2 else ():
            if set(inputs(slot.expression)) == set(condition.inputs):  # not "rose 0.0%"
                tests.append(f"shows {slot}")
    for a, b in re.findall(r"from \S?(\{[^{}]+\})\S* to \S?(\{[^{}]+\})", template.text):
        tests.append(f"differ {a}{b}")
    return sorted(set(tests))


def compile_test(test: str, names: Names) -> tuple[tuple[str, ...], Test]:
    """The facts that a test reads, and the test as a function."""
    kind, _, body = test.partition(" ")
    if kind == "has":
        return (body,), lambda facts: body in facts
    if kind == "if":
        condition = parse_condition(body)
        return condition.inputs, condition.holds
    slots = slots_of(body)
    read = tuple(dict.fromkeys(name for slot in slots for name in inputs(slot.expression)))
    first, last = slot_writer(slots[0], names), slot_writer(slots[-1], names)
    tests: dict[str, Test] = {
        "fits": lambda facts: first(facts) is not None,
        "differ": lambda facts: as_read(first(facts)) != as_read(last(facts)),
        "shows": lambda facts: shows_something(first(facts)),
    }
    return read * (2 if slots[0].step("each") else 1), tests[kind]


def shows_something(written: str | None) -> bool:
    """Whether a figure reads as other than zero."""
    return as_number(re.sub(r"[^\d.]", "", written or "")) != 0


def as_read(written: str | None) -> float | str | None:
    """To a reader, 94.0 is 94."""
    number = as_number(written and written.replace(",", ""))
    return written if number is None else number


def explain_test(test: str) -> str:
    """Why a record that fails a test can't have the template, in words and field names."""
    kind, _, body = test.partition(" ")
    slots: Sequence[Slot] = slots_of(body) if kind not in ("has", "if") else ()
    names = " and ".join(dict.fromkeys(name for slot in slots for name in inputs(slot.expression)))
    return {
        "has": describe_lack(body),
        "if": f'the condition "{body}" doesn\'t hold',
        "fits": f"the wording has no way to write this {names}",
        "differ": f"{names} would read the same",
        "shows": f"the figure from {names} would read as zero",
    }[kind]


class Signer:
    """Turns facts into a number with one bit for each test that they pass."""

    def __init__(self, tests: Mapping[int, str], names: Names) -> None:
        """`tests` has each test under the place of its bit."""
        self._names = names
        self._present: dict[str, int] = defaultdict(int)
        self._texts: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._when_empty = 0
        for bit, test in tests.items():
            if test.startswith("has "):
                self._present[test[4:]] |= 1 << bit
            elif re.fullmatch(r"if [^ (]+ is empty", test):
                self._present[test[3:-9]] |= 1 << bit
                self._when_empty |= 1 << bit
            else:
                self._texts[_first_input(test)].append((1 << bit, test))
        self._by_name: dict[str, _FactTests] = {}
        self._always = [(bit, compile_test(text, names)[1]) for bit, text in self._texts[""]]

    def sign(self, facts: Facts) -> int:
        """The signature of a record, or of one of its items."""
        mask, by_name = 0, self._by_name
        for name, value in facts.items():
            tests = by_name.get(name) or self._compile(name)
            try:
                mask |= tests.known[value] if tests.single else tests.present
            except (KeyError, TypeError):
                mask |= tests.learn(name, facts)
            for bit, test in tests.joint:
                mask |= bit if test(facts) else 0
        for bit, test in self._always:
            mask |= bit if test(facts) else 0
        return mask ^ self._when_empty

    def _compile(self, name: str) -> "_FactTests":
        tests = self._by_name[name] = _FactTests(self._present.get(name, 0))
        for bit, text in self._texts.get(name, ()):
            read, test = compile_test(text, self._names)
            (tests.single if len(read) == 1 else tests.joint).append((bit, test))
        return tests


def _first_input(test: str) -> str:
    """A fact without which a test fails, or "" if there is none."""
    kind, _, body = test.partition(" ")
    if kind != "if":
        return next(iter(needed_inputs(slots_of(body)[0].expression)), "")
    condition = parse_condition(body)
    if condition.options or condition.operator == "is empty":
        return ""
    return next(iter(needed_inputs(condition.left)), "")


class _FactTests:
    """The tests of one fact. Those that read nothing else are worked out once for each value."""

    def __init__(self, present: int) -> None:
        self.present = present
        self.single: list[tuple[int, Test]] = []
        self.joint: list[tuple[int, Test]] = []
        self.known: dict[object, int] = {}

    def learn(self, name: str, facts: Facts) -> int:
        mask = self.present | sum(bit for bit, test in self.single if test(facts))
        if isinstance(facts[name], str) and len(self.known) < _MOST_REMEMBERED:
            self.known[facts[name]] = mask
        return mask
