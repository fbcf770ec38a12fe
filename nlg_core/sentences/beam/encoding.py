"""A request's offers as the arrays that the compiled beam reads."""

from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

from nlg_core.sentences import english
from nlg_core.sentences.beam import agreement
from nlg_core.sentences.beam.constructions import construction_cost
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.network import (
    ACTIVE,
    FRAMES,
    KEEP,
    NEW_CLAUSE,
    NONE,
    PASSIVE,
    REDUCED,
    RELATIVE,
)
from nlg_core.sentences.beam.phrases import EARLY, NOUN, PREPOSITION, ROLES, SUBJECT, VERB, Phrase
from nlg_core.sentences.beam.retrieval import Offer
from nlg_core.sentences.beam.vetting import Vetting
from nlg_core.sentences.beam.wording import Wording
from nlg_core.sentences.constraints import Constraints

_Key = TypeVar("_Key", bound=Hashable)

_OPENINGS = {"joint": NEW_CLAUSE, "that": NEW_CLAUSE, "relative": RELATIVE, "participle": REDUCED}
_LINKING = sorted(english.PREPOSITIONS | english.CONJUNCTIONS | english.SUBORDINATORS)
_LINKING_BITS = {word: 1 << i % 62 for i, word in enumerate(_LINKING)}


class Numbering(dict[_Key, int]):
    """Numbers its keys in the order in which they are first looked up."""

    def __missing__(self, key: _Key) -> int:
        self[key] = len(self)
        return self[key]


