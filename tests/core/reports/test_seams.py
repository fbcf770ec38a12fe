import re
from pathlib import Path

import pytest

from nlg_core.reports.fields.facts import View
from nlg_core.reports.fields.profile import Field, Profile
from nlg_core.reports.language.template import parse_parts, slots_of
from nlg_core.reports.write.plan.fill import Line
from nlg_core.reports.write.plan.layout import Piece

NUMBERS = ("n", "m", "growth", "low", "high", "home", "away")
PROFILE = Profile(
    fields={name: Field(type="number") for name in NUMBERS}
    | {"dawn": Field(type="number", below=["noon"]), "noon": Field(type="number")}
    | {"day": Field(type="date", years=(2023, 2025))}
)


def filled(template, **facts):
    pieces = [Piece(part, opens=not at) for at, part in enumerate(parse_parts(template))]
    line, views = Line(pieces, PROFILE, {}), [View(None, facts)]
    text = line.fill(views)
    assert line.fill(views) == text  # now from what its phrases remember
    assert "".join(span for span, _ in line.spans(views)) == text
    return text


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("It took a {x}% stake.", "80", "It took an 80% stake."),
        ("An {x}-seat hall.", "100", "A 100-seat hall."),
        ("It is an {x}.", "university", "It is a university."),
        ("It is a ${x} fee.", "8", "It is an $8 fee."),
        ("It is a US${x} fee.", "8", "It is a US$8 fee."),
        ("It came from {x}.", "Norvik Ltd.", "It came from Norvik Ltd."),
        ("It is near the {x}.", "The Mill", "It is near The Mill."),
        ("It is {x}.", "in {y} <b>'; DROP", "It is in {y} <b>'; DROP."),
        ("It is in {x}.", "in the centre", "It is in the centre."),
        ("It serves {x} food.", "Fast food", "It serves Fast food."),
        ("It is a {x} bank.", "Savings Bank", "It is a Savings Bank."),
        ("It is in sector {x}.", "Sector 7", "It is in Sector 7."),
        ("It grew {x}%.", "5%", "It grew 5%."),
        ("It made ${x}.", "$5", "It made $5."),
        ("It opened in {x}.", "30 March 2007", "It opened on 30 March 2007."),
        ("It opened on {x}.", "March 2007", "It opened in March 2007."),
        ("It is {x} and {x}.", "Ltd.", "It is Ltd. and Ltd."),
        ("It is {x} food {x}.", "food bank", "It is food bank food food bank."),
    ],
)
def test_the_words_beside_a_value_fit_it(template, value, text):
    assert filled(template, x=value) == text


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("It has a {x} rating.", "A", "It has an A rating."),
        ("It has a {x|common} rating.", "A+", "It has an A+ rating."),
        ("It is a {x} firm.", "A Coruña", "It is an A Coruña firm."),
        ("Its Class A {x} rose.", "income shares", "Its Class A income shares rose."),
        ("They are held at {x}.", "At Home Trust", "They are held at At Home Trust."),
        ("It is based in {x}.", "IN", "It is based in IN."),
        ("It bet on {x}.", "On Holding", "It bet on On Holding."),
        ("She met {x}.", "Met Office staff", "She met Met Office staff."),
        ("Shares of {x} rose.", "Jane Rose", "Shares of Jane Rose rose."),
        ("We rate {x} a Buy.", "Series A", "We rate Series A a Buy."),
        ("It opened {x} in May.", "Drive In", "It opened Drive In in May."),
        ("A Buy rating on {x|short}.", "The Limited", "A Buy rating on The Limited."),
        ("A Buy rating on {x|short}.", "Bread & Company", "A Buy rating on Bread & Company."),
    ],
)
def test_a_value_is_never_taken_for_a_word_of_the_template(template, value, text):
    assert filled(template, x=value) == text


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("{x}'s sales rose.", "Norvik Foods", "Norvik Foods' sales rose."),
        ("{x}'s sales rose.", "Dunmore's", "Dunmore's sales rose."),
        ("{x}’s sales rose.", "Dunmore’s", "Dunmore’s sales rose."),
        ("{x}'s sales rose.", "Farmers'", "Farmers' sales rose."),
        ("{x}' sales rose.", "Norvik", "Norvik's sales rose."),
        ("It is called '{x}' here.", "Norvik", "It is called 'Norvik' here."),
        ("It works in {x}.", "Netherlands", "It works in the Netherlands."),
        ("{x} won.", "United Kingdom", "The United Kingdom won."),
        ("She visited {x}.", "Cayman Islands", "She visited the Cayman Islands."),
        ("It works in the {x}.", "Philippines", "It works in the Philippines."),
        ("It has a large {x} office.", "UK", "It has a large UK office."),
        ("It is in Delft, {x}.", "Netherlands", "It is in Delft, Netherlands."),
        ("It flies with {x}.", "United Airlines", "It flies with United Airlines."),
        ("{x|surname} joined.", "Tomas Reyne IV", "Reyne joined."),
        ("{x|surname} joined.", "Ada B. Obi, Jr.", "Obi joined."),
        ("{x|surname} joined.", "Mira Solberg PhD", "Solberg joined."),
        ("{x|surname} joined.", "Anna van der Berg", "Van der Berg joined."),
        ("{x|surname} joined.", "Rob De Luca", "De Luca joined."),
        ("{x|surname} joined.", "Henry VIII", "Henry VIII joined."),
        ("{x|surname} joined.", "Solberg, Mira", "Solberg, Mira joined."),
    ],
)
def test_a_name_takes_its_own_forms(template, value, text):
    assert filled(template, x=value) == text


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("It made ${n}.", "-5", "It made -$5."),
        ("It made US${n|scaled:words}.", "-14000000", "It made -US$14 million."),
        ("It made HK${n|signed}.", "3", "It made +HK$3."),
        ("Each cost ${n|round:2}.", "0.004", "Each cost $0.004."),
        ("Each cost ${n|round:2}.", "-0.00004", "Each cost -$0.00004."),
        ("Each cost ${n|round:2}.", "0", "Each cost $0.00."),
        ("Each cost ${n|round:2}.", "1e-17", "Each cost $0.00."),
        ("It fell {n|step:5} mm.", "2", "It fell 2 mm."),
        ("Uptime was {n|times:100|round:1}%.", "0.9997", "Uptime was 99.97%."),
        ("Uptime was {n|round:0} percent.", "99.996", "Uptime was 99.996 percent."),
        ("Uptime was {n|times:100|round:1}%.", "1", "Uptime was 100.0%."),
        ("It scored {n|round:1} out of 5.", "4.97", "It scored 4.97 out of 5."),
        ("It is {n|round:0} m long.", "99.7", "It is 100 m long."),
        ("It made {n|words:10} {n|plural:deal,deals}.", "1.0", "It made one deal."),
        ("It is {n|round:1} {n|plural:mile,miles}.", "1", "It is 1.0 miles."),
        ("It is {n|step:1|times:1.6} {n|plural:mile,miles}.", "0.7", "It is 1 mile."),
    ],
)
def test_a_figure_keeps_its_sign_and_its_claim(template, value, text):
    assert filled(template, n=value) == text


