"""A record's report is the same alone, in any batch and in any order.

Alone it is written row by row, so that is the independent answer for the columns.
"""

import json
import random
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import shops
from hypothesis import given, settings
from hypothesis import strategies as st

import nlg_core
from nlg_core.ingest.cells.chunk import is_nested
from nlg_core.ingest.records import read_chunks, read_records
from nlg_core.reports.facts.column import Column, Computed, as_spelt
from nlg_core.reports.language.names import Names
from nlg_core.reports.language.numbers import SCALES, NumberFormat
from nlg_core.reports.language.phrases import Single, Term
from nlg_core.reports.language.rounding import clear_of
from nlg_core.reports.language.seams import After, Before
from nlg_core.reports.language.template import Slot, slots_of
from nlg_core.reports.write import writer
from nlg_core.reports.write.columns.answers import ByStep
from nlg_core.reports.write.columns.figures import Figures
from nlg_core.reports.write.columns.phrases import PhraseWriter
from nlg_core.reports.write.columns.shapes import Shapes
from nlg_core.reports.write.plan.planner import Planner
from nlg_core.settings.reports import ReportSettings

SETTINGS = """kind = "reports"
[reports.fields]
firm = { type = "text", required = true }
rating = { type = "category" }
tags = { type = "list" }
sales = { type = "number" }
prior = { type = "number" }
share = { type = "number", range = [-1, 2] }
low = { type = "number" }
high = { type = "number" }
sites = { type = "number" }
day = { type = "date" }
owners = { type = "rows" }
parts = { type = "rows", order_by = "-size" }
units = { type = "number" }
sold = { type = "number" }
buyer = { type = "text" }
"""
MONEY, CHANGE = "scaled:words|round:1", "{change(sales, prior)|abs|times:100|round:1}%"
TEMPLATES = {
    "{firm} is on our list.": "",
    "{firm}'s shares have a {rating} rating.": "",
    "We would sell {firm}.": "rating in ('sell', 'Avoid') or share < 0 and rating is not empty",
    "It is known for {tags}.": "",
    "It has {count(tags)|words:10} lines, such as {tags|limit:1}.": "count(tags) > 2",
    f"Sales rose {CHANGE} to ${{sales|{MONEY}}} from ${{prior|{MONEY}}}.": "sales > prior",
    f"Sales fell {CHANGE} to ${{sales|digits:2}} from ${{prior|digits:2}}.": "sales < prior",
    "Sales stayed at ${sales|commas}, as against ${prior|commas}.": "sales = prior",
    "Sales were ${sales|commas}.": "",
    "Its share was {share|times:100|round:0}%.": "",
    "Prices were {low|round:0}-{high|round:0}, or {max(low, high)|step:5} at most.": "",
    "The best price was {max(low, high)|round:1}.": "low is empty or high is empty",
    "It has {sites|words:10} {sites|plural:site,sites}.": "",
    "It opened its {sites|ordinal} site in {day|date:MMMM d, yyyy}.": "sites != rating",
    "It reported on {day|date:d MMMM}.": "",
    "It sold {units|commas} {units|plural:unit,units}, an {sold|round:1}% share.": "sold > 9",
    "Orders went from {sold} to {units} in all.": "sold < 2 and sold >= 0",
    "The range was ${sold|round:2|trim}-${units|round:2|trim}.": "sold >= 2 and sold <= 5",
    "Up {difference(units, sold)|signed} to {units|round:0} from {sold|round:0}.": "sold < 0",
    "The buyer is {buyer|the}, and {buyer|short}'s board met in {buyer|short|the}.": "sites > 2",
    "{buyer} bought a {buyer} stake from the {buyer|short} group.": "sites <= 2",
    "Its parts are {parts|limit:3|each:{name} ({size|round:1}%)}.": "count(parts) != 2",
    "Part {#} is {parts[#].name}, at {parts[#].size|commas}.": "count(parts) = 2 and # = 1",
    "{parts[#].name} has {parts[#].size}, to {previous(parts[#].size)}.": "count(parts) = 2",
    "{max_by(parts[].name, parts[].size, 2)} is second of {sum(parts[].size)|round:0}.": "",
    "It is owned by {owners|each:{name}}.": "",
}
NAMES = ["Acme", "the Mill", "eBay", "Dunmore's", "Ross", "Bo Ltd.", "TBD", 'Zoë "Z"\\', "=A1", "8"]
ODD = ["0", "-0.0", "1", "1.0", "1e3", "999950000", "0.04999999999999999999", "0.05", "many"]


FIRST = "Acme Ulm Ash The the A US Route Isle Marshall FBI Éa March Part Hour 8 eBay In".split()  # noqa: SIM905
LAST = ["Ltd", "Ltd.", "plc", "Inc.", "Co", "group", "Group", "Ross", "Bus", "Foods", "Mill's"]
LAST += ["Islands", "2024", "66", "é", "Yes!", "of", "(UK)"]


