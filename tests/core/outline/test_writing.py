"""Reports from an outline that a person wrote."""

# ruff: noqa: E501

import random

import pytest

import nlg_core
from nlg_core.errors import InputError

PAGE = """// A comment, with {% tags %} and {braces.
# {store}
{% required %}{store} took {sales|commas} in {month|date:MMMM}{% if sales > target %}, ahead of plan{% endif %}.
Footfall {% either %}was{% or %}came to{% endeither %} {footfall|commas}.

# Stock
{% set levels = {'L': 'low', 'H': 'ample',
                 'X': "at an end"} %}
The {product} has {levels[stock]|a} supply.
"""
RECORD = {"sales": 12500, "target": 12000, "footfall": 3400, "product": "tea", "stock": "H"}
ROWS = [{"name": n, "units": u} for n, u in (("tea", 9), ("jam", 1), ("oil", 4), ("rye", 6))]


def test_lines_paragraphs_and_headings(write):
    (report,) = write(PAGE, RECORD | {"unused": 1})
    assert report.sections == [
        ("Leeds", ["Leeds took 12,500 in March, ahead of plan. Footfall was 3,400."]),
        ("Stock", ["The tea has an ample supply."]),
    ]
    assert (report.status, report.unsaid) == ("ok", [])


def test_a_line_without_a_value_is_left_out_and_a_required_one_fails_its_row(write):
    changes = [{"footfall": None, "target": None}, {"stock": "Q"}, {"sales": None}]
    short, partial, failed = write(PAGE, *(RECORD | own for own in changes), trace=True)
    assert short.status == "ok" and short.sections[0][1] == ["Leeds took 12,500 in March."]
    assert (partial.status, sorted(partial.unsaid)) == ("partial", ["product", "stock"])
    assert "Stock" not in partial.text and "line 9" in partial.trace["unsaid"]["stock"]
    assert (failed.status, failed.text) == ("failed", "")
    assert failed.reason == "sales is empty, and line 3 of the outline is required"


@pytest.mark.parametrize(
    ("outline", "record", "text"),
    [
        ("A {x}. \nA {x} again.", {"x": "owl"}, "An owl. An owl again."),
        ("{% if x > y %}Up{% elif x < y %}Down{% else %}Flat{% endif %}.", {"x": 2, "y": 2}, "Flat."),
        ("Hi.\n{% if x > y %}Up{% else %}Down{% endif %}.", {"x": 2}, "Hi."),
        ("{% if y is not empty and x > y %}Up{% else %}Is{% endif %}.", {"x": 2}, "Is."),
        ('{% if x == "it\'s" %}Yes{% else %}No{% endif %}.', {"x": "It's"}, "Yes."),
        ("{% if x %}A{% endif %}{% if not y %}B{% endif %}.", {"x": True, "y": False}, "AB."),
        ("{% if x in [1, 2] and y is none %}A.{% endif %}", {"x": 2}, "A."),
        ("{% if x >= '2025-05-01' %}Late.{% endif %}", {"x": "2025-05-13"}, "Late."),
        ("Up {% if x > 5 %}sharply{% endif %} today {% if x > 5 %}too{% endif %}.", {"x": 1}, "Up today."),
        ("{% set gap = (x - y) / y %}{% if gap > 0 %}{gap|times:100}% up.{% endif %}", {"x": 6, "y": 4}, "50% up."),
        ("{% set who = 'The Mill' %}\n{who} sold {x | commas}.", {"x": 1000}, "The Mill sold 1,000."),
        ("Sold{% either %} in {y}{% or %}{% endeither %}.", {"y": "Ely"}, "Sold in Ely."),
        ("Sold{% either %} in {y}{% or %}{% endeither %}.", {}, "Sold."),
        ("Hi.\nIt {% either %}{% if x > 1 %}rose{% endif %}{% endeither %} today.", {"x": 0}, "Hi."),
        ("It{% either %} {% if x > 1 %}rose{% endif %}{% or %} held{% endeither %}.", {"x": 0}, "It held."),
        ("{% if x > 1 %}\n  One.\n\n  Two.\n{% else %}\n  No.\n{% endif %}\nEnd.", {"x": 2}, "One.\n\nTwo. End."),
        ("{% if x > 1 %}{% required %}{y}.\n{% else %}No.{% endif %}", {"x": 0}, "No."),
        ("{% either %}\n{y} left.\n{% or %}\n{x} came.\n{% endeither %}", {"x": "bo"}, "Bo came."),
        ("\\// See http://x.example/\\{a\\} | {x}", {"x": "{y}"}, "// See http://x.example/{a} | {y}"),
        ("Hi.\n{% if x > y %}Up {change(x, y)|times:100|round:0}%.{% endif %}", {"x": 1001, "y": 1000}, "Hi."),
        ("{% for r in x[:3] if r.units > 1 %}\n{r.name} sold {r.units}.\n{% endfor %}", {"x": ROWS}, "Tea sold 9. Oil sold 4."),
        ("Top: {% for r in x[:2] %}{loop.index} {r.name}{% if not loop.last %}, {% endif %}{% endfor %}.", {"x": ROWS}, "Top: 1 tea, 2 jam."),
        ("Hi.\nTop: {% for r in x %}{r.name} {% endfor %}.", {}, "Hi."),
        ("Wind {speed_#}.", {"speed_1": 5, "speed_2": 9}, "Wind 5. Wind 9."),
    ],
)  # fmt: skip
def test_a_line_is_said_as_its_tags_direct(write, outline, record, text):
    assert write(outline, record)[0].text == text


