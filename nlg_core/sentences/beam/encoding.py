"""A request's phrases as the arrays that the compiled beam reads."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import agreement
from nlg_core.sentences.beam.evidence import BE, Link
from nlg_core.sentences.beam.features import FEATURES, LinkFeatures, PhraseFeatures, vector
from nlg_core.sentences.beam.frames import Offer
from nlg_core.sentences.beam.link_features import choice_costs, link_features
from nlg_core.sentences.beam.network import (
    ACTIVE,
    FRAMES,
    KEEP,
    LINKS,
    NEW_CLAUSE,
    NODE,
    NONE,
    PASSIVE,
    REDUCED,
    RELATIONS,
    RELATIVE,
    TOKEN,
    Network,
)
from nlg_core.sentences.beam.phrase_features import phrase_features
from nlg_core.sentences.beam.phrases import (
    EARLY,
    NOUN,
    PREPOSITION,
    ROLES,
    SUBJECT,
    VERB,
    Phrase,
    inner_link,
)
from nlg_core.sentences.beam.shapes import END, Shapes
from nlg_core.sentences.beam.vocabulary import Vocabulary

_Key = TypeVar("_Key", bound=Hashable)

_OPENINGS = {"joint": NEW_CLAUSE, "that": NEW_CLAUSE, "relative": RELATIVE, "participle": REDUCED}


class Numbering(dict[_Key, int]):
    """Numbers its keys in the order in which they are first looked up."""

    def __missing__(self, key: _Key) -> int:
        self[key] = len(self)
        return self[key]


class Lattice:
    """The network of some offers. `offers[i]` is what `network.nodes[i]` stands for."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        offers: Sequence[Offer],
        shapes: Shapes,
        moods: Sequence[str],
        weights: Mapping[str, float],
    ) -> None:
        self.vocabulary, self.weights = vocabulary, weights
        self.offers = sorted(offers, key=lambda offer: shapes.slots[offer.phrase.slot])
        phrases = [offer.phrase for offer in self.offers]
        encoder = _Encoder(vocabulary)
        nodes = np.array([encoder.node(one, shapes.slots[one.slot]) for one in phrases], NODE)
        self._names, self._relations = list(encoder.lexemes), list(encoder.relations)
        counts, links = link_features(vocabulary.lexicon, self._names, self._relations)
        choices = choice_costs(vocabulary.lexicon, self._names, list(encoder.choices))
        self._shape, self._links = counts.shape, links.reshape(counts.size, -1)
        self._choices = choices.ravel()
        self._phrases = np.array([phrase_features(one, vocabulary) for one in phrases], np.float32)

        scores = self._links @ vector(weights, LinkFeatures._fields)
        if not vocabulary.reach.anything:  # a filler only stands where the corpus has it
            filler = np.isin(self._names, [one.name for one in vocabulary.fillers])
            scores[((filler[:, None, None] | filler) & (counts == 0)).ravel()] = -np.inf
        nodes["cost"] = self._phrases @ vector(weights, PhraseFeatures._fields)
        self._inner = encoder.inner
        for node, inner in enumerate(self._inner):
            nodes["cost"][node] += sum(scores[self._cell(*link)] for link in inner)
        self.network = Network(
            nodes,
            nodes["slot"].searchsorted(np.arange(len(shapes.slots) + 1)),
            np.array(encoder.tokens, TOKEN),
            np.array([shapes.states[mood] for mood in moods]),
            shapes.following,
            shapes.cost,
            np.append(scores, 0),
            np.append(self._choices * weights["choices"], 0),
            (len(self._names), len(self._relations), len(encoder.choices)),
            float(weights["shape"]),
            shapes.states[END],
        )

    def features(self, path: Array) -> dict[str, float]:
        """A sentence's features."""
        steps = path["shape"].sum(), self._choices[path["choice"][path["choice"] >= 0]].sum()
        phrases, links = self._phrases[path["node"]], self._links[self._cells(path)]
        values = (*steps, *phrases.sum(axis=0), *links.sum(axis=0))
        return dict(zip(FEATURES, map(float, values), strict=True))

    def links(self, path: Array) -> Iterator[Link]:
        """A sentence's links."""
        for cell in dict.fromkeys(self._cells(path)):
            head, relation, dependent = np.unravel_index(cell, self._shape)
            if self._names[head] and self._names[dependent]:
                yield self._names[head], self._relations[relation], self._names[dependent]

    def _cell(self, head: int, relation: int, dependent: int) -> int:
        return (head * len(self._relations) + relation) * len(self._names) + dependent

    def _cells(self, path: Array) -> list[int]:
        cells = []
        for node, *made in path[["node", *LINKS]].tolist():
            cells += [*made, *(self._cell(*link) for link in self._inner[node])]
        return [cell for cell in cells if cell >= 0]


