"""The ways to read a keyword: each a lexeme, with the forms that the request allows."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from nlg_core.corpus import dictionary
from nlg_core.sentences import english
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon
from nlg_core.sentences.beam.phrases import Word
from nlg_core.sentences.constraints import Need
from nlg_core.sentences.spelling import NAME, PERSON, name_class, number_class

_CLASS_OF_TAG = {"NN": "N", "VB": "V", "JJ": "J", "RB": "R"}
_LEAST_USES = 3  # of a phrasal verb, or of a function word as a content word


@dataclass(slots=True)
class Reading:
    """A lexeme that the sentence may use."""

    name: str
    forms: dict[str, str] = field(default_factory=dict)  # by Penn tag
    need: int = -1
    share: float = 1.0  # of the keyword's uses, those that the corpus reads so
    particle: str = ""

    @property
    def word_class(self) -> str:
        """N, V, J or R."""
        return self.name[-1]

    @property
    def words(self) -> list[Word]:
        """Its forms."""
        return [Word(text, tag, self.name) for tag, text in self.forms.items()]


def make_reading(lexicon: Lexicon, name: str) -> Reading:
    """A content lexeme with all its forms."""
    lemma, _, particle = name[:-2].partition(" ")
    forms = dictionary.inflections(lemma, name[-1])
    forms = {tag: form for tag, form in forms.items() if tag not in ("JJR", "JJS")}
    if name.endswith("/N") and lexicon.is_plural(lemma):
        forms = {"NNS": lemma}
    return Reading(name, forms, particle=particle)


def read_need(bank: SentenceBank, lexicon: Lexicon, need: Need, index: int) -> list[Reading]:
    """A need's readings as a content word, with how often the corpus reads it so."""
    readings = []
    for reading in _readings(bank, lexicon, need):
        reading.forms = {
            tag: form
            for tag, form in reading.forms.items()
            if need.admits(tag) and (form.lower() == need.key or not need.exact)
        }
        reading.need = index
        readings += [reading] if reading.forms else []
    if need.tag[:2] in _CLASS_OF_TAG and not readings:
        readings = [_as_given(need, need.default_tag)]
        readings[0].need = index
    # The dictionary lists many adjectives as nouns too, for the sake of "the influential".
    unseen = {"N": 0.02} if any(reading.word_class == "J" for reading in readings) else {}
    uses = [lexicon.frequency(e.name) + unseen.get(e.word_class, 0.2) for e in readings]
    for reading, count in zip(readings, uses, strict=True):
        reading.share = count / sum(uses)
    return readings


def _readings(bank: SentenceBank, lexicon: Lexicon, need: Need) -> list[Reading]:
    if english.is_mark(need.text):
        return []
    if need.key in english.FUNCTION_TAGS:
        return _function_word(bank, lexicon, need)
    if need.key in english.NUMBER_WORDS or (need.text[0].isdigit() and len(need.words) == 1):
        name = f"{number_class(need.text)}/N"
        return [Reading(name, {"CD": need.text})]
    if _is_name(bank, need):
        return [_name(bank, lexicon, need)]
    if need.key in english.INDEFINITE_PRONOUNS:
        return [Reading(f"{need.key}/N", {"NNP": need.key})]
    if len(need.words) > 1:
        return list(_phrase(lexicon, need))
    return _word(lexicon, need.key) or [_as_given(need, dictionary.guess_tag(need.key))]


def _function_word(bank: SentenceBank, lexicon: Lexicon, need: Need) -> list[Reading]:
    """The content words that it also is: "like", "can", and "down" but hardly "in" as an adverb."""
    if need.key in ("be", "not"):
        return []
    total = sum(use.frequency for use in bank.uses(need.key))
    kept = []
    for reading in _word(lexicon, need.key):
        least = max(_LEAST_USES, total / 10 if reading.word_class == "R" else 0)
        listed = reading.word_class in dictionary.classes(reading.name[:-2].partition(" ")[0])
        if listed and reading.name != BE and (need.tag or lexicon.frequency(reading.name) >= least):
            kept.append(reading)
    return kept


