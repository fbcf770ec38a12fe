"""Try the learner's rules on each phrase that has one of their words, and keep those that hold.

The learner also finds habits, such as a word that goes with strong winds. Only what a phrase states
is kept here, since a text that breaks a habit is not wrong.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nlg_core.reports.check.verify.model import Rule
from nlg_core.reports.check.verify.wording import IF, outcome_of, ruled_word
from nlg_core.reports.check.verify.words import SENSES, sense_of
from nlg_core.reports.language.expressions import Facts
from nlg_core.reports.learn import thresholds

_SELDOM = 0.15  # of a phrase's rate where it is true; below it, a use is a writer's slip
_TELLING = 3  # uses that an outcome would have had by chance, for their lack to show anything
_MOST_OUTCOMES = 2  # that one phrase can state, such as "cheap" for `cheap` and `less than £20`


class _Fit(NamedTuple):
    """How a phrase's uses fall among a subject's outcomes."""

    gain: float  # in log likelihood, less the cost of the outcomes
    subject: str
    uses: np.ndarray


class RuleCounts:
    """The rows of the history that have each phrase. A row is a text, or one of its items."""

    def __init__(self, rows: Sequence[Facts], subjects: set[str]) -> None:
        self.outcomes: dict[str, list[str]] = {}
        self._codes, self._chances = {}, {}
        for subject in subjects:
            found = [outcome_of(subject, facts) or "" for facts in rows]
            names, codes = np.unique(["", *found], return_inverse=True)
            self.outcomes[subject], self._codes[subject] = names[1:].tolist(), codes[1:]
            self._chances[subject] = np.bincount(codes[1:], minlength=len(names))[1:]
        self._rows: dict[str, set[int]] = defaultdict(set)
        self._meant: dict[str, set[str]] = defaultdict(set)

    def add(self, phrases: Sequence[str], row: int, subjects: set[str]) -> None:
        """Count one word of a text, with the subjects that it may state."""
        for phrase in phrases:
            self._rows[phrase].add(row)
            self._meant[phrase] |= subjects

    def rules(self) -> dict[str, Rule]:
        """For each phrase, the subject that explains its uses best, if one does.

        The learner's word for it is taken where the word alone has that rule, or writes the value.
        Any other phrase must be predicted, or it may only go with the subject.
        """
        fields, found = {s for s in self._codes if not s.startswith(IF)}, dict[str, Rule]()
        for phrase in sorted(self._rows, key=len):
            meant, rows = self._meant[phrase], np.fromiter(self._rows[phrase], np.intp)
            if not meant or len(rows) < thresholds.FEWEST:
                continue
            best = max((self._fit(subject, rows) for subject in meant | fields), key=_rank)
            if rule := self._rule(best, len(meant)):
                word = ruled_word(phrase)
                alone = found.get(f"[{word}]", rule if phrase == f"[{word}]" else None)
                known = word in rule.true_of or (alone and alone.subject == rule.subject)
                is_meant = rule.subject in meant and bool(known or sense_of(word) or word in SENSES)
                found[phrase] = rule._replace(is_meant=is_meant or rule.is_predicted)
        return found

    def _fit(self, subject: str, rows: np.ndarray) -> _Fit:
        chances = self._chances[subject]
        uses = np.bincount(self._codes[subject][rows], minlength=len(chances) + 1)[1:]
        apart = sum(map(_likelihood, uses.tolist(), chances.tolist()))
        gain = apart - _likelihood(int(uses.sum()), int(chances.sum())) - len(chances)
        # "Rose" is a statement that one figure is the greater, and not that it isn't the less.
        denied = subject.startswith(IF) and uses[-1:].sum() < thresholds.MOSTLY * uses.sum()
        return _Fit(-math.inf if denied else gain, subject, uses)

    def _rule(self, fit: _Fit, tried: int) -> Rule | None:
        subject, uses = fit.subject, fit.uses
        chances, names = self._chances[subject], np.array(self.outcomes[subject])
        if uses.sum() < thresholds.FEWEST or fit.gain == -math.inf:
            return None
        # Counting some texts more keeps an outcome that has one or two from setting the rate.
        best = (uses / (chances + 2)).max()
        share = uses / chances / best
        true = share >= thresholds.USUAL
        unclear = ~true & (share > _SELDOM)
        if subject.startswith(IF):
            true, unclear = names == "yes", np.zeros(len(names), bool)
        elif true.sum() + unclear.sum() > 1:
            unclear |= ~true & (chances * best < _TELLING)
        allowed, common = true | unclear, chances * best >= _TELLING
        met, by_luck = uses[allowed].sum() / uses.sum(), chances[allowed].sum() / chances.sum()
        least = thresholds.RIGHT if subject.startswith(IF) else thresholds.ALWAYS
        if met < least or (true & (common | (uses > 1))).sum() > _MOST_OUTCOMES:
            return None
        if thresholds.surprise(uses.sum(), met, by_luck) < thresholds.NEAR_COST + math.log(tried):
            return None
        right, purity = uses[true].sum(), uses[true].sum() / (uses.sum() + 1)
        predicted = (
            right >= thresholds.ALWAYS * chances[true].sum() and purity >= thresholds.PREDICTED
        )
        listed = names[true].tolist(), names[unclear].tolist()
        return Rule(subject, *listed, round(float(purity), 4), True, bool(predicted))


def _rank(fit: _Fit) -> tuple[float, str]:
    return round(fit.gain, 6), fit.subject


def _likelihood(hits: int, trials: int) -> float:
    """Of so many hits, at the rate that suits them best."""
    return sum(n * math.log(n / trials) for n in (hits, trials - hits) if n > 0)
