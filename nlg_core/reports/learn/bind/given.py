"""Prefer what a record gives to a formula that only keeps step with it.

Results may always have come out in the quarter after their own. A report's quarter is still the
field `quarter`, and not one that is worked out from its date.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import inputs, split
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.mentions import Mention
from nlg_core.reports.learn.bind.texts import Text, Word

_YEAR = re.compile(r"(19|20)\d\d")
_FEWEST_FOR_EACH = 3  # uses of a value, on average


def beyond_the_fields(
    computed: Iterable[Mention], plain: Sequence[Mention], text: str
) -> Iterator[Mention]:
    """The computed mentions but those that are made up of fields as they stand: "Q1 2025"."""
    given = [m for m in plain if m.exact and not str(m.form).startswith("date:")]
    for mention in computed:
        parts = [m for m in given if mention.start <= m.start and m.end <= mention.end]
        # Two figures may be equal by chance, but a year that a field gives is that field.
        parts = [m for m in parts if m[:2] != mention[:2] or _YEAR.fullmatch(text, m.start, m.end)]
        covered = {n for part in parts for n in range(part.start, part.end)}
        spans = range(mention.start, mention.end)
        if any(text[n].isalnum() and n not in covered for n in spans):
            yield mention


def prefer_categories(texts: Sequence[Text], profile: Profile) -> None:
    """Replace each formula over dates by the category that gives its words, value for value."""
    uses: dict[Slot, list[tuple[Text, Word]]] = defaultdict(list)
    for text in texts:
        for word in (word for sentence in text.sentences for word in sentence.words):
            if word.slot and split(word.slot.expression)[0]:
                uses[word.slot].append((text, word))
    categories = [name for name, field in profile.fields.items() if field.type == "category"]
    for slot, own in uses.items():
        read = (profile.fields.get(name) for name in inputs(slot.expression))
        dated = any(field and field.type == "date" for field in read)
        tables = ((name, _table(name, own)) for name in categories if dated)
        for name, table in ((name, table) for name, table in tables if table):
            plain = all(value == written.casefold() for value, written in table.items())
            named = not plain and profile.names.codes.setdefault(name, table) == table
            for text, word in own:
                agrees = table[str(text.facts.get(name)).casefold()].lower() == word.text.lower()
                given = Slot(name, ("name",) * named)
                word.slot = given if agrees and (plain or named) else None
            break


def _table(name: str, uses: list[tuple[Text, Word]]) -> dict[str, str]:
    """The word for each of a field's values, if each has its own."""
    pairs = Counter((str(text.facts.get(name)).casefold(), word.text) for text, word in uses)
    usual = {value: written for (value, written), _ in reversed(pairs.most_common())}
    right = sum(n for (value, text), n in pairs.items() if usual[value].lower() == text.lower())
    one_to_one = 1 < len(usual) == len(set(usual.values())) <= len(uses) / _FEWEST_FOR_EACH
    return usual if one_to_one and right >= thresholds.EXACT * len(uses) else {}
