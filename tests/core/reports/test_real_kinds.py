"""A first build on the kinds of report that people really write."""

import itertools
import random
import re

import pytest
from bulletins import SENTENCES, TOWNS, bulletins, fire_stories, outage, quake
from corpora import build_project

import nlg_core


@pytest.fixture(scope="module", params=[quake, outage], ids=lambda kind: kind.__name__)
def learned(request, tmp_path_factory):
    folder = build_project(tmp_path_factory.mktemp("kind"), bulletins(request.param, 400))
    with nlg_core.Mill(folder) as mill:
        yield request.param, mill


def true_texts(kind, row):
    texts = itertools.product(*SENTENCES[kind](row))
    return {" ".join(sentences).replace(" \n", "\n").replace(":00", "") for sentences in texts}


def test_each_report_is_a_text_that_a_writer_could_truly_have_written(learned):
    kind, mill = learned
    chance = random.Random(1)
    rows = [kind(chance) for _ in range(60)]
    for row, report in zip(rows, mill.reports(rows), strict=True):
        assert report.text.replace(":00", "") in true_texts(kind, row)
        assert report.status == "ok"


def test_no_usable_template_has_an_aside(learned):
    usable = learned[1].sql("FROM templates WHERE reason IS NULL")
    assert usable
    assert not [row for row in usable if re.search("grocery|bridge|hosts|planned", row["text"])]


def test_replay_finds_all_said_and_nothing_contradicted(learned):
    rows = learned[1].sql("FROM replay")
    assert sum(row["choices_tried"] for row in rows) > 0
    assert not any(row["choices_contradicted"] or row["figures_off"] for row in rows)
    assert all(row["bank_said"] == row["writers_said"] for row in rows)


def test_narratives_give_a_short_true_text(tmp_path):
    with nlg_core.Mill(build_project(tmp_path, fire_stories(400))) as mill:
        record = {"town": "Arlen", "crews": 4, "acres": 250}
        texts = {next(mill.reports([record], pick="random", seed=n)).text for n in range(20)}
    for text in texts:
        assert "250 acres" in text
        assert not re.search("destroyed|damaged|closed|school|Wind|Heat|Lightning", text)


def moved(change, up="rose", down="fell", level="was unchanged"):
    return f"{up if change > 0 else down} {abs(change):.1f} percent" if change else level


@pytest.fixture(scope="module")
def prices(tmp_path_factory):
    chance, rows, last = random.Random(0), [], {}
    for month, area in itertools.product(range(36), TOWNS):
        change, annual = round(chance.gauss(0.1, 0.3), 1), round(chance.uniform(2, 8), 1)
        text = f"Rent in {area} {moved(change)}"
        if change and chance.random() < 0.3:
            text += f" as mortgage rates {'rose' if change > 0 else 'fell'}"
        elif area in last and chance.random() < 0.7:
            text += f", after {moved(last[area], 'rising', 'falling', 'being unchanged')}"
        text += f". Over the last 12 months, it rose {annual} percent."
        period, last[area] = f"{2020 + month // 12}-{month % 12 + 1:02}", change
        rows.append(
            {"area": area, "month": period, "change": change, "annual": annual, "text": text}
        )
    folder = build_project(
        tmp_path_factory.mktemp("rent"), rows, 'entity = "area"\nperiod = "month"'
    )
    with nlg_core.Mill(folder) as mill:
        yield mill.sql("FROM templates WHERE reason IS NULL")


def test_a_cause_that_moves_with_a_figure_is_not_its_wording(prices):
    assert any("rose" in row["text"] for row in prices)
    assert not [row for row in prices if "mortgage" in row["text"]]


def test_last_period_s_direction_has_its_own_condition(prices):
    for words, sign in (("after rising", ">"), ("after falling", "<"), ("being unchanged", "=")):
        own = [row["conditions"] for row in prices if words in row["text"]]
        assert own or sign == "="  # too few texts may have that
        assert all(f"previous(change) {sign} 0" in conditions for conditions in own)


def test_a_time_that_every_period_s_text_gives_is_said(prices):
    assert any(row["text"].startswith("Over the last 12 months") for row in prices)
