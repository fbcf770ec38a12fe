"""Count what writers keep saying and no template may: figures and phrases."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word, spell_out
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.sentences.tree import is_content, token
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.reasons import Reason
from nlg_core.reports.rows import TEXT, WHOLE, write_rows

_MOST_KEPT = 200
_REACH = 3  # words before a figure that may name it


class Losses:
    """The units that had each lost wording."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._phrases: dict[str, list[int]] = defaultdict(list)
        self._reasons: dict[str, Reason] = {}
        self._figures: dict[tuple[str, str], list[int]] = defaultdict(list)

    def note(self, pattern: Pattern, words: list[Word], faults: Mapping[int, Reason]) -> None:
        """Count each figure and each run of words at fault."""
        for start, end in _runs(words, faults):
            figures = [n for n in range(start, end) if n in faults and words[n].text[0].isdigit()]
            for index in figures:
                self._figures[_names_for(words, index)] += pattern.units
            if not figures:
                self._phrases[phrase := spell_out(words[start:end])] += pattern.units
                self._reasons.setdefault(phrase, faults[start])

    def write(self, path: Path) -> None:
        """The commonest, each with its texts, its reason and an example."""
        units = self._evidence.units
        lost = {("phrase", phrase): own for phrase, own in self._phrases.items()} | self._by_name()
        texts = {key: len({units[n].text for n in own}) for key, own in lost.items()}
        common = [key for key in texts if texts[key] >= thresholds.FEWEST]
        rows = (
            (*k, texts[k], self._reasons.get(k[1], Reason.FIGURE).id, units[lost[k][0]].sentence)
            for k in sorted(common, key=lambda key: (-texts[key], key))[:_MOST_KEPT]
        )
        columns = {"kind": TEXT, "wording": TEXT, "texts": WHOLE, "reason_id": TEXT}
        write_rows(path, columns | {"example": TEXT}, rows)

    def _by_name(self) -> dict[tuple[str, str], list[int]]:
        """Writers vary the words on one side of a figure, so it goes by the steadier side."""
        uses: Counter[str] = Counter()
        for names, units in self._figures.items():
            uses.update(dict.fromkeys(filter(None, names), len(units)))
        found: dict[tuple[str, str], list[int]] = defaultdict(list)
        for names, units in self._figures.items():
            found["figure", max(names, key=uses.__getitem__) or "N"] += units
        return found


def _names_for(words: list[Word], index: int) -> tuple[str, str]:
    """A figure with the content word before it, and with its unit or noun: "worth $N", "$N bn"."""
    start = first = index
    while start and index - start < _REACH and not words[start - 1].slot:
        start -= 1
        first = start if not words[first].space else first
        if is_content(words[start]) and words[start].text.isalpha():
            break
    after = [w for w in words[index + 1 : index + 2] if is_content(w) or w.text == "%"]
    sides = (
        words[start : index + 1] * (start < index),
        [*words[first : index + 1], *after] * len(after),
    )
    before, unit = (re.sub(r"\d[\d,.]*\d|\d", "N", spell_out(side)) for side in sides)
    return before, unit


def _runs(words: list[Word], faults: Mapping[int, Reason]) -> Iterator[tuple[int, int]]:
    """Faults with only small words between them are one phrase."""
    start = end = -1
    for index in sorted(n for n in faults if not words[n].slot and faults[n] is not Reason.NO_FACT):
        between = words[end:index]
        if start < 0 or any(w.slot or is_content(w) or token(w) in ",()" for w in between):
            if start >= 0:
                yield start, end
            start = index
        end = index + 1
    if start >= 0:
        yield start, end
