"""Write from a record or some keywords, with alternatives and traces."""

import re
from typing import Any, Literal

from pydantic import NonNegativeInt

from nlg_core.banks.known_fields import known_fields
from nlg_core.ingest.records import make_records
from nlg_core.review.browse import marked
from nlg_core.review.desk import Desk, Row

_ALTERNATIVES = 5
_DRAWS = 24


def sample(desk: Desk, number: NonNegativeInt = 0) -> Row:
    """The fields to fill in, with a held-out record's values and text where the bank has one."""
    settings, found = desk.project.settings.reports, desk.held_out
    values = found[number % len(found)][0].fields if found else {}
    known = {row["field"]: row for row in desk.rows("fields")}
    names = dict.fromkeys([*values, *(name for name in known if "#" not in name)])
    fields = [
        {"name": name, "value": values.get(name, "")}
        | {key: known.get(name, {}).get(key) for key in ("type", "known_values")}
        for name in names
        if name not in settings.derived
    ]
    text = found[number % len(found)][1] if found else ""
    return {"fields": fields, "samples": len(found), "text": text}


def try_record(desk: Desk, record: dict[str, Any]) -> list[Row]:
    """The report that a run would write, and then others that score nearly as well."""
    from nlg_core.reports.write.writer import ReportOptions

    records = list(
        make_records([record], desk.project.settings.corpus, known_fields(desk.bank.path))
    )
    choices = [ReportOptions(trace=True)]
    choices += [ReportOptions(variety=1, seed=seed, trace=True) for seed in range(_DRAWS)]
    reports: dict[str, Row] = {}
    for options in choices:
        for report in desk.reports.write(records, options):
            reports.setdefault(report.text, report._asdict())
        if len(reports) > _ALTERNATIVES:
            break
    for found in reports.values():
        found["faults"] = faults(found)
        for template in found["trace"]["templates"].values() if found["trace"] else ():
            template |= marked(template["text"], " and ".join(template["conditions"]))
    return list(reports.values())


def faults(report: Row) -> list[Row]:
    """What is wrong with a report, each with the fields to look at."""
    trace = report["trace"] or {"unsaid": {}}
    # The contract's messages start with the field. A page has no flags to point to.
    messages = filter(None, [(report["reason"] or "").partition("; --")[0], *report["warnings"]])
    return [{"text": text, "fields": re.findall(r"^\w+", text)} for text in messages] + [
        {"text": f"{name} is not said: {why}", "fields": trace["causes"][name]}
        for name, why in trace["unsaid"].items()
    ]


def try_words(
    desk: Desk, words: list[str], search: Literal["beam", "evolve"] = "beam", ordered: bool = False
) -> list[Row]:
    """The best sentences that have some words."""
    from nlg_core.sentences.writer import SentenceOptions

    options = SentenceOptions(search=search, top=_ALTERNATIVES + 1, trace=True)
    request = {"words": words, "ordered": ordered}
    found = [sentence._asdict() for sentence in desk.sentences.write([request], options)]
    for chunk in (chunk for row in found if row["trace"] for chunk in row["trace"]["chunks"]):
        symbols = (chunk["template"] or "").split()
        chunk["fillers"] = desk.rows("fillers", words=chunk["words"], symbols=symbols)
    return found