@pytest.mark.parametrize("change", ["{change(n, m)|times:100|round:1}", "{growth}"])
@pytest.mark.parametrize(
    ("now", "before", "growth", "text"),
    [
        (1_051, 1_049, "0.2", "$1.051 billion, up 0.2% from $1.049 billion"),
        (1_260, 1_240, "1.6", "$1.26 billion, up 1.6% from $1.24 billion"),
        (1_520, 1_240, "22.6", "$1.5 billion, up 22.6% from $1.2 billion"),
    ],
)
def test_two_figures_show_the_change_that_is_said_of_them(change, now, before, growth, text):
    money = "|times:1000000|scaled:words|round:1"
    template = f"${{n{money}}}, up {change}% from ${{m{money}}}"
    assert filled(template, n=str(now), m=str(before), growth=growth) == text


@pytest.mark.parametrize(
    ("template", "first", "last", "text"),
    [
        ("It was {low}-{high} degrees.", "4", "9", "It was 4-9 degrees."),
        ("It was {low}-{high} degrees.", "-6", "-2", "It was -6 to -2 degrees."),
        ("It was {low}–{high} degrees.", "-6", "2", "It was -6 to 2 degrees."),
        ("It was {low}-{high} degrees.", "7", "7", "It was 7 degrees."),
        ("It was {dawn} to {noon} degrees.", "7", "7", "It was 7 degrees."),
        ("It was between {n} and {m} degrees.", "7", "7", "It was 7 degrees."),
        ("It ranged between {n} and {m}.", "7", "7", "It ranged between 7 and 7."),
        ("A {low}%-{high}% rise.", "8", "8", "An 8% rise."),
        ("A {low}%-{high}% rise.", "8", "9", "An 8%-9% rise."),
        ("It made ${low}-${high}.", "-2", "-1", "It made -$2 to -$1."),
        ("It was {low} mm-{high} mm deep.", "7", "7", "It was 7 mm deep."),
        ("It was {low}°-{high}°C.", "-3", "1", "It was -3° to 1°C."),
        ("It ended {home}-{away}.", "2", "2", "It ended 2-2."),
    ],
)
def test_a_range_reads_as_one(template, first, last, text):
    facts = dict.fromkeys(("low", "dawn", "n", "home"), first)
    assert filled(template, **facts, **dict.fromkeys(("high", "noon", "m", "away"), last)) == text


