"""How the curation file, as it is now, leaves the templates and concepts of a built bank."""

from collections.abc import Iterator
from functools import lru_cache

import pyarrow as pa

from nlg_core.reports.curation.concepts import key_of
from nlg_core.reports.curation.decisions import REJECTED, Decisions
from nlg_core.reports.curation.known import Known
from nlg_core.reports.curation.ledger import is_doubted
from nlg_core.reports.curation.model import Curation, parse_curation, read_text
from nlg_core.reports.curation.rules import broken_rule
from nlg_core.reports.model import Template
from nlg_core.settings.project import Project
from nlg_core.store.bank import Bank

_WORDS = ("template_id", "text", "conditions", "origin", "concept_id", "reason")
_TEMPLATES = pa.schema(
    dict.fromkeys((*_WORDS, "decision", "replaces", "original"), pa.string())
    | dict.fromkeys(("approved", "pending"), pa.bool_())
    | dict.fromkeys(("frequency", "records"), pa.int64())
)
_CONCEPTS = pa.schema(dict.fromkeys(("concept_id", "merged_id", "name"), pa.string()))
_UNMERGED = pa.schema(dict.fromkeys(("template_id", "learned_id", "learned_name"), pa.string()))
_DOUBTED = "the learner doubts it, and the next build will say why"

_parse = lru_cache(maxsize=8)(parse_curation)


def saved_curation(project: Project) -> Curation:
    """The file as it is now: the same object, as long as its text is the same."""
    return _parse(read_text(project.curation), project.curation)


def built_curation(bank: Bank) -> Curation:
    """The file as it was when a bank was built."""
    return _parse(bank.manifest.get("curation") or "", "The bank's curation")


class Standing:
    """Applies the decisions, as a build would, to just the templates that they could change."""

    def __init__(self, known: Known, built: Curation, now: Curation) -> None:
        self.now, self._known = now, known
        undone = {key_of(concept) for concept in built.concept if concept not in now.concept}
        self._unmerged = {
            key: learned
            for key, learned in (known.clusters.items() if undone else ())
            if known.templates[key].concept_id in undone
        }
        texts = {text for curation in (built, now) for text in _texts(curation)}
        touched = [template for text in texts for template in known.like(text)]
        if texts or now.settings != built.settings:
            every = now.settings != built.settings
            touched += [t for t in known.templates.values() if every or t.origin == "written"]
        self._touched = {template.template_id: template for template in touched}
        learned = [t for t in self._touched.values() if t.origin != "written"]
        before = Decisions([_as_learned(template) for template in learned], built)
        self._before = dict(_verdicts(before))
        overruled = {key for key, found in self._before.items() if found in ("rejected", "edited")}
        self._after = Decisions([_as_learned(t, t.template_id in overruled) for t in learned], now)
        self.decisions = dict.fromkeys(self._touched.keys() - self._after.templates, "removed")
        self.decisions |= _verdicts(self._after)

    def templates_table(self) -> pa.Table:
        """The rows that stand in place of the bank's, and the templates that it lacks."""
        after = self._after.templates
        originals = {heir: after[key] for key, heir in self._after.heirs.items()}
        templates = (self._touched | after).values()
        rows = [self._row(template, originals.get(template.template_id)) for template in templates]
        return pa.Table.from_pylist(rows, _TEMPLATES)

    def concepts_table(self) -> pa.Table:
        """For each concept of the bank that the file speaks of, its id and name to be."""
        rows = {}
        for concept in self.now.concept:
            written = (t for t in self._touched.values() if t.text in concept.templates)
            anchors = [*(t for text in concept.templates for t in self._known.like(text)), *written]
            found = (self._unmerged.get(t.template_id, [t.concept_id or ""]) for t in anchors)
            keys = [own[0] for own in found if own[0]]
            for key in keys:
                rows[key] = {"merged_id": concept.id or keys[0], "name": concept.name or None}
        return pa.Table.from_pylist([r | {"concept_id": key} for key, r in rows.items()], _CONCEPTS)

    def unmerged_table(self) -> pa.Table:
        """The learned concept of each template whose built name or merge has been taken back."""
        rows = ((key, *learned) for key, learned in self._unmerged.items())
        cells = [dict(zip(_UNMERGED.names, row, strict=True)) for row in rows]
        return pa.Table.from_pylist(cells, _UNMERGED)

    def _row(self, template: Template, original: Template | None) -> dict[str, object]:
        key = template.template_id
        decision, built = self.decisions.get(key), self._touched.get(key)
        reason = template.reason or broken_rule(template, self.now.settings)
        return template.model_dump(include={*_WORDS, "approved", "frequency", "records"}) | {
            "concept_id": template.concept_id or (built and built.concept_id),
            "reason": "it is no longer in the curation file" if decision == "removed" else reason,
            "decision": decision,
            "pending": decision != self._before.get(key),
            "replaces": original and original.template_id,
            "original": original and original.text,
        }


def _texts(curation: Curation) -> Iterator[str]:
    yield from (entry.text for entry in curation.reject)
    yield from (entry.text for entry in (*curation.approve, *curation.edit, *curation.add))
    yield from (edit.replaces for edit in curation.edit)


def _as_learned(template: Template, overruled: bool = False) -> Template:
    """Without what curation did to it. A person's reason has replaced any of the learner's."""
    reason = (_DOUBTED if overruled else template.reason) if is_doubted(template) else None
    return template.model_copy(update={"reason": reason, "approved": False})


def _verdicts(decisions: Decisions) -> Iterator[tuple[str, str]]:
    for key, template in decisions.templates.items():
        if key in decisions.heirs:
            yield key, "edited"
        elif template.reason == REJECTED:
            yield key, "rejected"
        elif template.approved:
            yield key, "written" if template.origin == "written" else "approved"
