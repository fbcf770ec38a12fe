"""The changes that `phrasemill curate` and the review page make to the curation file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from nlg_core.errors import InputError
from nlg_core.reports.curation.file import CurationFile, editing
from nlg_core.reports.curation.known import Known
from nlg_core.reports.curation.ledger import Ledger, Own, id_of, is_doubted
from nlg_core.reports.curation.model import Concept, Edit, Entry, Rejection, Rules, explain
from nlg_core.reports.curation.undoing import Undoer
from nlg_core.reports.curation.written import carry_says
from nlg_core.settings.project import Project

Model = TypeVar("Model", bound=BaseModel)


class Curator:
    """Each method checks a decision, records it as one step, and returns notes for the person."""

    def __init__(self, file: CurationFile, known: Known) -> None:
        self._file, self._known, self._ledger = file, known, Ledger(file.curation, known)
        self.undoer = Undoer(file, self._ledger)

    def reject(self, key: str) -> list[str]:
        """Never use a template's text, under any conditions. What a person wrote stays on file."""
        text = self._ledger.entry(key).text
        written, learned = self._ledger.written(text), self._known.like(text)
        for own in written:
            self._change(own, rejected=True)
        approvals, rejections = self._ledger.approvals(text), self._ledger.rejections(text)
        for entry in approvals:
            self._file.remove("approve", entry)
        for rejection in rejections:
            self._file.replace("reject", rejection, Rejection(text=rejection.text))
        if not rejections and (approvals or not written or any(t.text == text for t in learned)):
            self._file.append("reject", Rejection(text=text), key)
        twins = [own.entry.template_id for own in written] + [t.template_id for t in learned]
        edits = (own.entry for own in written if isinstance(own.entry, Edit))
        notes = {f'Its original stays out too: "{edit.replaces}"': None for edit in edits}
        return self._end(f'Rejected "{text}"', [key, *twins], notes)

    def approve(self, key: str) -> list[str]:
        """Vouch for a template as it stands, even one that is held back, but not for its twins."""
        entry, owns = self._ledger.entry(key), self._ledger.own(key)
        notes = self._known.check(entry)
        for own in owns:
            self._change(own, rejected=False)
        if not owns:
            edits = self._clear(entry)
            notes += [f'That takes the place of its edit, "{edit.text}"' for edit in edits]
            self._file.append("approve", entry, key)
            if is_doubted(template := self._known.template(key)):
                notes.insert(
                    0, f"It was held back: {template.reason}. You now vouch for its words."
                )
        if all(own.kind == "approve" for own in owns):
            notes += self._spare(entry)
        return self._end(f'Approved "{entry.text}"', [key], notes)

    def edit(
        self, key: str, text: str | None = None, when: str | None = None, twins: bool | None = None
    ) -> list[str]:
        """Change a template's text, its conditions or both.

        Its twins get the text too. By default they don't if the conditions change as well, since
        the new words may rest on those.
        """
        old = self._ledger.entry(key)
        new = _revised(old, text, when)
        if new.template_id == key:
            raise InputError("That changes nothing. Give a new text, or new conditions.")
        notes, others = self._known.check(new), self._ledger.twins(old)
        keys = self._rewrite(old, text, when)
        for twin in others if new.text != old.text else ():
            if twins or (twins is None and new.when == old.when):
                keys += self._rewrite(twin, text, None)
                notes.append(
                    f"The same text was also used {_under(twin.when)}. That is edited too."
                )
            else:
                notes.append(f"The old text stays in use {_under(twin.when)}: {twin.template_id}.")
        return self._end(f'Edited: it is now {new.template_id}, "{new.text}"', keys, notes)

    def add(self, values: Mapping[str, Any]) -> list[str]:
        """Write a new template."""
        entry = checked(Entry, values)
        notes, key = self._known.check(entry), entry.template_id
        if (owns := self._ledger.own(key)) and owns[0].kind == "add":
            self._file.replace("add", owns[0].entry, entry)
        else:
            self._file.append("add", entry)
        return self._end(f'Added {key}, "{entry.text}"', [key], notes)

    def merge(self, keys: Sequence[str], name: str | None = None) -> list[str]:
        """Make concepts one, under the first one's id. With one concept, this only names it."""
        if len(keys := list(dict.fromkeys(keys))) < (2 if name is None else 1):
            raise InputError("Give two or more concepts to merge.")
        olds = self._ledger.concepts(keys)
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
        title = f"Merged {len(keys)} concepts as {keys[0]}" if keys[1:] else f"Named {keys[0]}"
        title += f' "{name}"' * bool(name)
        return self._end(f"{title}.", [*keys, *(old.id for old in olds if old.id)])

    def set(self, values: Mapping[str, Any]) -> list[str]:
        """Change some of the settings."""
        old = self._file.curation.settings
        rules = checked(Rules, old.model_dump() | dict(values)).model_dump(include=set(values))
        self._file.set(rules)
        changed = [key for key in rules if rules[key] != getattr(old, key)]
        return self._end(f"Set {', '.join(changed or values)}.", [])

    def _end(self, title: str, keys: Iterable[str], notes: Iterable[str] = ()) -> list[str]:
        changed = self._file.history.end_step(title, keys)
        return [title, *notes] if changed else [f"{title} That was so already."]

    def _change(self, own: Own, *, rejected: bool) -> None:
        self._file.replace(own.kind, own.entry, own.entry.model_copy(update={"rejected": rejected}))

    def _rewrite(self, old: Entry, text: str | None, when: str | None) -> list[str]:
        """Change one template, and return the ids that this concerns."""
        new = _revised(old, text, when)
        written = [own for own in self._ledger.own(old.template_id) if own.kind != "approve"]
        for kind, entry in written:
            self._file.replace(kind, entry, _revised(entry, text, when))
        if not written:
            self._clear(old)
            self._spare(old)
            if self._known.like(old.text):
                new = Edit(**new.model_dump(), replaces=old.text, replaces_when=old.when)
            self._file.append("edit" if isinstance(new, Edit) else "add", new)
        original = [id_of(new.replaces, new.replaces_when)] if isinstance(new, Edit) else []
        return [old.template_id, new.template_id, *original]

    def _clear(self, like: Entry) -> list[Edit]:
        """Remove a learned template's approvals and edits, and return the edits."""
        for entry in self._ledger.approvals_of(like):
            self._file.remove("approve", entry)
        for edit in (edits := self._ledger.edits_of(like)):
            self._file.remove("edit", edit)
        return edits

    def _spare(self, like: Entry) -> list[str]:
        """Lift the rejection of a text from one template, and leave it on the twins."""
        notes = []
        for old in self._ledger.rejections(like.text):
            if left := [c for c in self._ledger.other_conditions(like) if c not in old.except_when]:
                spared = sorted({*old.except_when, like.when})
                self._file.replace("reject", old, Rejection(text=old.text, except_when=spared))
                notes += [f"The same text stays rejected {_under(when)}." for when in left]
            else:
                self._file.remove("reject", old)
        return notes


@contextmanager
def curating(project: Project, known: Known | None = None) -> Iterator[Curator]:
    """A curator whose decisions are saved together, or not at all, for the current bank."""
    project.require("reports")
    with ExitStack() as stack:
        if known is None:
            store = project.store
            bank = stack.enter_context(store.open(kind="reports")) if store.linked() else None
            known = Known(project, bank)
        yield Curator(stack.enter_context(editing(project.curation)), known)


def checked(model: type[Model], values: Mapping[str, Any]) -> Model:
    """Some values as an entry or the settings, or else an `InputError` that names the key."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{problem['loc'][0]}: {explain(problem)}") from None


def _revised(old: Entry, text: str | None, when: str | None) -> Entry:
    changes = {name: v for name, v in {"text": text, "when": when}.items() if v is not None}
    return carry_says(old, checked(type(old), old.model_dump() | changes | {"rejected": False}))


def _under(when: str) -> str:
    return f"when {when}" if when else "without a condition"
