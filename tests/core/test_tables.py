"""The tables and views of a bank, and the page that describes them."""

import re
from pathlib import Path

import pytest

import nlg_core
from nlg_core.examples import __file__ as examples

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "tables.md").read_text(encoding="utf-8")
QUERIES = [
    (kind, query)
    for kind, part in re.findall(r"## Queries on a (\w+) bank\n(.*?)(?=\n## |\Z)", PAGE, re.DOTALL)
    for query in re.findall(r"```sql\n(.*?)```", part, re.DOTALL)
]
COMMENTS = """
    SELECT table_name AS name, comment FROM duckdb_tables()
    UNION ALL SELECT view_name, comment FROM duckdb_views() WHERE NOT internal
    UNION ALL SELECT table_name || '.' || column_name, comment
    FROM duckdb_columns() WHERE NOT internal
"""


@pytest.fixture(scope="module")
def banks(tmp_path_factory, built_shop_sentences):
    """The demo's corpus, cut short, with a column that no text says."""
    folder = tmp_path_factory.mktemp("earnings")
    head, *rows = (Path(examples).parent / "earnings" / "history.csv").read_text().splitlines()
    lines = [f"desk,{head}", *(f"zq{number},{row}" for number, row in enumerate(rows[:150]))]
    (folder / "history.csv").write_text("\n".join(lines))
    (folder / "phrasemill.toml").write_text('kind = "reports"\n[corpus]\npath = "history.csv"')
    nlg_core.build(folder)
    with nlg_core.Mill(folder) as reports, nlg_core.Mill(built_shop_sentences) as sentences:
        yield {"report": reports, "sentence": sentences}


def test_the_page_has_ten_queries():
    assert len(QUERIES) == PAGE.count("```sql") == 10


@pytest.mark.parametrize(("kind", "query"), QUERIES, ids=range(1, len(QUERIES) + 1))
def test_each_query_finds_something(banks, kind, query):
    assert banks[kind].sql(query)


@pytest.mark.parametrize("kind", ["report", "sentence"])
def test_every_table_view_and_column_is_described(banks, kind):
    rows = banks[kind].sql(COMMENTS)
    assert {"templates", "template_sources.sentence"} <= {row["name"] for row in rows}
    assert [row["name"] for row in rows if not row["comment"]] == []
    pages = PAGE + (DOCS / "runs.md").read_text(encoding="utf-8")
    assert [r["name"] for r in rows if "." not in r["name"] and f"`{r['name']}`" not in pages] == []


def test_the_views_agree_with_the_tables(banks):
    sql = banks["report"].sql
    templates = sql("FROM templates")
    held = {row["template_id"] for row in templates if row["reason"]}
    assert {row["template_id"] for row in sql("FROM held_back")} == held
    for top in sql("FROM top_templates WHERE rank = 1"):
        own = [t for t in templates if t["concept_id"] == top["concept_id"] and not t["reason"]]
        assert top["frequency"] == max(template["frequency"] for template in own)
    assert [row["field"] for row in sql("FROM unsayable_fields")] == ["desk"]
