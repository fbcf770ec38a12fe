"""A bank's verdict on itself, as lines to read."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nlg_core.errors import InputError
from nlg_core.store.bank import Bank

_EXAMPLE = 200  # characters
_LINE = 52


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
    must = " (must be mended)" * gap.get("must", False)
    yield f"{number}. The {gap['kind']} '{gap['what']}', in {gap['texts']:,} text(s){must}"
    if gap["example"]:
        yield f"   Example: {textwrap.shorten(gap['example'], _EXAMPLE)}"
    yield f"   {gap['reason']}"
    yield from (f"     {line}" for line in gap["remedy"].splitlines())


def backtest_lines(results: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """A table of lines or templates, with examples under each that the history has against it."""
    yield f"{'':<13} {'Said':>7} {'Agree':>7} {'Words':>7} {'Against':>7} {'Missed':>7}"
    for found in results:
        name = found.get("template_id") or f"Line {found['line']}"
        counts = " ".join(
            f"{found[key]:>7,}" for key in ("said", "agree", "same_words", "contradicted", "missed")
        )
        shown = found["sample"] or found["text"]
        yield f"{name:<13} {counts}  {textwrap.shorten(shown, _LINE, placeholder=' …')}"
        for example in found["examples"][
            : None if found["is_false"] else bool(found["contradicted"])
        ]:
            yield f"{'':<6}We write:   {textwrap.shorten(example['ours'], _EXAMPLE)}"
            theirs = textwrap.shorten(example["theirs"], _EXAMPLE)
            yield f"{'':<6}They wrote: {theirs} ({example['document_id']})"
        if found.get("remedy"):
            yield f"{'':<6}To mend it: {found['remedy']}"
        elif found["mend"]:
            yield f"{'':<6}To mend it, put those words under: {{% if {found['mend']} %}}"