LONG = "from {a|date:MMMM d} to {b|date:MMMM d, yyyy}"
SHORT = "on {a|date:MMMM d}-{b|date:d, yyyy}"
DAY_FIRST = "on {a|date:d}-{b|date:d MMMM yyyy}"
APART = "opens on {a|date:d MMM} and shuts on {b|date:d MMM} {a|date:yyyy}"


@pytest.mark.parametrize(
    ("template", "first", "last", "text"),
    [
        (LONG, "2025-03-04", "2025-04-20", "from March 4 to April 20, 2025"),
        (LONG, "2024-12-12", "2025-01-20", "from December 12, 2024 to January 20, 2025"),
        (SHORT, "2025-03-04", "2025-03-09", "on March 4-9, 2025"),
        (SHORT, "2025-03-04", "2025-03-04", "on March 4, 2025"),
        (SHORT, "2025-03-30", "2025-04-02", "on March 30-April 2, 2025"),
        (SHORT, "2024-12-30", "2025-01-02", "on December 30, 2024-January 2, 2025"),
        (SHORT.replace("on", "from"), "2025-03-04", "2025-03-04", "on March 4, 2025"),
        (DAY_FIRST, "2025-03-04", "2025-03-09", "on 4-9 March 2025"),
        (DAY_FIRST, "2025-03-30", "2025-04-02", "on 30 March-2 April 2025"),
        (DAY_FIRST, "2024-03-04", "2025-03-09", "on 4 March 2024-9 March 2025"),
        (APART, "2024-12-12", "2025-01-20", "opens on 12 Dec 2024 and shuts on 20 Jan 2025"),
    ],
)
def test_a_date_leaves_out_only_what_it_shares_with_the_next(template, first, last, text):
    assert filled(template, a=first, b=last) == text


@pytest.mark.parametrize(
    ("day", "text"),
    [("2026-06-29", "June 29"), ("1925-06-29", "June 29, 1925"), ("2052-06-29", "June 29, 2052")],
)
def test_a_date_from_another_time_has_its_year(day, text):
    assert filled("{day|date:MMMM d}", day=day) == text


MANUAL = (Path(__file__).parents[3] / "docs" / "values.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("template", "values", "text"), re.findall(r"^\| `(.+)` \| (.+) \| (.+) \|$", MANUAL, re.M)
)
def test_the_manual_shows_what_is_written(template, values, text):
    template = template.replace("\\|", "|")
    names = dict.fromkeys(slot.expression for slot in slots_of(template))
    facts = dict(zip(names, values.split("; "), strict=True))
    assert filled(f"So: {template}", **facts) == f"So: {text}"
