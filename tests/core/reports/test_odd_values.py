"""Stand-ins, dashes and figures in the wrong unit, against a model-written history of claims."""

import pytest
from corpora import build_project, history, made_up_name

import nlg_core
from nlg_core.corpus.records import Record
from nlg_core.reports.fields.types import infer_types


def claim(chance):
    return {
        "firm": f"{made_up_name(chance)} Ltd.",
        "rating": chance.choice(["Buy", "Hold", "Sell", "Buy", "Hold", "TBD", "None"]),
        "damage": chance.choice(["None", "Minor", "Major"]),
        "cause": chance.choice(["Fire", "Flood", "Unknown"]),
        "margin": chance.randint(51, 299) / 1000,
        "fees": chance.choice([0, *range(120, 900, 130)]),
        "change": chance.choice([0, *range(-95, 99, 17)]),
        "staff": chance.choice(["TBD", *range(2000, 9000, 333)]),
        "batch": chance.randint(10_100, 10_900),
    }


def note(row, _chance):
    damage = "no" if row["damage"] == "None" else row["damage"].lower()
    rated = row["rating"] not in ("TBD", "None")
    return (
        f"{row['firm']} filed a claim. The site suffered {damage} damage. "
        f"The cause is listed as {row['cause']}. The margin was {row['margin']:.1%}. "
        f"Fees came to ${row['fees']}. The change was {row['change']} points."
        + f" The stock has a {row['rating']} rating." * rated
        + (f" It employs {row['staff']:,} people." if row["staff"] != "TBD" else "")
    )


ROW = {"firm": "Norvik Ltd.", "rating": "Buy", "damage": "Minor", "cause": "Fire", "margin": 0.277}
ROW |= {"fees": 250, "change": 7, "staff": 5200, "batch": 10_500}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("claims"), history(claim, note, 150))


@pytest.fixture
def mill_with(project, tmp_path):
    """The same bank, with more in the project file from `[corpus]` on."""

    def mill_with(settings):
        head = f'kind = "reports"\nstore = "{project}/store"\n[corpus]\n'
        (tmp_path / "phrasemill.toml").write_text(head + settings)
        return nlg_core.Mill(tmp_path)

    return mill_with


@pytest.mark.parametrize("name", ["rating", "staff", "firm"])
@pytest.mark.parametrize("stand_in", ["TBD", "None", "NA", "?", "not available", "Not reported"])
def test_a_stand_in_counts_as_missing(mill, name, stand_in):
    report = mill.report(ROW | {name: stand_in})
    assert report == mill.report(ROW | {name: None})
    assert report.text != mill.report(ROW).text


def test_so_it_does_in_bulk_in_a_declared_text_and_as_the_entity(mill_with):
    rows = [ROW | {"firm": f"Firm {number}"} for number in range(2100)] + [ROW | {"firm": "TBD"}]
    with mill_with('entity = "firm"\n[reports.fields.firm]\ntype = "text"') as mill:
        assert "TBD" not in mill.report_table(rows)["text"][-1].as_py()
    with mill_with('verbatim = ["firm"]') as mill:
        assert mill.report(rows[-1]).text.startswith("TBD filed")


def test_a_stand_in_that_writers_say_is_a_value(mill):
    assert "listed as Unknown" in mill.report(ROW | {"cause": "Unknown"}).text


def test_none_that_has_its_own_wording_is_a_value(mill):
    assert "suffered no damage" in mill.report(ROW | {"damage": "None"}).text
    assert "damage" not in mill.report(ROW | {"damage": None}).text


def test_a_stand_in_among_numbers_leaves_them_numbers():
    records = [Record(cell, {"staff": cell}) for cell in ("12", "TBD")]
    assert infer_types(records) == {"staff": "number"}


def test_the_history_decides_what_a_dash_is(mill, mill_with):
    assert "Fees came to $0." in mill.report(ROW | {"fees": "-"}).text
    assert mill.report(ROW | {"staff": "-"}) == mill.report(ROW | {"staff": None})
    unclear = mill.report(ROW | {"change": "-"})
    assert (unclear.status, "could be zero or empty" in unclear.reason) == ("failed", True)
    with mill_with('dash = "zero"') as told:
        assert told.report(ROW | {"change": "-"}) == mill.report(ROW | {"change": 0})


def test_the_columns_other_cells_decide_first(mill):
    beside_zero, _ = mill.reports([ROW | {"fees": "-"}, ROW | {"fees": "0"}])
    assert "Fees" not in beside_zero.text
    beside_brackets, _ = mill.reports([ROW | {"change": "-"}, ROW | {"change": "(10)"}])
    assert "was 0 points" in beside_brackets.text


@pytest.mark.parametrize("size", [1, 600])
def test_a_said_figure_out_of_all_scale_fails_until_a_range_allows_it(mill, mill_with, size):
    *good, bad = mill.reports([ROW] * size + [ROW | {"margin": 27.7}])
    assert ({report.status for report in good}, bad.status, bad.text) == ({"ok"}, "failed", "")
    assert "margin is 27.7" in bad.reason
    assert "`range` under [reports.fields.margin]" in bad.reason
    with mill_with("[reports.fields.margin]\nrange = [0, 30]") as allowing:
        assert "2,770.0%" in allowing.report(ROW | {"margin": 27.7}).text.replace("2770", "2,770")


def test_a_field_that_no_template_reads_raises_no_warning(mill):
    assert mill.report(ROW | {"batch": 7_000_000}) == mill.report(ROW)
