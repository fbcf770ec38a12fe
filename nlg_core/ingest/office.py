"""Open a Word or Excel file as a copy that python-docx and openpyxl can read.

Neither knows the Strict form of the standard, which differs in the names of its namespaces. And
openpyxl refuses many styles that Excel accepts, of which only the number formats matter here.
"""

import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from nlg_core.errors import InputError

_STRICT = re.compile(rb'(?<==["\'])http://purl\.oclc\.org/ooxml/(\w+)/')
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_HEAD_BYTES = 1 << 20  # namespaces are declared at the top of a part
_IN_MEMORY = 32 << 20


@contextmanager
def open_office(path: Path, limit: int) -> Iterator[IO[bytes]]:
    """The copy, with empty pictures. A file whose text unpacks past `limit` bytes is refused."""
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as copy:
        try:
            with ZipFile(path) as source, ZipFile(copy, "w") as target:
                parts = [part for part in source.infolist() if "/media/" not in part.filename]
                if sum(part.file_size for part in parts) > limit:
                    raise InputError(
                        f"{path} unpacks to over {limit >> 20} MB, which is past the limit."
                    )
                for name in dict.fromkeys(source.namelist()):
                    _copy_part(name, source, target)
        except (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, SyntaxError):
            raise InputError(
                f"Can't read {path}: it is damaged, has a password, or is not a {path.suffix} "
                "file. Open it and save it again."
            ) from None
        yield copy


def _copy_part(name: str, source: ZipFile, target: ZipFile) -> None:
    with source.open(name) as part, target.open(name, "w") as copy:
        if "/media/" in name:
            return
        head = _STRICT.sub(_TRANSITIONAL, part.read(_HEAD_BYTES))
        if name == "xl/styles.xml":
            copy.write(_number_formats(head + part.read()))
        elif name.endswith("sharedStrings.xml"):
            # openpyxl would take this escape off, and leave "_x000D_" as text to be read as a code.
            copy.write((head + part.read()).replace(b"_x005F_", b"_x005f_"))
        else:
            copy.write(head)
            shutil.copyfileobj(part, copy)


def _number_formats(styles: bytes) -> bytes:
    root = ElementTree.fromstring(styles)
    root[:] = [*root.findall("{*}numFmts"), *root.findall("{*}cellXfs")]
    for style in root.findall("{*}cellXfs/*"):
        style[:], style.attrib = [], {"numFmtId": style.get("numFmtId", "0")}
    return bytes(ElementTree.tostring(root))
