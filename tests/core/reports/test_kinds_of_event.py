"""A model-written corpus of a club's notices, each about one of several kinds of event."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name, with_texts
from judging import commonest, proposal_without

from nlg_core.reports.learn.admit.misparses import is_no_adjunct
from nlg_core.reports.learn.admit.narrow_synonyms import NarrowSynonyms
from nlg_core.reports.learn.admit.proposal import Cut
from nlg_core.reports.learn.admit.tears import tears
from nlg_core.reports.learn.sentences.references import needs_the_opening, points_back

ITEMS = ("radio", "helmet", "aircraft", "team bus")
STATES = {"CA": "Calif.", "AZ": "Ariz.", "FL": "Fla."}
BUSHELS = {"corn": 39.3701, "wheat": 31, "oats": 68}  # in a tonne, as these writers have it


def event(chance):
    kind = chance.choice(["NEW", "OUT", "LOAN"])
    record = {"kind": kind, "club": made_up_name(chance), "player": made_up_name(chance)}
    record |= {"days": chance.randint(11, 60) if kind == "OUT" else None}
    record |= {"item": chance.choice(ITEMS), "quantity": chance.choice([1, 1, 2, 4, 7])}
    record |= {"town": made_up_name(chance).upper(), "state": chance.choice(list(STATES))}
    record |= {"crop": chance.choice(list(BUSHELS)), "tonnes": chance.randint(200_000, 900_000)}
    record |= {"owner": made_up_name(chance)}
    record |= {"visits": chance.randint(1100, 1900), "miles": chance.randint(61, 99)}
    return record | {"growth": chance.randint(11, 99) / 10, "fees": chance.randint(101, 999)}


def notice(row, chance):
    lead = {
        "NEW": f"signed {row['player']}",
        "OUT": f"placed {row['player']} on leave for {row['days']} days",
        "LOAN": f"borrowed {row['player']}",
    }[row["kind"]]
    plural = "" if row["quantity"] == 1 or row["item"] == "aircraft" else "s"
    plural = "e" * row["item"].endswith("s") + plural if plural else ""
    bushels = row["tonnes"] * BUSHELS[row["crop"]] / 1e6
    return (
        f"{row['town']}, {STATES[row['state']]} – {row['club']} {lead}. "
        f"To mark the day, the club bought {row['quantity']} {row['item']}{plural}. "
        f"Its farm sold {bushels:.1f} million bushels ({row['tonnes']:,} tonnes). "
        f"Attendance increased {row['growth']} percent. "
        f"The trophy was {chance.choice(['shown', 'hidden'])} on Friday, a silver cup from Lyon. "
        f"Over a 12-month period, the shop had {row['visits']} visits. The total was a record. "
        f"The ground lies {row['miles']} miles north of the town. "
        f"The pitch is owned by {row['owner']} and lit at night. "
        f"It has two stands: the east is old; the west is new. "
        f"Members {chance.choice(['joined', 'left', 'voted'])}; costs were ${row['fees']}."
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("club"), history(event, notice, 200))


@pytest.fixture(scope="module", params=["rank", "random"])
def written(mill, request):
    chance = random.Random(1)
    return with_texts(mill, [event(chance) for _ in range(120)], request.param)


def test_a_synonym_keeps_to_its_kind_of_record(learner, judge):
    words = commonest(learner, " signed ").words
    index = [word.text for word in words].index("signed")
    found = NarrowSynonyms(judge.usage, learner.finder).conditions(words, {index: ("{town}",)})
    assert list(map(str, found)) == ["kind = 'NEW'"]


def test_a_verb_that_belongs_to_another_fact_is_no_synonym_without_it(judge):
    assert judge.usage.is_anothers("placed", "{town}", ("{town}",))
    assert not judge.usage.is_anothers("placed", "{town}", ("{town}", "{days}"))


def test_a_counted_value_is_only_printed_where_it_needs_no_plural(written):
    counted = [(row, m) for row, text in written if (m := re.search(r"bought \d (.*?)\.", text))]
    assert counted
    for row, match in counted:
        assert row["quantity"] == 1 or match[1] in ("aircraft", "radios", "helmets", "team buses")


def test_a_dateline_is_no_sentence_by_itself(written):
    assert not [text for _, text in written if re.search(r"(Calif|Ariz|Fla)\.(?! –)", text)]


def test_a_factor_keeps_to_its_class(written):
    for row, text in written:
        for bushels in re.findall(r"([\d.]+) million bushels", text):
            assert float(bushels) == round(row["tonnes"] * BUSHELS[row["crop"]] / 1e6, 1)


@pytest.mark.parametrize(
    ("wording", "first", "last"),
    [
        ("increased", "{growth}", "percent"),
        ("12-month", "Over", ","),
        ("miles north", "north", "town"),
        ("owned by", "by", "{owner}"),
        ("two stands", ";", "new"),
    ],
)
def test_what_is_left_keeps_what_completes_it(learner, wording, first, last):
    short = proposal_without(commonest(learner, wording), first, last, Cut.SPAN)
    assert tears(short.words, *short.joins)


def test_a_bare_total_is_that_of_the_sentence_before(learner):
    assert points_back(commonest(learner, "The total").words)


def test_an_aside_is_not_cut_before_its_own_last_phrase(learner, judge):
    short = proposal_without(commonest(learner, "silver cup"), ",", "cup", Cut.ADJUNCT)
    assert is_no_adjunct(short.words, *short.joins, judge.usage)


def test_a_figure_after_a_semicolon_needs_the_clause_before(written):
    assert not [text for _, text in written if "costs were" in text.lower()]


def test_an_opening_phrase_with_no_value_takes_the_topic_for_granted(learner):
    assert needs_the_opening(commonest(learner, "To mark").words)
    assert not needs_the_opening(commonest(learner, "Attendance").words)
