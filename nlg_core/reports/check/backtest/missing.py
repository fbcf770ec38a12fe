"""List what writers say and a bank can't, with advice that is safe to follow."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.compute as pc
import pyarrow.parquet as pq

from nlg_core.reports.check.backtest import words
from nlg_core.reports.check.backtest.comparison import LineResult
from nlg_core.reports.check.backtest.fields import fields_said
from nlg_core.reports.check.backtest.table import FieldReplay
from nlg_core.reports.check.backtest.templates import as_line
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.template import parse_parts
from nlg_core.reports.model import Template
from nlg_core.reports.reasons import Reason

_LEAST_MISSED = 0.05  # of a field's texts; fewer are records unlike the rest
_MOST_TRIED = 3  # templates for one field
_CONFIRMED = 0.9  # of the texts that a template would be said of, those that have its words
_FEWEST_TEXTS = 5
_TOGETHER = 0.7  # of a phrase's sentences, those that must have a next word for it to belong
_MOST_READ = 200  # sentences of one phrase
_KINDS = ("field", "figure", "phrase")

Backtester = Callable[[Sequence[Template]], Mapping[str, LineResult]]


class Gap(NamedTuple):
    """Something that writers say and the bank doesn't."""

    kind: str  # "field", "figure" or "phrase"
    what: str
    texts: int
    example: str
    reason: str
    remedy: str  # a command or lines that can be pasted as they are, if there are any
    must: bool = False  # the bank is not fit until this is mended


def find_missing(
    learned: Path,
    templates: list[Template],
    rows: Sequence[FieldReplay],
    stated: dict[str, int],
    dismissed: Collection[str],
    texts: int,
    backtest: Backtester,
) -> list[Gap]:
    """Fields, figures and then phrases, each by the texts that have them.

    A field's texts are those of the corpus that state it, times the share that replay missed.
    """
    profile = Profile.model_validate_json((learned / "profile.json").read_bytes())
    missed = {row.field: 1 - row.bank_said / row.writers_said for row in rows}
    common = sorted(templates, key=lambda template: -template.frequency)
    saying = {
        name: [t for t in common if name in fields_said(t.says, profile)]
        for name in missed
        if missed[name] >= _LEAST_MISSED
    }
    tried = (t for own in saying.values() for t in list(filter(_may_offer, own))[:_MOST_TRIED])
    results = backtest(list({template.template_id: template for template in tried}.values()))
    gaps = list(_losses(learned, templates, texts, dismissed))
    for name, own in saying.items():
        gaps.append(_field(name, round(stated[name] * missed[name]), own, results, learned))
    return sorted(gaps, key=lambda gap: (_KINDS.index(gap.kind), -gap.texts, gap.what))


def _may_offer(template: Template) -> bool:
    """A figure, a date or a name from an old text can be true of the whole history, and no more."""
    literal = words.words_of(" ".join(p for p in parse_parts(template.text) if isinstance(p, str)))
    frozen = any(word[0].isdigit() or word in english.DATES for word in literal)
    doubted = template.reason_id not in (None, "figure", "name", "time", "tied", "replay", "place")
    return doubted and not frozen


def _field(
    name: str,
    texts: int,
    templates: list[Template],
    results: Mapping[str, LineResult],
    learned: Path,
) -> Gap:
    for template in templates:
        found = results.get(template.template_id) if template.reason else None
        if (
            found
            and not found.contradicted
            and found.same_words >= max(_FEWEST_TEXTS, _CONFIRMED * found.said)
        ):
            reason = (
                f"This template is held back, as {template.reason}. But writers have its words in "
                f"{found.same_words:,} of the {found.said:,} texts that it would be said of: "
                f"{as_line(template)}"
            )
            remedy = f"phrasemill curate approve {template.template_id}"
            return Gap("field", name, texts, _source(template, learned), reason, remedy)
    usable = any(not template.reason for template in templates)
    why = "Its templates don't fit every record." if usable else "No template that says it is safe."
    reason = f"{why} Run `phrasemill outline --write`, and give it a line in outline.txt."
    return Gap(
        "field", name, texts, _source(templates[0], learned) if templates else "", reason, ""
    )


