"""Turn each pattern into its templates: whole or trimmed, clause by clause, and shortened."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language.conditions import write_conditions
from nlg_core.reports.language.template import template_id
from nlg_core.reports.templates.clauses import split_clauses
from nlg_core.reports.templates.drafts import Draft, Drafter, unlink
from nlg_core.reports.templates.evidence import Evidence
from nlg_core.reports.templates.fit import Fit
from nlg_core.reports.templates.model import Template, says_of
from nlg_core.reports.templates.pronouns import name_pronoun, usual_slots
from nlg_core.reports.templates.support import Support
from nlg_core.reports.templates.tree import token
from nlg_core.reports.templates.trim import Held, Trimmer
from nlg_core.reports.templates.units import Pattern

_ORIGINS = ("sentence", "trimmed", "clause", "shortened")
_PLENTY = 1500  # sentences that state a field; then wording seen only once is more likely a slip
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

    templates: dict[str, Template] = field(default_factory=dict)
    uses: list[Use] = field(default_factory=list)
    pointing_back: set[str] = field(default_factory=set)


def _runs(tokens: list[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(tokens[start:] for start in range(min(length, len(tokens)))), strict=False)


class Extractor:
    """Applies trimming and drafting to every pattern."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence, support: Support) -> None:
        self._patterns, self._evidence = patterns, evidence
        self._trimmer = Trimmer(patterns, support)
        self._drafter = Drafter(evidence.units, evidence.profile, Fit(evidence))
        self._slots = usual_slots(evidence.units)
        self._stated = Counter(token(w) for unit in evidence.units for w in unit.words if w.slot)
        self._runs: Counter[tuple[str, ...]] = Counter()
        for pattern in patterns if sum(n >= _PLENTY for n in self._stated.values()) > 1 else ():
            tokens = ["", *map(token, pattern.words), ""]
            for run in {*_runs(tokens, 3), *_runs(tokens, 5)}:
                self._runs[run] += len(pattern.units)
        self._found = Extraction()

    def extract(self) -> Extraction:
        """All templates, those held back included."""
        for pattern in self._patterns:
            for words, origin, stands_for in self._derive(pattern):
                self._add(pattern, words, origin, stands_for)
        self._found.uses.sort(key=lambda use: use.unit)
        if self._evidence.profile.by_type and self._evidence.records.max(initial=0) >= _MANY_TEXTS:
            self._hold_unshared()
        return self._found

    def _hold_unshared(self) -> None:
        """With no record to check it by, one text's wording is a claim about its own subject."""
        templates, evidence = self._found.templates, self._evidence
        shapes = {key: _SLOT_DETAIL.sub("}", found.text) for key, found in templates.items()}
        records: dict[str, set[int]] = defaultdict(set)
        for unit, key, _ in self._found.uses:
            records[shapes[key]].add(evidence.records[evidence.units[unit].view])
        for key, template in templates.items():
            if not template.reason and len(records[shapes[key]]) < 2:
                template.reason = "only one text has it, and no record shows that it fits others"
        self._found.uses = [
            use._replace(stands_for=False) if templates[use.template_id].reason else use
            for use in self._found.uses
        ]

    def _derive(self, pattern: Pattern) -> Iterator[tuple[list[Word], str, bool]]:
        words = pattern.words if pattern.flat else unlink(pattern.words)
        whole = None
        try:
            whole = self._trimmer.trim(words, pattern.flat)
            yield whole, "sentence" if whole is words else "trimmed", True
        except Held as held:
            self._hold(pattern, words, str(held))
        if pattern.flat:
            return
        antecedent = self._evidence.units[pattern.units[0]].antecedent
        for clause in split_clauses(words, self._evidence.profile.subject):
            named = name_pronoun(clause, self._slots[antecedent]) if antecedent else clause
            try:
                yield self._trimmer.trim(unlink(named), False), "clause", whole is None
            except Held:
                continue
        if whole and (len(pattern.units) > 1 or len(self._patterns) < _MANY_PATTERNS):
            for short in self._trimmer.shortenings(whole, self._evidence.profile.subject):
                yield short, "shortened", False

    def _add(self, pattern: Pattern, words: list[Word], origin: str, stands_for: bool) -> None:
        units, holds = self._evidence.units, self._evidence.holds
        try:
            if not pattern.flat:
                self._check_familiar(words, 3 if origin == "sentence" else 5)
            draft = self._drafter.draft(words, units[pattern.units[0]])
            # A writer's slip must not count as a source.
            true = [
                n for n in pattern.units if all(holds(c)[units[n].view] for c in draft.conditions)
            ]
            if len(true) < len(pattern.units) / 2:
                raise Held("its own records don't meet its conditions")
        except Held as held:
            if origin in _ORIGINS[:2]:
                self._hold(pattern, words, str(held))
            return
        key = template_id(draft.text, draft.conditions)
        template = self._found.templates.get(key)
        if (
            not template
            or template.reason
            or _ORIGINS.index(origin) < _ORIGINS.index(template.origin)
        ):
            self._found.templates[key] = _template(key, draft, origin)
        if draft.points_back:
            self._found.pointing_back.add(key)
        self._found.uses += [Use(unit, key, stands_for) for unit in true]

    def _check_familiar(self, words: list[Word], length: int) -> None:
        """With plenty to choose from, refuse a run of words that is a slip or a bad cut."""
        tokens = ["", *map(token, words), ""]
        if self._runs and all(self._stated[t] >= _PLENTY for t in tokens if t.startswith("{")):
            for run in _runs(tokens, length):
                if self._runs[run] < 3:
                    raise Held(f'"{" ".join(run).strip()}" is wording that hardly anyone used')

    def _hold(self, pattern: Pattern, words: list[Word], reason: str) -> None:
        draft = self._drafter.as_it_stands(words, self._evidence.units[pattern.units[0]])
        key = template_id(draft.text, draft.conditions)
        if key not in self._found.templates:
            self._found.templates[key] = _template(key, draft, "sentence")
            self._found.templates[key].reason = reason
        if self._found.templates[key].reason:
            self._found.uses += [Use(unit, key, False) for unit in pattern.units]


def _template(key: str, draft: Draft, origin: str) -> Template:
    return Template(
        template_id=key,
        text=draft.text,
        conditions=write_conditions(draft.conditions),
        says=says_of(draft.text, [*draft.worded, *draft.compares]),
        worded=list(draft.worded),
        topic=draft.topic,
        origin=origin,
        predicates=list(draft.predicates),
        relations=list(draft.relations),
    )
