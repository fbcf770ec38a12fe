"""Learn a corpus's sections, what is expected in each, and its punctuation."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import mean

from nlg_core.reports.align.texts import Sentence, Text
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import ITEM, inputs
from nlg_core.reports.language.template import escape
from nlg_core.reports.templates.evidence import Evidence
from nlg_core.reports.templates.model import Section, Style, for_item, says_of
from nlg_core.reports.templates.reliability import Reliability
from nlg_core.reports.templates.units import Pattern

_MOSTLY_LEFT_OUT = 0.45
_DATED = re.compile(rf"\b(?:(?:19|20)\d\d|{'|'.join(english.MONTHS).replace('|May', '')})\b")


def find_sections(texts: Sequence[Text], subject: str | None) -> list[Section]:
    """The sections that most texts have, in their usual order, with any fixed text."""
    places: dict[str, list[float]] = defaultdict(list)
    bodies: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for text in texts:
        parts = [(h, list(found)) for h, found in groupby(text.sentences, lambda s: s.section)]
        for number, (heading, sentences) in enumerate(parts):
            places[heading].append(number / len(parts))
            if heading:
                bodies[heading][_paragraphs(sentences, subject)] += 1
    usual = [heading for heading, found in places.items() if len(found) >= 0.4 * len(texts)]
    sections = [
        Section(heading=heading) for heading in sorted(usual, key=lambda h: mean(places[h]))
    ]
    for section in sections:
        for body, count in bodies[section.heading].most_common(1):
            # A text with a date in it is some period's, however often it was pasted.
            if count >= max(3, 0.9 * len(places[section.heading])) and not _DATED.search(
                " ".join(body)
            ):
                section.fixed = list(body)
    return sections or [Section()]


def _paragraphs(sentences: list[Sentence], subject: str | None) -> tuple[str, ...]:
    return tuple(
        "".join(
            " " * word.space
            + (
                str(word.slot)
                if word.slot and word.slot.expression == subject
                else escape(word.text)
            )
            for sentence in paragraph
            for word in sentence.words
        ).strip()
        for _, paragraph in groupby(sentences, lambda sentence: sentence.paragraph)
    )


def _left_out(said: int, chances: int) -> bool:
    """Whether writers mostly leave it out, by the upper end of a Wilson interval."""
    margin = 1.64 * math.sqrt(said * (chances - said) / chances + 0.67)
    return (said + 1.34 + margin) / (chances + 2.69) < _MOSTLY_LEFT_OUT


def _statements(
    patterns: Sequence[Pattern], evidence: Evidence, reliability: Reliability
) -> list[set[str]]:
    """What each unit says, whether or not it can be a template."""
    said: list[set[str]] = [set() for _ in evidence.units]
    for pattern in patterns:
        words = pattern.words
        slots = "".join(
            str(w.slot) for n, w in enumerate(words) if w.slot and reliability.is_reliable(words, n)
        )
        names = says_of(slots, {w.says or w.compares for w in words if w.vouched} - {""})
        for number in pattern.units:
            item = evidence.units[number].item
            said[number] = {
                for_item(n, item and item[1]) for n in names if not (item and " ~ " in n)
            }
    return said


def learn_expectations(
    style: Style,
    texts: Sequence[Text],
    patterns: Sequence[Pattern],
    evidence: Evidence,
    reliability: Reliability,
) -> None:
    """Fill in what each section says, and what the corpus leaves out."""
    units, profile = evidence.units, evidence.profile
    said = _statements(patterns, evidence, reliability)
    pairs = {name for names in said for name in names if " ~ " in name}
    has = [
        {n for n in text.facts if not n.startswith("previous(")}
        | {
            pair
            for pair in pairs
            if all(n in text.facts for side in pair.split(" ~ ") for n in inputs(side))
        }
        for text in texts
    ]
    chances = Counter(name for names in has for name in names)
    anywhere: list[set[str]] = [set() for _ in texts]
    rates: dict[str, Counter[str]] = {}
    for section in style.sections:
        counts: list[Counter[str]] = [Counter() for _ in texts]
        own = [number for number, unit in enumerate(units) if unit.section == section.heading]
        for number in own:
            counts[units[number].text].update(said[number])
            anywhere[units[number].text] |= said[number]
        once = rates[section.heading] = Counter(name for c in counts for name in c)
        twice = Counter(name for c in counts for name, n in c.items() if n > 1)
        names = [n for n in once if (field := profile.field(n)) and field.type != "number"]
        section.repeatable = sorted(
            n for n in names if twice[n] >= 0.3 * once[n] and not profile.item_of(n)
        )
        firsts = [next(group) for _, group in groupby(own, lambda number: units[number].text)]
        section.opens_with_subject = (
            sum(profile.subject in said[n] for n in firsts) > len(firsts) / 2
        )
        openers = [
            b
            for a, b in pairwise(own)
            if units[a].text == units[b].text and units[a].paragraph != units[b].paragraph
        ]
        opening = Counter(name for number in openers for name in said[number])
        section.paragraph_openers = sorted(
            n for n in opening if opening[n] >= 0.6 * once[n] and n != profile.subject
        )
    totals = Counter(name for names in anywhere for name in names)
    style.left_out = sorted(
        n
        for n in chances
        if _left_out(min(totals[n], chances[n]), chances[n]) and not profile.by_type
    )
    for name in sorted(chances.keys() - set(style.left_out)):
        best = max(
            style.sections, key=lambda section: (rates[section.heading][name], not section.fixed)
        )
        for section in style.sections:
            if section is best or rates[section.heading][name] >= 0.5 * chances[name]:
                section.expected.append(name)
    style.omitted = _omissions(texts, anywhere, profile, style)


def _omissions(
    texts: Sequence[Text], said: list[set[str]], profile: Profile, style: Style
) -> dict[str, list[str]]:
    """Where a field goes without saying: at the "no" of an amenity, or for one kind of record."""
    omitted: dict[str, list[str]] = defaultdict(list)
    deciders = {
        n: f.values for n, f in profile.fields.items() if ITEM not in n and 2 <= len(f.values) <= 12
    }
    for name in sorted({name for names in said for name in names} & profile.fields.keys()):
        having = [(t.facts, name in s) for t, s in zip(texts, said, strict=True) if name in t.facts]
        for decider, values in deciders.items():
            own = decider == name
            if not own and (name in style.left_out or not profile.fields[decider].usual):
                continue
            seen = Counter(
                (str(facts.get(decider)).casefold(), is_said) for facts, is_said in having
            )
            counts = {v: (seen[v.casefold(), True], seen[v.casefold(), False]) for v in values}
            quiet = [v for v, (yes, no) in counts.items() if no >= 5 and _left_out(yes, yes + no)]
            spoken = [v for v, (yes, no) in counts.items() if yes >= max(5, no * (1 if own else 3))]
            if own and name in style.left_out and spoken:
                style.left_out.remove(name)
                style.sections[0].expected.append(name)
                quiet = [value for value in values if value not in spoken]
            if quiet and spoken:
                omitted[name].append(str(Condition(decider, "in", values=tuple(sorted(quiet)))))
    return dict(omitted)


def learn_punctuation(style: Style, texts: Sequence[Text]) -> None:
    """Fill in how sentences start, end and are joined."""
    sentences = [sentence.words for text in texts for sentence in text.sentences if sentence.words]
    if sentences:
        style.capitals = mean(not words[0].text[0].islower() for words in sentences) >= 0.5
        style.closing = (
            "." if mean(words[-1].text[-1] in ".!?" for words in sentences) >= 0.5 else ""
        )
        semicolons = sum(word.text == ";" for words in sentences for word in words)
        style.joint = (
            "; " if semicolons > len(sentences) - len(texts) or not style.closing else ". "
        )
