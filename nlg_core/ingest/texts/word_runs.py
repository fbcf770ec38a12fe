"""The text that a paragraph of a Word document shows."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from docx.oxml.ns import qn

from nlg_core.ingest import limits
from nlg_core.ingest.texts.raised import raised_or_note

UNKNOWN = "\ufffc"
"""Stands for an equation, or a sign that only its font knows."""

_RUNS = """(.//w:r | .//m:oMath)[not(
    ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent or ancestor::m:oMath)]"""
_TEXTS = frozenset(map(qn, ("w:t", "w:br", "w:cr", "w:tab", "w:ptab", "w:noBreakHyphen")))
# The Symbol font, by Adobe's encoding. Word keeps its characters from U+F000 on.
_SYMBOLS = {ord(mark): mark for mark in " !#%&()+,./0123456789:;<=>?[]_{|}"}
_SYMBOLS |= dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ", ord("a")))
_SYMBOLS |= dict(zip(b"-D~\xa2\xa3\xa5\xae\xb0\xb1\xb3", "−Δ~′≤∞→°±≥", strict=True))  # noqa: RUF001
_SYMBOLS |= dict(zip(b"\xb4\xb7\xb8\xb9\xbb\xd2\xd3\xd4", "×•÷≠≈®©™", strict=True))  # noqa: RUF001


class Runs:
    """Reads the runs of one document, whose looks may be their own or their styles'."""

    def __init__(self, styles: Any) -> None:
        self._styles = {style.styleId: style for style in styles.element.style_lst}

    def shown(self, paragraph: Any) -> list[Any]:
        """The runs that are neither deleted, hidden nor struck out."""
        return [
            run
            for run in paragraph.xpath(_RUNS)
            if not any(self.is_on(name, run, paragraph) for name in ("vanish", "strike", "dstrike"))
        ]

    def is_placeholder(self, run: Any) -> bool:
        """Whether a run is the prompt of a control that nobody filled in: "Click to enter text"."""
        return any(
            _is_set(control.find(f"{qn('w:sdtPr')}/{qn('w:showingPlcHdr')}"))
            for control in run.iterancestors(qn("w:sdt"))
        )

    def runs_on(self, paragraph: Any) -> bool:
        """Whether a paragraph's mark is deleted or hidden, so that the next one continues it."""
        looks = {look.tag: look for look in paragraph.xpath("w:pPr/w:rPr/*")}
        if _is_set(looks.get(qn("w:specVanish"))):  # ends a heading on its text's line
            return False
        return any(_is_set(looks.get(qn(f"w:{name}"))) for name in ("del", "moveFrom", "vanish"))

    def is_on(self, name: str, run: Any, paragraph: Any) -> bool:
        """Whether a run has a look, such as `b`."""
        return _is_set(self._look(name, run, paragraph))

    def text(self, runs: list[Any], paragraph: Any) -> str:
        """The runs' text, without the marks of notes."""
        text = ""
        for raised, group in groupby(runs, lambda run: self._is_raised(run, paragraph)):
            part = "".join(part for run in group for part in self._parts(run, paragraph))
            text += raised_or_note(text, part) if raised else part
        return text

    def _is_raised(self, run: Any, paragraph: Any) -> bool:
        found = self._look("vertAlign", run, paragraph)
        return found is not None and found.get(qn("w:val")) == "superscript"

    def _parts(self, run: Any, paragraph: Any) -> Iterator[str]:
        if run.tag != qn("w:r"):
            yield UNKNOWN
        fonts = self._look("rFonts", run, paragraph)
        font = "" if fonts is None else fonts.get(qn("w:ascii"), "")
        for child in run:
            if child.tag == qn("w:sym"):
                yield _symbol(int(child.get(qn("w:char"), "0"), 16), child.get(qn("w:font"), ""))
            elif child.tag in _TEXTS:
                yield from (
                    _symbol(ord(c), font) if "\uf000" <= c <= "\uf0ff" else c for c in str(child)
                )

    def _look(self, name: str, run: Any, paragraph: Any) -> Any:
        path = f"{qn('w:rPr')}/{qn(f'w:{name}')}"
        holders = [
            run,
            *self._lineage(getattr(run, "style", None)),
            *self._lineage(paragraph.style),
        ]
        return next((found for h in holders if (found := h.find(path)) is not None), None)

    def _lineage(self, style_id: str | None) -> Iterator[Any]:
        for _ in range(limits.NESTING):
            if style_id is None or (style := self._styles.get(style_id)) is None:
                return
            yield style
            style_id = style.basedOn_val


def _is_set(switch: Any) -> bool:
    """A switch's element may be there to turn it off."""
    return switch is not None and switch.get(qn("w:val")) not in ("0", "false", "off")


def _symbol(code: int, font: str) -> str:
    if font.lower() == "symbol":
        return _SYMBOLS.get(code & 0xFF, UNKNOWN)
    is_picture = "dings" in font.lower() or not 0x20 <= code < 0xD800
    return UNKNOWN if is_picture else chr(code)
