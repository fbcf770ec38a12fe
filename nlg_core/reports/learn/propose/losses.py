"""Count what writers keep saying and no template may: figures and phrases."""

import re
from collections import defaultdict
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


class Losses:
    """The units that had each lost wording."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._units: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._reasons: dict[tuple[str, str], Reason] = {}

    def note(self, pattern: Pattern, words: list[Word], faults: Mapping[int, Reason]) -> None:
        """Count each run of words at fault."""
        for start, end in _runs(words, faults):
            run = words[start:end]
            figure = next((n for n in range(start, end) if words[n].text[0].isdigit()), None)
            if figure is None or len(run) > 3:
                key, reason = ("phrase", spell_out(run)), faults[start]
            else:
                around = words[max(0, figure - 2) : figure + 2]
                key = "figure", re.sub(r"\d[\d,.]*\d|\d", "N", spell_out(around))
                reason = Reason.FIGURE
            self._units[key] += pattern.units
            self._reasons.setdefault(key, reason)

    def write(self, path: Path) -> None:
        """The commonest, each with its texts, its reason and an example."""
        units = self._evidence.units
        texts = {key: len({units[n].text for n in own}) for key, own in self._units.items()}
        common = sorted(
            (k for k in texts if texts[k] >= thresholds.FEWEST), key=lambda k: (-texts[k], k)
        )
        rows = (
            (*key, texts[key], self._reasons[key].id, units[self._units[key][0]].sentence)
            for key in common[:_MOST_KEPT]
        )
        columns = {"kind": TEXT, "wording": TEXT, "texts": WHOLE, "reason_id": TEXT}
        write_rows(path, columns | {"example": TEXT}, rows)


def _runs(words: list[Word], faults: Mapping[int, Reason]) -> Iterator[tuple[int, int]]:
    """Faults with only small words between them are one phrase."""
    start = end = -1
    for index in sorted(n for n in faults if not words[n].slot):
        between = words[end:index]
        if start < 0 or any(w.slot or is_content(w) or token(w) in ",()" for w in between):
            if start >= 0:
                yield start, end
            start = index
        end = index + 1
    if start >= 0:
        yield start, end