def test_earlier_periods_need_no_corpus(write):
    months = [{"month": f"2025-0{n}", "x": x} for n, x in ((1, 5), (2, 7), (3, 6), (5, 9))]
    outline = "{x}{% if previous(x) is not empty %}, from {previous(x)}{% endif %}."
    texts = [report.text for report in write(outline, *months)]
    assert texts == ["5.", "7, from 5.", "6, from 7.", "9."]


def test_columns_and_single_records_give_the_same_reports(write):
    chance = random.Random(0)
    records = [
        {"store": f"S{n}", "product": "tea", "stock": chance.choice("LHXQ")}
        | {
            name: chance.choice([None, *range(990, 1010)])
            for name in ("sales", "target", "footfall")
        }
        for n in range(600)
    ]
    traced = write(PAGE, *records, trace=True)
    assert [report[:7] for report in write(PAGE, *records)] == [report[:7] for report in traced]
    for record, report in zip(records, traced, strict=True):
        ahead = (record["sales"] or 0) > (record["target"] or 9999)
        assert ("ahead" in report.text, report.status == "failed") == (ahead, not record["sales"])


def test_a_trace_names_each_spans_line_and_conditions(write):
    (report,) = write(PAGE, RECORD, trace=True)
    spans, templates = report.trace["spans"], report.trace["templates"]
    assert "".join(span["text"] for span in spans) == report.text
    (sales,) = (span for span in spans if span["field"] == "sales")
    assert (templates[sales["template"]]["line"], sales["conditions"]) == (3, ["sales > target"])


def test_variety_draws_among_options_that_say_as_much(write):
    outline = "It {% either %}was {x}{% or %}hit {x}{% or %}varied{% endeither %}."
    reports = write(outline, *({"store": f"S{n}", "x": n} for n in range(30)), variety=1)
    assert {report.text.split()[1] for report in reports} == {"was", "hit"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(write, encoding):
    assert write(PAGE.replace("\n", "\r\n").encode(encoding), RECORD) == write(PAGE, RECORD)
    with pytest.raises(InputError, match="not in UTF-8"):
        write("Caf\xe9 {x}.".encode("cp1252"), RECORD)


def test_an_edit_needs_no_build_and_a_concept_leaves_its_sentence_to_the_bank(shop_reports):
    record = {"shop": "Elm Toys", "month": "2025-01", "town": "Ely", "sales": 432, "staff": 17}
    with nlg_core.Mill() as mill:
        (row, *_) = mill.sql("FROM top_templates WHERE text LIKE '%{staff%'")
        texts = mill.sql(
            "SELECT text FROM templates WHERE concept_id = $key", key=row["concept_id"]
        )
    concept = f"{{% concept {row['concept']} %}}"
    (shop_reports / "outline.txt").write_text(f"{concept}\n\nWelcome to {{town}}.\n")
    with nlg_core.Mill() as mill:
        report = mill.report(record, trace=True)
    first, second = report.text.split("\n\n")
    assert "17" in first and (second, report.status) == ("Welcome to Ely.", "ok")
    assert {"text": report.trace["templates"][report.templates[0]]["text"]} in texts