def name(chance):
    middle = chance.choices(["and", "&", "of", "Oak,", "Boris", "Nero", "Zoë’s"], k=2)
    words = [chance.choice(FIRST), *middle[: chance.choice([0, 0, 1, 2])], chance.choice(LAST)]
    return " ".join(words[: chance.choice([1, 4, 4, 4])])


def record(chance):
    def figure(size, places):
        number = chance.choice([1, 1, 1, -1]) * 10 ** chance.uniform(-places, size)
        return chance.choice(ODD) if chance.random() < 0.04 else f"{number:.{places}f}"

    def unpadded(size, places):
        """A reader keeps 1.50 or trims it, by the other cells of its column."""
        text = figure(size, places)
        return text.rstrip("0").rstrip(".") if "." in text else text

    prior, growth = int(10 ** chance.uniform(2, 10)), chance.choice([0, 1e-9, 1e-3, 0.05, 0.3])
    low = figure(2, 1)
    fields = {
        "firm": chance.choice(NAMES),
        "rating": chance.choice(["A", "Sell", "SELL", "avoid", "TBD", "2"]),
        "tags": chance.choice(["tea", ["tea"], ["tea", "jam"], ["a, b", "c", "d"]]),
        "sales": str(round(prior * (1 + growth * chance.uniform(-1, 1)))),
        "prior": figure(9, 0) if chance.random() < 0.1 else str(prior),
        "share": chance.choice([figure(0.4, 4), f"{chance.uniform(0.99, 1.01):.5f}"]),
        "low": low,
        "high": chance.choice([low, figure(2, 1), figure(2, 2)]),
        "sites": chance.choice(["0", "1", "1.0", "2", "2.5", "11", "23"]),
        "day": chance.choice(["2024-03-01", "2025-12", "1925-06-29", "2024-11-18"]),
        "units": unpadded(6, chance.choice([0, 0, 2])),
        "sold": unpadded(2, chance.choice([0, 1, 3])),
        "buyer": name(chance),
        "parts": [
            {"name": name(chance), "size": unpadded(2, 2)} for _ in range(chance.randint(0, 4))
        ],
    }
    if chance.random() < 0.03:
        fields["parts"].append({chance.choice(["name", "size"]): "7"})
    rare = {"owners": [{"name": "Al"}, {"name": "Bo"}], "colour": "red", "sales": "#REF!"}
    kept = [pair for pair in fields.items() if chance.random() < 0.9]
    kept += [pair for pair in rare.items() if chance.random() < 0.03]
    return dict(kept[::-1] if chance.random() < 0.1 else kept)


def records(seed, count):
    chance = random.Random(seed)
    return [{"id": f"r{number}"} | record(chance) for number in range(count)]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    (folder / "phrasemill.toml").write_text(SETTINGS)
    entries = (
        f"[[add]]\ntext = {json.dumps(t)}\nwhen = {json.dumps(c)}\n" for t, c in TEMPLATES.items()
    )
    (folder / "curation.toml").write_text("".join(entries))
    nlg_core.build(folder)
    return folder


