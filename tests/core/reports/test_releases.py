"""Model-written statistical releases, whose long sentences a parser often gets wrong."""

import random
import re
from datetime import date

import pytest
from corpora import build_project, history, made_up_name, with_texts
from judging import commonest, cut, proposal_without

import nlg_core
from nlg_core.reports.learn.admit.misparses import is_no_adjunct
from nlg_core.reports.learn.admit.proposal import Cut
from nlg_core.reports.learn.admit.tears import tears
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.propose.adjuncts import adjuncts
from nlg_core.reports.learn.sentences.places import place_of, shape_of


def release(chance):
    first = chance.randint(100, 400) / 100
    return {
        "month": str(date(chance.randint(2001, 2020), chance.randint(1, 11), 1)),
        "monthly": chance.randint(11, 49) / 10,
        "yearly": chance.randint(51, 99) / 10,
        "first": first,
        "second": round(first + chance.choice([0.01, 0.02, -0.02, 0.3, -0.4, 0.6]), 2),
        "team": made_up_name(chance),
        "held": chance.randint(21, 48),
    }


def text_of(row, chance):
    month = f"{date.fromisoformat(row['month']):%B}"
    first, second = (f"{row[name] + 1e-9:.1f}" for name in ("first", "second"))
    period = chance.choice(["over the year", "in 12 months"])
    moved = f"The rate went from the estimate of {first} percent to {second} percent. "
    return (
        f"Rents rose {row['monthly']} percent in {month}, the office reported today. "
        f"The index rose {row['yearly']} percent {period}. "
        + moved * (first != second)
        + f"The city played well while holding {row['team']} to {row['held']} percent. "
        + "The bank kept its range at 4 to 5 percent."
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("releases"), history(release, text_of, 240))


def test_a_move_is_not_said_of_figures_that_print_alike(project):
    chance = random.Random(1)
    with nlg_core.Mill(project) as mill:
        reports = with_texts(mill, [release(chance) for _ in range(60)], "random")
    ends = [end for _, text in reports for end in re.findall(r"of (\S+) percent to (\S+)", text)]
    assert ends and all(first != second for first, second in ends)


def test_an_attribution_is_not_left_by_itself(learner, judge):
    assert "join" in cut(judge, commonest(learner, "Rents rose"), "Rents", ",", Cut.ADJUNCT)


def test_a_figure_that_is_a_verbs_point_is_not_cut(learner, judge):
    assert "join" in cut(judge, commonest(learner, "holding"), "to", "percent", Cut.ADJUNCT)


def test_a_rise_keeps_its_period(learner, judge):
    proposal = proposal_without(commonest(learner, "the year"), "over", "year", Cut.ADJUNCT)
    assert is_no_adjunct(proposal.words, proposal.joins[0], judge.usage)


def test_a_range_in_the_wording_keeps_both_ends(learner):
    for first, last in (("to", "5"), ("4", "to")):
        proposal = proposal_without(commonest(learner, "its range"), first, last, Cut.SPAN)
        assert tears(proposal.words, proposal.joins[0])


def test_a_long_from_keeps_its_to(learner):
    words = commonest(learner, "rate went").words
    assert [word.text for word in words].index("to") not in dict(adjuncts(words, False))


def test_a_margin_has_one_place_however_its_sign_was_split():
    def place(*texts):
        words = [Word(text, True, text, "NN", "", -1, "dep") for text in texts]
        return place_of(words, shape_of(words), len(words) - 1)

    assert place("percent", "(", "+", "/-", "1.2") == place("percent", "(", "+", "/-0.9")
