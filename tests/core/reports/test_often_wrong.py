"""Model-written notices in which a place or a phrase looks sound from close by, and is not."""

import random

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core


def write(folder, make_record, make_text):
    records = [make_record(random.Random(seed)) for seed in range(1000, 1040)]
    with nlg_core.Mill(build_project(folder, history(make_record, make_text, 400))) as mill:
        return with_texts(mill, records, "rank") + with_texts(mill, records, "random")


PIERS = ["North", "Ferry", "Ocean", "Customs"]
VALUES = {
    "numbered": lambda chance: f"Pier {chance.randint(11, 99)}",
    "numbered, after another field": lambda chance: (
        f"{chance.choice(PIERS)} {chance.randint(11, 99)}"
    ),
    "named": lambda chance: f"Port {made_up_name(chance)}",
    "figure": lambda chance: chance.randint(11, 999),
    "figure in a narrow range": lambda chance: chance.randint(90, 110),
}


@pytest.mark.parametrize(("wrong", "said"), [(0.02, True), (0.2, False)])
@pytest.mark.parametrize("kind", VALUES)
def test_a_field_is_printed_only_if_its_place_seldom_has_another_value(tmp_path, kind, wrong, said):
    def flight(chance):
        return {
            "airline": f"{made_up_name(chance)} Air",
            "planned": VALUES[kind](chance),
            "passengers": chance.randint(1001, 3999),
        } | {f"{side}_pier": chance.choice(PIERS) for side in ("home", "away", "spare")}

    def sentences(row):
        carried = f"{row['airline']} carried {row['passengers']} passengers."
        return [carried, f"The flight was switched to {row['planned']}."]

    def notice(row, chance):
        other = {"planned": VALUES[kind](chance)} if chance.random() < wrong else {}
        return " ".join(sentences(row | other))

    for row, text in write(tmp_path, flight, notice):
        assert text == " ".join(sentences(row)[: 1 + said])


def product(chance):
    return {"product": f"{made_up_name(chance)} Spray", "part": chance.randint(11, 99)} | {
        "price": chance.randint(101, 399)
    }


def test_a_long_phrase_keeps_the_noun_of_its_article(tmp_path):
    def notice(row, chance):
        rule = f"Federal Poisons Code Part {row['part']}"
        kind = chance.choice(["garden", "farm", "household", "marine", "forest", "dairy"])
        noun = chance.choice(["weedkiller", "bait", "fumigant", "dip", "solvent", "dust"])
        ends = [f"as a {rule} {kind} {noun}", f"as a {kind} {noun} under {rule}", f"under {rule}"]
        return f"{row['product']} is sold {chance.choice(ends)}. It costs ${row['price']}."

    for row, text in write(tmp_path, product, notice):
        assert f"costs ${row['price']}." in text
        assert "sold as a" not in text


OTHERS = ["tenant", "plumber", "courier", "visitor", "cleaner", "guard", "driver", "nurse", "baker"]
CLAIMS = {
    "denied": ("The supply was restored", lambda _: "The supply was not restored"),
    "noun": (
        "The fault was reported by the owner",
        lambda chance: f"The fault was reported by the {chance.choice(OTHERS)}",
    ),
    "name": (
        "The site was inspected by Obi",
        lambda chance: f"The site was inspected by {made_up_name(chance)}",
    ),
    "figure": ("Work ended with 2 crews", lambda c: f"Work ended with {c.randint(3, 30)} crews"),
}


@pytest.mark.parametrize(("wrong", "said"), [(0.005, True), (0.08, False)])
@pytest.mark.parametrize("kind", CLAIMS)
def test_a_usual_claim_is_made_only_if_texts_all_but_never_say_otherwise(
    tmp_path, kind, wrong, said
):
    usual, other = CLAIMS[kind]

    def outage(chance):
        site = f"{made_up_name(chance)} House"
        return {"site": site, "flats": chance.randint(101, 399), "hours": chance.randint(11, 99)}

    def notice(row, chance):
        claim = other(chance) if chance.random() < wrong else usual
        return f"{row['site']} has {row['flats']} flats. {claim} after {row['hours']} hours."

    for row, text in write(tmp_path, outage, notice):
        assert text.startswith(f"{row['site']} has {row['flats']} flats.")
        assert (usual in text) == said
