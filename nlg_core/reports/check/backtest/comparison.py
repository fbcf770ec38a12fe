"""Compare one line with every text of the history.

A line is compared with the sentence of the text that has the most of its words and fields. Writers
contradict it if they have another figure or month between the same words, if they speak of the
opposite direction, or if they keep one of its phrases to a condition that this record fails.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from pydantic import BaseModel

from nlg_core.reports.check.backtest import words
from nlg_core.reports.check.backtest.rules import Flags, Rule, RuleSearch
from nlg_core.reports.check.backtest.words import Corpus, Words, Written, words_of
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import field_of, inputs
from nlg_core.reports.language.outline.nodes import Sentence, conditions_in, slots_in, walk

_ALIKE = 0.4  # of a line's words and fields, by weight, that its counterpart has
_SAME = 0.7
_FEWEST = 2  # contradictions; one may be the writer's slip
_FEWEST_USES = 3
_SLIPS = 0.25  # of the texts that a line's figures are compared with
_RARE = 0.02  # of those that it is said of; so few may be another sentence with the same words
_STOP = re.compile(r"[a-z\d)%]{2}[.!?] (?=[A-Z])")
_EXAMPLES = 3


class Example(BaseModel):
    """Our sentence beside the writer's."""

    document_id: str
    ours: str
    theirs: str


class LineResult(BaseModel):
    """Counts of texts."""

    line: int
    text: str
    sample: str = ""  # as it is said of one record
    said: int = 0  # of their records
    agree: int = 0  # of those, the writer says as much
    same_words: int = 0  # and in the line's own words
    contradicted: int = 0
    missed: int = 0  # the writer has it, and the line isn't said
    is_false: bool = False  # contradicted more often than writers slip
    why: str = ""
    mend: str = ""  # a condition that would keep it from being contradicted
    examples: list[Example] = []  # of contradictions or, with none, of what was missed or unlike


@dataclass
class Said:
    """A line as it is said of one record."""

    wording: str  # the id of its choices
    text: str = ""
    words: Words = ()
    fields: list[str | None] = field(default_factory=list)  # the expression behind each word
    values: list[tuple[str, Words]] = field(default_factory=list)

    def add(self, text: str, expression: str | None) -> None:
        own = words_of(text)
        self.text, self.words = self.text + text, self.words + own
        self.fields += [expression] * len(own)
        self.values += [(expression, own)] if expression else []

    @property
    def literal(self) -> Words:
        return tuple(word for word, own in zip(self.words, self.fields, strict=True) if not own)


def _stands_for(word: str, expression: str | None, rival: str, theirs: Written) -> bool:
    """A figure may be a little off where the learner has matched it with the same field."""
    matched = expression in theirs.expressions and word not in theirs.words
    return words.is_alike(word, rival) or (matched and words.is_near(word, rival))


