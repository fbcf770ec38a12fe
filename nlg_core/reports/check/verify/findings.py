"""What a check of one text comes to."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

Kind = Literal["contradicted", "unsupported", "missing"]

STATUSES = ("ok", "doubtful", "wrong", "failed")


class Finding(NamedTuple):
    """`start` and `end` count the characters of the text. What is missing has no place."""

    kind: Kind
    start: int | None
    end: int | None
    text: str | None
    field: str | None
    expected: str | None


class Checked(NamedTuple):
    """One text's result."""

    id: str
    status: str
    findings: list[Finding]
    text: str
    reason: str | None = None  # why it failed

    @classmethod
    def of(cls, key: str, text: str, findings: Sequence[Finding]) -> Self:
        """With the status that its findings give it."""
        wrong = any(finding.kind == "contradicted" for finding in findings)
        return cls(key, "wrong" if wrong else "doubtful" if findings else "ok", [*findings], text)
