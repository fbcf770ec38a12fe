"""The stage from explained texts to templates: line up, judge, cut and select."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.template import Slot, escape
from nlg_core.reports.learn.bind.texts import Text, read_texts
from nlg_core.reports.learn.outline.expected import learn_expectations
from nlg_core.reports.learn.outline.matters import statements
from nlg_core.reports.learn.outline.sequence import count_sources, link_references, link_sentences
from nlg_core.reports.learn.outline.style import find_sections, learn_punctuation
from nlg_core.reports.learn.propose import tables
from nlg_core.reports.learn.propose.conditions import Conditioner
from nlg_core.reports.learn.propose.extract import Extraction, Extractor
from nlg_core.reports.learn.propose.form import Form
from nlg_core.reports.learn.rules.candidates import find_features
from nlg_core.reports.learn.rules.compared import always_compared
from nlg_core.reports.learn.rules.declared import mark_declared
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.rules.marks import Marker
from nlg_core.reports.learn.rules.orders import learn_places
from nlg_core.reports.learn.rules.rules import RuleFinder
from nlg_core.reports.learn.rules.support import Support
from nlg_core.reports.learn.rules.usage import Usage
from nlg_core.reports.learn.rules.values import Values
from nlg_core.reports.learn.sentences.agreement import mark_labels
from nlg_core.reports.learn.sentences.index import Index
from nlg_core.reports.learn.sentences.items import share_items
from nlg_core.reports.learn.sentences.pronouns import resolve_pronouns
from nlg_core.reports.learn.sentences.units import cut_units, group_patterns
from nlg_core.reports.model import Section, Style, write_templates
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.memory import without_collection

_PASSED_ON = ("texts", "history", "held_out", "disagreements")
_BEAM = 8  # at 4, plans come twice as fast, but free prose loses half a point of BLEU


class Learner:
    """An explained corpus, lined up and judged."""

    def __init__(self, explained: Path, settings: ReportSettings) -> None:
        texts = read_texts(explained)
        profile = Profile.model_validate_json((explained / "profile.json").read_bytes())
        self.style = Style(sections=_sections(texts, profile, settings), beam=_BEAM)
        learn_punctuation(self.style, texts)
        self.evidence = evidence = _line_up(texts, profile, self.style, settings)
        self.patterns = group_patterns(evidence.units)

        index = Index(self.patterns)
        self.finder = RuleFinder(find_features(evidence, index.written_together()))
        self.findings = Marker(index, evidence, self.finder).mark()
        self.findings += mark_declared(self.patterns, evidence, settings.wording)
        self._usage = Usage(self.patterns, evidence)
        values = Values(index, evidence, self.finder.features)
        self._conditioner = Conditioner(evidence.units, evidence, values)

    def cut(self, settings: ReportSettings) -> Extraction:
        """Its templates, with their sources counted."""
        support = Support(self.patterns, self._usage, settings)
        form = Form(self.patterns, self._usage, settings.checks_off)
        found = Extractor(self.patterns, support, form, self._conditioner).extract()
        count_sources(found, self.evidence)
        return found


@without_collection()
def learn_templates(out: Path, explained: Path, settings: ReportSettings) -> None:
    """Write `templates.json`, `style.json`, `profile.json`, and the evidence as Parquet."""
    learner = Learner(explained, settings)
    found, evidence, style = learner.cut(settings), learner.evidence, learner.style
    link_sentences(found, evidence)
    link_references(found, evidence)
    templates = sorted(found.templates.values(), key=lambda template: template.template_id)
    usable, said = [t for t in templates if not t.reason], statements(learner.patterns, evidence)
    evidence.profile.always_compared = always_compared(said, evidence)
    learn_expectations(style, said, evidence, learner.finder, settings.fields, usable)

    write_templates(out / "templates.json", templates)
    (out / "style.json").write_text(style.model_dump_json(), encoding="utf-8")
    (out / "profile.json").write_text(evidence.profile.model_dump_json(), encoding="utf-8")
    for name in _PASSED_ON:
        shutil.copyfile(explained / f"{name}.parquet", out / f"{name}.parquet")
    tables.write_uses(out / "uses.parquet", found, evidence)
    tables.write_tokens(out / "tokens.parquet", evidence, said)
    found.losses.write(out / "losses.parquet")
    tables.write_findings(out / "wording.parquet", learner.findings, evidence)


def _line_up(
    texts: Sequence[Text], profile: Profile, style: Style, settings: ReportSettings
) -> Evidence:
    """The units of the learned sections, with items shared and pronouns named, and their rows."""
    learned = {section.heading for section in style.sections if not section.fixed}
    units = [unit for unit in cut_units(texts, profile) if unit.section in learned]
    for text in texts:
        text.sentences = []  # the units have their own copies of a million words
    units = share_items(units, texts, profile, settings)
    mark_labels(unit.words for unit in units)
    style.referring = resolve_pronouns(units, texts, profile)
    evidence = Evidence(texts, units, profile)
    profile.places = learn_places(evidence)
    return Evidence(texts, units, profile) if profile.places else evidence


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
