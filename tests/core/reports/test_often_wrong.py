"""Model-written notices in which a place or a phrase looks sound from close by, and is not."""

import random

from corpora import build_project, history, made_up_name, with_texts

import nlg_core


def write(folder, make_record, make_text):
    records = [make_record(random.Random(seed)) for seed in range(1000, 1040)]
    with nlg_core.Mill(build_project(folder, history(make_record, make_text, 400))) as mill:
        return with_texts(mill, records, "rank") + with_texts(mill, records, "random")


def flight(chance):
    return {
        "airline": f"{made_up_name(chance)} Air",
        "planned_gate": f"Pier {chance.randint(11, 99)}",
        "passengers": chance.randint(101, 399),
    }


def test_a_field_is_not_printed_where_a_fifth_of_the_texts_have_another_value(tmp_path):
    def notice(row, chance):
        gate = row["planned_gate"] if chance.random() > 0.2 else flight(chance)["planned_gate"]
        carried = f"{row['airline']} carried {row['passengers']} passengers."
        return f"{carried} The flight left from {gate}."

    for row, text in write(tmp_path, flight, notice):
        assert text == f"{row['airline']} carried {row['passengers']} passengers."


def product(chance):
    return {"product": f"{made_up_name(chance)} Spray", "part": chance.randint(11, 99)}


def test_a_long_phrase_keeps_the_noun_of_its_article(tmp_path):
    def notice(row, chance):
        rule = f"Federal Poisons Code Part {row['part']}"
        kind = chance.choice(["garden", "farm", "household", "marine", "forest", "dairy"])
        noun = chance.choice(["weedkiller", "bait", "fumigant", "dip", "solvent", "dust"])
        ends = [f"as a {rule} {kind} {noun}", f"as a {kind} {noun} under {rule}", f"under {rule}"]
        return f"{row['product']} is sold {chance.choice(ends)}."

    for row, text in write(tmp_path, product, notice):
        assert text == f"{row['product']} is sold under Federal Poisons Code Part {row['part']}."
