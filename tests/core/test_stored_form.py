"""A record's text doesn't depend on how it was stored. The bank's templates are model-written."""

import json
import random
import re
from datetime import UTC, date, datetime, timedelta

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import shops
import xlsxwriter

import nlg_core

PROJECT = """kind = "reports"
[run]
timezone = "America/New_York"
[corpus]
path = "history.csv"
"""


def figures(chance):
    """Sums of floats, so that most have noise."""
    cents = chance.randint(101, 399)
    return {
        "shop": chance.choice(shops.SHOPS),
        "day": date(2024, 1, 1) + timedelta(chance.randrange(400)),
        "sales": chance.choice([chance.randint(1200, 9000), None, chance.randint(1200, 9000)]),
        "price": (cents - 70) / 100 + 0.7,
        "margin": chance.randint(10, 300) / 1000 + 0.1,
        "growth": chance.randint(1, 9) + chance.randint(1, 7) / 10 + 0.2,
        "staff": chance.randint(11, 60),
    }


def describe(row):
    sales = f" It took ${row['sales']:,} in sales." if row["sales"] else ""
    return (
        f"{row['shop']} reported on {row['day']:%B} {row['day'].day}, {row['day'].year}.{sales} "
        f"The mean price was ${row['price']:.2f}. The margin was {row['margin']:.1%}. "
        f"Orders grew {row['growth']:.1f}%. It employs {row['staff']} people."
    )


def says(text, row):
    """Whether a text has the figures that the writers would give, in whatever words."""
    said, written = (re.findall(r"\$?\d+(?:[.,]\d+)*%?", t) for t in (text, describe(row)))
    return sorted(said) == sorted(written)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("figures"), random.Random(0)
    rows = [figures(chance) for _ in range(80)]
    # The history has 1.10 as its texts do, which no float can hold.
    history = [row | {"price": f"{row['price']:.2f}", "text": describe(row)} for row in rows]
    shops.write_csv(folder / "history.csv", history)
    (folder / "phrasemill.toml").write_text(PROJECT)
    nlg_core.build(folder)
    return folder


@pytest.fixture(scope="module")
def mill(project):
    with nlg_core.Mill(project) as mill:
        yield mill


def save_every_way(folder, rows):
    frame = pd.DataFrame(rows).astype({"staff": float})  # as a gap makes a column of counts
    shops.write_csv(folder / "plain.csv", rows)
    frame.to_csv(folder / "pandas.csv", index=False)
    frame.to_csv(folder / "european.csv", index=False, sep=";", decimal=",")
    frame.to_excel(folder / "openpyxl.xlsx", index=False, engine="openpyxl")
    frame.to_excel(folder / "xlsxwriter.xlsx", index=False, engine="xlsxwriter")
    frame.astype({"price": "float32", "day": "datetime64[ns]"}).to_parquet(
        folder / "pandas.parquet"
    )
    pq.write_table(pa.Table.from_pylist(rows), folder / "arrow.parquet")
    lines = (json.dumps(row, default=str) for row in frame.to_dict("records"))
    (folder / "python.jsonl").write_text("\n".join(lines))
    return sorted(folder.iterdir())


@pytest.mark.parametrize("seed", range(4))
def test_the_same_records_give_the_same_text_from_every_format(mill, tmp_path, seed):
    chance = random.Random(f"new {seed}")
    rows = [figures(chance) for _ in range(60)]
    texts = [report.text for report in mill.reports(rows)]
    assert [text for text, row in zip(texts, rows, strict=True) if not says(text, row)] == []
    for path in save_every_way(tmp_path, rows):
        assert [report.text for report in mill.reports(path)] == texts, path.name


ROW = figures(random.Random(1)) | {"sales": 1200, "margin": 0.277, "growth": 8.1}
SHOWN = {"sales": "$1,200", "margin": "27.7%", "growth": "8.1 %"}


def test_a_symbol_is_read_as_the_bank_writes_it(project, mill, phrasemill, tmp_path):
    assert says(mill.report(ROW | SHOWN).text, ROW)
    records = shops.write_csv(tmp_path / "records.csv", [ROW | SHOWN])
    assert says(phrasemill("report", records, "-p", project).rows[0]["text"], ROW)


def test_units_do_not_change_the_historys_scale(project, tmp_path):
    settings = f'store = "{project}/store"\n{PROJECT}units = {{ margin = "%", staff = "$" }}'
    (tmp_path / "phrasemill.toml").write_text(settings)
    with nlg_core.Mill(tmp_path) as mill:
        assert says(mill.report(ROW | SHOWN | {"staff": f"${ROW['staff']}"}).text, ROW)


@pytest.mark.parametrize(
    ("cell", "remedy"),
    [({"sales": "€1,200"}, "the bank writes $"), ({"staff": "12%"}, '{ "staff" = "%" }')],
)
def test_another_symbol_fails_with_the_remedy(mill, cell, remedy):
    report = mill.report(ROW | cell)
    assert report.status == "failed"
    assert remedy in report.reason


def test_a_spreadsheets_percentage_gets_the_historys_scale(mill, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet, percent = book.add_worksheet(), book.add_format({"num_format": "0.0%"})
        row = ROW | {"day": str(ROW["day"]), "growth": 0.081}
        for column, (name, cell) in enumerate(row.items()):
            sheet.write(0, column, name)
            sheet.write(1, column, cell, percent if name in ("margin", "growth") else None)
    assert says(next(mill.reports(tmp_path / "book.xlsx")).text, ROW)


def test_the_runs_time_zone_decides_the_day(mill):
    report = mill.report(ROW | {"day": datetime(2024, 3, 1, 5, tzinfo=UTC)})
    assert says(report.text, ROW | {"day": date(2024, 3, 1)})


def test_a_day_stored_as_midnight_in_utc_is_that_day_in_any_zone(mill):
    report = mill.report(ROW | {"day": datetime(2024, 3, 1, tzinfo=UTC)})
    assert says(report.text, ROW | {"day": date(2024, 3, 1)})


@pytest.mark.parametrize("size", [3, 2500])
def test_the_scale_of_a_decimal_type_is_not_said(mill, tmp_path, size):
    chance = random.Random(2)
    rows = [figures(chance) for _ in range(size)]
    numbers = ", ".join(f"{name}::DECIMAL(18, 4) AS {name}" for name in list(ROW)[2:])
    table = duckdb.connect().from_arrow(pa.Table.from_pylist(rows)).select(f"shop, day, {numbers}")
    table = table.to_arrow_table()
    export = shops.write_csv(tmp_path / "export.csv", table.to_pylist())
    expected = mill.report_table(rows)["text"].to_pylist()
    for source in (table, export):
        assert mill.report_table(source)["text"].to_pylist() == expected


def test_the_history_settles_the_decimal_mark(mill):
    rows = [ROW | {"price": "1.234", "sales": "2.345"}, ROW | {"price": "2,5", "sales": "1200,5"}]
    rows = [row | {"margin": None, "growth": None} for row in rows]
    text = next(mill.reports(rows)).text
    assert "$1.23" in text
    assert "$2,345" in text
