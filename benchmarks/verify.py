"""Seed one mistake into each text that writers wrote for new records, and count those found.

    python benchmarks/verify.py DATA PROJECTS [CORPUS ...] [--show]

PROJECTS has a built project for each corpus, under its name. The mistakes are made by the patterns
below, which know nothing of the bank.
"""

import argparse
import csv
import random
import re
import time
from collections import Counter
from pathlib import Path

import nlg_core
from nlg_core.settings.project import Project
from nlg_core.tag.models import get_model
from nlg_core.tag.stages import load_tagger

MOST_TEXTS = 600
NUMBER = r"\d+(?:\.\d+)?"
BEARINGS = "north northeast east southeast south southwest west northwest"

# Where a text gives a figure of its record.
FIGURES = {
    "cyclones": [
        rf"(?:latitude|longitude|pressure[^.]* is) ({NUMBER})",
        r"(?:moving|winds (?:are|have|remain))[^.]*?(?:near|to) (\d+) mph",
        r"(?:moving|winds (?:are|have|remain))[^.]*? mph \((\d+) km/h",
        rf"outward up to (\d+) miles|mb \(({NUMBER}) inches",
    ],
    "vulnerabilities": [rf"Base Score ({NUMBER})", r"affected (?:are|is) (\d+)(?=\.)"],
    "gasoline": [rf"\$({NUMBER})", r"on [A-Z][a-z]+ (\d+),"],
    "robotaxis": [r"^On \w+ \[XXX\], (\d{4})", r"^On [^.]* at \d+:(\d\d)"],
    "restaurants": [r"(?:less than |more than |under |over )£(\d\d)", r"(\d) out of 5"],
}
NAMES = {
    "cyclones": ["name"],
    "vulnerabilities": ["product"],
    "robotaxis": ["city"],
    "restaurants": ["name", "near"],
}
# Sets of wordings that exclude each other, after the words that lead up to them.
DIRECTIONS = {
    "cyclones": [("winds have ", "increased|decreased"), ("is moving toward the ", BEARINGS)],
    "gasoline": [
        ("price ", "increased|decreased"),
        ("gallon ", "more|less"),
        (r"(?:\d|gallon) ", "higher|lower"),
        (r"(?:\d|gallon) ", "above|below"),
        (r"(?:\d|gallon) ", "over|under"),
    ],
}
# The same, with the field that each set states.
CATEGORIES = {
    "cyclones": [("center of ", "Tropical Depression|Tropical Storm|Hurricane", "status")],
    "vulnerabilities": [
        ("", "Easily exploitable|Difficult to exploit", "attack_complexity"),
        ("allows ", "unauthenticated|low privileged|high privileged", "privileges_required"),
        (r"\(", "partial DOS|complete DOS", "availability_impact"),
    ],
    "robotaxis": [
        ("involving an? ", "passenger car|SUV|pickup truck|heavy truck|bus|van", "crash_with")
    ],
    "restaurants": [
        ("", "Chinese|English|French|Indian|Italian|Japanese", "food"),
        ("", "coffee shop|pub", "eat_type"),
        ("", "city centre|riverside", "area"),
        ("is ", "(?:family|kid|child)[- ]friendly|not family friendly", "family_friendly"),
        ("", "high customer rating|low customer rating", "customer_rating"),
        ("", "cheap|expensive", "price_range"),
    ],
}


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def wrong_figures(corpus, row, chance, _history):
    """One digit is another."""
    for match in (m for pattern in FIGURES[corpus] for m in re.finditer(pattern, row["text"])):
        start, end = match.span(match.lastindex)
        at = chance.choice([at for at in range(start, end) if row["text"][at].isdigit()])
        digits = "12345" if end - start == 2 and at == start else "123456789"
        yield at, at + 1, chance.choice(digits.replace(row["text"][at], ""))


def wrong_names(corpus, row, chance, history):
    """At one of its mentions, a name is another record's, or one that no record has."""
    for field in NAMES.get(corpus, ()):
        others = {other[field] for other in history} - {"", *row.values()}
        others = sorted(
            name for name in others if name not in row["text"] and row[field] not in name
        )
        for match in (
            re.finditer(rf"\b{re.escape(row[field])}\b", row["text"]) if row[field] else ()
        ):
            yield *match.span(), chance.choice(chance.choice([others, ["Norvale", "Kelmore"]]))


