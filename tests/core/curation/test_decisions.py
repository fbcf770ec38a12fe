"""Decisions and rules, on templates made by hand."""

import pytest

from nlg_core.reports.curation.concepts import merge_concepts, place_templates
from nlg_core.reports.curation.decisions import Decisions
from nlg_core.reports.curation.model import Concept, Curation, Entry, Rules
from nlg_core.reports.curation.rules import broken_rule
from nlg_core.reports.curation.written import carry_says, to_entry, to_template

ROSE, UP = "Sales rose to {sales|commas}.", "sales > target"


def learned(text, when="", **changes):
    template = to_template(Entry(text=text, when=when))
    return template.model_copy(update={"origin": "sentence", "approved": False} | changes)


def decide(templates, **file):
    decisions = Decisions(templates, Curation.model_validate(file))
    usable = [
        (t.text, t.conditions, t.approved) for t in decisions.templates.values() if not t.reason
    ]
    return usable, decisions.warnings


def test_a_rejection_outlasts_new_conditions_and_new_formats():
    reject = [{"text": ROSE}]
    assert decide([learned(ROSE, UP), learned(ROSE, "sales > 5")], reject=reject)[0] == []
    assert decide([learned("Sales rose to {sales|round:0}.", UP)], reject=reject)[0] == []


def test_rejecting_one_format_spares_the_other():
    other = "Sales rose to {sales|round:0}."
    usable, _ = decide([learned(ROSE), learned(other)], reject=[{"text": ROSE}])
    assert usable == [(other, "", False)]


def test_an_approval_is_narrowed_by_new_conditions_on_what_it_says():
    approve = [{"text": ROSE, "when": UP}]
    assert decide([learned(ROSE, UP, reason="rare")], approve=approve) == ([(ROSE, UP, True)], [])
    usable, (warning,) = decide([learned(ROSE, "sales > 5", reason="rare")], approve=approve)
    assert usable == [(ROSE, f"sales > 5 and {UP}", True)]
    assert "only where sales > 5" in warning


def test_an_approval_stands_when_other_conditions_come_or_go():
    approve = [{"text": ROSE, "when": UP}]
    for now in ("", "note is empty"):
        found = decide([learned(ROSE, now, reason="rare")], approve=approve)
        assert found == ([(ROSE, UP, True)], [])


def test_an_approval_stands_when_its_sources_leave_the_corpus():
    assert decide([], approve=[{"text": ROSE, "when": UP}]) == ([(ROSE, UP, True)], [])


def test_an_edit_is_narrowed_only_if_it_rests_on_the_learned_conditions():
    edit = {"replaces": ROSE, "replaces_when": UP, "text": "Sales grew to {sales}."}
    usable, warnings = decide([learned(ROSE, "sales > 5")], edit=[edit | {"when": UP}])
    assert (usable, len(warnings)) == ([(edit["text"], f"sales > 5 and {UP}", True)], 1)
    usable, warnings = decide([learned(ROSE, "sales > 5")], edit=[edit | {"when": "sales > 9"}])
    assert (usable, warnings) == ([(edit["text"], "sales > 9", True)], [])


def test_an_edit_leaves_the_same_text_under_other_conditions():
    edit = {"replaces": ROSE, "replaces_when": UP, "text": "Up: {sales}.", "when": UP}
    usable, _ = decide([learned(ROSE, UP), learned(ROSE, "sales > 5")], edit=[edit])
    assert usable == [(ROSE, "sales > 5", False), ("Up: {sales}.", UP, True)]


@pytest.mark.parametrize(
    ("text", "when", "says"),
    [
        ("{shop} welcomes children.", "kids = 'yes'", ["kids", "shop"]),
        (ROSE, UP, ["sales", "sales ~ target"]),
        ("It lost {profit|abs}.", "profit < 0 and note is empty", ["profit"]),
        ("It was a busy week.", "visits > 100", ["visits ~ 0"]),
    ],
)
def test_a_written_template_says_what_its_conditions_are_about(text, when, says):
    assert to_template(Entry(text=text, when=when)).says == says


def test_a_condition_that_only_guards_says_nothing_after_an_edit():
    old = to_entry(learned("It is in {town}.", "kind = 'pub'", says=["town"]))
    new = carry_says(old, Entry(text="It lies in {town}.", when="kind = 'pub' and kids = 'yes'"))
    assert to_template(new).says == ["kids", "town"]


@pytest.mark.parametrize(
    ("text", "topic"),
    [("{shop} is open.", "shop"), ("{shop} shares rose.", ""), ("{shop} branded goods sold.", "")],
)
def test_only_a_sure_subject_may_become_a_pronoun(text, topic):
    assert to_template(Entry(text=text)).topic == topic


@pytest.mark.parametrize(
    ("rules", "text", "held"),
    [
        ({"drop": ["subordinate"]}, "{shop}, a leader in the industry, sold {sales}.", True),
        ({"drop": ["subordinate"]}, "{shop}, which trades as {ticker}, sold {sales}.", True),
        ({"drop": ["subordinate"]}, "{shop} is a pub that serves {food}.", True),
        ({"drop": ["subordinate"]}, "{shop} sold {sales}, beating its target.", True),
        ({"drop": ["subordinate"]}, "On {day}, {shop} sold {sales}, excluding tax.", False),
        ({"drop": ["subordinate"]}, "That is {which} more than {target}.", False),
        ({"drop": ["subjective"]}, "{shop} is a leader in the industry.", True),
        ({"drop": ["subjective"]}, "The best time was {best_time}.", False),
        ({"ban": ["Came in"]}, "Sales came in at {sales}.", True),
        ({"ban": ["cars"]}, "It sold {n} {n|plural:car,cars}.", True),
        ({"ban": ["sale", "town"]}, "Wholesale in {town}.", False),
        ({"only_approved": True}, "It is in {town}.", True),
    ],
)
def test_rules(rules, text, held):
    assert bool(broken_rule(learned(text), Rules(**rules))) == held


def test_only_a_ban_overrides_an_approval():
    template = learned("{shop}, which is a leader, posted {sales}.", approved=True)
    template.predicates = ["leader", "post"]
    assert not broken_rule(template, Rules(only_approved=True, drop=["subjective", "subordinate"]))
    assert broken_rule(template, Rules(ban=["post"])) == '"post" is banned'


def test_merges_and_names_follow_their_templates_when_clusters_shift():
    texts = ["Sold {sales}.", "Moved {sales}.", "Takings: {cash}.", "Took {cash}.", "In {town}."]
    concepts = [
        Concept(name="Trade", id="c1", templates=[texts[0], texts[2]]),
        Concept(name="Place", id="c2", templates=[texts[4]]),
        Concept(name="Gone", templates=["Opens at {hour}."]),
    ]
    for clusters in ("aabbc", "xxyyx", "zzzzz"):
        templates = [learned(t, concept_id=c) for t, c in zip(texts, clusters, strict=True)]
        (warning,) = merge_concepts(templates, concepts)
        assert "Gone" in warning
        found = [(t.concept_id, t.concept_name) for t in templates]
        assert found == [("c1", "Trade")] * 4 + [("c2", "Place")]


def test_a_written_template_joins_the_concept_that_says_the_same():
    templates = [
        learned("Sold {sales}.", concept_id="a"),
        learned("{sales} went."),
        learned("{x}."),
    ]
    place_templates(templates)
    assert templates[1].concept_id == "a"
    assert templates[2].concept_id not in ("a", None)
