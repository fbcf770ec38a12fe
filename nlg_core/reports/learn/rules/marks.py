"""Give every word of a corpus its verdict on the record: its conditions, and what it states."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from nlg_core.reports.fields.pairs import looks_back
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Verdict, Word
from nlg_core.reports.learn.rules.evidence import Evidence, Rows
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.rules.measured import mark_contrasts, mark_measured, mark_signs
from nlg_core.reports.learn.rules.named import mark_named
from nlg_core.reports.learn.rules.rivals import Marks, Rivals, sense
from nlg_core.reports.learn.rules.rules import RuleFinder
from nlg_core.reports.learn.rules.rulings import Ruling, Rulings
from nlg_core.reports.learn.rules.senses import mark_other_senses
from nlg_core.reports.learn.rules.statements import Spans, find_implied, find_statements
from nlg_core.reports.learn.rules.zeros import mark_zeros
from nlg_core.reports.learn.sentences.index import Index
from nlg_core.reports.learn.sentences.phrases import GAP, find_phrases
from nlg_core.reports.learn.sentences.roles import facts_of
from nlg_core.reports.learn.sentences.tree import is_content, is_in, is_number, token
from nlg_core.reports.model import remark

_LEADING = 0.4  # of the texts that meet its rule


class Finding(NamedTuple):
    """Wording, the conditions that it carries, and the rows that have it."""

    wording: str
    conditions: tuple[Condition, ...]
    rows: Rows
    declared: bool = False


class Marker:
    """Learns the rulings of a corpus, and turns them into a verdict for each word."""

    def __init__(self, index: Index, evidence: Evidence, finder: RuleFinder) -> None:
        self._index, self._evidence, self._finder = index, evidence, finder
        self._signs_of = cache(self._find_signs)
        rulings = Rulings(index, evidence, finder).found
        spans: Spans = defaultdict(dict)
        self._marks: list[Marks] = [defaultdict(list) for _ in index.patterns]
        for number, (pattern, keys) in enumerate(zip(index.patterns, index.keys, strict=True)):
            for phrase, span in find_phrases(pattern.words, keys):
                if (ruling := rulings.get(phrase)) and (ruling.own or ruling.predicted):
                    spans[phrase].setdefault(number, span)
                    for place in span:
                        self._marks[number][place].append(ruling)
        self._stated = find_statements(rulings, spans, index, evidence)
        for ruling, feature, levels in list(find_implied(self._stated, finder.features, evidence)):
            implied = replace(ruling, own=feature.conditions(levels), features=(feature,))
            self._stated[implied] = [feature]
            for number, span in spans[ruling.phrase].items():
                for place in span:
                    self._marks[number][place].append(implied)

    def mark(self) -> list[Finding]:
        """Set each word's `verdict`. Returns the rules that bear some wording out."""
        rivals = Rivals(self._marks, self._stated, self._index, self._evidence)
        for number, place, ruling in list(rivals.find(self._finder.features)):
            self._marks[number][place].append(ruling)
        used: dict[object, Ruling] = {}
        companions = cache(self._companions)
        for number, marks in enumerate(self._marks):
            words = self._index.patterns[number].words
            leading = [r for found in marks.values() for r in found if self._is_leading(r)]
            for place, (word, key) in enumerate(zip(words, self._index.keys[number], strict=True)):
                hosts = [r for r in leading if key in companions(r)] if is_content(word) else []
                if hosts or place in marks:
                    word.verdict = self._verdict(word, marks.get(place, []), hosts)
                    ruled = word.verdict.says or (word.verdict.ruled and not hosts)
                    used |= {(r.phrase, r.own): r for r in marks.get(place, ()) if ruled and r.own}
        mark_measured(self._index.patterns, self._evidence)
        mark_signs(self._index.patterns, self._evidence)
        mark_contrasts(self._index.patterns)
        mark_other_senses(self._index, self._evidence)
        mark_zeros(self._index.patterns, self._evidence)
        mark_named(self._index.patterns, self._evidence)
        self._name_remarks()
        return [Finding(" ".join(r.phrase).strip(), r.own, r.rows) for r in used.values()]

    def _name_remarks(self) -> None:
        """A predicted sentence that states no field is a fact of its own, or no plan would have it.

        It is known by its commonest phrase, which must not be mostly another sentence's.
        """
        named: dict[Ruling, list[int]] = defaultdict(list)
        for number, marks in enumerate(self._marks):
            words, subject = self._index.patterns[number].words, self._evidence.profile.subject
            found = [
                r for own in marks.values() for r in own if r.predicted and GAP not in r.phrase
            ]
            if found and not any(facts_of(word, subject) for word in words):
                named[min(found, key=lambda r: (-len(r.rows), -len(r.phrase), r.phrase))].append(
                    number
                )
        for ruling, numbers in named.items():
            if len(self._index.units(numbers)) >= len(ruling.rows) / 2:
                for number in numbers:
                    words = self._index.patterns[number].words
                    for word in (
                        words[n] for n, own in self._marks[number].items() if ruling in own
                    ):
                        word.verdict = word.verdict._replace(says=(remark(ruling.phrase),))

    def _is_leading(self, ruling: Ruling) -> bool:
        """Whether a phrase is the usual way to state its fact, and not one of many."""
        return ruling in self._stated and len(ruling.rows) >= max(
            10, _LEADING * len(ruling.chances)
        )

    def _companions(self, ruling: Ruling) -> set[str]:
        """The words that a phrase's sentences all but always have. They are one option with it."""
        shares = self._index.company(self._index.phrases[ruling.phrase], words=True)
        return {key for key, share in shares.items() if share >= thresholds.PREDICTED}

    def _verdict(self, word: Word, rulings: list[Ruling], hosts: list[Ruling]) -> Verdict:
        if hosts:
            rulings = [
                r
                for r in rulings
                if r in self._stated or (r.predicted and not r.either) or sense(word)
            ]
        conditions = {c for r in rulings for c in r.own}.union(word.verdict.conditions)
        conditions = {_strictly(c) if c.left.startswith("turn(") else c for c in conditions}
        if word.slot or word.verdict.ruled:
            return word.verdict._replace(conditions=tuple(sorted(conditions)))
        stating = [(r, f) for r in rulings for f in self._stated.get(r, ())]
        predicted = any(ruling.predicted for ruling in rulings)
        if word.tag in ("JJS", "RBS"):  # neither of two equals is the greatest
            conditions = set(map(_strictly, conditions))
        if is_in(word, english.COMPARISONS) or word.tag in ("JJR", "RBR"):
            rulings = [*rulings, *(own for r in rulings for own in self._signs_of(r))]
            conditions.update(c for r in rulings for c in r.own)
            meant = [
                (r, f) for r in rulings for f in r.features if self._is_meant(word, f, r, rulings)
            ]
            stating = meant + [
                (r, f) for r, f in stating if f.kind != "sign" or not _says_more(word)
            ]
            conditions = {
                _strictly(condition) if sense(word) % 2 else condition for condition in conditions
            }
        if is_number(word):  # digits are never one wording among several
            stating = [(ruling, feature) for ruling, feature in stating if ruling.predicted]
            conditions.update(*(f.bounds(r.rows) for r in rulings for f in r.features))
        if hosts and not (predicted or stating):
            conditions |= hosts[0].conditions
        says = {f.fact for r, f in stating if f.has_value(r.rows) and not self._is_an_amount(f)}
        predicted = predicted or bool(hosts)
        return Verdict(
            tuple(sorted(conditions)), predicted or bool(stating), predicted, tuple(sorted(says))
        )

    def _find_signs(self, ruling: Ruling) -> list[Ruling]:
        """A range on one side of zero is a sign too: writers have "rose" from a gain of 50 up."""
        ranged = {f"{feature.left} ~ 0" for feature in ruling.features if feature.kind == "range"}
        found = []
        for sign in (f for f in self._finder.features if f.kind == "sign" and f.fact in ranged):
            used = np.bincount(sign.codes[ruling.rows], minlength=sign.size) > 0
            if used.sum() == 1 and {1, 3} <= set(sign.codes.tolist()):
                found.append(replace(ruling, own=sign.conditions(used), features=(sign,)))
        return found

    def _is_an_amount(self, feature: Feature) -> bool:
        """That a record has some figure is not what the figure says."""
        field = self._evidence.profile.fields.get(feature.left)
        return feature.kind == "presence" and field is not None and field.type == "number"

    def _is_meant(
        self, word: Word, feature: Feature, ruling: Ruling, rulings: list[Ruling]
    ) -> bool:
        """Whether a word of comparison says no more than its test of the sentence's own figures."""
        near = (
            feature.kind in ("sign", "size") and feature.reads & ruling.near and not feature.loose
        )
        if not near or self._evidence.support(ruling.rows) < 2 or token(word) in ("high", "low"):
            return False
        if is_in(word, english.CONTINUITY):  # "still below target" is also about last time
            definite = all(condition.operator in ("<", "=", ">") for condition in ruling.own)
            return definite and any(map(looks_back, feature.reads))
        tested = (f for other in rulings for f in other.features if f.fact == feature.fact)
        return not is_in(word, english.DEGREE) or any(f.kind == "size" for f in tested)


def _says_more(word: Word) -> bool:
    """Whether a word claims more than which of two is greater: by how much, or since when."""
    return is_in(word, english.DEGREE | english.CONTINUITY) or token(word) in ("high", "low")


def _strictly(condition: Condition) -> Condition:
    """Nothing rose or turned if it stayed the same, whatever some writers let pass."""
    compares = len(condition.inputs) == 2 and (
        condition.right == "0" or condition.right in condition.inputs
    )
    loose = compares and condition.operator in ("<=", ">=")
    return replace(condition, operator=condition.operator[0]) if loose else condition
