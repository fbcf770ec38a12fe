"""The features of a corpus: its fields and the catalogue's facts, in levels that rules test."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np

from nlg_core.reports.facts.catalogue import Catalogue
from nlg_core.reports.facts.periods import position
from nlg_core.reports.fields.pairs import pair_name
from nlg_core.reports.fields.profile import Field
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.english import SHARES
from nlg_core.reports.language.expressions import as_number, field_of, inputs, split
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Evidence, Rows, distinct
from nlg_core.reports.learn.rules.features import Feature, Kind
from nlg_core.reports.learn.rules.orders import category_pairs
from nlg_core.reports.learn.rules.splits import FOLDS
from nlg_core.reports.learn.sentences.tree import is_in

_MOST_VALUES = 40  # with more, a field names things, and is no class of them
_MOST_LEVELS = 250
_ERAS = 10
_MOST_DATES = 6
_FEWEST_REVISED = 10  # distinct values, since small counts are often the same
_FLAGS = {"no": 1, "yes": 2}
_CONSTANT = 0.8  # of the entities or periods that have several records


def find_features(evidence: Evidence, together: Collection[tuple[str, ...]]) -> list[Feature]:
    """`together` has the facts that writers combine in one figure, or put side by side."""
    catalogue = Catalogue(evidence.table, evidence.profile)
    features = [*_of_fields(evidence), *_of_pairs(evidence, catalogue, together)]
    features += [*_of_orders(evidence), *_of_slots(evidence, catalogue), *_of_context(evidence)]
    features += [*_of_dates(evidence), *_of_revisions(evidence)]
    features = [f for f in features if f.kind == "sign" or _varies(f)]
    eras = _eras(evidence)
    for feature in features:
        feature.groups = _groups(feature, evidence)
        # An entity's writers repeat themselves, so a rule must hold of entities that it never saw.
        by_entity = feature.groups is evidence.records and evidence.entities.max() >= 2 * FOLDS
        feature.folds = (evidence.entities if by_entity else feature.groups) % FOLDS
        if eras and feature.is_ordered:
            feature.drifts = _drifts(feature, eras[0])
            feature.eras = tuple(replace(era, folds=feature.folds) for era in eras)
        filled = (len(evidence.present.get(name, ())) for name in sorted(feature.reads))
        feature.lacking = tuple(
            name
            for name, count in zip(sorted(feature.reads), filled, strict=True)
            if count < len(evidence.facts) and not feature.codes.all()
        )
    return features


def _eras(evidence: Evidence) -> list[Feature]:
    """Time as a few stretches, any of which wording may keep to, and as one span of any length."""
    places = np.array([position(text.record.period) for text in evidence.texts], float)
    periods, ranks = np.unique(places, return_inverse=True)
    if np.isnan(places).any() or len(periods) < 2 * _ERAS:
        return []
    cuts: dict[Kind, int] = {"value": _ERAS, "range": min(len(periods), _MOST_LEVELS)}
    return [
        Feature(kind, "", "", frozenset(), (ranks * n // len(periods) + 1).astype(np.uint8), n + 1)
        for kind, n in cuts.items()
    ]


def _drifts(feature: Feature, eras: Feature) -> bool:
    """Whether the stretch of time accounts for most of how a number varies."""
    known = feature.codes > 0
    levels, times = feature.codes[known].astype(float), eras.codes[known]
    means = np.bincount(times, levels) / np.maximum(np.bincount(times), 1)
    return bool(known.any() and means[times].var() > levels.var() / 2)


def _varies(feature: Feature) -> bool:
    return (
        len(
            np.unique(
                feature.codes[(feature.codes > 0) | (feature.kind == "value" or feature.none)]
            )
        )
        > 1
    )


def _is_code(field: Field) -> bool:
    """A number with few values and a leading zero is a code, or an hour on a clock."""
    return field.type == "number" and any(re.match(r"0\d", value) for value in field.values)


def _of_fields(evidence: Evidence) -> Iterator[Feature]:
    for name, field in evidence.profile.fields.items():
        if name not in evidence.present or evidence.is_key(name):
            continue
        reads, filled = frozenset([name]), evidence.flags(evidence.present[name])
        classes = field.type not in ("number", "list") and 0 < len(field.values) <= _MOST_VALUES
        if not classes and not _is_code(field):
            yield Feature("presence", name, name, reads, filled.astype(np.uint8) + 1, 3)
            if field.type == "number":
                yield _range("range", name, name, evidence)
                yield _sign(f"{name} ~ 0", name, "0", evidence)
            elif field.type in ("list", "rows"):
                yield _range("range", name, f"count({name})", evidence)
            elif field.type in ("text", "category"):
                yield from _of_marks(name, evidence)
        else:
            places = {value.casefold(): code for code, value in enumerate(field.values, 1)}
            found = [places.get(str(facts.get(name, "")).casefold(), 0) for facts in evidence.facts]
            codes, values = np.array(found, np.uint8), tuple(field.values)
            size = len(values) + 1
            yield Feature("value", name, name, reads, codes, size, values=values, none=classes)


def _of_marks(name: str, evidence: Evidence) -> Iterator[Feature]:
    """The marks that often stand in a column of figures, such as `T` for a trace."""
    cells = Counter(str(evidence.facts[row][name]) for row in evidence.present[name])
    marks = {cell: n for cell, n in cells.items() if as_number(cell) is None}
    common = (cell for cell, n in marks.items() if n > thresholds.FEWEST and cell.isalpha())
    for mark in sorted(common) if sum(marks.values()) < cells.total() / 2 else ():
        codes = evidence.flags(evidence.present[name]).astype(np.uint8)
        codes += evidence.holds(Condition(name, "in", values=(mark,)))
        yield Feature("mark", name, name, frozenset([name]), codes, 3, values=(mark,))


def _amounts(evidence: Evidence) -> list[str]:
    """The numeric fields that measure something, and are no keys or codes."""
    return [
        name
        for name, field in evidence.profile.fields.items()
        if field.type == "number" and name in evidence.present
        if not (evidence.is_key(name) or _is_code(field))
    ]


def _of_pairs(
    evidence: Evidence, catalogue: Catalogue, together: Collection[tuple[str, ...]]
) -> Iterator[Feature]:
    profile, present, numeric = evidence.profile, evidence.present, _amounts(evidence)
    for a, b, loose in catalogue.comparisons(numeric, sorted(present), together):
        sign = replace(_sign(pair_name(a, b), a, b, evidence), loose=loose)
        if sign.codes.any():
            yield sign
        for function in ("difference", "change") if sign.codes.any() and not sign.loose else ():
            yield _range("size", sign.fact, f"abs({function}({a}, {b}))", evidence)
    for name in numeric:
        if (before := f"previous({name})") in present and (profile.fields[name].low or 0) <= 0:
            yield _sign(f"{before} ~ 0", before, "0", evidence)
        if (profile.fields[name].low or 0) < 0 < (profile.fields[name].high or 0):
            yield _range("size", f"{name} ~ 0", f"abs({name})", evidence)


def _of_revisions(evidence: Evidence) -> Iterator[Feature]:
    """A field that often repeats another's last value is that value, revised or not."""
    for revised, name in permutations(_amounts(evidence), 2):
        if (before := f"previous({name})") in evidence.present:
            own = evidence.numbers(revised)
            same = own == evidence.numbers(before)
            by_chance = (own == evidence.numbers(name)).mean() >= thresholds.SELDOM
            often = same.mean() >= thresholds.SLIP and len(np.unique(own[same])) > _FEWEST_REVISED
            if often and not by_chance:
                yield _sign(f"{revised} ~ {before}", revised, before, evidence)