@pytest.fixture(autouse=True, scope="module")
def by_shape():
    """However few rows have a shape, they are written from an example."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Shapes, "FEWEST_VALUES", 1)
        patch.setattr(Shapes, "FEWEST_ALIKE", 1)
        yield


@pytest.fixture(scope="module")
def alone(project):
    with nlg_core.Mill(project) as mill:
        return {row["id"]: mill.report(row) for row in records(0, 600)}


def test_the_records_reach_every_template_and_status(project, alone):
    with nlg_core.Mill(project) as mill:
        texts = {row["template_id"]: row["text"] for row in mill.sql("FROM templates")}
    assert {texts[key] for report in alone.values() for key in report.templates} == set(TEMPLATES)
    assert {report.status for report in alone.values()} == {"ok", "partial", "failed"}
    assert any(report.warnings for report in alone.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_report_is_the_same_alone_in_any_batch_and_in_any_order(
    project, alone, seed, monkeypatch
):
    monkeypatch.setattr(writer, "BULK_ROWS", 1)
    chance, rows = random.Random(seed), records(0, 600)
    chance.shuffle(rows)
    cuts = [0, *sorted(chance.sample(range(1, len(rows)), 3 * seed)), len(rows)]
    with nlg_core.Mill(project) as mill:
        for batch in map(rows.__getitem__, map(slice, cuts, cuts[1:])):
            table = mill.report_table(batch).to_pylist()
            for report, row in zip(mill.reports(batch), table, strict=True):
                assert without_place(report) == without_place(alone[report.id])
                assert row.pop("bank") == mill.version
                assert row == {name: getattr(report, name) for name in row}


def without_place(report):
    """A reader's reason starts with the row's number in its batch."""
    return report._replace(reason=report.reason and report.reason.rpartition(": ")[2])


@pytest.mark.parametrize(
    ("ending", "flags"),
    [
        ("jsonl", []),
        ("jsonl", ["--trace", "--variety", "0.8", "--seed", "3"]),
        ("csv", ["--trace"]),
        ("parquet", ["--trace", "--pick", "random"]),
    ],
)
def test_a_file_is_the_same_from_rows_and_from_columns(
    project, phrasemill, tmp_path, monkeypatch, ending, flags
):
    source = tmp_path / "records.jsonl"
    source.write_text("".join(json.dumps(row) + "\n" for row in records(1, 300)))
    found = []
    for rows in (1, 1000):
        monkeypatch.setattr(writer, "BULK_ROWS", rows)
        out = tmp_path / f"{rows}.{ending}"
        phrasemill("report", source, "-p", project, "--direct", "--out", out, *flags)
        manifest = json.loads(Path(f"{out}.manifest.json").read_bytes())
        found.append((out.read_bytes(), manifest["rows"], list(manifest["unsaid"].items())))
    assert found[0] == found[1]


@pytest.mark.parametrize("options", [{}, {"variety": 1, "seed": 5}])
def test_child_rows_in_arrow_are_written_as_those_in_lists(project, options):
    rows = [{n: v for n, v in row.items() if n != "tags"} for row in records(3, 600)]
    table = pa.Table.from_struct_array(pa.array(rows))
    assert is_nested(next(read_chunks(table)).fields["parts"])
    with nlg_core.Mill(project) as mill:
        texts = mill.report_table(table, **options)["text"].to_pylist()
        assert texts[::3] == [mill.report(row, **options).text for row in rows[::3]]


def test_two_threads_write_the_file_that_one_does(project, phrasemill, tmp_path, monkeypatch):
    source, found = tmp_path / "records.jsonl", []
    source.write_text("".join(json.dumps(row) + "\n" for row in records(4, 400)))
    monkeypatch.setattr(writer, "BULK_ROWS", 1)
    monkeypatch.setattr(writer, "_MOST_AS_OBJECTS", 50)
    for threads in ("2", "1"):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        out = tmp_path / f"{threads}.jsonl"
        phrasemill("report", source, "-p", project, "--direct", "--trace", "--out", out)
        found.append(out.read_text().splitlines())
    assert found[0] == found[1] and len(found[0]) == 400


def test_defaults_and_derived_fields_reach_the_columns(project, tmp_path, monkeypatch):
    amended = SETTINGS.replace('"category"', '"category", empty = "Hold"')
    amended += 'colour = { ignored = true }\n[reports.derived]\nsites = "round(sales / 1e8)"'
    (tmp_path / "phrasemill.toml").write_text(amended)
    (tmp_path / "store").symlink_to(project / "store")
    with nlg_core.Mill(tmp_path) as mill:
        by_row = list(mill.reports(rows := records(2, 150)))
        monkeypatch.setattr(writer, "BULK_ROWS", 1)
        assert list(mill.reports(rows)) == by_row
        report = mill.report({"firm": "Acme", "sales": 3e8, "colour": "red"})
    assert report.status == "ok"
    assert "a Hold rating" in report.text and "three sites" in report.text


def test_a_bank_of_format_1_writes_columns_as_it_writes_rows(tmp_path):
    with tarfile.open(Path(__file__).parents[2] / "fixtures/format-1/reports.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    rows = shops.records([f"{year}-01" for year in range(2000, 2030)])
    assert len(rows) >= writer.BULK_ROWS
    with nlg_core.Mill(tmp_path) as mill:
        texts = mill.report_table(pa.Table.from_pylist(rows))["text"].to_pylist()
        assert texts[::10] == [mill.report(row).text for row in rows[::10]]


FORMATS = st.builds(
    NumberFormat,
    abs=st.booleans(),
    times=st.sampled_from(["", "100", "1.852", "0.001"]),
    plus=st.sampled_from(["", "", "-32"]),
    step=st.sampled_from(["", "", "", "0.5"]),
    scaled=st.sampled_from(["", *SCALES]),
    round=st.sampled_from(["0", "1", "2", ""]),
    digits=st.sampled_from(["", "", "1", "3"]),
    trim=st.booleans(),
    signed=st.booleans(),
    words=st.sampled_from(["", "", "", "10"]),
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(FORMATS, st.sampled_from([(), ("0",), ("0", "100")]), st.integers(0, 99))
def test_bisection_writes_each_figure_as_its_format_does(style, landmarks, seed):
    chance, figures, write = random.Random(seed), Figures(), clear_of(style, landmarks)
    for _ in range(2):
        near = [chance.choice([0, 1, -1, 10, 100, 1e3, 1e6, 1e7, 1e9]) for _ in range(100)]
        moved = (x + (x or 1) * chance.uniform(-1, 1) * 10 ** -chance.randint(0, 9) for x in near)
        values = [f"{number:.{chance.choice([0, 1, 3, 9, 20])}f}" for number in moved]
        found = figures.read(Column.of(values), style, landmarks)
        assert [figure[0] for figure in found] == list(map(write, values))


WORDS = st.builds(
    Before,
    word=st.sampled_from(["a", "The", "in", "Route", ""]),
    role=st.sampled_from(["article", "preposition", "label", "word"]),
    opens=st.booleans(),
    bare=st.booleans(),
)
AFTER = st.sampled_from([After(), After("."), After("'s"), After("'"), After(" group", "label")])
KNOWN = Names(
    short={"Acme Foods": "AF"}, definite={"* Bus": True, "Ulm *": True, "Ash": True, "US": False}
)


def in_bulk(phrase, *columns):
    rows, texts = np.arange(len(columns[0].codes)), {}
    for filled in PhraseWriter(phrase, Figures()).write(columns, rows, Shapes(KNOWN)):
        own, codes = filled.texts()
        texts |= {at: str(own[code]) for at, code in zip(filled.places, codes, strict=True)}
    return [texts[row] for row in rows]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(WORDS, AFTER, st.sampled_from([(), ("the",), ("short",), ("short", "the"), ("a",)]))
def test_a_name_is_written_as_one_with_like_ends_is(before, after, steps):
    chance, phrase = random.Random(0), Single(Term(Slot("x", steps), before, after), KNOWN)
    values = [name(chance) for _ in range(1500)]
    assert in_bulk(phrase, Column.of(values)) == list(map(phrase.text, values))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(FORMATS, st.sampled_from(["", "article"]), st.booleans(), st.booleans(), st.integers(0, 9))
def test_a_figure_is_written_as_one_of_its_shape_is(style, role, computed, compared, seed):
    style = replace(
        style, scaled="", step="", digits="", commas=seed % 2 == 0, pad="3" * (seed > 7)
    )
    chance, slot = random.Random(seed), Slot("x", style.steps())
    before = Before("a" * bool(role), role, currency="$" * (seed % 3 == 0))
    partner = slot if compared and style.rounds else None
    phrase = Single(Term(slot, before, landmarks=("0", "100"), partner=partner), KNOWN)
    sizes = [chance.choice([1, -1]) * 10 ** chance.uniform(-5, 13) for _ in range(200)]
    sizes += [chance.choice([1, 8, 11, 100]) + chance.randint(-60, 60) / 200 for _ in range(200)]
    values = [
        f"{size:0{chance.choice([1, 1, 6])}.{chance.choice([0, 1, 2, 3, 7])}f}" for size in sizes
    ]
    others = [f"{size + chance.choice([0, 0.004, 0.3, 9]):.3f}" for size in sizes]
    columns = [Column.of(own) for own in (values, others)[: len(phrase.expressions)]]
    if computed:
        columns = [Computed.of(as_spelt(own.numbers[own.codes])) for own in columns]
    wanted = list(map(phrase.text, *(own.python(own.codes) for own in columns)))
    assert in_bulk(phrase, *columns) == wanted


def test_few_of_many_names_and_figures_are_asked_about():
    for slot, values in (("x", "Firm {}"), ("x|commas", "{}")):
        phrase, asked = Single(Term(*slots_of(f"{{{slot}}}")), KNOWN), []
        spans = phrase.spans
        phrase.spans = lambda value: asked.append(value) or spans(value)  # noqa: B023
        in_bulk(phrase, Column.of([values.format(37 * n) for n in range(5000)]))
        assert 0 < len(asked) < 10


def test_bisection_asks_about_few_of_many_figures():
    chance, asked = random.Random(0), []
    steps = ByStep(lambda value: asked.append(value) or int(value) // 10**8)
    for _ in range(2):
        numbers = [chance.randrange(1, 10**9) for _ in range(10_000)]
        assert list(steps(Column.of(list(map(str, numbers))))) == [n // 10**8 for n in numbers]
    assert len(asked) < 200


def test_stored_plans_are_those_that_a_search_finds(shop_reports, monkeypatch):
    rows, bank = shops.history()[::7], (shop_reports / "store/current").resolve()
    with nlg_core.Mill() as mill, monkeypatch.context() as patch:
        patch.delattr(Planner, "best_plans")
        stored = list(mill.reports(rows))
    shutil.copytree(bank, bare := shop_reports / "bare")
    (bare / "models/reports/plans.json").unlink()
    searching = writer.ReportWriter(bare, ReportSettings())
    assert list(searching.write(read_records(rows))) == stored
