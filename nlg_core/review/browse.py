"""Look through a bank's concepts, templates and word clusters, a page at a time."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from pydantic import NonNegativeInt

from nlg_core.reports.language.conditions import parse_conditions
from nlg_core.reports.language.template import Slot, parse_parts
from nlg_core.review.desk import PAGE, Desk, Row

Shown = Literal["usable", "unreviewed", "approved", "held"]

_ALIKE = 0.6  # the cosine from which two concepts are worth a look
_SUGGESTIONS = 20
_MOST_COMPARED = 1000  # concepts
_FIRST_SOURCES = 8


def overview(desk: Desk) -> Row:
    """What every view shows."""
    manifest = desk.bank.manifest
    about = {key: manifest[key] for key in ("kind", "created", "warnings")}
    return (
        about
        | desk.rows("counts")[0]
        | {"version": desk.bank.version, "project": desk.project.root.name}
    )


def concepts(desk: Desk, search: str = "", show: Shown = "usable") -> list[Row]:
    """Each concept, with an example, and how many of its templates match a search."""
    desk.standing()
    rows = desk.rows("concepts", words=search.lower().split(), show=show)
    return [row | marked(row["example"], "") for row in rows]


def templates(
    desk: Desk,
    search: str = "",
    concept: str = "",
    show: Shown = "usable",
    offset: NonNegativeInt = 0,
    keep: Sequence[str] = (),
) -> Row:
    """A report bank's templates as the curation file leaves them, commonest first.

    Those in `keep` are listed whether they match or not, so that a decision moves no row.
    """
    desk.standing()
    asked = {"words": search.lower().split(), "concept": concept, "show": show, "keep": [*keep]}
    page = desk.page("templates", offset, **asked)
    for row in page["rows"]:
        row |= marked(row["text"], row["conditions"])
    return page | {"counts": {row["shown"]: row["templates"] for row in desk.rows("shown")}}


def marked(text: str, conditions: str) -> Row:
    """A template in pieces that can be highlighted."""
    parts = [
        {"slot": part.expression, "steps": part.steps} if isinstance(part, Slot) else part
        for part in parse_parts(text)
    ]
    return {"parts": parts, "tests": [str(test) for test in parse_conditions(conditions)]}


def sources(desk: Desk, template: str, offset: NonNegativeInt = 0) -> list[Row]:
    """Some of the sentences that gave a template: a few at first, and then a page at a time."""
    return desk.rows(
        "sources", key=template, offset=offset, most=PAGE if offset else _FIRST_SOURCES
    )


def merges(desk: Desk) -> list[Row]:
    """The pairs of concepts that say most nearly the same things in the same words."""
    found = concepts(desk)[:_MOST_COMPARED]
    places = {concept["concept_id"]: place for place, concept in enumerate(found)}
    rows = [row for row in desk.rows("concept_features") if row["concept_id"] in places]
    vectors = np.zeros(
        (len(found), max((row["feature"] for row in rows), default=0) + 1), "float32"
    )
    for row in rows:
        vectors[places[row["concept_id"]], row["feature"]] = row["weight"]
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    alike = np.triu(vectors @ vectors.T, 1)
    pairs = sorted(np.argwhere(alike >= _ALIKE).tolist(), key=lambda pair: -alike[*pair])
    return [
        {"similarity": float(alike[*pair]), "concepts": [found[n] for n in pair]}
        for pair in pairs[:_SUGGESTIONS]
    ]


def chunks(
    desk: Desk,
    search: str = "",
    tag: str = "",
    offset: NonNegativeInt = 0,
    cluster: int | None = None,
) -> Row:
    """A sentence bank's templates, commonest first, and how many match under each chunk tag."""
    words = search.lower().split()
    desk.rows("matching", words=words, cluster=cluster)
    page = desk.page("templates", offset, words=words, tag=tag)
    return page | {"tags": desk.rows("matching_tags")}


def clusters(desk: Desk, search: str = "", offset: NonNegativeInt = 0) -> Row:
    """The word clusters that have a word or a symbol."""
    return desk.page("clusters", offset, word=search.strip().lower())