class _Encoder:
    """Gives each phrase a node and tokens, numbering the lexemes and relations that it meets."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._entry = vocabulary, vocabulary.entry
        self.lexemes: Numbering[str] = Numbering()
        self.relations = Numbering((name, i) for i, name in enumerate(RELATIONS))
        self.choices: Numbering[str] = Numbering()
        self.tokens: list[tuple[int, ...]] = []
        self.inner: list[list[tuple[int, int, int]]] = []  # each phrase's links within itself
        self._stems: Numbering[str] = Numbering()

    def node(self, phrase: Phrase, slot: int) -> tuple[Any, ...]:
        """The fields of `NODE`, with no cost yet."""
        role, start = ROLES[phrase.role], len(self.tokens)
        self._add_tokens(phrase)
        persons = self._persons(phrase)
        choice = f"{phrase.relation}/P" if role.choice == PREPOSITION else role.choice
        copula = phrase.first >= 0 and phrase.words[phrase.first].lexeme == BE
        has_voice = role.shares_subject and not copula
        voice = (PASSIVE if phrase.is_passive else ACTIVE) if has_voice else 0
        content = [word for word in phrase.words if self._entry(word).reading]
        # The needs that the phrase is sure to meet, so that it can't come once they are met.
        once = {needs for word in content if (needs := self._entry(word).needs).bit_count() == 1}
        head = phrase.words[phrase.head]
        inner = (inner_link(word, head) for word in content if word != head and word.tag != "CD")
        self.inner.append(
            [(self.lexemes[a], self.relations[by], self.lexemes[b]) for a, by, b in inner]
        )
        return (
            agreement.agreement(phrase, persons & agreement.ANYONE, self._vocabulary.requested),
            *(slot, start, len(self.tokens), role.governor, role.becomes, _frame(phrase)),
            *(self.choices[choice] if choice else -1, _OPENINGS.get(phrase.role, 0), voice),
            *(agreement.aspect(phrase), (phrase.role, phrase.relation) == ("adjunct", "by")),
            *(phrase.role == "verb", *self._ends(phrase, copula), sum(once), persons, 0),
        )

    def _ends(self, phrase: Phrase, copula: bool) -> tuple[int, int, int]:
        """Its `entry`, `head` and `relation`."""
        if phrase.head < 0:
            return -1, -1, -1
        entry, head = (self.lexemes[phrase.words[i].lexeme] for i in (phrase.first, phrase.head))
        linked = phrase.relation not in ("", "subject") and not copula
        return entry, head, self.relations[phrase.relation] if linked else -1

    def _persons(self, phrase: Phrase) -> int:
        if phrase.role == "relative":
            word = phrase.words[-1].text
            return agreement.antecedents(word) | agreement.ANIMATE * (word == "who")
        if phrase.head < 0 or ROLES[phrase.role].becomes not in (NOUN, SUBJECT, EARLY):
            return 0
        animacy = self._vocabulary.lexicon.animacy(phrase.lexeme)
        persons = agreement.persons(phrase.words[phrase.head], animacy)
        head = phrase.words[phrase.head]
        persons |= agreement.PRONOUN * (head.tag == "PRP" and not self._entry(head).needs)
        return persons | agreement.ANIMATE * (animacy > agreement.PERSON_FROM)

    def _add_tokens(self, phrase: Phrase) -> None:
        start = 0
        for tag, size in phrase.chunks:
            words = phrase.words[start : start + size]
            entries = list(map(self._entry, words))
            chunks = self._chunks_met(tag, [one.needs for one in entries])
            for place, (word, one) in enumerate(zip(words, entries, strict=True)):
                # Two bits for each filler, by which the beam sees that a sentence has had it.
                stem = self._stems[word.lexeme[:-2].split()[0]] if one.is_filler else -1
                bits = 1 << stem % 31 | 1 << 31 + (stem + stem // 31) % 31 if stem >= 0 else 0
                once = one.reading is not None or phrase.role == "loose"
                self.tokens.append((bits, one.needs, place == 0, chunks, once))
                self.tokens += [(0, 0, 0, 0, 0)] * word.text.count(" ")
            start += size

    def _chunks_met(self, tag: str, held: Sequence[int]) -> int:
        met = 0
        for index, chunk in enumerate(self._vocabulary.request.chunks):
            words = [
                i for i, need in enumerate(self._vocabulary.request.needs) if need.chunk == index
            ]
            if chunk.tag in ("", tag) and all(any(h >> i & 1 for h in held) for i in words):
                met |= 1 << index
        return met


def _frame(phrase: Phrase) -> int:
    role = ROLES[phrase.role]
    if role.becomes == VERB and phrase.form != "gap":
        return FRAMES.index("passive" if phrase.form == "passive" else "active")
    return NONE if role.becomes == VERB or role.choice or phrase.role in _OPENINGS else KEEP
