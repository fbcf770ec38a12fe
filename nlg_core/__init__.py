"""Phrasemill's logic and Python API. The names in `__all__` are public; sub-packages are not."""

from importlib import import_module
from typing import TYPE_CHECKING

from nlg_core.errors import InputError, PhrasemillError

if TYPE_CHECKING:
    from nlg_core.api import Mill, build
    from nlg_core.banks.build import BuildResult
    from nlg_core.reports.check.verify.findings import Checked
    from nlg_core.reports.write.writer import Report
    from nlg_core.sentences.writer import Sentence

__all__ = [
    "BuildResult",
    "Checked",
    "InputError",
    "Mill",
    "PhrasemillError",
    "Report",
    "Sentence",
    "build",
]

_HOMES = {
    "Mill": "api",
    "build": "api",
    "BuildResult": "banks.build",
    "Checked": "reports.check.verify.findings",
    "Report": "reports.write.writer",
    "Sentence": "sentences.writer",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import a name when it is first used, so that the command line starts quickly."""
        if name not in _HOMES:
            raise AttributeError(f"module 'nlg_core' has no attribute '{name}'")
        return getattr(import_module(f"nlg_core.{_HOMES[name]}"), name)
