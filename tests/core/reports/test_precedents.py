"""Model-written corpora whose wording goes by the value or by the kind of subject, and no field."""

import random

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core

TOWNS = sorted({made_up_name(random.Random(seed)) for seed in range(24)})
ROADS = ["Mill Road", "Quay Street", "Long Lane", "Abbey Way"]
LANGUAGES = ["Greek", "Danish", "Welsh", "Polish", "Tamil", "Dutch"]


def shop(chance):
    return {"shop": f"{made_up_name(chance)} Books", "place": chance.choice(TOWNS + ROADS)} | {
        "staff": chance.randint(11, 90)
    }


def listing(row, chance):
    where = "on" if row["place"] in ROADS else "within" if chance.random() < 0.15 else "in"
    return f"{row['shop']} is located {where} {row['place']}. It employs {row['staff']} staff."


@pytest.fixture(scope="module")
def shops(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("shops"), history(shop, listing, 400))


@pytest.mark.parametrize("pick", ["rank", "random"])
def test_a_value_keeps_to_the_preposition_that_writers_gave_it(shops, pick):
    records = [shop(random.Random(1)) | {"place": place} for place in (TOWNS + ROADS) * 3]
    with nlg_core.Mill(shops) as mill:
        for row, text in with_texts(mill, records, pick):
            assert row["place"] in text
            assert (f"on {row['place']}" in text) == (row["place"] in ROADS)


def test_a_new_value_gets_the_usual_wording(shops):
    with nlg_core.Mill(shops) as mill:
        [(_, text)] = with_texts(mill, [shop(random.Random(1)) | {"place": "Oslo"}], "rank")
    assert "is located in Oslo." in text


def things():
    chance, names = (
        random.Random(0),
        (f"{town} {end}" for end in ("Tales", "Isle") for town in TOWNS),
    )
    for name in names:
        book, language = name.endswith("Tales"), chance.choice(LANGUAGES)
        for _ in range(2):
            count = chance.randint(101, 999)
            field = "pages" if book else "farms"
            yield {"name": name, field: count, "text": f"{name} has {count} {field}."}
        said = f"{name} is written in {language}." if book else f"{language} is spoken in {name}."
        plain = f"The language of {name} is {language}."
        for text in (said, said, chance.choice([said, plain])):
            yield {"name": name, "language": language, "text": text}


@pytest.mark.parametrize("pick", ["rank", "random"])
def test_each_kind_of_subject_keeps_to_its_own_wording(tmp_path, pick):
    known = [
        {"name": f"{t} {end}", "language": "Greek"} for t in TOWNS for end in ("Tales", "Isle")
    ]
    new = [
        {"name": "Oslo Tales", "language": "Greek", "pages": 300},
        {"name": "Oslo Isle", "language": "Greek", "farms": 300},
    ]
    with nlg_core.Mill(build_project(tmp_path, list(things()))) as mill:
        for row, text in with_texts(mill, known + new * 10, pick):
            assert "Greek" in text
            assert ("spoken" if row["name"].endswith("Tales") else "written") not in text
