"""The learned outline, the backtest and a person's templates, on model-written till notes."""

import json
import random
import shlex
import shutil

import pytest
from corpora import build_project, made_up_name

import nlg_core
from nlg_core.errors import PhrasemillError

MONTHS = {"2024-03": "March", "2024-06": "June", "2024-09": "September", "2024-11": "November"}


def till(chance):
    sales = chance.randint(200, 900)
    return {
        "store": made_up_name(chance),
        "month": chance.choice(list(MONTHS)),
        "sales": sales,
        "target": sales + chance.choice([-70, -31, -12, 17, 44, 63]),
        "visits": chance.choice([None, *range(1100, 1900, 111)]),
        "grade": chance.choice(["Gold", "Silver", "Bronze"]),
    }


def note(row):
    way = "above" if row["sales"] > row["target"] else "below"
    sentences = [
        f"{row['store']} filed its return in {MONTHS[row['month']]}.",
        f"Sales were {row['sales']} units, {way} the target of {row['target']} units.",
        row["visits"] and f"The counters logged {row['visits']} visits.",
    ]
    return " ".join(filter(None, sentences)) + f"\n\nThe auditors awarded a {row['grade']} grade."


NEW = [till(random.Random(f"new {number}")) for number in range(40)]


@pytest.fixture(scope="module")
def _tills(tmp_path_factory):
    rows = [{"id": number} | till(random.Random(number)) for number in range(150)]
    rows = [
        row | {"text": note(row) + " Thieves struck twice." * (row["id"] % 3 == 0)} for row in rows
    ]
    return build_project(tmp_path_factory.mktemp("tills"), rows, "[gate]\ncompare = false")


@pytest.fixture
def tills(_tills, tmp_path, monkeypatch):
    shutil.copytree(_tills, tmp_path / "tills", symlinks=True)
    monkeypatch.chdir(tmp_path / "tills")
    return tmp_path / "tills"


def texts(records=NEW):
    with nlg_core.Mill() as mill:
        return [report.text for report in mill.reports(records)]


def check(phrasemill):
    outcome = phrasemill("check", "--format", "json")
    found = json.loads(outcome.out)
    assert outcome.code == (not found["fit"])
    return found


def test_unedited_it_writes_what_the_writers_would(tills, phrasemill):
    page = phrasemill("outline").out
    lines = [line for line in page.splitlines() if not line.startswith("//")]
    assert [bool(line) for line in lines] == [True, True, True, False, True]
    assert "{% if sales" in lines[1] and lines[1].count("Sales were") == 1
    assert "// 150 of 150 texts agree." in page and "Thieves struck twice." in page
    assert phrasemill("outline", "--write").code == 0
    assert texts() == list(map(note, NEW)) and check(phrasemill)["fit"]


def test_an_edit_is_never_overwritten_or_shown_as_the_learners_change(tills, phrasemill):
    file = tills / "outline.txt"
    assert [phrasemill("outline", "--write").code for _ in range(2)] == [0, 0]
    file.write_text(edited := file.read_text().replace("filed its return", "reported"))
    assert phrasemill("outline", "--write").code == 2 and file.read_text() == edited
    assert phrasemill("outline", "--diff").out == "The learner would change nothing.\n"
    phrasemill("curate", "add", "Thank you for reading.")
    nlg_core.build()
    changes = [
        line for line in phrasemill("outline", "--diff").out.splitlines()[2:] if line[0] in "+-"
    ]
    assert changes == ["+Thank you for reading."]
    assert not any("Thank" in text for text in texts())


