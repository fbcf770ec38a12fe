"""Where Stanza's English models are, and whether they are whole. Importing Stanza takes seconds."""

import hashlib
import json
import os
import runpy
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from nlg_core.errors import InputError
from nlg_core.work.libraries import installed

PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse", "ner")
NEEDED = tuple(name for name in PROCESSORS if name != "mwt")


def require_stanza() -> None:
    """Give the remedy for an install that left Stanza out."""
    if not installed("stanza"):
        raise InputError(
            "Stanza is not installed. Run `pip install stanza`, which brings PyTorch, or set "
            '`name = "spacy"` under [tagger].'
        )


def default_folder() -> Path:
    """The folder that Stanza itself downloads to."""
    if folder := os.environ.get("STANZA_RESOURCES_DIR"):
        return Path(folder)
    version = None
    if installed("stanza"):
        source = metadata.distribution("stanza").locate_file("stanza/_version.py")
        version = runpy.run_path(str(source))["__resources_version__"]
    return user_cache_path("stanza", "StanfordNLP", version) / "resources"


def has_models(folder: Path) -> bool:
    """Whether a folder has an index, and some file for each processor."""
    parts = (any(folder.glob(f"en/{part}/*.pt")) for part in NEEDED)
    return (folder / "resources.json").is_file() and all(parts)


def is_whole(folder: Path) -> bool:
    """Whether a download has every file of the default package, with the index's checksum.

    Stanza saves whatever the server answers, an error page too, and leaves it when its check fails.
    """
    try:
        index = json.loads((folder / "resources.json").read_bytes())["en"]
        return has_models(folder) and all(
            _matches(folder / "en" / part / f"{name}.pt", index.get(part, {}).get(name, {}))
            for part, name in _default_files(index)
        )
    except (OSError, ValueError, KeyError):
        return False


def _default_files(index: dict[str, Any]) -> set[tuple[str, str]]:
    """The processors' models, and the vectors and character models that those need."""
    default = index["packages"]["default"]
    models = {(part, default[part]) for part in PROCESSORS if part in default}
    return models | {
        (other["model"], other["package"])
        for part, name in models
        for other in index.get(part, {}).get(name, {}).get("dependencies", ())
    }


def _matches(path: Path, entry: dict[str, Any]) -> bool:
    changed = path.stat().st_ctime_ns
    return "md5" not in entry or _md5(path, changed) in (entry["md5"], entry.get("alternate_md5"))


@cache
def _md5(path: Path, _changed: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
