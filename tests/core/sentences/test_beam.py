import random
import re
from itertools import combinations

import pytest
import treebank
import village

import nlg_core
from nlg_core.sentences.writer import SentenceOptions

NOUNS = sorted({noun for verb in village.VERBS for noun in verb[4].split()} | set(village.PEOPLE))


def words(row):
    return re.findall(r"\w+", row.text.lower())


@pytest.fixture(scope="module")
def rows(write):
    chance = random.Random(3)
    requests = [[chance.choice(village.VERBS)[0], *chance.sample(NOUNS, 2)] for _ in range(30)]
    requests += [[*request, "?"] for request in requests[:10]]
    return [row for request in requests for row in write({"words": request}, top=2, trace=True)]


def test_sentences_are_finished(rows):
    for row in rows:
        assert re.fullmatch(r"[A-Z][a-z ,]+[a-z][.?]", row.text), row.text
        assert not re.search(r"(?i)\ba [aeiou]|\ban [^aeiou]|\b(\w+) \1\b", row.text), row.text


def test_a_subject_and_a_finite_verb_agree(rows):
    singular = {"is", "was", "has", "does"} | {verb[1] for verb in village.VERBS}
    plural = {"are", "were", "have", "do"} | {verb[0] for verb in village.VERBS} - {"read"}
    either = {"did", "had", "can", "could"} | {verb[2] for verb in village.VERBS}
    for row in rows:
        first = {}
        for chunk in row.trace["chunks"]:
            first.setdefault(chunk["tag"], chunk["words"])
        subject, verb = first["NP"][-1], first["VP"][0]
        many = subject == "they" or subject.endswith("s")
        assert verb in either | (plural if many else singular), row.text


def test_keywords_go_where_the_corpus_has_them(write):
    assert re.search(
        r"kick\w* (\w+ ){1,2}balls? (on \w+ road )?in (\w+ ){1,2}field",
        write({"words": ["field", "ball", "kick"]})[0].text,
    )
    assert re.search(
        r"(eat\w*|ate) (\w+ ){1,2}cakes? with (\w+ ){1,2}spoon",
        write({"words": ["spoon", "cake"]})[0].text,
    )


def test_a_request_can_fix_a_form(write):
    assert "ran" in words(write({"words": ["run/VBD", "field"]})[0])
    assert "carry" in words(write({"words": ["carry", "box"], "inflect": False})[0])
    assert "carries" in words(write({"words": ["carries", "box"]})[0])
    assert re.search(r"(to|can|could) run\b", write({"words": ["run/VB"]})[0].text)
    [row] = write({"words": ["paint/NN", "carry"]}, trace=True)
    assert [c["tag"] for c in row.trace["chunks"] if "paint" in c["words"]] == ["NP"]


@pytest.mark.parametrize(
    ("keywords", "pattern"),
    [
        (["ice cream", "eat"], r"\b(an|the|his|her|their) ice cream"),
        (["Ada Lovelace", "read"], r"^Ada Lovelace (is |was )?read"),
        (["3", "apple"], r"\b3 apples"),
        (["1", "apple"], r"\b1 apple\b"),
        (["1,000", "farmer", "walk"], r"\b1,000 farmers"),
        (["1,000 farmers", "walk"], r"^(The )?1,000 farmers (walk\b|walked|are|were)"),
        ("1,000 farmers, walk", r"\b1,000 farmers"),
        (["1843", "sleep"], r"in 1843"),
        (["zibble", "carry"], r"(?i)\b(a|the|his|her|their) zibble"),
        (["glorp/VBZ", "farmer"], r"glorp"),
        (["scissors", "red"], r"(?i)^(?!.*(scissorses|\ban? (red )?scissors|scissors (is|was)))"),
        (["not", "sleep"], r"\b(did|does|do|is|are|was|were) not sleep"),
        (["why", "?", "run"], r"^Why (did|does|do|is|are|was|were) .*\?$"),
        (["what", "?", "eat"], r"^What (did|does|do|is|are|was|were) .* eat.*\?$"),
        (["run", "!"], r"!$"),
    ],
)
def test_kinds_of_keyword(write, keywords, pattern):
    assert re.search(pattern, write({"words": keywords})[0].text)


@pytest.mark.parametrize(("owner", "possessive"), [("girl", "her"), ("boy", "his")])
def test_a_possessive_agrees_with_its_owner(write, owner, possessive):
    places = {"0": "an", "1": "old", "2": owner, "3": "carried", "5": "box"}
    [row] = write({"at": places, "tokens": [7, 7], "forbid": ["a", "the"]})
    assert row.text == f"An old {owner} carried {possessive} box."


def test_a_forbidden_word_is_forbidden_in_every_form(write):
    [row] = write({"words": ["cake", "spoon"], "forbid": ["eat", "the"]})
    assert row.status == "ok"
    assert not {"eat", "eats", "ate", "eating", "eaten", "the"} & set(words(row))


