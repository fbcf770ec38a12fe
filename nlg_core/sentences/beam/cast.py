"""The lexemes that one sentence may use: its keywords, and the words that keep them company."""

import math
import random
from collections.abc import Iterator, Sequence

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.company import Company
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.grammar import ANY, CHOICES
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.readings import Entry, make_entry, read_need
from nlg_core.sentences.constraints import Constraints

_USUAL_PREPOSITIONS = ("in", "on", "with", "at", "to", "for", "of", "from", "by", "into", "near")
_ONLY_WHEN_ASKED = frozenset({"than", "per", "since", "like"})
_PLAIN_PEOPLE = ("man/N", "woman/N", "boy/N", "girl/N", "child/N")
# Pronouns share the statistics of the commonest of their kind.
_PRONOUNS = {
    "he": "he",
    "she": "he",
    "i": "he",
    "it": "it",
    "they": "they",
    "we": "they",
    "you": "they",
}
# Where general words come from, and the chunk tag that calls for them.
_GENERAL = (
    ("N", ANY, "object", None),
    ("J", "<any>/N", "is", "ADJP"),
    ("R", ANY, "adverb", "ADVP"),
)

_TOPIC_VERBS, _TOKENS_FOR_A_TOPIC = 150, 5
_FULL_COMPANY = 7  # with more readings than this, each brings fewer words along
_LIKELY_READING = -0.8
_COMMON_SHARE = 1 / 5000  # of all nouns


class Cast:
    """The entries for one request. `relaxed` adds general words, for when these won't do."""

    def __init__(
        self, bank: SentenceBank, lexicon: Lexicon, request: Constraints, seed: int, relaxed: bool
    ) -> None:
        self._lexicon, self._chance = lexicon, random.Random(seed)
        self.requested = frozenset(need.key for need in request.needs)
        needs = enumerate(request.needs)
        self.entries = [entry for i, need in needs for entry in read_need(bank, lexicon, need, i)]
        self.company = Company(lexicon, self.entries, request.forbidden)
        self._add_topics(request, relaxed)
        anchors = [entry for entry in self.entries if entry.number >= 0 and entry.word_class != "P"]
        self._add_agents()
        for anchor in anchors:
            scale = min(1.0, _FULL_COMPANY / len(anchors))
            scale *= 1 if anchor.cost > _LIKELY_READING or anchor.role == "topic" else 0.4
            for name in self.company.around(anchor, scale):
                self._add(name, "filler")
        self._add_prepositions(anchors)
        self._add_pronouns_and_choices()
        self.index = {entry.name: i for i, entry in enumerate(self.entries) if entry.need < 0}

    def of_class(self, word_class: str) -> Iterator[tuple[int, Entry]]:
        """The entries of a class that have forms, with their places."""
        entries = enumerate(self.entries)
        return ((i, e) for i, e in entries if e.forms and e.word_class == word_class)

    def _add_topics(self, request: Constraints, relaxed: bool) -> None:
        """Give a request with few words for its length something to be about."""
        keywords = len({entry.need for entry in self.entries if entry.word_class in ("N", "V")})
        wanted = max(0, math.ceil(request.tokens[0] / _TOKENS_FOR_A_TOPIC) - 2 * keywords)
        verbs = self.company.commonest("V", _TOPIC_VERBS) if wanted or relaxed else []
        for name in self._chance.sample(verbs, min(len(verbs), wanted + 3 * relaxed)):
            self._add(name, "topic")
        for kind, head, relation, tag in _GENERAL:
            if relaxed or any(chunk.tag == tag for chunk in request.chunks):
                for name in self.company.commonest(kind, 8, head, relation):
                    self._add(name, "filler")

    def _add_agents(self) -> None:
        """Nouns for people, which can be the subject wherever "he" can: plain and apt ones."""
        lexicon, relevance = self._lexicon, self.company.relevance
        plain = [name for name in _PLAIN_PEOPLE if lexicon.frequency(name)]
        apt = lexicon.people[np.argsort(-relevance[lexicon.people], kind="stable")[:2]]
        costs = dict.fromkeys(self._chance.sample(plain, min(2, len(plain))), 0.0)
        costs |= {lexicon.name(noun): min(0.3, float(relevance[noun]) - 0.3) for noun in apt}
        for name in filter(self.company.is_usable, costs):
            entry = make_entry(lexicon, name, "agent")
            # Most of what the word model charges for a rare one is given back.
            entry.cost = costs[name] - 0.8 * (self._commonness(name) - 0.7) + self._nudge()
            self.entries.append(entry)

    def _add(self, name: str, role: str) -> None:
        if any(entry.name == name for entry in self.entries):
            return
        entry = make_entry(self._lexicon, name, role)
        entry.cost = weights.FILLER + weights.COMMON_FILLER * max(0.0, self._commonness(name))
        entry.cost += weights.FILLER_VERB * (entry.word_class == "V") + self._nudge()
        entry.cost += float(self.company.relevance[entry.number]) * (role == "filler")
        self.entries.append(entry)

    def _add_prepositions(self, anchors: Sequence[Entry]) -> None:
        lexicon = self._lexicon
        words = {*_USUAL_PREPOSITIONS, *(self.requested & english.PREPOSITIONS)}
        words |= {entry.name[:-2] for entry in self.entries if entry.word_class == "P"}
        for anchor in anchors:
            links = lexicon.dependents(anchor.number)
            often = links.frequency >= max(2, lexicon.frequencies[anchor.number] / 100)
            relations = {lexicon.relations[relation] for relation in links.relation[often]}
            words |= relations & english.PREPOSITIONS - _ONLY_WHEN_ASKED
        for word in sorted(words):
            name = f"{word}/P"
            self.entries.append(Entry(name, lexicon.number(name), "function", {"IN": word}))

    def _add_pronouns_and_choices(self) -> None:
        number = self._lexicon.number
        for word, like in _PRONOUNS.items():
            cost = weights.PRONOUN + self._nudge()
            self.entries.append(Entry(f"{word}/N", number(f"{like}/N"), "function", cost=cost))
        self.entries += [Entry(name, number(name), "function") for name in (BE, ANY, *CHOICES)]

    def _commonness(self, name: str) -> float:
        """How many times ten a word is commoner than a common one."""
        uses = max(1, self._lexicon.frequency(name))
        return math.log10(uses / self._lexicon.totals["N"] / _COMMON_SHARE)

    def _nudge(self) -> float:
        return self._chance.gauss(0, weights.NOISE)