def test_the_backtest_finds_false_lines_and_the_conditions_that_mend_them(tills, phrasemill):
    lines = {
        "Takings came to {sales} units.": None,
        "Sales were {sales} units, above the target of {target} units.": "sales > target",
        "{% if sales > target %}Sales of {sales} missed {target}.{% endif %}": "sales < target",
        "The auditors awarded a Gold grade.": "grade = 'Gold'",
        "{store} filed its return in March.": "",
        "Sales were {target} units.": "",
        "{% if grade = 'Gold' %}That is a credit to the staff.{% endif %}": None,
    }  # fmt: skip
    (tills / "outline.txt").write_text("\n".join(lines))
    found = check(phrasemill)
    results = found["backtest"]
    assert not found["fit"]
    assert [r["is_false"] for r in results] == [mend is not None for mend in lines.values()]
    assert [r["mend"] for r in results[1:4]] == list(lines.values())[1:4]
    history = [till(random.Random(number)) for number in range(150)]
    below = sum(row["sales"] < row["target"] for row in history)
    assert (results[1]["agree"], results[1]["contradicted"]) == (150 - below, below)
    assert all("above" in e["ours"] and "below" in e["theirs"] for e in results[1]["examples"])
    assert "{% if sales > target %}" in phrasemill("check").out


def test_a_sentence_that_every_text_has_cannot_vanish_unnoticed(tills, phrasemill):
    line = "{% if visits > 1500 %}The auditors awarded a {grade} grade.{% endif %}"
    (tills / "outline.txt").write_text(f"{{store}} reported.\n{line}")
    found = check(phrasemill)
    assert not found["fit"] and "Nearly every text has line 2" in " ".join(found["summary"])


def test_a_false_template_makes_the_bank_unfit_until_its_remedy_is_run(tills, phrasemill):
    phrasemill("curate", "add", "Sales of {sales} units were above the {target} target.")
    nlg_core.build()
    found = check(phrasemill)
    assert (
        not found["fit"] and phrasemill(*shlex.split(found["backtest"][0]["remedy"])[1:]).code == 0
    )
    nlg_core.build()
    assert check(phrasemill)["fit"]
    assert ["above" in text for text in texts()] == [r["sales"] > r["target"] for r in NEW]


def test_what_a_person_writes_is_said_where_it_belongs(tills, phrasemill):
    added = {
        "Well done, all.": "grade = 'Gold'",
        "The counters were off.": "visits is empty",
        "Spring is always slow.": "month = '2024-03'",
        "It was a crowd of {visits}.": "visits > 1500",
    }
    for text, when in added.items():
        assert phrasemill("curate", "add", text, "--when", when).code == 0
    with nlg_core.Mill() as mill:
        rows = mill.sql("FROM templates WHERE reason IS NULL AND text LIKE '%filed its return in%'")
    phrasemill("curate", "edit", rows[0]["template_id"], "{store} filed its return.")

    def expected(row):
        text = note(row).replace(
            f" in {MONTHS[row['month']]}.",
            "." + " Spring is always slow." * (row["month"] == "2024-03"),
        )
        text = text.replace("\n\n", " The counters were off." * (not row["visits"]) + "\n\n")
        if (row["visits"] or 0) > 1500:
            text = text.replace(
                f"The counters logged {row['visits']} visits.",
                f"It was a crowd of {row['visits']}.",
            )
        return text + " Well done, all." * (row["grade"] == "Gold")

    nlg_core.build()
    assert texts() == list(map(expected, NEW))
    (tills / "new.jsonl").write_text("".join(json.dumps(row) + "\n" for row in NEW))
    assert phrasemill("curate", "approve", "--records", "new.jsonl").code == 0
    phrasemill("curate", "set", "--only-approved")
    nlg_core.build()
    assert texts() == list(map(expected, NEW))


def test_gaps_are_whole_phrases_and_a_wording_without_effect_is_named(tills, phrasemill, caplog):
    (gap,) = check(phrasemill)["missing"]
    assert (gap["what"], gap["must"], gap["remedy"]) == ("Thieves struck twice", False, "")
    with (tills / "phrasemill.toml").open("a") as file:
        file.write('[[reports.wording]]\nwords = "record high"\n')
    nlg_core.build()
    assert '"record high" has no effect' in caplog.text


def test_a_rebuild_that_would_stop_the_outline_is_not_used(tills, phrasemill):
    (tills / "outline.txt").write_text("{store} had {visits} visits.")
    history, before = tills / "history.jsonl", texts()
    history.write_text(history.read_text().replace('"visits"', '"footfall"'))
    with pytest.raises(PhrasemillError, match="line 1, column 14: There is no field 'visits'"):
        nlg_core.build()
    assert texts() == before
