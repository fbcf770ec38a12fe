"""The Scope test for a table of several kinds of thing, where no field gives the kind.

Greek "is spoken in" a country, but not in a book. A record with only a language doesn't show which
it is of, so no rule can. The subject's other records do: a book has had an author.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.slot_links import SlotLinks
from nlg_core.reports.learn.admit.usage import Link
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Flags, Rows, distinct


class SubjectKinds:
    """A kind is named by a field, and has the subjects that had that field in any record."""

    def __init__(self, links: SlotLinks) -> None:
        self._links, evidence = links, links.evidence
        self._subject = subject = evidence.profile.subject or ""
        self._names, self._subjects = links.values(subject)
        self._members: dict[str, Flags] = {}
        self._unshown: dict[str, Flags] = {}  # the members' rows that lack the field
        for name in sorted(evidence.present.keys() & evidence.profile.fields.keys()):
            rows = evidence.present[name]
            members = np.bincount(self._subjects[rows], minlength=len(self._names)) > 0
            members &= self._names != ""
            unshown = members[self._subjects] & ~evidence.flags(rows)
            if unshown.any() and not members.all():
                self._members[name], self._unshown[name] = members, unshown
        self._unusual, self._of_link = cache(self._find_unusual), cache(self._for_link)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """That the subject is of no kind that is kept from these words."""
        return (c for wording in self._links.of(words) for c in self._of_link(*wording))

    def _find_unusual(self, name: str) -> dict[Link, list[str]]:
        """For each common wording of a field, the kinds that writers kept from it.

        It takes much to show that a field's wording goes by kind at all, and then less for which.
        """
        common = self._links.common(name) if self._members else ()
        if not any(self._keeping_out(a, b, thresholds.CONTEXT_COST) for _, a, b in common):
            return {}
        found: dict[Link, list[str]] = {}
        for link, using, among in self._links.common(name):
            while kind := self._keeping_out(using, among, thresholds.NEAR_COST):
                found.setdefault(link, []).append(kind)
                others = ~self._members[kind][self._subjects]
                using, among = using[others[using]], among[others[among]]
        return found

    def _keeping_out(self, using: Rows, among: Rows, cost: float) -> str | None:
        """The kind that most clearly doesn't take a wording, if one doesn't."""
        best, most = None, cost
        for kind, unshown in self._unshown.items():
            if len(own := among[unshown[among]]) < thresholds.FEWEST_TRIALS:
                continue
            members = self._members[kind][self._subjects]
            rest, uses = among[~members[among]], np.count_nonzero(members[using])
            rate = (len(using) - uses) / (len(rest) + 1)
            if uses > thresholds.SELDOM * rate * (len(among) - len(rest)):
                continue
            share = 1 - np.count_nonzero(unshown[using]) / len(own)
            surprise = thresholds.surprise(len(own), share, 1 - rate)
            sides = (len(distinct(self._subjects[rows])) for rows in (own, using))
            if surprise > most and min(sides) >= thresholds.FEWEST:
                best, most = kind, surprise
        return best

    def _for_link(self, name: str, link: Link) -> list[Condition]:
        """A kind that is kept from one wording is not handed to a rival that it never had."""
        unusual, subjects = self._unusual(name), self._subjects[self._links.uses(name, link)]
        rivals = (own for k, own in unusual.items() if self._links.are_rivals(name, link, k))
        kinds = {kind for own in rivals for kind in own if not self._members[kind][subjects].any()}
        if not (kinds := kinds.union(unusual.get(link, ()))):
            return []
        members = np.logical_or.reduce([self._members[kind] for kind in kinds])
        values = tuple(sorted(self._names[members].tolist()))
        found = [Condition(kind, "is empty") for kind in kinds]
        return [*found, Condition(self._subject, "not in", values=values)]
