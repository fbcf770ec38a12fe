"""Make room in a store."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from nlg_core.store.cache import Cache
from nlg_core.store.store import Store


@dataclass(frozen=True, slots=True)
class Pruned:
    """What was removed, and the banks that stayed only because a run is reading them."""

    removed: list[str]
    in_use: list[str]
    cache_entries: int


def prune(store: Store, keep: int, pinned: Iterable[str] = ()) -> Pruned:
    """Remove all but the newest banks, and the stage outputs that the last build didn't use.

    The current bank, the last one built and the pinned ones stay, however old.
    """
    with store.lock():
        versions = store.versions()
        kept = {store.linked(), store.linked("built"), *versions[max(0, len(versions) - keep) :]}
        kept |= {version for pin in pinned for version in versions if version.startswith(pin)}
        old = [version for version in versions if version not in kept]
        removed = [version for version in old if store.remove(version)]
        try:
            entries = Cache(store.cache).prune(json.loads((store.cache / "used.json").read_bytes()))
        except (FileNotFoundError, ValueError):  # no build has finished
            entries = 0
    return Pruned(removed, [version for version in old if version not in removed], entries)
