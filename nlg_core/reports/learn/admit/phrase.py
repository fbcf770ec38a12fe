"""The Phrase test: each phrase with content is all but always there, or a rule predicts it.

A word may also be a label, which only names its field or unit. What is none of these is a claim of
its own, however common. Only the words that carry a statement ("posted", "is based") get another
chance, in the Synonym test.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit import claims
from nlg_core.reports.learn.admit.categories import Categories, statements_of, widen
from nlg_core.reports.learn.admit.contested import Contested
from nlg_core.reports.learn.admit.exceptions import Exceptions
from nlg_core.reports.learn.admit.labels import TIMES, Facts, Labels, look_back
from nlg_core.reports.learn.admit.usage import (
    Usage,
    edges_of,
    fields_of,
    head_of,
    lemma_of,
    links_of,
)
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences import tree
from nlg_core.reports.learn.sentences.datelines import after_dateline
from nlg_core.reports.learn.sentences.roles import Roles
from nlg_core.reports.learn.sentences.tree import is_content, is_in, relation, token
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import is_remark
from nlg_core.reports.reasons import Reason
from nlg_core.settings.reports import ReportSettings

_FEWEST_FOR_DIGITS = 20
_NO_DEGREE = (Reason.TIME, Reason.FIGURE, Reason.NAME)  # never just part of another fact's phrase


class Support(NamedTuple):
    """What the history shows of a sentence's words, by their indices."""

    roles: Roles
    faults: dict[int, Reason]
    variants: dict[int, tuple[str, ...]]  # the facts for which a word may be one of the synonyms
    conditions: set[Condition]  # the values for which its phrases are the usual ones


