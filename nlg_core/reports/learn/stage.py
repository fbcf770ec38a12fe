"""The stage from bound texts to templates: learn rules, propose, admit, and learn the order."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.template import Slot, escape
from nlg_core.reports.learn import tables
from nlg_core.reports.learn.admit.entailment import Entailment
from nlg_core.reports.learn.admit.judge import Judge
from nlg_core.reports.learn.admit.usage import Usage
from nlg_core.reports.learn.bind.texts import Text, read_texts
from nlg_core.reports.learn.meanings import write_meanings
from nlg_core.reports.learn.outline.expected import learn_expectations
from nlg_core.reports.learn.outline.matters import statements
from nlg_core.reports.learn.outline.sections import Sections
from nlg_core.reports.learn.outline.sequence import (
    count_sources,
    hold_bare_lines,
    link_openings,
    link_references,
    link_sentences,
)
from nlg_core.reports.learn.outline.style import learn_punctuation
from nlg_core.reports.learn.propose.sample import worth_proposing
from nlg_core.reports.learn.rules.candidates import find_features
from nlg_core.reports.learn.rules.compared import always_compared
from nlg_core.reports.learn.rules.declared import mark_declared
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.rules.marks import Marker
from nlg_core.reports.learn.rules.orders import learn_places
from nlg_core.reports.learn.rules.rules import RuleFinder
from nlg_core.reports.learn.sentences.agreement import mark_labels
from nlg_core.reports.learn.sentences.attributions import drop_attributions
from nlg_core.reports.learn.sentences.capitals import lower_stray_capitals
from nlg_core.reports.learn.sentences.datelines import drop_datelines
from nlg_core.reports.learn.sentences.index import Index
from nlg_core.reports.learn.sentences.items import share_items
from nlg_core.reports.learn.sentences.pronouns import resolve_pronouns
from nlg_core.reports.learn.sentences.units import cut_units, group_patterns
from nlg_core.reports.learn.templates import Extraction, Extractor
from nlg_core.reports.model import Section, Style, write_templates
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.memory import without_collection
from nlg_core.work.stages import Memo

_PASSED_ON = ("texts", "history", "held_out", "disagreements")
_BEAM = 8  # at 4, plans come twice as fast, but free prose loses half a point of BLEU


class Learner:
    """A corpus whose values are bound, with its sentences lined up and their rules learned."""

    def __init__(self, bound: Path, settings: ReportSettings) -> None:
        texts = read_texts(bound)
        profile = Profile.model_validate_json((bound / "profile.json").read_bytes())
        declared = {escape(heading).casefold() for heading in settings.sections}
        sections = Sections(texts, profile.subject, declared)
        self.style = Style(sections=_as_declared(sections.usual, settings), beam=_BEAM)
        learn_punctuation(self.style, texts)
        self.elsewhere = list(_under_rare_headings(texts, self.style, declared))
        self.evidence = evidence = _line_up(texts, profile, self.style, settings)
        self.patterns = group_patterns(evidence.units)

        index = Index(self.patterns)
        self.finder = RuleFinder(find_features(evidence, index.written_together()))
        for section in self.style.sections:
            if section.heading.casefold() not in declared:
                sections.learn_headings(section, evidence, self.finder)
        self.findings = Marker(index, evidence, self.finder).mark()
        self.findings += mark_declared(self.patterns, evidence, settings.wording)

    def judge(self, settings: ReportSettings, entailment: Entailment) -> Judge:
        """The judge of proposals from this corpus."""
        usage = Usage(self.patterns, self.evidence)
        proposed = worth_proposing(self.patterns, usage)
        return Judge(self.patterns, proposed, usage, self.finder, entailment, settings)

    def templates(self, settings: ReportSettings, entailment: Entailment) -> Extraction:
        """Its templates, judged, with their sources counted."""
        judge = self.judge(settings, entailment)
        found = Extractor(judge.proposed, judge).extract()
        count_sources(found, self.evidence)
        return found


@without_collection()
def learn_templates(
    out: Path, bound: Path, settings: ReportSettings, model: str, answers: Memo
) -> None:
    """Write `templates.json`, `style.json`, `profile.json`, and the evidence as Parquet.

    `model` is the state of the entailment model, and `answers` is what it has said before.
    """
    learner, entailment = Learner(bound, settings), Entailment(answers.path, bool(model))
    found, evidence, style = (
        learner.templates(settings, entailment),
        learner.evidence,
        learner.style,
    )
    hold_bare_lines(found, evidence, style.sections)
    link_sentences(found, evidence)
    link_references(found, evidence)
    link_openings(found, evidence)
    templates = sorted(found.templates.values(), key=lambda template: template.template_id)
    usable, said = [t for t in templates if not t.reason], statements(learner.patterns, evidence)
    evidence.profile.always_compared = always_compared(said, evidence)
    held = {template.template_id for template in templates if template.reason}
    sayable = {use.unit for use in found.uses if use.stands_for and use.template_id not in held}
    learn_expectations(
        style, said, evidence, learner.finder, settings.fields, usable, sayable, learner.elsewhere
    )

    write_templates(out / "templates.json", templates)
    (out / "style.json").write_text(style.model_dump_json(), encoding="utf-8")
    (out / "profile.json").write_text(evidence.profile.model_dump_json(), encoding="utf-8")
    for name in _PASSED_ON:
        shutil.copyfile(bound / f"{name}.parquet", out / f"{name}.parquet")
    (out / "unpooled.txt").write_text(entailment.problem, encoding="utf-8")
    tables.write_uses(out / "uses.parquet", found, evidence)
    tables.write_tokens(out / "tokens.parquet", evidence, said)
    found.losses.write(out / "losses.parquet")
    write_meanings(out, (word for pattern in learner.patterns for word in pattern.words))
    tables.write_findings(out / "wording.parquet", learner.findings, evidence)


def _line_up(
    texts: Sequence[Text], profile: Profile, style: Style, settings: ReportSettings
) -> Evidence:
    """The units of the learned sections, with items shared and pronouns named, and their rows."""
    learned = {section.heading for section in style.sections if not section.fixed}
    units = [unit for unit in cut_units(texts, profile) if unit.section in learned]
    for text in texts:
        text.sentences = []  # the units have their own copies of a million words
    lower_stray_capitals(units)
    drop_datelines(units)
    drop_attributions(units, len(texts))
    units = share_items(units, texts, profile, settings)
    mark_labels(unit.words for unit in units)
    style.referring = resolve_pronouns(units, texts, profile)
    evidence = Evidence(texts, units, profile)
    profile.places = learn_places(evidence)
    return Evidence(texts, units, profile) if profile.places else evidence


def _under_rare_headings(
    texts: Sequence[Text], style: Style, declared: set[str]
) -> Iterator[tuple[int, str]]:
    """Each text, with the fields that it prints in no section. A report is still short of them."""
    known = declared | {section.heading.casefold() for section in style.sections}
    for number, text in enumerate(texts):
        for sentence in (s for s in text.sentences if s.section.casefold() not in known):
            names = (word.slot.expression for word in sentence.words if word.slot)
            yield from ((number, name) for name in names if name in text.facts)


def _as_declared(learned: Sequence[Section], settings: ReportSettings) -> list[Section]:
    """The learned sections, as the project file amends them. Those it adds come last."""
    sections = {s.heading.casefold(): s for s in learned}
    for heading, declared in settings.sections.items():
        section = sections.setdefault(escape(heading).casefold(), Section(heading=escape(heading)))
        if declared.ignored:
            del sections[section.heading.casefold()]
        elif declared.field:
            section.fixed = [str(Slot(declared.field))]
        elif declared.text:
            section.fixed = [escape(" ".join(part.split())) for part in declared.text.split("\n\n")]
    return list(sections.values()) or [Section()]
