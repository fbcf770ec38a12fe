"""A small model-written corpus of monthly shop notes, and projects that learn from it."""

import csv
import random

SHOPS = [
    f"{name} {kind}"
    for name in ("Alder", "Birch", "Cedar", "Hazel", "Maple")
    for kind in ("Books", "Foods", "Tools", "Toys")
]
TOWNS = ("Leeds", "Bristol", "Oxford", "Derby", "Bath", "York", "Hull")
MONTHS = [f"2024-{month:02}" for month in range(1, 9)]
WORDINGS = (
    ("{shop} is a shop in {town}.", "It sold {sales} items.", "It employs {staff} people."),
    ("{shop} is based in {town}.", "The shop sold {sales} items.", "It has {staff} employees."),
)
STILTED = (("In {town} lies {shop}.", "Units moved: {sales}.", "Headcount stands at {staff}."),)

REPORTS = """kind = "reports"
[corpus]
path = "history.csv"
entity = "shop"
period = "month"
"""
SENTENCES = """kind = "sentences"
[corpus]
path = "history.csv"
"""


def records(months=("2025-01",), shops=SHOPS):
    rows = []
    for month in months:
        for shop in shops:
            chance = random.Random(f"{shop} {month}")
            figures = {"sales": str(chance.randint(200, 999)), "staff": str(chance.randint(11, 60))}
            keys = {"id": f"{shop} {month}", "shop": shop, "month": month}
            rows.append(keys | {"town": chance.choice(TOWNS)} | figures)
    return rows


def history(months=MONTHS, wordings=WORDINGS):
    rows = records(months)
    for row in rows:
        chance = random.Random(f"text of {row['id']}")
        row["text"] = " ".join(map(chance.choice, zip(*wordings, strict=True))).format(**row)
    return rows


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def make_project(folder, project_file=REPORTS):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "phrasemill.toml").write_text(project_file)
    write_csv(folder / "history.csv", history())
    write_csv(folder / "records.csv", records())
    return folder


def add_settings(folder, text):
    """Append tables to a project's file."""
    with (folder / "phrasemill.toml").open("a") as file:
        file.write(f"\n{text}\n")
