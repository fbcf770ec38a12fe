"""Run the five tests on a proposal. All are run, so that a person can see each one's result."""

from collections.abc import Sequence

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import ITEM
from nlg_core.reports.learn.admit.bearers import Bearers
from nlg_core.reports.learn.admit.child_rows import ChildRows
from nlg_core.reports.learn.admit.claims import misses_its_scale
from nlg_core.reports.learn.admit.conditions import Conditioner
from nlg_core.reports.learn.admit.entailment import Entailment
from nlg_core.reports.learn.admit.form import Form
from nlg_core.reports.learn.admit.join import JoinTest
from nlg_core.reports.learn.admit.moves import visible_moves
from nlg_core.reports.learn.admit.narrow_synonyms import NarrowSynonyms
from nlg_core.reports.learn.admit.phrase import PhraseTest, Support
from nlg_core.reports.learn.admit.precedents import Precedents
from nlg_core.reports.learn.admit.proposal import Admission, Cut, Proposal
from nlg_core.reports.learn.admit.ranks import Ranks
from nlg_core.reports.learn.admit.scope import ScopeTest
from nlg_core.reports.learn.admit.slot import SlotTest
from nlg_core.reports.learn.admit.slot_contexts import SlotContexts
from nlg_core.reports.learn.admit.slot_links import SlotLinks
from nlg_core.reports.learn.admit.small_words import SmallWords
from nlg_core.reports.learn.admit.subject_kinds import SubjectKinds
from nlg_core.reports.learn.admit.synonym import SynonymTest
from nlg_core.reports.learn.admit.usage import Usage
from nlg_core.reports.learn.admit.value_shapes import ValueShapes
from nlg_core.reports.learn.admit.values import Values
from nlg_core.reports.learn.admit.zeros import Zeros
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.rules import RuleFinder
from nlg_core.reports.learn.sentences.tree import is_time
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.reasons import Fault, Reason, Test
from nlg_core.settings.reports import ReportSettings


def _only_tests_an_item(condition: Condition) -> bool:
    return all(ITEM in name for name in condition.inputs) and condition.holds({})


