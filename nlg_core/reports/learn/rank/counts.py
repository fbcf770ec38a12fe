"""Count where concepts, templates and slots stand in the corpus: the bank's statistics."""

import re
from collections.abc import Sequence

import pyarrow as pa

from nlg_core.reports.language.template import Slot, parse_parts
from nlg_core.reports.model import Template
from nlg_core.store.database import connect, query

TABLES = (
    "concept_positions",
    "template_positions",
    "slot_sequences",
    "slot_averages",
    "transitions",
)

_TOKEN = re.compile(r"['’]s\b|\w+|[^\w\s]")


def tokens_of(text: str) -> list[str]:
    """A template's words in lower case and its slots without formats, less the closing mark."""
    tokens: list[str] = []
    for part in parse_parts(text):
        if not isinstance(part, Slot):
            tokens += ["a" if word == "an" else word for word in _TOKEN.findall(part.lower())]
        else:
            forms = part.step("plural")
            tokens.append(forms.partition(",")[2] if forms else f"{{{part.expression}}}")
    return tokens[:-1] if tokens[-1:] == ["."] else tokens


def slot_order(tokens: Sequence[str]) -> list[str]:
    """The expressions among some tokens."""
    return [token[1:-1] for token in tokens if len(token) > 2 and token[0] == "{"]


def count_sequences(uses: pa.Table, templates: Sequence[Template]) -> dict[str, pa.Table]:
    """Each table of statistics, from the uses that stand for a sentence of some text."""
    known = {template.template_id: template for template in templates}
    rows = uses.select(["text", "section", "position", "template_id", "stands_for"]).to_pylist()
    rows = [row for row in rows if row["stands_for"] and row["template_id"] in known]
    tokens = {key: tokens_of(known[key].text) for key in {row["template_id"] for row in rows}}
    for row in rows:
        key = row["template_id"]
        row |= {
            "concept_id": known[key].concept_id,
            "slots": slot_order(tokens[key]),
            "words": len(tokens[key]),
        }
    texts = dict.fromkeys(("section", "template_id", "concept_id"), pa.string())
    numbers = dict.fromkeys(("text", "position", "words"), pa.int32())
    schema = pa.schema(texts | numbers | {"slots": pa.list_(pa.string())})
    with connect() as connection:
        connection.register("sequence", pa.Table.from_pylist(rows, schema))
        return {
            name: connection.sql(query(f"reports/statistics/{name}")).to_arrow_table()
            for name in TABLES
        }
