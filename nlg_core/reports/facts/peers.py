"""Ranks and shares among the entities of one period."""

import numpy as np

from nlg_core.reports.facts.windows import Flags, Floats
from nlg_core.work.coded import Codes


def whole_periods(periods: Codes, entities: Codes, fewest: int) -> Flags:
    """Marks the periods that have `fewest` entities, and every one of the period before.

    Rows are in order of entity and then period. Of a part of the table, nothing is the largest.
    """
    counts = np.bincount(periods)
    stays = (entities[1:] == entities[:-1]) & (periods[1:] == periods[:-1] + 1)
    stayed = np.bincount(periods[1:][stays], minlength=len(counts))
    before = np.concatenate([[0, 0], counts[1:-1]])[: len(counts)]  # period 0 stands for none
    return np.asarray((counts >= max(2, fewest)) & (stayed == before))


def among_peers(function: str, values: Floats, periods: Codes, whole: Flags) -> Floats:
    """A function's value for each row. There is none where a peer's value is missing."""
    counts, totals = np.bincount(periods)[periods], np.bincount(periods, values)[periods]
    if function == "share":  # of a total that has losses in it, a share means nothing
        positive = (np.bincount(periods, values < 0)[periods] == 0) & (totals > 0)
        found = values / np.where(positive, totals, np.nan)
    elif function.startswith("rank"):
        found = _ranks(-values if function == "rank" else values, periods)
    else:
        found = totals / (counts if function == "peer_average" else 1)
    return np.where(whole[periods] & ~np.isnan(totals), found, np.nan)


def _ranks(values: Floats, periods: Codes) -> Floats:
    """From 1 for the least. Those that tie have none, since neither is "the largest"."""
    order = np.lexsort((values, periods))
    values, periods = values[order], periods[order]
    ties = (values[1:] == values[:-1]) & (periods[1:] == periods[:-1])
    places = np.arange(len(order)) - periods.searchsorted(periods) + 1.0
    places[np.append(ties, False) | np.append(False, ties)] = np.nan
    ranks = np.empty(len(order))
    ranks[order] = places
    return ranks
