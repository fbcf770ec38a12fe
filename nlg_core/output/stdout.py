"""Standard output that takes all that is written to it, or else says why not."""

import io
import sys
from typing import TYPE_CHECKING

from nlg_core.errors import PhrasemillError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


def open_standard_output() -> io.BufferedWriter:
    """A stream of bytes to the file of `sys.stdout`. Closing it leaves that file open.

    With PYTHONUNBUFFERED, `sys.stdout` itself drops the rest of a write that only partly fits.
    """
    sys.stdout.flush()
    return io.BufferedWriter(_File(sys.stdout.fileno(), "w", closefd=False))


class _File(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:  # the reader has seen enough, as `head` does
            raise
        except OSError as error:
            raise PhrasemillError(
                f"Standard output was cut short: {error.strerror}. Discard what it got, and see "
                "to the file or device that it is redirected to."
            ) from None
