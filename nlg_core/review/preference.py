"""The blind preference test: which of two texts reads better, when neither is labelled?"""

import json
import math
import random
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import combinations
from pathlib import Path
from typing import Literal

from nlg_core.errors import InputError
from nlg_core.review.desk import Desk, Row

VOTES = "preferences.jsonl"

_SYSTEMS = {
    "reports": ("original", "ranked", "random"),
    "sentences": ("original", "beam", "evolve"),
}
_ATTEMPTS = 10
_MOST_WAITING = 1000
_FEWEST_VOTES = 10  # the test wants five expected on each side

# Pairs shown and not yet judged. The page gets only a pair's key, so it can't know who wrote which.
_waiting: dict[str, Row] = {}


def next_pair(desk: Desk) -> Row:
    """Two different texts of one record, in random order, from the two least compared systems."""
    chance, wins = random.Random(), _wins(desk)
    matches = list(combinations(_SYSTEMS[desk.bank.kind], 2))
    matches.sort(key=lambda match: (wins[match] + wins[match[::-1]], chance.random()))
    draw = _reports if desk.bank.kind == "reports" else _sentences
    for match in matches:
        for _ in range(_ATTEMPTS):
            systems = chance.sample(match, 2)
            item, facts, texts = draw(desk, systems, chance)
            if all(texts) and texts[0] != texts[1]:
                if len(_waiting) >= _MOST_WAITING:
                    del _waiting[next(iter(_waiting))]
                pair = {"bank": desk.bank.version, "item": item, "systems": systems, "texts": texts}
                _waiting[key := secrets.token_hex(8)] = pair
                return {"key": key, "facts": facts, "texts": texts}
    raise InputError("The bank wrote no two texts that differ, so there is nothing to compare.")


def vote(desk: Desk, key: str, choice: Literal[0, 1]) -> None:
    """Store which text of a pair was preferred. A pair takes one vote."""
    if (pair := _waiting.pop(key, None)) is None:
        raise InputError("That vote is not counted: its pair has had one, or the server restarted.")
    row = {"time": datetime.now(UTC).isoformat(timespec="seconds"), **pair}
    row |= {"winner": pair["systems"][choice], "loser": pair["systems"][1 - choice]}
    with _path(desk).open("a", encoding="utf-8") as file:
        file.write(json.dumps(row) + "\n")


def results(desk: Desk) -> list[Row]:
    """This bank's votes for each two systems, and how unlikely they are if neither is preferred."""
    wins, rows = _wins(desk), []
    for first, second in combinations(_SYSTEMS[desk.bank.kind], 2):
        votes = wins[first, second], wins[second, first]
        test = chi_squared(*votes) if sum(votes) >= _FEWEST_VOTES else (None, None)
        row = {"systems": [first, second], "votes": votes, "needed": _FEWEST_VOTES}
        rows.append(row | {"chi2": test[0], "p": test[1]})
    return rows


def chi_squared(first: int, second: int) -> tuple[float, float]:
    """Pearson's statistic against an even split, and its p-value at one degree of freedom."""
    statistic = (first - second) ** 2 / (first + second)
    return statistic, math.erfc(math.sqrt(statistic / 2))


def _path(desk: Desk) -> Path:
    return desk.project.root / VOTES


def _wins(desk: Desk) -> Counter[tuple[str, ...]]:
    return Counter(_votes(_path(desk), desk.bank.version))


def _votes(path: Path, version: str) -> Iterator[tuple[str, str]]:
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError, KeyError, TypeError):  # a merge may leave lines that are no vote
            if (row := json.loads(line))["bank"] == version:
                yield row["winner"], row["loser"]


def _reports(desk: Desk, systems: list[str], chance: random.Random) -> tuple[str, Row, list[str]]:
    """By the trial model, which can't copy the original. Layout is dropped, as it would tell."""
    from nlg_core.reports.write.writer import ReportOptions

    if not desk.held_out:
        raise InputError("This bank has no held-out texts to compare its own with.")
    record, original = chance.choice(desk.held_out)
    texts = {"original": original}
    for system, pick in (("ranked", "rank"), ("random", "random")):
        report = next(desk.trial.write([record], ReportOptions(pick, seed=chance.getrandbits(31))))
        texts[system] = " ".join(text for _, texts in report.sections for text in texts)
    return record.id, record.fields, [" ".join(texts[system].split()) for system in systems]


def _sentences(desk: Desk, systems: list[str], chance: random.Random) -> tuple[str, Row, list[str]]:
    """A corpus sentence, and what each search writes from its content words."""
    from nlg_core.sentences.writer import SentenceOptions

    found = desk.rows("short_source", draw=chance.random())
    if not found:
        raise InputError("This bank has no sentence of 6 to 16 words to compare its own with.")
    original = found[0]["text"]
    texts = [
        next(desk.sentences.write([{"from_text": original}], SentenceOptions(system))).text
        if system != "original"
        else original
        for system in systems
    ]
    return str(found[0]["source_id"]), {}, texts
