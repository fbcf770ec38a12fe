"""Fill the frames with a request's words, wherever they are grammatical and say nothing more."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, product

from nlg_core.corpus.articles import article
from nlg_core.sentences import english
from nlg_core.sentences.beam.fillers import THING_BELOW
from nlg_core.sentences.beam.frames import Offer, in_brackets, with_function_words
from nlg_core.sentences.beam.phrases import Phrase, Word, inner_link
from nlg_core.sentences.beam.readings import Reading
from nlg_core.sentences.beam.vocabulary import Vocabulary
from nlg_core.sentences.constraints import Need
from nlg_core.sentences.spelling import NUMBER
from nlg_core.sentences.templates import MARK_TAGS

_DESCRIBING = ("quality", "kind", "complement")  # the roles that say what the subject is
_MOST_FILLINGS = 8  # of one frame around one head
_DETERMINERS = 3  # a noun's commonest, which are all that it has without the stock
_MASS = 0.2  # the share of a singular's uses that are bare, from which it needs no article

_Guest = tuple[Reading, Word]


def make_offers(frames: Sequence[Offer], vocabulary: Vocabulary) -> list[Offer]:
    """The phrases of one search, or none if it has no place for some requested word."""
    request, reach = vocabulary.request, vocabulary.reach
    asked = vocabulary.requested | ({chunk.tag for chunk in request.chunks} & {"!", "(", ")"})
    frames = with_function_words(frames, asked - english.PREPOSITIONS)
    filler = _FrameFiller(vocabulary)
    found: dict[Phrase, Offer] = {}
    for frame, origin in frames:
        for phrase in filler.fill(frame):
            found.setdefault(phrase, Offer(phrase, origin))
    offers = list(found.values())
    if {"(", ")"} & asked:
        offers += [Offer(in_brackets(phrase)) for phrase in found if phrase.slot == "adjunct"]
    placed = 0
    for word in {word for offer in offers for word in offer.phrase.words}:
        placed |= vocabulary.entry(word).needs
    loose = [_loose(need) for i, need in enumerate(request.needs) if not placed >> i & 1]
    return offers + loose if reach.anything or not loose else []


class _FrameFiller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._lexicon = vocabulary, vocabulary.lexicon
        self._entry, self._reach = vocabulary.entry, vocabulary.reach
        self._guests: dict[str, list[_Guest]] = defaultdict(list)
        for guest in (*vocabulary.keywords, *vocabulary.fillers, *vocabulary.neutral):
            for word in guest.words:
                if self._entry(word).allowed:
                    self._guests[word.blank].append((guest, word))
        self._nouns = sum({1 << one.need for one in vocabulary.keywords if "NNS" in one.forms})
        self._modifiers, self._relations = cache(self._find_modifiers), cache(self._find_relations)
        self._usual_determiners = cache(self._find_usual_determiners)
        self._asks_determiner = bool(vocabulary.requested & {"the", *english.POSSESSIVES})

    def fill(self, frame: Phrase) -> Iterator[Phrase]:
        """The frame with words in all of its blanks. A frame with no blank stands as it is."""
        places, fixed = _blanks(frame)
        if not all(frame.words[place].blank in self._guests for place in places):
            return
        if not all(self._can_stay(word, frame) for word in fixed):
            return
        if frame.head not in places:
            yield from [] if places else [frame]  # nothing would link another word to the sentence
            return
        for guest, head in self._guests.get(frame.words[frame.head].blank, ()):
            if not self._can_head(frame, guest, head):
                continue
            others = [self._modifiers(head, frame.words[place].blank) for place in places[1:]]
            for filling in islice(product([(guest, head)], *others), _MOST_FILLINGS):
                if len({g.need if g.need >= 0 else g.name for g, _ in filling}) == len(filling):
                    yield from self._filled(frame, places, filling)

    def _filled(self, frame: Phrase, places: list[int], filling: Sequence[_Guest]) -> list[Phrase]:
        words = list(frame.words)
        for place, (guest, word) in zip(places, filling, strict=True):
            words[place] = word
            if guest.particle:
                words[-1] = Word(guest.particle, "RP")
        for place, word in enumerate(words[:-1]):
            if word.text in ("a", "an"):
                words[place] = Word(article(words[place + 1].text), "DT")
                if not self._entry(words[place]).allowed:
                    return []
        return [frame._replace(words=tuple(words))]

    def _can_stay(self, word: Word, frame: Phrase) -> bool:
        """Whether a frame's own function word may be said."""
        entry = self._entry(word)
        is_stump = word.tag == "MD" or (word.tag in ("JJ", "RB", "IN", "DT") and not entry.needs)
        if is_stump and frame.head >= 0 and frame.words[frame.head] == word:
            return False  # "as others would" and "they are near" leave the rest unsaid
        if word.text == "," and frame.slot == "joint":
            return False  # the slot can open a sentence
        if frame.role == "gerund" and word.text in english.PREPOSITIONS and not entry.needs:
            return False  # "by" and "for" claim a means or a purpose
        if word.tag == "PRP$" and frame.role == "subject" and not entry.needs:
            return False  # nobody has been named yet
        if word.tag == "RP":
            return True  # the verb brings its own
        return entry.allowed and (word.tag != "PRP" or frame.role == "subject" or entry.needs > 0)

    def _can_head(self, frame: Phrase, guest: Reading, head: Word) -> bool:
        needs, anything = self._entry(head).needs, self._reach.anything
        if head.tag in ("NN", "NNS") and not self._suits_determiner(frame, head):
            return False
        if needs:  # a number counts the keyword that follows it
            return anything or head.lexeme != f"{NUMBER}/N" or not needs << 1 & self._nouns
        if guest in self._vocabulary.neutral:
            return frame.slot == "subject"
        if frame.role in _DESCRIBING or (frame.role == "subject" and not anything):
            return False
        if frame.role == "early":  # "In addition" and "also" hark back to another sentence
            return anything
        return guest.word_class != "N" or frame.relation in self._relations(guest.name)

    def _suits_determiner(self, frame: Phrase, head: Word) -> bool:
        """A singular goes bare only if it is a mass noun, or in a set phrase: "on foot"."""
        determiner, uses = frame.determiner, self._lexicon.noun_uses(head.lexeme)
        kind = determiner, head.tag == "NNS"
        usual = (("the", False), ("a", False), *self._usual_determiners(head.lexeme))
        if not (self._reach.stock or kind in usual or determiner is None or self._is_set(head)):
            return False
        if head.tag == "NNS" or determiner != "":
            return determiner != "a" or head.tag == "NN"
        singulars = sum(n for (_, plural), n in uses.articles.items() if not plural)
        free = uses.articles["", False] - uses.bare_after.total()
        return free >= _MASS * singulars + 2 or uses.bare_after[frame.relation] >= 2

    def _is_set(self, head: Word) -> bool:
        """Whether the request leaves no choice of its number, or may want a determiner."""
        reading = self._entry(head).reading
        return self._asks_determiner or (reading is not None and len(reading.forms) == 1)

    def _find_usual_determiners(self, noun: str) -> list[tuple[str, bool]]:
        articles = self._lexicon.noun_uses(noun).articles
        return [kind for kind, _ in articles.most_common(_DETERMINERS)]

    def _find_relations(self, filler: str) -> set[str]:
        """The relations by which a filler can depend on the request's other words."""
        words = (*self._vocabulary.keywords, *self._vocabulary.fillers)
        links = self._lexicon.governors(filler)
        heads = {self._lexicon.number(one.name) for one in words}
        pairs = zip(links.relation.tolist(), links.other.tolist(), strict=True)
        used = {relation for relation, head in pairs if head in heads}
        found = {name for name, number in self._lexicon.relations.items() if number in used}
        anywhere = {"subject", "object", "in", "with", "of", *self._vocabulary.requested}
        return found | anywhere if self._reach.anything else found

    def _find_modifiers(self, head: Word, blank: str) -> list[_Guest]:
        return [one for one in self._guests.get(blank, ()) if self._can_modify(one[1], head)]

    def _can_modify(self, word: Word, head: Word) -> bool:
        own, above = self._entry(word).needs, self._entry(head).needs
        if word.tag == "CD":
            agrees = head.tag == ("NN" if word.text.lower() in ("1", "one") else "NNS")
            return agrees and (self._reach.anything or bool(above & own << 1))
        if own and word.tag[:2] in ("JJ", "RB"):
            return True
        if not own and (" " in head.text or self._lexicon.animacy(head.lexeme) >= THING_BELOW):
            return False  # a requested phrase is whole, and nobody is described unasked
        if word.tag[:2] in ("NN", "VB") and not (own and above):
            return False  # "wave plates" aren't waves, and "had to cross" isn't "crossed"
        return self._lexicon.link(*inner_link(word, head))[0] > 0


@lru_cache(1 << 13)
def _blanks(frame: Phrase) -> tuple[list[int], list[Word]]:
    """The places of a frame's content words, the head's first, and its other words."""
    places = [place for place, word in enumerate(frame.words) if word.is_content]
    places.sort(key=lambda place: place != frame.head)
    return places, [word for word in frame.words if not word.is_content]


def _loose(need: Need) -> Offer:
    """A word that no shape has a place for, such as a symbol, to stand after the clause."""
    tag = need.text if need.text in MARK_TAGS else "O"
    text = need.key if need.key in english.FUNCTION_TAGS else need.text
    word = Word(text, need.default_tag or "SYM")
    return Offer(Phrase("loose", "", "", ((tag, 1),), (word,), -1, -1))
