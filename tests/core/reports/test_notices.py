"""Model-written notices of road works, from a table in capitals."""

import random
from datetime import datetime, timedelta

import pytest
from corpora import build_project, history, made_up_name, with_texts
from judging import commonest, proposal_without

import nlg_core
from nlg_core.reports.learn.admit.misparses import is_no_adjunct
from nlg_core.reports.learn.admit.proposal import Cut
from nlg_core.reports.learn.admit.tears import tears
from nlg_core.reports.learn.bind.figures import find_figures
from nlg_core.reports.learn.bind.mentions import Haystack
from nlg_core.reports.learn.drafts import write_words
from nlg_core.reports.learn.sentences.references import points_back
from nlg_core.reports.learn.sentences.units import Unit
from nlg_core.reports.sampling import sample

WORKS = ["bridge repairs", "new drains", "resurfacing", "tree felling", "LED lighting"]
FAULTS = ("Rut", "Dip", "Dent", "Crack", "Hump", "Slip", "Seep", "Kerb")
SECTORS = ("cycling", "parking")


def stamp(chance):
    start = datetime(2024, 1, 1) + timedelta(days=chance.randint(0, 300))
    return str(start + timedelta(hours=chance.choice([7, 8, 9, 10, 10, 11, 14, 15, 16])))


def works(chance):
    return {
        "firm": made_up_name(chance),
        "agent": f"{made_up_name(chance)} {made_up_name(chance)}",
        "code": f"X{chance.randint(100, 999)}",
        "works": chance.choice(WORKS).upper(),
        "price": chance.randint(10_000, 90_000),
        "unit": "KWH",
        "power": chance.randint(200, 900),
        "starts": stamp(chance),
        "ends": stamp(chance),
        "lanes": chance.randint(11, 19),
        "vans": chance.randint(21, 39),
        "cars": chance.randint(41, 59),
        "bikes": chance.randint(61, 79),
        "cycling": chance.choice([0, 3, -4, 40, 55, 70]),
        "parking": chance.choice([0, 2, -5, 45, 60, -50, -65]),
        "letters": chance.randint(1000, 1900) // 2,
        "effort": chance.choice([1, 2.5, 2.5, 3.5, 4]),
        "district": f"{made_up_name(chance)}, Northern Postal District",
        "toll": chance.randint(3, 9),
        "fault": ", ".join(chance.sample(FAULTS, chance.choice([1, 2]))),
        "buses": chance.randint(81, 99),
        "calls": chance.randint(120, 190),
    }


def when(text):
    time = datetime.fromisoformat(text)
    return f"{time:%A} {'morning' if time.hour < 12 else 'afternoon'}"


def notice(row, chance):
    job = next(name for name in WORKS if name.upper() == row["works"])
    moves = [
        f"{'Gains were made' if row[name] > 0 else 'Ground was lost'} in {name}."
        for name in SECTORS
        if abs(row[name]) > 30
    ]
    fault = row["fault"].lower()
    price = "Price" if chance.random() < 0.1 else "price"
    return " ".join(
        [
            f"{row['firm']} ({row['code']}) agent {row['agent']} signed the order.",
            f"The contract is for {job}.",
            f"It has a total {price} of ${row['price']:,}.",
            f"The site uses {row['power']} Kwh.",
            f"The road shuts {when(row['starts'])} and opens {when(row['ends'])}.",
            f"Traffic fell on {row['lanes']} lanes, and {row['calls']} people wrote.",
            f"The traffic is {row['vans']}% vans, {row['cars']}% cars, {row['bikes']}% bikes, "
            f"and {row['lanes']}% buses.",
            f"A total of {row['letters']} people called about it.",
            f"The other road carries {row['buses']} buses.",
            f"The job takes {row['effort']:g} work-hour{'s' * (row['effort'] != 1)}.",
            f"The depot serves the {row['district'].partition(',')[0]} district.",
            f"The detour is for drivers who have paid ${row['toll']}.",
            "The road has a pair of faults." if "," in fault else f"The road has a {fault} fault.",
            *moves,
        ]
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("works"), history(works, notice, 240))


@pytest.fixture(scope="module")
def reports(project):
    chance = random.Random(1)
    records = [works(chance) | {"cycling": chance.choice([-60, 50])} for _ in range(60)]
    with nlg_core.Mill(project) as mill:
        return with_texts(mill, records, "random")


