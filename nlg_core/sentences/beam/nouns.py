"""Noun phrases: the shapes that the corpus gives each noun, and those that keywords call for."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from nlg_core.corpus import dictionary
from nlg_core.sentences import english
from nlg_core.sentences.beam import grammar, weights
from nlg_core.sentences.beam.affinity import Affinity
from nlg_core.sentences.beam.cast import Cast
from nlg_core.sentences.beam.grammar import ALWAYS, ANYONE, FREE
from nlg_core.sentences.beam.lexicon import AGENT_ENDING, PERSON_FROM, Lexicon, ShapeCount
from nlg_core.sentences.beam.phrases import Phrase, Piece, Stock, one_chunk
from nlg_core.sentences.beam.readings import Entry
from nlg_core.sentences.spelling import YEAR

# How often a noun of which nothing is known takes each article, in the singular and the plural.
_USUAL = {
    ("the", False): 0.4,
    ("a", False): 0.25,
    ("its", False): 0.05,
    ("", False): 0.01,
    ("the", True): 0.08,
    ("its", True): 0.02,
    ("", True): 0.15,
}
_PRIOR = 3.0
_OWNERS = {"his": grammar.HE, "her": grammar.SHE, "their": grammar.THEY, "its": grammar.IT}
_MODIFIED_SHAPES = {"keyword": 8, "topic": 3, "agent": 0, "filler": 3}
_MASS = 0.2  # the share of a singular's uses that are bare, from which it needs no article


class _Shape(NamedTuple):
    determiner: str
    modifiers: tuple[Piece, ...]
    plural: bool
    cost: float
    complete: float
    preposition: str = ""
    source_id: str | None = None


class NounPhrases:
    """Adds every noun's phrases to the stock."""

    def __init__(self, lexicon: Lexicon, cast: Cast, affinity: Affinity, stock: Stock) -> None:
        self._lexicon, self._cast, self._affinity, self._stock = lexicon, cast, affinity, stock
        self._adjectives = [(i, e) for i, e in cast.of_class("J") if e.need >= 0]
        self._nouns = [(i, e) for i, e in cast.of_class("N") if e.need >= 0 and "NN" in e.forms]
        self._numbers = [e for _, e in cast.of_class("N") if "CD" in e.forms]

    def add_all(self) -> None:
        """Offer each noun as a subject, an object and a predicate."""
        for place, entry in self._cast.of_class("N"):
            if "NNP" in entry.forms or "CD" in entry.forms:
                self._add_name(place, entry)
                continue
            plain = list(self._plain_shapes(entry))
            shapes = [*plain, *self._attested_shapes(entry, plain)]
            for shape in (*shapes, *self._requested_shapes(place, plain)):
                self._add(place, entry, shape)

    def _add_name(self, place: int, entry: Entry) -> None:
        [(tag, text)] = entry.forms.items()
        chunks = one_chunk("NP", Piece(text, tag, entry.need, entry.spelled))
        groups = {"noun": FREE, "subject": grammar.SINGULAR * ALWAYS}
        if tag == "CD":  # a year can stand alone, but another number had better count something
            cost = 0.0 if entry.name.startswith(YEAR) else -9.0
            self._stock.add(Phrase(chunks, place, cost), {"noun": FREE})
        else:
            self._stock.add(Phrase(chunks, place), groups)

    def _plain_shapes(self, entry: Entry) -> Iterator[_Shape]:
        """The noun with each article that suits it, and bare where the corpus often has it so."""
        counts = self._lexicon.shapes(entry.number)
        total = sum(count.frequency for count in counts)
        noun_complete = (sum(count.complete for count in counts) + 1.5) / (total + 2)
        mass, countable = _countability(entry, counts)
        for (determiner, plural), usual in _USUAL.items():
            same = [c for c in counts if (c.determiner, c.plural) == (determiner, plural)]
            alone = [count for count in same if not count.modifiers]
            seen = sum(count.frequency for count in alone)
            if not plural and (
                (not determiner and not mass) or (determiner == "a" and not countable)
            ):
                yield from _set_phrases(alone if not determiner else [], total)
            elif countable or seen or not plural or "NN" not in entry.forms:
                others = sum(count.frequency for count in same) - seen
                share = (seen + others / 4 + _PRIOR * usual) / (total + _PRIOR)
                complete = (sum(count.complete for count in alone) + 2 * noun_complete) / (seen + 2)
                source = alone[0].source_id if alone else None
                yield _Shape(determiner, (), plural, _cost(share), complete, "", source)

    def _attested_shapes(self, entry: Entry, plain: Sequence[_Shape]) -> Iterator[_Shape]:
        """The noun with modifiers that the corpus has given it more than once."""
        counts = self._lexicon.shapes(entry.number)
        total = sum(count.frequency for count in counts)
        allowed = {(shape.determiner, shape.plural) for shape in plain if not shape.preposition}
        left = _MODIFIED_SHAPES[entry.role] * all(" " not in form for form in entry.forms.values())
        for count in counts:
            words = count.modifiers.split()
            sound = count.usable and words and (count.determiner, count.plural) in allowed
            if left and sound and all(map(self._is_descriptive, words)):
                left -= 1
                cost = _cost((count.frequency - 0.5) / total)
                cost += sum(
                    weights.MODIFIER + min(0, self._cast.company.fit(word)) for word in words
                )
                complete = (count.complete + 0.2) / (count.frequency + 0.4)
                pieces = tuple(map(Piece, words))
                yield _Shape(
                    count.determiner, pieces, count.plural, cost, complete, "", count.source_id
                )

    def _is_descriptive(self, word: str) -> bool:
        plain = word not in english.CONTEXTUAL and word not in self._cast.requested
        return plain and len(word) > 2 and bool(dictionary.classes(word))

    def _requested_shapes(self, place: int, plain: Sequence[_Shape]) -> Iterator[_Shape]:
        """The noun with the request's own adjectives, numbers and determiners."""
        noun = self._cast.entries[place]
        free = [shape._replace(source_id=None) for shape in plain if not shape.preposition]
        for pieces, score in self._keyword_modifiers(place):
            for shape in free:
                yield shape._replace(modifiers=pieces, cost=shape.cost + score)
        for shape in (shape for shape in free if shape.determiner == "the"):
            for word in sorted(self._cast.requested & english.DETERMINERS - {"a", "an", "the"}):
                barred = (
                    english.SINGULAR_DETERMINERS if shape.plural else english.PLURAL_DETERMINERS
                )
                if word not in barred:
                    yield shape._replace(determiner=word)
            for number in self._numbers:
                text = number.forms["CD"]
                if shape.plural != (text.lower() in ("1", "one")):
                    counts = noun.role == "keyword" and not number.name.startswith(YEAR)
                    cost = 0.0 if counts else shape.cost - 2.0
                    pieces = (Piece(text, "CD", number.need),)
                    yield shape._replace(determiner="", modifiers=pieces, cost=cost)

    def _keyword_modifiers(self, place: int) -> Iterator[tuple[tuple[Piece, ...], float]]:
        noun, options = self._cast.entries[place], []
        for other, entry in (*self._adjectives, *self._nouns):
            attested = self._lexicon.link(noun.number, "modifier", entry.number)[0]
            likely = entry.word_class == "J" and noun.role == "keyword"
            # "Wave plates" aren't waves, so a noun only modifies another keyword.
            compound = attested > 1 and noun.role == "keyword"
            sound = likely or compound or (attested and entry.word_class == "J")
            if entry.need != noun.need and sound:
                tag, text = next(iter(entry.forms.items()))
                score = entry.cost + self._affinity.score(place, "modifier", other) - 0.7
                options.append((Piece(text, tag, entry.need), score))
        yield from (((piece,), score) for piece, score in options)
        for (first, one), (second, two) in permutations(options[:4], 2):
            if first.tag != "NN" and first.need != second.need:
                yield (first, second), one + two - 0.7

    def _add(self, place: int, entry: Entry, shape: _Shape) -> None:
        tag = "NNS" if shape.plural else "NN"
        if tag not in entry.forms:
            return
        pieces = (*shape.modifiers, Piece(entry.forms[tag], tag, entry.need))
        closed, opened = (
            weights.CHOICE * math.log10(p) for p in (shape.complete, 1 - shape.complete)
        )
        persons = self._persons(place, shape.plural) * ALWAYS
        for word, owner in self._determiners(shape.determiner, pieces[0].text):
            chunks = one_chunk("NP", *([Piece(word)] if word else []), *pieces)
            cost = entry.cost + shape.cost
            phrase = Phrase(
                chunks,
                place,
                cost,
                shape.plural,
                shape.preposition,
                closed,
                opened,
                shape.source_id,
            )
            groups = {"noun": owner * ALWAYS}
            if owner == ANYONE and not shape.preposition:
                same_number = grammar.PLURAL if shape.plural else ANYONE ^ grammar.THEY ^ grammar.WE
                groups |= {"subject": persons, "predicate": same_number * ALWAYS}
            if "subject" in groups and shape.plural and not word:  # "Men are running" is a maxim
                phrase_as_subject = phrase._replace(cost=cost + weights.BARE_SUBJECT)
                self._stock.add(phrase_as_subject, {"subject": groups.pop("subject")})
            if entry.role == "agent":
                groups = {group: groups[group] for group in groups if group == "subject"}
            self._stock.add(phrase, groups)

    def _determiners(self, determiner: str, following: str) -> list[tuple[str, int]]:
        """The words for a determiner, each with the subjects that it can belong with."""
        if determiner != "its":
            return [(english.article(following) if determiner == "a" else determiner, ANYONE)]
        requested = sorted(self._cast.requested & english.POSSESSIVES)
        return list((_OWNERS | dict.fromkeys(requested, ANYONE)).items())

    def _persons(self, place: int, plural: bool) -> int:
        if plural:
            return grammar.THEY
        name, animacy = self._cast.entries[place].name, self._affinity.animacy[place]
        if name[:-2] in english.MALE | english.FEMALE:
            return grammar.HE if name[:-2] in english.MALE else grammar.SHE
        if animacy > PERSON_FROM and AGENT_ENDING.search(name):  # "couple" takes "who" too
            return grammar.HE | grammar.SHE
        return grammar.IT if animacy < 0.1 else grammar.SINGULAR


