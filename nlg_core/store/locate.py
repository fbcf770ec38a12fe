"""Find a project's file and store. This loads no library, which keeps `phrasemill sql` quick."""

import tomllib
from pathlib import Path
from typing import Any

from nlg_core.errors import InputError
from nlg_core.store.store import Store

PROJECT_FILE = "phrasemill.toml"
DEFAULT_STORE = "store"


def read_project_file(root: Path) -> dict[str, Any]:
    """The project file's contents, not yet checked."""
    path = root / PROJECT_FILE
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f"There is no {PROJECT_FILE} in {root.resolve()}. Name the project's folder with -p, "
            "or start one with `phrasemill init`."
        ) from None
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML in UTF-8: {error}") from None


def locate_store(root: Path) -> Store:
    """The store of the project in a folder."""
    folder = Path(str(read_project_file(root).get("store", DEFAULT_STORE))).expanduser()
    return Store((root / folder).resolve())
