"""What people and programs put in a cell that has no value."""

import re

# Case matters: Null and Nan are names, and "none" is a category.
_EMPTY = r"N/A n/a N/a #N/A #NA n.a. N.A. <NA> NULL null (null) \N None NaN nan NaT - -- – —"
EMPTY = frozenset(_EMPTY.split())
"""The marks that programs write. All but `None` and a dash are empty wherever they stand."""

DASHES = frozenset("-–—")
"""Among figures, a dash may be an accountant's zero."""

# Arrow runs these patterns too, so they keep to RE2's syntax.
ZERO_AMOUNT = r"[$€£¥] ?[-–—]|[-–—] ?[$€£¥]"
"""Zero, as a spreadsheet's accounting format shows it."""
STAND_IN = (
    r"[-–—?.…_/†‡]+|NA|(?i:n/a|n\.a\.?|tb[acd]|t\.b\.[acd]\.?|todo|nil|none|undefined|unknown|missing"
    r"|others?|unspecified|not (?:available|applicable|known|provided|reported|specified|stated)"
    r"|to be (?:announced|confirmed|decided|determined)|xxx+)"
)
"""The words that people write. Each is a real value in some field, so the history decides."""

is_stand_in = re.compile(STAND_IN).fullmatch
is_zero_amount = re.compile(ZERO_AMOUNT).fullmatch