def swaps(sets, row, chance):
    for lead, wordings, *field in sets:
        options = wordings.split("|") if "|" in wordings else wordings.split()
        options = re.split(r"\|(?![^(]*\))", wordings) if "(" in wordings else options
        for option in options if not field or row[field[0]] else ():
            for match in re.finditer(rf"(?<![\w-])(?:{lead})({option})(?![\w-])", row["text"]):
                if not re.search(r"(?:not|n't|no|non)\b[^,.]*$", row["text"][: match.start()]):
                    other = chance.choice([other for other in options if other != option])
                    yield *match.span(1), re.sub(r"\(\?:(\w+).*\]", r"\1 ", other)


SEEDS = {
    "figure": wrong_figures,
    "name": wrong_names,
    "direction": lambda corpus, row, chance, _: swaps(DIRECTIONS.get(corpus, ()), row, chance),
    "category": lambda corpus, row, chance, _: swaps(CATEGORIES.get(corpus, ()), row, chance),
}


def seeded(kind, corpus, rows, history):
    """The rows, each with a mistake if it has a place for one; and the places by row."""
    chance, changed, places = random.Random(0), list(rows), {}
    for number, row in enumerate(rows):
        if options := list(SEEDS[kind](corpus, row, chance, history)):
            start, end, words = chance.choice(options)
            changed[number] = row | {"text": row["text"][:start] + words + row["text"][end:]}
            places[number] = start, start + len(words)
    return changed, places


def show(label, checked, start, end, note=""):
    text = checked.text
    print(
        f"  {label} {checked.id}: {text[max(0, start - 70) : start]!r} [{text[start:end]}]", end=""
    )
    print(f" {text[end : end + 40]!r} {note}")


def measure(corpus, data, mill, verbose):
    rows, history = read(data / "references.csv"), read(data / "history.csv")
    rows = rows[:: len(rows) // MOST_TEXTS + 1]
    untouched = list(mill.verify(rows))
    print(f"{corpus}: untouched, {dict(Counter(checked.status for checked in untouched))}")
    for checked in untouched if verbose else ():
        for found in (found for found in checked.findings if found.kind == "contradicted"):
            show("untouched", checked, found.start, found.end, f"{found.field}: {found.expected}")
    for kind in SEEDS:
        changed, places = seeded(kind, corpus, rows, history)
        results = list(mill.verify(changed)) if places else []
        # A text that was wrong already would be called so whatever was done to it.
        tried = [number for number in places if untouched[number].status != "wrong"]
        missed = [number for number in tried if results[number].status != "wrong"]
        if tried:
            print(f"  {kind}: {len(tried) - len(missed)} of {len(tried)} called wrong")
        for number in missed[:8] if verbose else ():
            show("missed", results[number], *places[number], results[number].status)
    records = read(data / "records.csv")
    for options in ({}, {"variety": 1}):
        reports = zip(records, mill.reports(records, **options), strict=True)
        own = [record | {"text": report.text} for record, report in reports if report.text]
        results = list(mill.verify(own))
        print(f"  own reports {options}: {dict(Counter(checked.status for checked in results))}")
        for checked in [checked for checked in results if checked.findings][:5] if verbose else ():
            print(f"    {checked.id}: {checked.findings[0]}")
    return rows


def speed(project, rows):
    """Print the CPU seconds to open the bank and check the texts, and to tag them."""
    loaded, start = Project.load(project), time.process_time()
    with nlg_core.Mill(project) as mill:
        list(mill.verify(rows))
    checked = time.process_time()
    settings = loaded.settings.tagger
    tagger = load_tagger(settings.name, str(get_model(settings, loaded.root)), False)
    ready = time.process_time()
    list(tagger(part for row in rows for part in row["text"].split("\n\n")))
    tagging = time.process_time() - ready
    print(f"  checking, with the bank's loading: {checked - start:.2f} s; tagging: {tagging:.2f} s")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("projects", type=Path)
    parser.add_argument("corpora", nargs="*", default=list(FIGURES))
    parser.add_argument("--show", action="store_true", help="print the misses and the alarms")
    options = parser.parse_args()
    for corpus in options.corpora:
        with nlg_core.Mill(options.projects / corpus) as mill:
            rows = measure(corpus, options.data / corpus, mill, options.show)
        speed(options.projects / corpus, rows)


if __name__ == "__main__":
    main()
