"""Give a document the fields that only its text shows: listed terms, and entity types."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from nlg_core.corpus.records import Record, Value
from nlg_core.corpus.shards import Document, Paragraph
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn.bind.mentions import Haystack
from nlg_core.reports.learn.bind.words import Span

_DATES = {"%B %d, %Y": "%Y-%m-%d", "%d %B %Y": "%Y-%m-%d", "%B %Y": "%Y-%m"}


def with_entities(document: Document, lists: Mapping[str, list[str]], by_type: bool) -> Record:
    """The record, plus domain entities from the project's lists and, if asked, general ones.

    Without records, a type's second value is `date_2`, and so on.
    """
    if not lists and not by_type:
        return document.record
    found: dict[str, list[str]] = defaultdict(list)
    for paragraph in document.paragraphs:
        hay = Haystack(paragraph.text)
        spans = [(*s, kind, v) for kind in lists for v in lists[kind] for s in hay.find(v)]
        spans.sort(key=lambda span: span[0] - span[1])
        taken: list[tuple[int, int, str, str]] = []
        for span in [*spans, *(_general(paragraph) if by_type else ())]:
            if not any(span[0] < end and start < span[1] for start, end, _, _ in taken):
                taken.append(span)
        for _, _, kind, value in sorted(taken):
            if not any(value in earlier for earlier in found.get("person", []) + found[kind]):
                found[kind].append(value)
    fields: dict[str, Value] = {}
    for kind, values in found.items():
        if by_type:
            fields |= {f"{kind}_{n}" if n > 1 else kind: v for n, v in enumerate(values, 1)}
        elif values:
            fields[kind] = values if len(values) > 1 else values[0]
    return replace(document.record, fields=fields | document.record.fields)


def with_date_formats(spans: list[Span], text: str) -> Iterator[Span]:
    """A date's slot needs a format, or it would print 1970-03-04. "The age of 70" gets no slot."""
    for span in spans:
        name = span.slot.expression
        if not re.fullmatch(r"date(_\d+)?", name) or span.slot.step("date"):
            yield span
        elif re.fullmatch(r"\d{4}", text[span.start : span.end]):
            yield Span(span.start, span.end, Slot(name, ("date:yyyy",)))


def _general(paragraph: Paragraph) -> Iterator[tuple[int, int, str, str]]:
    tokens = [token for sentence in paragraph.sentences for token in sentence]
    for index, token in enumerate(tokens):
        if token.entity.startswith("B-"):
            last = index
            while last + 1 < len(tokens) and tokens[last + 1].entity.startswith("I-"):
                last += 1
            last -= last > index and tokens[last].tag == "POS"
            first = index + (last > index and token.text == "the")
            start, end, kind = tokens[first].start, tokens[last].end, token.entity[2:].lower()
            for part in paragraph.text[start:end].split(" – " if kind == "date" else "\n"):
                place = paragraph.text.index(part, start)
                yield place, place + len(part), kind, _as_in_a_record(part)


def _as_in_a_record(text: str) -> str:
    for written, standard in _DATES.items():
        with suppress(ValueError):
            return datetime.strptime(text, written).strftime(standard)
    return text