def _of_context(evidence: Evidence) -> Iterator[Feature]:
    """Runs, records and ranks. That there is no run is a case like any other."""
    for name in sorted(evidence.present):
        kind = fact.kind if (fact := context_fact(name)) else None
        if kind == "flag":
            codes = np.array(
                [_FLAGS.get(str(facts.get(name)), 0) for facts in evidence.facts], np.uint8
            )
            yield Feature(
                "value", name, name, frozenset([name]), codes, 3, values=(*_FLAGS,), none=True
            )
        elif kind in ("count", "rank", "share"):
            yield replace(_range("range", name, name, evidence), none=kind != "share")


def _of_dates(evidence: Evidence) -> Iterator[Feature]:
    """The time of day, and which of two days comes first: a letter "was" or "will be" sent."""
    fields = evidence.profile.fields
    dates = [name for name in fields if fields[name].type == "date" and name in evidence.present]
    for name in dates[:_MOST_DATES]:
        yield _range("range", name, f"hour({name})", evidence)
    for a, b in combinations(dates[:_MOST_DATES], 2):
        sign = _sign(pair_name(a, b), f"hours_between({a}, {b})", "0", evidence)
        if min(np.count_nonzero(sign.codes == level) for level in (1, 3)) > thresholds.FEWEST:
            yield sign


