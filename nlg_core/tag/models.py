"""Where the taggers' models are, and fetching those that are missing."""

import logging
import os
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from nlg_core.errors import InputError, PhrasemillError
from nlg_core.settings.tagger import TaggerName, TaggerSettings
from nlg_core.store.hashing import hash_folder
from nlg_core.tag import stanza_files
from nlg_core.work.libraries import installed, require_series

logger = logging.getLogger(__name__)

DEFAULTS = {"spacy": "en_core_web_md", "stanza": "en"}
# Models are tied to spaCy's minor version, which pyproject.toml pins.
SPACY_VERSION = "3.8.0"

_PUBLISHED: dict[TaggerName, tuple[str, ...]] = {
    "spacy": ("en_core_web_sm", "en_core_web_md", "en_core_web_lg"),
    "stanza": ("en",),
}


class Model(NamedTuple):
    """A tagger's model."""

    tagger: TaggerName
    name: str
    installed: bool
    path: Path


def models_folder() -> Path:
    """Where fetched models are kept."""
    return Path(os.environ.get("PHRASEMILL_MODELS") or user_cache_path("phrasemill") / "models")


def list_models() -> list[Model]:
    """The published models that can be fetched."""
    return [_published(tagger, name) for tagger, names in _PUBLISHED.items() for name in names]


def get_model(tagger: TaggerSettings, root: Path) -> Path:
    """The folder of the settings' model, which is fetched if it is a published one and missing."""
    if tagger.name == "conllu":
        raise InputError(
            'The "conllu" tagger has no model, so it can only read text that is already tagged. '
            'Set `name = "spacy"` or `"stanza"` under [tagger].'
        )
    if tagger.name == "stanza":
        stanza_files.require_stanza()
    else:
        require_series("spacy")
    name = tagger.model or DEFAULTS[tagger.name]
    if name not in _PUBLISHED[tagger.name]:
        return _own_folder(tagger.name, root / Path(name).expanduser())
    model = _published(tagger.name, name)
    if not model.installed:
        _fetch(model)
    return model.path


def describe(tagger: TaggerSettings, root: Path) -> dict[str, str]:
    """What the tags depend on, for the manifest and the cache."""
    if tagger.name == "conllu":
        return {"name": tagger.name}
    folder = get_model(tagger, root)
    return {
        "name": tagger.name,
        "version": metadata.version(tagger.name),
        "model": Path(tagger.model or DEFAULTS[tagger.name]).name,
        "model_sha256": hash_folder(folder / "en" if tagger.name == "stanza" else folder),
    }


def _published(tagger: TaggerName, name: str) -> Model:
    if tagger == "stanza":
        path = stanza_files.default_folder()
        return Model(tagger, name, bool(installed(tagger)) and stanza_files.is_whole(path), path)
    path = models_folder() / f"{name}-{SPACY_VERSION}"
    return Model(tagger, name, _is_model(tagger, path), path)


def _is_model(tagger: TaggerName, path: Path) -> bool:
    return (path / "config.cfg").is_file() if tagger == "spacy" else stanza_files.has_models(path)


def _own_folder(tagger: TaggerName, path: Path) -> Path:
    if not _is_model(tagger, path):
        needs = (
            "config.cfg"
            if tagger == "spacy"
            else f"resources.json and en/ with {', '.join(stanza_files.NEEDED)}"
        )
        raise InputError(
            f"{path} is not a {tagger} model. Set `model` under [tagger] to a folder that holds "
            f"{needs}, or to one of: {', '.join(_PUBLISHED[tagger])}."
        )
    return path.resolve()


def _fetch(model: Model) -> None:
    from nlg_core.tag import download

    logger.info("Fetching the %s model %s into %s.", model.tagger, model.name, model.path)
    try:
        if model.tagger == "spacy":
            download.download_spacy_model(model.name, SPACY_VERSION, model.path)
        else:
            download.download_stanza_models(model.path)
    except Exception as error:  # each library has its own for a network that is down
        name = model.tagger if model.tagger == "stanza" else model.name
        other = ' To use spaCy instead, set `name = "spacy"` there.' * (model.tagger == "stanza")
        raise PhrasemillError(
            f"Can't fetch the {model.tagger} model {model.name}: {error}\n"
            f"Run `phrasemill models get {name}` where there is a network and copy the "
            f"folder to {model.path}, or set `model` under [tagger] to a folder of yours.{other}"
        ) from None
