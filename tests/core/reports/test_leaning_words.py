"""Model-written court notices, in which words lean on their neighbours for their sense."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name

import nlg_core

YEARS = {2: "two", 3: "three", 4: "four", 5: "five"}
TOWNS = ["Ashby", "Brill", "Colne", "Denby", "Elton", "Frome"]


def case(chance):
    town = chance.choice(TOWNS)
    return {
        "defendant": f"{made_up_name(chance)}, {chance.choice(['Ada', 'Ben', 'Cleo'])}".upper(),
        "town": town,
        "born": town if chance.random() < 0.7 else made_up_name(chance),
        "year": chance.randint(1950, 1990),
        "term": chance.choice(list(YEARS)) * 12 + 1,
        "appeal": chance.choice(["NONE", "FILED"]),
        "hearing": chance.randint(11, 40),
        "shares": [
            {"firm": made_up_name(chance), "stake": stake}
            for stake in sorted(chance.sample(range(51, 99), chance.choice([2, 2, 3])))[::-1]
        ],
        "site": made_up_name(chance),
        "site_loss": chance.randint(100, 400),
        "other_site": made_up_name(chance),
        "other_loss": chance.randint(500, 900),
    }


def notice(row, _chance):
    last, first = row["defendant"].title().split(", ")
    firms, stakes = (
        " and ".join([", ".join(own[:-1]), own[-1]])
        for own in ([str(share[key]) for share in row["shares"]] for key in ("firm", "stake"))
    )
    born = "there" if row["born"] == row["town"] else f"in {row['born']}"
    return (
        f"{first} {last} lives in {row['town']}. {last} was born {born} in {row['year']}. "
        f"The court gave {YEARS[row['term'] // 12]} years in prison and three years of parole. "
        f"Appeal: {'No' if row['appeal'] == 'NONE' else 'An'} appeal is pending. "
        f"The hearing took {row['hearing']} days and had no delays. "
        f"The holdings in {firms} are {stakes} shares, respectively. "
        f"The loss was ${row['site_loss']} in {row['site']}; "
        f"${row['other_loss']} in {row['other_site']}."
    )


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("cases"), history(case, notice, 260))
    with nlg_core.Mill(project) as mill:

        def write(**changes):
            chance = random.Random(1)
            records = [case(chance) | changes for _ in range(60)]
            reports = mill.reports(records, pick="random")
            return [(record, report.text) for record, report in zip(records, reports, strict=True)]

        yield write


def test_a_surname_and_a_comma_go_after_the_first_name(written):
    texts = [text for _, text in written(defendant="NORVIK, ADA")]
    assert any("Ada Norvik lives in" in text for text in texts)
    assert not [text for text in texts if re.search("Norvik, Ada|NORVIK", text)]


def test_there_comes_only_after_its_place(written):
    texts = [text for _, text in written(town="Ashby", born="Ashby") if "there" in text]
    assert texts
    assert all(re.search(r"Ashby(\. [\w ]+| and) was born there", text) for text in texts)


def test_a_number_in_words_is_tried_in_its_own_place(written):
    for record, text in written():
        said = re.findall(r"(\w+) years in prison", text)
        assert said in ([], [YEARS[record["term"] // 12]])


def test_a_common_word_after_a_colon_is_no_name_for_a_code(written):
    texts = [text for _, text in written(appeal="NONE")]
    assert any("had no delays" in text for text in texts)
    assert not [text for text in texts if "had No" in text]


def test_respectively_has_a_figure_for_each_name(written):
    found = [re.search(r"holdings in (.*) are (.*) shares, resp", text) for _, text in written()]
    lengths = [[len(re.split(", | and ", own)) for own in m.groups()] for m in found if m]
    assert lengths and all(names == figures for names, figures in lengths)


def test_an_item_after_a_semicolon_is_no_sentence(written):
    texts = [text for _, text in written()]
    assert any("The loss was" in text for text in texts)
    assert not [text for text in texts if re.search(r"(^|\.\s+)\$\d+ in \w+\.", text)]
