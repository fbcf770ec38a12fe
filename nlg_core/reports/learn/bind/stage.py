"""The explain stage: tagged shards in, texts of words and slots out."""

from dataclasses import replace
from pathlib import Path

from nlg_core.corpus.records import Record
from nlg_core.corpus.shards import Document, Paragraph
from nlg_core.reports.facts.known import derive_in_series, without_a_text
from nlg_core.reports.facts.periods import Calendar
from nlg_core.reports.fields.contract import drop_ignored
from nlg_core.reports.fields.derived import inputs_of
from nlg_core.reports.fields.facts import record_facts
from nlg_core.reports.fields.profile import Profile, profile_fields
from nlg_core.reports.fields.stand_ins import drop_stand_ins
from nlg_core.reports.fields.stored import load_records, save_records
from nlg_core.reports.language.expressions import getter
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn.bind.chosen_rows import with_chosen_rows
from nlg_core.reports.learn.bind.codes import learn_codes
from nlg_core.reports.learn.bind.comma_lists import mark_comma_lists
from nlg_core.reports.learn.bind.context import Surroundings
from nlg_core.reports.learn.bind.corpus import choose_documents, is_held_out
from nlg_core.reports.learn.bind.entities import with_date_formats, with_entities
from nlg_core.reports.learn.bind.formats import (
    Example,
    in_place,
    learn_common_values,
    learn_formats,
    learn_proper_words,
    learn_spellings,
)
from nlg_core.reports.learn.bind.given import beyond_the_fields, prefer_categories
from nlg_core.reports.learn.bind.headings import bind_headings
from nlg_core.reports.learn.bind.mentions import (
    NAME_FORMS,
    Haystack,
    Mention,
    find_mentions,
    formula_mentions,
    in_order,
    on_local_days,
)
from nlg_core.reports.learn.bind.names import (
    absorb_articles,
    find_subject,
    learn_short_forms,
    without_chance_short_forms,
)
from nlg_core.reports.learn.bind.near_misses import bind_near_misses
from nlg_core.reports.learn.bind.places import Disagreement, Places
from nlg_core.reports.learn.bind.proper_nouns import mark_proper_nouns
from nlg_core.reports.learn.bind.remarks import learn_remarks, with_remarks
from nlg_core.reports.learn.bind.resolve import Found, Resolver
from nlg_core.reports.learn.bind.rows import learn_order, of_named_rows
from nlg_core.reports.learn.bind.search import search_formulas
from nlg_core.reports.learn.bind.stated import learn_units, without_chance_figures
from nlg_core.reports.learn.bind.texts import Sentence, Text, write_texts
from nlg_core.reports.learn.bind.unwritable import unwritable_values, with_foreign_marks
from nlg_core.reports.learn.bind.words import Span, build_sentences, learn_abbreviations
from nlg_core.reports.rows import TEXT, write_rows
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.memory import without_collection
from nlg_core.work.stages import Drops


@without_collection()
def explain(
    out: Path, trial: bool, tagged: list[Path], settings: ReportSettings, table: Path | None = None
) -> Drops:
    """Explain every document or, for the trial bank, all but the held-out ones.

    `table` has more records of the same series, with or without a text.
    """
    documents, unsampled = choose_documents(tagged, settings.max_texts)
    by_type = bool(documents) and not any(document.record.fields for document in documents)
    documents, others = _with_fields(documents, table, settings, by_type)
    records = list({(d.record.id, d.record.period): d.record for d in documents}.values())
    held = is_held_out(documents) if trial else [False] * len(documents)
    references = [d for d, is_held in zip(documents, held, strict=True) if is_held]
    documents = [d for d, is_held in zip(documents, held, strict=True) if not is_held]

    profile = profile_fields(records, settings, by_type)
    mark_comma_lists([(d.record, _prose(d)) for d in documents], profile)
    profile.derived_from = inputs_of(settings.derived)
    records += others
    profile.period_step, profile.weekdays, profile.peers = Calendar.of(records)
    _order_rows(documents, profile, settings)
    texts = [
        Text(d.document_id, d.source, d.record, record_facts(d.record, profile)) for d in documents
    ]
    _align_texts(texts, documents, Surroundings(records, texts, profile), profile, settings)
    profile.subject = find_subject(texts, profile)
    prefer_categories(texts, profile)
    disagreements = sorted([*bind_near_misses(texts, profile), *Places(texts, profile).settle()])
    profile.names.definite = absorb_articles(texts, profile)
    mark_proper_nouns(texts, profile)

    write_texts(out, texts)
    (out / "profile.json").write_text(profile.model_dump_json(), encoding="utf-8")
    columns = dict.fromkeys(Disagreement._fields, TEXT)
    write_rows(out / "disagreements.parquet", columns, disagreements)
    save_records(out / "history.parquet", [(r, "") for r in records if r.period is not None])
    save_records(out / "held_out.parquet", [(d.record, _prose(d)) for d in references])
    return {"text beyond max_texts": unsampled} if unsampled and not trial else {}


def _prose(document: Document) -> str:
    return " ".join(paragraph.text for paragraph in document.paragraphs)


