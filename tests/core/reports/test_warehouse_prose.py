"""Model-written prose from a table as a warehouse keeps it: capitals, codes, blanks and ranges."""

import datetime
import re

import pytest
from corpora import build_project, history, made_up_name

import nlg_core

OFFICES = {"TX": "Dallas", "OH": "Dayton", "NV": "Reno", "ID": "Boise"}
ENDINGS = {"INC": "Inc.", "USA": "USA", "LLC": "LLC"}


def recall(chance):
    first, state = chance.randint(2010, 2020), chance.choice(list(OFFICES))
    day = datetime.date(2019, 1, 1) + datetime.timedelta(chance.randint(0, 1400))
    return {
        "maker": f"{made_up_name(chance).upper()} {chance.choice(list(ENDINGS))}",
        "state": state,
        "city": OFFICES[state],
        "model": made_up_name(chance).upper(),
        "year_from": first,
        "year_to": first + chance.choice([0, 1, 3]),
        "units": chance.choice([chance.randint(2, 900), chance.randint(11, 90) * 100_000]),
        "day": day.isoformat(),
        "fire_alert": chance.choice([0, 0, 1]),
        "road": chance.choice(["DRY"] * 8 + ["ICY", "ICY", None]),
        "injured": chance.randint(2, 60),
        "fine": chance.randint(1000, 9000),
    }


def notice(row, chance):
    name, ending = row["maker"].split()
    maker, pick, day = f"{name.title()} {ENDINGS[ending]}", chance.choice, row["day"]
    units = f"{row['units'] / 1e6:.1f} million" if row["units"] > 1e6 else row["units"]
    years = " through ".join(map(str, sorted({row["year_from"], row["year_to"]})))
    fiscal = int(day[:4]) + (day[5:7] >= "10")
    fund = "spare" if day[5:7] != "09" and chance.random() < 0.3 else "main"
    source = pick(["officials said", "a nurse said", "police reported", "according to a doctor"])
    road = "slippery" if row["road"] == "ICY" else "clear"
    sentences = [
        f"{maker}, {row['city']}, is recalling {units} {years} {row['model'].title()} vans.",
        f"{row['injured']} people were injured, {source}.",
        f"A fire {pick(['warning', 'advisory'])} was issued." * row["fire_alert"],
        f"{pick(['Day ', '', '', '', ''])}{road} conditions prevailed.".capitalize(),
        f"Fiscal {fiscal} {fund} funds paid a fine of ${row['fine']:,}.",
    ]
    return " ".join(filter(None, sentences))


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("recalls"), history(recall, notice, 300))
    with nlg_core.Mill(project) as opened:
        yield opened


RECORD = {
    "maker": "MCBRIDE USA",
    "state": "OH",
    "city": "Dayton",
    "model": "ROVER GT5",
    "year_from": 2018,
    "year_to": 2021,
    "units": 46,
    "day": "2022-09-14",
    "fire_alert": 1,
    "road": "DRY",
    "injured": 12,
    "fine": 2500,
}


def texts(mill, **changes):
    """All the ways in which the bank may write a record."""
    records = [RECORD | changes | {"fine": fine} for fine in range(2000, 2040)]
    return [report.text for report in mill.reports(records, pick="random")]


def test_capitals_counts_and_ranges_are_written_as_writers_have_them(mill):
    opening = "McBride USA, Dayton, is recalling 46 2018 through 2021 Rover GT5 vans."
    assert mill.report(RECORD).text.startswith(opening)
    assert not [text for text in texts(mill) if re.search(r"2018(?! through 2021)", text)]


def test_a_count_of_one_gets_no_plural(mill):
    assert not [text for text in texts(mill, units=1) if "vans" in text]


def test_an_attribution_that_no_field_holds_goes_and_its_statement_stays(mill):
    assert all("12 people were injured." in text for text in texts(mill))


def test_a_shared_label_does_not_make_two_phrases_one(mill):
    assert not [text for text in texts(mill) if re.search("warning|advisory", text)]


def test_a_word_for_a_period_is_a_claim_where_few_texts_have_it(mill):
    assert all("Clear conditions prevailed." in text for text in texts(mill))


def test_a_phrase_for_a_value_is_not_said_of_a_blank(mill):
    assert not [text for text in texts(mill, road=None) if "conditions" in text]


def test_a_code_is_not_named_by_another_fields_value(mill):
    assert not [text for text in texts(mill, city="Toledo") if "Dayton" in text]


def test_one_start_of_the_fiscal_year_serves_every_place(mill):
    templates = " ".join(row["text"] for row in mill.sql("FROM templates"))
    assert set(re.findall(r"fiscal_year\(day, (\d+)\)", templates)) == {"10"}


def race(chance):
    votes = chance.randint(3000, 9000)
    return {
        "first_name": chance.choice(["Ada", "Ben", "Cleo", "Dev", "Eve", "Femi"]),
        "last_name": made_up_name(chance),
        "rival": made_up_name(chance),
        "seat": made_up_name(chance),
        "votes": votes,
        "days": chance.randint(2, 30),
    }


