"""Decide, for each literal word, whether a record's slots and conditions are enough to say it.

A word is neutral if it is part of the skeleton that states a field, and many records, entities
and periods state the field with it. A word off the skeleton adds a claim of its own, however
common it is, unless it all but always comes with the wording that it hangs from.
"""

import re
from collections.abc import Sequence

import numpy as np

from nlg_core.reports.align.texts import Word
from nlg_core.reports.fields.pairs import is_yardstick, name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.templates import tree
from nlg_core.reports.templates.classes import common_classes, is_class
from nlg_core.reports.templates.neutral import is_neutral
from nlg_core.reports.templates.roles import Roles
from nlg_core.reports.templates.tree import is_content, is_in, relation, token
from nlg_core.reports.templates.units import Pattern
from nlg_core.reports.templates.usage import ALWAYS, Usage, is_superlative, key_of, own_words
from nlg_core.settings.reports import ReportSettings

_BY_A_FIGURE = english.HEDGES | english.UNIT_PARTS
_TIMES = english.PERIODS | english.EARLIER
_NO_SUCH_TIME = "refers to a time that no field records"


class Support:
    """Judges words. A fault completes a sentence that starts with the word; "" is no fault."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage, settings: ReportSettings) -> None:
        evidence = usage.evidence
        self.usage, self._profile = usage, evidence.profile
        self._units = {name: name_words(field.unit) for name, field in settings.fields.items()}
        self._subject_words = name_words(self._profile.subject or "")
        self._classes = common_classes(patterns, usage)
        records = len(np.unique(evidence.records))
        # A type says nothing of a value's role, so rare wording is a claim: "a general of {gpe}".
        self._fewest_uses = 0.01 * records if self._profile.by_type else 0
        common = 0.2 * records
        self._values = {
            value.lower()
            for name, field in self._profile.fields.items()
            if field.type == "category" and name in evidence.present
            if evidence.support(evidence.present[name]) > common
            for value in field.values
        }

    def faults(self, words: list[Word], flat: bool) -> tuple[Roles, dict[int, str]]:
        """Why each unsupported word is so."""
        roles, faults = self.usage.roles(words, flat), {}
        for index, word in enumerate(words):
            if word.slot and not self.usage.reliability.is_reliable(words, index):
                faults[index] = "matches the record only by chance"
            elif self._profile.by_type and _is_mistaken_name(words, index):
                faults[index] = "is a kind of thing, which the tagger took for a name"
            elif word.doubt:
                faults[index] = word.doubt
            elif is_content(word) and not word.vouched:
                faults[index] = self._fault(words, index, roles, flat)
        found = {index: fault for index, fault in faults.items() if fault}
        return roles, self.usage.bearers.faults(words, roles, flat) | found

    def _fault(self, words: list[Word], index: int, roles: Roles, flat: bool) -> str:
        word, fields = words[index], sorted(roles.serves[index])
        compared = sorted(name for pair in roles.compares[index] for name in pair.split(" ~ "))
        if token(word) in english.GENDERED:
            return "gives a gender that no field records"
        if token(word) in english.PLURAL_PRONOUNS:
            plural = any(w.tag == "NNS" and w.relation == "nsubj" for w in words[:index])
            return "" if plural and token(word) == "their" else "may point at anything"
        if self._is_label(words, index, fields + compared):
            return ""
        if token(word) == "than" and any(w.vouched and w.compares for w in words[:index]):
            return ""
        # That a figure is positive, as a chance of rain is, bears out nothing said beside it.
        if flat and word.compares[-2:] not in ("", " 0") and not tree.is_number(word):
            return "is a matter of degree" if is_in(word, english.DEGREE) else ""
        if is_in(word, _TIMES):
            read = [name for w in words if w.slot for name in inputs(w.slot.expression)]
            return self._time_fault(word, fields, compared + read)
        if is_in(word, english.YARDSTICKS) and any(map(is_yardstick, fields + compared)):
            return "" if roles.core[index] else "adds a claim"
        if fault := self._kind_fault(words, index, fields):
            return fault
        if not fields:  # "Sales beat the target": is this how the corpus names one of the two?
            usual = (
                self.usage.core[key_of(word), f] >= 0.05 * self.usage.statements(f) > 0
                for f in compared
            )
            return "" if roles.core[index] and any(usual) else "states no field"
        if max(self.usage.uses(key_of(word), field) for field in fields) < self._fewest_uses:
            return "is too rare to be the wording of an entity type"
        if not flat and is_class(words, index, self._profile.subject):
            return self._class_fault(words, index, fields)
        strictly = word.tag[:2] in ("NN", "JJ") or not roles.core[index]
        neutral = [
            field for field in fields if is_neutral(self.usage, words, index, roles, field, flat)
        ]
        faults = (self.usage.spread_fault(word, field, strictly=strictly) for field in neutral)
        return min(faults, default="adds a claim")

    def _is_label(self, words: list[Word], index: int, fields: list[str]) -> bool:
        """Whether a word names a field or its unit, or the subject's kind."""
        word, near = words[index], words[max(0, index - 2) : index + 3]
        if is_in(word, _BY_A_FIGURE) and any(map(tree.is_digit_slot, near)):
            return True
        if self._profile.by_type:  # then the names of fields are ours, not the writers'
            return False
        labels = {w for field in fields for w in own_words(field) | self._units.get(field, set())}
        if is_in(word, labels) or (is_in(word, self._subject_words) and not word.entity):
            return True
        if _spells_out(words, index, labels):
            return True
        joined = index > 1 and token(words[index - 1]) == "-" and not word.space  # "best-selling"
        return joined and is_in(words[index - 2], labels) and self.usage.words[key_of(word)] >= 3

    def _time_fault(self, word: Word, fields: list[str], facts: list[str]) -> str:
        """Last year's figure may have "a year earlier", and weekly notes "the week"."""
        if is_in(word, english.EARLIER):
            earlier = any(name_words(name) & (english.EARLIER | {"prev"}) for name in facts)
            return "" if earlier else _NO_SUCH_TIME
        rivals = {
            noun: sum(self.usage.beside[noun, f] for f in fields + facts)
            for noun in english.PERIODS
        }
        return (
            "" if rivals.get(word.lemma, 0) >= max(2, 0.5 * max(rivals.values())) else _NO_SUCH_TIME
        )

    def _kind_fault(self, words: list[Word], index: int, fields: list[str]) -> str:
        """Faults of whole kinds of words, which only a condition or constant use can clear."""
        word, usage, text = words[index], self.usage, token(words[index])
        constant = any(
            usage.uses(key_of(word), field) >= ALWAYS * usage.statements(field)
            and not usage.spread_fault(word, field, strictly=True)
            for field in fields
        )
        if tree.is_number(word):
            dated = text in english.DATES or word.entity in ("DATE", "TIME") or len(text) == 4
            return "" if constant and not dated else "is a number or date from the old text"
        if tree.is_name(words, index):
            return "" if constant and word.entity != "PERSON" else "is a name from the old text"
        if text in english.NEGATIONS:
            return "" if constant else "denies something that no condition covers"
        if (
            text in english.QUALIFIERS
            and not constant
            and relation(word) not in ("amod", "compound")
        ):
            return "qualifies a value only sometimes"
        if (
            is_in(word, english.COMPARISONS)
            and not is_superlative(word)
            and not _is_idle(words, index)
        ):
            return "compares, but no condition for it was found"
        reports = word.tag.startswith("VB") and word.lemma in english.REPORTING  # "recorded"
        if is_in(word, english.JUDGEMENTS) and not is_superlative(word) and not reports:
            return "is a judgement"
        return "is a value that the record may not have" if text in self._values else ""

    def _class_fault(self, words: list[Word], index: int, fields: list[str]) -> str:
        word = words[index]
        cues = [
            field
            for field in (fields if relation(word) == "nsubj" else ())
            # In "the margin was", the noun is no class but the field's label.
            if self.usage.is_cue(word, field)
            or word.lemma in english.GENERAL_NOUNS
            or self.usage.is_only_subject(words, index, field)
        ]
        labels = any(not self.usage.spread_fault(word, field, strictly=True) for field in cues)
        common = key_of(word) in self._classes
        return "" if labels or common else "puts the subject in a class that no field records"


def _is_mistaken_name(words: list[Word], index: int) -> bool:
    """As in "was a {org}", from "was a U.S. Representative"."""
    named = re.fullmatch(r"\{(person|org|gpe|loc|fac)(_\d+)?\}", token(words[index]))
    return bool(named) and any(token(words[n]) == "a" for n in tree.children(words, index, "det"))


def _spells_out(words: list[Word], index: int, labels: set[str]) -> bool:
    """Whether a word is in a phrase whose initials are a label: "earnings per share" for `eps`."""
    initials = "".join(token(word)[0] for word in words)
    return any(
        label in initials[max(0, index - len(label) + 1) : index + len(label)]
        for label in labels
        if 3 <= len(label) <= 5
    )


def _is_idle(words: list[Word], index: int) -> bool:
    """Whether a word of comparison has another sense here: "over the year", "8 rebounds"."""
    word = words[index]
    if word.tag == "NNS" and index and words[index - 1].slot and words[index - 1].tag == "CD":
        return True
    if token(word) == "over":
        return word.tag == "IN" and relation(word) == "case"
    return word.tag.startswith("NN") and word.lemma in ("match", "level", "contract", "trail")
