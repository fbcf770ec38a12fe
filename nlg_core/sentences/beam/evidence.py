"""What a parsed sentence attests: which words take which, and the shapes of noun phrases.

A lexeme is a lemma with its class: `ball/N`, `sit down/V`, `red/J`, `slowly/R`, `on/P`. A link
`(head, relation, dependent)` is either between two lexemes, as `(kick/V, object, ball/N)` and
`(sit/V, on, chair/N)`, or a choice that the head made, as `(kick/V, active, <object>)`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from nlg_core.corpus import dictionary
from nlg_core.sentences import english
from nlg_core.sentences.spelling import NUMBER, PERSON, PLACE, name_class, number_class

if TYPE_CHECKING:  # writing a sentence needs no Arrow
    from nlg_core.corpus.shards import Token

Link = tuple[str, str, str]

BE = "be/V"
STOP, OTHER = "<stop>", "<other>"
ANIMATE, INANIMATE = "<animate>", "<inanimate>"
PREDICATE = "<predicate>"
CHOICE_LINKS = ("active", "passive")

_LEXICAL = ("NN", "VB", "JJ", "RB", "CD", "PRP", "WP")
_CLASSES = {"NN": "N", "NNS": "N", "JJ": "J", "RB": "R"}
# What "... is a teacher" and "a teacher who ..." tell of the noun.
_KINDS = dict.fromkeys((PERSON, "he", "she", "who"), ANIMATE) | dict.fromkeys(
    (PLACE, "it", "which"), INANIMATE
)
_TENSES = {"VBD": "<past>", "VBZ": "<present>", "VBP": "<present>"}
DETERMINERS = {"the": "the", "a": "a", "an": "a"} | dict.fromkeys(english.POSSESSIVES, "its")


class Shape(NamedTuple):
    """A noun phrase around its head."""

    lexeme: str
    determiner: str  # "the", "a", "its" for any possessive, "*" for any other, or ""
    plural: bool
    preposition: str  # the one before a singular with nothing else: "on stage"
    complete: bool  # nothing follows the head


class Parse:
    """A sentence's tree, with each token's lexeme."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.relations = [token.relation.partition(":")[0] for token in tokens]
        self.children: list[list[int]] = [[] for _ in range(len(tokens) + 1)]
        self._cases: dict[int, str] = {}
        for i, token in enumerate(tokens):
            self.children[token.head].append(i)
            if self.relations[i] == "case":
                self._cases[token.head] = "" if token.head in self._cases else token.text.lower()
        self.lexemes = [
            self._lexeme(i) if token.tag.startswith(_LEXICAL) else ""
            for i, token in enumerate(tokens)
        ]

    def links(self) -> list[Link]:
        """Every link. Each use of a lexeme gives one whose relation is `form`."""
        found: list[Link] = []
        readers = {"V": self._verb_links, "N": self._noun_links}
        for i, lexeme in enumerate(self.lexemes):
            if lexeme:
                found += readers.get(lexeme[-1], self._modifier_links)(i)
        return [link for link in found if link[0] and link[2]]

    def topics(self) -> list[str]:
        """The distinct lexemes that tell what the sentence is about."""
        return [name for name in dict.fromkeys(self.lexemes) if name and name[0] != "<"]

    def shapes(self) -> Iterator[Shape]:
        """The shape of each phrase that a common noun heads."""
        for i, token in enumerate(self.tokens):
            common = token.tag in ("NN", "NNS") and self.lexemes[i]
            if common and self.relations[i] in ("nsubj", "obj", "obl", "nmod", "root"):
                yield self._shape(i)

    def _lexeme(self, i: int) -> str:
        token = self.tokens[i]
        word = token.text.lower()
        if token.tag.startswith("NNP"):
            return f"{name_class(token.entity[2:])}/N"
        if token.tag == "CD":
            return f"{number_class(word)}/N"
        if token.tag in ("PRP", "WP"):
            pronoun = PERSON if word == "who" else english.OBJECT_PRONOUNS.get(word, word)
            return f"{pronoun}/N"
        lemma = token.lemma.lower()
        lemma = dictionary.singular(word, lemma) if token.tag == "NNS" else lemma
        if not lemma.isalpha() or (i and not token.text.islower()):
            return ""
        if token.tag.startswith("VB") and self.relations[i] not in ("aux", "amod", "case"):
            if token.tag == "VBG" and self.child(i, "det") is not None:
                return ""  # "the baking of bread" tells nothing of what follows the verb
            particles = [self.tokens[j] for j in self.children[i]]
            parts = [t.text.lower() for t in particles if t.relation == "compound:prt"]
            return " ".join([lemma, *parts[:1]]) + "/V"
        return f"{lemma}/{_CLASSES[token.tag]}" if token.tag in _CLASSES else ""

    def child(self, i: int, *relations: str) -> int | None:
        """A token's first dependent in any of the relations."""
        for j in self.children[i]:
            if self.relations[j] in relations:
                return j
        return None

    def preposition(self, i: int) -> str:
        """The one preposition before a noun, if it has one."""
        word = self._cases.get(i, "")
        return word if word in english.PREPOSITIONS else ""

    def _phrases(self, i: int, relation: str) -> list[tuple[str, str]]:
        """The preposition and noun of each prepositional phrase after token `i`."""
        after = [j for j in self.children[i] if j > i and self.relations[j] == relation]
        return [(self.preposition(j), self.lexemes[j]) for j in after]

    def subject(self, i: int) -> str:
        """A predicate's subject, which may stand with the verb or noun that it hangs from."""
        own, head = self.child(i, "nsubj"), self.tokens[i].head
        relative = own is not None and self.tokens[own].tag in ("WDT", "WP")
        if self.relations[i] == "acl" and (relative or self.tokens[i].tag in ("VBG", "VBN")):
            return self.lexemes[head]
        if own is not None:
            return self.lexemes[own]
        shared = self.relations[i] == "conj" and self.tokens[head].tag == self.tokens[i].tag
        subject = self.child(head, "nsubj") if shared else None
        return "" if subject is None else self.lexemes[subject]

    def form(self, i: int) -> str:
        """A verb's tense, aspect or voice."""
        tag = self.tokens[i].tag
        helpers = [self.tokens[j].lemma for j in self.children[i] if self.relations[j] == "aux"]
        if tag == "VBN":
            return "<perfect>" if helpers[-1:] == ["have"] else "<passive>"
        if tag == "VBG":
            return "<progressive>" if helpers else "<gerund>"
        return _TENSES.get(tag, "<base>")

    def _verb_links(self, i: int) -> Iterator[Link]:
        verb, form = self.lexemes[i], self.form(i)
        reduced = form == "<passive>" and self.child(i, "aux") is None  # "a song written by"
        yield verb, "form", "<participle>" if reduced else form
        if self.relations[i] == "cop":
            yield from self._copula_links(self.tokens[i].head)
            return
        yield verb, "object" if form == "<passive>" else "subject", self.subject(i)
        phrases = self._phrases(i, "obl")
        for preposition, noun in phrases:
            if preposition == "by" and form == "<passive>":
                yield verb, "subject", noun
            elif preposition:
                yield verb, preposition, noun
        yield from self._frame(i, form, [preposition for preposition, _ in phrases])
        for j in self.children[i]:
            if relation := self._verb_relation(i, j):
                yield verb, relation, self.lexemes[j]

    def _verb_relation(self, i: int, j: int) -> str:
        relation, lexeme = self.relations[j], self.lexemes[j]
        if relation == "obj":
            return "object"
        if relation == "advmod" and lexeme.endswith("/R"):
            return "adverb" if j > i else "preverb"
        if relation == "xcomp":
            return "complement"
        return "then" if relation in ("conj", "advcl") and lexeme.endswith("/V") else ""

    def _frame(self, i: int, form: str, prepositions: list[str]) -> Iterator[Link]:
        """What comes first after the verb."""
        steps = [*(f"{word}/P" if word else OTHER for word in prepositions), STOP]
        verb, first = self.lexemes[i], self._complement(i) or steps[0]
        if form == "<passive>":
            yield verb, "passive", first
        elif self.child(i, "obj") is not None:
            yield verb, "active", "<object>"
        elif self.tokens[i].relation != "acl:relcl":  # whose object may be unspoken
            yield verb, "active", first

    def _complement(self, i: int) -> str:
        j = self.child(i, "xcomp", "ccomp", "iobj")
        if j is None:
            return ""
        if self.relations[j] == "xcomp" and self.tokens[j].tag == "JJ":
            return "<adjective>"
        marker = self.child(j, "mark")
        word = "" if marker is None else self.tokens[marker].text.lower()
        infinitive = word == "to" and self.relations[j] == "xcomp"
        return "<to>" if infinitive else "<that>" if word == "that" else OTHER

    def _copula_links(self, predicate: int) -> Iterator[Link]:
        subject, lexeme = self.subject(predicate), self.lexemes[predicate]
        preposition = self.preposition(predicate)
        yield BE, "subject", subject
        yield subject, preposition or "is", lexeme
        kind = "<adjective>" if lexeme.endswith("/J") else "<object>"
        yield BE, "active", f"{preposition}/P" if preposition else kind
        article = self.child(predicate, "det")
        if not preposition and article is not None and self.tokens[article].lemma in ("a", "an"):
            yield lexeme, "kind", _KINDS.get(subject[:-2], "")

    def _noun_links(self, i: int) -> Iterator[Link]:
        noun, token = self.lexemes[i], self.tokens[i]
        yield noun, "form", "<plural>" if token.tag.endswith("S") else "<singular>"
        if not self.children[i]:
            return
        phrases = self._phrases(i, "nmod")
        yield from ((noun, preposition, other) for preposition, other in phrases if preposition)
        for j in self.children[i]:
            relation, other = self.relations[j], self.lexemes[j]
            if relation in ("amod", "compound") and other != f"{NUMBER}/N":
                yield noun, "modifier", other if self._stands_alone(j) else ""
            elif relation == "conj":
                yield noun, "and", other
            elif relation == "acl" and (subject := self.child(j, "nsubj")) is not None:
                yield noun, "kind", _KINDS.get(self.tokens[subject].text, "")

    def _stands_alone(self, i: int) -> bool:
        """Whether a modifier is whole: "world-class chef" attests no "class chef"."""
        beside = self.tokens[max(i - 1, 0) : i + 2]
        parts = self.child(i, "amod", "compound", "nummod") is not None
        return not parts and all(token.text != "-" for token in beside)

    def _modifier_links(self, i: int) -> Iterator[Link]:
        lexeme = self.lexemes[i]
        predicate = self.child(i, "cop") is not None
        yield lexeme, "form", PREDICATE if predicate else "<modifier>"
        if predicate:
            phrases = self._phrases(i, "obl")
            yield from ((lexeme, word, noun) for word, noun in phrases if word)
            first = (f"{phrases[0][0]}/P" if phrases[0][0] else OTHER) if phrases else STOP
            yield lexeme, "active", self._complement(i) or first
        for j in self.children[i]:
            if self.relations[j] == "advmod":
                yield lexeme, "preverb", self.lexemes[j]

    def _shape(self, i: int) -> Shape:
        tokens, kinds = self.tokens, ("det", "nmod", "nummod", "amod", "compound")
        before = [j for j in self.children[i] if j < i and self.relations[j] in kinds]
        determiner = ""
        if before and self.relations[before[0]] in ("det", "nmod", "nummod"):
            determiner = DETERMINERS.get(tokens[before.pop(0)].text.lower(), "*")
        plural = tokens[i].tag == "NNS"
        preposition = "" if determiner or before or plural else self.preposition(i)
        complete = not any(
            j > i and self.relations[j] in ("nmod", "acl", "ccomp", "nummod", "appos")
            for j in self.children[i]
        )
        return Shape(self.lexemes[i], determiner, plural, preposition, complete)
