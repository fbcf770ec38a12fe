"""Turn each pattern into its templates: whole or trimmed, clause by clause, and shortened."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.propose.clauses import split_clauses
from nlg_core.reports.learn.propose.conditions import Conditioner
from nlg_core.reports.learn.propose.drafts import draft, points_back, unlink
from nlg_core.reports.learn.propose.form import Form
from nlg_core.reports.learn.propose.losses import Losses
from nlg_core.reports.learn.propose.recombine import Sound, recombine
from nlg_core.reports.learn.propose.trim import Trimmer
from nlg_core.reports.learn.rules.support import Support
from nlg_core.reports.learn.sentences.pronouns import name_pronoun, usual_slots
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import Template
from nlg_core.reports.reasons import Held, Reason

_ORIGINS = ("sentence", "trimmed", "clause", "shortened", "recombined")
_MANY_PATTERNS = 10_000
_MANY_TEXTS = 200
_SLOT_DETAIL = re.compile(r"(?:_\d+)?(?:\|[^{}]*)?\}")  # its number and its steps


class Use(NamedTuple):
    """A unit that gave a template."""

    unit: int
    template_id: str
    stands_for: bool  # the template takes the unit's place in the text's sequence


@dataclass
class Extraction:
    """Templates by id, and their uses in corpus order."""

    losses: Losses
    templates: dict[str, Template] = field(default_factory=dict)
    uses: list[Use] = field(default_factory=list)
    pointing_back: set[str] = field(default_factory=set)


def _is_near(words: list[Word], pattern: Pattern, origin: str) -> bool:
    """A clause is short by nature, so for it a smaller share will do."""
    return len(words) >= len(pattern.words) / (2 if origin == "trimmed" else 4)


class Extractor:
    """Applies trimming and drafting to every pattern."""

    def __init__(
        self, patterns: Sequence[Pattern], support: Support, form: Form, conditioner: Conditioner
    ) -> None:
        self._patterns, self._evidence = patterns, support.usage.evidence
        self._trimmer, self._form, self._conditioner = Trimmer(patterns, support), form, conditioner
        self._slots = usual_slots(self._evidence.units)
        self._found = Extraction(Losses(self._evidence))
        self._sound: dict[str, Sound] = {}
        self._near_source: set[str] = set()  # templates that keep most of some source's words

    def extract(self) -> Extraction:
        """All templates, those held back included."""
        for pattern in self._patterns:
            for words, origin, stands_for in self._derive(pattern):
                self._add(pattern, words, origin, stands_for)
        self._recombine()
        self._found.uses.sort(key=lambda use: use.unit)
        self._hold_unshared()
        return self._found

    def _recombine(self) -> None:
        """Add a form only for what no template says under the same conditions."""
        templates, uses = (
            self._found.templates,
            Counter(use.template_id for use in self._found.uses if use.stands_for),
        )
        known = {(t.conditions, *t.says) for t in templates.values() if not t.reason}
        common = [
            self._sound[key]
            for key, count in uses.most_common()
            if count >= thresholds.FEWEST and key in self._sound
        ]
        for _ in range(thresholds.MOST_TESTS - 1):
            for sound in list(recombine(common, self._evidence.profile.subject)):
                unit = sound.pattern.units[0]
                new = draft(
                    sound.words, self._evidence.units[unit], "recombined", self._conditioner
                )
                fresh = (
                    new.conditions,
                    *new.says,
                ) not in known and new.template_id not in templates
                if fresh and self._conditioner.can_hold(new.parsed_conditions()):
                    known.add((new.conditions, *new.says))
                    templates[new.template_id] = new
                    self._near_source.add(new.template_id)
                    self._found.uses.append(Use(unit, new.template_id, False))
                    common.append(sound)

    def _hold_unshared(self) -> None:
        """Some templates need a second record that gave the same words.

        With no record to check it by, one text's wording is a claim about its own subject. And what
        is left of a sentence that lost most of its words is as much our parser's as its writer's.
        """
        templates, evidence = self._found.templates, self._evidence
        unchecked = evidence.profile.by_type and evidence.records.max(initial=0) >= _MANY_TEXTS
        shapes = {key: _SLOT_DETAIL.sub("}", found.text) for key, found in templates.items()}
        records: dict[str, set[int]] = defaultdict(set)
        for unit, key, _ in self._found.uses:
            records[shapes[key]].add(evidence.records[evidence.units[unit].view])
        for key, template in templates.items():
            doubted = unchecked or key not in self._near_source
            if doubted and not template.reason and len(records[shapes[key]]) < 2:
                template.hold(Held(Reason.RARE))
        self._found.uses = [
            use._replace(stands_for=False) if templates[use.template_id].reason else use
            for use in self._found.uses
        ]

    def _derive(self, pattern: Pattern) -> Iterator[tuple[list[Word], str, bool]]:
        words = pattern.words if pattern.flat else unlink(pattern.words)
        whole, judgement = None, self._trimmer.faults(words, pattern.flat)
        self._found.losses.note(pattern, words, judgement.faults)
        try:
            whole = self._trimmer.trim(words, pattern.flat, judgement)
            yield whole, "sentence" if whole is words else "trimmed", True
        except Held as held:
            self._hold(pattern, words, held)
        if pattern.flat:
            return
        antecedent = self._evidence.units[pattern.units[0]].antecedent
        for clause in split_clauses(words, self._evidence.profile.subject):
            if not self._trimmer.joins.are_attested(clause):
                continue
            named = name_pronoun(clause, self._slots[antecedent]) if antecedent else clause
            try:
                yield self._trimmer.trim(unlink(named), False), "clause", whole is None
            except Held:
                continue
        if whole and (len(pattern.units) > 1 or len(self._patterns) < _MANY_PATTERNS):
            for short in self._trimmer.shortenings(whole):
                yield short, "shortened", False

    def _add(self, pattern: Pattern, words: list[Word], origin: str, stands_for: bool) -> None:
        units, holds = self._evidence.units, self._evidence.holds
        try:
            self._form.check(words, pattern, whole=origin == "sentence")
            template = draft(words, units[pattern.units[0]], origin, self._conditioner)
            # A writer's slip must not count as a source.
            met = [holds(condition) for condition in template.parsed_conditions()]
            true = [n for n in pattern.units if all(flags[units[n].view] for flags in met)]
            if len(true) < len(pattern.units) / 2:
                raise Held(Reason.CONTRADICTED)
        except Held as held:
            if origin in _ORIGINS[:2]:
                self._hold(pattern, words, held)
            return
        key = template.template_id
        known = self._found.templates.get(key)
        if not known or known.reason or _ORIGINS.index(origin) < _ORIGINS.index(known.origin):
            self._found.templates[key], self._sound[key] = template, Sound(words, pattern)
        if _is_near(words, pattern, origin):
            self._near_source.add(key)
        if not pattern.flat and points_back(words):
            self._found.pointing_back.add(key)
        self._found.uses += [Use(unit, key, stands_for) for unit in true]

    def _hold(self, pattern: Pattern, words: list[Word], held: Held) -> None:
        template = draft(
            words, self._evidence.units[pattern.units[0]], "sentence", self._conditioner
        )
        template.hold(held)
        if self._found.templates.setdefault(template.template_id, template).reason:
            self._found.uses += [Use(unit, template.template_id, False) for unit in pattern.units]
