"""Model-written audit notices, which list all the firms in one sentence, and some in another."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core

LEAST = 5  # from which a rate is a breach


def audit(chance):
    rates = [
        chance.randint(51, 400) / 10 if chance.random() < 0.8 else chance.randint(1, 30) / 10
        for _ in range(chance.choice([1, 2, 2, 3]))
    ]
    names = list(dict.fromkeys(made_up_name(chance) for _ in range(9)))
    firms = [{"firm": names.pop(), "rate": rate} for rate in sorted(rates, reverse=True)]
    hours, case = chance.randint(500, 900), chance.randint(100, 499)
    return {"town": made_up_name(chance), "hours": hours, "case": case, "firms": firms}


def notice(row, _chance):
    *others, last = [own["firm"] for own in row["firms"] if own["rate"] >= LEAST] or [""]
    named = " and ".join(filter(None, [", ".join(others), last]))
    rates = "; ".join(f"{own['firm']}, {own['rate']} percent" for own in row["firms"])
    return (
        f"The audit in {row['town']} took {row['hours']} hours. "
        + f"In case {row['case']}, the auditor finds that {named} overcharged customers. "
        * bool(named)
        + f"The rates are as follows: {rates}."
    )


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("audits"), history(audit, notice, 300))
    chance = random.Random(1)
    with nlg_core.Mill(project) as mill:
        return with_texts(mill, [audit(chance) for _ in range(150)], "random")


def test_only_the_rows_of_which_it_is_true_are_named(written):
    found = [(row, re.search("finds that (.*) overcharged", text)) for row, text in written]
    rates = [
        own["rate"]
        for row, match in found
        for own in row["firms"]
        if match and own["firm"] in re.split(", | and ", match[1])
    ]
    assert rates and min(rates) >= LEAST


def test_a_list_between_semicolons_is_given_whole(written):
    lists = [(row, text.partition("as follows:")[2]) for row, text in written if "follows" in text]
    assert any(len(row["firms"]) == 3 for row, _ in lists)
    assert all(own["firm"] in listed for row, listed in lists for own in row["firms"])
