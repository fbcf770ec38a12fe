"""The examples in docs/curation.md are right."""

import re
from pathlib import Path

import pytest

from nlg_core.reports.curation.model import parse_curation
from nlg_core.reports.language.formats import Names, slot_writer
from nlg_core.reports.language.template import slots_of

PAGE = (Path(__file__).parents[3] / "docs" / "curation.md").read_text(encoding="utf-8")


def test_the_example_file_has_every_kind_of_entry():
    (text,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    curation = parse_curation(text, "The example")
    assert curation.model_fields_set == set(type(curation).model_fields)


@pytest.mark.parametrize(
    ("slot", "value", "text"), re.findall(r"\| `(\{x.*)` \| (.*) \| (.*) \|", PAGE)
)
def test_each_slot_writes_what_the_page_says(slot, value, text):
    (parsed,) = slots_of(slot.replace("\\|", "|"))
    assert slot_writer(parsed, Names())({"x": value}) == text