def _of_slots(evidence: Evidence, catalogue: Catalogue) -> Iterator[Feature]:
    """The sign of each adjusted change in a slot, and whether a part is over half its whole."""
    slots = sorted({w.slot.expression for unit in evidence.units for w in unit.words if w.slot})
    for expression in slots:
        function, arguments = split(expression)
        if function in ("change", "difference") and split(arguments[0])[0]:
            yield _sign(f"{expression} ~ 0", expression, "0", evidence)
    said = set[str]()
    for unit in (u for u in evidence.units if any(is_in(word, SHARES) for word in u.words)):
        own = [word.slot.expression for word in unit.words if word.slot]
        said.update(name for slot in own or slots for name in inputs(slot))
    for share, half, loose in catalogue.majorities(_amounts(evidence), said):
        sign = replace(_sign(f"{share} ~ {half}", share, half, evidence), loose=loose)
        if min(np.count_nonzero(sign.codes == level) for level in (1, 3)) > thresholds.FEWEST:
            yield sign


def _of_orders(evidence: Evidence) -> Iterator[Feature]:
    """Two categories are the same or not, and where their values have an order, one is ahead."""
    for a, b in category_pairs(evidence.profile):
        if a not in evidence.present or b not in evidence.present or evidence.is_key(a):
            continue
        same, other = (evidence.holds(Condition(a, sign, b)) for sign in ("=", "!="))
        codes = (2 * same + other).astype(np.uint8)
        yield Feature("sign", pair_name(a, b), a, frozenset((a, b)), codes, 3, b)
        if field_of(b) in evidence.profile.places:
            turn = _sign(pair_name(a, b), f"turn(place({a}), place({b}))", "0", evidence)
            turn.reads = frozenset((a, b))
            yield turn


def _sign(fact: str, left: str, right: str, evidence: Evidence) -> Feature:
    signs = np.sign(evidence.numbers(left) - evidence.numbers(right)) + 2
    reads = frozenset(inputs(left) + inputs(right))
    return Feature("sign", fact, left, reads, np.nan_to_num(signs).astype(np.uint8), 4, right)


def _range(kind: Kind, fact: str, expression: str, evidence: Evidence) -> Feature:
    numbers = evidence.numbers(expression)
    known = numbers[~np.isnan(numbers)]
    edges = np.unique(known)
    if len(edges) > _MOST_LEVELS:
        edges = np.unique(
            np.quantile(known, np.arange(_MOST_LEVELS) / _MOST_LEVELS, method="lower")
        )
    codes = np.where(np.isnan(numbers), 0, np.searchsorted(edges, numbers, "right"))
    reads, size = frozenset(inputs(expression)), len(edges) + 1
    return Feature(
        kind, fact, expression, reads, codes.astype(np.uint8), size, "", (), numbers, tuple(edges)
    )


def _groups(feature: Feature, evidence: Evidence) -> Rows:
    """Where an entity or a period keeps its level, all its records are one piece of evidence."""
    rows = np.flatnonzero(feature.codes)
    for groups in (evidence.entities, evidence.periods) if len(rows) else ():
        owners, levels = groups[rows], feature.codes[rows]
        records = np.zeros(evidence.records.max() + 1, np.int64)
        records[evidence.records[rows]] = owners
        several = np.bincount(records[distinct(evidence.records[rows])]) > 1
        kept = np.bincount(np.unique(owners * 256 + levels) // 256) == 1
        if several.sum() > 1 and kept[several].mean() >= _CONSTANT:
            return groups
    return evidence.records
