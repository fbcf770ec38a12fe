"""The features that a phrase has wherever it stands."""

import math
from functools import lru_cache

from nlg_core.sentences.beam.features import PhraseFeatures
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.phrases import Phrase
from nlg_core.sentences.beam.vocabulary import CLAIMING, Vocabulary


def phrase_features(phrase: Phrase, vocabulary: Vocabulary) -> PhraseFeatures:
    """Describe a phrase that is made of a request's words."""
    lexicon, role = vocabulary.lexicon, phrase.role
    entries = [(word, vocabulary.entry(word)) for word in phrase.words]
    keywords = [(word, one.reading) for word, one in entries if one.reading and one.needs]
    fillers = [word for word, one in entries if one.is_filler]
    unasked = [word for word, one in entries if not one.needs]
    head = phrase.words[phrase.head]
    noun = phrase.head >= 0 and head.tag in ("NN", "NNS")
    verb = phrase.form in ("active", "passive", "gap")
    return PhraseFeatures(
        readings=sum(-math.log10(reading.share) for _, reading in keywords),
        lost_verbs=sum(
            other.share
            for _, reading in keywords
            for other in vocabulary.keywords
            if other.need == reading.need and other.word_class == "V" != reading.word_class
        ),
        voices=verb and _voice(lexicon, phrase.words[phrase.first].lexeme, phrase.is_passive),
        progressives=role == "verb" and phrase.words[phrase.first].tag == "VBG",
        endings=noun and _ending(lexicon, head.lexeme, phrase.form == "open"),
        fillers=len(fillers) + sum(word.text in CLAIMING or word.tag == "PRP$" for word in unasked),
        filler_distance=sum(vocabulary.distance(word.lexeme) for word in fillers),
        bare_nouns=noun and head.tag == "NN" and phrase.determiner == "",
        plurals=noun and head.tag == "NNS",
        noun_pairs=role == "and noun",
        predicates=phrase.form == "copula",
        infinitives=role in ("infinitive", "purpose") or phrase.first != phrase.head,
        clauses=role in ("joint", "that", "early"),
        particles=head.tag[0] == "V" and " " in head.lexeme,
    )


@lru_cache(1 << 14)
def _voice(lexicon: Lexicon, verb: str, passive: bool) -> float:
    """Minus the log of the share of a verb's uses that have a voice."""
    passives = sum(lexicon.link(verb, "form", form)[0] for form in ("<passive>", "<participle>"))
    share = min((passives + 0.5) / (lexicon.frequency(verb) + 2), 0.99)
    return -math.log10(share if passive else 1 - share)


@lru_cache(1 << 14)
def _ending(lexicon: Lexicon, noun: str, is_open: bool) -> float:
    """The same for whether more follows a noun, as "of" follows "top"."""
    uses = lexicon.noun_uses(noun)
    complete = (uses.complete + 1.5) / (uses.articles.total() + 2)
    return -math.log10(1 - complete if is_open else complete)
