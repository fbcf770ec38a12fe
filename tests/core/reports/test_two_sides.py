"""A model-written corpus of match reports: two sides, many figures, and much that no field has."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core

SIDES = ("home", "away")


def game(chance):
    record = {}
    for side, score in zip(SIDES, chance.sample(range(80, 120), 2), strict=True):
        players = [
            {"name": f"{made_up_name(chance)} {made_up_name(chance)}", "points": points}
            | {"assists": chance.randint(2, 6)}
            for points in sorted(chance.sample(range(11, 40), 3), reverse=True)
        ]
        own = {"team": made_up_name(chance), "score": score, "players": players}
        own |= {"wins": chance.randint(41, 70), "losses": chance.randint(41, 70)}
        record |= {f"{side}_{name}": value for name, value in own.items()}
    return record


def standing(record, side):
    return f"{record[f'{side}_team']} ( {record[f'{side}_wins']} - {record[f'{side}_losses']} )"


def match_report(record, chance):
    winner, loser = sorted(SIDES, key=lambda side: -record[f"{side}_score"])
    high, low = record[f"{winner}_score"], record[f"{loser}_score"]
    verb = chance.choice(["defeated", *["routed"] * 2 * (high - low >= 15)])
    text = f"{standing(record, winner)} {verb} {standing(record, loser)} {high} - {low}."
    for side in (winner, loser):
        for player in record[f"{side}_players"][:2]:
            best = chance.choice(["", "", "", "a season-high "])
            steals = chance.choice(["", f" and {chance.randint(2, 6)} steals"])
            text += f" {player['name']} scored {best}{player['points']} points"
            text += f"{',' if steals else ' and'} {player['assists']} assists{steals}."
    return text


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    rows = history(game, match_report, 250)
    with nlg_core.Mill(build_project(tmp_path_factory.mktemp("games"), rows)) as mill:
        yield mill


@pytest.fixture(scope="module", params=["rank", "random"])
def written(games, request):
    chance = random.Random(1)
    records = [game(chance) for _ in range(80)]
    return with_texts(games, records, request.param)


def test_the_winner_and_the_margin_are_right_past_asides_in_brackets(written):
    for record, text in written:
        first, verb = re.search(r"(\w+)(?: \(\d+-\d+\))? (defeated|routed) ", text).groups()
        margin = record["home_score"] - record["away_score"]
        assert first == record["home_team" if margin > 0 else "away_team"]
        assert verb == "defeated" or abs(margin) >= 15


def test_a_figure_stays_with_its_own_row_and_noun(written):
    for record, text in written:
        players = {p["name"]: p for side in SIDES for p in record[f"{side}_players"]}
        lines = re.findall(r"(\w+ \w+) scored (\d+) points(?: and (\d+) assists)?\.", text)
        assert len(lines) == text.count(" scored ") >= 2
        for name, points, assists in lines:
            assert int(points) == players[name]["points"]
            assert assists in ("", str(players[name]["assists"]))


def test_no_template_has_a_claim_that_only_chance_supports(games):
    usable = [row["text"] for row in games.sql("FROM templates WHERE reason IS NULL")]
    assert any("routed" in text for text in usable)
    assert not [text for text in usable if re.search("steal|season|high|scored a ", text)]
