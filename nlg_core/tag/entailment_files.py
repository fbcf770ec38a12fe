"""Where the entailment model is, and fetching it. A report build judges synonyms with it."""

import logging
import tempfile
from pathlib import Path

from nlg_core.errors import PhrasemillError
from nlg_core.tag.models import models_folder

logger = logging.getLogger(__name__)

NAME = "nli-deberta-v3-xsmall"
REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"

_REPOSITORY = f"cross-encoder/{NAME}"
_FILES = ["config.json", "model.safetensors", "tokenizer.json"]


def folder() -> Path:
    """Where it is kept."""
    return models_folder() / f"{NAME}-{REVISION[:8]}"


def is_installed() -> bool:
    """Whether all its files are there."""
    return all((folder() / name).is_file() for name in _FILES)


def get() -> Path:
    """Its folder, after fetching it if it is missing."""
    if not is_installed():
        logger.info("Fetching the entailment model %s into %s.", NAME, folder())
        try:
            _download(folder())
        except Exception as error:  # the hub's client has many, for a network that is down
            cause = str(error).partition("\n")[0]
            raise PhrasemillError(
                f"Can't fetch the entailment model {NAME}: {cause}\n"
                f"Run `phrasemill models get {NAME}` where there is a network, and copy the "
                f"folder to {folder()}."
            ) from None
    return folder()


def state() -> str:
    """What a build's synonyms depend on, for the cache: the files' sizes, or "" with no model."""
    try:
        return " ".join([REVISION, *(str((get() / name).stat().st_size) for name in _FILES)])
    except PhrasemillError:
        return ""


def _download(target: Path) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import disable_progress_bars  # type: ignore[attr-defined]

    disable_progress_bars()
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".download-") as scratch:
        for name in _FILES:
            found = hf_hub_download(_REPOSITORY, name, revision=REVISION, local_dir=scratch)
            Path(found).replace(target / name)
