"""Keep a figure in its own currency or unit, where a corpus writes one field in several."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nlg_core.reports.align.texts import Word
from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.templates.evidence import Evidence, Finding, Rows
from nlg_core.reports.templates.tree import is_digit_slot, token
from nlg_core.reports.templates.units import Pattern

Figure = tuple[str, str, bool]  # an expression, what its slot multiplies it by, and "is money"

_ALL_BUT_SLIPS = 0.9
_FIELD_NAMES = {True: {"currency", "ccy"}, False: {"unit", "uom"}}  # for money, and for measures
# Each unit's spellings.
_CURRENCIES = "$ us$ usd dollar|£ gbp pound|€ eur euro|¥ jpy yen|₹ inr rupee|chf franc|sek|nok|dkk"
_MEASURES = """m metre meter|km kilometre kilometer|cm centimetre centimeter|ft foot feet|inch|yard
|mm millimetre millimeter|mile|kg kilogram kilo|g gram|mg|lb|oz ounce|tonne ton|litre liter|gallon
|barrel|acre|ha hectare|mph|kph|knot kt|kw|mw|gw|kwh|mwh|gwh|second sec|minute min|hour hr"""
_UNITS = {
    spelling: (spellings.split()[0], units is _CURRENCIES)
    for units in (_CURRENCIES, _MEASURES)
    for spellings in units.split("|")
    for spelling in spellings.split()
}


def _unit(text: str) -> tuple[str, bool]:
    """The one name of the unit that a word spells, or "", and whether it is a currency."""
    known = (_UNITS[stem] for stem in sorted(english.stems(text)) if stem in _UNITS)
    return next(known, (text, True) if text.endswith("$") else ("", False))


def _beside_figures(words: list[Word]) -> Iterator[tuple[Figure, str, Word]]:
    """Each word that gives the unit of the slot next to it, with the unit's one name."""
    for left, right in pairwise(words):
        for figure, word in ((right, left), (left, right)):
            if figure.slot and not word.slot and is_digit_slot(figure):
                unit, money = _unit(token(word))
                factor = "" if money else figure.slot.step("times") or ""
                if unit and (money or word is right):
                    yield (figure.slot.expression, factor, money), unit, word


def mark_denominations(patterns: Sequence[Pattern], evidence: Evidence) -> Iterator[Finding]:
    """Tie each unit to the field that chooses it. With no such field, only the usual one stays."""
    uses: dict[Figure, dict[str, list[tuple[Pattern, Word]]]] = defaultdict(dict)
    for pattern in patterns:
        for figure, unit, word in _beside_figures(pattern.words):
            uses[figure].setdefault(unit, []).append((pattern, word))
    for (expression, _, money), units in uses.items():
        rows = {
            unit: evidence.rows(number for pattern, _ in found for number in pattern.units)
            for unit, found in units.items()
        }
        chosen, total = _conditions(rows, money, evidence), sum(map(len, rows.values()))
        for unit, found in units.items():
            condition, usual = chosen.get(unit), len(rows[unit]) >= _ALL_BUT_SLIPS * total
            for _, word in found:
                if condition:
                    word.conditions += (condition,)
                elif chosen or not usual:
                    word.doubt = "is one of several units, and no field says which applies"
            if condition:
                yield evidence.finding(f"{{{expression}}} in {unit}", condition, rows[unit])


def _conditions(rows: dict[str, Rows], money: bool, evidence: Evidence) -> dict[str, Condition]:
    """Each unit's values of the field that predicts the units best."""
    total = sum(map(len, rows.values()))
    by_guessing = total - max(map(len, rows.values()))
    best: dict[str, Condition] = {}
    least = float("inf")
    for name, field in evidence.profile.fields.items():
        named = bool(name_words(name) & _FIELD_NAMES[money])
        if field.type != "category" or not field.values or not (named or by_guessing):
            continue
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for unit, found in rows.items():
            for row in found.tolist():
                seen[str(evidence.facts[row].get(name, "")).casefold()][unit] += 1
        values = {v: seen[v.casefold()] for v in field.values if seen[v.casefold()].total() >= 2}
        wrong = total - sum(max(counts.values()) for counts in values.values())
        explains = named or wrong <= 0.2 * by_guessing
        if explains and wrong <= (1 - _ALL_BUT_SLIPS) * total and wrong + len(values) < least:
            least, best = wrong + len(values), {}
            for unit in rows:
                own = (v for v, n in values.items() if n[unit] >= _ALL_BUT_SLIPS * n.total())
                if admitted := tuple(sorted(own)):
                    best[unit] = Condition(name, "in", values=admitted)
    return best
