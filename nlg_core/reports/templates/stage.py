"""The templates stage: aligned texts in; templates, their uses and the corpus's style out."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from nlg_core.reports.align.texts import Text, read_texts
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.template import Slot, escape
from nlg_core.reports.templates import tables
from nlg_core.reports.templates.comparisons import Comparisons
from nlg_core.reports.templates.declared import mark_absences, mark_declared
from nlg_core.reports.templates.denominations import mark_denominations
from nlg_core.reports.templates.evidence import Evidence, Finding
from nlg_core.reports.templates.expected import learn_expectations
from nlg_core.reports.templates.extract import Extractor
from nlg_core.reports.templates.items import share_items
from nlg_core.reports.templates.model import Section, Style, write_templates
from nlg_core.reports.templates.orders import learn_places
from nlg_core.reports.templates.pronouns import resolve_pronouns
from nlg_core.reports.templates.reliability import Reliability
from nlg_core.reports.templates.sayings import Sayings
from nlg_core.reports.templates.sequence import count_sources, link_references, link_sentences
from nlg_core.reports.templates.style import find_sections, learn_punctuation
from nlg_core.reports.templates.support import Support
from nlg_core.reports.templates.units import Pattern, cut_units, group_patterns
from nlg_core.reports.templates.usage import Usage
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.memory import without_collection


@without_collection()
def extract_templates(out: Path, aligned: Path, settings: ReportSettings) -> None:
    """Write `templates.json`, `style.json`, `profile.json`, and the evidence as Parquet."""
    texts = read_texts(aligned)
    profile = Profile.model_validate_json((aligned / "profile.json").read_bytes())
    style = Style(sections=_sections(texts, profile, settings))
    learn_punctuation(style, texts)
    learned = {section.heading for section in style.sections if not section.fixed}
    units = [unit for unit in cut_units(texts, profile) if unit.section in learned]
    units = share_items(units, texts, profile, settings)
    style.referring = resolve_pronouns(units, texts, profile)
    evidence = Evidence(texts, units, profile)
    if places := learn_places(evidence):
        profile.places = places
        evidence = Evidence(texts, units, profile)

    patterns = group_patterns(units)
    findings = _mark_conditions(patterns, evidence, settings)
    reliability = Reliability(patterns, evidence)
    support = Support(patterns, Usage(patterns, evidence, reliability), settings)
    found = Extractor(patterns, evidence, support).extract()
    count_sources(found, evidence)
    link_sentences(found, evidence)
    link_references(found, evidence)
    learn_expectations(style, texts, patterns, reliability, settings.fields)

    write_templates(
        out / "templates.json", sorted(found.templates.values(), key=lambda t: t.template_id)
    )
    (out / "style.json").write_text(style.model_dump_json(), encoding="utf-8")
    (out / "profile.json").write_text(profile.model_dump_json(), encoding="utf-8")
    for name in ("texts.parquet", "history.parquet", "held_out.parquet"):
        shutil.copyfile(aligned / name, out / name)
    tables.write_uses(out / "uses.parquet", found, evidence)
    tables.write_tokens(out / "tokens.parquet", evidence)
    tables.write_findings(out / "wording.parquet", findings, evidence)
    tables.write_disagreements(out / "disagreements.parquet", reliability, evidence)


def _mark_conditions(
    patterns: Sequence[Pattern], evidence: Evidence, settings: ReportSettings
) -> list[Finding]:
    """Give every word its conditions. Declared ones come last, and replace learned ones."""
    sayings, comparisons = Sayings(patterns, evidence), Comparisons(patterns, evidence)
    sayings.mark_all(patterns)
    for pattern in patterns:
        comparisons.mark(pattern.words)
        comparisons.mark_coincidences(pattern)
    findings = [*sayings.findings(), *comparisons.findings(), *mark_absences(patterns, evidence)]
    findings += mark_denominations(patterns, evidence)
    return findings + list(mark_declared(patterns, evidence, settings.wording))


def _sections(texts: Sequence[Text], profile: Profile, settings: ReportSettings) -> list[Section]:
    """The learned sections, as the project file amends them. Those it adds come last."""
    sections = {s.heading.casefold(): s for s in find_sections(texts, profile.subject)}
    for heading, declared in settings.sections.items():
        section = sections.setdefault(escape(heading).casefold(), Section(heading=escape(heading)))
        if declared.ignored:
            del sections[section.heading.casefold()]
        elif declared.field:
            section.fixed = [str(Slot(declared.field))]
        elif declared.text:
            section.fixed = [escape(" ".join(part.split())) for part in declared.text.split("\n\n")]
    return list(sections.values()) or [Section()]
