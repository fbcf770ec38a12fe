"""If one option of a choice is ruled, so are its rivals, however few their uses.

A rival keeps to the cases in which writers used it, unless it was seen in every case. A word such
as "rose" makes a choice by itself, of the figures that its sentence compares.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from nlg_core.reports.fields.pairs import is_yardstick, name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.rules.rulings import Ruling
from nlg_core.reports.learn.sentences.index import Index, reads
from nlg_core.reports.learn.sentences.phrases import Phrase, choices
from nlg_core.reports.learn.sentences.tree import is_in, token

Marks = dict[int, list[Ruling]]  # the rulings on each word of a pattern
Uses = list[tuple[int, list[int]]]  # patterns, with the indices of an option's words


def sense(word: Word) -> int:
    """The level of a sign that English gives a word: 1 down, 2 level, 3 up, else 0."""
    senses = enumerate((english.DOWN, english.LEVEL, english.UP), 1)
    return next((level for level, words in senses if is_in(word, words)), 0)


class Rivals:
    """The options of each choice, and the features that most of its uses state."""

    def __init__(
        self,
        marks: Sequence[Marks],
        stated: dict[Ruling, list[Feature]],
        index: Index,
        evidence: Evidence,
    ) -> None:
        self._marks, self._stated, self._index, self._evidence = marks, stated, index, evidence
        self._options: dict[Phrase, dict[Phrase, Uses]] = defaultdict(lambda: defaultdict(list))
        totals, ruled = Counter[Phrase](), defaultdict[Phrase, Counter[Feature]](Counter)
        for number, (pattern, keys) in enumerate(zip(index.patterns, index.keys, strict=True)):
            for choice, span in choices(pattern.words, keys):
                totals[choice] += len(pattern.units)
                found = (
                    f for n in span for r in marks[number].get(n, ()) for f in stated.get(r, ())[:1]
                )
                ruled[choice].update(dict.fromkeys(found, len(pattern.units)))
                if span:
                    self._options[choice][tuple(keys[n] for n in span)].append((number, span))
        self._tested = {c: [f for f, n in ruled[c].items() if n >= 0.5 * totals[c]] for c in totals}

    def find(self, features: Sequence[Feature]) -> Iterator[tuple[int, int, Ruling]]:
        """Each pattern and word that takes a rule from its choice."""
        signs = [
            f for f in features if f.kind == "sign" and (f.right == "0" or is_yardstick(f.right))
        ]
        for choice, options in self._options.items():
            near = {name for key in choice if key for name in reads(key)}
            own = [feature for feature in signs if feature.reads & near]
            for option, uses in options.items():
                pattern, span = self._index.patterns[uses[0][0]], uses[0][1]
                for feature in self._tested[choice]:
                    yield from self._inherit(feature, option, uses, 0)
                for place in (n for n in span if own and sense(pattern.words[n])):
                    for feature in (
                        f for f in own if _is_shown(f, pattern.words, place, pattern.flat)
                    ):
                        yield from self._inherit(feature, option, uses, sense(pattern.words[place]))

    def _inherit(
        self, feature: Feature, option: Phrase, uses: Uses, level: int
    ) -> Iterator[tuple[int, int, Ruling]]:
        """`level`, if not 0, is the only one at which the option may have been seen."""
        rows = self._evidence.rows(self._index.units(number for number, _ in uses))
        seen = np.bincount(feature.codes[rows], minlength=feature.size) > 0.03 * len(rows)
        if feature.is_ordered:
            seen[feature.codes[rows].min() : feature.codes[rows].max() + 1] = True
        levels = np.flatnonzero(seen).tolist()
        either_way = feature.kind == "sign" and len(levels) > 1
        if seen[0] or not levels or seen[1:].all() or either_way or (level and levels != [level]):
            return
        own = feature.conditions(seen, rows)
        ruling = Ruling(option, rows, rows, own=own, features=(feature,), near=feature.reads)
        for number, span in uses:
            words, marks = self._index.patterns[number].words, self._marks[number]
            said = {
                f.fact for found in marks.values() for r in found for f in self._stated.get(r, ())
            }
            compares = [n for n in span if sense(words[n])]
            unruled = [n for n in compares if not any(r.features for r in marks.get(n, ()))]
            for place in unruled or ([] if compares or feature.fact in said else span):
                yield number, place, ruling


def _is_shown(feature: Feature, words: list[Word], place: int, flat: bool) -> bool:
    """Whether a sentence shows that this is what its word compares: "rose 3%", not "rose to 3%"."""
    if feature.right == "0":
        rest = (
            token(word) for word in words[place + 1 :] if token(word) not in ("by", "$", "£", "€")
        )
        amount = next(rest, "") == f"{{{feature.left}}}"
        return amount and not flat and words[place].tag[:2] not in ("JJ", "NN")
    given = {name for word in words if word.slot for name in inputs(word.slot.expression)}
    named = name_words(feature.right) - name_words(feature.left)
    return feature.right in given or any(is_in(word, named) for word in words)
