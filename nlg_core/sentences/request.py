"""A request for a sentence, as a user writes it."""

import json
import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

MAX_TOKENS = 60
MAX_WORDS = 24
MAX_CHUNKS = 12
BEAM_TOKENS = (3, 20)  # the beam's default for `tokens`. That of `Request` is the paper's.

_LIST_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}(?!\d))")  # any but that of "1,000"


class RequestError(Exception):
    """A request that gets no sentence. The message says why, and becomes the row's reason."""


def _decode(value: Any) -> Any:
    """Read a list or object that a spreadsheet's cell holds as JSON."""
    return json.loads(value) if isinstance(value, str) and value[:1] in ("[", "{") else value


def _word_list(value: Any) -> Any:
    value = _decode(value)
    if isinstance(value, str):
        words = _LIST_COMMA.split(value) if ", " in value else value.split()
        return [word for word in words if word.strip()]
    return value


def _range(value: Any) -> Any:
    value = _decode(value)
    if isinstance(value, str | int):
        bounds = str(value).split("-")
        return bounds * 2 if len(bounds) == 1 else bounds
    return value


_Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
_Words = Annotated[tuple[_Word, ...], BeforeValidator(_word_list)]
_Index = Annotated[int, Field(ge=0)]
_Count = Annotated[int, Field(ge=0, le=MAX_TOKENS)]
_Range = Annotated[tuple[_Count, _Count], BeforeValidator(_range)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class ChunkRequest(_Strict):
    """A chunk that the sentence must have."""

    tag: _Word | None = None
    words: _Words = ()
    at: _Index | None = None


class Request(_Strict):
    """The constraints on one sentence. All are optional."""

    words: _Words = ()
    ordered: bool = False
    at: Annotated[dict[_Index, _Word], BeforeValidator(_decode)] = {}
    tokens: _Range = (8, 20)
    chunk_count: _Range = (1, MAX_TOKENS)
    chunks: Annotated[
        tuple[ChunkRequest, ...], BeforeValidator(_decode), Field(max_length=MAX_CHUNKS)
    ] = ()
    chunks_ordered: bool = False
    inflect: bool = True
    forbid: Annotated[_Words, Field(max_length=1000)] = ()
    from_text: Annotated[str, Field(max_length=2000)] = ""


def parse_request(row: Mapping[str, Any]) -> Request:
    """Check a row's keys and types. An empty value is the same as none."""
    if row.get("problem"):
        raise RequestError(str(row["problem"]))
    given = {key: value for key, value in row.items() if key != "id" and value not in (None, "")}
    try:
        return Request.model_validate(given)
    except ValidationError as error:
        raise RequestError(_explain(error.errors()[0])) from error


def _explain(error: Mapping[str, Any]) -> str:
    place = ".".join(map(str, error["loc"]))
    if error["type"] != "extra_forbidden":
        return f"`{place}`: {error['msg'].replace('tuple', 'list')}."
    keys = list((ChunkRequest if len(error["loc"]) > 1 else Request).model_fields)
    close = get_close_matches(str(error["loc"][-1]).lower(), keys, 1)
    advice = f"Did you mean `{close[0]}`?" if close else f"The keys are {', '.join(keys)}."
    return f"`{place}` is not a key of a request. {advice}"
