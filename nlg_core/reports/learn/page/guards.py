"""Shorten the conditions that stand in a learned outline, without changing where they hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.conditions import Condition, any_of
from nlg_core.reports.language.expressions import inputs, split

Guard = frozenset[Condition]

_SIGNS = {"<": "<", "<=": "<=", "=": "=", ">=": "=>", ">": ">", "!=": "<>"}
_OPERATORS = {frozenset(signs): operator for operator, signs in _SIGNS.items()}
_OPPOSITES = {"in": "not in", "is empty": "is not empty", "<": ">=", ">": "<=", "=": "!="}
_OPPOSITES |= {other: own for own, other in _OPPOSITES.items()}
_ANY_OTHER = "\0"
_FAR = 3  # times a field's spread


def plainest(conditions: Iterable[Condition], profile: Profile) -> Guard:
    """Without a test that another implies, or of a sign that is beyond doubt: `year >= 0`."""
    found = set(map(_in_order, _by_field(conditions)))

    def is_needless(test: Condition) -> bool:
        function, arguments = split(test.left) if test.right == "0" else ("", ())
        if function in ("difference", "change"):
            plain = _in_order(Condition(arguments[0], test.operator, arguments[1]))
            return any(other == plain or _implies(other, plain) for other in found)
        field = profile.fields.get(test.left)
        if test.right == "0" and test.operator[0] == ">" and field and field.low and field.high:
            return field.low > _FAR * (field.high - field.low) > 0
        return False

    return without_implied(frozenset(test for test in found if not is_needless(test)))


def without_implied(guard: Guard, given: Guard = frozenset()) -> Guard:
    """Less each test that holds wherever the rest do, and those `given`."""

    def follows(test: Condition, known: Guard) -> bool:
        some = any(all(follows(own, known) for own in option) for option in test.options)
        return some or test in known or any(_implies(other, test) for other in known)

    for test in sorted(guard):
        guard -= {test} if follows(test, given | (guard - {test})) else set()
    return guard


def opposite(test: Condition) -> Condition | None:
    """Where its values are there, the test that holds when this one doesn't."""
    operator = _OPPOSITES.get(test.operator)
    return Condition(test.left, operator, test.right, test.values) if operator else None


def exclusive(first: Guard, second: Guard) -> bool:
    """Whether no record can meet both."""
    return any(_clash(a, b) for a in first for b in second)


def either_of(guards: Iterable[Guard]) -> Guard:
    """The guard that holds where any of these does: `a != b` for `a < b` and `a > b`."""
    found = set(guards)
    for guard in [own for own in found if len(own) == 1 and next(iter(own)).options]:
        found = found - {guard} | set(map(frozenset, next(iter(guard)).options))
    while True:
        found = {own for own in found if not any(other < own for other in found)}
        for first, second in combinations(sorted(found, key=sorted), 2):
            a, b = first - second, second - first
            if len(a) == len(b) == 1 and (joined := _joined(*a, *b)) is not None:
                found = found - {first, second} | {first & second | joined}
                break
            if (wider := _widened(first, second) or _widened(second, first)) is not None:
                found = found - {wider[0]} | {wider[1]}
                break
        else:
            return frozenset(any_of(found))


def _by_field(conditions: Iterable[Condition]) -> Iterator[Condition]:
    """One test for all the values that a field's tests let through."""
    fields: dict[str, list[Condition]] = defaultdict(list)
    for condition in conditions:
        lefts = {test.left for test in condition.tests}
        if len(lefts) == 1 and not any(test.right for test in condition.tests):
            fields[lefts.pop()].append(condition)
        else:
            yield condition
    for name, own in fields.items():
        named = sorted({value for c in own for test in c.tests for value in test.values})
        passed = [v for v in (*named, _ANY_OTHER) if all(c.holds({name: v}) for c in own)]
        barred = tuple(value for value in named if value not in passed)
        if len(own) == 1 or not named or split(name)[0] or all(c.holds({}) for c in own):
            yield from own
        elif _ANY_OTHER not in passed:
            yield from [Condition(name, "in", values=tuple(passed))] if passed else own
        else:
            yield Condition(name, "not in" if barred else "is not empty", values=barred)


def _in_order(test: Condition) -> Condition:
    """`sales > prior_sales` for `prior_sales < sales`: the shorter name comes first."""
    if not test.right or not inputs(test.right) or len(test.left) <= len(test.right):
        return test
    return Condition(test.right, test.operator.translate(str.maketrans("<>", "><")), test.left)


def _widened(first: Guard, second: Guard) -> tuple[Guard, Guard] | None:
    """Beside `x is empty`, an option that is otherwise the same need not say that it isn't."""
    own = first - second
    if len(own) == 1 and (test := next(iter(own))).operator == "is empty":
        filled = Condition(test.left, "is not empty")
        return (second, second - {filled}) if filled in second else None
    return None


def _signs(test: Condition) -> frozenset[str]:
    return frozenset(_SIGNS.get(test.operator, ""))


def _same_sides(a: Condition, b: Condition) -> bool:
    return bool(a.left) and (a.left, a.right) == (b.left, b.right)


def _implies(a: Condition, b: Condition) -> bool:
    if b.operator == "is not empty":
        return a.operator != "is empty" and b.left in (a.left, a.right)
    if _same_sides(a, b) and a.operator == b.operator == "in":
        return set(a.values) < set(b.values)
    return _same_sides(a, b) and bool(a.right) and _signs(a) < _signs(b)


def _clash(a: Condition, b: Condition) -> bool:
    if "is empty" in (a.operator, b.operator):
        empty, other = (a, b) if a.operator == "is empty" else (b, a)
        return other.operator != "is empty" and empty.left in (other.left, other.right)
    if not _same_sides(a, b):
        return False
    if a.operator == b.operator == "in":
        return set(a.values).isdisjoint(b.values)
    return b == opposite(a) or (bool(a.right) and _signs(a).isdisjoint(_signs(b)))


def _joined(a: Condition, b: Condition) -> Guard | None:
    if not _same_sides(a, b):
        return None
    if a.operator == b.operator == "in":
        return frozenset([Condition(a.left, "in", values=tuple(sorted({*a.values, *b.values})))])
    if a.right and (operator := _OPERATORS.get(_signs(a) | _signs(b))):
        return frozenset([Condition(a.left, operator, a.right)])
    if a.right and len(_signs(a) | _signs(b)) == 3:
        return frozenset(
            Condition(side, "is not empty") for side in (a.left, a.right) if inputs(side)
        )
    if a.operator.startswith("is") and b.operator.startswith("is"):
        return frozenset()
    return None
