"""Which libraries are installed, and whether they are releases that we can work with."""

from collections.abc import Iterable
from functools import cache
from importlib import metadata

from nlg_core.errors import PhrasemillError

# We use parts of these that their makers may change in any minor release. pyproject.toml has the
# same bounds, but a later `pip install` of something else can move a library past them.
SERIES = {"numba": "0.68", "prefect": "3.9", "spacy": "3.8"}

# Libraries that we never import, but that do the arithmetic or parsing of one that we do.
_ENGINES = {"stanza": "torch", "python-docx": "lxml"}


def installed(name: str) -> str | None:
    """The version of a library, by the name that pip knows it by."""
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def require_series(name: str) -> None:
    """Refuse a release whose inner parts may not be those that we use."""
    series, found = SERIES[name], installed(name)
    if not f"{found}.".startswith(f"{series}."):
        raise PhrasemillError(
            f"Phrasemill needs {name} {series}, and finds {found or 'none'}. "
            f"Run `pip install '{name}=={series}.*'`."
        )


def versions(modules: Iterable[str]) -> dict[str, str | None]:
    """The versions of the libraries that hold these top-level modules."""
    names = {name for module in modules for name in _libraries().get(module, ())}
    names |= {_ENGINES[name] for name in names & _ENGINES.keys()}
    return {name: installed(name) for name in sorted(names - {"phrasemill"})}


_libraries = cache(metadata.packages_distributions)
