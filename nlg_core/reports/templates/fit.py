"""Learn which of a category's values read well in a slot: "is cheap", but "has a high price"."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.templates.evidence import Evidence
from nlg_core.reports.templates.tree import token

Context = tuple[str, str, str, str]  # the field, two tokens before and one after; "*" for any

_MOST_VALUES = 15
_EXPECTED = 5  # uses that a value would have had by chance, before their lack means anything
_RATE = 0.25


def _contexts(words: list[Word], index: int) -> list[Context]:
    name = token(words[index])[1:-1]
    far, left, _, right = ["", "", *map(token, words), ""][index : index + 4]
    return [
        (name, "*", left, right),
        (name, far, left, "*"),
        (name, "*", left, "*"),
        (name, "*", "*", right),
    ]


class Fit:
    """The values seen in each context of a category's slot."""

    def __init__(self, evidence: Evidence) -> None:
        fields = evidence.profile.fields
        self._values = {
            name: field.values
            for name, field in fields.items()
            if field.type == "category" and 1 < len(field.values) <= _MOST_VALUES
            if name in evidence.present and not evidence.is_key(name)
        }
        independent = {
            n: evidence.entities if evidence.is_attribute(n) else evidence.records
            for n in self._values
        }
        seen: dict[Context, set[tuple[str, int]]] = defaultdict(set)
        for unit in evidence.units:
            for index, word in enumerate(unit.words):
                if word.slot and (name := word.slot.expression) in self._values:
                    use = (
                        str(evidence.facts[unit.view][name]).casefold(),
                        independent[name][unit.view],
                    )
                    for context in (*_contexts(unit.words, index), (name, "*", "*", "*")):
                        seen[context].add(use)
        self._counts = {
            context: Counter(value for value, _ in uses) for context, uses in seen.items()
        }
        self._refused = {context: self._refuse(context) for context in self._counts}
        # Where common contexts refuse many values, a rare one must show that it takes a value.
        self._particular = {
            context[0]
            for context, refused in self._refused.items()
            if len(refused) >= 0.3 * len(self._values[context[0]])
            and self._counts[context].total()
            >= 0.1 * self._counts[context[0], "*", "*", "*"].total()
        }

    def _refuse(self, context: Context) -> set[str]:
        counts, everywhere = self._counts[context], self._counts[context[0], "*", "*", "*"]
        rate = max(counts[value] / (total + 5) for value, total in everywhere.items())
        expected = {value: rate * total for value, total in everywhere.items()}
        return {
            value
            for value, n in expected.items()
            if n >= _EXPECTED + 3 and counts[value] < _RATE * n
        }

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """A slot that takes most values only names those it refuses, so new values work in it."""
        for index, word in enumerate(words):
            if not word.slot or (name := word.slot.expression) not in self._values:
                continue
            contexts, values = _contexts(words, index), self._values[name]
            refused = {value for context in contexts for value in self._refused.get(context, ())}
            if name in self._particular:
                refused |= {v.casefold() for v in values} - set(self._counts.get(contexts[0], ()))
            admitted = tuple(value for value in values if value.casefold() not in refused)
            if len(admitted) < len(values) / 2 and admitted:
                yield Condition(name, "in", values=admitted)
            elif refused:
                yield Condition(
                    name, "not in", values=tuple(v for v in values if v not in admitted)
                )
