"""The lexemes that one sentence may use: its keywords, and the words that keep them company."""

import math
import random
from collections.abc import Iterator, Sequence

import numpy as np

from nlg_core.sentences import dictionary, english
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.grammar import ANY, CHOICES, SUBJECT_LINK, WORD_LINKS
from nlg_core.sentences.beam.lexicon import Lexicon, Links
from nlg_core.sentences.beam.readings import Entry, make_entry, read_need
from nlg_core.sentences.constraints import Constraints

# These point back to something, or only make sense beside another sentence.
CONTEXTUAL = frozenset(
    [
        "above",
        "additional",
        "again",
        "already",
        "also",
        "aforementioned",
        "certain",
        "current",
        "currently",
        "either",
        "else",
        "even",
        "first",
        "following",
        "former",
        "further",
        "however",
        "instead",
        "just",
        "last",
        "later",
        "latter",
        "least",
        "less",
        "many",
        "more",
        "most",
        "much",
        "next",
        "once",
        "only",
        "other",
        "otherwise",
        "own",
        "particular",
        "previous",
        "previously",
        "rather",
        "recent",
        "respective",
        "respectively",
        "same",
        "second",
        "several",
        "similar",
        "so",
        "still",
        "subsequent",
        "subsequently",
        "such",
        "then",
        "there",
        "therefore",
        "third",
        "though",
        "thus",
        "too",
        "various",
        "very",
        "well",
        "one",
    ]
)

_USUAL_PREPOSITIONS = ("in", "on", "with", "at", "to", "for", "of", "from", "by", "into")
_DEPENDENTS = {"N": 6, "V": 1, "J": 1, "R": 2}
_GOVERNORS = {"N": 2, "V": 6, "J": 1, "R": 0}
_SUBJECTS = {"N": 3}
_PLAIN_PEOPLE = ("man/N", "woman/N", "boy/N", "girl/N", "child/N")
_TOPICS_FROM = 150  # the commonest verbs
_TOKENS_FOR_A_TOPIC = 5
# Pronouns share the statistics of the commonest of their kind.
_PRONOUNS = {"he": "he", "she": "he", "i": "he", "it": "it"} | dict.fromkeys(
    ("they", "we", "you"), "they"
)


