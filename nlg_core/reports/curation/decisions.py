"""Apply a person's rejections, approvals, edits and additions to the learned templates."""

from collections import defaultdict
from collections.abc import Sequence

from nlg_core.reports.curation.model import Curation, Edit, Entry
from nlg_core.reports.curation.written import added_says, to_template
from nlg_core.reports.language.conditions import Condition, parse_conditions, write_conditions
from nlg_core.reports.learn.rank.counts import tokens_of
from nlg_core.reports.model import Template, fields_behind, says_of

REJECTED = "a person rejected it"


class Finder:
    """Finds templates by their text, even after the learned format of a slot has changed."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self._by_text: dict[str, list[Template]] = defaultdict(list)
        self._by_words: dict[tuple[str, ...], list[Template]] = defaultdict(list)
        for template in templates:
            self._by_text[template.text].append(template)

    def like(self, text: str) -> list[Template]:
        """The templates with this text or, if there are none, with its words and fields."""
        if text in self._by_text:
            return self._by_text[text]
        if not self._by_words:
            for other, templates in self._by_text.items():
                self._by_words[tuple(tokens_of(other))] += templates
        return self._by_words.get(tuple(tokens_of(text)), [])

    def has_changed(self, text: str, when: str) -> bool:
        """Whether this wording is learned, but no longer with these conditions."""
        found = self.like(text)
        return bool(found) and all(template.conditions != when for template in found)


def _needs(template: Template) -> set[Condition]:
    """The conditions about one of the things that it says. Only those can make it false."""
    said = [fields_behind(fact) for fact in template.says]
    return {c for c in template.parsed_conditions() if any(s.issuperset(c.inputs) for s in said)}


class Decisions:
    """The templates once each decision is applied. A later kind of decision outranks an earlier."""

    def __init__(self, learned: Sequence[Template], curation: Curation) -> None:
        self.templates = {template.template_id: template for template in learned}
        self.fresh: list[Template] = []  # usable only on a person's word, in the file's order
        self.heirs: dict[str, str] = {}  # an edited template -> the one that takes its sources
        self.settled: dict[str, list[str]] = {}  # an edit -> what its usable original said
        self.warnings: list[str] = []
        self._finder = Finder(learned)
        for entry in curation.approve:
            self._approve(entry)
        for rejection in curation.reject:
            for template in self._finder.like(rejection.text):
                if template.conditions not in rejection.except_when:
                    template.reason, template.approved = REJECTED, False
        for edit in curation.edit:
            self._edit(edit)
        for entry in curation.add:
            self._write(entry.model_copy(update={"says": added_says(entry)})).added = True
        self.fresh = [t for t in self.fresh if self.templates[t.template_id] is t]

    def _approve(self, entry: Entry) -> None:
        found = self._finder.like(entry.text)
        if not found or entry.rejected:  # a person's word outlasts the sources in the corpus
            self._write(entry)
        elif self._finder.has_changed(entry.text, entry.when):
            self._write(self._narrowed(entry, found, "approval"))
        for template in (template for template in found if template.conditions == entry.when):
            self.fresh += [template] * bool(template.reason)
            template.reason, template.approved, template.paragraph = None, True, entry.paragraph

    def _edit(self, edit: Edit) -> None:
        found = self._finder.like(edit.replaces)
        changed = self._finder.has_changed(edit.replaces, edit.replaces_when)
        old = [t for t in found if changed or t.conditions == edit.replaces_when]
        rests_on_them = changed and edit.when == edit.replaces_when
        heir = self._write(self._narrowed(edit, old, "edit") if rests_on_them else edit)
        self._inherit(heir, old)
        for template in (t for t in old if t.template_id != heir.template_id):
            template.approved = False
            template.reason = f"a person edited it to {heir.template_id}"

    def _narrowed(self, entry: Entry, twins: list[Template], what: str) -> Entry:
        """A decision made under other conditions stands where its words' new ones hold too."""
        old = parse_conditions(entry.when)
        new = tuple(sorted(set.intersection(*map(_needs, twins)).difference(old)))
        if not new:
            return entry
        self.warnings.append(
            f'The {what} of "{entry.text}" now holds only where {write_conditions(new)}, '
            "which the corpus shows its wording to need."
        )
        says = sorted({*to_template(entry).says, *twins[0].worded} - set(says_of(entry.text, ())))
        when = write_conditions(tuple(sorted([*old, *new])))
        return entry.model_copy(update={"when": when, "says": says})

    def _inherit(self, heir: Template, old: list[Template]) -> None:
        """An edit stands where its original stood, so the ranker knows where it belongs."""
        for template in (t for t in old if t.template_id != heir.template_id):
            self.heirs[template.template_id] = heir.template_id
            if template.reason is None and heir.sections in ([], template.sections):
                self.settled[heir.template_id] = template.says
                # What the edit leaves out is meant to go, so no plan should look for it elsewhere.
                heir.says = sorted({*heir.says, *template.says})
            heir.frequency += template.frequency
            heir.records += template.records
            heir.sections = heir.sections or template.sections
            heir.alone = template.alone
            heir.concept_id = heir.concept_id or template.concept_id
            heir.concept_name = heir.concept_name or template.concept_name

    def _write(self, entry: Entry) -> Template:
        template = to_template(entry)
        if known := self.templates.pop(template.template_id, None):
            template.frequency, template.records = known.frequency, known.records
            template.concept_id, template.concept_name = known.concept_id, known.concept_name
            template.topic = known.topic or template.topic
        self.templates[template.template_id] = template
        if entry.rejected:
            template.reason, template.approved = REJECTED, False
        else:
            self.fresh.append(template)
        return template
