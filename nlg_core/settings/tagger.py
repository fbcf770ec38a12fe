"""The `[tagger]` table of the project file."""

from typing import Literal

from nlg_core.settings.base import Settings

TaggerName = Literal["stanza", "spacy", "conllu"]


class TaggerSettings(Settings):
    """What splits, tags and parses the corpus."""

    name: TaggerName = "spacy"
    model: str | None = None
    """A published model's name or a folder, relative to the project file. None is the default."""
    gpu: bool = False
    """Passed to Stanza."""
