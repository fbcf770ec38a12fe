"""Learn the names that a text gives to codes: "North Dakota" for `ND`."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.bands import POINTS
from nlg_core.reports.learn.bind.texts import Text

_NAME = re.compile(r"(\S+) ([A-Z][^\W\d_]+(?: (?:of )?[A-Z][^\W\d_]+)*)")
_LONGEST_CODE = 5
_ACCURACY = 0.85


def learn_codes(
    examples: Sequence[tuple[Text, str]], profile: Profile
) -> dict[str, dict[str, str]]:
    """For each field of short codes, the names that follow one word and that the code predicts."""
    codes: dict[str, dict[str, str]] = {}
    for name, field in profile.fields.items():
        values = field.values
        if len(values) < 2 or not all(len(v) <= _LONGEST_CODE and v == v.upper() for v in values):
            continue
        coded = [(str(t.facts[name]), prose) for t, prose in examples if name in t.facts]
        if (
            sum(bool(re.search(rf"\b{re.escape(c)}\b", prose)) for c, prose in coded)
            > len(coded) / 3
        ):
            continue  # writers use the code itself
        if set(values) <= set(POINTS):
            continue  # a compass point has its own name
        seen: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
        for text, prose in examples:
            if isinstance(code := text.facts.get(name), str):
                firsts = dict(reversed(_NAME.findall(prose)))
                own = {str(value).casefold() for value in text.facts.values()} - {code.casefold()}
                # A state with one office predicts its city, but that is another field's value.
                for before, found in (f for f in firsts.items() if f[1].casefold() not in own):
                    seen[before][code].append((found, text.record.entity or text.record.id))
        for _, table in sorted((_table(by_code) for by_code in seen.values()), key=lambda t: t[0]):
            if table:
                codes[name] = codes.get(name, {}) | table
    return codes


def _table(by_code: dict[str, list[tuple[str, str]]]) -> tuple[int, dict[str, str]]:
    """The commonest name of each code after one word, and how many uses that explains."""
    table, right = {}, 0
    for code, uses in by_code.items():
        name, count = Counter(name for name, _ in uses).most_common(1)[0]
        right += count
        # One entity's manager also follows from its code, but neither resembles it nor is shared.
        shared = len({entity for found, entity in uses if found == name}) >= 3
        if (shared and count >= _ACCURACY * len(uses)) or _resembles(code, name):
            table[code.casefold()] = name
    total = sum(map(len, by_code.values()))
    distinct = len(set(table.values())) == len(table) >= max(2, len(by_code) / 2)
    return (right, table) if distinct and right >= max(10, _ACCURACY * total) else (0, {})


def _resembles(code: str, name: str) -> bool:
    letters = iter(name.upper())
    return code[0] == name[0] and all(letter in letters for letter in code)
