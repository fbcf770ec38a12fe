"""Cut aligned texts into units, each of which may become one template."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import mean

from nlg_core.reports.fields.facts import Item
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Text, Word, spell_out
from nlg_core.reports.learn.sentences.tree import (
    DASHES,
    FINITE,
    announces_a_count,
    is_sentence,
    keep,
    relation,
    token,
)

_LONGEST = 150  # words


@dataclass(slots=True)
class Unit:
    """A sentence, a part between semicolons, or what a run-on sentence says of one item."""

    text: int  # its index in the corpus
    section: str
    paragraph: int
    words: list[Word]
    sentence: str  # as it was written
    flat: bool = False  # its fields are written without subjects, so its tree means little
    closed: bool = False  # it is a whole sentence, with a capital and a full stop
    alone: bool = False  # it is a line by itself, with no stop: "Total: $40"
    continues: bool = False  # it follows a semicolon
    item: Item | None = None
    antecedent: str = ""  # the field that a pronoun in it refers to
    view: int = 0  # its row in the evidence


@dataclass(slots=True)
class Pattern:
    """The units that have the same words and slots."""

    words: list[Word]
    flat: bool
    units: list[int] = field(default_factory=list)


def cut_units(texts: Sequence[Text], profile: Profile) -> list[Unit]:
    """The corpus's units, in order."""
    lines = find_lines(texts)
    units = [
        Unit(number, sentence.section, sentence.paragraph, words, spell_out(sentence.words))
        for number, text in enumerate(texts)
        for sentence in text.sentences
        for words in _between_semicolons(sentence.words)
        if len(words) <= _LONGEST
    ]
    fields = [{profile.general(w.slot.expression) for w in u.words if w.slot} for u in units]
    formed: dict[str, list[bool]] = defaultdict(list)
    for unit, names in zip(units, fields, strict=True):
        sound = is_sentence(unit.words)
        for name in (*names, ""):
            formed[name].append(sound)
    share = {name: sum(flags) / len(flags) for name, flags in formed.items()}
    after_prose = False
    for unit, names in zip(units, fields, strict=True):
        # A last value may hold the full stop: "at 7 p.m."
        whole = unit.sentence.endswith(".") and spell_out(unit.words).rstrip(
            "."
        ) == unit.sentence.rstrip(".")
        unit.closed = whole and not unit.sentence[0].islower()
        unit.alone = (unit.text, unit.paragraph) in lines and ";" not in unit.sentence
        unit.continues = f"; {spell_out(unit.words)}" in unit.sentence
        # A parser finds a subject in some of any text, so the corpus decides, not the unit.
        bare = [share[name] < 0.25 and len(formed[name]) >= 5 for name in names]
        listed = unit.continues and after_prose  # its verb is before the semicolon
        # A notice may be mostly labels and values, and have some sentences too.
        prose = (
            bool(names) and is_sentence(unit.words) and mean(map(share.__getitem__, names)) >= 0.5
        )
        unit.flat = (share[""] < 0.5 and not prose) or (bool(bare) and all(bare) and not listed)
        after_prose = not unit.flat
    return units


def find_lines(texts: Sequence[Text]) -> set[tuple[int, int]]:
    """The paragraphs, each with its text, that are one sentence with no stop among others with one.

    Where few texts have any, they are writers' slips.
    """
    found: set[tuple[int, int]] = set()
    for number, text in enumerate(texts):
        sizes = Counter(sentence.paragraph for sentence in text.sentences)
        unclosed = [s for s in text.sentences if not english.is_closed(spell_out(s.words[-3:]))]
        if len(unclosed) < len(text.sentences):
            found.update((number, s.paragraph) for s in unclosed if sizes[s.paragraph] == 1)
    return found if len({text for text, _ in found}) >= thresholds.SELDOM * len(texts) else set()


def _between_semicolons(words: list[Word]) -> Iterator[list[Word]]:
    end = len(words)
    while end and not words[end - 1].slot and not words[end - 1].text.strip(".!?"):
        end -= 1
    start, depth = 0, 0
    for index, word in enumerate(words[:end]):
        depth += (word.text == "(") - (word.text == ")")
        # A tagger takes the "C." of "rated C. The house" for an initial.
        missed = word.text == "." and index and words[index - 1].slot and words[index + 1].space
        missed = missed and words[index + 1].text not in DASHES
        if word.text in ("It", "Its", "They") and index > start and words[index - 1].text.isalnum():
            yield keep(words, range(start, index))  # the writer forgot the full stop
            start = index
        elif (word.text == ";" or missed) and not depth and not _is_in_a_list(words, start, index):
            if index > start:
                yield _part(words, start, index)
            start = index + 1
    if end > start:
        yield words if (start, end) == (0, len(words)) else _part(words, start, end)


def _is_in_a_list(words: list[Word], start: int, index: int) -> bool:
    """Whether a semicolon parts items that a clause announces: "The rates are: A, 3%; B, 4%"."""
    colon = next((n for n in range(start, index) if words[n].text == ":"), start)
    announced, items = (
        any(w.tag in FINITE for w in own) for own in (words[start:colon], words[colon:])
    )
    counted = announces_a_count(words[start:index])
    return words[index].text == ";" and announced and (counted or not items)


def _part(words: list[Word], start: int, end: int) -> list[Word]:
    """After a missed full stop, the parser gave the subject to the sentence before: "C. Norvik"."""
    part = keep(words, range(start, end))
    named = start and words[start - 1].text == "." and part[0].slot and len(part) > 1
    if named and part[1].tag in FINITE and not is_sentence(part):
        helps = relation(part[1]) in ("aux", "cop") and part[1].head > 0
        predicate = part[1].head if helps else 1
        for word in part:
            word.head = word.head if word.head > 0 else predicate
        part[0].head, part[0].relation = predicate, "nsubj"
        part[predicate].head, part[predicate].relation = -1, "root"
    return part


def group_patterns(units: Sequence[Unit]) -> list[Pattern]:
    """Group like units. Each group takes the tree that the parser gave most often."""
    groups: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for number, unit in enumerate(units):
        words = ((w.slot or token(w), w.space and n > 0) for n, w in enumerate(unit.words))
        later = unit.item and unit.item[1] > 1
        groups[unit.flat, unit.antecedent, later, *words].append(number)
    patterns = []
    for members in groups.values():
        trees = [tuple((w.head, w.text.islower()) for w in units[n].words) for n in members[:50]]
        usual = units[members[trees.index(Counter(trees).most_common(1)[0][0])]]
        alone = 2 * sum(units[n].alone for n in members) > len(members)
        for number in members:
            units[number].alone = alone
        patterns.append(Pattern(keep(usual.words, range(len(usual.words))), usual.flat, members))
    return patterns
