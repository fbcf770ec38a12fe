"""Adapt the corpus's phrases to a request, by swapping a word for another of the same kind."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from nlg_core.sentences import english
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.phrases import Phrase, Word
from nlg_core.sentences.beam.readings import Reading
from nlg_core.sentences.beam.retrieval import Offer, Stretch
from nlg_core.sentences.beam.vetting import Vetting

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
_MOST_FILLINGS = 8  # of one frame around one head

_Guest = tuple[Reading, Word]


def swap(offer: Offer, place: int, word: Word) -> Offer:
    """The offer with another word at one place."""
    replaced = (*offer.replaced, (place, offer.phrase.words[place].text))
    return Offer(offer.phrase.replace(place, word), *offer[1:5], replaced)


def adapt_stretch(lexicon: Lexicon, stretch: Stretch) -> Iterator[Offer]:
    """A stretch's phrases, with the keyword wherever the word that it was retrieved by stood."""
    reading, name = stretch.reading, lexicon.name(stretch.lexeme)
    words = {word.blank: word for word in reading.words}
    for offer in stretch.offers:
        if stretch.lexeme != reading.number:
            context = [reading.number if n == stretch.lexeme else n for n in offer[1:3]]
            offer = Offer(offer.phrase, context[0], context[1], offer.trust, offer.step)
        for place, word in enumerate(offer.phrase.words):
            if word.lexeme == name and (new := words.get(word.blank, word)) != word:
                offer = swap(offer, place, new)
        yield offer


def with_function_words(frames: Sequence[Offer], wanted: Iterable[str]) -> list[Offer]:
    """The frames, and their variants with the function words that they lack."""
    found = list(frames)
    for text in sorted(wanted):
        key = text.split()[-1]
        stand_ins = {(old, tag) for words, old, tag in _STAND_INS if key in words}
        for offer in list(found) if stand_ins else ():
            for place, word in enumerate(offer.phrase.words):
                if word[:2] in stand_ins and word.text != text and _suits(text, word, offer.phrase):
                    tag = "PRP$" if word.tag == "DT" and text in english.POSSESSIVES else word.tag
                    lexeme = f"{english.OBJECT_PRONOUNS.get(text, text)}/N" * (tag == "PRP")
                    found.append(swap(offer, place, Word(text, tag, lexeme or word.lexeme)))
    return found


def _suits(text: str, word: Word, phrase: Phrase) -> bool:
    if word.text == "in":
        return phrase.relation == "in"
    if " " in text:
        return False
    plural = phrase.words[phrase.head].tag == "NNS"
    barred = english.SINGULAR_DETERMINERS if plural else english.PLURAL_DETERMINERS
    return word.tag != "DT" or text not in barred


def fill_frames(
    frames: Iterable[Offer], guests: Sequence[Reading], vetting: Vetting
) -> Iterator[Offer]:
    """Each frame with guests in all of its blanks. A frame with no blank stands as it is."""
    by_blank: dict[str, list[_Guest]] = defaultdict(list)
    for guest in guests:
        for word in guest.words:
            by_blank[word.blank].append((guest, word))
    for frame in frames:
        places, blanks = _blanks(frame.phrase)
        if not all(blank in by_blank for blank in blanks):
            continue
        for filling in _fillings(frame.phrase, places, [by_blank[b] for b in blanks], vetting):
            offer = frame
            for place, (guest, word) in zip(places, filling, strict=True):
                offer = swap(offer, place, word)
                if guest.particle:
                    offer = swap(offer, len(frame.phrase.words) - 1, Word(guest.particle, "RP"))
            yield offer


@lru_cache(1 << 13)
def _blanks(frame: Phrase) -> tuple[list[int], list[str]]:
    """The places of a frame's content words, the head's first, and what each takes."""
    places = [place for place, word in enumerate(frame.words) if word.is_content]
    places.sort(key=lambda place: place != frame.head)
    return places, [frame.words[place].blank for place in places]


def _fillings(
    frame: Phrase, places: list[int], options: list[list[_Guest]], vetting: Vetting
) -> Iterator[tuple[_Guest, ...]]:
    """No need comes twice in a phrase, nor any filler."""
    if frame.head not in places:
        yield from product(*options)
        return
    for guest, head in options[0]:
        if guest.suits(frame.relation) and vetting.can_host(frame, head):
            others = [
                [(g, w) for g, w in option if vetting.can_modify(w, head)] for option in options[1:]
            ]
            fillings = product([(guest, head)], *others)
            distinct = (
                one
                for one in fillings
                if len({g.need if g.need >= 0 else g.name for g, _ in one}) == len(one)
            )
            yield from islice(distinct, _MOST_FILLINGS)


def in_brackets(offer: Offer) -> Offer:
    """A phrase between brackets, each of which is a chunk."""
    phrase = offer.phrase
    bracketed = phrase._replace(
        chunks=(("(", 1), *phrase.chunks, (")", 1)),
        words=(Word("(", "-LRB-"), *phrase.words, Word(")", "-RRB-")),
        first=phrase.first + 1,
        head=phrase.head + 1,
    )
    return Offer(bracketed, *offer[1:4])
