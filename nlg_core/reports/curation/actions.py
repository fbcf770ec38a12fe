"""The changes that `phrasemill curate` and the review page make to the curation file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from nlg_core.errors import InputError
from nlg_core.reports.curation.file import CurationFile, editing
from nlg_core.reports.curation.known import Known
from nlg_core.reports.curation.model import Concept, Edit, Entry, Rejection, Rules, explain
from nlg_core.reports.curation.written import carry_says, to_entry
from nlg_core.settings.project import Project

Model = TypeVar("Model", bound=BaseModel)


class Curator:
    """Each method checks a decision, records it, and returns notes for the person."""

    def __init__(self, file: CurationFile, known: Known) -> None:
        self._file, self._known, self._curation = file, known, file.curation

    def reject(self, key: str) -> list[str]:
        """Never use a template's wording. A written one is removed."""
        kind, own = self._own(key)
        if own and kind == "add":
            self._file.remove(kind, own)
            return [f'Removed "{own.text}"']
        text = own.text if own else self._known.template(key).text
        text = own.replaces if isinstance(own, Edit) else text
        self._forget(text)
        self._file.append("reject", Rejection(text=text), key)
        return [f'Rejected "{text}"']

    def approve(self, key: str) -> list[str]:
        """Vouch for a template as it stands, even one that is held back."""
        if own := self._own(key)[1]:
            return [f'"{own.text}" is approved already.']
        template = self._known.template(key)
        entry = to_entry(template)
        notes = self._known.check(entry)
        self._forget(entry.text, self._known.other_conditions(template))
        self._file.append("approve", entry, key)
        if template.reason and template.concept_id is None:
            notes.insert(0, f"It was held back: {template.reason}. You now vouch for its words.")
        return [f'Approved "{entry.text}"', *notes]

    def edit(self, key: str, text: str | None = None, when: str | None = None) -> list[str]:
        """Change a template's text, its conditions or both."""
        kind, own = self._own(key)
        old = own or to_entry(self._known.template(key))
        changes = {name: v for name, v in {"text": text, "when": when}.items() if v is not None}
        new = carry_says(old, _checked(type(old), old.model_dump() | changes))
        if new.template_id == key:
            raise InputError("That changes nothing. Give a new text, or new conditions.")
        notes = self._known.check(new)
        if own and kind != "approve":
            self._file.replace(kind, own, new)
        else:
            learned = self._known.has(key)
            self._forget(old.text, self._known.other_conditions(old))
            edit = Edit(**new.model_dump(), replaces=old.text, replaces_when=old.when)
            self._file.append(*(("edit", edit) if learned else ("add", new)))
        return [f'Edited: it is now {new.template_id}, "{new.text}"', *notes]

    def add(self, values: Mapping[str, Any]) -> list[str]:
        """Write a new template."""
        entry = _checked(Entry, values)
        notes = self._known.check(entry)
        kind, own = self._own(entry.template_id)
        if own and kind == "add":
            self._file.replace(kind, own, entry)
        else:
            self._file.append("add", entry)
        return [f'Added {entry.template_id}, "{entry.text}"', *notes]

    def undo(self, key: str) -> list[str]:
        """Take back the decisions about a template or a concept."""
        before = str(self._file)
        if key.startswith("c"):
            for concept in self._concepts([key]):
                self._file.remove("concept", concept)
        elif (own := self._own(key))[1]:
            self._file.remove(own[0], own[1])
        else:
            template = self._known.template(key)
            self._forget(template.text, self._known.other_conditions(template))
        if str(self._file) == before:
            raise InputError(f"The curation file has no decision about {key}.")
        return [f"Took back the decision about {key}."]

    def merge(self, keys: Sequence[str], name: str | None = None) -> list[str]:
        """Make concepts one, under the first one's id. With one concept, this only names it."""
        if len(set(keys)) < 2 and name is None:
            raise InputError("Give two or more concepts to merge.")
        olds = self._concepts(keys)
        texts = [text for key in keys for text in self._known.anchors(key)]
        texts = list(dict.fromkeys([*(text for old in olds for text in old.templates), *texts]))
        name = next((old.name for old in olds if old.name), "") if name is None else name.strip()
        new = Concept(templates=texts, name=name, id=keys[0])
        for old in olds[1:]:
            self._file.remove("concept", old)
        if olds:
            self._file.replace("concept", olds[0], new)
        else:
            self._file.append("concept", new)
        merged = f"Merged {len(set(keys))} concepts as {keys[0]}." if len(set(keys)) > 1 else ""
        return list(filter(None, [merged, name and f'Named {keys[0]} "{name}".']))

    def set(self, values: Mapping[str, Any]) -> list[str]:
        """Change some of the settings."""
        rules = _checked(Rules, self._curation.settings.model_dump() | dict(values))
        self._file.set(rules.model_dump(include=set(values)))
        return [f"Set {', '.join(values)}."]

    def _own(self, key: str) -> tuple[str, Entry | None]:
        """The entry that writes or approves a template, and its kind."""
        for kind in ("add", "edit", "approve"):
            for entry in getattr(self._curation, kind):
                if entry.template_id == key:
                    return kind, entry
        return "", None

    def _forget(self, text: str, keep: Sequence[str] = ()) -> None:
        """Remove earlier decisions about some wording, but not those under the conditions given."""
        for kind, entry in list(self._about(text, keep)):
            self._file.remove(kind, entry)

    def _about(self, text: str, keep: Sequence[str]) -> Iterator[tuple[str, BaseModel]]:
        curation, same = self._curation, self._known.is_same
        yield from (("reject", e) for e in curation.reject if same(e.text, text))
        for entry in curation.approve:
            if same(entry.text, text) and entry.when not in keep:
                yield "approve", entry
        for edit in curation.edit:
            if same(edit.replaces, text) and edit.replaces_when not in keep:
                yield "edit", edit

    def _concepts(self, keys: Sequence[str]) -> list[Concept]:
        """The entries that already speak of some concepts."""
        texts = {text for key in keys for text in self._known.anchors(key, None)}
        found = self._curation.concept
        return [c for c in found if c.id in keys or not texts.isdisjoint(c.templates)]


@contextmanager
def curating(project: Project) -> Iterator[Curator]:
    """A curator whose decisions are saved together, or not at all."""
    project.require("reports")
    opening = project.store.open(kind="reports") if project.store.linked() else nullcontext()
    with opening as bank, editing(project.curation) as file:
        yield Curator(file, Known(project, bank))


def _checked(model: type[Model], values: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{problem['loc'][0]}: {explain(problem)}") from None
