import pytest


def test_words_and_flags_make_one_request(shop_sentences, phrasemill):
    flags = ("--at", "0=the", "--tokens", "5-9", "--ordered", "--no-inflect", "--forbid", "people")
    (row,) = phrasemill("sentence", "shop", "items", *flags).rows
    words = row["text"].lower().rstrip(".").split()
    assert words[0] == "the" and words.index("shop") < words.index("items") and len(words) <= 8
    assert list(row) == [
        *("id", "text", "status", "reason", "score", "templates", "bank"),
        *("confidence", "warnings"),
    ]


def test_top_adds_ranks(shop_sentences, phrasemill):
    rows = phrasemill("sentence", "shop", "--tokens", "4-12", "--top", 2).rows
    assert [(row["id"], row["rank"]) for row in rows] == [("1", 1), ("1", 2)]


def test_a_bad_request_fails_alone(shop_sentences, phrasemill):
    good = '"words": ["shop"], "tokens": [4, 12]'
    (shop_sentences / "requests.jsonl").write_text(f'{{"id": "a", {good}}}\nnonsense\n{{{good}}}\n')
    outcome = phrasemill("sentence", "--batch", "requests.jsonl")
    assert outcome.code == 1
    assert [(row["id"], row["status"]) for row in outcome.rows] == [
        ("a", "ok"),
        ("2", "failed"),
        ("3", "ok"),
    ]


def test_plot_draws_the_evolution(shop_sentences, phrasemill):
    assert phrasemill("sentence", "shop", "--plot", "fitness.png").code == 0
    assert (shop_sentences / "fitness.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("sentence",), "Give some words"),
        (("sentence", "cat", "--batch", "a.jsonl"), "go in the file"),
        (("sentence", "--batch", "a.jsonl"), "no file of requests"),
        (("sentence", "--batch", "records.csv"), "one request a line"),
        (("sentence", "cat", "--tokens", "many"), "such as 8-20"),
        (("sentence", "cat", "--plot", "a.png", "--search", "beam"), "only --search evolve"),
        (("sentence", "cat", "--out", "{id}.md"), "{id}"),
        (("report", "records.csv"), "writes sentences, not reports"),
    ],
)
def test_a_wrong_call_exits_2(shop_sentences, phrasemill, arguments, message):
    outcome = phrasemill(*arguments)
    assert (outcome.code, message in outcome.err) == (2, True), outcome.err
