"""Which tagger a new project gets."""

import os
from pathlib import Path

from nlg_core.ingest.files import suffix
from nlg_core.settings.tagger import TaggerSettings
from nlg_core.tag.models import list_models


def choose_tagger(corpus_path: str | None) -> tuple[TaggerSettings, str]:
    """The tagger for a new project, and a note on how to switch."""
    if corpus_path and _is_conllu(Path(corpus_path)):
        note = 'The corpus is already tagged. To tag it anew, set the name to "spacy" or "stanza".'
        return TaggerSettings(name="conllu"), note
    if any(model.tagger == "stanza" and model.installed for model in list_models()):
        note = 'Stanza\'s English models are installed. For faster builds, set the name to "spacy".'
        return TaggerSettings(name="stanza"), note
    note = 'To switch to Stanza, run `phrasemill models get stanza` and set the name to "stanza".'
    return TaggerSettings(name="spacy"), note


def _is_conllu(path: Path) -> bool:
    if os.path.isdir(path):  # noqa: PTH112 (a query can be too long a name for `Path.is_dir`)
        return any(path.glob("*.conllu*"))
    return suffix(path) == ".conllu"