def _word(lexicon: Lexicon, word: str) -> list[Reading]:
    """A lemma may take any form. A word that is given inflected keeps its form."""
    listed, inflected = dictionary.classes(word), dictionary.lemmas(word)
    names = [f"{word}/{kind}" for kind in CLASSES]
    # A class that the dictionary doesn't give a word is mostly the tagger's slip.
    least = max(_LEAST_USES, sum(map(lexicon.frequency, names)) / 3) if listed or inflected else 1
    names = [name for name in names if name[-1] in listed or lexicon.frequency(name) >= least]
    names += [n for n in lexicon.with_particles(word) if _is_phrasal(lexicon, n)]
    readings = {name: make_reading(lexicon, name) for name in names}
    for lemma, kind, tag in inflected:
        name = f"{lemma}/{kind}"
        readings.setdefault(name, Reading(name)).forms[tag] = word
    return list(readings.values())


def _is_phrasal(lexicon: Lexicon, name: str) -> bool:
    return name[:-2].split()[-1] in english.PARTICLES and lexicon.frequency(name) >= _LEAST_USES


def _as_given(need: Need, tag: str) -> Reading:
    """A word that neither the corpus nor the dictionary has in this class."""
    kind = _CLASS_OF_TAG[tag[:2]]
    forms = {tag: need.text} | ({"VBP": need.text} if tag == "VB" and need.tag != "VB" else {})
    if tag == "VBD" and not need.tag:
        forms["VBN"] = need.text
    return Reading(f"{need.key}/{kind}", forms)


def _is_name(bank: SentenceBank, need: Need) -> bool:
    """Whether it is a proper noun. A capital alone doesn't make a name of "Cat" or "RUN"."""
    if need.tag:
        return need.tag.startswith("NNP")
    listed = dictionary.classes(need.key) or dictionary.lemmas(need.key)
    uses = bank.uses(need.key)
    proper = sum(use.frequency for use in uses if use.tag.startswith("NNP"))
    other = sum(use.frequency for use in uses) - proper
    if need.text.islower():
        return proper > (20 * other + 20 if listed else 2 * other + 1)
    if len(need.words) > 1:
        return need.words[-1][0].isupper()
    return not listed or proper > other


def _name(bank: SentenceBank, lexicon: Lexicon, need: Need) -> Reading:
    """A name goes by its kind: that of the corpus's, or a person's if it looks like one."""
    uses = [use for use in bank.uses(need.key) if use.tag.startswith("NNP")]
    kind = name_class(bank.table("symbols")["pos"][uses[0].symbol].decode()) if uses else NAME
    if not uses and not dictionary.classes(need.words[-1].lower()) and not need.text.isupper():
        kind = PERSON
    kind = kind if lexicon.frequency(f"{kind}/N") else NAME
    text = uses[0].word if uses and need.text.islower() else need.text
    return Reading(f"{kind}/N", {"NNP": text})


def _phrase(lexicon: Lexicon, need: Need) -> Iterator[Reading]:
    """A phrase is a preposition, a verb with the rest after it, or goes by its last word."""
    first, *rest = need.key.split()
    uses = {kind: lexicon.frequency(f"{first}/{kind}") for kind in CLASSES}
    verbal = rest[0] in english.FUNCTION_TAGS and first not in english.FUNCTION_TAGS
    verbal = (verbal and len(rest) == 1) or uses["V"] > 2 * (uses["N"] + uses["J"])
    verbs = [e for e in _word(lexicon, first) if e.word_class == "V" and not e.particle]
    if verbs and (verbal or need.default_tag.startswith("VB")):
        name, tail = "_".join([verbs[0].name[:-2], *rest]) + "/V", " ".join(rest)
        forms = {tag: f"{form} {tail}" for tag, form in verbs[0].forms.items()}
        yield Reading(name, forms)
    elif rest[-1] in english.PREPOSITIONS:
        return
    elif first in english.PREPOSITIONS:
        yield Reading(f"{'_'.join(need.key.split())}/R", {"RB": need.text})
    else:
        heads = [e for e in _word(lexicon, rest[-1]) if e.word_class != "V"]
        for head in heads or [Reading(f"{rest[-1]}/N", {"NN": need.words[-1]})]:
            before = " ".join(need.words[:-1])
            head.forms = {tag: f"{before} {form}" for tag, form in head.forms.items()}
            yield head
