"""Decide, for each literal word, whether a record's slots and conditions are enough to say it.

A word is neutral if it is part of the skeleton that states a field, and many records, entities
and periods state the field with it. A word off the skeleton adds a claim of its own, however
common it is, unless it all but always comes with the wording that it hangs from.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from nlg_core.reports.align.texts import Word
from nlg_core.reports.fields.pairs import is_yardstick, name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.templates import tree
from nlg_core.reports.templates.evidence import Evidence, Rows
from nlg_core.reports.templates.reliability import Reliability
from nlg_core.reports.templates.roles import Roles, find_roles
from nlg_core.reports.templates.tree import is_content, is_in, relation, token
from nlg_core.reports.templates.units import Pattern
from nlg_core.settings.reports import ReportSettings

_ALWAYS = 0.8
_RAREST = 0.004  # of a field's statements
_UNITS = frozenset({"percent", "cent", "pp", "bp", "bps", "percentage", "basis", "point"})


def _key(word: Word) -> str:
    return word.lemma if word.tag.startswith("NN") and not word.slot else token(word)


def _is_superlative(word: Word) -> bool:
    return word.tag in ("JJS", "RBS") or (
        token(word) == "top" and relation(word) in ("amod", "compound")
    )


@cache
def _own_words(field: str) -> frozenset[str]:
    names = inputs(field) if " ~ " not in field else field.split(" ~ ")
    return frozenset(s for name in names for w in name_words(name) for s in english.stems(w))


class Support:
    """Counts of the wording around each field."""

    def __init__(
        self,
        patterns: Sequence[Pattern],
        evidence: Evidence,
        reliability: Reliability,
        settings: ReportSettings,
    ) -> None:
        self._evidence, self._reliability = evidence, reliability
        self._units = {name: name_words(field.unit) for name, field in settings.fields.items()}
        self._stated: dict[str, list[int]] = defaultdict(list)
        self._with: dict[tuple[str, str], list[int]] = defaultdict(list)  # word, field
        self._core: Counter[tuple[str, str]] = Counter()
        self._under: Counter[tuple[str, str, str]] = Counter()  # head, word, field
        self._ranked: Counter[tuple[str, str]] = Counter()  # a noun with a superlative, field
        self._bare: Counter[str] = Counter()  # statements that are all skeleton
        self._words: Counter[str] = Counter()
        self._beside: Counter[tuple[str, str]] = Counter()  # word, field, anywhere in a unit
        self._classes: dict[str, list[int]] = defaultdict(list)
        self._class_memo: dict[str, bool] = {}
        self._stating: dict[str, tuple[Rows, int]] = {}
        self._memo: dict[tuple[str, str, bool], str] = {}
        for pattern in patterns:
            self._count(pattern)
        common = 0.2 * len(np.unique(evidence.records))
        self._values = {
            value.lower()
            for name, field in evidence.profile.fields.items()
            if field.type == "category"
            and evidence.support(evidence.present.get(name, [])) > common
            for value in field.values
        }

    def roles(self, words: list[Word], flat: bool) -> Roles:
        """The skeleton or, where the tree means little, each word's nearest statements."""
        informing = [self._reliability.informs(words, n) for n in range(len(words))]
        if not flat:
            return find_roles(words, informing)
        stated = [(n, w.slot.expression) for n, w in enumerate(words) if w.slot and informing[n]]
        serves = [
            {*[f for n, f in stated if n < index][-1:], *[f for n, f in stated if n >= index][:1]}
            | ({word.says} - {""})
            for index, word in enumerate(words)
        ]
        return Roles([False] * len(words), [False] * len(words), serves, [set() for _ in words])

    def _count(self, pattern: Pattern) -> None:
        words, weight = pattern.words, len(pattern.units)
        roles = self.roles(words, pattern.flat)
        fields = {field for served in roles.serves for field in served}
        for field in fields:
            self._stated[field] += pattern.units
        for key in {_key(word) for word in words if is_content(word)}:
            self._words[key] += weight
            self._beside.update({(key, field): weight for field in fields})
        extras = (
            roles.serves[n] for n, w in enumerate(words) if is_content(w) and not roles.core[n]
        )
        self._bare.update(dict.fromkeys(fields.difference(*extras), weight))
        uses = {(_key(w), f): n for n, w in enumerate(words) for f in roles.serves[n]}
        for (key, field), index in uses.items():
            self._with[key, field] += pattern.units
            self._core[key, field] += weight * roles.core[index]
            if words[index].head >= 0:
                head = _key(words[words[index].head])
                self._under[head, key, field] += weight
                self._ranked[head, field] += weight * _is_superlative(words[index])
        for index, word in enumerate(words):
            if (
                roles.core[index]
                and roles.serves[index]
                and is_content(word)
                and self._is_class(words, index, roles)
            ):
                self._classes[_key(word)] += pattern.units

    def is_cue(self, word: Word, field: str) -> bool:
        """Whether a word tells the reader which field a figure is."""
        key = _key(word)
        particular = len(self._stated[field]) < 0.6 * len(self._evidence.units)
        usual = self._beside[key, field] >= 0.8 * self._words[key] > 2
        return is_in(word, _own_words(field)) or (particular and usual)

    def faults(self, words: list[Word], flat: bool) -> tuple[Roles, dict[int, str]]:
        """Why each unsupported word is so."""
        roles, faults = self.roles(words, flat), {}
        for index, word in enumerate(words):
            if word.slot and not self._reliability.is_reliable(words, index):
                faults[index] = "matches the record only by chance"
            elif is_content(word) and not word.vouched:
                if fault := self._fault(words, index, roles, flat):
                    faults[index] = fault
        return roles, faults

    def _fault(self, words: list[Word], index: int, roles: Roles, flat: bool) -> str:
        word, fields = words[index], sorted(roles.serves[index])
        compared = sorted(name for pair in roles.compares[index] for name in pair.split(" ~ "))
        slots = [w.slot.expression for w in words if w.slot]
        subject = self._evidence.profile.subject or ""
        if token(word) in english.GENDERED:
            return "gives a gender that no field records"
        if token(word) in english.PLURAL_PRONOUNS:
            return "may point at anything"
        if (
            is_in(word, name_words(subject))
            and not word.entity
            and not self._evidence.profile.by_type
        ):
            return ""
        labels = {w for f in fields + compared for w in _own_words(f) | self._units.get(f, set())}
        if is_in(word, labels) and not self._evidence.profile.by_type:
            return ""
        joined = index > 1 and token(words[index - 1]) == "-" and not word.space
        if joined and is_in(words[index - 2], labels) and self._words[_key(word)] >= 3:
            return ""  # the rest of "best-selling"
        if flat and word.compares:
            return "" if not is_in(word, english.DEGREE) else "is a matter of degree"
        if is_in(word, english.HEDGES | _UNITS) and self._by_a_figure(words, index):
            return ""
        if is_in(word, english.PERIODS | english.EARLIER):
            return self._time_fault(word, fields, compared + [n for s in slots for n in inputs(s)])
        if is_in(word, english.YARDSTICKS) and any(map(is_yardstick, fields + compared)):
            return "" if roles.core[index] else "adds a claim"
        if fault := self._kind_fault(words, index, fields):
            return fault
        if not fields:
            labelled = any(
                self._core[_key(word), f] >= 0.05 * len(self._stated[f]) > 0 for f in compared
            )
            return "" if labelled and roles.core[index] else "states no field"
        if not flat and self._is_class(words, index, roles):
            return self._class_fault(word, fields)
        faults = [self._use_fault(words, index, roles, field, flat) for field in fields]
        return "" if "" in faults else faults[0]

    @staticmethod
    def _by_a_figure(words: list[Word], index: int) -> bool:
        near = words[max(0, index - 2) : index + 3]
        return any(word.slot and any(map(str.isdigit, word.text)) for word in near)

    def _time_fault(self, word: Word, fields: list[str], facts: list[str]) -> str:
        """ "A year earlier" is neutral beside last year's figure, and "the week" in weekly notes."""
        if is_in(word, english.EARLIER):
            earlier = any(name_words(name) & (english.EARLIER | {"prev"}) for name in facts)
            return "" if earlier else "refers to a time that no field records"
        rivals = {
            noun: sum(self._beside[noun, f] for f in fields + facts) for noun in english.PERIODS
        }
        usual = rivals.get(word.lemma, 0) >= max(2, 0.5 * max(rivals.values()))
        return "" if usual else "refers to a time that no field records"

    def _kind_fault(self, words: list[Word], index: int, fields: list[str]) -> str:
        """Faults of whole classes of words, which only a condition or constant use can clear."""
        word = words[index]
        constant = any(
            len(self._with.get((_key(word), f), ())) >= _ALWAYS * len(self._stated[f])
            and not self._spread_fault(word, f, strictly=True)
            for f in fields
        )
        if tree.is_number(word):
            dated = (
                token(word) in english.DATES
                or word.entity in ("DATE", "TIME")
                or len(word.text) == 4
            )
            return "" if constant and not dated else "is a number or date from the old text"
        if tree.is_name(words, index):
            return "" if constant and word.entity != "PERSON" else "is a name from the old text"
        if token(word) in english.NEGATIONS:
            return "" if constant else "denies something that no condition covers"
        superlative = _is_superlative(word)
        if is_in(word, english.COMPARISONS) and not superlative and not self._is_idle(word):
            return "compares, but no condition for it was found"
        if is_in(word, english.JUDGEMENTS) and not superlative:
            return "is a judgement"
        return "is a value that the record may not have" if token(word) in self._values else ""

    @staticmethod
    def _is_idle(word: Word) -> bool:
        """Whether a word of comparison is here in another sense: "the match", "over the year"."""
        if token(word) == "over":
            return word.tag == "IN" and relation(word) == "case"
        return word.tag.startswith("NN") and word.lemma in ("match", "level", "contract", "trail")

    def _is_class(self, words: list[Word], index: int, roles: Roles) -> bool:
        """Whether a noun says what kind of thing the subject is: "is a dessert", "the cottage"."""
        word, subject = words[index], self._evidence.profile.subject
        if not word.tag.startswith("NN") or word.lemma in english.EMPTY_NOUNS:
            return False
        kin = [words[n] for n in tree.children(words, index)]
        if any(
            token(words[c]) == "of"
            for n in tree.children(words, index, "nmod")
            for c in tree.children(words, n, "case")
        ):
            return False
        named = [w for w in kin if w.slot and w.slot.expression == subject]
        if any(relation(w) in ("nsubj", "appos") for w in named):
            return True
        head = words[word.head] if word.head >= 0 else None
        if head and head.slot and head.slot.expression == subject:
            return relation(word) in ("appos", "compound")
        definite = any(token(w) in ("the", "this") for w in kin) and not named
        return definite and relation(word) == "nsubj" and word.tag == "NN"

    def _class_fault(self, word: Word, fields: list[str]) -> str:
        key = _key(word)
        if key not in self._class_memo:
            self._class_memo[key] = self._is_everyones_class(key)
        cues = [f for f in fields if self.is_cue(word, f) and relation(word) == "nsubj"]
        if any(not self._spread_fault(word, field, strictly=True) for field in cues):
            return ""  # not a class but a label: "the margin was"
        return "" if self._class_memo[key] else "puts the subject in a class that no field records"

    def _is_everyones_class(self, key: str) -> bool:
        uses, everyone = self._classes.get(key, []), np.flatnonzero(self._evidence.kinds == 0)
        rows = self._evidence.rows(uses)
        labels = {
            k
            for (k, _), n in self._beside.items()
            if k in self._classes and n >= _ALWAYS * self._words[k]
        }
        usual = len(uses) >= 0.55 * sum(
            len(u) for k, u in self._classes.items() if k not in labels - {key}
        )
        usual = usual or len(rows) >= 0.55 * len(everyone)
        return bool(uses) and usual and not self._evidence.is_tied(rows, everyone, strictly=True)

    def _use_fault(
        self, words: list[Word], index: int, roles: Roles, field: str, flat: bool
    ) -> str:
        word, key = words[index], _key(words[index])
        uses = len(self._with.get((key, field), ()))
        head = _key(words[word.head]) if word.head >= 0 else ""
        # An object without a slot, like "a header", is as much a claim as a modifier is.
        free = relation(word) in ("obj", "iobj", "xcomp", "ccomp") and not roles.leads[index]
        described = (
            word.tag.startswith("JJ")
            and not word.conditions
            and not any(
                roles.leads[n] for n in tree.children(words, index, "obl", "nmod", "xcomp", "advcl")
            )
        )
        if _is_superlative(word) and not flat:
            # If the noun always has one ("top", "largest"), the field is the highest of its kind.
            chances = len(self._with.get((head, field), ()))
            sound = self._ranked[head, field] >= _ALWAYS * chances > 0
        elif flat:
            sound = uses >= 0.7 * len(self._stated[field])
        elif roles.core[index] and not free and not described:
            sound = self._core[key, field] >= 0.4 * uses
        else:
            chances = len(self._with.get((head, field), ()))
            noun = word.head >= 0 and (
                words[word.head].slot or words[word.head].tag.startswith("NN")
            )
            near = noun and (
                relation(word) in ("compound", "goeswith")
                or abs(word.head - index) <= 2
                or not roles.core[word.head]
            )
            total = len(self._stated[field])
            sound = uses >= _ALWAYS * total >= 2 * _ALWAYS or bool(
                near and self._under[head, key, field] >= _ALWAYS * chances and uses >= 0.15 * total
            )
        if not sound and (flat or not self._identifies(words, index, roles, field)):
            return "adds a claim"
        return self._spread_fault(
            word, field, strictly=word.tag[:2] in ("NN", "JJ") or not roles.core[index]
        )

    def _identifies(self, words: list[Word], index: int, roles: Roles, field: str) -> bool:
        """Whether a phrase is what tells which figure this is: "led 1-0 at the break"."""
        total, word = len(self._stated[field]), words[index]
        if (
            self._bare[field] > 0.1 * total
            or len(self._with.get((_key(word), field), ())) < 0.2 * total
        ):
            return False
        if not self.is_cue(word, field) or not any(
            token(w) == f"{{{field}}}" and w.text[0].isdigit() for w in words
        ):
            return False
        named = any(is_in(words[n], _own_words(field)) for n in tree.subtree(words, index))
        nouns = (
            w
            for n, w in enumerate(words)
            if roles.core[n] and w.tag.startswith("NN") and not w.slot
        )
        return named or not any(self.is_cue(noun, field) for noun in nouns)

    def _spread_fault(self, word: Word, field: str, *, strictly: bool) -> str:
        memo = _key(word), field, strictly
        if memo not in self._memo:
            rows = self._evidence.rows(self._with.get(memo[:2], ()))
            if field not in self._stating:
                everyone = self._evidence.rows(self._stated[field])
                self._stating[field] = everyone, self._evidence.support(everyone)
            everyone, records = self._stating[field]
            if self._evidence.support(rows) < max(
                min(3, math.ceil(records / 4)), _RAREST * records
            ):
                self._memo[memo] = "is too rare to trust"
            else:
                tied = self._evidence.is_tied(rows, everyone, strictly=strictly)
                self._memo[memo] = tied and f"is tied to one {tied} or a few"
        return self._memo[memo]

    def wording(self) -> Iterator[tuple[str, str, int]]:
        """Each word, the field that it helps to state, and its uses."""
        yield from ((key, field, count) for (key, field), count in self._core.items() if count)