class Cast:
    """The entries for one request. `relaxed` adds general words, for when the rest aren't enough."""

    def __init__(
        self, bank: SentenceBank, lexicon: Lexicon, request: Constraints, seed: int, relaxed: bool
    ) -> None:
        self._lexicon, self._request = lexicon, request
        self._chance = random.Random(seed)
        self.requested = frozenset(need.key for need in request.needs)
        needs = enumerate(request.needs)
        self.entries = [entry for i, need in needs for entry in read_need(bank, lexicon, need, i)]
        self._taken = {_lemma(entry.name) for entry in self.entries} | {"be"}
        self._relevance = self._measure_relevance()
        self._add_topics(relaxed)
        anchors = [entry for entry in self.entries if entry.number >= 0 and entry.word_class != "P"]
        scale = min(1.0, 7 / max(1, len(anchors)))
        self._add_agents()
        for anchor in anchors:
            self._add_company(anchor, scale * (1 if anchor.cost > -0.8 else 0.4))
        self._add_function_words(anchors)
        self.index = {entry.name: i for i, entry in enumerate(self.entries) if entry.need < 0}

    def of_class(self, word_class: str) -> Iterator[tuple[int, Entry]]:
        """The entries of a class that have forms, with their places."""
        entries = enumerate(self.entries)
        return ((i, e) for i, e in entries if e.forms and e.word_class == word_class)

    def _measure_relevance(self) -> Array:
        """For every lexeme, how far it keeps to the topic of all the keywords."""
        known = [
            e for e in self.entries if e.number >= 0 and e.name[0] != "<" and e.word_class != "P"
        ]
        if not known:
            return np.zeros(len(self._lexicon.topics))
        numbers = [entry.number for entry in known]
        uses = self._lexicon.frequencies[numbers]
        shares = (
            10 ** np.array([entry.cost / weights.READING for entry in known]) * uses / (uses + 5)
        )
        centre = (shares / (shares.sum() + 0.1)).astype(np.float32) @ self._lexicon.topics[numbers]
        return weights.ON_TOPIC * (self._lexicon.topics @ centre - weights.TOPIC_BASE)

    def _add_agents(self) -> None:
        """Nouns for people, which can be the subject wherever "he" can: plain ones, and apt ones."""
        lexicon = self._lexicon
        plain = [name for name in _PLAIN_PEOPLE if lexicon.frequency(name)]
        apt = lexicon.people[np.argsort(-self._relevance[lexicon.people], kind="stable")[:2]]
        costs = dict.fromkeys(self._chance.sample(plain, min(2, len(plain))), 0.0)
        costs |= {lexicon.name(n): min(0.3, self._relevance[n] - 0.3) for n in apt}
        for name in filter(self._is_usable, costs):
            entry = make_entry(lexicon, name, "agent")
            rarity = -math.log10(lexicon.frequency(name) / lexicon.totals["N"] * 1000)
            entry.cost = float(costs[name]) + rarity * 0.8 + self._chance.gauss(0, weights.NOISE)
            self.entries.append(entry)

    def relevance(self, word: str) -> float:
        """How far a modifier keeps to the keywords' topic."""
        number = self._lexicon.number(max((f"{word}/J", f"{word}/N"), key=self._lexicon.frequency))
        return float(self._relevance[number]) if number >= 0 else 0.0

    def _add_topics(self, relaxed: bool) -> None:
        """Give a request with few words for its length something to be about."""
        keywords = len({entry.need for entry in self.entries if entry.word_class in ("N", "V")})
        wanted = -(-self._request.tokens[0] // _TOKENS_FOR_A_TOPIC) - max(2 * keywords, 0)
        verbs = self._commonest("V", "form", _TOPICS_FROM)
        for name in self._chance.sample(verbs, min(len(verbs), max(wanted, 0) + 3 * relaxed)):
            self._add(name, "topic")
        tags = {chunk.tag for chunk in self._request.chunks}
        general = (("N", "object", ""), ("J", "is", "ADJP"), ("R", "adverb", "ADVP"))
        for kind, relation, tag in general:
            for name in self._commonest(kind, relation, 8) if relaxed or tag in tags - {""} else ():
                self._add(name, "filler")

    def _commonest(self, kind: str, relation: str, most: int) -> list[str]:
        lexicon = self._lexicon
        if relation == "form":
            numbers = np.flatnonzero(lexicon.classes == kind)
            counts = lexicon.frequencies[numbers]
        else:
            links = lexicon.dependents(lexicon.number("<any>/N" if relation == "is" else ANY))
            kept = self._in(links, (relation,)) & (lexicon.classes[links.other] == kind)
            numbers, counts = links.other[kept], links.frequency[kept]
        names = map(lexicon.name, numbers[np.argsort(-counts, kind="stable")[: 4 * most]])
        return [name for name in names if self._is_usable(name)][:most]

    def _add_company(self, anchor: Entry, scale: float) -> None:
        below, above = (
            self._lexicon.dependents(anchor.number),
            self._lexicon.governors(anchor.number),
        )
        relations = (*WORD_LINKS, *english.PREPOSITIONS)
        beside = [name for name in relations if name not in (SUBJECT_LINK, "modifier")]
        modified = relations if anchor.word_class == "J" else (*beside, SUBJECT_LINK)
        governors = _GOVERNORS | ({"N": 9} if anchor.word_class == "J" else {})
        for links, names, quotas in (
            (below, beside, _DEPENDENTS),
            (below, (SUBJECT_LINK,), _SUBJECTS),
            (above, modified, governors),
        ):
            left = {kind: round(quota * scale) for kind, quota in quotas.items()}
            for name in self._closest(anchor, links, names):
                if left.get(name[-1]) and self._is_usable(name):
                    left[name[-1]] -= 1
                    self._add(name, "filler")

    def _closest(self, anchor: Entry, links: Links, relations: Sequence[str]) -> list[str]:
        """The lexemes at the other end, by how often and how faithfully they are there."""
        lexicon = self._lexicon
        kept = self._in(links, relations) & (lexicon.frequencies[links.other] > 0)
        others, counts = links.other[kept], links.frequency[kept]
        chance = (
            lexicon.frequencies[others] / lexicon.totals["N"] * lexicon.frequencies[anchor.number]
        )
        commonness = np.minimum(lexicon.frequencies[others], 30) / 30  # one parse may be a slip
        scores = (counts - 1 + commonness / 2) * np.log(1 + counts / (chance + 1e-9)).clip(
            max=7
        ) ** 2
        scores *= 10 ** (self._relevance[others] / 2)
        return list(
            dict.fromkeys(map(lexicon.name, others[np.argsort(-scores, kind="stable")[:80]]))
        )

    def _in(self, links: Links, relations: Sequence[str]) -> Array:
        return np.array([name in relations for name in self._lexicon.relations])[links.relation]

    def _is_usable(self, name: str) -> bool:
        lemma, _, particle = name[:-2].partition(" ")
        plain = lemma not in english.FUNCTION_TAGS or name == "have/V"
        return (
            name[-1] in dictionary.classes(lemma)
            and plain
            and len(lemma) > 2 - (name == "go/V")
            and particle in ("", *english.PARTICLES)
            and lemma not in CONTEXTUAL
            and lemma not in english.INDEFINITE_PRONOUNS
            and lemma not in self._taken
            and lemma not in self._request.forbidden
        )

    def _add(self, name: str, role: str) -> None:
        if any(entry.name == name for entry in self.entries):
            return
        entry = make_entry(self._lexicon, name, role)
        share = self._lexicon.frequency(name) / self._lexicon.totals["N"]
        entry.cost = weights.FILLER + weights.COMMON_FILLER * max(0.0, math.log10(share * 5000))
        entry.cost += weights.FILLER_VERB * (name[-1] == "V") + self._chance.gauss(0, weights.NOISE)
        entry.cost += float(self._relevance[entry.number]) * (role == "filler")
        self.entries.append(entry)

    def _add_function_words(self, anchors: Sequence[Entry]) -> None:
        lexicon = self._lexicon
        prepositions = {*_USUAL_PREPOSITIONS, *(self.requested & english.PREPOSITIONS)}
        prepositions |= {e.name[:-2] for e in self.entries if e.word_class == "P"}
        for anchor in anchors:
            links = lexicon.dependents(anchor.number)
            often = links.frequency >= max(2, lexicon.frequencies[anchor.number] / 100)
            names = {lexicon.relations[relation] for relation in links.relation[often]}
            prepositions |= names & english.PREPOSITIONS - {"than", "per", "since", "like"}
        for word in sorted(prepositions):
            name = f"{word}/P"
            self.entries.append(Entry(name, lexicon.number(name), "function", {"IN": word}))
        for word, like in _PRONOUNS.items():
            cost = weights.PRONOUN + self._chance.gauss(0, weights.NOISE)
            self.entries.append(
                Entry(f"{word}/N", lexicon.number(f"{like}/N"), "function", cost=cost)
            )
        self.entries += [
            Entry(name, lexicon.number(name), "function") for name in (BE, ANY, *CHOICES)
        ]


def _lemma(name: str) -> str:
    return name[:-2].partition(" ")[0]
