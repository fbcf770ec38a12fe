"""Model-written incident notes, with slips and rare cases that a bank must not copy."""

import datetime
import random
import re

import pytest
from corpora import build_project, history, made_up_name

import nlg_core

HARMS = ["None Reported", "Slight Harm"]
MONTHS = "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec."


def incident(chance):
    start = datetime.datetime(2021, 1, 1) + datetime.timedelta(minutes=chance.randrange(500_000))
    name = made_up_name(chance)
    return {
        "name": name,
        "alias": name if chance.random() < 0.05 else made_up_name(chance),
        "start": f"{start:%Y-%m-%d %H:%M}",
        "end": f"{start + datetime.timedelta(minutes=chance.randint(20, 400)):%Y-%m-%d %H:%M}",
        "acres": chance.randint(100, 900),
        "crews": chance.randint(20, 90),
        "engines": chance.choice([1] * 5 + [2]),
        "line": chance.randint(1000, 4000),
        "low": (low := chance.randint(3, 9)),
        "high": low + chance.randint(1, 9),
        "gust": chance.choice([0] + [chance.randint(20, 60)] * 30),
        "harm": chance.choice(HARMS),
    }


def note(row, _chance):
    sentences = [
        f"The {row['name']} Fire is called {row['alias']}.",
        f"It covers {row['acres']} acres.",
        f"From {row['start'][11:]} to {row['end'][11:]}, {row['crews']} crews worked.",
        f"They used {['one engine', 'two engines'][row['engines'] - 1]}.",
        f"The wind was between {row['low']} and {row['high']} mph.",
        f"Gusts reached {row['gust'] or 25} mph.",
        f"The first line was {row['line']} metres long.",
    ]
    if row["harm"] == "Fatality":
        sentences.append("There was a fatality.")
    elif row["harm"] == "Unclear":
        sentences.append("The harm is unclear.")
    return " ".join(sentences)


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    rows = history(incident, note, 300)
    for row, harm in zip(rows, ["Fatality", "Unclear"] * 2, strict=False):
        row["harm"] = harm
        row["text"] = note(row, None)
    rows[7]["text"] = rows[7]["text"].replace("crews worked", "crews was worked")
    project = build_project(tmp_path_factory.mktemp("fires"), rows, 'entity = "name"')
    with nlg_core.Mill(project) as opened:
        yield opened


RECORD = {
    "name": "Alder",
    "alias": "Birchwood",
    "start": "2022-03-21 22:16",
    "end": "2022-03-22 01:30",
    "acres": 412,
    "crews": 35,
    "engines": 1,
    "low": 4,
    "high": 9,
    "gust": 31,
    "harm": "None Reported",
}


def texts(mill, **changes):
    records = [RECORD | changes | {"line": line} for line in range(2000, 2040)]
    return [report.text for report in mill.reports(records, pick="random")]


def test_one_writers_slip_is_held_back(mill):
    (slip,) = mill.sql("FROM templates WHERE text LIKE '%was worked%' AND origin = 'sentence'")
    assert slip["reason_id"] == "unfamiliar"


def test_a_pronoun_does_not_become_a_part_of_a_name(mill):
    assert "It covers 412 acres." in mill.report(RECORD).text
    assert not [text for text in texts(mill) if re.search("Alder(?! Fire)", text)]


def test_a_name_is_not_given_as_its_own_alias(mill):
    assert "is called Birchwood" in mill.report(RECORD).text
    assert not [text for text in texts(mill, alias="Alder") if "called" in text]


def test_two_times_without_dates_are_within_a_day(mill):
    assert "From 22:16 to 01:30" in mill.report(RECORD).text
    assert not [text for text in texts(mill, end="2022-03-23 01:30") if "01:30" in text]


def test_a_field_that_is_seldom_printed_keeps_each_value_to_its_own_words(mill):
    assert "The harm is unclear." in mill.report(RECORD | {"harm": "Unclear"}).text
    assert not [text for text in texts(mill, harm="Unclear") if "an unclear" in text]


def test_a_zero_that_writers_never_print_is_not_printed(mill):
    assert "Gusts reached 31 mph." in mill.report(RECORD).text
    assert not [text for text in texts(mill, gust=0) if "Gusts" in text]


def test_a_span_has_two_ends(mill):
    assert "between 4 and 9 mph" in mill.report(RECORD).text
    assert not [text for text in texts(mill, high=4) if "between" in text]


def test_a_word_that_stays_whatever_the_count_is_wording(mill):
    lines = mill.sql("FROM templates WHERE text LIKE '%line was%'")
    assert lines and not [row for row in lines if "engines" in row["text"] + row["conditions"]]


def match(chance):
    day = datetime.date(2020, 1, 4) + datetime.timedelta(7 * chance.randrange(150))
    return {
        "club": made_up_name(chance),
        "week": day.isoformat(),
        "early": chance.randint(11, 40),
        "crowd": chance.randint(1000, 9000),
        "rate": chance.randint(410, 990) / 10,
    }


def recap(row, chance):
    day, names = datetime.date.fromisoformat(row["week"]), MONTHS.split()
    day, before = (f"{names[d.month - 1]} {d.day}" for d in (day, day - datetime.timedelta(7)))
    pause = chance.choice(["the break", "the interval", "the restart", "dusk"])
    return (
        f"In the week ending {day}, the crowd was {row['crowd']}. "
        f"{row['club']} led by {row['early']} at {pause}. "
        f"The rate was {row['rate']} percent for the week ending {before}."
    )


@pytest.fixture(scope="module")
def recaps(tmp_path_factory):
    record = {"club": "Ashby", "week": "2023-09-16", "early": 12, "rate": 55.5}
    project = build_project(tmp_path_factory.mktemp("recaps"), history(match, recap, 200))
    with nlg_core.Mill(project) as opened:
        records = [record | {"crowd": crowd} for crowd in range(2000, 2040)]
        return [report.text for report in opened.reports(records, pick="random")]


def test_a_figure_keeps_the_phrase_that_always_follows_it(recaps):
    assert not [text for text in recaps if "led by 12." in text]


def test_a_place_at_the_start_of_a_sentence_has_its_own_date(recaps):
    assert all(re.search(r"In the week ending Sept\S+ 16, the crowd", text) for text in recaps)
    assert all(re.search(r"percent for the week ending Sept\S+ 9\.", text) for text in recaps)


def test_a_month_is_shortened_as_the_writers_shorten_it(recaps):
    assert set(re.findall(r"Sep\S*", " ".join(recaps))) - {"September"} == {"Sept."}


def test_a_rise_is_not_said_where_the_records_own_earlier_figure_was_revised(tmp_path):
    chance, rows, level = random.Random(0), [], 5000
    for week in range(150):
        earlier, level = level, level + chance.choice([-1, 1]) * chance.randint(10, 90)
        homes, flats = chance.randint(2, 9), chance.randint(11, 40)
        text = (
            f"Claims {'rose' if level > earlier else 'fell'} to {level}. "
            f"There were {homes} homes and {flats} flats."
        )
        day = datetime.date(2020, 1, 4) + datetime.timedelta(7 * week)
        rows.append({"week": str(day), "claims": level, "base": earlier, "text": text})
        rows[-1] |= {"homes": homes, "flats": flats}
    record = rows[-1] | {"week": str(day + datetime.timedelta(7)), "claims": level + 20, "homes": 1}
    with nlg_core.Mill(build_project(tmp_path, rows, 'period = "week"')) as mill:
        plain, revised = (mill.report(record | {"base": level + n}).text for n in (0, 50))
    assert "Claims rose" in plain and "rose" not in revised
    assert "There was 1 home and" in plain
