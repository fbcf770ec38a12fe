"""Tell a value that is unlike any that its field had in the history."""

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.english import PLACEHOLDER
from nlg_core.reports.language.expressions import as_number

_FAR = 3  # times the history's spread, beyond either end of it
_SHRUNK = 10  # times nearer to zero than any; a wrong unit is that, yet inside any margin
_FEWEST_YEARS = 5  # that a date may lie outside the history's


def doubt_of(name: str, value: str, profile: Profile) -> str | None:
    """The warning for a value of the field's type, if it needs one."""
    general = name if name in profile.fields else profile.general(name)
    if (field := profile.fields.get(general)) is None:
        return None
    if is_free_text(name, profile) and not PLACEHOLDER.fullmatch(value):
        return None
    known = value.casefold() in field.folded_values
    if (
        field.low is not None
        and field.high is not None
        and (number := as_number(value)) is not None
    ):
        if _is_far(number, field.low, field.high):
            usual = f"{field.low:,.12g} to {field.high:,.12g}"
            return f"{name} is {value}, far outside the history's {usual}"
        known = field.low <= number <= field.high
    if field.years and value[:4].isdigit():
        first, last = field.years
        margin = max(last - first, _FEWEST_YEARS)
        if not first - margin <= int(value[:4]) <= last + margin:
            return f"{name} is {value}, far outside the history's {first} to {last}"
    if known:
        return None
    if general in profile.closed:
        return f"{name} is {value[:80]!r}, but the history has only {', '.join(field.values)}"
    if field.type in ("text", "category") and PLACEHOLDER.fullmatch(value):
        return f"{name} is {value!r}, which looks like a missing value"
    return None


def is_free_text(name: str, profile: Profile) -> bool:
    """Whether only a placeholder can be doubted in a field."""
    field = profile.fields.get(name)
    return bool(field and field.low is None and not field.years and name not in profile.closed)


def _is_far(number: float, low: float, high: float) -> bool:
    margin = _FAR * ((high - low) or abs(high) or 1)
    if not low - margin <= number <= high + margin:
        return True
    if high <= 0 > low:
        number, low = -number, -high
    # A count that was as low as one may be none.
    return low >= 0 and number < low / _SHRUNK and (number, low) != (0, 1)
