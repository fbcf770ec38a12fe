"""Learn a corpus's sections and its punctuation."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from statistics import mean

from nlg_core.reports.language import english
from nlg_core.reports.language.template import escape
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.headings import Headings
from nlg_core.reports.learn.bind.texts import Sentence, Text
from nlg_core.reports.model import Section, Style

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_MONTH = re.compile(rf"\b(?:{'|'.join(english.MONTHS).replace('|May', '')})\b(?! \d{{4}})")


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
    usual = [h for h, found in places.items() if len(found) >= thresholds.SECTION * len(texts)]
    usual.sort(key=lambda heading: -len(places[heading]))
    under = Headings(texts)  # a section by another name would say the same figures twice
    usual = [h for n, h in enumerate(usual) if not any(under.stands_in(h, o) for o in usual[:n])]
    sections = [
        Section(heading=heading) for heading in sorted(usual, key=lambda h: mean(places[h]))
    ]
    for section in sections:
        for body, count in bodies[section.heading].most_common(1):
            everywhere = count >= max(3, 0.9 * len(places[section.heading]))
            if everywhere and not _is_dated(" ".join(body), texts):
                section.fixed = list(body)
    return sections or [Section()]


def _is_dated(body: str, texts: Sequence[Text]) -> bool:
    """Whether a text is some period's, however often it was pasted. "The Act of 1991" is not."""
    periods = [int(year) for text in texts for year in _YEAR.findall(text.record.period or "")]
    recent = min(periods, default=0) - 1
    return bool(_MONTH.search(body)) or any(int(year) >= recent for year in _YEAR.findall(body))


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


def learn_punctuation(style: Style, texts: Sequence[Text]) -> None:
    """Fill in how sentences start, end and are joined."""
    sentences = [sentence.words for text in texts for sentence in text.sentences if sentence.words]
    if sentences:
        style.capitals = mean(not words[0].text[0].islower() for words in sentences) >= 0.5
        style.closing = (
            "." if mean(words[-1].text[-1] in ".!?" for words in sentences) >= 0.5 else ""
        )
        joined = (
            any(w.relation == "conj" and w.tag[:2] == "VB" for w in words) for words in sentences
        )
        style.merges = mean(joined) >= thresholds.RIVAL
        semicolons = sum(word.text == ";" for words in sentences for word in words)
        style.joint = (
            "; " if semicolons > len(sentences) - len(texts) or not style.closing else ". "
        )
