"""The parts of a report that depend on values. Each is a pure function of one or two of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from nlg_core.reports.language.dates import beside, with_month, with_year
from nlg_core.reports.language.expressions import Fact, Facts, getter
from nlg_core.reports.language.formats import number_format, slot_writer, value_writer
from nlg_core.reports.language.names import Names
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.rounding import extra_digits, finer_formats
from nlg_core.reports.language.seams import After, Before
from nlg_core.reports.language.template import Slot

_MOST_REMEMBERED = 100  # values of a phrase


@dataclass(frozen=True, slots=True)
class Term:
    """A slot, with all else that decides how its value is written."""

    slot: Slot
    before: Before = Before()  # noqa: RUF009
    after: After = After()  # noqa: RUF009
    landmarks: tuple[str, ...] = ()  # figures that it must not be rounded to
    partner: Slot | None = None  # a figure it is compared with, or a date that gives it a year
    years: tuple[int, int] | None = None  # those that go without saying


@dataclass(frozen=True, slots=True)
class Span:
    """Two terms with a dash or a word between them."""

    first: Term
    joint: str
    last: Term
    is_range: bool  # so equal ends are said once, as those of a score are not
    opener: str = ""  # "between ", if it goes with the joint


class Phrase:
    """A value with the template's words that must fit it. A report joins these and fixed text.

    `text` takes the values of `expressions`, and depends on nothing else. A phrase that lists child
    rows has no expressions, and is written by `fill`.
    """

    expressions: tuple[str, ...]
    terms: tuple[Term, ...]  # one for each value that it writes

    def __init__(self, expressions: tuple[str, ...]) -> None:
        self.expressions = expressions
        self._getters = [getter(expression) for expression in expressions]
        self._known: dict[tuple[Fact, ...], str] = {}

    def spans(self, *values: Fact) -> tuple[str, ...]:
        """The text in pieces: the template's words and each value, by turns."""
        raise NotImplementedError

    def text(self, *values: Fact) -> str:
        """The text for some values."""
        return "".join(self.spans(*values))

    def values(self, facts: Facts) -> tuple[Fact, ...]:
        """What it reads of a record."""
        return tuple([_fitting(get(facts)) for get in self._getters])

    def fill(self, facts: Facts) -> str:
        """The text for a record."""
        values = self.values(facts)
        try:
            return self._known[values]
        except TypeError:  # a list
            return self.text(*values)
        except KeyError:
            text = self.text(*values)
        if len(self._known) < _MOST_REMEMBERED:
            self._known[values] = text
        return text


class Single(Phrase):
    """One value."""

    def __init__(self, term: Term, names: Names) -> None:
        slot, partner = term.slot, term.partner
        super().__init__((slot.expression, *([partner.expression] if partner else [])))
        self.term, self.terms = term, (term,)
        self._before, self._after, self._names = term.before, term.after, names
        self._write = _writer(term, names)
        self._hedged = number_format(slot) if term.before.role == "hedge" else None
        if slot.step("each"):
            self.expressions, self._getters = (), [slot_writer(slot, names)]
            self._write = str

    def spans(self, *values: Fact) -> tuple[str, ...]:
        """The words before, the value, and the words after."""
        words, style, given = self._before, self._hedged, str(values[0])
        if style and style.as_read(given) == style.exact(given):  # 40 is not "over 40"
            words = replace(words, word="", opens=words.word[:1].isupper())
        before, value = words.fit(_written(self._write(*values)), self._names)
        return before, value, self._after.fit(value)


class Pair(Phrase):
    """The two ends of a range, or the two sides of a score."""

    def __init__(self, span: Span, names: Names) -> None:
        first, last = span.first, span.last
        super().__init__((first.slot.expression, last.slot.expression))
        self._span, self._ends = span, (Single(first, names), Single(last, names))
        self.terms, slot = (first, last), last.slot
        if (pattern := slot.step("date")) and (other := first.slot.step("date")):
            whole = with_month(pattern, other)
            slot = slot.with_step("date", with_year(whole) if "yy" in other else whole)
        before = first.before
        if pattern and before.word == "from":
            before = replace(before, word="on" if "d" in pattern else "in")
        self._once = Single(Term(slot, before, last.after, last.landmarks), names)
        self._dated = bool(pattern)

    def spans(self, *values: Fact) -> tuple[str, ...]:
        """As for two values, with the joint between them."""
        span, (first, last) = self._span, self._ends
        before, low, unit = first.spans(*values[: len(first.expressions)])
        marks, high, after = last.spans(*values[::-1][: len(last.expressions)])
        if span.is_range and (values[0] == values[1] if self._dated else low == high):
            before, value, after = self._once.spans(values[1])
            return before, value, "", "", after
        signed = not self._dated and (low[:1] in ("-", "+") or high[:1] in ("-", "+"))
        joint = " to " if signed and not span.joint.strip().isalpha() else span.joint
        return span.opener + before, low, unit + joint + marks, high, after


def _writer(term: Term, names: Names) -> Callable[..., str | None]:
    """A function from the term's value, and its partner's if it has one, to the value's text."""
    slot, partner, years = term.slot, term.partner, term.years
    write = cache(lambda other: value_writer(other, names, term.landmarks))
    pattern = slot.step("date")
    if pattern and (partner or years):
        like = (partner and partner.step("date")) or ""

        def date(value: Fact, other: Fact = "") -> str | None:
            if isinstance(value, list) or isinstance(other, list):
                return write(slot)(value)
            own = beside(pattern, value, like, other) if other else pattern
            unusual = years and not years[0] <= int(value[:4]) <= years[1]
            return write(slot.with_step("date", with_year(own) if unusual else own))(value)

        return date
    if partner:
        styles = (finer_formats(number_format(s) or NumberFormat()) for s in (slot, partner))
        pairs = list(zip(*styles, strict=True))
        kept = [step for step in slot.steps if step not in pairs[0][0].steps()]
        writers = [write(Slot(slot.expression, (*own.steps(), *kept))) for own, _ in pairs]
        return lambda value, other: writers[extra_digits(pairs, value, other)](value)
    return write(slot)


def _fitting(value: Fact | None) -> Fact:
    if value is None:
        raise ValueError("a plan was filled with a record that it was not made for")
    return value


def _written(text: str | None) -> str:
    return str(_fitting(text))
