"""A hash of the code that a stage depends on, so that an upgrade reruns only what it changed.

It covers the stage's module, every `nlg_core` module that this imports (also inside functions), the
data files beside those modules, the queries of their sub-packages, and the versions of Python and
of the libraries that those modules import.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from nlg_core.store.database import sql_folder
from nlg_core.store.hashing import hash_file, hash_value
from nlg_core.work.libraries import versions

_PACKAGE = Path(__file__).parents[1]

# Not `ast.parse`: in Python 3.11 that can raise SystemError while another thread calls it too, as
# Prefect's threads do. Ruff keeps our imports absolute and at the start of a line.
_IMPORT = re.compile(r"^ *(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def code_version(module: str) -> str:
    """The version of an imported module and of all that it uses."""
    files = dependencies(Path(sys.modules[module].__file__ or ""), _PACKAGE, sql_folder())
    sources = (path for path in files if path.suffix == ".py")
    imported = {name.partition(".")[0] for path in sources for name in _imported_modules(path)}
    hashes = sorted((path.name, hash_file(path)) for path in files)
    return hash_value([hashes, versions(imported), sys.version_info[:2]])


def dependencies(source: Path, package: Path, queries: Path) -> set[Path]:
    """The files that a source file depends on, itself included."""
    modules, waiting = set(), [source]
    while waiting:
        if (path := waiting.pop()) not in modules:
            modules.add(path)
            waiting.extend(_imported_files(path, package))
    folders = {path.parent for path in modules if package in path.parent.parents}
    return modules.union(*(_resources(folder, package, queries) for folder in folders))


def _resources(folder: Path, package: Path, queries: Path) -> set[Path]:
    data = {path for path in folder.rglob("*.*") if path.suffix not in (".py", ".pyc")}
    data = {path for path in data if path.is_file() and path.parent.name != "__pycache__"}
    sql = (queries / folder.relative_to(package).parts[0]).rglob("*.sql")
    # Only publishing runs the views and comments.
    return data | {p for p in sql if p.parent.name != "views" and p.name != "comments.sql"}


@cache
def _imported_files(source: Path, package: Path) -> list[Path]:
    names = (name.split(".") for name in _imported_names(source))
    stems = [package.joinpath(*parts) for top, *parts in names if top == package.name and parts]
    candidates = [
        path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py")
    ]
    return [path for path in candidates if path.is_file()]


@cache
def _imported_modules(source: Path) -> list[str]:
    found = _IMPORT.findall(source.read_text(encoding="utf-8"))
    return [module or names.partition(" ")[0] for module, names in found]


def _imported_names(source: Path) -> Iterator[str]:
    for module, names in _IMPORT.findall(source.read_text(encoding="utf-8")):
        yield module
        yield from (f"{module}.{name}".lstrip(".") for name in re.findall(r"[\w.]+", names))
