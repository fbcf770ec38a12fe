"""Both searches meet every constraint, as judged from the text and the trace alone."""

import random
import re
import shutil

import pytest
import village

from nlg_core.sentences.beam import kernel
from nlg_core.sentences.chunker import chunk
from nlg_core.sentences.evolve import population
from nlg_core.sentences.writer import SentenceOptions, SentenceWriter
from nlg_core.settings.sentences import SentenceSettings

SEARCHES = ("beam", "evolve")
FORMS = {verb[0]: set(verb[:4]) | {"eaten"} for verb in village.VERBS}
PAPER = [
    {"words": ["cat"]},
    {"words": ["?"], "at": {"0": "what"}},
    {"words": ["."], "at": {"0": "the"}},
    {"words": ["and", "ate", "ran"]},
    {"words": ["on", "in"]},
    {"words": ["influential", "large", "red"]},
]
TIGHT = {
    "words": ["small", "bakers", "a", "cats"],
    "tokens": [15, 16],
    "chunks": [{"tag": "NP", "words": ["spoon"]}, {"tag": "NP", "words": ["they"]}],
    "ordered": True,
    "chunks_ordered": True,
    "forbid": ["she", "field"],
}


def is_subsequence(tests, items):
    remaining = iter(items)
    return all(any(map(test, remaining)) for test in tests)


def check(request, row, inflects):
    tokens = re.findall(r"\w+|\S", row.text.lower())
    chunks = [(c["tag"], [word.lower() for word in c["words"]]) for c in row.trace["chunks"]]
    assert [word for _, words in chunks for word in words] == tokens
    assert not re.search(r"[A-Z]{2}|<|/", row.text)
    assert len(row.templates) <= len(chunks)
    least, most = request.get("tokens", (3, 20) if inflects else (8, 20))
    assert least <= len(tokens) <= most
    least, most = request.get("chunk_count", (1, 60))
    assert least <= len(chunks) <= most
    assert all(tokens[int(place)] == word for place, word in request.get("at", {}).items())
    assert not set(request.get("forbid", ())) & set(tokens)

    def form_of(word):
        free = inflects and request.get("inflect", True)
        return ({word} | (FORMS.get(word, {village.plural(word)}) if free else set())).__contains__

    def chunk_like(wanted):
        return lambda c: wanted.get("tag", c[0]) == c[0] and set(wanted["words"]) <= set(c[1])

    for tests, items, ordered in (
        (list(map(form_of, request.get("words", []))), tokens, request.get("ordered")),
        (list(map(chunk_like, request.get("chunks", []))), chunks, request.get("chunks_ordered")),
    ):
        assert all(any(map(test, items)) for test in tests)
        assert not ordered or is_subsequence(tests, items)
    assert all(chunk_like(c)(chunks[c["at"]]) for c in request.get("chunks", []) if "at" in c)


def random_request(chance, parse):
    """Constraints that some sentence meets, since they are read off one."""
    tokens = parse(village.Sentence(chance).tree())
    words = [token.text.lower() for token in tokens]
    pieces = [piece for piece in enumerate(chunk(tokens)) if piece[1].tag in ("NP", "VP", "PP")]
    pieces = [(index, piece) for index, piece in pieces if words[piece.head] != "what"]
    single = [i for i, word in enumerate(words) if words.count(word) == 1]
    picked = sorted(chance.sample(single, min(len(single), chance.randint(0, 4))))
    count, slack = len(chunk(tokens)), chance.choice([0, 2, 5])
    request = {
        "words": [words[i] for i in picked],
        "tokens": [max(1, len(words) - slack), len(words) + slack + 1],
        "chunks": [
            {"tag": piece.tag, "words": [words[i] for i in [piece.head] if i in single]}
            | ({"at": index} if chance.random() < 0.4 else {})
            for index, piece in sorted(chance.sample(pieces, chance.randint(0, 2)))
        ],
    }
    optional = {
        "ordered": True,
        "chunks_ordered": True,
        "inflect": False,
        "at": {str(i): words[i] for i in chance.sample(single, 1)},
        "chunk_count": [max(1, count - slack), count + slack + 1],
        "forbid": [word for word in ("she", "a", "field", "with") if word not in words],
    }
    return request | {key: value for key, value in optional.items() if chance.random() < 0.4}


