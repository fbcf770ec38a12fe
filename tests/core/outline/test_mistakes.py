"""Each mistake in an outline is named by its line and column, with a remedy."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_core.errors import InputError
from nlg_core.reports.language.outline.nodes import Source
from nlg_core.reports.language.outline.parse import parse_outline


@pytest.mark.parametrize(
    ("line", "at", "remedy"),
    [
        ("Sales {% if a > b %}rose.", "{% if", "Add {% endif %}"),
        ("Sales rose{% endif %}.", "{% endif", "There is no {% if %}"),
        ("{% if a %}x{% either %}y{% endif %}", "{% either", "Add {% endeither %}"),
        ("{% if a %}x{% elseif b %}y{% endif %}", "elseif", "Did you mean 'elif'?"),
        ("{% if a %}x{% end if %}", "end if", "Did you mean 'endif'?"),
        ("{% if a %}x{% else if b %}y{% endif %}", "{% else", "elif"),
        ("{% if a %}x{% else %}y{% elif b %}z{% endif %}", "{% elif", "Nothing can follow"),
        ("{% if a > b }x{% endif %}", "{% if", "Close it with %}"),
        ("{% if a > 30% %}x{% endif %}", "a > 30", "without %"),
        ("{% if a => 3 %}x{% endif %}", "a =>", "The comparisons are"),
        ("{% if not a > 3 %}x{% endif %}", "not a", "opposite"),
        ("It is {{ sales }}.", "{{", "single braces: {sales}"),
        ("It is {sales.", "{sales", "Close it with }"),
        ("It is sales}.", "}", "\\}"),
        ("From {a} in {???}.", "{???}", "gap is still open"),
        ("It is {zone[state]}.", "zone[", "There is no table 'zone'"),
        ("{% set t = {'a': 'x', 'A': 'y'} %}", "t =", "twice"),
        ("{% if a %}{% set b = 1 %}{% endif %}", "{% set", "can't stand inside"),
        ("{% for t in tags %}{t}{% endfor %}", "t}", "{tags} writes it"),
        ("Now {% required %}{a}.", "{% required", "must start its line"),
        ("{% concept Stock %} Yes.", " Yes", "alone on its line"),
        ("It {% if a %}rose\n{% endif %}", "{% if", "on the same line"),
    ],
)
def test_a_mistake_of_syntax(line, at, remedy):
    with pytest.raises(InputError) as error:
        parse_outline(Source(f"// A note\nFine.\n{line}\n"))
    message, shown, pointer = str(error.value).split("\n")
    assert message.startswith(f"outline.txt, line 3, column {line.index(at) + 1}: ")
    assert remedy in message and shown[len(pointer) - 1 :].startswith(at)


@pytest.mark.parametrize(
    ("line", "at", "remedy"),
    [
        ("It sold {sum(staff, sale)}.", "sale)", "Did you mean 'sales'?"),
        ("It sold {sales|comas}.", "comas", "Did you mean 'commas'?"),
        ("{% if sales > 1 and twon = 'York' %}Yes.{% endif %}", "twon", "Did you mean 'town'?"),
        ("It is {town|round:1}.", "town", "the field's type is"),
        ("{% concept Nothing at all %}", "Nothing", "no concept"),
    ],
)
def test_a_mistake_about_the_bank_stops_a_run(shop_reports, phrasemill, line, at, remedy):
    (shop_reports / "outline.txt").write_text(f"Fine.\n{line}")
    outcome = phrasemill("report", "records.csv", "--out", "out.csv")
    assert outcome.code == 2 and not (shop_reports / "out.csv").exists()
    assert f"line 2, column {line.index(at) + 1}: " in outcome.err and remedy in outcome.err


PIECES = re.split(
    "~",
    "{% if a %}~{% if a > ~{% elif (b or not c) %}~{% else %}~{% endif %}~{% either %}~{% or %}~"
    "{% endeither %}~{% for r in x %}~{% endfor %}~{% required %}~{% concept A %}~{% set a = ~"
    "%}~{a}~{r.b|~{~}~\\~\n~# ~//~ ~'~(~)~-1~word",
)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_read_or_refused_at_a_place(text):
    try:
        parse_outline(Source(text))
    except InputError as error:
        assert re.match(r"outline\.txt, line \d+, column \d+: ", str(error))
