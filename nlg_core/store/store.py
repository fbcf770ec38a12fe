"""A project's store: which banks it has, which is in use, and who may change that.

    banks/<version>/  immutable
    current           a link to the bank in use
    built             a link to the bank that the last successful build made
    runs/             the log of runs, which needs no lock
    lock              held by whoever changes the store; readers never wait for it

A reader holds a shared lock on its bank's manifest, which keeps `prune` away. The system drops
both kinds of lock when a process dies.
"""

import fcntl
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from nlg_core.errors import InputError
from nlg_core.store.bank import MANIFEST, Bank, DamagedBankError
from nlg_core.store.disk import draft_folder, flush, writing_in

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Store:
    """The store in a folder, which need not exist yet."""

    path: Path

    @property
    def cache(self) -> Path:
        return self.path / "cache"

    @property
    def banks(self) -> Path:
        return self.path / "banks"

    @property
    def runs(self) -> Path:
        return self.path / "runs"

    def versions(self) -> list[str]:
        """Every bank's version, oldest first."""
        folders = [folder for folder in self.banks.glob("*") if folder.is_dir()]
        return [folder.name for folder in sorted(folders, key=_age)]

    def linked(self, link: str = "current") -> str | None:
        """The version that `current` or `built` points at."""
        path = self.path / link
        if path.is_symlink():
            return path.readlink().name
        if path.exists():
            raise InputError(
                f"{path} should be a link, but the store was copied without its links. Remove "
                "it, and run `phrasemill banks use VERSION`."
            )
        return None

    def link(self, version: str, link: str = "current") -> None:
        """Point a link at a bank, in one step. Hold the lock."""
        draft = self.path / f".{link}"
        draft.unlink(missing_ok=True)
        draft.symlink_to(Path("banks", version))
        draft.replace(self.path / link)
        flush(self.path)

    def is_settled(self, version: str) -> bool:
        """Whether a build that arrives at this version has nothing to do.

        That includes the last bank built after a person has gone back to another: the rollback
        holds until the inputs change.
        """
        current = self.linked()
        usable = current is not None and (self.banks / current).is_dir()
        return usable and version in (current, self.linked("built"))

    def find(self, version: str | None = None) -> Path:
        """The folder of a version, which may be cut short, or else of the current bank."""
        if version in (None, "current"):
            if current := self.linked():
                return self.banks / current
            raise InputError(f"There is no current bank in {self.path}. Run `phrasemill build`.")
        matches = [name for name in self.versions() if name.startswith(str(version))]
        if len(matches) != 1:
            count = "More than one bank" if matches else "No bank"
            raise InputError(f"{count} matches '{version}'. See `phrasemill banks list`.")
        return self.banks / matches[0]

    @contextmanager
    def open(self, version: str | None = None, *, kind: str | None = None) -> Iterator[Bank]:
        """A verified bank, which stays on disk until the block ends."""
        with ExitStack() as stack:
            while True:
                path = self.find(version)
                with suppress(FileNotFoundError):  # pruned just now, or damaged
                    fcntl.flock(stack.enter_context((path / MANIFEST).open("rb")), fcntl.LOCK_SH)
                if path == self.find(version):
                    break
            bank = Bank.read(path)
            if kind not in (None, bank.kind):
                raise InputError(
                    f"Bank {bank.version} writes {bank.kind}, not {kind}. Run `phrasemill build`."
                )
            self.verify(bank)
            yield bank

    def verify(self, bank: Bank) -> None:
        """Check a bank's files, unless they passed before and haven't been touched since."""
        note, stamp = self.cache / "verified" / bank.version, bank.stamp().encode()
        with suppress(OSError):
            if note.read_bytes() == stamp:
                return
        bank.verify()
        with suppress(OSError):  # a reader may have no right to write here
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_bytes(stamp)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Be the only one to change the store, waiting for another if need be."""
        with writing_in(self.path), ExitStack() as stack:
            self.path.mkdir(parents=True, exist_ok=True)
            file = stack.enter_context((self.path / "lock").open("a"))
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                logger.warning("Waiting for another build of %s to finish.", self.path)
                fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def remove(self, version: str) -> bool:
        """Delete a bank, unless a run is reading it. Hold the lock."""
        with draft_folder(self.path) as trash, (self.banks / version / MANIFEST).open("a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
            (self.banks / version).rename(trash / version)
        return True


def _age(folder: Path) -> tuple[str, str]:
    try:
        return Bank.read(folder).manifest["created"], folder.name
    except DamagedBankError:
        return "", folder.name
    except InputError:  # a newer format
        return "~", folder.name
