"""The usable templates of a bank, indexed by what they require and what they say."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.fields.facts import View
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import ITEM
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.model import Section, Style, Template, read_templates, write_templates
from nlg_core.reports.write.plan.requirements import Signer, slot_tests, template_tests
from nlg_core.store.npy import map_array

Signature = tuple[tuple[tuple[str, int] | None, int], ...]  # each view's item, and the tests passed


@dataclass
class Inventory:
    """Templates, with a row of bits for the tests that each needs passed."""

    profile: Profile
    style: Style
    templates: list[Template]
    tests: list[str]
    requires: NDArray[np.uint64]

    @classmethod
    def of(cls, profile: Profile, style: Style, templates: Sequence[Template]) -> Self:
        """Index the templates that are not held back."""
        usable = [template for template in templates if template.reason is None]
        needed = [template_tests(template) for template in usable]
        tests = {test for found in needed for test in found}
        tests |= {f"has {name}" for name in profile.fields}
        tests |= {f"if {c}" for conditions in style.omitted.values() for c in conditions}
        tests |= {f"if {c}" for conditions in style.referring.pronouns.values() for c in conditions}
        for section in style.sections:
            tests |= {test for text in section.texts() for test in slot_tests(text)}
            tests |= {f"if {c}" for c in section.conditions().values() if c}
            tests |= {f"has {name}" for said in section.expected for name in said.split(" ~ ")}
            tests |= {_is_zero(name) for name in section.expected if _is_number(name, profile)}
        bits = {test: bit for bit, test in enumerate(sorted(tests))}
        width = len(bits) // 64 + 1
        masks = (sum(1 << bits[test] for test in found) for found in needed)
        requires = np.array([_words(mask, width) for mask in masks], np.uint64).reshape(-1, width)
        return cls(profile, style, usable, list(bits), requires)

    def save(self, folder: Path) -> None:
        """Write the index, so that opening a bank parses no template."""
        folder.mkdir(parents=True, exist_ok=True)
        write_templates(folder / "templates.json", self.templates)
        (folder / "profile.json").write_text(self.profile.model_dump_json(), encoding="utf-8")
        (folder / "style.json").write_text(self.style.model_dump_json(), encoding="utf-8")
        (folder / "tests.json").write_text(json.dumps(self.tests), encoding="utf-8")
        np.save(folder / "requires.npy", self.requires)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """The inverse of `save`."""
        return cls(
            Profile.model_validate_json((folder / "profile.json").read_bytes()),
            Style.model_validate_json((folder / "style.json").read_bytes()),
            read_templates(folder / "templates.json"),
            json.loads((folder / "tests.json").read_bytes()),
            map_array(folder / "requires.npy").copy(),
        )

    @cached_property
    def signer(self) -> Signer:
        """Tests records against this inventory."""
        return Signer(dict(enumerate(self.tests)), self.profile.names)

    @cached_property
    def bits(self) -> dict[str, int]:
        """Each test as a mask."""
        return {test: 1 << bit for bit, test in enumerate(self.tests)}

    @cached_property
    def for_items(self) -> NDArray[np.bool_]:
        """Marks the templates that speak of one item of a group."""
        return np.array([any(ITEM in name for name in t.says) for t in self.templates], dtype=bool)

    @cached_property
    def approved(self) -> NDArray[np.bool_]:
        """Marks the templates that a person approved or wrote, which win over the others."""
        return np.array([template.approved for template in self.templates], dtype=bool)

    @cached_property
    def rivals(self) -> dict[int, Template | None]:
        """Each template's nearest rival, by its number, once a trace has looked for it."""
        return {}

    @cached_property
    def _columns(self) -> NDArray[np.uint64]:
        return np.ascontiguousarray(self.requires.T)

    def signature(self, views: Sequence[View]) -> Signature:
        """All that planning may know of a record."""
        sign = self.signer.sign
        return tuple([(item, sign(facts)) for item, facts in views])

    def eligible(self, mask: int) -> NDArray[np.bool_]:
        """Marks the templates whose tests a signature passes."""
        failed = ~_words(mask, self.requires.shape[1])
        return np.asarray(np.bitwise_or.reduce(self._columns & failed[:, None], axis=0) == 0)

    def omitted(self, mask: int) -> set[str]:
        """The fields that go without saying for a signature."""
        omissions = self.style.omitted.items()
        return {
            name for name, found in omissions if any(mask & self.bits[f"if {c}"] for c in found)
        }

    def heading(self, section: Section, mask: int) -> str | None:
        """The first of a section's headings that is true of a signature."""
        for text, rule in section.conditions().items():
            if self.passes(mask, [*slot_tests(text), *[f"if {rule}"] * bool(rule)]):
                return text
        return None

    def zeros(self, mask: int) -> set[str]:
        """The expected fields that are zero for a signature. Nobody misses one of those."""
        names = (name for section in self.style.sections for name in section.expected)
        return {name for name in names if mask & self.bits.get(_is_zero(name), 0)}

    @cached_property
    def printed(self) -> frozenset[str]:
        """The fields whose own values some template can print, and the figures that writers did."""
        slots = (slot.expression for t in self.templates for slot in slots_of(t.text))
        return frozenset((*slots, *self.profile.units))

    def passes(self, mask: int, tests: Sequence[str]) -> bool:
        """Whether a signature passes all of some tests."""
        return all(mask & self.bits.get(test, 0) for test in tests)


def _is_number(name: str, profile: Profile) -> bool:
    return name in profile.fields and profile.fields[name].type == "number"


def _is_zero(name: str) -> str:
    return f"if {name} = 0"


def _words(mask: int, width: int) -> NDArray[np.uint64]:
    return np.frombuffer(mask.to_bytes(8 * width, "little"), dtype="<u8")
