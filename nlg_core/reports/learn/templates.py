"""Put each sentence's proposals to the judge, and keep the templates with their sources."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.join import RUN, Run, padded
from nlg_core.reports.learn.admit.judge import Judge
from nlg_core.reports.learn.admit.proposal import Admission, Cut, Join, Proposal
from nlg_core.reports.learn.drafts import draft, drop_needless_signs, unlink
from nlg_core.reports.learn.losses import Losses
from nlg_core.reports.learn.propose.clauses import split_clauses
from nlg_core.reports.learn.propose.spans import shortenings, without
from nlg_core.reports.learn.propose.swaps import Sound, recombine, to_years
from nlg_core.reports.learn.sentences.datelines import after_dateline
from nlg_core.reports.learn.sentences.pronouns import name_pronoun, usual_slots
from nlg_core.reports.learn.sentences.references import (
    definite_nouns,
    names_its_fields,
    needs_the_opening,
    points_back,
)
from nlg_core.reports.learn.sentences.tree import is_digit_slot
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import Template
from nlg_core.reports.reasons import Fault, Reason

_ORIGINS = ("sentence", "trimmed", "clause", "shortened", "recombined")
_MANY_PATTERNS = 10_000
_MANY_TEXTS = 200
_MOST_CUTS = 3  # searches for one sentence, each without the words that the last left in doubt
_SLOT_DETAIL = re.compile(r"(?:_\d+)?(?:\|[^{}]*)?\}")  # its number and its steps

Judged = tuple[Proposal, Admission]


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
    presuming: set[str] = field(default_factory=set)  # see `needs_the_opening`
    nouns: dict[str, dict[str, set[str]]] = field(default_factory=dict)  # see `definite_nouns`
    unnamed: set[str] = field(default_factory=set)  # all its slots are figures
    datelined: set[str] = field(default_factory=set)


class Extractor:
    """Keeps what passes, and every whole sentence, if only to show why it is held back."""

    def __init__(self, patterns: Sequence[Pattern], judge: Judge) -> None:
        self._patterns, self._judge, self._evidence = patterns, judge, judge.usage.evidence
        self._subject = self._evidence.profile.subject
        self._slots = usual_slots(self._evidence.units)
        self._found = Extraction(Losses(self._evidence))
        self._years = {
            w.slot.expression
            for p in patterns
            for w in p.words
            if w.slot and w.slot.step("year") is not None
        }
        self._cuts: Counter[Run] = Counter()  # the sentences that were cut between some tokens
        self._cuts_of: dict[str, list[Run]] = defaultdict(list)
        self._sound: dict[str, Sound] = {}
        # Like sentences may give one template, and a rare one has few trials of its slots.
        self._misplaced: Counter[str] = Counter()  # units that failed there, less the rest
        self._by_day: dict[str, str] = {}  # for "in {year}", the template with "on {day}"

    def extract(self) -> Extraction:
        """All templates, those held back included."""
        for pattern in self._patterns:
            self._propose(pattern)
        self._recombine()
        self._found.uses.sort(key=lambda use: use.unit)
        self._hold_unshared()
        return self._found

    def _propose(self, pattern: Pattern) -> None:
        words = drop_needless_signs(pattern.words if pattern.flat else unlink(pattern.words))
        if not words:
            return
        whole = Proposal(words, words, pattern.flat)
        admission = self._judge.admit(whole, pattern.units)
        self._found.losses.note(pattern, words, admission.doubts)
        best = self._trim(whole, admission, pattern)
        if admission.faults:
            self._add(whole, admission, pattern, stands_for=False)
        stated = self._judge.usage.facts(best[0].words if best else ())
        source = self._add(*best, pattern, stands_for=True) if best else ""
        antecedent = self._evidence.units[pattern.units[0]].antecedent
        parted = not pattern.flat and Reason.BEARER not in admission.doubts.values()
        for clause in split_clauses(words, self._subject) if parted else ():
            own = unlink(name_pronoun(clause, self._slots[antecedent]) if antecedent else clause)
            ends = Join(0, Cut.ADJUNCT), Join(len(own), Cut.ADJUNCT)
            proposal = Proposal(own, words, False, "clause", ends)
            if found := own and self._trim(
                proposal, self._judge.admit(proposal, pattern.units), pattern
            ):
                fresh = stated.isdisjoint(self._judge.usage.facts(found[0].words))
                self._add(*found, pattern, stands_for=fresh)
        if best:
            worth_it = len(pattern.units) > 1 or len(self._patterns) < _MANY_PATTERNS
            shorter = shortenings(best[0], self._subject) if worth_it else ()
            for short in shorter:
                self._add_if_sound(short, pattern)
            for by_year in to_years(best[0], self._years):
                if key := self._add_if_sound(by_year, pattern):
                    self._by_day[key] = source

    def _add_if_sound(self, proposal: Proposal, pattern: Pattern) -> str | None:
        if any(self._judge.joins.check(proposal)):
            return None
        judged = self._judge.admit(proposal, pattern.units)
        return None if judged.faults else self._add(proposal, judged, pattern, stands_for=False)

    def _trim(self, whole: Proposal, admission: Admission, pattern: Pattern) -> Judged | None:
        """The proposal itself if it passed, or else the most of it that does."""
        if not admission.faults:
            return whole, admission
        judge, unwanted = self._judge, set(admission.doubts)
        for _ in range(_MOST_CUTS if unwanted and judge.usage.facts(whole.words) else 0):
            further: set[int] = set()
            for proposal, kept in without(whole, unwanted, judge.joins.following):
                if not judge.usage.facts(proposal.words) or any(judge.joins.check(proposal)):
                    continue
                if not (judged := judge.admit(proposal, pattern.units)).faults:
                    return proposal, judged
                if further := {kept[index] for index in judged.doubts}:
                    break
            if not further:
                break
            unwanted |= further
        return None

    def _recombine(self) -> None:
        """Add a form only for what no template says under the same conditions."""
        templates = self._found.templates
        uses = Counter(use.template_id for use in self._found.uses if use.stands_for)
        known = {(t.conditions, *t.says) for t in templates.values() if not t.reason}
        common = [self._sound[key] for key, n in uses.most_common() if n >= thresholds.FEWEST]
        for _ in range(thresholds.MOST_TESTS - 1):
            for proposal, pattern in list(recombine(common, self._subject)):
                judged, unit = self._judge.admit(proposal, pattern.units[:1]), pattern.units[0]
                # No one record had this combination, so it need only be possible.
                faults = tuple(f for f in judged.faults if f.reason is not Reason.CONTRADICTED)
                if faults or not self._judge.can_hold(judged.conditions):
                    continue
                new = draft(proposal, self._evidence.units[unit], judged._replace(faults=()))
                if (new.conditions, *new.says) not in known and new.template_id not in templates:
                    known.add((new.conditions, *new.says))
                    templates[new.template_id] = new
                    self._found.uses.append(Use(unit, new.template_id, False))
                    common.append(Sound(proposal.words, pattern))

    def _hold_unshared(self) -> None:
        """A cut is as much ours as its writer's, so more records must give it than a parser's slip.

        Two must give any sentence of a large corpus without records, where nothing else checks it.
        """
        templates, evidence = self._found.templates, self._evidence
        unchecked = evidence.profile.by_type and evidence.records.max(initial=0) >= _MANY_TEXTS
        shapes = {key: _SLOT_DETAIL.sub("}", found.text) for key, found in templates.items()}
        records: dict[str, set[int]] = defaultdict(set)
        for unit, key, _ in self._found.uses:
            records[shapes[key]].add(evidence.records[evidence.units[unit].view])
        for key, template in templates.items():
            # What was only changed from a day to a year has the standing of its source.
            source = self._by_day.get(key, key) if template.origin == "shortened" else key
            support = len(records[shapes[source]])
            if not template.reason and not self._has_support(source, support, unchecked):
                template.hold(Fault(Reason.RARE))
            elif not template.reason and self._misplaced[key] > 0:
                template.hold(Fault(Reason.PLACE))
        self._found.uses = [
            use._replace(stands_for=False) if templates[use.template_id].reason else use
            for use in self._found.uses
        ]

    def _has_support(self, key: str, records: int, unchecked: bool) -> bool:
        """Enough records must give it, or else make each of its cuts in some other sentence."""
        usage, template = self._judge.usage, self._found.templates[key]
        if template.origin == "recombined":
            return records >= 2 or not unchecked
        facts = usage.facts(self._sound[key].words)
        stating = min((self._evidence.support(usage.rows(fact)) for fact in facts), default=0)
        # "{subject} is {height}" has no word for the other tests to judge.
        bare = len(facts) == 1 and not template.predicates
        if (bare or usage.has_plenty(facts)) and records < min(thresholds.FEWEST, stating):
            return False
        each = min((self._cuts[cut] for cut in self._cuts_of[key]), default=0)
        shared = records >= 2 and max(records, each) >= thresholds.ERRORS * stating
        return shared or (template.origin == "sentence" and not unchecked)

    def _add(
        self, proposal: Proposal, admission: Admission, pattern: Pattern, *, stands_for: bool
    ) -> str:
        """Returns the template's id."""
        template = draft(proposal, self._evidence.units[pattern.units[0]], admission)
        key, found = template.template_id, self._found
        known = found.templates.setdefault(key, template)
        if any(fault.reason is Reason.PLACE for fault in admission.faults):
            self._misplaced[key] += len(pattern.units)
        elif not template.reason:
            self._misplaced[key] -= len(pattern.units)
        if template.reason:
            found.uses += [Use(unit, key, False) for unit in pattern.units if known.reason]
            return key
        if known.reason or _ORIGINS.index(template.origin) <= _ORIGINS.index(known.origin):
            found.templates[key], self._sound[key] = template, Sound(proposal.words, pattern)
        if proposal.origin == "trimmed":
            tokens = padded(proposal.words)
            self._cuts_of[key] = [tuple(tokens[j.at + 1 : j.at + RUN + 2]) for j in proposal.joins]
            self._cuts.update(dict.fromkeys(self._cuts_of[key], len(pattern.units)))
        if not pattern.flat and points_back(proposal.words):
            found.pointing_back.add(key)
        elif not pattern.flat and needs_the_opening(proposal.words):
            found.presuming.add(key)
        found.nouns[key] = definite_nouns(proposal.words)
        unit = self._evidence.units[pattern.units[0]]
        only_figures = all(is_digit_slot(word) for word in proposal.words if word.slot)
        if only_figures and (unit.closed or not unit.flat):
            found.unnamed.add(key)
            # "Banks sold bonds; net sales were $4 million"
            if unit.continues and not names_its_fields(proposal.words):
                found.pointing_back.add(key)
        if not pattern.flat and after_dateline(proposal.words):
            found.datelined.add(key)
        found.uses += [Use(unit, key, stands_for) for unit in admission.sources]
        return key
