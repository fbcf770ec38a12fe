"""Corruptions that every checker must catch."""

import re

import pytest

OPPOSITES = {
    "rose": "fell",
    "grew": "shrank",
    "climbed": "dropped",
    "gained": "lost",
    "increased": "decreased",
    "up": "down",
    "raised": "reduced",
    "beat": "missed",
    "beating": "missing",
    "above": "below",
    "ahead of": "short of",
    "outperformed": "underperformed",
}
OPPOSITES |= {down: up for up, down in OPPOSITES.items()}
OPPOSITES |= {"unchanged": "up", "kept": "raised", "matched": "beat"}


def replacing(pattern, change):
    """A function from a text to its copies, each with one match of `pattern` changed."""
    return lambda text: [
        text[: found.start()] + change(found[0]) + text[found.end() :]
        for found in re.finditer(pattern, text)
    ]


@pytest.fixture
def with_a_figure_changed():
    """The last digit of one number is moved by five."""
    return replacing(r"(?<!Q)\d(?![.,]?\d)", lambda digit: str((int(digit) + 5) % 10))


@pytest.fixture
def with_a_direction_reversed():
    return replacing(rf"\b({'|'.join(OPPOSITES)})\b(?! Easter)", OPPOSITES.get)
