"""The learner's one measure of evidence, and the bars that it sets, each with its reason."""

import math

ALWAYS = 0.85
"""Wording is fixed if this share of a field's statements have it, and the rest have no rival."""

PREDICTED = 0.95
"""A rule predicts wording at this rate. Unrelated fields reach 0.93 for wording that none holds."""

RIGHT = 0.9
"""A whole sentence, or a set of synonyms, must be in this share of the texts that it claims."""

EXACT = 0.98
"""A test that this share of a wording's uses pass has no exceptions but slips of the pen."""

PRECISION = 0.85
"""The share of a wording's uses that its rule must cover. Crowd writers slip in a tenth."""

SLIP = 0.25
"""Where wording has under this share of its best rate, its uses are taken for writers' slips."""

USUAL = 0.35
"""A value's phrase in a table takes this share of its statements, or it is a lesser choice."""

SECTION = 0.4
"""A first heading that fewer of the texts have is a headline or a greeting, and no section."""

SELDOM = 0.1
"""Under this share of a word's or a fact's uses, a phrase is not how writers put it."""

ENTAILED = 0.9
"""The chance, by the entailment model, at which one sentence follows from another."""

RIVAL = 0.04
"""Other wording that takes this share of a place is a rival, and no slip."""

MOSTLY = 0.6
"""A clear majority, for habits whose misreading costs style or silence, but never truth."""

CUE = 0.8
"""A word belongs to a field if this share of its uses are beside that field."""

RELIABLE = 0.7
"""A place may be a field's if this share of it has the field's value, or one near it."""

FEWEST = 3
"""Distinct records, entities or periods that make a habit. Two can be one text, pasted."""

FEWEST_TRIALS = 5
"""Uses of a place, from which to say whose place it is."""

PLENTY = 1500
"""Sentences that state a field. With so many, wording seen only once is more likely a slip."""

RAREST = 0.004
"""Wording that fewer of a field's records have is more likely a slip than a choice."""

ERRORS = 0.01
"""Under this share of its rarest word's uses, a run of words may be a slip, or a parser's."""

NEAR_COST = 2.5
"""The surprise that a test of the sentence's own fields must give: one chance in twelve."""

FAR_COST = 5.0
"""The same for any other test or formula, beyond the log of how many were tried."""

CONTEXT_COST = 2 * FAR_COST
"""The same for the words beside a slot, since a corpus has thousands of such contexts."""

MOST_TESTS = 3
"""In one `and` of a rule. Longer rules fit the history, and nobody can check them."""


def surprise(uses: float, share: float, expected: float) -> float:
    """Minus the log of the chance that this share of the uses, or more, comes by luck."""
    expected = max(expected, 1e-3)
    if share <= expected:
        return 0.0
    rest = (1 - share) * math.log((1 - share) / (1 - expected)) if share < 1 else 0.0
    return uses * (share * math.log(share / expected) + rest)