@pytest.mark.parametrize("search", SEARCHES)
def test_random_requests(write, parse, search):
    chance = random.Random(7)
    for _ in range(80):
        request = random_request(chance, parse)
        [row] = write(request, search=search, trace=True)
        if search == "beam" and request["tokens"][1] <= 6 and "copy" in (row.reason or ""):
            continue  # the corpus has "The girls were large.", and the beam adds nothing of them
        assert row.status == "ok", (request, row.reason)
        check(request, row, search == "beam")


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("wanted", PAPER)
def test_the_papers_requests(write, search, wanted):
    [row] = write(wanted, search=search, trace=True)
    check({"tokens": (3, 20)} | wanted, row, inflects=False)


@pytest.fixture(scope="module")
def first_writer(village_bank, tmp_path_factory):
    """The first banks have the links and the models, and none of the corpus's steps."""
    later = shutil.ignore_patterns("steps", "mentions", "frames", "moves", "phrases", "held_out.*")
    bank = shutil.copytree(village_bank, tmp_path_factory.mktemp("first") / "bank", ignore=later)
    return SentenceWriter(bank, SentenceSettings())


def test_a_bank_without_phrases_meets_the_constraints(first_writer, parse):
    chance = random.Random(8)
    for request in [*PAPER, *(random_request(chance, parse) for _ in range(30))]:
        if request != TIGHT:
            [row] = first_writer.write([request], SentenceOptions(trace=True))
            assert row.status == "ok", (request, row.reason)
            check(request, row, inflects=True)


def test_a_bank_without_phrases_meets_a_tight_request(first_writer):
    assert next(first_writer.write([TIGHT], SentenceOptions())).status == "ok"


def test_no_request_compiles_a_search_again(write):
    for wanted in [{}, *PAPER, {"chunks": [{"tag": "PP", "at": 2}], "chunk_count": [4, 8]}]:
        assert all(write(wanted, search=search)[0].text for search in SEARCHES)
    assert len(kernel.search.signatures) == len(population.evolve.signatures) == 1


@pytest.mark.parametrize("search", SEARCHES)
def test_a_phrase_counts_as_its_tokens(write, search):
    request = {"words": ["ice cream"], "at": {"1": "ice cream", "4": "the"}, "tokens": [9, 9]}
    tokens = re.findall(r"\w+|\S", write(request, search=search)[0].text.lower())
    assert (tokens[1:3], tokens[4], len(tokens)) == (["ice", "cream"], "the", 9)


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({"tokens": [9, 3]}, "`tokens` is 9 to 3"),
        ({"words": ["a b", "c"], "tokens": [1, 2]}, "take 3 tokens, but `tokens` allows 2"),
        ({"at": {"20": "cat"}}, 'puts "cat" at token 20, but `tokens` allows only 20'),
        ({"at": {"0": "ice cream", "1": "cat"}}, "they overlap"),
        ({"words": ["cat", "dog"], "ordered": True, "at": {"0": "dog"}}, "no room"),
        ({"words": ["cat", "dog"], "ordered": True, "at": {"3": "dog", "5": "cat"}}, "the order"),
        ({"words": ["Cat"], "forbid": ["cat"]}, "both required and forbidden"),
        ({"chunk_count": [12, 14], "tokens": [8, 10]}, "`chunk_count` asks for 12"),
        ({"chunks": [{"at": 1}, {"at": 1}]}, "two chunks at 1"),
        ({"chunks": [{"at": 5}], "chunk_count": [1, 5]}, "one at 5"),
        ({"chunks": [{"at": 3}, {"at": 2}], "chunks_ordered": True}, "`chunks_ordered`"),
        ({"chunks": [{"tag": "XP"}]}, "XP is not a chunk tag"),
        ({"words": ["run/V"]}, 'V in "run/V" is not a part of speech'),
        ({"word": ["cat"]}, "Did you mean `words`?"),
        ({"words": ["cat"] * 25}, "the limit is 24"),
        ({"tokens": [8, 5000]}, "less than or equal to 60"),
        ({"words": [None]}, "`words.0`"),
        ({"problem": "Line 3 is not JSON."}, "Line 3 is not JSON."),
    ],
)
def test_a_conflict_fails_its_row_and_is_named(write, wanted, reason):
    [row] = write(wanted)
    assert (row.status, row.text, row.score) == ("failed", "", None)
    assert reason in row.reason


def test_a_spreadsheets_cells_mean_the_same_as_json(write):
    cells = {"words": "cat, red door", "ordered": "TRUE", "tokens": "9-12", "at": '{"0": "the"}'}
    typed = {"words": ["cat", "red door"], "ordered": True, "tokens": [9, 12], "at": {"0": "the"}}
    assert write(cells | {"forbid": ""}) == write(typed)
    assert write(typed)[0].status == "ok"
