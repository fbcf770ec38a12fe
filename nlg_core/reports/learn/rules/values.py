"""Learn which of a category's values read well in a slot: "is cheap", but "has a high price"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence, Flags, Rows
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.rules.splits import find_split
from nlg_core.reports.learn.sentences.index import Index
from nlg_core.reports.learn.sentences.phrases import Phrase, contexts
from nlg_core.reports.learn.sentences.tree import token

_MOST_VALUES = 15


class Values:
    """The values that each context of a slot refuses, by the test that rules use."""

    def __init__(self, index: Index, evidence: Evidence, features: Sequence[Feature]) -> None:
        self._features = {
            f"{{{f.left}}}": f for f in features if f.kind == "value" and 2 < f.size <= _MOST_VALUES
        }
        units: dict[tuple[str, Phrase], list[int]] = defaultdict(list)
        for pattern in index.patterns:
            tokens = list(map(token, pattern.words))
            for place, key in enumerate(tokens):
                for context in ((), *contexts(tokens, place)) if key in self._features else ():
                    units[key, context] += pattern.units
        self._rows = {context: evidence.rows(found) for context, found in units.items()}
        self._refused = {context: self._refuse(*context) for context in self._rows}
        self._of_contexts = cache(self._find)
        # Where common contexts refuse many values, a rare one must show that it takes a value.
        self._particular = {
            key
            for (key, context), refused in self._refused.items()
            if refused.mean() >= thresholds.SLIP
            and len(self._rows[key, context]) >= 0.1 * len(self._rows[key, ()])
        }

    def _counts(self, key: str, rows: Rows) -> Rows:
        return np.bincount(self._features[key].codes[rows], minlength=self._features[key].size)[1:]

    def _refuse(self, key: str, context: Phrase) -> Flags:
        uses, everyone = self._rows[key, context], self._rows[key, ()]
        feature, tried = self._features[key], len(uses) >= thresholds.FEWEST
        split = find_split(feature, uses, everyone, needed=True) if tried else None
        if not split or split.evidence < thresholds.FAR_COST:
            return np.zeros(feature.size - 1, dtype=bool)
        expected = self._counts(key, everyone) * len(uses) / len(everyone)
        return np.asarray(~split.admitted[1:] & (expected >= 1))

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """A slot that takes most values only names those it refuses, so new values work in it."""
        tokens = list(map(token, words))
        for place, key in enumerate(tokens):
            if key in self._features:
                yield from self._of_contexts(key, *contexts(tokens, place))

    def _find(self, key: str, *around: Phrase) -> tuple[Condition, ...]:
        feature, own = self._features[key], [(key, context) for context in around]
        refused = np.zeros(feature.size - 1, bool)
        for context in filter(self._refused.__contains__, own):
            refused |= self._refused[context]
        if key in self._particular:
            refused |= self._counts(key, self._rows.get(own[-1], np.zeros(0, int))) == 0
        sign, named = ("in", ~refused) if 0.5 < refused.mean() < 1 else ("not in", refused)
        values = tuple(sorted(np.array(feature.values)[named].tolist()))
        return (Condition(feature.left, sign, values=values),) if values else ()
