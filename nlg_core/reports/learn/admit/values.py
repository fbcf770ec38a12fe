"""Learn which of a category's values read well in a slot: "is cheap", but "has a high price"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from nlg_core.reports.fields.doubts import is_far
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.english import PREPOSITIONS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.nouns import Nouns
from nlg_core.reports.learn.admit.usage import Usage
from nlg_core.reports.learn.bind.proper_nouns import LONGEST_NAME
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Flags, Rows
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.rules.splits import find_split
from nlg_core.reports.learn.sentences.phrases import Phrase, contexts
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Pattern

MOST_VALUES = 15


def _in_a_names_place(words: list[Word]) -> Iterator[str]:
    """The slots that stand where a name does: "the {region} region", or "from {region}"."""
    for word, following in pairwise(words):
        if word.slot and not following.slot and following.tag in ("NN", "NNS"):
            yield word.slot.expression
        if following.slot and token(word) in PREPOSITIONS:
            yield following.slot.expression


class Values:
    """The values that each context of a slot refuses, by the test that rules use."""

    def __init__(
        self, patterns: Sequence[Pattern], usage: Usage, features: Sequence[Feature]
    ) -> None:
        evidence = usage.evidence
        self._features = {
            f"{{{f.left}}}": f for f in features if f.kind == "value" and 2 < f.size <= MOST_VALUES
        }
        units: dict[tuple[str, Phrase], list[int]] = defaultdict(list)
        self._as_names: dict[str, list[int]] = defaultdict(list)
        for pattern in patterns:
            for name in _in_a_names_place(pattern.words):
                self._as_names[name] += pattern.units
            tokens = list(map(token, pattern.words))
            for place, key in enumerate(tokens):
                for context in ((), *contexts(tokens, place)) if key in self._features else ():
                    units[key, context] += pattern.units
        self._rows = {context: evidence.rows(found) for context, found in units.items()}
        self._refused = {context: self._refuse(*context) for context in self._rows}
        self._of_contexts, self._nouns = cache(self._find), Nouns(patterns, evidence)
        self._evidence, self._printing = evidence, usage.printing
        self._of_field, self._of_name = cache(self._never_written), cache(self._no_longer)
        # Where common contexts refuse many values, a rare one must show that it takes a value.
        self._particular = {
            key
            for (key, context), refused in self._refused.items()
            if refused.mean() >= thresholds.SLIP
            and len(self._rows[key, context]) >= 0.1 * len(self._rows[key, ()])
        }
        # So must each context of a field that is seldom printed: "a fatality", but "is unknown".
        self._particular |= {
            key
            for (key, context), rows in self._rows.items()
            if not context
            and len(rows) < thresholds.SELDOM * np.count_nonzero(self._features[key].codes)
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
            if slot := words[place].slot:
                yield from self._of_field(slot.expression)
        for name in _in_a_names_place(words):
            yield from self._of_name(name)
        yield from self._nouns.conditions(words)

    def _no_longer(self, name: str) -> tuple[Condition, ...]:
        """Where a field may hold prose, a value in a name's place is as short as writers' were."""
        evidence, size = self._evidence, f"word_count({name})"
        field, rows = evidence.profile.fields.get(name), evidence.rows(self._as_names[name])
        if not field or field.type != "text" or name == evidence.profile.subject or not len(rows):
            return ()
        sizes = np.nan_to_num(evidence.numbers(size))
        longest = np.quantile(sizes[rows], thresholds.PREDICTED, method="higher")  # but for slips
        mixed = longest <= LONGEST_NAME < sizes.max()
        return (Condition(size, "<=", f"{longest:g}"),) if mixed else ()

    def _never_written(self, name: str) -> tuple[Condition, ...]:
        """Refuse the values that writers don't print as they do the rest: "Other, see notes".

        Where a category has such values, or any field has many, a new one may be another. Then
        only the known ones are printed.
        """
        evidence, field = self._evidence, self._evidence.profile.fields.get(name)
        if field and field.type == "number":
            return self._placeholders(name)
        if not field or field.type not in ("text", "category") or name == evidence.profile.subject:
            return ()
        rows = np.array(
            [r for r in evidence.present[name] if isinstance(evidence.facts[r][name], str)], int
        )
        printed = evidence.flags(evidence.rows(self._printing[name]))
        seen, used = Counter[str](), Counter[str]()
        for row in np.unique(evidence.records[rows], return_index=True)[1].tolist():
            seen[str(evidence.facts[rows[row]][name])] += 1
        for row in rows[printed[rows]].tolist():
            used[str(evidence.facts[row][name])] += 1
        chances = Counter(str(evidence.facts[row][name]) for row in rows.tolist())
        rate = used.total() / max(1, sum(chances[value] for value in used))
        refused = sorted(
            value
            for value, count in chances.items()
            if seen[value] * rate >= 2 and used[value] <= thresholds.RIVAL * rate * count
        )
        closed = name in evidence.profile.closed | {f.left for f in self._features.values()}
        common = len(refused) >= max(thresholds.FEWEST, thresholds.USUAL * len(used))
        if refused and (closed or common):
            return (Condition(name, "in", values=tuple(sorted(used.keys() - refused))),)
        return (Condition(name, "not in", values=tuple(refused)),) if refused else ()

    def _placeholders(self, name: str) -> tuple[Condition, ...]:
        """The figures that stand for "unknown" or the like: an age of 999, a cost of -1.

        One is its field's greatest or least, and writers never print it. Either it is too common
        for that to be chance, or it is far from all the rest. Zero has tests of its own.
        """
        evidence, numbers = self._evidence, self._evidence.numbers(name)
        printed, given = numbers[evidence.rows(self._printing[name])], numbers[~np.isnan(numbers)]
        found = []
        for value in sorted({given.min(), given.max()} - {0, *printed}) if len(given) else ():
            records = evidence.support(np.flatnonzero(numbers == value))
            if records > 1 and len(rest := given[given != value]):
                unlikely = thresholds.surprise(records, 1, 1 - len(printed) / len(rest))
                if unlikely > thresholds.FAR_COST or is_far(value, rest.min(), rest.max()):
                    found.append(Condition(name, "!=", f"{value:.12g}"))
        return tuple(found)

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