class Judge:
    """The history, counted once. Judging a proposal changes nothing."""

    def __init__(
        self,
        patterns: Sequence[Pattern],
        proposed: Sequence[Pattern],
        usage: Usage,
        finder: RuleFinder,
        entailment: Entailment,
        settings: ReportSettings,
    ) -> None:
        """`patterns` are the whole history, and `proposed` those that proposals will come from."""
        self._evidence = usage.evidence
        self.usage, self._off = usage, settings.checks_off
        self.joins, self._form = JoinTest(patterns, usage), Form(patterns, usage, self._off)
        self._slots, self._bearers = SlotTest(patterns, usage, finder), Bearers(usage)
        self._phrases = phrases = PhraseTest(patterns, usage, settings)
        self._known = {id(p.words): phrases.check(p.words, p.flat) for p in proposed}
        self.proposed = proposed
        self._synonyms = SynonymTest(proposed, list(self._known.values()), usage, entailment)
        self._scope = ScopeTest(patterns, usage, phrases.labels, finder.features)
        self._rows = ChildRows(usage, phrases.labels, finder)
        self._zeros, self._small = Zeros(patterns, usage), SmallWords(patterns, usage, finder)
        self._contexts = SlotContexts(patterns, usage.evidence, finder.features)
        self._ranks, values = Ranks(usage), Values(patterns, usage, finder.features)
        self._conditioner = Conditioner(usage, values, ValueShapes(patterns, usage.evidence))
        self._narrow = NarrowSynonyms(usage, finder)
        links = SlotLinks(patterns, usage, finder.features)
        self._precedents, self._kinds = Precedents(links), SubjectKinds(links)

    def admit(self, proposal: Proposal, units: Sequence[int]) -> Admission:
        """`units` are the sentences that gave the proposal."""
        words, evidence = proposal.words, self._evidence
        support = self._known.get(id(words)) or self._phrases.check(words, proposal.flat)
        unit, rows = evidence.units[units[0]], evidence.unit_rows[units]
        given = self._scope_of(proposal, units, support)
        conditions, doubts = self._conditioner.of(words, given), self._doubts(words, support)
        # Without its gloss a time is the same place to a reader, and the source was tried there.
        glossed = (j.at for j in proposal.joins if j.cut is Cut.GLOSS and is_time(words[j.at - 1]))
        alike = {at + n for at in glossed for n in range(-1, 3)}
        slots = (found for found in self._slots.check(words, conditions) if found[0] not in alike)
        claims = self._rows.check(words, unit, support, conditions)
        for reason, found in ((Reason.PLACE, slots), (Reason.ROW, claims)):
            for index, needed in found:
                if needed is None:
                    doubts[index] = reason
                elif needed:
                    given.update(needed)
                    conditions = self._conditioner.of(words, given)
        if Reason.COMPARISON.id not in self._off:
            unscaled = misses_its_scale(words, conditions, evidence.profile)
            doubts.update(dict.fromkeys(unscaled, Reason.COMPARISON))
        if not unit.item:  # to the whole record, every cell of "the row" is blank
            conditions = tuple(c for c in conditions if not _only_tests_an_item(c))

        # A writer's slip must not count as a source.
        met = np.logical_and.reduce([rows >= 0, *(evidence.holds(c)[rows] for c in conditions)])
        faults = [
            Fault(
                doubts[n], str(words[n].slot or words[n].text) * (doubts[n] is not Reason.NO_FACT)
            )
            for n in sorted(doubts, key=lambda n: (not support.roles.core[n], n))
        ]
        faults += [*self.joins.check(proposal), *self._form.check(proposal, units)]
        alone = proposal.origin == "sentence" and evidence.support(rows) == 1
        if alone and Reason.UNFAMILIAR.id not in self._off and not self.joins.is_shared(words):
            faults.append(Fault(Reason.UNFAMILIAR))
        # A table may well keep a phrase to fewer values than its writers did.
        borne = met.any() if support.conditions else met.mean() >= 0.5
        faults += [Fault(Reason.CONTRADICTED)] * (not borne)
        first = {fault.reason.test: fault for fault in reversed(faults)}
        order = (Test.PHRASE, Test.SYNONYM, Test.SLOT, Test.JOIN, Test.SCOPE)
        failed = tuple(first[test] for test in order if test in first)
        return Admission(conditions, failed, doubts, np.array(units)[met].tolist())

    def _scope_of(
        self, proposal: Proposal, units: Sequence[int], support: Support
    ) -> set[Condition]:
        """What held wherever writers had its phrases, and in the texts that gave it."""
        words, ties = proposal.words, self._scope.ties
        item, rows = self._evidence.units[units[0]].item, self._evidence.unit_rows[units]
        found = {Condition(ITEM, "=" if item[1] == 1 else ">", "1")} if item else set()
        found.update(ties.item_numbers(words) if item and item[0] == ITEM and item[1] > 1 else ())
        found |= self._scope.conditions(words, support.roles) | support.conditions
        found.update(self._slots.equalities(words), self._zeros.conditions(words))
        found.update(self._narrow.conditions(words, support.variants))
        found.update(self._contexts.conditions(words))
        found.update(self._precedents.conditions(words), self._kinds.conditions(words))
        found.update(self._small.conditions(words), self._ranks.conditions(words))
        found.update(self._rows.whole_lists(proposal, units), self._rows.kinds(words, units))
        if proposal.origin != "recombined":  # no text had all of it
            found.update(ties.as_seen(words, rows), ties.other_sides(words, rows))
            found.update(ties.yardsticks(words, rows), ties.written_figures(words, rows))
            found.update(ties.shared_figures(words, rows))
            found.update(visible_moves(words, rows, self._evidence))
            found.update(self._slots.twins(words, rows))
        return found

    def can_hold(self, conditions: Sequence[Condition]) -> bool:
        """Whether some record has met all that is asked of each fact, one fact at a time."""
        return self._conditioner.can_hold(conditions)

    def _doubts(self, words: list[Word], support: Support) -> dict[int, Reason]:
        doubts = {
            index: Reason.SYNONYM
            for index, facts in support.variants.items()
            if not self._synonyms.passes(words, index, facts)
        }
        if Reason.BEARER.id not in self._off:
            doubts.update(self._bearers.misread(words, support.roles))
        if Reason.TIME.id not in self._off:
            doubts.update(dict.fromkeys(self._small.unsure_tenses(words), Reason.TIME))
        return doubts | support.faults