def test_the_time_of_day_is_that_of_its_own_timestamp(reports):
    said = [(row, text) for row, text in reports if "road shuts" in text]
    assert said and all(f"shuts {when(row['starts'])}" in text for row, text in said)
    assert all(f"opens {when(row['ends'])}" in text for row, text in said if "opens" in text)


def test_wording_for_a_large_move_keeps_to_its_sign(reports):
    said = [
        row[name] for row, text in reports for name in SECTORS if f"were made in {name}" in text
    ]
    assert said and min(said) > 0


def test_a_phrase_in_capitals_is_written_as_prose(project):
    records = [works(random.Random(2)) | {"works": name} for name in ("NEW KERBS", "LED LIGHTING")]
    with nlg_core.Mill(project) as mill:
        kerbs, lighting = (report.text for report in mill.reports(records))
    assert "is for new kerbs." in kerbs
    assert "is for LED lighting." in lighting


def test_a_value_that_its_format_would_miscase_stays_as_wording(reports):
    assert all(f"uses {row['power']} Kwh." in text for row, text in reports)


def test_a_noun_with_a_hyphen_agrees_with_its_count(reports):
    ones = [text for row, text in reports if row["effort"] == 1]
    assert ones and all("takes 1 work-hour." in text for text in ones)


def test_a_noun_agrees_with_its_count_where_the_parse_is_not_trusted(learner):
    words = commonest(learner, "other road").words
    assert "plural:bus,buses" in write_words(
        words, Unit(0, "", 0, words, "", flat=True, closed=True)
    )


def test_a_value_is_not_put_before_its_own_last_words(reports):
    assert not any("Postal District" in text for _, text in reports)


def test_a_stray_capital_is_not_copied(learner):
    spellings = {w.text for unit in learner.evidence.units for w in unit.words}
    assert {"price", "Price"} & spellings == {"price"}


def test_a_name_is_not_left_as_the_subject_in_place_of_its_agent(learner, judge):
    pattern = commonest(learner, "signed the")
    proposal = proposal_without(pattern, "(", "{agent}", Cut.ADJUNCT)
    assert is_no_adjunct(proposal.words, proposal.joins[0], judge.usage)


@pytest.mark.parametrize(
    ("wording", "first", "last", "skip"),
    [
        pytest.param("Traffic fell", "Traffic", "fell", 0, id="the clause before an and"),
        pytest.param("The traffic is", ",", "buses", 1, id="the last two items of a list"),
        pytest.param("The detour", "who", "{toll}", 0, id="what limits a plural"),
    ],
)
def test_a_cut_must_keep(learner, wording, first, last, skip):
    proposal = proposal_without(commonest(learner, wording), first, last, Cut.SPAN, skip)
    assert tears(proposal.words, proposal.joins[0])


@pytest.mark.parametrize(
    ("wording", "leans"),
    [("people called about it", True), ("other road", True), ("site uses", False)],
)
def test_a_sentence_may_need_the_one_before(learner, wording, leans):
    assert points_back(commonest(learner, wording).words) is leans


def test_a_pronoun_is_not_said_without_the_opening(project):
    record = works(random.Random(3))
    with nlg_core.Mill(project) as mill:
        whole, headless = (r.text for r in mill.reports([record, record | {"agent": None}]))
    assert "about it" in whole
    assert "signed" not in headless and "about it" not in headless


def test_a_bound_is_not_found_without_its_sign():
    found = Haystack("Update <4.2.1 to 4.2.1 or later.").find("<4.2.1")
    assert list(found) == [(7, 13)]


def test_a_new_value_is_not_printed_where_writers_reword_many(project):
    records = [works(random.Random(4)) | {"fault": fault} for fault in ("Rut", "Rut, Dip, Dent")]
    with nlg_core.Mill(project) as mill:
        one, several = (report.text for report in mill.reports(records))
    assert "has a rut fault" in one
    assert "fault" not in several


def test_the_parts_of_a_fraction_are_no_figures():
    assert [figure.value for figure in find_figures("from 2-3/4 to 3 in 1 1/2 days")] == [3]


@pytest.mark.parametrize("size", [400, 799, 1190])
def test_a_sample_has_each_step_of_a_cycle(size):
    regions = [number % 4 for number in range(size)]
    drawn = sample(regions, 200)
    assert len(drawn) <= 200
    assert min(map(drawn.count, range(4))) > len(drawn) / 8
