"""The Scope test: a template is used only where its figures stand as they did in every use.

"Loss widened" was only ever said after a loss, and "All 40 passed" only where all did. No rule need
have shown that, since the history may have no case to the contrary. So the signs, the order and the
equalities that every use had become conditions, and so do the values that its phrases stood for.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from nlg_core.reports.fields.pairs import looks_back, name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition, any_of
from nlg_core.reports.language.expressions import inputs, split
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.categories import statements_of
from nlg_core.reports.learn.admit.labels import Labels
from nlg_core.reports.learn.admit.ties import Ties
from nlg_core.reports.learn.admit.usage import Link, Usage, lemma_of, links_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Rows
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.sentences.phrases import EDGE, keys_of
from nlg_core.reports.learn.sentences.roles import Roles
from nlg_core.reports.learn.sentences.tree import is_content, is_digit_slot, is_in, token
from nlg_core.reports.learn.sentences.units import Pattern

Context = tuple[str, ...]  # a fact, and the words that state it with one more on each side

_SIGNS = {(0,): "<", (1,): "=", (2,): ">", (0, 1): "<=", (1, 2): ">="}


def _contexts(words: list[Word]) -> Iterator[Context]:
    tokens = [*map(token, words), EDGE]
    for statement, run in statements_of(words):
        yield statement.fact, tokens[run[0] - 1], *statement.keys, tokens[run[-1] + 1]


def _neighbours(words: list[Word]) -> Iterator[tuple[Context, tuple[Condition, ...]]]:
    """Each word that a rule predicts, between the tokens on its two sides."""
    tokens = [*map(token, words), EDGE]
    for index, word in enumerate(words):
        if word.verdict.predicted and word.verdict.conditions and is_content(word):
            yield (
                (EDGE, tokens[index - 1], lemma_of(word), tokens[index + 1]),
                word.verdict.conditions,
            )


class ScopeTest:
    """The uses of one corpus's phrases."""

    def __init__(
        self, patterns: Sequence[Pattern], usage: Usage, labels: Labels, features: Sequence[Feature]
    ) -> None:
        self._usage, self._evidence, self._labels = usage, usage.evidence, labels
        self._pairs = [f for f in features if f.kind == "sign" and f.right != "0"]
        self._categories = {f"{{{f.left}}}": f for f in features if f.kind == "value"}
        self.ties = Ties(usage, features)
        self._units: dict[Context, list[int]] = defaultdict(list)
        for pattern in patterns:
            for context in _contexts(pattern.words):
                self._units[context] += pattern.units
            for context, _ in _neighbours(pattern.words):
                self._units[context] += pattern.units
            if any(c.options for word in pattern.words for c in word.verdict.conditions):
                for _, _, link in links_of(pattern.words):
                    self._units[link] += pattern.units
        self._of_word, self._of_context = cache(self._for_word), cache(self._for_context)
        self._flags: dict[str, list[Condition]] = defaultdict(list)
        for name, field in usage.evidence.profile.fields.items():
            for value in (value for value in field.values if value.lower() == "yes"):
                for word in name_words(name):
                    self._flags[word].append(Condition(name, "in", values=(value,)))
        for pattern in patterns if self._flags else ():
            for key in self._flags.keys() & keys_of(pattern.words, True):
                self._units[key,] += pattern.units
        self._of_neighbours, self._repeats = cache(self._for_neighbours), cache(self._find_repeats)
        self._of_flag, self._of_sign = cache(self._for_flag), cache(self._for_sign)
        self._of_link, self._of_option = cache(self._for_link), cache(self._for_option)

    def conditions(self, words: list[Word], roles: Roles) -> set[Condition]:
        """What every use of its phrases had."""
        found = {c for context in _contexts(words) for c in self._of_context(context)}
        found.update(
            self.ties.conditions(words), self._within_a_day(words), self._unlike_the_subject(words)
        )
        found.update(_as_before(words), _two_days(words), self.ties.other_moves(words))
        found.update(c for use in _neighbours(words) for c in self._of_neighbours(*use))
        for a, b, link in links_of(words):
            either = (
                c for w in words[max(a, 0) : b + 1] for c in w.verdict.conditions if c.options
            )
            found.update(c for rule in set(either) for c in self._of_option(link, rule))
        for key in keys_of(words, True) if self._flags else ():
            found.update(self._of_flag(key) if key in self._flags else ())
        slots = {w.slot.key: w.slot.expression for w in words if w.slot and self._is_figure(w)}
        for index, word in enumerate(words) if slots else ():
            if not is_content(word) or word.verdict.declared:
                continue
            chosen = bool(word.verdict.conditions)  # so it says something of the figures
            own = [key for key in slots if chosen or key in roles.serves[index]]
            # "Net income of -$3" is as true as any figure, but "a profit" or "3 others" is not.
            signed = is_in(word, english.COMPARISONS | english.JUDGEMENTS)
            compared = {n for c in word.verdict.conditions if len(c.inputs) == 2 for n in c.inputs}
            found.update(c for name in compared for c in self._of_sign(lemma_of(word), name))
            for key in own:
                computed = "(" in key or "|plus" in key
                claims = chosen or is_in(word, english.GAINS)  # even as the field's own name
                if claims or ((signed or computed) and not self._labels.has(words, index, (key,))):
                    figures = frozenset(slots.values()) if chosen else frozenset()
                    found.update(self._of_word(lemma_of(word), key, slots[key], figures))
        places = [n for n, word in enumerate(words) if word.slot and word.slot.key in slots]
        for a, b in pairwise(places):
            first, second = words[a].slot, words[b].slot
            if first and second and ((span := _is_a_span(words, a, b)) or _is_a_part(words, a, b)):
                found.update(self._of_link(first, second, span))
        return found

    def _within_a_day(self, words: list[Word]) -> Iterator[Condition]:
        """A time without its date is read as within a day of the one before: "from 7 to 10"."""
        slots = [word.slot for word in words if word.slot]
        dated = {slot.expression for slot in slots if slot.step("date")}
        times = dict.fromkeys(slot.expression for slot in slots if slot.step("time"))
        for start, end in pairwise(times):
            hours = f"abs(hours_between({start}, {end}))"
            if end not in dated and np.isfinite(self._evidence.numbers(hours)).any():
                yield Condition(hours, "<", "24")

    def _unlike_the_subject(self, words: list[Word]) -> Iterator[Condition]:
        """A field that now and then repeats the subject adds nothing there: "X, known as X"."""
        names = {word.slot.expression for word in words if word.slot}
        subject = self._evidence.profile.subject or ""
        for name in names - {subject} if subject in names or len(names) == 1 else ():
            if self._repeats(name, subject):
                yield Condition(min(name, subject), "!=", max(name, subject))

    def _find_repeats(self, name: str, subject: str) -> bool:
        facts = (self._evidence.facts[row] for row in self._evidence.present.get(name, ()))
        same = [own[name] == own.get(subject) for own in facts]
        return 0 < sum(same) < thresholds.SLIP * len(same)

    def _for_neighbours(self, context: Context, rule: tuple[Condition, ...]) -> list[Condition]:
        """ "(Fire damage)" says that there is no other, and "(Fire and water damage)" doesn't."""
        evidence, anywhere = self._evidence, self._usage.units_with.get(context[2], ())
        rows = evidence.rows(self._units.get(context, ()))
        zeros = self.ties.other_zeros(rows, rule) if context[2] in english.NEGATIONS else ()
        return [*self.ties.narrower(rows, evidence.rows(anywhere), rule), *zeros]

    def _for_sign(self, key: str, name: str) -> tuple[Condition, ...]:
        """A figure that a word compares counts, said or not, if it is sometimes below zero."""
        rows = self._evidence.rows(self._usage.units_with.get(key, ()))
        test = self._compare(name, "0", rows, zero=True)
        return (test,) if test and (self._evidence.numbers(name) < 0).any() else ()

    def _for_flag(self, key: str) -> tuple[Condition, ...]:
        """ "Towed" needs a yes in one of the fields that it names, if all its uses had one."""
        rule = any_of((test,) for test in self._flags[key])
        rows, meets = self._evidence.rows(self._units.get((key,), ())), self._evidence.meet(rule)
        return rule if len(rows) and meets[rows].mean() >= thresholds.PREDICTED else ()

    def _for_option(self, link: Link, rule: Condition) -> tuple[Condition, ...]:
        """ "Rear" may go with either car's damage, but "rear of the van" with only one's."""
        evidence = self._evidence
        rows, everyone = evidence.rows(self._units.get(link, ())), evidence.holds(rule)
        for option in rule.options if len(rows) else ():
            meets = evidence.meet(option)
            share, usual = meets[rows].mean(), meets[everyone].mean()
            surprise = thresholds.surprise(len(rows), share, usual)
            if share >= thresholds.RIGHT and surprise > thresholds.NEAR_COST:
                return tuple(option)
        return ()

    def _is_figure(self, word: Word) -> bool:
        """Whether a slot writes an amount. Zero on a shifted scale is a figure like any other."""
        if (
            not word.slot
            or word.slot.step("bands")
            or not (is_digit_slot(word) or word.tag == "CD")
        ):
            return False
        known = np.isfinite(self._evidence.numbers(word.slot.expression)).any()
        return bool(known) and word.slot.step("date") is None

    def _for_word(
        self, key: str, slot: str, name: str, figures: frozenset[str]
    ) -> tuple[Condition, ...]:
        """`figures` are those of the sentence, if the word goes by a rule."""
        rows = self._evidence.rows(self._usage.beside.get((key, slot), ()))
        computed = bool(split(name)[0]) or "|plus" in slot
        own = {read for figure in figures for read in inputs(figure)}
        signed = {name, *(inputs(name) if figures and len(inputs(name)) == 2 else ())}
        found = [self._compare(read, "0", rows, zero=not computed) for read in signed]
        if "|plus" in slot:  # "and 0 others"
            offset = slot.partition("|plus:")[2].partition("|")[0].rstrip("}")
            found = [self._compare(name, f"{-float(offset):g}", rows)] * ("|times" not in slot)
        for pair in (pair for pair in self._pairs if figures and pair.reads & set(inputs(name))):
            test = self._compare(pair.left, pair.right, rows) if pair.left in pair.reads else None
            equal = test and test.operator == "=" and len(rows) >= thresholds.FEWEST
            found += [test] if equal or (pair.reads <= own and not pair.loose) else []
        return tuple(filter(None, found))

    def _for_link(self, first: Slot, second: Slot, span: bool) -> tuple[Condition, ...]:
        """The order of two figures. A part may be the whole, but a span has two ends."""
        stating, names = self._usage.stating, (first.expression, second.expression)
        rows = self._evidence.rows(
            set(stating.get(first.key, ())).intersection(stating.get(second.key, ()))
        )
        alike = first.conversion == second.conversion and names[0] != names[1]
        enough = alike and self._evidence.support(rows) >= 2 * thresholds.FEWEST_TRIALS
        test = self._compare(*names, rows, zero=True) if enough else None
        if span and alike:
            strict = test.operator.strip("=") if test else ""
            test = Condition(names[0], strict or "!=", names[1])
        return (test,) if test else ()

    def _compare(
        self, left: str, right: str, rows: Rows, *, zero: bool = False
    ) -> Condition | None:
        """How two figures stood in all of some rows but slips. With `zero`, they may be equal."""
        gaps = (self._evidence.numbers(left) - self._evidence.numbers(right))[rows]
        counts = np.bincount(np.sign(gaps[~np.isnan(gaps)]).astype(int) + 1, minlength=3)
        seen = counts > (1 - thresholds.EXACT) * counts.sum()
        seen[1] |= zero and seen.any()
        sign = _SIGNS.get(tuple(np.flatnonzero(seen).tolist()))
        return Condition(left, sign, right) if sign and counts.sum() >= 0.5 * len(rows) else None

    def _for_context(self, context: Context) -> tuple[Condition, ...]:
        """The values for which a phrase is no slip: "Snow." is not for a slight chance."""
        feature = self._categories.get(context[0])
        if not feature or not (units := self._units.get(context)):
            return ()
        rows, everyone = self._evidence.rows(units), self._usage.rows(context[0])
        used, seen = (
            np.bincount(feature.codes[r], minlength=feature.size) for r in (rows, everyone)
        )
        rates = used / (seen + 1)
        admitted = rates >= thresholds.SLIP * rates.max()
        return () if admitted[1:].all() else feature.conditions(admitted)


