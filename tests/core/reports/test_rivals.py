"""The nearest rival in a trace, among templates that are written out here."""

import pytest

from nlg_core.reports.fields.facts import View
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.model import Style, Template, says_of
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.rivals import rival_of

FACTS = {"shop": "Elm Toys", "sales": "12", "target": "10", "staff": "3"}
CHOSEN = "{shop} sold {sales}, above {target}."


def rival(*others, approved=False):
    """Each of the `others` is a text and its conditions."""
    templates = [
        Template(
            template_id=f"t{n}", text=text, conditions=when, says=says_of(text, ()), frequency=9 - n
        )
        for n, (text, when) in enumerate([(CHOSEN, "sales > target"), *others])
    ]
    templates[0].approved = approved
    return rival_of(Inventory.of(Profile(subject="shop"), Style(), templates), 0, View(None, FACTS))


def test_it_is_the_one_most_alike_that_says_the_same():
    below = "{shop} sold {sales}, below {target}."
    others = (
        ("{shop} sold {staff}, above {target}.", ""),
        ("Against {target}, {shop} made {sales}.", ""),
    )
    found = rival(*others, (below, "sales < target"))
    reason = 'the condition "sales < target" doesn\'t hold'
    assert found == {"template": "t3", "text": below, "reason": reason}


@pytest.mark.parametrize(
    ("text", "approved", "reason"),
    [
        ("{shop} sold {sales} to {buyer}.", False, "buyer is empty"),
        ("{shop} sold {sales}.", False, "doesn't say target"),
        ("{shop} made {sales} against {target}.", True, "a person approved this one"),
        (
            "{shop} made {sales} against {target}.",
            False,
            "in 8 of the history's texts, and this one in 9",
        ),
    ],
)
def test_why_it_lost(text, approved, reason):
    assert rival((text, ""), approved=approved)["reason"].endswith(reason)


def test_a_template_about_something_else_is_none():
    assert rival(("{shop} employs {staff}.", "")) is None


def test_a_trace_has_them(shop_reports, phrasemill):
    (row, *_) = phrasemill("report", "records.csv", "--trace").rows
    (staff,) = (own for own in row["trace"]["templates"].values() if "{staff" in own["text"])
    assert "{staff" in staff["rival"]["text"] != staff["text"]