class Encoder:
    """Gives each offer a node and tokens, numbering the heads, links and choices that it meets."""

    def __init__(
        self, lexicon: Lexicon, wording: Wording, vetting: Vetting, request: Constraints
    ) -> None:
        self._lexicon, self._wording, self.vetting = lexicon, wording, vetting
        self.request, self._requested = request, frozenset(need.key for need in request.needs)
        self.heads: Numbering[int] = Numbering()
        self.columns: Numbering[tuple[str, int]] = Numbering()
        self.choices: Numbering[str] = Numbering()
        self.tokens: list[tuple[int, ...]] = []
        self._stems: Numbering[str] = Numbering()
        self._encoded: dict[Phrase, tuple[tuple[Any, ...], int, float]] = {}

    def node(self, offer: Offer, cost: float) -> tuple[Any, ...]:
        """The fields of `NODE`. The words around the phrase are lexemes, and not yet heads."""
        if offer.phrase not in self._encoded:
            self._encoded[offer.phrase] = self._encode(offer.phrase)
        fields, persons, own = self._encoded[offer.phrase]
        return (*fields, offer.governor, offer.previous, persons, cost + own, offer.trust, 0)

    def _encode(self, phrase: Phrase) -> tuple[tuple[Any, ...], int, float]:
        role, start = ROLES[phrase.role], len(self.tokens)
        cost, linking = self._add_tokens(phrase)
        cost += construction_cost(phrase)
        persons = self._persons(phrase)
        if persons and phrase.head >= 0 and phrase.words[phrase.head].tag in ("NN", "NNS"):
            cost += self._wording.ending_cost(phrase.lexeme, phrase.form == "open")
        led = role.choice == PREPOSITION or phrase.is_fronted
        choice = f"{phrase.relation}/P" if led else role.choice
        copula = phrase.first >= 0 and phrase.words[phrase.first].lexeme == BE
        has_voice = role.shares_subject and not copula
        voice = (PASSIVE if _is_passive(phrase) else ACTIVE) if has_voice else 0
        fields = (
            *(agreement.agreement(phrase, persons & agreement.ANYONE, self._requested), linking),
            *(start, len(self.tokens), role.governor, role.becomes, _frame(phrase)),
            *(self.choices[choice] if choice else -1, _OPENINGS.get(phrase.role, 0), voice),
            *(agreement.aspect(phrase), (phrase.role, phrase.relation) == ("adjunct", "by")),
            *self._ends(phrase),
            self._once(phrase),
        )
        return fields, persons, cost

    def _once(self, phrase: Phrase) -> int:
        """The needs that the phrase is sure to meet, so that it can't come once they are met."""
        words = map(self.vetting.word, phrase.words)
        return sum({w.needs for w in words if w.spelled.is_content and w.needs.bit_count() == 1})

    def _ends(self, phrase: Phrase) -> tuple[int, ...]:
        """The rows of its first and last head, and its columns, in the order of `NODE`."""
        if phrase.head < 0:
            return (-1,) * 6
        first, last = (
            self._lexicon.standing_for(phrase.words[i].lexeme) for i in (phrase.first, phrase.head)
        )
        linked = phrase.relation not in ("", "subject") and phrase.words[phrase.first].lexeme != BE
        column = self.columns[phrase.relation, first] if linked else -1
        acts = phrase.role == "subject" or phrase.form == "open" or phrase.relation == "by"
        columns = [self.columns[name, last] if acts else -1 for name in ("subject", "object")]
        sequel = self.columns["then", first] if phrase.role == "verb" else -1
        return self.heads[first], self.heads[last], column, *columns, sequel

    def _persons(self, phrase: Phrase) -> int:
        if phrase.role == "relative":
            word = phrase.words[-1].text
            return agreement.antecedents(word) | agreement.ANIMATE * (word == "who")
        if phrase.head < 0 or ROLES[phrase.role].becomes not in (NOUN, SUBJECT, EARLY):
            return 0
        animacy = self._lexicon.animacy(phrase.lexeme)
        persons = agreement.persons(phrase.words[phrase.head], animacy)
        head = phrase.words[phrase.head]
        persons |= agreement.PRONOUN * (head.tag == "PRP" and not self.vetting.word(head).needs)
        return persons | agreement.ANIMATE * (animacy > agreement.PERSON_FROM)

    def _add_tokens(self, phrase: Phrase) -> tuple[float, int]:
        cost, linking, start = 0.0, 0, 0
        for tag, size in phrase.chunks:
            words = phrase.words[start : start + size]
            vetted = list(map(self.vetting.word, words))
            chunks = self._chunks_met(tag, [one.needs for one in vetted])
            for place, (word, one) in enumerate(zip(words, vetted, strict=True)):
                first, *rest = one.spelled.ids
                stem = (
                    self._stems[word.text[:4]] if one.spelled.is_content and not one.needs else -1
                )
                bits = 1 << stem % 31 | 1 << 31 + (stem + stem // 31) % 31 if stem >= 0 else 0
                once = one.spelled.is_content or phrase.role == "loose"
                self.tokens.append((bits, first, one.needs, place == 0, chunks, once))
                self.tokens += [(0, later, 0, 0, 0, 0) for later in rest]
                cost += one.cost
                linking |= _LINKING_BITS.get(word.text, 0) if tag != "VP" else 0
            start += size
        return cost, linking

    def _chunks_met(self, tag: str, held: Sequence[int]) -> int:
        met = 0
        for index, chunk in enumerate(self.request.chunks):
            words = [i for i, need in enumerate(self.request.needs) if need.chunk == index]
            if chunk.tag in ("", tag) and all(any(h >> i & 1 for h in held) for i in words):
                met |= 1 << index
        return met


def _is_passive(phrase: Phrase) -> bool:
    """Whether a phrase's first verb is: "was used to make", but not "began to be made"."""
    if phrase.first == phrase.head:
        return phrase.form == "passive"
    helpers = {word.text for word in phrase.words[: phrase.first] if word.tag.startswith("VB")}
    perfect = helpers and helpers <= {"has", "have", "had"}
    return phrase.words[phrase.first].tag == "VBN" and not perfect


def _frame(phrase: Phrase) -> int:
    role = ROLES[phrase.role]
    if role.becomes == VERB:
        return FRAMES.index({"passive": "passive", "gap": "transitive"}.get(phrase.form, "active"))
    if role.frame:
        return FRAMES.index(role.frame)
    return NONE if phrase.role in _OPENINGS else KEEP
