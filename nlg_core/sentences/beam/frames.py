"""A bank's frames and shapes, and the variants of a frame that a request's function words need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nlg_core.sentences import english
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.phrases import Phrase, Word, unpack
from nlg_core.sentences.beam.shapes import Move

# A requested function word takes the place of the commonest of its class.
_STAND_INS = (
    (english.PREPOSITIONS, "in", "IN"),
    (english.SUBORDINATORS, "because", "IN"),
    (english.CONJUNCTIONS, "and", "CC"),
    (english.MODALS, "can", "MD"),
    (english.DETERMINERS - {"the"}, "the", "DT"),
    (english.POSSESSIVES, "the", "DT"),
    (english.SUBJECT_PRONOUNS, "he", "PRP"),
    ({*english.OBJECT_PRONOUNS, *english.REFLEXIVES}, "him", "PRP"),
    (english.QUESTION_ADVERBS, "why", "WRB"),
    ({"who", "whom", "which"}, "what", "WP"),
    ({"!"}, ".", "."),
)


class Origin(NamedTuple):
    """A phrase as a sentence of the corpus has it, with the template of each chunk."""

    phrase: Phrase
    template_ids: list[str]
    source_id: str


class Offer(NamedTuple):
    """A phrase that a sentence may use. As a frame, its content words are yet to be replaced."""

    phrase: Phrase
    origin: Origin | None = None


def read_frames(bank: SentenceBank) -> list[Offer]:
    """The commonest frames of each slot. A bank of format 1 has none."""
    table = bank.table("frames")
    rows = zip(table.get("packed", ()), table.get("source_id", ()), strict=True)
    frames = []
    for packed, source in _among_steps(bank) if "step" in table else rows:
        templates, text = packed.split(b"\n")
        phrase = unpack(text)
        frames.append(Offer(phrase, Origin(phrase, templates.decode().split(), source.decode())))
    return frames


def _among_steps(bank: SentenceBank) -> Iterator[tuple[bytes, bytes]]:
    """The frames of a bank that stores every phrase of its corpus, and points to some."""
    steps, phrases = bank.table("steps"), bank.table("phrases")
    for step in bank.table("frames")["step"]:
        start, end = phrases["ends"][steps["phrase"][step] :][:2]
        yield phrases["bytes"][start:end].tobytes(), steps["source_id"][step]


def read_moves(bank: SentenceBank) -> list[tuple[Move, int]]:
    """The moves that the corpus attests, and how often."""
    table = bank.table("moves")
    columns = [table[name].tolist() for name in ("state", "slot", "after", "uses") if table]
    rows = zip(*columns, strict=True)
    return [((one.decode(), slot.decode(), two.decode()), n) for one, slot, two, n in rows]


class Frames:
    """A bank's frames, by their preposition. Those of "in" also serve for every other."""

    def __init__(self, frames: Iterable[Offer]) -> None:
        self._own: dict[str, list[Offer]] = defaultdict(list)
        for frame in frames:
            relation = frame.phrase.relation
            self._own[relation if relation in english.PREPOSITIONS else ""] += _with_owners(frame)
        self._led_by = cache(self._find_led_by)

    def select(self, prepositions: Iterable[str]) -> list[Offer]:
        """The frames that have no preposition, or one of these."""
        return [*self._own[""], *(one for p in sorted(prepositions) for one in self._led_by(p))]

    def _find_led_by(self, preposition: str) -> list[Offer]:
        found: dict[tuple[str, ...], Offer] = {}
        for one in (*self._own[preposition], *with_function_words(self._own["in"], [preposition])):
            if one.phrase.relation == preposition:
                found.setdefault((one.phrase.slot, *one.phrase.frame), one)
        return list(found.values())


def _with_owners(frame: Offer) -> list[Offer]:
    """The frame, and if it has "his", the same with "her" and "their"."""
    places = [place for place, word in enumerate(frame.phrase.words) if word.text == "his"]
    others = (frame.phrase.replace(i, Word(o, "PRP$")) for i in places for o in ("her", "their"))
    return [frame, *(Offer(phrase, frame.origin) for phrase in others)]


def with_function_words(frames: Sequence[Offer], wanted: Iterable[str]) -> list[Offer]:
    """The frames, and their variants with the function words that they lack."""
    found = list(frames)
    for text in sorted(wanted):
        key = text.split()[-1]
        stand_ins = {(old, tag) for words, old, tag in _STAND_INS if key in words}
        for phrase, origin in list(found) if stand_ins else ():
            for place, word in enumerate(phrase.words):
                if word[:2] in stand_ins and word.text != text and _suits(text, word, phrase):
                    tag = "PRP$" if word.tag == "DT" and text in english.POSSESSIVES else word.tag
                    lexeme = f"{english.OBJECT_PRONOUNS.get(text, text)}/N" * (tag == "PRP")
                    new = Word(text, tag, lexeme or word.lexeme)
                    found.append(Offer(phrase.replace(place, new), origin))
    return found


def _suits(text: str, word: Word, phrase: Phrase) -> bool:
    if word.text == "in":
        return phrase.relation == "in"
    if " " in text:
        return False
    plural = phrase.words[phrase.head].tag == "NNS"
    barred = english.SINGULAR_DETERMINERS if plural else english.PLURAL_DETERMINERS
    return word.tag != "DT" or text not in barred


def in_brackets(phrase: Phrase) -> Phrase:
    """A phrase between brackets, each of which is a chunk."""
    return phrase._replace(
        chunks=(("(", 1), *phrase.chunks, (")", 1)),
        words=(Word("(", "-LRB-"), *phrase.words, Word(")", "-RRB-")),
        first=phrase.first + 1,
        head=phrase.head + 1,
    )
