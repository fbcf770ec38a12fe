import pytest

from nlg_core.reports.fields.facts import View
from nlg_core.reports.language.formats import Names
from nlg_core.reports.language.template import parse_parts
from nlg_core.reports.plan.fill import Line
from nlg_core.reports.plan.layout import Piece


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("It took a {x}% stake.", "80", "It took an 80% stake."),
        ("An {x}-seat hall.", "100", "A 100-seat hall."),
        ("It is an {x}.", "university", "It is a university."),
        ("It is a ${x} fee.", "8", "It is an $8 fee."),
        ("It came from {x}.", "Norvik Ltd.", "It came from Norvik Ltd."),
        ("It is near the {x}.", "The Mill", "It is near The Mill."),
        ("It serves {x} food.", "Fast food", "It serves Fast food."),
        ("It is in sector {x}.", "Sector 7", "It is in Sector 7."),
        ("It made ${x}.", "-5", "It made -$5."),
        ("It grew {x}%.", "5%", "It grew 5%."),
        ("{x}'s sales rose.", "Norvik Foods", "Norvik Foods' sales rose."),
        ("It opened in {x}.", "30 March 2007", "It opened on 30 March 2007."),
        ("It opened on {x}.", "March 2007", "It opened in March 2007."),
        ("It is {x}.", "{y} <b>'; DROP", "It is {y} <b>'; DROP."),
        ("It is {x} and {x}.", "Ltd.", "It is Ltd. and Ltd."),
    ],
)
def test_the_seam_between_words_and_a_value_is_mended(template, value, text):
    line = Line([Piece(part) for part in parse_parts(template)], Names(), {})
    views = [View(None, {"x": value})]
    assert line.fill(views) == text
    assert line.fill(views) == text  # now from what the seam remembers
    assert "".join(span for span, _ in line.spans(views)) == text
