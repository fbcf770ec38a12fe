"""Model-written corpora of other shapes: run-on items, no records, people, too few texts."""

import random
from itertools import pairwise

import pytest
import treebank
from corpora import build_project, made_up_name

import nlg_core


def flow_record(chance):
    levels = chance.sample(range(10, 90), chance.randint(1, 3))
    return {f"flow_{n}": level for n, level in enumerate(levels, 1)}


def flow_note(record, chance):
    levels = list(record.values())
    text = f"flow {levels[0]}"
    for before, now in pairwise(levels):
        text += f" {chance.choice(['', 'slowly '])}{'swelling' if now > before else 'ebbing'} {now}"
    return text


def test_numbered_columns_share_templates_and_keep_the_corpus_style(tmp_path):
    chance = random.Random(0)
    rows = [(row := flow_record(chance)) | {"text": flow_note(row, chance)} for _ in range(150)]
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        report = mill.report({"flow_1": 30, "flow_2": 50, "flow_3": 20})
    assert report.text == "flow 30 swelling 50 ebbing 20"


def test_without_records_a_record_gives_values_by_entity_type(tmp_path):
    chance, rows = random.Random(0), []
    for _ in range(60):
        first = chance.choice(["John", "Peter", "David", "Thomas", "Robert", "James"])
        last = chance.choice(["Smith", "Jones", "Brown", "Taylor", "Wilson", "Clarke", "Evans"])
        city = chance.choice(["London", "Paris", "Berlin", "Chicago", "Toronto", "Madrid"])
        job = chance.choice(["baker", "pilot", "nurse"])
        day = f"May {chance.randint(1, 28)}, {chance.randint(1900, 1990)}"
        born = f"{first} {last} was born in {city} on {day}."
        rows.append({"text": f"{born} He worked as a {job}. He won many prizes."})
    settings = '[reports.entities]\njob = ["baker", "pilot", "nurse"]'
    with nlg_core.Mill(build_project(tmp_path, rows, settings)) as mill:
        report = mill.report(
            {"PERSON": "Ada Obi", "GPE": "Lagos", "DATE": "1970-03-04", "job": "engineer"}
        )
    assert report.text.startswith("Ada Obi was born in Lagos on March 4, 1970")
    assert report.text.endswith("worked as an engineer.")
    assert "He" not in report.text
    assert "without records" in report.warnings[0]


@pytest.mark.parametrize("has_gender", [True, False])
def test_a_person_is_he_or_she_only_if_a_field_says_so(tmp_path, has_gender):
    chance, rows = random.Random(0), []
    for _ in range(80):
        name, sex = f"{made_up_name(chance)} {made_up_name(chance)}", chance.choice("FM")
        row = {"name": name, "team": made_up_name(chance), "goals": chance.randint(12, 99)}
        again = chance.choice(["She" if sex == "F" else "He"] * 3 + [name.split()[1]])
        text = f"{name} plays for {row['team']}, and has done so with pride. "
        text += f"{again} has scored {row['goals']} goals, in all."
        rows.append(row | {"text": text} | ({"sex": sex} if has_gender else {}))
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        templates = {
            row["text"] for row in mill.sql("SELECT text FROM templates WHERE reason IS NULL")
        }
        text = mill.report(
            {"name": "Ada Obi", "team": "Lagos, Central", "goals": 40, "sex": "F"}
        ).text
    assert not any(word in ("He", "She") for template in templates for word in template.split())
    assert text.startswith("Ada Obi plays for Lagos, Central")
    assert "He " not in text
    assert has_gender or "She" not in text
    assert "scored 40 goals" in text


def test_three_texts_give_a_bank_and_a_warning(tmp_path):
    rows = [
        {"shop": s, "sales": n, "text": f"{s} sold {n} hats."}
        for s, n in (("Ash", 12), ("Elm", 30), ("Oak", 44))
    ]
    manifest = build_project(tmp_path, rows) / "store" / "current" / "manifest.json"
    assert "The corpus is thin: 3 record(s)" in manifest.read_text()


def test_a_treebank_with_a_list_of_terms_gives_a_report_bank(tmp_path):
    (tmp_path / "a.conllu").write_text(treebank.conllu())
    (tmp_path / "phrasemill.toml").write_text(
        'kind = "reports"\n[corpus]\npath = "a.conllu"\n[tagger]\nname = "conllu"\n'
    )
    nlg_core.build(tmp_path)
    with nlg_core.Mill(tmp_path) as mill:
        assert mill.sql("SELECT count(*) AS n FROM sources")[0]["n"] > 0
