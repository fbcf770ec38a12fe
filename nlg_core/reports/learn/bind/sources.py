"""The catalogue's figures as one matrix, which the search for formulas scans."""

from collections.abc import Iterator, Sequence

import numpy as np

from nlg_core.reports.facts.catalogue import Catalogue
from nlg_core.reports.facts.column import Numbers
from nlg_core.reports.facts.table import Table
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import inputs


class Sources:
    """Expressions, with their values in some records. Only the first `plain` may be converted."""

    def __init__(
        self, table: Table, profile: Profile, said: Sequence[str], context: Sequence[str]
    ) -> None:
        """`said` and `context` are as `Catalogue.formulas` takes them."""
        self._table, self._catalogue = table, Catalogue(table, profile)
        amounts = self._catalogue.amounts()
        self.plain = len(amounts)
        self.names = list(dict.fromkeys([*amounts, *self._catalogue.formulas(said, context)]))
        # What writers say in any words, so that no place need have many uses of it.
        self.usual = [
            number
            for number, name in enumerate(self.names)
            if any(n.startswith(("previous(", "year_ago(")) and "," not in n for n in inputs(name))
            if not name.startswith(("sum", "ratio"))
        ]
        columns = list(map(table.numbers, self.names))
        self.values = np.array(columns, float).reshape(len(columns), table.size).T

    def adjustments(self, expression: str) -> Iterator[tuple[str, Numbers]]:
        """Each way to scale one side of a comparison by a third field, with its values."""
        return ((e, self._table.numbers(e)) for e in self._catalogue.adjustments(expression))
