"""A model-written history of damage notices, whose values don't read as they are stored."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name, with_texts
from judging import commonest, proposal_without

from nlg_core.reports.learn.admit.misparses import is_always_there
from nlg_core.reports.learn.admit.narrow_synonyms import NarrowSynonyms
from nlg_core.reports.learn.admit.proposal import Cut
from nlg_core.reports.learn.admit.tears import tears
from nlg_core.reports.learn.bind.formats import Example
from nlg_core.reports.learn.bind.remarks import learn_remarks
from nlg_core.reports.learn.sentences.references import points_back

VEHICLES = [f"{make} {kind}" for make in ("Alder", "Birch", "Cedar") for kind in ("van", "bus")]
STORMS = [f"Storm {first}{last}" for first in "BDJK" for last in ("ana", "ill", "ora")]
ENDS = ("It was surveyed, patched and reopened.", "Drivers should therefore take care.")
NUMBERS = {4: "four", 5: "five", 7: "seven", 11: "eleven", 12: "twelve", 13: "thirteen"}


def notice(chance):
    name = f"{chance.choice(['', '', '', '', '3rd '])}{made_up_name(chance)} Bridge"
    return {
        "bridge": name + chance.choice(["", "", " (structure)"]),
        "struck_by": chance.choice([*VEHICLES, *VEHICLES, *STORMS]),
        "area": chance.choice(["Ohio:", "Iowa:", "Utah:"]),
        "depth": chance.randint(21, 90),
        "depth_unit": chance.choice(["in", "in", "in", "cm"]),
        "lanes": chance.choice(list(NUMBERS)),
        "minor_injuries": (minor := chance.choice([0, 0, 2, 3])),
        "serious_injuries": chance.choice([0, 0, 0, minor and 4]),
        "cracks": chance.randint(20, 60),
        "leaks": chance.choice([None, chance.randint(61, 99)]),
        "sag": chance.randint(11, 99),
        "fine": chance.randint(101, 999),
    }


def write_notice(row, chance):
    name = row["bridge"].removesuffix(" (structure)")
    cause = row["struck_by"]
    cause = cause if cause in STORMS else f"a{'n' * (cause[0] == 'A')} {cause}"
    hurt = f"{row['minor_injuries']} people had minor injuries." if row["minor_injuries"] else ""
    unhurt = not hurt and not row["serious_injuries"]
    leaks = f" and {row['leaks']} leaks" if row["leaks"] else ""
    return (
        f"{'The ' * name.startswith('3rd')}{name} was hit by {cause}. "
        f"The site is in {row['area'][:-1]}. The dent is {row['depth']} {row['depth_unit']} deep. "
        f"Crews closed {NUMBERS[row['lanes']]} ({row['lanes']}) lanes. "
        f"Sensors logged {row['cracks']} cracks{leaks} in 24 hours. "
        f"The deck {'dipped' if row['sag'] < 15 else 'dropped'} {row['sag']} mm. "
        f"The fine is ${row['fine']}{chance.choice(['', ' or higher'])}. {chance.choice(ENDS)} "
        f"{'There were no injuries.' if unhurt else hurt}"
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("notices"), history(notice, write_notice, 200))


@pytest.fixture(scope="module", params=["rank", "random"])
def written(mill, request):
    chance = random.Random(1)
    return with_texts(mill, [notice(chance) for _ in range(150)], request.param)


def said(written, pattern):
    found = [(row, match) for row, text in written if (match := re.search(pattern, text))]
    assert len(found) > len(written) / 5
    return found


def test_a_name_has_its_own_article_and_no_remark(written):
    for row, match in said(written, r"^(.*) was hit by"):
        name = row["bridge"].removesuffix(" (structure)")
        assert match[1] in ((name, f"The {name}") if name.startswith("3rd") else (name,))


def test_only_a_common_noun_takes_a(written):
    for row, match in said(written, r"hit by (an? )?"):
        assert bool(match[1]) == (row["struck_by"] in VEHICLES)


def test_a_mark_that_writers_leave_out_is_not_printed(written):
    assert not [text for _, text in written if ":" in text]


def test_a_figure_is_spelt_once_and_given_in_digits_once(written):
    for row, match in said(written, r"closed (\w+)(?: \((\w+)\))? lanes"):
        assert match.groups() in [(NUMBERS[row["lanes"]], own) for own in (None, str(row["lanes"]))]


def test_a_denial_covers_the_kindred_count_too(mill):
    row = notice(random.Random(2)) | {"minor_injuries": 0}
    texts = [mill.report(row | {"serious_injuries": count}).text for count in (0, 2)]
    assert ["no injuries" in text for text in texts] == [True, False]


def test_a_list_keeps_the_period_that_follows_its_last_item(learner, judge):
    pattern = commonest(learner, "leaks in 24")
    for last, needed in (("hours", True), ("leaks", False)):
        short = proposal_without(pattern, "and", last, Cut.ADJUNCT)
        assert is_always_there(short.words, *short.joins, {"{cracks}"}, judge.usage) == needed


@pytest.mark.parametrize(("first", "last"), [("or", "higher"), ("and", "reopened")])
def test_a_bound_keeps_its_open_end_and_a_list_of_verbs_its_and(learner, first, last):
    short = proposal_without(commonest(learner, f"{first} {last}"), first, last, Cut.SPAN)
    assert tears(short.words, *short.joins)


def test_an_inference_needs_the_sentence_before(learner):
    assert points_back(commonest(learner, "therefore").words)


def test_a_synonym_for_small_figures_keeps_to_them(judge, learner):
    synonyms = NarrowSynonyms(judge.usage, learner.finder)
    found = {}
    for verb in ("dipped", "dropped"):
        words = commonest(learner, verb).words
        found[verb] = list(synonyms.conditions(words, {[w.text for w in words].index(verb): ()}))
    assert not found["dropped"]
    assert [test.holds({"sag": sag}) for test in found["dipped"] for sag in ("11", "30")] == [
        True,
        False,
    ]


def test_a_preposition_is_not_taken_for_a_unit(mill):
    texts = [row["text"] for row in mill.sql("FROM templates WHERE text LIKE '%{depth_unit%'")]
    assert texts
    assert all("The dent" in text for text in texts)


def test_each_remark_is_learned_by_itself():
    examples = [
        Example("fuel", "short", "Petrol (product)", "Petrol", False),
        Example("fuel", "text", "Diesel (off-road)", "Diesel (off-road)", False),
        Example("area", "text", "40 (hectares)", "40 hectares", False),
    ]
    once = Example("fuel", "short", "Coal (wet)", "Coal", False)
    assert learn_remarks([*examples * 3, once]) == {"product": "", "hectares": "hectares"}
