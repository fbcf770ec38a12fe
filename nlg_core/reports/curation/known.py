"""What is known of a project when a person makes a decision: its current bank, if it has one."""

import json
from collections.abc import Iterator
from functools import cached_property

import pyarrow.parquet as pq

from nlg_core.errors import InputError
from nlg_core.reports.curation.decisions import Finder
from nlg_core.reports.curation.expectations import find_section
from nlg_core.reports.curation.fields import Fields
from nlg_core.reports.curation.model import Entry
from nlg_core.reports.curation.written import literal_words
from nlg_core.reports.fields.facts import views
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import parse_conditions
from nlg_core.reports.language.expressions import ITEM, Fact, field_of, inputs
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.model import CLUSTERS, FACTS, Style, Template
from nlg_core.settings.project import Project
from nlg_core.store import database
from nlg_core.store.bank import Bank

_ANCHORS = 3  # templates that stand for a concept in the curation file
_MOVES = english.COMPARISONS - {"top", "over"} | {"rose", "fell", "grew", "shrank", "won", "lost"}


class Known:
    """Looks up templates and concepts, and checks entries as the next build will."""

    def __init__(self, project: Project, bank: Bank | None) -> None:
        self._settings, self._bank = project.settings, bank
        self._learned = bool(project.settings.corpus.path) and bank is not None
        self._likes: dict[str, list[Template]] = {}

    @cached_property
    def templates(self) -> dict[str, Template]:
        """Every template of the bank by its id, the usable and common ones first."""
        if self._bank is None:
            return {}
        with database.connect(self._bank.database, read_only=True) as connection:
            result = database.run(connection, "review/curate/templates")
            names = [column[0] for column in result.description or ()]
            rows = [dict(zip(names, row, strict=True)) for row in result.fetchall()]
        return {row["template_id"]: Template.model_validate(row) for row in rows}

    @cached_property
    def clusters(self) -> dict[str, list[str]]:
        """For each template of a concept that a person named or merged, its learned id and name."""
        path = self._bank.path / "models" / CLUSTERS if self._bank else None
        return dict(json.loads(path.read_bytes())) if path and path.is_file() else {}

    def template(self, key: str) -> Template:
        if found := self.templates.get(key):
            return found
        raise InputError(f"The current bank has no template '{key}'. {self._remedy('templates')}")

    def like(self, text: str) -> list[Template]:
        """The learned templates on which a decision about some text falls."""
        if text not in self._likes:
            self._likes[text] = self._finder.like(text)
        return self._likes[text]

    def anchors(self, key: str, most: int | None = _ANCHORS) -> list[str]:
        """The commonest texts of a concept."""
        texts = [t.text for t in self.templates.values() if t.concept_id == key]
        merged = (self.templates[own] for own, found in self.clusters.items() if found[0] == key)
        if texts := texts or [template.text for template in merged]:
            return list(dict.fromkeys(texts))[:most]
        raise InputError(f"The current bank has no concept '{key}'. {self._remedy('concepts')}")

    def check(self, entry: Entry) -> list[str]:
        """Raise `InputError` for an entry that a build would refuse, and return doubts about it."""
        profile = self._profile.model_copy(update={"fields": dict(self._profile.fields)})
        fields = Fields(profile, self._settings.reports, learned=self._learned)
        fields.admit(entry)
        if entry.section is not None and self._bank:
            find_section(Style.model_validate_json(self._model("style.json")), entry.section)
        doubts = list(fields.doubts(parse_conditions(entry.when)))
        return [*(doubts or self._unmet(entry)), *_unguarded(entry)]

    def _unmet(self, entry: Entry) -> Iterator[str]:
        """Conditions that no record has met are most often a slip of scale or of sign."""
        conditions, known = parse_conditions(entry.when), self._profile
        read = {field_of(name) for condition in conditions for name in condition.inputs}
        if not (read and self._facts and all(map(known.field, read - {ITEM}))):
            return
        seen = (view.facts for facts in self._facts for view in views(facts, known))
        if not any(all(condition.holds(facts) for condition in conditions) for facts in seen):
            spans = (
                f" It has {name} from {field.low:g} to {field.high:g}."
                for name in sorted(read)
                if (field := known.field(name)) and field.low is not None
            )
            yield f'No record of the history meets "{entry.when}".{"".join(spans)}'

    @cached_property
    def _facts(self) -> list[dict[str, Fact]]:
        """Those of the history's records. A bank of format 1 lacks them."""
        path = self._bank.path / "models" / FACTS if self._bank else None
        rows = pq.read_table(path)["facts"].to_pylist() if path and path.is_file() else []
        return list(map(json.loads, rows))

    @cached_property
    def _finder(self) -> Finder:
        return Finder([t for t in self.templates.values() if t.origin != "written"])

    @cached_property
    def _profile(self) -> Profile:
        learned = self._learned
        return Profile.model_validate_json(self._model("profile.json")) if learned else Profile()

    def _model(self, name: str) -> bytes:
        return (self._bank.path / "models" / "reports" / name).read_bytes() if self._bank else b""

    def _remedy(self, table: str) -> str:
        if self._bank is None:
            return "Run `phrasemill build` first."
        return f'Find its id with `phrasemill review`, or `phrasemill sql "FROM {table}"`.'


def _unguarded(entry: Entry) -> Iterator[str]:
    """Wording that is true of only some records, with no condition to say which."""
    tested = {name for condition in parse_conditions(entry.when) for name in condition.inputs}
    moves = [w for w in literal_words(entry.text) if english.stems(w) & _MOVES]
    if moves and not tested:
        yield f'"{moves[0]}" may compare, but the template has no condition: any record can get it.'
    for slot in slots_of(entry.text):
        if slot.step("abs") is not None and tested.isdisjoint(inputs(slot.expression)):
            yield f"{slot} hides a sign that no condition tests."
