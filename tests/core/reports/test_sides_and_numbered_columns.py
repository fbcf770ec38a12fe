"""Model-written corpora in which a value's column doesn't tell its part in the sentence."""

import random
import re
from datetime import date, timedelta

import pytest
from corpora import build_project, history, made_up_name, with_texts
from judging import commonest, judge_of, learner_of

import nlg_core
from nlg_core.corpus.records import Record
from nlg_core.reports.fields.profile import profile_fields
from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.learn.admit.ties import Ties
from nlg_core.reports.learn.bind.texts import Verdict
from nlg_core.settings.reports import ReportSettings

CLUBS = ("Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple", "Rowan", "Willow")
VERBS = ("secured", "claimed", "earned", "recorded", "took", "gained", "posted", "completed")


def written_by(tmp_path_factory, make_record, make_text, count):
    rows, chance = history(make_record, make_text, count), random.Random(1)
    records = [make_record(chance) for _ in range(120)]
    with nlg_core.Mill(build_project(tmp_path_factory.mktemp("corpus"), rows)) as mill:
        return [pair for pick in ("rank", "random") for pair in with_texts(mill, records, pick)]


def match(chance):
    home, away = chance.sample(CLUBS, 2)
    record = {"home": home, "away": away, "winner": chance.choice([home, away])}
    record |= {"margin": chance.randint(12, 90), "bowler": made_up_name(chance)}
    return record | {"wickets": chance.randint(2, 6), "runs": chance.randint(11, 60)}


def match_report(row, chance):
    loser = row["away"] if row["winner"] == row["home"] else row["home"]
    wickets = ("two", "three", "four", "five", "six")[row["wickets"] - 2]
    figures = f"{row['wickets']}-{row['runs']}"
    return (
        f"{row['winner']} {chance.choice(VERBS)} a {row['margin']}-run margin over {loser}. "
        f"{row['bowler']} had {chance.choice([figures, *[f'{wickets} wickets'] * 2])}."
    )


@pytest.fixture(scope="module")
def matches(tmp_path_factory):
    return written_by(tmp_path_factory, match, match_report, 90)


def test_two_sides_do_not_vouch_for_each_other(matches):
    leads = [(row, found[1]) for row, text in matches if (found := re.match(r"(\w+) \w+ a ", text))]
    assert len(leads) > len(matches) / 4
    assert all(first == row["winner"] for row, first in leads)


def test_a_figure_joined_to_another_keeps_its_digits(matches):
    assert any(re.search(r"had \d-\d", text) for _, text in matches)
    assert not [text for _, text in matches if re.search(r"[a-z]-\d", text)]


def survey(chance):
    shares = sorted(chance.sample(range(5, 95), 4), reverse=True)
    return {"river": made_up_name(chance)} | {f"grade{n}": s for n, s in enumerate(shares, 1)}


def survey_report(row, chance):
    return (
        f"In the {row['river']} basin, {row['grade2']}% of streams are poor or worse. "
        + chance.choice(["", f"Severe pollution affects {row['grade4']}% of streams. "])
        + f"Overall, {row['grade3'] - row['grade4']}% of streams are poor."
    )


@pytest.fixture(scope="module")
def surveys(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("surveys"), history(survey, survey_report, 150))


def test_columns_that_are_always_filled_keep_their_own_wording(surveys):
    row = {"river": "Alder", "grade1": 80, "grade2": 60, "grade3": 45, "grade4": 10}
    with nlg_core.Mill(surveys) as mill:
        text = mill.report(row).text
    assert "60% of streams are poor or worse." in text
    assert re.findall(r"affects (\d+)", text) in ([], ["10"])
    assert re.findall(r"(\d+)% of streams are poor\.", text) in ([], ["35"])


def test_a_person_may_still_write_one_template_for_them_all(surveys, tmp_path):
    (tmp_path / "phrasemill.toml").write_text(f'kind = "reports"\nstore = "{surveys}/store"\n')
    (tmp_path / "outline.txt").write_text("Grade {#} has {grade#}%.\n")
    with nlg_core.Mill(tmp_path) as mill:
        text = mill.report({"river": "Alder", "grade1": 80, "grade2": 60, "grade3": 45}).text
    assert text == "Grade 1 has 80%. Grade 2 has 60%. Grade 3 has 45%."


@pytest.mark.parametrize(
    ("rows", "general"),
    [
        (["a1", "a1 a2", "a1 a2 a3"], {"a#"}),
        (["a1 a2 a3", "a1 a2 a3"], set()),
        (["a1 a2 a3", "other"], set()),
        (["a0", "a0 a1", "a0 a1 a2"], set()),
        (["a1", "a3", "a2 a3", "a1 a3"], set()),
        (["a1 a2 a3 b1", "a1 a2 a3 b1 b2"], set()),
        (["a1 a2 b1", "a1 a2 b1 b2 b3"], {"b#"}),
    ],
)
def test_numbered_columns_are_items_only_if_records_have_more_or_fewer(rows, general):
    records = [Record(str(n), dict.fromkeys(row.split(), "7")) for n, row in enumerate(rows)]
    fields = profile_fields(records, ReportSettings(), by_type=False).fields
    assert {name for name in fields if "#" in name} == general


def test_a_rise_from_the_last_forecast_is_one_from_today_too(tmp_path):
    chance, rows, forecast = random.Random(0), [], 50
    for day in range(200):
        today = forecast + chance.randint(-9, 9)
        before, forecast = forecast, chance.randint(30, 90)
        verb = "climb" if forecast > today else "come"
        text = f"The index stands at {today}. It should {verb} to {forecast}."
        text += f" The last forecast was {before}."
        period = str(date(2024, 1, 1) + timedelta(day))
        rows.append({"period": period, "day1_index": today, "day2_index": forecast, "text": text})
    project = build_project(tmp_path, rows, 'period = "period"')
    learner = learner_of(project)
    ties = Ties(judge_of(learner, project).usage, learner.finder.features)
    climb = next(w for w in commonest(learner, "climb").words if w.text == "climb").copy()
    climb.verdict = Verdict((parse_condition("day2_index > previous(day2_index)"),))
    assert list(map(str, ties.other_moves([climb]))) == ["day2_index > day1_index"]


def course(chance):
    doses = chance.sample(range(10, 99), chance.choice([1, *[2] * 8, 3]))
    return {"clinic": made_up_name(chance)} | {f"dose_{n}": d for n, d in enumerate(doses, 1)}


def course_report(row, _chance):
    booster = f" The booster reached {row['dose_2']} people." if "dose_2" in row else ""
    booster += f" A further dose reached {row['dose_3']} people." if "dose_3" in row else ""
    return f"{row['clinic']} gave a dose to {row['dose_1']} people.{booster}"


def test_a_word_that_only_one_item_had_keeps_to_it(tmp_path_factory):
    reports = written_by(tmp_path_factory, course, course_report, 150)
    assert any("booster" in text for _, text in reports)
    for row, text in reports:
        assert set(re.findall(r"booster reached (\d+)", text)) <= {str(row.get("dose_2"))}
