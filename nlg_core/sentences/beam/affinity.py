"""How well each of a request's lexemes suits each other, in each relation.

A link between words scores how much likelier the dependent is there than anywhere, since the word
model has already paid for the word. A word of our own choosing may only be where the corpus has it.
"""

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.cast import Cast
from nlg_core.sentences.beam.evidence import CHOICE_LINKS
from nlg_core.sentences.beam.grammar import ANY, CHOICES, SUBJECT_LINK, WORD_LINKS
from nlg_core.sentences.beam.lexicon import PERSON_FROM, Lexicon
from nlg_core.sentences.beam.link_model import LinkModel
from nlg_core.sentences.english import PREPOSITIONS

# A verb seen less often than this with no object, or with "to", may owe that to parser slips.
_SOUND_CHOICE = 0.3
_BYSTANDERS = ("with", "near")
_SETTINGS = frozenset({"in", "on", "at", *_BYSTANDERS})
# The classes of head and dependent that a relation can join. A preposition's dependent is a noun.
_JOINS = {
    SUBJECT_LINK: ("V", "N"),
    "object": ("V", "N"),
    "is": ("N", "NJ"),
    "and": ("N", "N"),
    "complement": ("V", "VJ"),
    "then": ("VJ", "V"),
    "adverb": ("VJ", "R"),
    "preverb": ("VJ", "R"),
    "modifier": ("N", "NJ"),
}


class Affinity:
    """`table[head, relation, dependent]`, by the entries' places in the cast."""

    def __init__(self, lexicon: Lexicon, cast: Cast, relaxed: bool) -> None:
        self._lexicon, self._cast = lexicon, cast
        prepositions = sorted({entry.name[:-2] for _, entry in cast.of_class("P")})
        self.relations = [*CHOICE_LINKS, *WORD_LINKS, *prepositions]
        self._classes = np.array([entry.word_class for entry in cast.entries])
        self._roles = np.array([entry.role for entry in cast.entries])
        self.animacy = np.array([lexicon.animacy(e.name, e.number) for e in cast.entries])
        self.animacy[self._roles == "agent"] = 1
        self._model = LinkModel(lexicon, cast.entries, self.relations)
        self.table: Array = self._model.log_probability.astype(np.float32, order="C")
        self._weigh_choices()
        unattested, always = self._unattested(relaxed), self._always()
        for relation in self.relations[len(CHOICE_LINKS) :]:
            self._weigh_links(relation, unattested, always)
        self._admit_people()

    def score(self, head: int, relation: str, dependent: int) -> float:
        """One cell of the table."""
        return float(self.table[head, self.relations.index(relation), dependent])

    def _weigh_choices(self) -> None:
        frames = [self._cast.index[name] for name in CHOICES]
        active = self.table[:, self.relations.index("active")]
        active[:, frames] += (active[:, frames] - np.log10(_SOUND_CHOICE)).clip(max=0)
        self.table[:, : len(CHOICE_LINKS)] *= weights.CHOICE
        for word in (*_BYSTANDERS, "in"):
            place, verbs = self._cast.index[f"{word}/P"], self._classes == "V"
            for relation in map(self.relations.index, ("transitive", "further")):
                usual = self.table[verbs, relation, place]
                self.table[verbs, relation, place] = usual.clip(min=weights.BYSTANDER_CHOICE)

    def _unattested(self, relaxed: bool) -> Array:
        """What it costs to join two entries where the corpus never does."""
        chosen = np.isin(self._roles, ("filler", "topic", "agent"))
        cost = np.full((len(chosen), len(chosen)), weights.UNATTESTED)
        cost[np.ix_(chosen, self._roles == "keyword")] = weights.UNATTESTED_FOR_FILLER
        cost[:, chosen] = weights.UNATTESTED_RELAXED if relaxed else -np.inf
        cost[self._classes == "N"] += weights.UNATTESTED_NOUN_HEAD
        return cost

    def _always(self) -> Array:
        """What joining two entries earns in any relation."""
        numbers = [entry.number for entry in self._cast.entries]
        topics = self._lexicon.topics[numbers] * self._model.trust[:, None]
        content, filler = self._roles != "function", self._roles == "filler"
        related = (topics @ topics.T - weights.TOPIC_BASE / 2) * np.outer(content, content)
        padding = weights.BETWEEN_FILLERS * np.outer(filler, filler)
        return np.asarray(weights.SAME_TOPIC * related + padding)

    def _weigh_links(self, relation: str, unattested: Array, always: Array) -> None:
        place = self.relations.index(relation)
        gain = self.table[:, place] - np.log10(self._model.anywhere)
        keyword = self._roles == "keyword"
        strongest = np.where(keyword, weights.STRONGEST_LINK, weights.STRONGEST_LINK_TO_FILLER)
        scores = weights.LINK * np.minimum(gain, strongest)
        counts, inanimate = self._model.counts[:, place], 1 - self.animacy
        if relation == "then":  # any two things can happen together, so this link only helps
            scores = scores.clip(0, 1)
            unattested = unattested.clip(min=weights.UNATTESTED_FOR_FILLER) - weights.UNATTESTED
        elif relation == "object" or relation in PREPOSITIONS - _SETTINGS:
            unattested = unattested + weights.UNATTESTED_ARGUMENT * self._model.trust
        elif relation == SUBJECT_LINK:
            scores += weights.INANIMATE_SUBJECT * inanimate / (1 + counts)
        elif relation == "is":  # "He was a waterfall"
            mismatch = np.outer(self.animacy, inanimate * (self._classes == "N"))
            scores += 2 * weights.INANIMATE_SUBJECT * mismatch
        heads, dependents = _JOINS.get(relation, ("NVJ", "N"))
        fits = np.outer(np.isin(self._classes, [*heads]), np.isin(self._classes, [*dependents]))
        scores += always + np.where(counts > 0, 0, unattested)
        if relation in _BYSTANDERS:
            beside = np.ix_(self._classes == "V", keyword)
            scores[beside] = scores[beside].clip(min=weights.BYSTANDER)
        self.table[:, place] = np.where(fits, scores, -np.inf)

    def _admit_people(self) -> None:
        """Let any person do what "he" does, and a clause that has no subject yet do anything."""
        subjects = self.table[:, self.relations.index(SUBJECT_LINK)]
        people = self.animacy > PERSON_FROM
        bonus = weights.AGENT * (self._roles[people] != "function")
        as_he = subjects[:, [self._cast.index["he/N"]]] + bonus
        subjects[:, people] = np.maximum(subjects[:, people], as_he)
        subjects[:, self._cast.index[ANY]] = 0
        # With nothing before it, "They were worn" says nothing.
        self.table[:, self.relations.index("object"), self._roles == "function"] += weights.PRONOUN
