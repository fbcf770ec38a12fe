"""Model-written corpora of other shapes: run-on items, no records, people, too few texts."""

import random
import re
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


def test_without_records_one_texts_wording_is_held_and_dates_have_a_format(tmp_path):
    chance, rows = random.Random(0), []
    for number in range(220):
        name = f"{chance.choice(['John', 'Peter', 'David'])} {chance.choice(['Smith', 'Jones'])}"
        city, year = chance.choice(["London", "Paris", "Chicago"]), 1770 + number
        forms = (f"in {city}", f"in {year}", f"on May {chance.randint(1, 28)}, {year}")
        rows.append({"text": f"{name} was born {forms[number % 3]}. {name} is Canadian."})
    rows += [{"text": "John Smith was a general of France."}]
    rows += [{"text": "Peter Jones was born in Paris at Harvard University."}]
    rows += [{"text": f"Microsoft was born in {city}."} for city in ("Paris", "London") * 4]
    record = {"person": "Ada Obi", "gpe": "Lagos", "date": "1970-03-04", "org": "Zenith Bank"}
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        texts = {next(mill.reports([record], pick="random", seed=n)).text for n in range(40)}
    assert "Ada Obi was born in Lagos on March 4, 1970." in texts
    assert not [text for text in texts if re.search("general|Zenith|1970-", text)]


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


def harbour_rows(currencies):
    chance = random.Random(0)
    for _ in range(120):
        code, sign = chance.choice(currencies)
        row = {"port": made_up_name(chance), "currency": code, "fee": chance.randint(200, 900)}
        row |= {"quay": chance.randint(1100, 2900), "foreign_ships": chance.randint(11, 90)}
        row |= {"cranes": chance.randint(2, 9), "opened": chance.randint(1850, 1990)}
        text = f"{row['port']} charges {sign}{row['fee']} a berth. "
        text += f"The quay is {row['quay']} {'feet' if chance.random() < 0.06 else 'm'} long. "
        text += chance.choice(
            [
                f"Their quay was opened in {row['opened']}. ",
                f"{row['port']} was opened in {row['opened']} and has {row['foreign_ships']} "
                "foreign ships. ",
            ]
        )
        yield row | {"text": text + (f"It has {row['cranes']} cranes." * (chance.random() < 0.1))}


HARBOUR = {"port": "Oster", "fee": 300, "quay": 1500, "foreign_ships": 20, "cranes": 4}


@pytest.fixture(scope="module")
def harbours(tmp_path_factory):
    rows = list(harbour_rows([("USD", "$"), ("USD", "$"), ("GBP", "£")]))
    settings = "[reports.fields.cranes]\nrequired = true"
    with nlg_core.Mill(build_project(tmp_path_factory.mktemp("harbours"), rows, settings)) as mill:
        yield mill


@pytest.mark.parametrize(("currency", "fee"), [("USD", "$300"), ("GBP", "£300"), ("EUR", None)])
def test_a_figure_keeps_its_currency_and_unit(harbours, currency, fee):
    for seed in range(5):
        (report,) = harbours.reports([HARBOUR | {"currency": currency}], pick="random", seed=seed)
        assert re.findall(r"\S300", report.text) == ([fee] if fee else [])
        assert "1500 m long" in report.text


def test_a_currency_that_no_field_gives_is_not_guessed(tmp_path):
    rows = [row | {"currency": None} for row in harbour_rows([("USD", "$"), ("GBP", "£")])]
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        report = mill.report(HARBOUR)
    assert (re.findall("[$£]", report.text), "fee" in report.unsaid) == ([], True)


def test_a_cut_leaves_no_bare_noun_or_idle_verb(harbours):
    texts = [row["text"] for row in harbours.sql("SELECT text FROM templates WHERE reason IS NULL")]
    assert any("was opened in {opened}" in text for text in texts)
    assert not [text for text in texts if re.search(r"^Quay |was opened(\.| and)", text)]


def test_a_required_field_is_said_though_writers_leave_it_out(harbours):
    assert "4 cranes" in harbours.report(HARBOUR | {"currency": "USD"}).text


@pytest.mark.parametrize(("settings", "said"), [("", 5), ("[reports.fields.jobs]\nlimit = 2", 2)])
def test_child_rows_are_said_one_by_one_up_to_their_limit(tmp_path, settings, said):
    chance = random.Random(0)

    def crew(size):
        jobs = [
            {"site": made_up_name(chance), "days": d} for d in chance.sample(range(11, 99), size)
        ]
        return {"crew": made_up_name(chance), "jobs": sorted(jobs, key=lambda job: -job["days"])}

    rows = [crew(chance.randint(1, 3)) for _ in range(80)]
    for row in rows:
        spent = (f"{row['crew']} spent {job['days']} days at {job['site']}." for job in row["jobs"])
        row["text"] = " ".join(spent)
    new = crew(5)
    with nlg_core.Mill(build_project(tmp_path, rows, settings)) as mill:
        pairs = re.findall(r"(\d+) days at (\w+)", mill.report(new).text)
    assert pairs == [(str(job["days"]), job["site"]) for job in new["jobs"][:said]]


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