def _with_fields(
    documents: list[Document], table: Path | None, settings: ReportSettings, by_type: bool
) -> tuple[list[Document], list[Record]]:
    """The documents with all their fields, and so the table's records that have no text."""
    records = [with_entities(document, settings.entities, by_type) for document in documents]
    records = drop_stand_ins(records, list(map(_prose, documents)), settings)
    others = without_a_text([row for row, _ in load_records(table)] if table else [], records)
    records, others = (
        [drop_ignored(record, settings) for record in own]
        for own in derive_in_series(records, others, settings)
    )
    return [replace(d, record=record) for d, record in zip(documents, records, strict=True)], others


def _order_rows(documents: list[Document], profile: Profile, settings: ReportSettings) -> None:
    for name, field in profile.fields.items():
        if field.type == "rows":
            declared = settings.fields[name].order_by if name in settings.fields else None
            examples = [(d.record, Haystack(_prose(d))) for d in documents[:1000]]
            field.order_by = declared or learn_order(name, examples)


def _align_texts(
    texts: list[Text],
    documents: list[Document],
    around: Surroundings,
    profile: Profile,
    settings: ReportSettings,
) -> None:
    """Fill in the texts' sentences, and the profile's codes and short forms."""
    profile.names.codes = learn_codes(
        list(zip(texts, map(_prose, documents), strict=True)), profile
    )
    places = [
        (text, n, p)
        for text, d in zip(texts, documents, strict=True)
        for n, p in enumerate(d.paragraphs)
    ]
    hays = [Haystack(paragraph.text) for _, _, paragraph in places]
    plain: list[Found] = [
        (hay, text.facts, find_mentions(hay, text.facts, profile.names))
        for hay, (text, _, _) in zip(hays, places, strict=True)
    ]
    plain = without_chance_figures(plain)
    profile.units = learn_units(plain)
    known = search_formulas(plain, around, list(map(_prose, documents)), profile, settings)
    found: list[Found] = []
    for (hay, _, own), (text, _, paragraph) in zip(plain, places, strict=True):
        own = on_local_days(hay, text.facts, own, known)
        computed = formula_mentions(hay, text.facts, known)
        mentions = in_order([*own, *beyond_the_fields(computed, own, hay.text)])
        mentions = [_as_year(mention, profile) for mention in mentions]
        if profile.has_items:
            mentions = of_named_rows(mentions, _starts(paragraph), profile)
        found.append((hay, text.facts, mentions))
    found = without_chance_short_forms(found, profile)
    resolver = Resolver(found, profile)
    chosen = [resolver.resolve(hay, mentions) for hay, _, mentions in found]
    if profile.has_items:
        resolved = [(hay, facts, own) for (hay, facts, _), own in zip(found, chosen, strict=True)]
        chosen = with_chosen_rows(resolved, [_starts(p) for _, _, p in places], profile)
    examples = [
        [_example(mention, text, paragraph, profile) for mention in mentions]
        for mentions, (text, _, paragraph) in zip(chosen, places, strict=True)
    ]
    formats = learn_formats(example for row in examples for example in row)
    named = [
        (example, text.facts)
        for row, (text, _, _) in zip(examples, places, strict=True)
        for example in row
        if example.form in NAME_FORMS and isinstance(example.value, str)
    ]
    values = [example for example, _ in named]
    profile.names.remarks = learn_remarks(values)
    formats = with_remarks(formats, values, profile.names.remarks)
    profile.names.short = learn_short_forms((str(e.value), e.written, f) for e, f in named)
    profile.names.proper = learn_proper_words(values)
    profile.names.common = learn_common_values(values)
    titled = (e for e in values if {"title", "title:words"} & {*formats.get(e[:2], ())})
    profile.names.spelt = learn_spellings(titled)
    unwritable = unwritable_values(values, formats, profile.names)
    abbreviations = learn_abbreviations([paragraph for _, _, paragraph in places])
    marked = set(with_foreign_marks(values, formats, profile.names))
    for (text, number, paragraph), mentions, row in zip(places, chosen, examples, strict=True):
        spans = [
            Span(
                m.start,
                m.end,
                Slot(m.expression, in_place(formats[e.field, e.form], m, e.value, paragraph.text)),
            )
            for m, e in zip(mentions, row, strict=True)
            if (e.field, e.form) in formats and (e.field, str(e.value)) not in marked
            if e.form != "text" or (e.field, str(e.value)) not in unwritable
        ]
        spans = list(with_date_formats(spans, paragraph.text)) if profile.by_type else spans
        sentences = build_sentences(paragraph, spans, abbreviations)
        text.sentences += [Sentence(paragraph.section, number, words) for words in sentences]
    bind_headings(texts, profile, settings.sections)


def _starts(paragraph: Paragraph) -> list[int]:
    return [sentence[0].start for sentence in paragraph.sentences if sentence]


def _as_year(mention: Mention, profile: Profile) -> Mention:
    """A date that is only a year looks like a number, but its wording won't do for a whole date."""
    field = profile.field(mention.expression) if isinstance(mention.form, NumberFormat) else None
    return mention._replace(form="year") if field and field.type == "date" else mention


def _example(mention: Mention, text: Text, paragraph: Paragraph, profile: Profile) -> Example:
    item = profile.item_of(mention.expression)
    value = getter(mention.expression)(text.facts) or ""
    opens = any(sentence and sentence[0].start == mention.start for sentence in paragraph.sentences)
    written = paragraph.text[mention.start : mention.end]
    return Example(item[2] if item else mention.expression, mention.form, value, written, opens)
