"""A bank's verdict on itself, as lines to read."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from nlg_core.errors import InputError
from nlg_core.store.bank import Bank

_EXAMPLE = 200  # characters


def verdict_of(bank: Bank) -> dict[str, Any]:
    """Raises `InputError` for a bank of format 1, which has none."""
    if "verdict" not in bank.manifest:
        raise InputError(f"Bank {bank.version} has no verdict. Run `phrasemill build` for one.")
    return dict(bank.manifest["verdict"])


def summary_of(verdict: Mapping[str, Any]) -> list[str]:
    """The lines that end a build."""
    head = "The bank is fit to run unattended."
    if not verdict["fit"]:
        head = "The bank is not fit to run unattended. `phrasemill check` lists what it lacks."
    return [head, *verdict["summary"]]


def gap_lines(number: int, gap: Mapping[str, Any]) -> Iterator[str]:
    """One thing that is missing."""
    yield f"{number}. The {gap['kind']} '{gap['what']}', in {gap['texts']:,} text(s)"
    if gap["example"]:
        yield f"   Example: {textwrap.shorten(gap['example'], _EXAMPLE)}"
    yield f"   {gap['reason']}"
    yield from (f"     {line}" for line in gap["remedy"].splitlines())
