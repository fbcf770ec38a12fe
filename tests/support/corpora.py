"""Build a report bank from rows made in a test."""

import json
import random

import nlg_core


def build_project(folder, rows, settings="", corpus="history.jsonl"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "history.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (folder / "phrasemill.toml").write_text(
        f'kind = "reports"\n[corpus]\npath = "{corpus}"\n{settings}\n'
    )
    nlg_core.build(folder)
    return folder


def history(make_record, make_text, count):
    chance = random.Random(0)
    return [(row := make_record(chance)) | {"text": make_text(row, chance)} for _ in range(count)]


def with_texts(mill, records, pick):
    reports = mill.reports(records, pick=pick)
    return [(record, report.text) for record, report in zip(records, reports, strict=True)]


def made_up_name(chance):
    starts = ("Al", "Bren", "Cor", "Dun", "El", "Far", "Gal", "Hal", "Kel", "Lor", "Mar", "Nor")
    middles = ("a", "o", "i", "er", "en", "ul")
    ends = ("vik", "ton", "mere", "dale", "wick", "holm", "stad", "ford")
    return "".join(map(chance.choice, (starts, middles, ends)))
