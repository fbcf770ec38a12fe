"""Model-written match notes: labels beside prose, verbs that go by a margin, and leaning words."""

from dataclasses import replace

import pytest
from corpora import build_project, history, made_up_name
from judging import commonest, cut, proposal_without

from nlg_core.reports.learn.admit.narrow_synonyms import NarrowSynonyms
from nlg_core.reports.learn.admit.proposal import Cut
from nlg_core.reports.learn.admit.tears import tears
from nlg_core.reports.learn.propose.adjuncts import adjuncts
from nlg_core.reports.learn.sentences.references import points_back
from nlg_core.reports.reasons import Test as Check

LABELS = ("Gate", "Stewards", "Programmes", "Cars", "Coaches", "Pies", "Flags", "Seats")


def match(chance):
    record = {"home": made_up_name(chance), "referee": made_up_name(chance)}
    record |= {"home_points": chance.randint(21, 60), "away_points": chance.randint(21, 60)}
    record |= {"lead": chance.randint(2, 9), "bonus": chance.randint(61, 99)}
    return record | {name.lower(): chance.randint(101, 999) for name in LABELS}


def note(row, chance):
    close = abs(row["home_points"] - row["away_points"]) < 5
    ended = "scraped" if close else "finished"
    return (
        f"{row['home']} {ended} with {row['home_points']} points to {row['away_points']}. "
        f"The hosts went {row['lead']} up but tired. "
        f"The club paid a bonus of ${row['bonus']} on the same date. "
        f"The league has said that these clubs may appeal. "
        f"The report of {row['referee']} is due.\n\n"
        + "\n\n".join(f"{name}: {row[name.lower()]}" for name in LABELS)
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("matches"), history(match, note, 200))


def test_a_sentence_among_many_labels_still_needs_its_verb(learner, judge):
    pattern = commonest(learner, "The report of")
    assert commonest(learner, "Gate").flat
    assert not pattern.flat
    assert Check.JOIN in cut(judge, pattern, "is", "due")


def test_a_synonym_keeps_to_the_margins_that_it_had(learner, judge):
    words = commonest(learner, "scraped").words
    found = NarrowSynonyms(judge.usage, learner.finder).conditions(words, {1: ()})
    gaps = [c for c in found if c.left.startswith("abs(difference(")]
    assert [(gap.operator, gap.right) for gap in gaps] == [("<=", "4")]


def test_a_figure_keeps_the_word_that_tells_which_way_it_goes(learner):
    short = proposal_without(commonest(learner, "hosts went"), "up", "tired", Cut.SPAN)
    assert tears(short.words, *short.joins)


@pytest.mark.parametrize("wording", ["same date", "these clubs"])
def test_words_that_lean_on_the_sentence_before(learner, wording):
    assert points_back(commonest(learner, wording).words)


def test_a_line_with_no_verb_has_no_adjuncts_by_its_parse(learner):
    words = commonest(learner, "bonus of").words
    assert adjuncts(words, False)
    assert not adjuncts([replace(w, tag="NN") if w.tag[0] == "V" else w for w in words], False)
