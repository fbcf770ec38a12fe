"""Sentences from requests."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from nlg_core.errors import InputError, PhrasemillError
from nlg_core.sentences import english
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.constraints import Constraints, constrain
from nlg_core.sentences.drafts import Draft, differ
from nlg_core.sentences.extract_request import extract_request
from nlg_core.sentences.request import BEAM_TOKENS, Request, RequestError, parse_request
from nlg_core.sentences.sources import source_id
from nlg_core.settings.sentences import SentenceSettings

if TYPE_CHECKING:
    from nlg_core.sentences.beam.search import BeamSearch
    from nlg_core.sentences.evolve.search import EvolveSearch

MAX_TOP = 50

_PLOT_FORMATS = (".png", ".svg", ".pdf")


@dataclass(frozen=True, slots=True)
class SentenceOptions:
    """How one run writes."""

    search: str = "beam"
    top: int = 1
    seed: int = 0
    trace: bool = False

    def __post_init__(self) -> None:
        if self.search not in ("beam", "evolve"):
            raise InputError(f"The search must be beam or evolve, not {self.search!r}.")
        if not 1 <= self.top <= MAX_TOP:
            raise InputError(f"--top must be from 1 to {MAX_TOP}, not {self.top}.")


class Sentence(NamedTuple):
    """One row of output."""

    id: str
    text: str
    status: str
    reason: str | None
    score: float | None
    templates: list[str]
    rank: int | None
    trace: dict[str, Any] | None
    confidence: float | None
    warnings: list[str]


class SentenceWriter:
    """Writes from one bank. It keeps scratch arrays, so give each thread its own."""

    def __init__(self, bank: Path, settings: SentenceSettings) -> None:
        self._bank, self._settings = SentenceBank(bank), settings

    def write(
        self, requests: Iterable[Mapping[str, Any]], options: SentenceOptions
    ) -> Iterator[Sentence]:
        """Up to `options.top` rows for each request, or one failed row that says why not."""
        for number, row in enumerate(requests, 1):
            key = str(number if row.get("id") in (None, "") else row["id"])
            try:
                request = self._request(row)
                drafts = self._drafts(request, options)
            except RequestError as error:
                yield Sentence(key, "", "failed", str(error), None, [], None, None, None, [])
                continue
            for rank, draft in enumerate(drafts, 1):
                text, score = english.join(draft.words), round(draft.score, 4)
                templates = [chunk.template_id for chunk in draft.chunks if chunk.template_id]
                trace = self._trace(request, draft) if options.trace else None
                confidence = draft.confidence and round(draft.confidence, 3)
                judged = confidence, list(draft.warnings)
                yield Sentence(key, text, "ok", None, score, templates, rank, trace, *judged)

    def plot(self, request: Mapping[str, Any], options: SentenceOptions, path: Path) -> None:
        """Draw fitness by generation for the evolutionary search that `write` would run."""
        if options.search != "evolve":
            raise InputError("--plot draws the generations of --search evolve. A beam has none.")
        if path.suffix.lower() not in _PLOT_FORMATS:
            raise InputError(f"The plot's name must end in {', '.join(_PLOT_FORMATS)}: {path}.")
        from nlg_core.sentences.evolve.plot import plot_history

        try:
            parsed = self._request(request)
            title = english.join(self._drafts(parsed, options)[0].words)
        except RequestError as error:
            raise PhrasemillError(f"There is nothing to plot. {error}") from error
        constraints = self._constraints(parsed, options)
        evolution = self._evolve.run(constraints, constraints.seed(options.seed))
        plot_history(evolution.history, title, path)

    @cached_property
    def _evolve(self) -> "EvolveSearch":
        from nlg_core.sentences.evolve.search import EvolveSearch

        return EvolveSearch(self._bank, self._settings.evolve)

    @cached_property
    def _beam(self) -> "BeamSearch":
        from nlg_core.sentences.beam.search import BeamSearch

        return BeamSearch(self._bank, self._settings.beam)

    def _request(self, row: Mapping[str, Any]) -> Request:
        request = parse_request(row)
        return extract_request(self._bank, request) if request.from_text else request

    def _constraints(self, request: Request, options: SentenceOptions) -> Constraints:
        if options.search == "beam" and "tokens" not in request.model_fields_set:
            request = request.model_copy(update={"tokens": BEAM_TOKENS})
        return constrain(request, self._settings.forbid)

    def _drafts(self, request: Request, options: SentenceOptions) -> list[Draft]:
        """The first of the search's sentences that are new, and unlike each other."""
        constraints = self._constraints(request, options)
        search = self._evolve if options.search == "evolve" else self._beam
        kept: list[Draft] = []
        for draft in search.drafts(constraints, constraints.seed(options.seed)):
            words, text = draft.words, english.join(draft.words)
            copied = self._bank.has_sentence(text) or source_id(text) == source_id(
                request.from_text
            )
            if copied or not constraints.allows(words):
                continue
            # A later round may score higher, but `top` must not change which sentence comes first.
            if kept and draft.score > kept[0].score:
                continue
            if all(differ(words, other.words) for other in kept):
                kept.append(draft)
                if len(kept) == options.top:
                    break
        if not kept:
            raise RequestError("Every sentence found is a copy, or has a forbidden phrase.")
        return sorted(kept, key=lambda draft: -draft.score)

    def _trace(self, request: Request, draft: Draft) -> dict[str, Any]:
        templates = self._bank.describe("templates", [chunk.template_id for chunk in draft.chunks])
        origins = [
            chunk.source_id or templates.get(chunk.template_id, {}).get("source_id")
            for chunk in draft.chunks
        ]
        sources = self._bank.describe("sources", origins + [link.source_id for link in draft.links])
        chunks = [
            {
                "tag": chunk.tag,
                "words": list(chunk.words),
                "template_id": chunk.template_id,
                "template": templates.get(chunk.template_id, {}).get("text"),
                "source": sources.get(origin),
                "replaced": list(chunk.replaced),
            }
            for chunk, origin in zip(draft.chunks, origins, strict=True)
        ]
        links = [
            dict(zip(link._fields[:-1], link, strict=False), source=sources.get(link.source_id))
            for link in draft.links
        ]
        return {
            "request": request.model_dump(mode="json", exclude_unset=True),
            "chunks": chunks,
            "links": links,
            "score": {name: round(value, 4) for name, value in draft.parts.items()},
        }
