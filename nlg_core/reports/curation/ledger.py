"""Find the entries of the curation file that speak of a template."""

from functools import lru_cache
from typing import NamedTuple

from nlg_core.reports.curation.known import Known
from nlg_core.reports.curation.model import Concept, Curation, Edit, Entry, Rejection
from nlg_core.reports.curation.written import to_entry
from nlg_core.reports.model import Template


class Own(NamedTuple):
    """An entry that writes or approves a template, and its kind."""

    kind: str
    entry: Entry


class Ledger:
    """Reads the entries against a bank. Twins are templates with one text and other conditions."""

    def __init__(self, curation: Curation, known: Known) -> None:
        self._curation, self._known = curation, known

    def own(self, key: str) -> list[Own]:
        """The entries of a template. Two edits may have arrived at the same one."""
        kinds = ("add", "edit", "approve")
        entries = ((kind, entry) for kind in kinds for entry in getattr(self._curation, kind))
        return [Own(kind, e) for kind, e in entries if id_of(e.text, e.when) == key]

    def entry(self, key: str) -> Entry:
        """A template as the file has it, or else as the bank does."""
        own = self.own(key)
        return own[0].entry if own else to_entry(self._known.template(key))

    def rejections(self, text: str) -> list[Rejection]:
        return [entry for entry in self._curation.reject if self._same(entry.text, text)]

    def approvals(self, text: str) -> list[Entry]:
        return [entry for entry in self._curation.approve if self._same(entry.text, text)]

    def written(self, text: str) -> list[Own]:
        """The additions and edits that have some text."""
        kinds = ("add", "edit")
        return [Own(k, e) for k in kinds for e in getattr(self._curation, k) if e.text == text]

    def approvals_of(self, like: Entry) -> list[Entry]:
        """With those made under other conditions, but not those of its twins."""
        others = self.other_conditions(like)
        return [entry for entry in self.approvals(like.text) if entry.when not in others]

    def edits_of(self, like: Entry) -> list[Edit]:
        """With those made under other conditions, but not those of its twins."""
        others = self.other_conditions(like)
        edits = (edit for edit in self._curation.edit if self._same(edit.replaces, like.text))
        return [edit for edit in edits if edit.replaces_when not in others]

    def other_conditions(self, like: Entry) -> list[str]:
        """Those of its learned twins."""
        return [t.conditions for t in self._known.like(like.text) if t.conditions != like.when]

    def twins(self, like: Entry) -> list[Entry]:
        """Its twins that are in use, or that only the editorial rules keep out."""
        edits = self.edits_of(like)
        found = {t.template_id: to_entry(t) for t in self._known.like(like.text) if self._live(t)}
        for text in {like.text, *(edit.text for edit in edits)}:
            found |= {own.entry.template_id: own.entry for own in self.written(text)}
        others = (entry for key, entry in sorted(found.items()) if key != like.template_id)
        return [entry for entry in others if not entry.rejected and entry not in edits]

    def concepts(self, keys: list[str]) -> list[Concept]:
        """The entries that speak of some concepts."""
        texts = {text for key in keys for text in self._known.anchors(key, None)}
        found = self._curation.concept
        return [c for c in found if c.id in keys or not texts.isdisjoint(c.templates)]

    def _live(self, template: Template) -> bool:
        text, when = template.text, template.conditions
        rejected = any(when not in entry.except_when for entry in self.rejections(text))
        approved = any(entry.when == when for entry in self.approvals(text))
        trusted = approved or not is_doubted(template)
        return trusted and not rejected and not self.edits_of(to_entry(template))

    def _same(self, decided: str, text: str) -> bool:
        """A decision also falls on a text whose slots have since been given other formats."""
        return decided == text or any(t.text == text for t in self._known.like(decided))


def is_doubted(template: Template) -> bool:
    """Whether the learner held a template back, and not a person or a rule. It has no concept."""
    return template.reason is not None and template.concept_id is None


@lru_cache(maxsize=1 << 16)
def id_of(text: str, when: str) -> str:
    """The id of a template, from its text and conditions as the file has them."""
    return Entry.model_construct(text=text, when=when).template_id
