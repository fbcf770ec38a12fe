"""The Slot test where a slot often loses its place, to other fields or to another factor.

A narrow context can make any slot look right, so these tests leave out what would beg the question.
"""

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.trials import Trials
from nlg_core.reports.learn.rules.evidence import Evidence, Flags, Rows
from nlg_core.reports.learn.rules.rules import Population, RuleFinder

Needed = tuple[Condition, ...] | None  # further conditions, or None where none will do
Context = tuple[str, ...]


class Contests:
    """`meeting` marks the trials that a slot could take part in, and that meet its conditions."""

    def __init__(self, evidence: Evidence, finder: RuleFinder) -> None:
        self._evidence, self._finder = evidence, finder

    def with_rivals(
        self, slot: Slot, rivals: frozenset[str], trials: Trials, context: Context, meeting: Flags
    ) -> Needed:
        """Where other fields stand in its place too, a few wins may be the toss of a coin.

        So the place must be clearly its own, or a rival's that it must then equal, or go by a rule.
        """
        name, (tried, won) = slot.expression, trials.results(slot, rivals)
        tried = tried & trials.slotted
        if np.count_nonzero(tried & ~won) < 2 or won[tried].mean() >= thresholds.PREDICTED:
            return ()
        # In "{home} beat {away}", each would vouch for the other.
        apart = tuple(key for key in context if not any(f"{{{r}}}" in key for r in rivals))
        steps = [s for own in (tried, tried & meeting) for s in trials.narrowings(own, apart)]
        for step in filter(np.any, steps):
            records = self._evidence.support(trials.rows[step])
            for other in (name, *sorted(rivals)):
                right = trials.results(Slot(other, slot.steps), (rivals | {name}) - {other})[1]
                share = right[step].mean()
                clear = thresholds.surprise(records, share, 0.5) > thresholds.FAR_COST
                if share >= thresholds.RIGHT and clear:
                    return (Condition(min(name, other), "=", max(name, other)),) * (other != name)
        ruled = (self.where_it_wins(slot, trials.rows[step], won[step]) for step in steps)
        return next(filter(None, ruled), None)

    def with_factors(self, slot: Slot, trials: Trials, context: Context, meeting: Flags) -> Needed:
        """A factor may go by a class, whatever else the sentence has: bushels of corn or wheat."""
        won, worded = trials.results(slot, None)[1], tuple(k for k in context if "{" not in k)
        alike = trials.narrowed(meeting & (won | ~trials.slotted), worded)
        misses = np.count_nonzero(alike & ~won)
        if misses < max(thresholds.FEWEST_TRIALS, thresholds.USUAL * alike.sum()):
            return ()
        return self.where_it_wins(slot, trials.rows[alike], won[alike]) or None

    def where_it_wins(self, slot: Slot, rows: Rows, won: Flags) -> tuple[Condition, ...]:
        """A test that tells the wins from the losses: the high by day, and the low by night."""
        evidence, wins = self._evidence, np.unique(rows[won])
        if len(wins) < thresholds.FEWEST_TRIALS:
            return ()
        population = Population(evidence.flags(rows), self._finder)
        costs = self._finder.costs(frozenset(inputs(slot.expression)))
        split = self._finder.best_split(wins, population, costs, needed=True)
        if not split or won[split.passing[rows]].mean() < thresholds.PREDICTED:
            return ()
        return split.feature.conditions(split.admitted, wins)
