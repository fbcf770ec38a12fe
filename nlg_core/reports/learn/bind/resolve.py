"""Choose among overlapping mentions, by how the rest of the corpus words each field."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import Facts
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.mentions import Haystack, Mention
from nlg_core.reports.sampling import sample

_TOKEN = re.compile(r"\w+|[^\w\s]")
_DIGITS = re.compile(r"\d+")
_LEAST_PRECISION = 0.35

Found = tuple[Haystack, Facts, list[Mention]]


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_DIGITS.sub("0", text.lower()))


def _cues(text: str, start: int, end: int) -> tuple[str, ...]:
    """The tokens around a span. The first two are its neighbours."""
    before = ["^"] * 3 + _tokens(text[max(0, start - 50) : start])
    after = _tokens(text[end : end + 40]) + ["$"] * 2
    return f"{before[-1]} _", f"_ {after[0]}", f"{before[-2]} <", f"{before[-3]} <", f"> {after[1]}"


def _neighbours(text: str, start: int, end: int) -> list[str]:
    """With a capital a value is a title, and what stands beside the common word is no guide."""
    titled = text[start:end].istitle() and end - start > 3
    return [cue for cue in _cues(text, start, end)[:2] if not titled or cue == "_ -"]


def _form(mention: Mention) -> str:
    form = mention.form
    return form.times + form.scaled + str(form.ordinal) if isinstance(form, NumberFormat) else form


@cache
def _conversion(form: str | NumberFormat) -> str:
    steps = form.steps() if isinstance(form, NumberFormat) else tuple(form.split("|"))
    return "".join(Slot("", steps).conversion)


def longest(mentions: list[Mention]) -> list[list[Mention]]:
    """The mentions that no longer one overlaps, grouped by span and in text order."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda m: m.start - m.end):
        overlaps = (m for m in kept if m.start < mention.end and mention.start < m.end)
        if all(m[:2] == mention[:2] for m in overlaps):
            kept.append(mention)
    return [list(group) for _, group in groupby(sorted(kept, key=lambda m: m[:2]), lambda m: m[:2])]


class Resolver:
    """Learns each field's surroundings from the spans that only one field can claim."""

    def __init__(self, found: Sequence[Found], profile: Profile) -> None:
        self._profile = profile
        self._general: dict[str, str] = {}
        self._unreliable = self._unreliable_cues(found) | self._false_compounds(found)
        self._doubted = {field for field, _ in self._unreliable}
        self._cue_counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._counts: Counter[str] = Counter()
        for hay, _, mentions in found:
            before = ""
            for group in self._groups(hay, mentions):
                fields = {self._field(mention) for mention in group}
                field = fields.pop() if len(fields) == 1 else ""
                if field:
                    self._counts[field] += 1
                    cues = _cues(hay.text, *group[0][:2])
                    self._cue_counts[field].update((*cues, f"after {before}", _form(group[0])))
                before = field

    def _field(self, mention: Mention) -> str:
        name = mention.expression
        if name not in self._general:
            item = self._profile.item_of(name)
            self._general[name] = item[2] if item else name
        return self._general[name] + _conversion(mention.form)

    def _unreliable_cues(self, found: Sequence[Found]) -> set[tuple[str, str]]:
        """Neighbours beside which a category's values seldom agree with the record.

        "High" before "price" is about the price, even where the rating is also high. Where only one
        word stands there it must mostly agree, or "or" would be Oregon in all that state's texts.
        """
        seen: Counter[tuple[str, str]] = Counter()
        agreed: Counter[tuple[str, str]] = Counter()
        words: dict[tuple[str, str], set[str]] = defaultdict(set)
        fields, general = self._profile.fields, cache(self._profile.general)
        known = {name: f.values for name, f in fields.items() if f.type == "category"}
        for name, codes in self._profile.names.codes.items():
            known[name] = [*known.get(name, ()), *codes.values()]
        for hay, facts, mentions in sample(found, 10_000):
            for name in set(map(general, facts)) & known.keys():
                own = {m[:2] for m in mentions if m.form != "short" and self._field(m) == name}
                values = [
                    v for v in known[name] if v.islower() or len(v) <= 3 or v.lower() in hay.text
                ]
                for span in {span for value in values for span in hay.find(value)}:
                    written = hay.text[span[0] : span[1]]
                    if not (written.islower() or len(written) <= 3) or any(
                        m.start <= span[0] < span[1] <= m.end and m[:2] != span for m in mentions
                    ):
                        continue
                    keys = [(name, cue) for cue in _neighbours(hay.text, *span)]
                    seen.update(keys)
                    agreed.update(keys if span in own else ())
                    for key in keys:
                        words[key].add(written.lower())
        least = {
            k: _LEAST_PRECISION if len(w) > 1 else thresholds.RELIABLE for k, w in words.items()
        }
        return {key for key, n in seen.items() if n >= 8 and agreed[key] < least[key] * n}

    def _false_compounds(self, found: Sequence[Found]) -> set[tuple[str, str]]:
        """Values that start a longer word whatever the record has: "gale-force", of any status."""
        uses: dict[tuple[str, str], list[bool]] = defaultdict(list)
        for name, field in self._profile.fields.items():
            values = "|".join(re.escape(value).replace("\\ ", "[ -]") for value in field.values)
            compound = re.compile(rf"\b({values})-\w", re.IGNORECASE)
            for hay, facts, _ in sample(found, 2000) if field.type == "category" and values else ():
                for value in compound.findall(hay.text) if name in facts else ():
                    own = str(facts[name]).replace("-", " ").lower()
                    uses[name, value.lower()].append(own == value.replace("-", " ").lower())
        shared = Counter(v.lower() for field in self._profile.fields.values() for v in field.values)
        return {
            (name, "_ -")
            for (name, value), own in uses.items()
            if len(own) >= 8 and sum(own) < thresholds.RELIABLE * len(own) and shared[value] < 2
        }

    def _groups(self, hay: Haystack, mentions: list[Mention]) -> list[list[Mention]]:
        def is_reliable(mention: Mention) -> bool:
            field = self._field(mention)
            cues = _neighbours(hay.text, *mention[:2]) if field in self._doubted else ()
            return all((field, cue) not in self._unreliable for cue in cues)

        return longest([mention for mention in mentions if is_reliable(mention)])

    def resolve(self, hay: Haystack, mentions: list[Mention]) -> list[Mention]:
        """One mention for each span, in text order."""
        chosen: list[Mention] = []
        for group in self._groups(hay, mentions):
            best = group[0]
            if len(group) > 1:
                best = max(group, key=lambda mention: self._score(hay, mention, chosen))
            chosen.append(best)
        return chosen

    def _score(self, hay: Haystack, mention: Mention, chosen: list[Mention]) -> float:
        field, before = self._field(mention), self._field(chosen[-1]) if chosen else ""
        total, counts = self._counts[field], self._cue_counts[field]
        cues = (*_cues(hay.text, *mention[:2]), f"after {before}", _form(mention))
        score = math.log(total + 0.5) + sum(
            math.log((counts[c] + 0.02) / (total + 2)) for c in cues
        )
        score -= 3 * (mention.form in ("short", "first_part"))
        if any(e.expression == mention.expression and self._field(e) == field for e in chosen):
            score -= 6
        if item := self._profile.item_of(mention.expression):
            # A text goes through its items in order.
            items = (self._profile.item_of(earlier.expression) for earlier in reversed(chosen))
            last = next((found[1] for found in items if found and found[0] == item[0]), 1)
            score -= 8 if item[1] < last else item[1] - last
        return score
