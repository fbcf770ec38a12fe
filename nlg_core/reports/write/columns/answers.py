"""Ask a function about a column's values as seldom as can be, and remember from batch to batch."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from nlg_core.reports.facts.column import Column, Numbers
from nlg_core.work.coded import Coded, Codes, Groups

T = TypeVar("T")

_MOST_REMEMBERED = 20_000  # values of a function
_MOST_POINTS = 100_000
_UNKNOWN = -1


class ByValue(Generic[T]):
    """Asks once for each distinct value."""

    def __init__(self, function: Callable[[Any], T]) -> None:
        self._function = function
        self._known: dict[Any, T] = {}

    def __call__(self, column: Column) -> Coded[T]:
        return Coded(self.each(column.python()), column.codes)

    def each(self, values: Sequence[Any]) -> list[T]:
        """The answer for each value."""
        function, known = self._function, self._known
        if len(values) > _MOST_REMEMBERED // 2 or list in map(type, values):
            return list(map(function, values))
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        new = [value for value in values if value not in known]
        known.update(zip(new, map(function, new), strict=True))
        return list(map(known.__getitem__, values))


class ByStep(ByValue[T]):
    """For a function that goes in steps, as rounding does.

    Where it gives two numbers of one sign the same answer, it must give that to all between them.
    A million figures then cost some thousands of calls, which bisect for the edges of the steps.
    """

    def __init__(self, function: Callable[[Any], T]) -> None:
        super().__init__(function)
        self._forget()

    def _forget(self) -> None:
        self._points = np.array([-np.inf, 0.0, np.inf])  # sorted
        self._found = np.full(3, _UNKNOWN)  # each point's place in `_answers`
        self._answers: list[T] = []
        self._places: dict[T, int] = {}

    def __call__(self, column: Column) -> Coded[T]:
        if len(self._points) > _MOST_POINTS:
            self._forget()
        stepped = column.exact & (column.numbers != 0)
        inside, others = np.flatnonzero(stepped), np.flatnonzero(~stepped)
        found = self._find(column, inside)
        steps = Groups(found, len(self._answers)).dense()
        answers = [self._answers[place] for place in found[steps.examples()].tolist()]
        codes = np.empty(len(stepped), np.intp)
        codes[inside], codes[others] = steps.codes, steps.size + np.arange(len(others))
        return Coded(answers + self.each(column.python(others)), codes[column.codes])

    def _find(self, column: Column, values: Codes) -> Codes:
        numbers = column.numbers[values]
        found = self._look_up(numbers)
        waiting = np.flatnonzero(found == _UNKNOWN)
        waiting = waiting[np.argsort(numbers[waiting])]
        while len(waiting):
            gaps = self._points.searchsorted(numbers[waiting])
            starts = np.flatnonzero(np.diff(gaps, prepend=-1))
            middles = waiting[(starts + np.append(starts[1:], len(waiting))) // 2]
            places = list(map(self._ask, column.python(values[middles])))
            self._add(gaps[starts], numbers[middles], places)
            found[waiting] = self._look_up(numbers[waiting])
            waiting = waiting[found[waiting] == _UNKNOWN]
        return found

    def _ask(self, value: str) -> int:
        answer = self._function(value)
        if answer not in self._places:
            self._places[answer] = len(self._answers)
            self._answers.append(answer)
        return self._places[answer]

    def _look_up(self, numbers: Numbers) -> Codes:
        above = self._points.searchsorted(numbers)
        found = self._found[above]
        settled = (self._points[above] == numbers) | (self._found[above - 1] == found)
        return np.where(settled, found, _UNKNOWN)

    def _add(self, gaps: Codes, numbers: Numbers, places: list[int]) -> None:
        """Only the outermost points of each step are kept."""
        points, found = np.insert(self._points, gaps, numbers), np.insert(self._found, gaps, places)
        kept = found == _UNKNOWN
        kept[1:-1] |= (found[1:-1] != found[:-2]) | (found[1:-1] != found[2:])
        self._points, self._found = points[kept], found[kept]