def _source(template: Template, learned: Path) -> str:
    own = pc.field("template_id") == template.template_id
    sentences = pq.read_table(learned / "uses.parquet", columns=["sentence"], filters=own)
    return str(sentences["sentence"][0]) if len(sentences) else template.text


def _losses(
    learned: Path, templates: Sequence[Template], texts: int, dismissed: Collection[str]
) -> Iterator[Gap]:
    """A phrase is listed whole, and only if it is more than another wording of what is said."""
    vouched = "\n".join(t.text.casefold() for t in templates if t.approved and not t.reason)
    usable = {word for t in templates if not t.reason_id for word in words.words_of(t.text)}
    held, listed = [t for t in templates if t.reason_id], ""
    remarks: Iterator[dict[str, Any]] = (
        {"kind": "phrase", "wording": t.text.rstrip("."), "texts": t.frequency, "example": ""}
        | {"reason_id": t.reason_id}
        for t in sorted(held, key=lambda template: -template.frequency)
        if t.reason_id == Reason.NO_FACT.id and t.frequency >= _FEWEST_TEXTS and "{" not in t.text
    )
    for row in (*remarks, *pq.read_table(learned / "losses.parquet").to_pylist()):
        kind, wording, remedy = row["kind"], row["wording"], ""
        if kind == "figure" and row["texts"] <= texts / 2:
            reason = "No formula over the record explains it. If SQL can, try `phrasemill derive`."
            wording = _around(wording, row["example"])
        elif kind == "figure":
            reason = (
                "No formula over the record explains it. If SQL can, try that with `phrasemill "
                "derive`, and add it under [reports.derived]. Or do without it:"
            )
            setting = f"dismissed = [{json.dumps(wording, ensure_ascii=False)}]"
            remedy = f"# In phrasemill.toml, under [reports]:\n{setting}"
        elif row["reason_id"] == Reason.SYNONYM.id:
            continue
        else:
            wording, why = _whole(wording, held), Reason[row["reason_id"].upper()].value
            reason = f"It {why}, so it is left out. outline.txt can say it under a condition."
            if (
                len(words.content(words.words_of(wording)) - usable) < 2
                or wording.casefold() in listed
            ):
                continue
            listed += f"{wording.casefold()}\n"
        if row["wording"].casefold() not in vouched and {wording, row["wording"]}.isdisjoint(
            dismissed
        ):
            yield Gap(kind, wording, row["texts"], row["example"], reason, remedy)


def _around(figure: str, example: str) -> str:
    """ "during the next N hours" for "next N", by the words that one sentence has around it."""
    plain, word = re.sub(r"\d(?:[\d,.]*\d)?", "N", example), r"[\w/'’-]+"
    found = re.search(rf"(?:{word} ){{0,2}}{re.escape(figure)}[\w/)]*(?: {word})?", plain)
    return found[0] if found else figure


def _whole(phrase: str, templates: Sequence[Template]) -> str:
    """With the words on either side that most of its sentences have."""
    own = [t for t in templates if phrase in t.text][:_MOST_READ]
    for pattern, side in ((r"(?<![\w|{{])([\w'’-]+ ){}", 0), (r"{}( [\w'’-]+)", 1)):
        while True:
            counts = Counter[str]()
            for template in own:
                if found := re.search(pattern.format(re.escape(phrase)), template.text):
                    counts[found[1]] += template.frequency
            word, count = (counts.most_common(1) or [("", 0)])[0]
            if not count or count < _TOGETHER * sum(template.frequency for template in own):
                break
            phrase = phrase + word if side else word + phrase
    parts = phrase.split(" ")
    while len(parts) > 1 and parts[-1] in english.FUNCTION:
        parts.pop()
    return " ".join(parts)
