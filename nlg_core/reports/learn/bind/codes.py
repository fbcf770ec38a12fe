"""Learn the names that a text gives to codes: "North Dakota" for `ND`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.bands import POINTS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.mentions import with_its_stop
from nlg_core.reports.learn.bind.texts import Text

Coded = list[tuple[str, Text, str]]  # a code, a text whose record has it, and that text's prose

_NAME = re.compile(r"(?<=[^.!?\s] )[A-Z][^\W\d_]+(?: (?:of )?[A-Z][^\W\d_]+)*")
_LONGEST_CODE = 5
_ACCURACY = 0.85


def learn_codes(
    examples: Sequence[tuple[Text, str]], profile: Profile
) -> dict[str, dict[str, str]]:
    """For each field of short codes, the names that stand in one place and that it predicts."""
    codes: dict[str, dict[str, str]] = {}
    names: list[dict[str, str]] = []
    for name, field in profile.fields.items():
        values = field.values
        if len(values) < 2 or not all(map(_is_short_code, values)):
            continue
        coded = [(str(t.facts[name]), t, prose) for t, prose in examples if name in t.facts]
        if (
            sum(bool(re.search(rf"\b{re.escape(c)}\b", prose)) for c, _, prose in coded)
            > len(coded) / 3
        ):
            continue  # writers use the code itself
        if set(values) <= set(POINTS):
            continue  # a compass point has its own name
        names = names or _first_names(examples)
        seen: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
        for (text, _), firsts in zip(examples, names, strict=True):
            if isinstance(code := text.facts.get(name), str):
                for before, found in firsts.items():
                    seen[before][code].append((found, text.record.entity or text.record.id))
        tables = (_table(by_code, coded) for by_code in seen.values())
        for _, table in sorted(tables, key=lambda found: found[0]):
            if table:
                codes[name] = codes.get(name, {}) | table
    return codes


def _first_names(examples: Sequence[tuple[Text, str]]) -> list[dict[str, str]]:
    """Each text's first name at each place. The "No" of "Damage: No reports" is a common word."""
    placed = (reversed(list(_placed_names(*example))) for example in examples)
    closed = english.FUNCTION | english.NEGATIONS
    return [{place: name for place, name in own if name.lower() not in closed} for own in placed]


def _is_short_code(value: str) -> bool:
    return len(value) <= _LONGEST_CODE and value == value.upper()


def _placed_names(text: Text, prose: str) -> Iterator[tuple[str, str]]:
    """Each name within a sentence, by the word before it, the two before, and a field before.

    A state with one office predicts its city, so another field's value is no name for a code.
    """
    own = {v.casefold(): n for n, v in text.facts.items() if isinstance(v, str) and len(v) > 2}
    spelt = {
        str(value).casefold() for value in text.facts.values() if not _is_short_code(str(value))
    }
    for match in (m for m in _NAME.finditer(prose) if m[0].casefold() not in spelt):
        before = prose[max(0, match.start() - 80) : match.start()].casefold().split()
        name = prose[match.start() : with_its_stop(prose, match.end())]  # "Ga."
        yield from ((" ".join(before[-reach:]), name) for reach in (1, 2))
        rest, link = (before, ",") if before[-1].endswith(",") else (before[:-1], before[-1])
        ends = (" ".join(rest[-reach:]).rstrip(",") for reach in range(1, 5))
        yield from ((f"{{{own[end]}}} {link}", name) for end in ends if end in own)


def _table(by_code: dict[str, list[tuple[str, str]]], coded: Coded) -> tuple[int, dict[str, str]]:
    """The commonest name of each code after one word, and how many uses that explains."""
    table, right = {}, 0
    for code, uses in by_code.items():
        name, count = Counter(name for name, _ in uses).most_common(1)[0]
        right += count
        # One entity's manager also follows from its code, but neither resembles it nor is shared.
        shared = len({entity for found, entity in uses if found == name}) >= 3
        shared = shared and count >= _ACCURACY * len(uses)
        if _resembles(code, name) or (shared and _is_usual(code, name, coded)):
            table[code.casefold()] = name
    total = sum(map(len, by_code.values()))
    distinct = len(set(table.values())) == len(table) >= max(2, len(by_code) / 2)
    return (right, table) if distinct and right >= max(10, _ACCURACY * total) else (0, {})


def _is_usual(code: str, name: str, coded: Coded) -> bool:
    """The name of one thing of a class goes with its code too.

    But few of the code's texts have it, or it starts as another field's value does.
    """
    start = " ".join(name.casefold().split()[:2]) + " "
    named = [
        name in prose and not any(str(v).casefold().startswith(start) for v in text.facts.values())
        for own, text, prose in coded
        if own == code
    ]
    return sum(named) >= thresholds.SLIP * len(named)


def _resembles(code: str, name: str) -> bool:
    letters = iter(name.upper())
    return code[0] == name[0] and all(letter in letters for letter in code)
