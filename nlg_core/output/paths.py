"""Paths with `{name}` placeholders, whose values can never leave their folder."""

import hashlib
import re
from collections.abc import Mapping
from urllib.parse import quote

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|%{}]|^\.|[. ]$')
_LONGEST = 120  # bytes of one value, so that two fit in a file's name


def placeholders(pattern: str) -> set[str]:
    """The names in a pattern's braces."""
    return set(_PLACEHOLDER.findall(pattern))


def fill(pattern: str, values: Mapping[str, str]) -> str:
    """Fill the placeholders that have a value. Different values always give different names."""
    return _PLACEHOLDER.sub(lambda m: _file_name(values[m[1]]) if m[1] in values else m[0], pattern)


def _file_name(value: str) -> str:
    name = _UNSAFE.sub(lambda match: quote(match[0], safe="").replace(".", "%2E"), value)
    if len(name.encode()) > _LONGEST:
        digest = hashlib.sha256(value.encode()).hexdigest()[:16]
        name = name.encode()[: _LONGEST - 17].decode(errors="ignore") + "-" + digest
    return name or "%"
