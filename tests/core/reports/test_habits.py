"""Writers' habits and slips that must not carry over, on model-written corpora."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name

import nlg_core

SCHOOL = {"school": "Oster College", "town": "Bergen", "opened": 1901, "pupils": 450}


def school(chance):
    names = {"school": f"{made_up_name(chance)} College", "town": made_up_name(chance)}
    return names | {"opened": chance.randint(1850, 1990), "pupils": chance.randint(200, 900)}


def schools(*forms):
    return history(school, lambda row, chance: chance.choice(forms).format(**row), 90)


def random_texts(mill, record):
    return [next(mill.reports([record], pick="random", seed=seed)).text for seed in range(60)]


def test_a_subject_with_a_phrase_after_it_is_never_a_pronoun(tmp_path):
    rows = schools(
        "{school} has {pupils} pupils. {school} in {town} was opened in {opened}.",
        "{school} is in {town}. It has {pupils} pupils. It was opened in {opened}.",
    )
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        texts = random_texts(mill, SCHOOL)
    assert any(". Oster College in Bergen was" in text for text in texts)
    assert any(". It " in text for text in texts)
    assert not [text for text in texts if re.search(r"\b(It|and) in Bergen", text)]


def test_slips_of_typing_are_mended_or_held_back(tmp_path):
    rows = schools(
        "{school} has {pupils} pupils,. {school} is in in {town}.",
        "{school} , opened in {opened}, has {pupils} pupils. {school} is in {town}.",
    )
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        usable = [row["text"] for row in mill.sql("FROM templates WHERE reason IS NULL")]
    assert any("}, opened in" in text for text in usable)
    assert not [text for text in usable if re.search(r" ,|,\.|in in", text)]


def test_a_plural_verb_for_the_subject_is_held_where_most_texts_have_a_singular(tmp_path):
    chance, rows = random.Random(0), []
    for row in (school(chance) for _ in range(120)):
        has = "have" if chance.random() < 0.2 else "has"
        text = f"{row['school']} {has} {row['pupils']} pupils. {row['school']} is in {row['town']}."
        rows.append(row | {"text": text})
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        [held] = mill.sql("SELECT reason FROM templates WHERE text LIKE '% have %'")
        texts = random_texts(mill, SCHOOL)
    assert "plural verb" in held["reason"]
    assert all("has 450 pupils" in text for text in texts)


@pytest.mark.parametrize(("year", "fixed"), [(1991, True), (2024, False)])
def test_a_repeated_section_is_fixed_unless_it_speaks_of_the_history_s_years(tmp_path, year, fixed):
    chance, notice = random.Random(0), f"Fees follow the rules of {year}."
    (tmp_path / "docs").mkdir()
    rows = [school(chance) | {"id": f"s{n}", "month": f"2024-{n % 12 + 1:02}"} for n in range(36)]
    for row in rows:
        text = f"## Roll\n\n{row['school']} has {row['pupils']} pupils.\n\n## Notice\n\n{notice}\n"
        (tmp_path / "docs" / f"{row['id']}.md").write_text(text)
    settings = 'records = "history.jsonl"\non = ["id"]\nperiod = "month"'
    with nlg_core.Mill(build_project(tmp_path, rows, settings, corpus="docs/*.md")) as mill:
        text = mill.report(SCHOOL | {"month": "2025-01"}).text
    assert "450 pupils" in text
    assert (notice in text, "rules" in text) == (fixed, fixed)


def test_child_rows_that_cannot_be_ordered_are_unsaid(tmp_path):
    chance, rows = random.Random(0), []
    for _ in range(60):
        days = sorted(chance.sample(range(11, 99), 2), reverse=True)
        jobs = [{"site": made_up_name(chance), "days": count} for count in days]
        row = {"crew": made_up_name(chance), "hands": chance.randint(101, 300), "jobs": jobs}
        text = f"{row['crew']} has {row['hands']} hands. The main site was {jobs[0]['site']}."
        rows.append(row | {"text": text})
    settings = '[reports.fields.jobs]\norder_by = "-days"'
    crew = {"crew": "Oster", "hands": 120}
    with nlg_core.Mill(build_project(tmp_path, rows, settings)) as mill:
        whole, holed = mill.reports(
            crew | {"jobs": [{"site": "Ash", "days": 12}, {"site": "Elm", "days": days}]}
            for days in (40, None)
        )
    assert "main site was Elm" in whole.text
    assert ("main site" in holed.text, holed.unsaid) == (False, ["jobs"])
    assert "can't be put in order" in holed.warnings[0]


def usable_with_a_slip(folder, slip, usual):
    """The usable templates of a corpus in which one text in sixteen has a slip."""

    def text(row, chance):
        return (slip if chance.random() < 1 / 16 else chance.choice(usual)).format(**row)

    def record(chance):
        return school(chance) | {"sponsor": f"{made_up_name(chance)} Mills"}

    rows = history(record, text, 240)
    with nlg_core.Mill(build_project(folder, rows)) as mill:
        return "\n".join(row["text"] for row in mill.sql("FROM templates WHERE reason IS NULL"))


@pytest.mark.parametrize(
    ("slip", "wrong"),
    [
        ("{school} is the sponsor of {sponsor}.", r"is the sponsor of \{sponsor"),
        ("{town} has {pupils} pupils.", r"\{town[^}]*\} has \{pupils"),
        ("{school} was opened in {town}.", r"opened in \{town"),
        ("Is the town of {town}.", r"(?m)^Is "),
    ],
    ids=["the wrong way round", "said of another value", "another field's verb", "no subject"],
)
def test_a_field_is_not_read_as_a_few_writers_misread_it(tmp_path, slip, wrong):
    usual = (
        "{school} is in {town}. {school} has {pupils} pupils. {school} was opened in {opened}.",
        "{school} has {pupils} pupils. {sponsor} is the sponsor of {school}. It is in {town}.",
    )
    usable = usable_with_a_slip(tmp_path, slip, usual)
    assert not re.search(wrong, usable)
    for right in (r"is the sponsor of \{school", r"\} has \{pupils", r"opened in \{opened"):
        assert re.search(right, usable)


@pytest.mark.parametrize(
    ("wording", "template"),
    [
        ("{school} is a sponsor of {sponsor}.", r"is a sponsor of \{sponsor"),
        ("{town} has {pupils} pupils.", r"\{town[^}]*\} has \{pupils"),
    ],
)
def test_a_reading_that_the_writers_share_stands(tmp_path, wording, template):
    usual = "{school} was opened in {opened}. " + wording
    assert re.search(template, usable_with_a_slip(tmp_path, usual, [usual]))


def test_a_word_for_a_value_needs_that_value_and_not_just_the_figures_that_go_with_it(tmp_path):
    def stall(chance):
        state = "K9" if chance.random() < 0.15 else chance.choice(("A1", "B2", "C3", "D4"))
        low = state == "K9" or chance.random() < 0.25
        price = chance.randint(11, 19) if low else chance.randint(40, 99)
        return {"stall": made_up_name(chance), "state": state, "price": price}

    def text(row, chance):
        slip = row["price"] < 20 and chance.random() < 0.2
        if row["state"] == "K9" or slip:
            return f"{row['stall']} sells bruised fruit."
        return f"{row['stall']} sells fruit for {row['price']} pence."

    with nlg_core.Mill(build_project(tmp_path, history(stall, text, 500))) as mill:
        texts = random_texts(mill, {"stall": "Oster", "state": "A1", "price": 12})
    assert all("12 pence" in text and "bruised" not in text for text in texts)
