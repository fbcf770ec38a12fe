"""Model-written delivery logs, with an abbreviation and a name that no field holds."""

import random

from corpora import build_project, history, made_up_name, with_texts

import nlg_core

DEPOTS = ["North", "South", "East", "West", "Harbour", "Hill", "Vale", "Central"]
CLERKS = dict(
    zip(DEPOTS, ["Obi", "Lund", "Marsh", "Quill", "Roche", "Tandy", "Voss", "Wren"], strict=True)
)


def delivery(chance):
    return {"farm": f"{made_up_name(chance)} Farm", "depot": chance.choice(DEPOTS)} | {
        "load": chance.randint(101, 999),
        "buyer": f"{made_up_name(chance)} Mills",
        "ticket": chance.randint(1001, 9999),
    }


def line(row, clerk=None, what="cwt. sold"):
    note = f" (checked by {clerk})" if clerk else ""
    return f"{row['farm']} {row['load']} {what} to {row['buyer']}{note} Ticket: {row['ticket']}"


def write(folder, make_text):
    records = [delivery(random.Random(seed)) for seed in range(1000, 1040)]
    with nlg_core.Mill(build_project(folder, history(delivery, make_text, 400))) as mill:
        return with_texts(mill, records, "rank")


def test_a_line_goes_on_past_an_abbreviation_to_a_name_that_a_category_always_gave(tmp_path):
    def hauled(row, _=None):
        return line(row, CLERKS[row["depot"]], "yd. haul")

    for row, text in write(tmp_path, hauled):
        assert text == hauled(row)


def test_no_such_name_is_written_once_some_have_changed(tmp_path):
    def checked(row, chance):
        relieved = row["depot"] in ("North", "South") and chance.random() < 0.3
        return line(row, "Yates" if relieved else CLERKS[row["depot"]])

    for row, text in write(tmp_path, checked):
        assert text == line(row)