def _as_before(words: list[Word]) -> Iterator[Condition]:
    """ "Remained above the average" also says how the two stood in the period before."""
    lasting = [w for w in words if is_in(w, english.CONTINUITY) and not w.verdict.declared]
    own = (c for word in lasting for c in word.verdict.conditions if len(c.inputs) == 2)
    if lasting and not any(looks_back(name) for c in own for name in c.inputs):
        for test in {c for w in words if w.verdict.says for c in w.verdict.conditions}:
            sides = (test.left, test.right)
            if sides == test.inputs and not any("(" in n or looks_back(n) for n in sides):
                yield Condition(f"previous({test.left})", test.operator, f"previous({test.right})")


def _two_days(words: list[Word]) -> Iterator[Condition]:
    """A span of dates has two ends: not "from June 10 through June 10"."""
    plain = [word for word in words if word.text != ","]
    for first, link, last in zip(plain, plain[1:], plain[2:], strict=False):
        dates = {w.slot.expression for w in (first, last) if w.slot and w.slot.step("date")}
        if len(dates) == 2 and token(link) in ("to", "through", "until", "and"):
            yield Condition(min(dates), "!=", max(dates))


def _words_between(words: list[Word], a: int, b: int) -> list[str]:
    between = (token(word) for word in words[a + 1 : b] if word.text[0].isalpha())
    return [text for text in between if text not in english.ARTICLES]


def _is_a_part(words: list[Word], a: int, b: int) -> bool:
    """Whether two figures are a part and its whole: "3 of 12"."""
    return _words_between(words, a, b) in (["of"], ["out", "of"])


def _is_a_span(words: list[Word], a: int, b: int) -> bool:
    """Whether two figures are the ends of a range: "between 3 and 12"."""
    return _words_between(words, a, b) == ["and"] and "between" in map(
        token, words[max(0, a - 2) : a]
    )
