"""Pronouns, prepositions, adjectives, adverbs, conjunctions and marks."""

from nlg_core.sentences import english
from nlg_core.sentences.beam import grammar
from nlg_core.sentences.beam.affinity import Affinity
from nlg_core.sentences.beam.cast import Cast
from nlg_core.sentences.beam.grammar import ALWAYS, FINITE, FREE, THIRD
from nlg_core.sentences.beam.phrases import ANAPHOR, Phrase, Piece, Stock, one_chunk

_PERSONS = {
    "he": grammar.HE,
    "she": grammar.SHE,
    "it": grammar.IT,
    "they": grammar.THEY,
    "i": grammar.SPEAKER,
    "we": grammar.WE,
    "you": grammar.YOU,
}
# The subjects that need no asking for. The costs even out how often a corpus opens with each.
_UNASKED = {"he": -0.35, "she": 0.15, "they": 0.0}
_UNASKED_QUESTION = -3.0

# Each group's chunk tag, the words that it always has, and those that it has when asked.
_WORDS: dict[str, tuple[str, tuple[str, ...], frozenset[str]]] = {
    "conjunction": ("O", ("and",), english.CONJUNCTIONS),
    "conjunction of nouns": ("O", ("and",), frozenset({"or", "&"})),
    "subordinator": ("SBAR", ("while", "when", "after", "because"), english.SUBORDINATORS),
    "complementiser": ("SBAR", ("that",), english.COMPLEMENTISERS),
    "while": ("PP", ("while", "before", "after"), frozenset({"by", "without", "despite"})),
    "question adverb": ("WADVP", (), english.QUESTION_ADVERBS),
    "question object": ("WNP", (), frozenset({"what", "whom"})),
    "joint": ("O", (), frozenset({";", ":"})),
}


def add_small_words(cast: Cast, affinity: Affinity, stock: Stock, tags: set[str]) -> None:
    """Offer them all. `tags` are the chunk tags that the request asks for."""
    asked = set(cast.requested) | tags & {"!", "(", ")"}
    asked |= {
        word for tag, word in (("WNP", "what"), ("WNP", "which"), ("WADVP", "why")) if tag in tags
    }
    asked |= {"?"} if asked & {"do", "does", "did"} else set()
    for group, (tag, always, when_asked) in _WORDS.items():
        for word in dict.fromkeys([*always, *sorted(asked & when_asked)]):
            stock.add_word(group, "WADVP" if word in english.QUESTION_ADVERBS else tag, word)
    if "?" in asked:  # for when a position leaves room for a word before the auxiliary
        stock.add_word("question adverb", "WADVP", "why", _UNASKED_QUESTION)
        stock.add_word("question object", "WNP", "what", _UNASKED_QUESTION)
    _add_marks(stock, asked)
    _add_pronouns(cast, stock, asked)
    _add_modifiers(cast, affinity, stock)
    for place, entry in cast.of_class("P"):
        chunks = one_chunk("PP", Piece(entry.forms["IN"], "", entry.need))
        stock.add(Phrase(chunks, place, preposition=entry.name[:-2]), {"preposition": FREE})


def _add_marks(stock: Stock, asked: set[str]) -> None:
    closing = "!" if "!" in asked else "."
    marks = {"full stop": closing, "question mark": "?", "comma": ","}
    if asked & {"(", ")"}:
        marks |= {"open bracket": "(", "close bracket": ")"}
    for group, mark in marks.items():
        stock.add_word(group, mark, mark)
    for word in sorted({"and"} | asked & (english.CONJUNCTIONS | {"so"}) - {"nor"}):
        chunks = one_chunk(",", Piece(",")) + one_chunk("O", Piece(word))
        stock.add(Phrase(chunks), {"joint": FREE})


def _add_pronouns(cast: Cast, stock: Stock, asked: set[str]) -> None:
    def add(
        word: str, like: str, groups: dict[str, int], cost: float = 0.0, tag: str = "NP"
    ) -> None:
        place = cast.index[f"{like}/N"]
        stock.add(
            Phrase(one_chunk(tag, Piece(word)), place, cast.entries[place].cost + cost), groups
        )

    for word in sorted(_UNASKED.keys() | asked & english.SUBJECT_PRONOUNS):
        add(word, word, {"subject": _PERSONS[word] * ALWAYS}, _UNASKED.get(word, 0.0))
    for word in sorted(asked & english.OBJECT_PRONOUNS.keys()):
        add(word, english.OBJECT_PRONOUNS[word], {"noun": FREE})
    for word in sorted(asked & english.REFLEXIVES.keys()):
        add(word, english.REFLEXIVES[word], {"noun": _PERSONS[english.REFLEXIVES[word]] * ALWAYS})
    for word, like in (("who", "he"), ("what", "it")):
        if word in asked:
            add(
                word,
                like,
                {"question subject": grammar.SINGULAR * FINITE},
                -2.0 * (word == "what"),
                "WNP",
            )
    for plural, pronoun, persons in ((False, "it", THIRD), (True, "them", grammar.THEY)):
        stock.add(Phrase(one_chunk("NP", Piece(pronoun)), ANAPHOR, -0.8, plural), {"anaphor": FREE})
        for word in sorted(asked & {"that", "which", "who"}):
            phrase = Phrase(one_chunk("WNP", Piece(word)), ANAPHOR, -2.0 * (word == "who"), plural)
            stock.add(phrase, {"relative": persons * FINITE})


def _add_modifiers(cast: Cast, affinity: Affinity, stock: Stock) -> None:
    adverbs = [
        (i, e, Piece(text, tag, e.need))
        for i, e in cast.of_class("R")
        for tag, text in e.forms.items()
    ]
    for place, entry, piece in adverbs:
        stock.add(Phrase(one_chunk("ADVP", piece), place, entry.cost), {"adverb": FREE})
    for place, entry in cast.of_class("J"):
        for tag, text in entry.forms.items():
            adjective = Piece(text, tag, entry.need)
            stock.add(Phrase(one_chunk("ADJP", adjective), place, entry.cost), {"adjective": FREE})
            for other, adverb, piece in (a for a in adverbs if a[1].need not in (-1, entry.need)):
                cost = entry.cost + adverb.cost + affinity.score(place, "preverb", other) - 0.7
                stock.add(
                    Phrase(one_chunk("ADJP", piece, adjective), place, cost), {"adjective": FREE}
                )
