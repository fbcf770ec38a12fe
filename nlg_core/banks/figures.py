"""The numbers in a bank's manifest, by dotted path."""

from collections.abc import Collection, Mapping
from typing import Any

_SECTIONS = ("corpus", "tables", "dropped", "evaluation", "verdict")


def figures(
    manifest: Mapping[str, Any], sections: Collection[str] | None = _SECTIONS
) -> dict[str, float]:
    """Such as `{"tables.templates": 412}`. With no `sections`, every number."""
    found: dict[str, float] = {}
    for key, value in manifest.items():
        if sections is not None and key not in sections:
            continue
        if isinstance(value, Mapping):
            found |= {f"{key}.{name}": n for name, n in figures(value, None).items()}
        elif isinstance(value, int | float) and not isinstance(value, bool):
            found[key] = value
    return found