def _countability(entry: Entry, counts: Sequence[ShapeCount]) -> tuple[bool, bool]:
    """Whether a noun's singular can stand bare, and whether the noun can be counted."""
    singular = [count for count in counts if not count.plural]
    total = sum(count.frequency for count in singular)
    bare = sum(count.frequency for count in singular if not count.determiner)
    spread = sum(1 for count in singular if not count.determiner and not count.modifiers)
    counted = sum(count.frequency for count in counts if count.plural or count.determiner == "a")
    lemma = entry.name[:-2]
    invariant = dictionary.inflections(lemma, "N").get("NNS", lemma) == lemma
    mass = bare >= _MASS * total + 2 and spread >= 2 and bare >= counted
    return mass or (invariant and not counted), counted > 0.08 * bare or not (mass or invariant)


def _set_phrases(bare: Sequence[ShapeCount], total: int) -> Iterator[_Shape]:
    """A countable noun that goes bare after one preposition: "on stage", "in front"."""
    for count in bare:
        if count.preposition not in ("", "of", "as") and count.frequency >= max(3, total / 50):
            complete = (count.complete + 0.1) / (count.frequency + 0.2)
            cost = _cost(count.frequency / total)
            yield _Shape("", (), False, cost, complete, count.preposition, count.source_id)


def _cost(share: float) -> float:
    return weights.ARTICLE * math.log10(share)