@pytest.mark.parametrize("search", ["beam", "evolve"])
def test_top_gives_new_sentences_that_really_differ(write, search):
    found = write({"words": ["ball", "kick"]}, top=4, search=search)
    assert [row.rank for row in found] == [1, 2, 3, 4]
    assert [row.score for row in found] == sorted((row.score for row in found), reverse=True)
    plain = {"the", "a", "an", "he", "she", "they"}
    for one, other in combinations(found, 2):
        first, second = ([word for word in words(row) if word not in plain] for row in (one, other))
        shared = set(first) & set(second)
        reordered = sorted(shared, key=first.index) != sorted(shared, key=second.index)
        assert reordered or len(set(first) ^ set(second)) >= 2
    assert not {row.text for row in found} & set(map(treebank.text, village.trees()))


@pytest.mark.parametrize("search", ["beam", "evolve"])
def test_top_does_not_change_the_best_sentence(write, search):
    for keywords in (["ball", "kick"], ["sailor", "egg", "barn"], ["door"], ["cat", "?"]):
        best, *_ = write({"words": keywords}, top=12, search=search)
        assert [best] == write({"words": keywords}, search=search)


def test_joined_verbs_have_one_aspect(write):
    for verb, other in combinations([verb[0] for verb in village.VERBS[:5]], 2):
        [row] = write({"words": [verb, "and", other], "forbid": ["because"]}, trace=True)
        tags = [chunk["tag"] for chunk in row.trace["chunks"]]
        verbs = [chunk["words"][-1] for chunk in row.trace["chunks"] if chunk["tag"] == "VP"]
        if tags[tags.index("O") + 1] == "VP":
            assert len({word.endswith("ing") for word in verbs}) == 1, row.text


def test_a_corpus_of_orders_gives_orders(tmp_path):
    nlg_core.build(village.make_project(tmp_path, sentences=village.orders()))
    requests = [{"words": [verb[0], verb[5].split()[-1]]} for verb in village.VERBS]
    with nlg_core.Mill(tmp_path) as mill:
        openings = {words(row)[0] for row in mill.sentences(requests)}
    assert openings <= {verb[0] for verb in village.VERBS}


def test_a_traced_chunk_is_its_sources_with_the_words_that_it_names_replaced(rows):
    chunks = [chunk for row in rows for chunk in row.trace["chunks"] if chunk["template"]]
    assert any(chunk["replaced"] for chunk in chunks)
    for chunk in chunks:
        source = re.findall(r"\w+|\S", re.sub(r"\ban\b", "a", chunk["source"]["text"].lower()))
        said = ["a" if word == "an" else word for word in chunk["words"]]
        spans = (source[i : i + len(said)] for i in range(len(source) - len(said) + 1))
        changes = ([old for old, new in zip(s, said, strict=True) if old != new] for s in spans)
        assert len(chunk["template"].split()) == len(said)
        assert "<person>" in chunk["replaced"] or chunk["replaced"] in changes, chunk


@pytest.mark.parametrize("keywords", ["1,000 sailors", "1,000, sailors"])
def test_a_number_with_a_comma_is_one_keyword(write, keywords):
    [row] = write({"words": keywords})
    assert "1,000" in row.text and "sailors" in row.text


def test_a_corpus_sentence_is_never_the_answer(write):
    text = next(text for text in map(treebank.text, village.trees()) if text.count(" ") == 4)
    tokens = re.findall(r"\w+|\S", text)
    [row] = write({"at": dict(enumerate(tokens)), "tokens": [6, 6]})
    assert (row.status, "copy" in row.reason) == ("failed", True)


def test_the_trace_accounts_for_the_sentence(rows):
    corpus = set(map(treebank.text, village.trees()))
    for row in rows:
        trace = row.trace
        assert sum(trace["score"].values()) == pytest.approx(row.score, abs=1e-3)
        assert [
            chunk["template_id"] for chunk in trace["chunks"] if chunk["template"]
        ] == row.templates
        assert all(c["source"]["text"] in corpus for c in trace["chunks"] if c["template"])
        assert all(bool(link["source"]) == bool(link["passages"]) for link in trace["links"])
        assert any(link["relation"] in ("subject", "object", "is") for link in trace["links"])


def test_from_text_keeps_the_content_words_in_order(write):
    text = "The old farmer carried a basket to Market Harborough."
    [row] = write({"from_text": text}, trace=True)
    assert row.trace["request"]["words"] == [
        "old",
        "farmer",
        "carried",
        "basket",
        "Market Harborough",
    ]
    assert re.search(r"(?i)old.*farmer.*carried.*basket.*Market Harborough", row.text)
    assert row.text != text
    assert re.fullmatch(r"What .*eat.*\?", write({"from_text": "What did the boy eat?"})[0].text)


@pytest.mark.parametrize("search", ["beam", "evolve"])
def test_a_sentence_depends_on_its_request_and_seed_alone(village_writer, write, search):
    batch = [{"words": ["dog", "walk"]}, {"tokens": [3, 1]}, {"id": 7, "words": ["door"]}]
    found = list(village_writer.write(batch, SentenceOptions(search)))
    assert [(row.id, row.status) for row in found] == [("1", "ok"), ("2", "failed"), ("7", "ok")]
    assert found[2].text == write({"words": ["door"]}, search=search)[0].text
    assert len({write({}, search=search, seed=seed)[0].text for seed in range(6)}) > 1
