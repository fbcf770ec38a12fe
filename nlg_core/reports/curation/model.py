"""What the curation file holds.

It names a template by its text and conditions, never by a cluster or a row, so that a decision
still finds its template after any rebuild.
"""

import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints, ValidationError

from nlg_core.errors import InputError
from nlg_core.reports.language.conditions import parse_conditions, write_conditions
from nlg_core.reports.language.template import parse_parts, template_id, write_parts
from nlg_core.settings.base import Settings

_LONGEST = 2000  # characters of a template or of its conditions


def _text(text: str) -> str:
    try:
        return write_parts(parse_parts(text))
    except InputError as error:
        raise ValueError(str(error)) from None


def _conditions(text: str) -> str:
    if text.count("'") % 2:
        raise ValueError(f'The quotation marks don\'t pair in "{text}".')
    try:
        return write_conditions(parse_conditions(text))
    except InputError as error:
        raise ValueError(str(error)) from None


Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=_LONGEST)]
Text = Annotated[Words, AfterValidator(_text)]
Conditions = Annotated[str, StringConstraints(max_length=_LONGEST), AfterValidator(_conditions)]


class Rules(Settings):
    """Editorial rules for the whole bank: `[settings]`."""

    only_approved: bool = False
    prefer: Literal["shorter", "longer", "neither"] = "neither"
    drop: list[Literal["subordinate", "subjective"]] = Field(default_factory=list)
    ban: list[Words] = Field(default_factory=list)


class Rejection(Settings):
    """Wording that is never used, whatever its conditions: `[[reject]]`."""

    text: Text
    except_when: list[Conditions] = Field(default_factory=list)  # the twins that it spares


class Entry(Settings):
    """A template that a person vouches for: `[[approve]]` or `[[add]]`."""

    text: Text
    when: Conditions = ""
    section: str | None = None
    says: list[str] | None = None  # beyond its slots; by default, what its conditions are about
    after: list[list[str]] = Field(default_factory=list)  # as `Template.follows`
    needs: list[str] = Field(default_factory=list)  # fields that must be said before it
    paragraph: bool = False  # it starts one
    rejected: bool = False  # kept in the file, but not used

    @property
    def template_id(self) -> str:
        return template_id(self.text, parse_conditions(self.when))


class Edit(Entry):
    """A template in place of a learned one: `[[edit]]`."""

    replaces: Text
    replaces_when: Conditions = ""


class Concept(Settings):
    """Templates whose concepts are one, and its name: `[[concept]]`."""

    templates: list[Text] = Field(min_length=1)
    name: str = ""
    id: str | None = None


class Curation(Settings):
    """The whole file."""

    settings: Rules = Rules()
    reject: list[Rejection] = Field(default_factory=list)
    approve: list[Entry] = Field(default_factory=list)
    edit: list[Edit] = Field(default_factory=list)
    add: list[Entry] = Field(default_factory=list)
    concept: list[Concept] = Field(default_factory=list)


_TABLES: dict[object, type[Settings]] = {
    "settings": Rules,
    "reject": Rejection,
    "approve": Entry,
    "edit": Edit,
    "add": Entry,
    "concept": Concept,
}


def read_text(path: Path) -> str:
    """The file as it stands, or nothing if there is none."""
    try:
        return path.read_text(encoding="utf-8-sig") if path.exists() else ""
    except UnicodeDecodeError:
        raise InputError(f"{path} is not in UTF-8. Save it in that encoding.") from None


def parse_curation(text: str, name: object) -> Curation:
    """Check a file's text. An error names the file, the entry and the key."""
    try:
        return Curation.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{name} is not valid TOML: {error}") from None
    except ValidationError as error:
        problems = (f"\n  {_place(p['loc'])}: {explain(p)}" for p in error.errors())
        raise InputError(f"{name} can't be used:{''.join(problems)}") from None


def read_curation(path: Path) -> Curation:
    """The decisions in a file, which need not exist."""
    return parse_curation(read_text(path), path)


def explain(problem: Mapping[str, Any]) -> str:
    """One of pydantic's findings, for a person."""
    if problem["type"] != "extra_forbidden":
        return str(problem["msg"]).removeprefix("Value error, ")
    *table, key = problem["loc"]
    keys = _TABLES[table[0]].model_fields if table else Curation.model_fields
    close = difflib.get_close_matches(key, keys, 1)
    return f"unknown key. Did you mean `{close[0]}`?" if close else "unknown key"


def _place(location: tuple[int | str, ...]) -> str:
    return " ".join(str(step + 1) if isinstance(step, int) else step for step in location)
