"""Drafts that clean up after killed runs, and plain messages for a full or read-only disk."""

import errno
import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nlg_core.errors import InputError, PhrasemillError

_PREFIX = ".phrasemill-draft-"
_NEARLY_FULL = 1 << 18  # bytes


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """An empty hidden folder in `parent`, removed afterwards unless it was renamed.

    Its owner holds a lock on it, so one with no lock is a killed run's and is swept away here.
    """
    for other in parent.glob(f"{_PREFIX}*"):
        _sweep(other)
    with naming_a_full_disk(parent), ExitStack() as stack:
        with writing_in(parent):
            made = tempfile.TemporaryDirectory("", _PREFIX, parent, ignore_cleanup_errors=True)
        name = stack.enter_context(made)
        lock = stack.enter_context(Path(name, "new").open("w"))
        fcntl.flock(lock, fcntl.LOCK_EX)
        Path(name, "new").rename(Path(name, "lock"))
        (folder := Path(name, "draft")).mkdir()
        with naming_a_full_disk(parent):  # before the clean-up makes room again
            yield folder


def _sweep(folder: Path) -> None:
    with suppress(OSError), (folder / "lock").open("r+") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.rmtree(folder)


@contextmanager
def naming_a_full_disk(folder: Path) -> Iterator[None]:
    """Explain a failure by the disk if that is full. Each library has its own error for it."""
    try:
        yield
    except PhrasemillError:
        raise
    except Exception as error:
        code = getattr(error, "errno", None)
        said = code in (errno.ENOSPC, errno.EDQUOT) or os.strerror(errno.ENOSPC) in str(error)
        if said or (code is None and shutil.disk_usage(folder).free < _NEARLY_FULL):
            raise PhrasemillError(
                f"The disk that holds {folder} is full. Free some space (`phrasemill banks prune` "
                "removes old banks) and run again: nothing finished was lost."
            ) from error
        raise


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Explain a refusal to make the folder, or to change what is in it."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS) or not error.filename:
            raise
        path, own = Path(error.filename).absolute(), folder.absolute()
        if not (path.is_relative_to(own) or own.is_relative_to(path)):
            raise
        cause = "its file system is" if error.errno == errno.EROFS else "for this user it is"
        raise InputError(
            f"Can't write in {folder}: {cause} read-only. Run this where it can be changed, or as "
            "a user who may change it."
        ) from error


def write_through(file: BinaryIO, chunks: Iterable[bytes | memoryview]) -> None:
    """Write chunks and start each on its way to the disk, so that `flush` need hardly wait."""
    for chunk in chunks:
        start, size = file.tell(), file.write(chunk)
        if size and hasattr(os, "posix_fadvise"):  # not on macOS
            # Linux takes this as the cue to write the pages out, and keeps them meanwhile.
            os.posix_fadvise(file.fileno(), start, size, os.POSIX_FADV_DONTNEED)


def flush(*paths: Path) -> None:
    """Force files or folders to disk, so that a rename can't outlive them in a power cut."""
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
