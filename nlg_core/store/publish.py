"""Turn a pipeline's folders into a bank that appears whole or not at all."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from nlg_core.store.bank import FORMAT, MANIFEST, Bank, DamagedBankError
from nlg_core.store.cache import Cache
from nlg_core.store.disk import flush
from nlg_core.store.hashing import hash_file, hash_value, list_files
from nlg_core.store.store import Store
from nlg_core.store.tables import gather, merge_manifests, publishing_queries
from nlg_core.work.libraries import installed

_LIBRARIES = (
    *("phrasemill", "duckdb", "faiss-cpu", "gensim", "kenlm", "lightgbm"),
    *("numba", "numpy", "pyarrow", "spacy", "stanza"),
)


def publish(
    store: Store,
    kind: str,
    folders: Sequence[Path],
    recipe: Mapping[str, object] | None = None,
    notes: Mapping[str, object] | None = None,
) -> Bank:
    """Add a bank to the store, unless it is there already. This doesn't make it current.

    `recipe` is what the manifest says of how the bank was made. The version is a hash of that and
    of the contents, so the same inputs give the same version on any machine. `notes` join the
    manifest without changing the version.
    """
    cache = Cache(store.cache)
    scripts = [hash_file(script) for script in publishing_queries(kind)]
    version = "v" + hash_value([FORMAT, kind, recipe, scripts, cache.describe(folders)])[:10]
    path = store.banks / version
    with suppress(DamagedBankError):
        (bank := Bank.read(path)).verify()
        return bank
    with cache.scratch() as draft, cache.scratch() as trash:
        assemble(draft, version, kind, folders, {**(recipe or {}), **(notes or {})})
        flush(*draft.rglob("*"), draft)
        store.banks.mkdir(exist_ok=True)
        if path.exists():
            path.rename(trash / "damaged")
        draft.rename(path)
        flush(store.banks)
    store.verify(bank := Bank.read(path))
    return bank


def assemble(
    out: Path, version: str, kind: str, folders: Sequence[Path], recipe: Mapping[str, object]
) -> None:
    """Write a bank's files into an empty folder."""
    tables = gather(out, kind, folders)
    files = {
        name: {"bytes": path.stat().st_size, "sha256": hash_file(path)}
        for name, path in list_files(out).items()
    }
    head = {"format": FORMAT, "version": version, "kind": kind}
    made = {"created": datetime.now(UTC).isoformat(), "libraries": _library_versions()}
    manifest = head | made | merge_manifests(folders) | dict(recipe) | head
    manifest |= {"tables": tables, "files": files}
    (out / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def _library_versions() -> dict[str, str]:
    return {name: version for name in _LIBRARIES if (version := installed(name))}