class Comparison:
    """One line against every text."""

    def __init__(
        self,
        corpus: Corpus,
        search: RuleSearch,
        line: Sentence,
        given: tuple[Condition, ...],
        said: list[Said | None],
    ) -> None:
        self._corpus, self._search, self._line, self._said = corpus, search, line, said
        slots = slots_in(line.body)
        tests = [test for c in (*given, *conditions_in(line.body)) for test in c.tests]
        self._own = search.own_tests((slot.expression for slot in slots), tests)
        read = [
            *(n for s in slots for n in inputs(s.expression)),
            *(n for t in tests for n in t.inputs),
        ]
        self._fields = {*read, *map(field_of, read)}
        self._tabled = {slot.expression for slot in slots if slot.step("name")}
        usual = Counter(self._marks(own) for own in said if own).most_common(1)
        fixed = words_of(" ".join(node for node, _ in walk(line.body) if isinstance(node, str)))
        every = frozenset(words.content(fixed) | words.field_marks(s.expression for s in slots))
        marks = [self._marks(own) if own else usual[0][0] if usual else every for own in said]
        lengths = Counter(len(_STOP.findall(own.text)) + 1 for own in said if own)
        length = lengths.most_common(1)[0][0] if lengths else 1
        found = [corpus.counterpart(text, own, length) for text, own in enumerate(marks)]
        # The learner may never have matched these fields, as it doesn't a table's own words.
        for text, own in enumerate(said):
            if own and found[text][1] < _SAME:
                worded = corpus.counterpart(text, frozenset(words.content(own.words)), length)
                found[text] = max(found[text], worded, key=lambda pair: pair[1])
        self._shares = np.array([share for _, share in found])
        self._theirs = [sentence if share >= _ALIKE else None for sentence, share in found]
        self._is_said = np.array([own is not None for own in said], bool)
        self._stated = self._shares >= _ALIKE

    def result(self, text: str) -> LineResult:
        result = LineResult(line=self._line.number, text=text, said=int(self._is_said.sum()))
        result.sample = next((own.text.strip() for own in self._said if own), "")
        against = np.zeros(len(self._said), bool)
        for flags, is_false, why, rule in (*self._figures(), *self._wordings()):
            if is_false and not (result.is_false and (result.mend or not rule)):
                result.is_false, result.why, result.mend = (
                    True,
                    why,
                    str(rule.condition) if rule else "",
                )
                result.examples = self._examples(flags)
            against |= flags
        agree = np.array([self._agrees(n) for n in range(len(against))], bool) & ~against
        missed = ~self._is_said & (self._shares >= _SAME)
        result.agree, result.contradicted, result.missed = (
            int(f.sum()) for f in (agree, against, missed)
        )
        result.same_words = sum(
            words.content(own.literal) <= self._corpus.marks[n]
            for n, own in enumerate(self._said)
            if own and agree[n]
        )
        unlike = next((f for f in (against, missed) if f.any()), self._is_said & ~agree)
        result.examples = result.examples or self._examples(unlike)
        return result

    def _marks(self, said: Said) -> frozenset[str]:
        return frozenset(words.content(said.literal) | words.field_marks(e for e, _ in said.values))

    def _pairs(self) -> Iterator[tuple[int, Said, Written]]:
        for text, (ours, theirs) in enumerate(zip(self._said, self._theirs, strict=True)):
            if ours and theirs:
                yield text, ours, theirs

    def _agrees(self, text: int) -> bool:
        """The writer gives most of its values, each in any form, or else has most of its words."""
        ours, marks = self._said[text], self._corpus.marks[text]
        if not ours or not self._stated[text]:
            return False
        figures = [mark for mark in marks if mark[0].isdigit()]

        def is_given(expression: str, value: Words) -> bool:
            if marks >= set(value) or not marks >= words.field_marks([expression]):
                return marks >= set(value)
            same = any(expression in own.expressions for own in self._corpus.sentences[text])
            ours = [word for word in value if word[0].isdigit() and same]
            pairs = ((a, b) for a in ours for b in figures)
            return not ours or any(words.is_alike(*p) or words.is_near(*p) for p in pairs)

        given = [is_given(*value) for value in ours.values]
        return sum(given) > len(given) / 2 if given else bool(self._shares[text] >= _SAME)

    def _figures(self) -> Iterator[tuple[Flags, bool, str, Rule | None]]:
        """Each word or slot of ours that writers have another figure or month in place of."""
        found: dict[str, list[int]] = defaultdict(list)
        compared = Counter[str]()
        for text, ours in ((n, own) for n, own in enumerate(self._said) if own):
            # With a wrong field in it, the sentence that has its fields is not the one it means.
            worded, share = self._corpus.counterpart(text, frozenset(words.content(ours.literal)))
            theirs = [
                own for own in (self._theirs[text], worded if share >= _SAME else None) if own
            ]
            for at, (word, expression) in enumerate(zip(ours.words, ours.fields, strict=True)):
                pairs = [
                    (r, own) for own in theirs for r in words.rivals(ours.words, at, own.words)
                ]
                name = f"{{{expression}}}" if expression else f'"{word}"'
                compared[name] += bool(pairs)
                if pairs and not any(_stands_for(word, expression, *pair) for pair in pairs):
                    found[name].append(text)
        for name, texts in sorted(found.items(), key=lambda own: -len(own[1])):
            flags = np.isin(np.arange(len(self._said)), texts)
            least = max(_FEWEST, _SLIPS * compared[name], _RARE * self._is_said.sum())
            is_false = bool(flags.sum() >= least)
            stated = self._is_said & self._stated
            rule = self._rule(stated & ~flags, stated) if is_false else None
            yield flags, is_false, f"Writers have something else in place of {name}.", rule

    def _wordings(self) -> Iterator[tuple[Flags, bool, str, Rule | None]]:
        """Each direction that writers reverse, and each phrase that they keep to a condition."""
        theirs = [own.words if own else () for own in self._theirs]
        ours = [self._claims(own) if own else () for own in self._said]
        for way, other in (("up", "down"), ("down", "up")):
            says = np.array([words.direction(own) == way for own in ours], bool) & self._stated
            used, denied = (
                np.array([words.direction(w) == d for w in theirs], bool) for d in (way, other)
            )
            for text, own, written in self._pairs():
                says[text] &= written.marks >= words.field_marks(e for e, _ in own.values)
            if (flags := says & denied).sum() >= max(
                _FEWEST, _SLIPS * (says & (used | denied)).sum()
            ):
                rule = self._rule(used, used | denied, is_claim=True)
                yield flags, True, f"It says {way} where writers say {other}.", rule
        saying: dict[str, list[int]] = defaultdict(list)
        for text, claims in enumerate(ours):
            for phrase in words.phrases(claims) if self._stated[text] else ():
                saying[phrase].append(text)
        having = [words.phrases(own) for own in theirs]
        for phrase, texts in sorted(
            saying.items(), key=lambda own: (-len(own[1]), len(own[0]), own[0])
        ):
            used = np.array([phrase in own for own in having], bool)
            alone = np.isin(np.arange(len(used)), texts) & ~used
            if alone.sum() >= _FEWEST and used.sum() >= _FEWEST_USES:
                is_claim = words.compares(phrase)
                # Two words tell more than either only if one of them compares or denies.
                tried = is_claim or " " not in phrase
                rule = self._rule(used, self._stated, is_claim=is_claim) if tried else None
                # Writers pass over a small figure, as they do a short run, without denying it.
                denies = rule and (
                    is_claim
                    or rule.condition.values
                    or rule.condition.operator == "="
                    or rule.condition.right == "0"
                )
                if rule and denies and (flags := alone & rule.outside).sum() >= _FEWEST:
                    is_false = self._is_ruled_out(used, rule, flags)
                    yield (
                        flags,
                        is_false,
                        f'Writers say "{phrase}" only where {rule.condition}.',
                        rule,
                    )

    def _claims(self, said: Said) -> Words:
        """Its own words and those of its tables, with a figure in place of any other value."""
        pairs = zip(said.words, said.fields, strict=True)
        return tuple(word if not own or own in self._tabled else "0" for word, own in pairs)

    def _is_ruled_out(self, used: Flags, rule: Rule, flags: Flags) -> bool:
        """Whether writers would have had the wording in several of these texts, were it neutral."""
        rate = (used & ~rule.outside).sum() / max(1, (self._stated & ~rule.outside).sum())
        return bool(rate * flags.sum() >= _FEWEST + (used & rule.outside).sum())

    def _rule(self, used: Flags, stated: Flags, *, is_claim: bool = False) -> Rule | None:
        return self._search.rule_of(used, stated, self._own, self._fields, is_claim=is_claim)

    def _examples(self, flags: Flags) -> list[Example]:
        found = []
        for text in np.flatnonzero(flags)[:_EXAMPLES].tolist():
            ours, theirs = self._said[text], self._theirs[text]
            key = self._corpus.texts[text].document_id
            pair = {
                "ours": ours.text.strip() if ours else "",
                "theirs": theirs.text if theirs else "",
            }
            found.append(Example(document_id=key, **pair))
        return found