class PhraseTest:
    """Judges the sentences of one corpus, and what is left of them after a cut."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage, settings: ReportSettings) -> None:
        self._usage, self._profile = usage, usage.evidence.profile
        self._off = {reason for reason in Reason if reason.id in settings.checks_off}
        self.labels = Labels(patterns, usage, settings.fields)
        self.categories, self._contested = Categories(patterns, usage), Contested(patterns)
        evidence, self._exceptions = usage.evidence, Exceptions(patterns, usage)
        self._values = {
            value.lower()
            for name, field in self._profile.fields.items()
            if field.type == "category"
            and len(evidence.present.get(name, ())) > thresholds.SLIP * len(evidence.facts)
            for value in field.values
        }
        self._is_boilerplate = cache(self._find_boilerplate)
        self._is_the_link = cache(self._find_link)

    def check(self, words: list[Word], flat: bool) -> Support:
        """Why each word that may not be said is at fault."""
        support = Support(self._usage.roles(words, flat), {}, {}, set())
        facts = tuple(sorted(self._usage.facts(words)))
        if not facts:
            figures = [n for n, word in enumerate(words) if word.text[0].isdigit()]
            support.faults.update(dict.fromkeys(figures, Reason.FIGURE) or {0: Reason.NO_FACT})
            return support
        stated = self._check_statements(words, flat, support)
        judged = [
            index
            for index, word in enumerate(words)
            if is_content(word) and not word.verdict.declared and index not in stated
        ]
        optional = self._usage.optional(words)
        uses = {n: self._usual_uses(words, n, facts, n in optional) for n in judged}
        for index, slot in self._contested.find(words):
            if index in uses and not self._wins_by_a_rule(words, index, slot):
                uses[index] = 0
        _, rule = _rules(words, 0)
        for index in judged:
            if uses[index] and self._exceptions.is_replaced(words, index, facts, rule):
                uses[index] = 0
        usual = self._tied(words, uses, flat)
        if Reason.COMPARISON not in self._off:
            support.faults.update(dict.fromkeys(self._contested.levels(words), Reason.COMPARISON))
        for index in judged:
            if index in usual:
                fault = self._despite_use(words, index, facts)
            else:
                fault = self._fault(words, index, support, facts, flat)
            if fault and fault not in self._off:
                support.faults[index] = fault
        denied = (n for n in self._exceptions.denied(words, facts, rule) if n in uses)
        support.faults.update(dict.fromkeys(denied, Reason.UNEXPLAINED))
        if all(map(is_remark, facts)) and not support.faults:
            self._check_remark(words, facts[0], support)
        if not flat and Reason.BORROWED not in self._off:
            support.faults.update(self._borrowed(words, support.roles))
        # A footnote's mark that only some figures have would come without its note.
        own = (n for n, word in enumerate(words) if is_content(word) and not word.verdict.declared)
        marks = (index for index in own if words[index].text in english.FOOTNOTE_MARKS)
        doubtful = (n for n in marks if n not in usual or words[n].verdict.conditions)
        support.faults.update(dict.fromkeys(doubtful, Reason.UNEXPLAINED))
        # In a few texts, any figure is the same wherever some field is about the same.
        few = (
            n for n, w in enumerate(words) if self._usage.words[lemma_of(w)] < _FEWEST_FOR_DIGITS
        )
        ranged = (index for index in few if claims.goes_by_size(words[index]))
        support.faults.update(dict.fromkeys(ranged, Reason.FIGURE))
        return support

    def _check_statements(self, words: list[Word], flat: bool, support: Support) -> set[int]:
        """Judge each phrase that states a fact in words. Returns the indices of them all."""
        judged, passed = dict[int, str](), set[int]()
        for statement, run in statements_of(words):
            whole, wide = widen(words, statement, run)
            if any(
                claims.claim_of(words, n, None, flat) in _NO_DEGREE for n in set(wide) - set(run)
            ):
                wide = run
            conditions = frozenset(c for n in wide for c in words[n].verdict.conditions)
            if flat and wide != run and (usual := self.categories.where_usual(whole, conditions)):
                support.conditions.update(usual)
                passed.update(wide)
                judged |= dict.fromkeys(wide, statement.fact)
                continue
            own = [words[index] for index in run]
            conditions = frozenset(c for word in own for c in word.verdict.conditions)
            plain = [
                n
                for n in run
                if self._says_no_more(words[n], statement.fact, conditions)
                or self._names_its_figure(words, n)
                or self._is_predicted(words, n)
            ]
            usual = self.categories.where_usual(statement, conditions) if plain != run else None
            # A time of day may go with a class of record, but is not its name.
            field = self._profile.fields.get(statement.fact[1:-1])
            if (
                field
                and field.type == "category"
                and any(is_in(w, english.TIMES_OF_DAY) for w in own)
            ):
                usual = None
            passed.update(plain if usual is None else run)
            support.conditions.update(usual or ())
            judged |= dict.fromkeys(run, statement.fact)
        for index, fact in judged.items():
            word = words[index]
            if word.verdict.declared:
                continue
            more = claims.tells_how(words, index) and not self._is_predicted(words, index)
            more |= claims.denies_its_rule(word) or claims.goes_by_its_cause(words, index)
            if more and Reason.COMPARISON not in self._off:
                support.faults[index] = Reason.COMPARISON
            elif index not in passed and (tree.is_number(word) or tree.is_name(words, index)):
                support.faults[index] = Reason.UNEXPLAINED
            elif index not in passed:
                support.variants[index] = (fact,)
        return set(judged)

    def _says_no_more(self, word: Word, fact: str, conditions: frozenset[Condition]) -> bool:
        """Whether English, or the record's own words, give a word's sense."""
        if token(word) in english.NEGATIONS:
            return True
        if " ~ " in fact and (is_in(word, english.COMPARISONS) or word.tag in ("JJR", "RBR")):
            return True
        values = " ".join(v for c in conditions if c.operator == "in" for v in c.values)
        return is_in(word, self.labels.of((fact,)) | claims.own_words_of(values))

    def _names_its_figure(self, words: list[Word], index: int) -> bool:
        """The noun of "{balls} balls" is a label, whatever else its place goes with."""
        slot = words[index - 1].slot if index else None
        return slot is not None and is_in(words[index], self.labels.of((slot.key,)))

    def _is_predicted(self, words: list[Word], index: int) -> bool:
        """By its own rule, or else by that of the whole sentence."""
        key, slots = lemma_of(words[index]), frozenset(w.slot.key for w in words if w.slot)
        return any(self._usage.is_predicted(key, rule, slots) for rule in _rules(words, index))

    def _wins_by_a_rule(self, words: list[Word], index: int, slot: str) -> bool:
        """Whether a test of the record tells when a slot's sentences have a word."""
        key, rules = lemma_of(words[index]), _rules(words, index)
        predicted = (self._usage.is_predicted(key, r, frozenset([slot]), slot) for r in rules)
        # Straight after a slot, it may be in each of them only by way of another slot.
        return bool(words[index].verdict.conditions or not words[index - 1].slot) and any(predicted)

    def _usual_uses(self, words: list[Word], index: int, facts: Facts, optional: bool) -> int:
        """A word's uses beside a fact, if it is always there or wherever a rule holds."""
        usage, key = self._usage, lemma_of(words[index])
        rules = _rules(words, index) if words[index].verdict.predicted else ()
        own = [
            fact
            for fact in facts
            if (usage.is_fixed(key, fact) and not (optional and usage.is_withheld(key, fact)))
            or any(usage.is_predicted(key, rule, frozenset([fact]), fact) for rule in rules)
        ]
        if not own and len(facts) > 1:
            best = max(facts, key=lambda fact: usage.share(key, fact))
            usual = usage.share(key, best) >= thresholds.MOSTLY
            fixed = usual and usage.is_fixed(key, best, facts)
            own = [best] if fixed and not (optional and usage.is_withheld(key, best, facts)) else []
        return min((len(usage.beside.get((key, fact), ())) for fact in own), default=0)

    def _tied(self, words: list[Word], uses: dict[int, int], flat: bool) -> set[int]:
        """The usual words that stand as they usually do, all the way to a slot or another word.

        A name that every sentence has is still a new claim as the object of another verb.
        """
        usage, loose = self._usage, {index for index, count in uses.items() if count}
        # A subject goes with its verb, whatever else may stand beside it.
        subjects = {n for n in loose if relation(words[n]) == "nsubj" and not flat}
        links = [
            (a, b, usage.links[link])
            for a, b, link in links_of(words)
            if a not in subjects and (b not in subjects or a in loose)
            if flat or (a >= 0 and b < len(words))
        ]
        links += [(a, b, usage.edges[edge]) for a, b, edge in edges_of(words) if not flat]
        usual, before = set(loose), -1
        loose -= {index for index in loose if words[index].verdict.says}
        while len(loose) != before:
            before = len(loose)
            for a, b, count in links:
                for own, other in ((a, b), (b, a)):
                    if (
                        own in loose
                        and other not in loose
                        and count >= thresholds.SELDOM * uses[own]
                    ):
                        loose.remove(own)
        return usual - loose

    def _check_remark(self, words: list[Word], remark: str, support: Support) -> None:
        """A sentence that states no field is one phrase, so it must be predicted as a whole."""
        content = {n: word for n, word in enumerate(words) if is_content(word)}
        conditions = frozenset(c for word in words for c in word.verdict.conditions)
        keys = frozenset(lemma_of(w) for w in content.values() if not w.verdict.declared)
        if keys and not self._is_boilerplate(remark, keys, conditions):
            rarest = min(content, key=lambda n: self._usage.share(lemma_of(words[n]), remark))
            support.faults[rarest] = Reason.UNEXPLAINED

    def _find_boilerplate(
        self, remark: str, keys: frozenset[str], conditions: frozenset[Condition]
    ) -> bool:
        evidence = self._usage.evidence
        units = set.intersection(*(set(self._usage.beside.get((k, remark), ())) for k in keys))
        chances = evidence.meet(conditions) & (evidence.kinds == 0)
        hits = chances[evidence.rows(units)].sum()
        # Each test of a rule can be fitted to a few texts, so each counts as a miss.
        misses = 1 + sum(len(condition.tests) for condition in conditions)
        return bool(hits >= max(thresholds.RIGHT * (chances.sum() + misses), len(units) / 2))

    def _despite_use(self, words: list[Word], index: int, facts: Facts) -> Reason | None:
        """What a history can have in every text, and still not show of the next record."""
        word, labels = words[index], self.labels.of(facts)
        if token(word) in english.GENDERED:
            return Reason.PRONOUN
        if claims.is_dated(words, index):
            return Reason.TIME
        if claims.is_in_a_slot(word, facts):
            return None
        hedge = token(words[index - 1]) == "at"  # "at least"
        ranks = word.tag in ("JJS", "RBS") and not (hedge or is_in(word, labels))
        if ranks and self._may_be_the_reason(words, index, facts):
            return Reason.COMPARISON
        if token(word) in english.DEICTIC and not look_back(facts):
            # "Last week" is shown by texts of many weeks. "The last 12 months" is a field's span.
            span = any(map(tree.is_number, words[index + 1 : index + 2]))
            shown = span or self._usage.evidence.periods.max() >= thresholds.FEWEST
            dateline = words[: after_dateline(words)] if token(word) == "today" else ()
            shown = shown or any(w.slot and w.slot.step("date") for w in dateline)
            return None if shown or word.lemma in labels else Reason.TIME
        predicate = word.tag in tree.FINITE or bool(tree.children(words, index, "cop"))
        moves = predicate and word.tag[:2] != "NN" and is_in(word, english.UP | english.DOWN)
        unruled = moves and not word.verdict.conditions and not is_in(word, labels)
        return Reason.COMPARISON if unruled else None

    def _may_be_the_reason(self, words: list[Word], index: int, facts: Facts) -> bool:
        """Whether a word is only usual beside figures that writers mostly leave out.

        "The wait of 9 hours was the longest" tells why they gave the wait, in that text alone.
        """
        usage, key = self._usage, lemma_of(words[index])
        rules = _rules(words, index)
        return all(
            usage.is_picked(fact)
            and not any(usage.is_predicted(key, rule, frozenset(), fact) for rule in rules)
            for fact in facts
            if usage.share(key, fact) >= thresholds.MOSTLY
        )

    def _fault(
        self, words: list[Word], index: int, support: Support, facts: Facts, flat: bool
    ) -> Reason | None:
        """Of a word that nothing predicts. One that may be a synonym is noted as a variant."""
        usage, word, key = self._usage, words[index], lemma_of(words[index])
        served = tuple(sorted(f for f in support.roles.serves[index] if not is_remark(f)))
        # With no value to name, a field's name after "and" is one more item of a list.
        listed = relation(word) == "conj" and not flat and not any(w.slot for w in words)
        if not listed and self.labels.has(words, index, served):
            return None
        if not flat and served and self.labels.is_the_topic(words, index, served):
            return None
        if is_in(word, TIMES) and self.labels.is_the_period(words, index, facts):
            return None
        claim = claims.claim_of(words, index, self._profile.subject, flat)
        claim = claim or (Reason.VALUE if token(word) in self._values else None)
        if claim is Reason.UNIT and token(word).isalpha():
            # The figure matched as it stands, so the few other units are slips.
            return None if any(usage.share(key, f) >= thresholds.ALWAYS for f in served) else claim
        if claim and claim not in self._off:
            return claim
        if not served:
            return Reason.UNEXPLAINED
        if token(word) in english.PREPOSITIONS and any(self._is_the_link(key, f) for f in served):
            return None
        carried = [f for f in served if flat or self._carries(words, index, support.roles, f)]
        carried = [fact for fact in carried if not usage.is_anothers(key, fact, facts)]
        strictly = word.tag[:2] in ("NN", "JJ")
        rarities = {fact: usage.rarity(key, fact, strictly) for fact in carried}
        if common := tuple(fact for fact, rarity in rarities.items() if not rarity):
            support.variants[index] = common
            return None
        return next(iter(rarities.values()), Reason.UNEXPLAINED)

    def _find_link(self, key: str, fact: str) -> bool:
        """Whether a preposition is common before a slot, and no other one says something else."""
        usage, others = self._usage, english.PREPOSITIONS - english.FUNCTION - english.HEDGES
        uses: Counter[str] = Counter()
        for link, count in usage.links.items():
            if link[-1] == fact and (link[0] in others or link[0] == key):
                uses[link[0]] += count
        total = len(usage.stating[fact])
        rival = max((count for other, count in uses.items() if other != key), default=0)
        return uses[key] >= thresholds.SLIP * total and rival < max(2, thresholds.RIVAL * total)

    def _carries(self, words: list[Word], index: int, roles: Roles, fact: str) -> bool:
        """Whether a word leads to a fact or completes it, or its head hardly occurs without it."""
        completes = relation(words[index]) == "obl" and words[words[index].head].tag == "JJ"
        if roles.core[index] or (completes and words[words[index].head].verdict.says):
            return True
        usage, head = self._usage, head_of(words, index)
        always = usage.under[head, lemma_of(words[index]), fact]
        return (
            always >= thresholds.CUE * usage.serving[head, fact] and roles.core[words[index].head]
        )

    def _borrowed(self, words: list[Word], roles: Roles) -> Iterator[tuple[int, Reason]]:
        """What is said of slots that "and" joins is said of each, so it must be usual for each."""
        usage = self._usage
        pairs = (
            (word.slot, words[word.head].slot)
            for index, word in enumerate(words)
            if relation(word) == "conj" and tree.subject_of(words, index) is None
        )
        joined = {slot.key for a, b in pairs if a and b for slot in (a, b)}
        for index, word in enumerate(words) if joined else ():
            shares = [
                usage.serving[lemma_of(word), fact] / max(1, len(usage.stating.get(fact, ())))
                for fact in joined & roles.serves[index]
                if is_content(word) and not word.verdict.declared and fields_of(fact)
            ]
            if shares and max(shares) >= thresholds.MOSTLY and min(shares) < thresholds.SLIP:
                yield index, Reason.BORROWED


def _rules(words: list[Word], index: int) -> tuple[frozenset[Condition], ...]:
    whole = frozenset(condition for word in words for condition in word.verdict.conditions)
    return frozenset(words[index].verdict.conditions), whole
