"""Let the items of a group (numbered columns, child rows) share their templates."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from nlg_core.reports.fields.facts import Item
from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import ITEM
from nlg_core.reports.language.numbers import spell
from nlg_core.reports.language.template import Slot, escape
from nlg_core.reports.language.units import SPELLINGS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Text, Verdict, Word
from nlg_core.reports.learn.sentences.tree import ancestors, is_content, keep, token, with_slot
from nlg_core.reports.learn.sentences.units import Unit
from nlg_core.settings.reports import ReportSettings

Run = tuple[Item, int, int]  # an item, and the indices of its first and last slot
Frame = tuple[str, frozenset[str]]  # the word that leads up to some rows, and their columns
Leanings = tuple[dict[str, float], set[str]]  # over 0 for backwards; words that can't end a phrase
_JOINTS = ([","], [";"], ["and"], [",", "and"], [";", "and"])


def share_items(
    units: Sequence[Unit], texts: Sequence[Text], profile: Profile, settings: ReportSettings
) -> list[Unit]:
    """Rewrite units to speak of "the item", or of all child rows in one slot.

    A sentence that weaves several items together keeps their own names, and is not shared.
    """
    runs = [_runs(unit.words, profile) for unit in units]
    trailing = _trailing_odds(units, runs)
    lists = [
        (u, found) for u, found in zip(units, runs, strict=True) if _is_list(u, found, profile)
    ]
    limits = _limits(lists, texts, settings)
    selections = _selections(units, runs, texts, limits, profile)
    shared = []
    for unit, found in zip(units, runs, strict=True):
        if not found or not _in_order(found):
            shared.append(unit)
        elif _frame(unit, found, profile) not in selections and (
            listed := _as_list(unit, found, profile, limits)
        ):
            shared.append(listed)
        elif len(found) == 1 or unit.flat:
            shared += _split(unit, found, trailing, profile)
        else:
            shared.append(unit)
    return shared


def _runs(words: list[Word], profile: Profile) -> list[Run]:
    found = ((profile.item_of(w.slot.expression), n) for n, w in enumerate(words) if w.slot)
    slots = [((item[0], item[1]), n) for item, n in found if item]
    groups = ((item, list(group)) for item, group in groupby(slots, lambda slot: slot[0]))
    return [(item, group[0][1], group[-1][1]) for item, group in groups]


def _in_order(runs: list[Run]) -> bool:
    return all(a[0] == b[0] and a[1] < b[1] for (a, _, _), (b, _, _) in pairwise(runs))


def _is_list(unit: Unit, runs: list[Run], profile: Profile) -> bool:
    return bool(runs and _in_order(runs) and _as_list(unit, runs, profile, {}))


def _frame(unit: Unit, runs: list[Run], profile: Profile) -> Frame:
    before = [word.lemma for word in unit.words[: runs[0][1]] if is_content(word)]
    items = (profile.item_of(word.slot.expression) for word in unit.words if word.slot)
    return "".join(before[-1:]), frozenset(item[2] for item in items if item)


def _selections(
    units: Sequence[Unit],
    runs: list[list[Run]],
    texts: Sequence[Text],
    limits: dict[str, int],
    profile: Profile,
) -> set[Frame]:
    """Where writers name only the rows of which something is true, a list of all would be false."""
    whole: dict[Frame, list[bool]] = defaultdict(list)
    for unit, found in zip(units, runs, strict=True):
        if found and (group := found[0][0][0]) != ITEM:
            total = len(texts[unit.text].facts[group])
            whole[_frame(unit, found, profile)].append(
                len(found) >= min(total, limits.get(group, total))
            )
    return {frame for frame, own in whole.items() if sum(own) + 1 < thresholds.PREDICTED * len(own)}


def _trailing_odds(units: Sequence[Unit], runs: list[list[Run]]) -> Leanings:
    """How far each word leans to the item before it, as those after a last item do."""
    tails: Counter[str] = Counter()
    between: Counter[str] = Counter()
    for unit, found in zip(units, runs, strict=True):
        if unit.flat and found:
            tails.update(["", *map(token, unit.words[found[-1][2] + 1 :])])
            for (_, _, last), (_, first, _) in pairwise(found):
                between.update(["", *map(token, unit.words[last + 1 : first])])
    ratios = {w: tails[w] / tails[""] / (n / between[""]) for w, n in between.items()}
    odds = {word: min(1, ratio) if ratio >= 0.06 else -2 for word, ratio in ratios.items()}
    ends = Counter(token(unit.words[-1]) for unit in units if unit.flat)
    return odds, {word for word, count in tails.items() if count >= 2 and ends[word] < 0.1 * count}


def _split(unit: Unit, runs: list[Run], trailing: Leanings, profile: Profile) -> list[Unit]:
    cuts = [0]
    for (_, _, last), (_, first, _) in pairwise(runs):
        gap = [token(word) for word in unit.words[last + 1 : first]]
        ends = [0, *(n for n, word in enumerate(gap, 1) if word not in trailing[1])]
        cuts.append(last + 1 + max(ends, key=lambda n: sum(trailing[0][word] for word in gap[:n])))
    parts = []
    for (item, _, _), span in zip(runs, pairwise([*cuts, len(unit.words)]), strict=True):
        words = keep(unit.words, range(*span))
        for word in words:
            if word.slot and (found := profile.item_of(word.slot.expression)):
                word.slot = Slot(found[2], word.slot.steps)
        words = keep(words, range(words[0].text == "," and len(words) > 1, len(words)))
        parts.append(replace(unit, words=words, item=item, closed=unit.closed and len(runs) == 1))
    return parts


def _limits(
    lists: list[tuple[Unit, list[Run]]], texts: Sequence[Text], settings: ReportSettings
) -> dict[str, int]:
    """How many child rows writers list. There is no limit where they list them all."""
    said: dict[str, list[tuple[int, int]]] = {}
    for unit, found in lists:
        group = found[0][0][0]
        said.setdefault(group, []).append((len(found), len(texts[unit.text].facts[group])))
    limits = {
        group: Counter(n for n, _ in counts).most_common(1)[0][0]
        for group, counts in said.items()
        if sum(n >= total for n, total in counts) < 0.8 * len(counts)
    }
    return limits | {name: field.limit for name, field in settings.fields.items() if field.limit}


def _as_list(unit: Unit, runs: list[Run], profile: Profile, limits: dict[str, int]) -> Unit | None:
    """The unit with one slot for "A (5%), B (4%) and C (3%)", if every row is worded alike."""
    words, group = unit.words, runs[0][0][0]
    if len(runs) < 2 or group == ITEM or runs[0][0][1] != 1:
        return None
    gap = [token(word) for word in words[runs[-2][2] + 1 : runs[-1][1]]]
    tail = next((n for n, text in enumerate(gap) if [text] in _JOINTS), len(gap))
    spans = [(first, last + 1 + tail) for _, first, last in runs]
    patterns = {_row_pattern(words[first:end], profile) for first, end in spans}
    joints = ([token(w) for w in words[end:first]] for (_, end), (first, _) in pairwise(spans))
    if len(patterns) > 1 or None in patterns or any(joint not in _JOINTS for joint in joints):
        return None
    start, end = spans[0][0], min(spans[-1][1], len(words))
    limit = limits.get(group)
    head = min(range(start, end), key=lambda n: (not words[n].slot, len(ancestors(words, n))))
    kept = keep(words, [*range(start), head, *range(end, len(words))])
    steps = (f"each:{patterns.pop()}", *([f"limit:{limit}"] if limit else []))
    kept[start] = with_slot(kept[start], Slot(group, steps))
    kept[start].space = words[start].space
    kept[start].verdict = Verdict((Condition(f"count({group})", ">=", "2"),))
    for word in kept:
        if limit == len(runs) and token(word) in (str(limit), spell(limit)):  # "the three largest"
            enough = Condition(f"count({group})", ">=", str(limit))
            word.verdict = Verdict((enough,), ruled=True, declared=True)
    return replace(unit, words=kept)


def _row_pattern(words: list[Word], profile: Profile) -> str | None:
    """One row's wording. It may have no content word but its columns' names and units."""
    names = {name for word in words if word.slot for name in name_words(word.slot.expression)}
    names, pattern = names | SPELLINGS.keys(), ""
    for word in words:
        item = profile.item_of(word.slot.expression) if word.slot else None
        if (word.slot and not item) or (is_content(word) and word.lemma not in names):
            return None
        column = Slot(item[2].partition("].")[2], word.slot.steps) if item and word.slot else None
        pattern += " " * word.space + (str(column) if column else escape(word.text))
    return pattern.strip()
