"""What the templates stage hands on: the templates, and the corpus's habits."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter

from nlg_core.reports.fields.pairs import is_yardstick, pair_name
from nlg_core.reports.language.conditions import Condition, parse_conditions
from nlg_core.reports.language.expressions import ITEM, inputs
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.reasons import Fault

FACTS = "facts.parquet"  # the history's distinct records, to try a person's conditions on
CLUSTERS = "clusters.json"  # template -> the id and name that its concept had before a merge
MOST_ROWS = 50  # child rows that a plan keeps track of


class Template(BaseModel):
    """A template with what a plan must know about it."""

    template_id: str
    text: str
    conditions: str = ""
    # fields, derived figures, and comparisons (`a ~ b`)
    says: list[str] = Field(default_factory=list)
    # the fields among them that words express, without a slot
    worded: list[str] = Field(default_factory=list)
    topic: str = ""  # the field that is its grammatical subject
    # if any: the sentence before must say one of these sets
    follows: list[list[str]] = Field(default_factory=list)
    # fields that it refers to ("the broker"), so they must be said before
    needs: list[str] = Field(default_factory=list)
    sections: list[str] = Field(default_factory=list)
    origin: str = "sentence"  # or "trimmed", "clause", "shortened", "recombined", "written"
    # the lemmas of its content words
    predicates: list[str] = Field(default_factory=list)
    # its function words
    relations: list[str] = Field(default_factory=list)
    # its words that a rule predicts, which writers should have wherever it holds
    predicted: list[str] = Field(default_factory=list)
    concept_id: str | None = None
    concept_name: str = ""
    frequency: int = 0  # texts
    records: int = 0
    reason: str | None = None  # why it is held back
    reason_id: str | None = None
    failed: dict[str, str] = Field(default_factory=dict)  # the learner's tests, each with why
    approved: bool = False
    added: bool = False  # a person wrote it, and not in place of another
    paragraph: bool = False  # it starts one
    alone: bool = False  # it is a paragraph by itself, and takes no stop
    line: int = 0  # of the outline, if it is one of those with its choices made
    twin: str | None = None  # then, a template of the bank that has the same text

    def hold(self, fault: Fault) -> None:
        """Fail it in a test. Its reason is the first fault that it was given."""
        self.failed.setdefault(fault.reason.test, str(fault))
        if self.reason is None:
            self.reason, self.reason_id = str(fault), fault.reason.id

    def needs_a_heading(self) -> bool:
        """Whether it is a line of values alone, like the item of a list."""
        return self.alone and not (self.predicates or self.approved)

    def parsed_conditions(self) -> tuple[Condition, ...]:
        """Its conditions."""
        return parse_conditions(self.conditions)


class Referring(BaseModel):
    """How the corpus refers to a subject that it has named."""

    pronouns: dict[str, list[str]] = {}  # "it", "he" or "she" -> its conditions
    personal: list[str] = []  # fields that only people have
    surnames: bool = False
    shortens: bool = False


def _listed(names: str | list[str]) -> list[str]:
    """Formats 1 and 2 have one name for each paragraph."""
    return [names] if isinstance(names, str) else names


class Section(BaseModel):
    """A part of a report, planned by itself."""

    heading: str = ""  # a template
    # If that isn't always said: each heading that may be, with its conditions.
    headings: dict[str, str] | None = None
    expected: list[str] = []  # what its writers mostly say, where a record has it
    repeatable: list[str] = []  # what they say in more than one sentence
    opens_with_subject: bool = False
    # for each later paragraph, what is said in it: the first sentence that says any of it opens it
    paragraph_openers: list[Annotated[list[str], BeforeValidator(_listed)]] = []
    spare: list[str] = []  # what it says of a record that has nothing expected
    fixed: list[str] = []  # paragraphs, as templates, that stand in place of a plan

    def conditions(self) -> dict[str, str]:
        """Those of each heading. Fixed text is said only with its heading."""
        return {self.heading: ""} if self.headings is None else self.headings

    def texts(self) -> list[str]:
        """The headings and the fixed paragraphs that some report may have."""
        return [*self.conditions(), *self.fixed] if self.conditions() else []


class Style(BaseModel):
    """The habits of a corpus that are larger than one template."""

    sections: list[Section] = []
    referring: Referring = Referring()
    capitals: bool = True  # sentences start with one
    closing: str = "."  # what ends a paragraph
    joint: str = "; "  # what stands between templates that have no closing mark
    merges: bool = True  # two short sentences about one subject may become one
    length_bias: float = 0.0  # from -1, for the shortest templates, to 1
    beam: int = 3  # plans that compete at each position; format 1 had no such key, and 3
    in_order: bool = False  # templates stand in the order that they are listed
    left_out: list[str] = []  # fields that writers mostly leave out
    omitted: dict[str, list[str]] = {}  # field -> conditions under which they leave it out


_TEMPLATES = TypeAdapter(list[Template])


def write_templates(path: Path, templates: list[Template]) -> None:
    """Save templates as JSON."""
    path.write_bytes(_TEMPLATES.dump_json(templates, exclude_defaults=True))


def read_templates(path: Path) -> list[Template]:
    """The inverse of `write_templates`."""
    return _TEMPLATES.validate_json(path.read_bytes())


def remark(words: Iterable[str]) -> str:
    """The name under which a plan tracks a sentence that states no field: its words, quoted."""
    return "'" + " ".join(word for word in words if word.isalnum()) + " …'"


def is_remark(name: str) -> bool:
    """Whether a name is one of those."""
    return name.startswith("'")


@cache
def fields_behind(name: str) -> frozenset[str]:
    """The facts that a said name reads: a field, a formula, or a comparison. A remark has none."""
    sides = () if is_remark(name) else name.split(" ~ ")
    return frozenset(read for side in sides for read in inputs(side))


def says_of(text: str, worded: Iterable[str]) -> list[str]:
    """What a template says: its slots, the pairs that they compare, and what its words express."""
    says = set(worded)
    for slot in slots_of(text):
        names = inputs(slot.expression)
        if slot.step("bands"):  # a grade may stand beside the figure itself
            says.add(f"{slot.expression} ~ 0")
        elif slot.step("plural") is None:
            says |= {slot.expression, *([pair_name(*names)] if len(names) == 2 else [])}
        if len(names) == 2 and is_yardstick(names[1]):
            says.add(names[1])  # "5% above target" gives the target
        for column in slots_of(slot.step("each") or ""):
            rows = range(1, int(slot.step("limit") or MOST_ROWS) + 1)
            says |= {f"{slot.expression}[{row}].{column.expression}" for row in rows}
    return sorted(says)


def for_item(name: str, number: int | None) -> str:
    """A general name as it is for one item: `speed_2` for `speed_#`."""
    return name.replace(ITEM, str(number)) if number else name


def said_names(templates: Iterable[Template]) -> list[str]:
    """All that some templates say."""
    return sorted({name for template in templates for name in template.says})


def own_fields(template: Template, subject: str | None) -> list[str]:
    """The fields that a template is about, as a following sentence would take it."""
    return [name for name in template.says if name != subject and " " not in name]
