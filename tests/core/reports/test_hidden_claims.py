"""Model-written texts whose usual wording says more than it seems to."""

import datetime
import random
import re

import pytest
from corpora import build_project, history, made_up_name

import nlg_core

SURNAMES = sorted({made_up_name(random.Random(seed)) for seed in range(30)})


def written(mill, records):
    return "\n".join(report.text for report in mill.reports(records, pick="random"))


def game(chance):
    names = chance.sample([f"{a} {b}" for a in ("Ada", "Ben", "Cleo") for b in SURNAMES], 4)
    points = chance.sample(range(11, 40), 4)
    return {
        "club": made_up_name(chance),
        "coach": made_up_name(chance) + " " + made_up_name(chance),
        "crowd": chance.randint(1000, 9000),
        "players": [{"name": n, "points": p} for n, p in zip(names, points, strict=True)],
    }


def recap(row, chance):
    chosen = row["players"][chance.choice([0] * 7 + [1, 2, 3])]
    return (
        f"{row['club']} drew a crowd of {row['crowd']}. "
        f"{chosen['name']} was named captain by {row['coach']}."
    )


def test_what_is_said_of_one_child_row_must_be_predicted_of_that_row(tmp_path):
    chance = random.Random(1)
    with nlg_core.Mill(build_project(tmp_path, history(game, recap, 200))) as mill:
        text = written(mill, [game(chance) for _ in range(30)])
        reasons = mill.sql("SELECT reason_id FROM templates WHERE text LIKE '%named captain%'")
    assert "drew a crowd" in text and "captain" not in text
    assert {"reason_id": "row"} in reasons


def vote(chance):
    parties = [("Green", chance.randint(40, 60)), ("Red", chance.randint(11, 30))]
    return {
        "bill": made_up_name(chance),
        "parties": [{"party": party[0] + "P", "votes": votes} for party, votes in parties],
        "backers": [
            {"name": made_up_name(chance), "gift": chance.randint(100, 900)} for _ in range(2)
        ],
    }


def roll_call(row, _chance):
    (first, second), (a, b) = row["parties"], row["backers"]
    return (
        f"{row['bill']} had {first['votes']} Greens against {second['votes']} Reds. "
        f"The backers are {a['name']}, with a gift of ${a['gift']}, and {b['name']}."
    )


@pytest.fixture(scope="module")
def votes(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("votes"), history(vote, roll_call, 120))
    with nlg_core.Mill(project) as mill:
        yield mill


def test_a_row_keeps_to_the_kind_that_its_wording_stands_for(votes):
    record = vote(random.Random(1))
    parties = [{"party": "RP", "votes": 55}, {"party": "GP", "votes": 20}]
    assert "Greens against" in votes.report(record).text
    assert "55 Greens" not in votes.report(record | {"parties": parties}).text


def test_a_sentence_that_always_named_every_row_does_not_name_some(votes):
    record = vote(random.Random(1))
    more = [*record["backers"], {"name": "Ashby", "gift": 500}]
    assert "The backers are" in votes.report(record).text
    assert "The backers are" not in votes.report(record | {"backers": more}).text


def race(chance):
    return {
        "driver": f"{made_up_name(chance)} {made_up_name(chance)}",
        "rival": f"{made_up_name(chance)} {made_up_name(chance)}",
        "laps": chance.randint(100, 190),
        "town": made_up_name(chance),
        "wins": chance.randint(11, 40),
        "rival_wins": chance.randint(41, 90),
        "fine": chance.randint(11, 99) * 1000 + chance.randint(1, 400),
        "tickets": chance.randint(1, 9),
        "height": chance.randint(200, 290),
        "base": made_up_name(chance),
        "staff": chance.randint(300, 900),
    }


def race_note(row, chance):
    best = "a race-high " * (chance.random() < 0.9)
    fine = chance.choice(
        [f"a penalty of ${row['fine']:,}"] * 2 + [f"about ${round(row['fine'], -3):,} in fines"]
    )
    return (
        f"{row['driver']} led {best}{row['laps']} laps. The track is located in {row['town']}. "
        f"{row['driver']} now has {row['wins']} wins, and {row['rival']} has {row['rival_wins']}. "
        f"Stewards proposed {fine}. The tower is {row['height']} metres high. "
        f"The {row['base']}, Iowa-based team has {row['staff']} staff."
    )


@pytest.fixture(scope="module")
def races(tmp_path_factory):
    rows = history(race, race_note, 250)
    for row in rows[:4]:
        row["text"] = row["text"].replace("located in", "located on")
    with nlg_core.Mill(build_project(tmp_path_factory.mktemp("races"), rows)) as mill:
        yield mill


def race_texts(mill, **changes):
    chance = random.Random(1)
    return written(mill, [race(chance) | changes for _ in range(60)])


def test_a_word_that_writers_sometimes_withhold_is_not_said(races):
    assert re.search(r"led \d+ laps", race_texts(races))
    assert "race-high" not in race_texts(races)


def test_a_preposition_that_few_writers_have_there_is_held_back(races):
    assert "located in" in race_texts(races)
    assert "located on" not in race_texts(races)


def test_a_count_is_not_parted_from_the_clause_that_has_its_noun(races):
    assert "wins, and" in race_texts(races)
    assert not races.sql("FROM templates WHERE text LIKE '{rival}% has {rival_wins%}.'")


def test_the_article_of_a_noun_is_not_given_to_the_name_before_it(races):
    assert set(re.findall(r"The Ashby\W+\w+", race_texts(races, base="Ashby"))) == {
        "The Ashby, Iowa"
    }
    assert not races.sql("FROM templates WHERE text LIKE '%{base|the}%'")


@pytest.fixture(scope="module")
def rates(tmp_path_factory):
    chance, rows, rate, before = random.Random(0), [], 50, 50
    for week in range(260):
        before, rate = rate, min(max(rate + chance.choice([-1, 1]) * chance.randint(1, 4), 5), 95)
        national, gross = 50 + (1 - week // 130 * 2) * 55, chance.randint(5000, 9000)
        costs = chance.randint(110, 400)
        target = gross + chance.choice([-1, 1]) * chance.randint(450, 900)
        day = datetime.date(2020, 1, 4) + datetime.timedelta(7 * week)
        rows.append({"week": str(day), "rate": rate + 200, "average": national + 200})
        rows[-1] |= {"gross": gross, "costs": costs, "target": target}
        same = week == 0 or (before > rows[-2]["average"] - 200) == (rate > national)
        rows[-1]["text"] = (
            f"The rate of {rate + 200} {'remained' if same else 'moved'} "
            f"{'above' if rate > national else 'below'} the average of {national + 200}. "
            f"Net sales were ${gross - costs}, which {'beat' if gross > target else 'missed'} "
            "the target."
        )
    record = rows[-1] | {"week": str(day + datetime.timedelta(7))}
    project = build_project(tmp_path_factory.mktemp("rates"), rows, 'period = "week"')
    with nlg_core.Mill(project) as mill:
        yield lambda **changes: mill.report(record | changes).text


def test_a_comparison_remains_only_if_it_held_before(rates):
    assert "remained above" in rates(rate=250, average=195)
    assert "remained" not in rates(rate=250, average=305)


def test_a_comparison_is_true_of_the_figure_that_its_sentence_gives(rates):
    assert "$6800, which beat" in rates(gross=7000, costs=200, target=6400)
    assert "beat" not in rates(gross=7000, costs=300, target=6900)
