"""What one batch's columns show of their values' shapes, worked out once for all phrases."""

from collections.abc import Sequence
from functools import cache, partial

from nlg_core.reports.facts.column import Column
from nlg_core.reports.language.names import Names
from nlg_core.reports.write.columns.digits import digits_of
from nlg_core.reports.write.columns.ends import Ends
from nlg_core.work.coded import Codes


class Shapes:
    """The digits of figures, and the ends of names."""

    FEWEST_VALUES = 400  # of a column, from which shapes are quicker than asking about each
    FEWEST_ALIKE = 20  # rows of one shape

    def __init__(self, names: Names) -> None:
        self.digits, self.ends = cache(digits_of), cache(partial(Ends, names=names))

    def pay(self, columns: Sequence[Column], rows: Codes) -> bool:
        """Whether some rows have so many values that it pays to go by their shapes."""
        many = any(column.size >= self.FEWEST_VALUES for column in columns)
        return many and len(rows) >= self.FEWEST_ALIKE