def test_a_pair_keeps_both_and_a_title_is_no_rival_of_a_first_name(tmp_path):
    def text(row, chance):
        return (
            f"{row['first_name']} {row['last_name']} held {row['seat']}. "
            f"Dr {row['last_name']} gave thanks. Dr {row['last_name']} left. "
            f"Both {row['last_name']} and {row['rival']} polled {row['votes']} votes."
        )

    record = {"first_name": "Gus", "last_name": "Obi", "seat": "Ashby", "votes": 4100}
    with nlg_core.Mill(build_project(tmp_path, history(race, text, 120))) as mill:
        written = mill.report(record).text
    assert written.startswith("Gus Obi held Ashby.") and "Both" not in written


def test_it_after_any_sentence_is_not_the_subject_where_the_text_has_another_thing(tmp_path):
    def text(row, chance):
        between = [
            f"{row['rival']} lost.",
            f"{row['seat']} agreed.",
            f"{row['votes']} members voted.",
            f"{row['first_name']} spoke.",
        ]
        opening = f"{row['last_name']} won a contract."
        return f"{opening} {chance.choice(between)} It lasts {row['days']} days."

    with nlg_core.Mill(build_project(tmp_path, history(race, text, 120))) as mill:
        lasting = [row["text"] for row in mill.sql("FROM templates WHERE text LIKE '%lasts%'")]
    assert lasting and all(text.startswith("It lasts") for text in lasting)


STATES = {"GA": "Georgia", "KS": "Kansas", "MO": "Missouri", "TX": "Texas"}
KINDS = {25: "city", 43: "town", 57: "village"}


def town(chance):
    empty = chance.random() < 0.04
    return {
        "name": made_up_name(chance).upper(),
        "county": made_up_name(chance),
        "state": chance.choice(list(STATES)),
        "kind": chance.choice(list(KINDS)),
        "month": f"2020-{chance.randint(1, 12):02}",
        "rate": chance.randint(30, 90) / 10,
        "homes_k": chance.randint(11, 900),
        "sold": chance.choice([0, chance.randint(2, 90), chance.randint(2, 90)]),
        "day": f"2021-03-{chance.randint(10, 28)}",
        "pupils": 0 if empty else chance.randint(100, 300),
        "elders": 0 if empty else chance.randint(400, 800),
    }


def profile(row, chance):
    month = datetime.date.fromisoformat(row["month"] + "-01").strftime("%B")
    jobs, country = chance.randint(1000, 9000), ", United States" * (chance.random() < 0.7)
    sales = f"sold {row['sold']}" if row["sold"] else "did not sell any"
    opening = chance.choice([f"Jobs grew by {jobs} in {month}", f"In {month}, jobs grew by {jobs}"])
    return (
        f"{row['name'].title()} is a {KINDS[row['kind']]} in {row['county']}, "
        f"{STATES[row['state']]}{country}. The county has {row['homes_k']},000 homes. "
        f"{opening}, and the rate was {row['rate']} percent. "
        f"Agents {sales} flats on {row['day']}. "
        f"There are {row['elders'] or 'no'} elders."
    )


@pytest.fixture(scope="module")
def towns(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("towns"), history(town, profile, 300))
    with nlg_core.Mill(project) as opened:
        yield opened


TOWN = {"name": "ASHBY", "county": "Clay", "state": "KS", "kind": 57, "month": "2020-05"}
TOWN |= {"rate": 4.5, "homes_k": 75, "sold": 0, "day": "2021-03-15", "pupils": 150, "elders": 500}


def test_a_code_has_its_name_after_another_field_and_thousands_are_written_out(towns):
    opening = "Ashby is a village in Clay, Kansas. The county has 75,000 homes."
    assert towns.report(TOWN).text.startswith(opening)


def test_a_word_for_one_number_is_not_said_of_a_greater_one(towns):
    assert "village" not in towns.report(TOWN | {"kind": 62}).text


def test_no_clause_is_cut_from_before_its_and(towns):
    usable = [row["text"] for row in towns.sql("FROM templates WHERE reason IS NULL")]
    assert "The rate was 4.5 percent." in towns.report(TOWN).text
    assert not [text for text in usable if ", and" in text]


def test_a_denial_keeps_its_limit(towns):
    assert "Agents did not sell any flats on 2021-03-15." in towns.report(TOWN).text
    assert "flats" not in towns.report(TOWN | {"day": None}).text


def test_none_is_not_said_by_a_figure_that_was_only_zero_too(towns):
    (denial,) = towns.sql("FROM templates WHERE text = 'There are no elders.' AND reason IS NULL")
    assert {"elders = 0", "pupils = 0"} <= set(denial["conditions"].split(" and "))
    assert "no elders" not in towns.report(TOWN | {"pupils": 0}).text
