"""The judge's five tests, on a model-written corpus whose true answers are known."""

import datetime
import json
from functools import partial

import pytest
from corpora import build_project, history, made_up_name
from judging import commonest, cut, failed, judge_of

import nlg_core
from nlg_core.reports.learn.admit.proposal import Proposal
from nlg_core.reports.learn.sentences.tree import with_slot


def delivery(chance):
    sent = chance.randint(30, 90)
    return {
        "depot": made_up_name(chance),
        "sent": sent,
        "arrived": chance.choice([sent, sent - chance.randint(2, 20)]),
        "speed": chance.randint(20, 60),
        "rain_chance": chance.randint(61, 99),
        "hours": chance.randint(2, 14),
        "drivers": chance.randint(100, 200),
        "towed": chance.choice(["yes", "no"]),
    }


def log(row, chance):
    sent, arrived, pick = row["sent"], row["arrived"], chance.choice
    towed = " because a van was towed away" * (row["towed"] == "yes")
    speed = row["speed"] + pick([0, 0, 0, 1, -1, 2])
    sentences = [
        f"{row['depot']} sent {sent} parcels{pick(['', '', ' on Friday'])}.",
        f"All {arrived} arrived." if sent == arrived else f"Only {arrived} of the {sent} arrived.",
        f"The wind was near {speed} mph, with a rain chance of {row['rain_chance']} percent.",
        f"The night van {pick(['came back', 'returned'])} after {row['hours']} hours.",
        f"{pick(['Snow', 'Fog'])} slowed {row['drivers']} drivers.",
        f"We filed a report under Order 2021-01{towed}.",
        "Both vans sustained damage." * (chance.random() < 0.6),
    ]
    return " ".join(filter(None, sentences))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("depots"), history(delivery, log, 300))


@pytest.fixture(scope="module")
def sentence(learner):
    return partial(commonest, learner)


def test_slot_passes_a_field_that_writers_are_a_little_off(judge, sentence):
    wind = sentence("The wind was near")
    assert [word.slot.expression for word in wind.words if word.slot] == ["speed", "rain_chance"]
    assert len(wind.units) == 300
    assert not failed(judge, wind)


def test_slot_fails_another_field_in_that_place(judge, sentence):
    wind = sentence("The wind was near")
    other = next(word.slot for word in sentence("hours").words if word.slot)
    words = [
        with_slot(w, other) if w.slot and w.slot.expression == "speed" else w for w in wind.words
    ]
    assert "slot" in failed(judge, wind, words)


def test_join_passes_a_cut_that_writers_make_too(judge, sentence):
    assert failed(judge, sentence("on Friday")) == {"phrase"}
    assert not cut(judge, sentence("on Friday"), "on", "Friday")


@pytest.mark.parametrize(
    ("wording", "first", "last"),
    [("towed away", "We", "01"), ("towed away", "2021", "01"), ("The wind", "was", "near")],
)
def test_join_fails_a_stump(judge, sentence, wording, first, last):
    assert "join" in cut(judge, sentence(wording), first, last)


def test_phrase_fails_a_claim_that_is_only_common(judge, sentence):
    assert "phrase" in failed(judge, sentence("Both vans"))


def test_phrase_passes_what_a_rule_predicts_and_digits_that_never_change(judge, sentence):
    towed = sentence("towed away")
    admission = judge.admit(Proposal(towed.words, towed.words, towed.flat), towed.units)
    assert not admission.faults
    assert list(map(str, admission.conditions)) == ["towed = 'yes'"]


def test_synonym_pools_wordings_only_if_each_entails_the_other(judge, sentence):
    assert not failed(judge, sentence("returned after"))
    assert failed(judge, sentence("Snow slowed"))
    assert failed(judge, sentence("Fog slowed"))


def test_without_the_model_no_wordings_are_pooled(learner, project, sentence):
    alone = judge_of(learner, project, model=False)
    assert failed(alone, sentence("returned after")) == {"synonym"}
    assert not failed(alone, sentence("The wind was near"))


@pytest.mark.parametrize(("arrived", "said"), [(40, "All 40 arrived"), (36, "Only 36 of the 40")])
def test_scope_keeps_wording_to_how_its_figures_always_stood(project, arrived, said):
    record = {"depot": "Ashby", "sent": 40, "arrived": arrived}
    with nlg_core.Mill(project) as mill:
        assert said in mill.report(record).text
        # No text ever had more arrive than were sent.
        assert "arrived" not in mill.report(record | {"arrived": 44}).text


def test_the_bank_has_each_test_s_result_for_each_template(project):
    with nlg_core.Mill(project) as mill:
        rows = mill.sql(
            "SELECT any_value(t.reason) AS reason, list(test ORDER BY test) AS tests, "
            "bool_and(passed) AS all FROM admissions JOIN templates t USING (template_id) "
            "GROUP BY template_id"
        )
    assert {tuple(row["tests"]) for row in rows} == {("join", "phrase", "scope", "slot", "synonym")}
    assert all(row["all"] == (row["reason"] is None) for row in rows)
    assert {row["all"] for row in rows} == {True, False}


def storm(chance):
    return {
        "name": made_up_name(chance),
        "city": made_up_name(chance),
        "days": chance.randint(2, 30),
    }


def test_a_pronoun_is_not_given_to_the_subject_if_it_stood_for_another_noun(tmp_path):
    def text(row, _chance):
        return (
            f"{row['name']} is a charity. {row['name']} runs a campaign. "
            f"The campaign is aimed at {row['city']}. It lasts {row['days']} days."
        )

    with nlg_core.Mill(build_project(tmp_path, history(storm, text, 60))) as mill:
        usable = [row["text"] for row in mill.sql("FROM templates WHERE reason IS NULL")]
    assert [text for text in usable if "lasts" in text] == [
        "It lasts {days|commas} {days|plural:day,days}."
    ]


def test_a_figure_that_most_texts_have_and_nothing_explains_makes_a_bank_unfit(tmp_path):
    def text(row, chance):
        return f"{row['name']} stayed {row['days']} days. The bill was ${chance.randint(200, 900)}."

    def verdict(settings):
        with nlg_core.Mill(build_project(tmp_path, history(storm, text, 80), settings)) as mill:
            return json.loads((mill._bank.path / "manifest.json").read_text())["verdict"]

    unfit = verdict("")
    assert not unfit["fit"] and "bill" in json.dumps(unfit)
    (gap,) = (gap for gap in unfit["missing"] if gap["must"])
    assert verdict(f"[reports]\ndismissed = [{json.dumps(gap['what'])}]")["fit"]


def result(chance):
    quarter = chance.randint(1, 4)
    day = datetime.date(2020, 3 * quarter, 28) + datetime.timedelta(chance.randint(10, 50))
    return {"firm": made_up_name(chance), "quarter": f"Q{quarter}", "filed": day.isoformat()}


def test_a_field_is_said_and_not_a_formula_that_only_kept_step_with_it(tmp_path):
    def text(row, _chance):
        quarter = ("first", "second", "third", "fourth")[int(row["quarter"][1]) - 1]
        return f"{row['firm']} filed its {quarter}-quarter results on {row['filed']}."

    late = {"firm": "Ashby", "quarter": "Q1", "filed": "2020-11-05"}
    with nlg_core.Mill(build_project(tmp_path, history(result, text, 120))) as mill:
        assert mill.report(late).text == text(late, None)
