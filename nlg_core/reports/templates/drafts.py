"""Write trimmed words as a template, with every condition that its wording needs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from operator import gt, lt

from nlg_core.reports.align.texts import Word
from nlg_core.reports.fields.pairs import is_yardstick
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import ITEM, as_number
from nlg_core.reports.language.template import Slot, escape
from nlg_core.reports.templates import tree
from nlg_core.reports.templates.agreement import agreeing_slots, verb_tags
from nlg_core.reports.templates.fit import Fit
from nlg_core.reports.templates.pronouns import topic_of
from nlg_core.reports.templates.tree import is_in, relation, token
from nlg_core.reports.templates.trim import Held
from nlg_core.reports.templates.units import Unit

_LINKS = frozenset({"and", "but", "also", "then", "so", "however", "meanwhile", ","})
_AFTERWARDS = frozenset({"also", "then"})
_POINTERS = frozenset({"it", "its", "this", "that", "which"})


@dataclass(frozen=True, slots=True)
class Draft:
    """A template before its sources are counted."""

    text: str
    conditions: tuple[Condition, ...]
    worded: tuple[str, ...]
    compares: tuple[str, ...]
    topic: str
    points_back: bool  # it has a pronoun for something in the sentence before
    predicates: tuple[str, ...]
    relations: tuple[str, ...]


def unlink(words: list[Word]) -> list[Word]:
    """Without the words that tie a sentence to one before it, which may not be there."""
    start = next((n for n, word in enumerate(words) if token(word) not in _LINKS), 0)
    linked = "and" in map(token, words[start:])
    kept = [n for n in range(start, len(words)) if linked or token(words[n]) not in _AFTERWARDS]
    return words if len(kept) == len(words) else tree.keep(words, kept)


def write_words(words: list[Word], flat: bool) -> str:
    """The words in the written syntax."""
    agreeing = {} if flat else agreeing_slots(words)
    pieces = [
        str(agreeing.get(n) or word.slot or escape(word.text)) for n, word in enumerate(words)
    ]
    if not words[0].slot and not tree.is_name(words, 0) and pieces[0][1:] == pieces[0][1:].lower():
        pieces[0] = pieces[0].lower() if flat else pieces[0].capitalize()
    for index, word in enumerate(words[:-1]):
        if token(word) == "a":  # before a slot, filling chooses
            following = words[index + 1]
            article = "a" if following.slot else english.article(following.text)
            pieces[index] = article if index or flat else article.capitalize()
    text = "".join(
        " " * (word.space and (flat or not _is_tight(words, index))) + piece
        for index, (word, piece) in enumerate(zip(words, pieces, strict=True))
    ).strip()
    return text if flat else re.sub(r"[,;]?\.?$", ".", text, count=1)


def _is_tight(words: list[Word], index: int) -> bool:
    """Whether a space before a word is a slip, or a tokeniser's: "( 3 - 1 ) ,"."""
    if token(words[index]) in (",", ";", ".", ")", "'s", "%") or token(words[index - 1]) == "(":
        return True
    spans = (words[max(0, start) : start + 3] for start in (index - 1, index - 2))
    return any([word.tag == "CD" or word.text for word in s] == [True, "-", True] for s in spans)


class Drafter:
    """Checks a run of words and gathers its conditions."""

    def __init__(self, units: Sequence[Unit], profile: Profile, fit: Fit) -> None:
        self._profile, self._fit = profile, fit
        slots = [(w.slot, w.text) for unit in units for w in unit.words if w.slot]
        signed = {slot.expression for slot, text in slots if text[0] in "-−"}
        self._unsigned = {s.expression for s, _ in slots if s.step("abs") is not None} - signed
        verbs = Counter(tag for unit in units for tag in verb_tags(unit.words, profile.subject))
        self._singular = verbs["VBZ"] > 3 * verbs["VBP"]

    def draft(self, words: list[Word], unit: Unit) -> Draft:
        """Raises `Held` where the words don't make a sound sentence."""
        _check(words, unit.flat or unit.fragments)
        if self._singular and not unit.flat and "VBP" in verb_tags(words, self._profile.subject):
            raise Held("it gives the subject a plural verb, which most texts don't")
        return self.as_it_stands(words, unit)

    def as_it_stands(self, words: list[Word], unit: Unit) -> Draft:
        """Without the checks. A held-back template needs its conditions too, to be approved."""
        words = _drop_needless_signs(words)
        conditions = [c for word in words for c in word.conditions]
        conditions += [*self._fit.conditions(words), *self._slot_conditions(words)]
        if unit.item:
            conditions.append(Condition(ITEM, "=" if unit.item[1] == 1 else ">", "1"))
        slots = {word.slot.expression for word in words if word.slot}
        # "Kept its $50 target" gives the old target and the new.
        pairs = [{c.left, c.right} for c in conditions if c.operator == "=" and len(c.inputs) == 2]
        equal = {
            name for pair in pairs if pair & slots and any(map(is_yardstick, pair)) for name in pair
        }
        literal = [word for word in words if not word.slot and word.text[0].isalnum()]
        return Draft(
            write_words(words, unit.flat),
            _simplify(conditions),
            tuple(sorted(({word.says for word in words if word.says} | equal) - slots)),
            tuple(sorted({word.compares for word in words if word.compares and word.vouched})),
            "" if unit.flat else topic_of(words),
            not unit.flat and _points_back(words),
            tuple(word.lemma for word in literal if tree.is_content(word)),
            tuple(token(word) for word in literal if not tree.is_content(word)),
        )

    def _slot_conditions(self, words: list[Word]) -> Iterator[Condition]:
        for index, word in enumerate(words):
            if not word.slot:
                continue
            name, field = word.slot.expression, self._profile.field(word.slot.expression)
            if word.slot.step("abs") is not None:
                yield Condition(name, "<", "0")
            elif name in self._unsigned or _is_amount(words, index):
                yield Condition(name, ">=", "0")
            if field and field.type == "list" and relation(word) in ("nsubj", "root"):
                several = " and " in word.text and any(w.text in ("are", "were") for w in words)
                yield Condition(f"count({name})", ">" if several else "=", "1")


def _direction_before(words: list[Word], index: int) -> Word | None:
    """The word of rise or fall that a figure measures: "fell by $3"."""
    before = next((w for w in words[:index][::-1] if token(w) not in ("by", "$", "£", "€")), None)
    moves = before and before.compares and is_in(before, english.UP | english.DOWN)
    return before if moves and before and before.tag[:2] in ("VB", "RB", "RP") else None


def _is_amount(words: list[Word], index: int) -> bool:
    """Whether a figure says how far something rose or fell, which is never negative."""
    near = {token(word) for word in words[max(0, index - 2) : index + 2]}
    return bool(near & {"by", "%"} and _direction_before(words, index))


def _drop_needless_signs(words: list[Word]) -> list[Word]:
    """ "Fell by -3%" becomes "fell by 3%"."""
    return [
        tree.with_slot(word, Slot(word.slot.expression, ("abs", *word.slot.steps)))
        if word.slot and word.text[0] in "-−" and _direction_before(words, index)
        else word
        for index, word in enumerate(words)
    ]


def _check(words: list[Word], fragments: bool) -> None:
    tokens = Counter(map(token, words))
    # In "Is about {topic}", a parser may take what follows for the subject.
    verb_first = words[0].tag in tree.FINITE and token(words[0]) in english.FUNCTION
    if not fragments and (verb_first or not tree.is_sentence(words)):
        raise Held("it lacks a subject or a finite verb, which the corpus's sentences have")
    if tokens["("] != tokens[")"] or (tokens['"'] + tokens["“"] + tokens["”"]) % 2:
        raise Held("its brackets or quotation marks don't pair")
    if not fragments and _has_stray_marks(words):
        raise Held("it has a stray mark or empty brackets")
    if not words[-1].slot and token(words[-1]) in english.FUNCTION - {"it", "'s", "'"}:
        raise Held("it breaks off")
    if any(
        a == b and a in english.FUNCTION - {"had", "that"} for a, b in pairwise(map(token, words))
    ):
        raise Held("it doubles a word")
    for index in range(len(words) - 2):  # what is left of "a record 34 points"
        article, figure, noun = words[index : index + 3]
        counted = figure.tag == "CD" and noun.tag == "NNS" and article.head == index + 2
        if token(article) == "a" and counted:
            raise Held("it has an article before a plural")
    places: dict[str, int] = {}
    for index, word in enumerate(words):
        name = word.slot.expression if word.slot else word.says
        if name and name in places and (index - places[name] > 4 or tokens[f"{{{name}}}"] > 1):
            raise Held(f"it says {name} twice")
        places[name] = index


def _has_stray_marks(words: list[Word]) -> bool:
    """As in "X, is open", or at the end of a quotation that no longer goes on."""
    tokens, verb = list(map(token, words)), tree.finite_verb(words, tree.root(words))
    parted = verb and tokens[verb - 1] == "," and tokens[:verb].count(",") == 1
    stop = any(word.space and word.text == "." for word in words[:-1])
    ending = tokens[-2:] in ([",", '"'], [",", "”"])
    return bool(parted) or stop or ending or "( )" in " ".join(tokens)


def _points_back(words: list[Word]) -> bool:
    for word in words:
        if word.slot and word.text[0].isupper():
            return False
        if token(word) in _POINTERS and relation(word) != "mark" and word.tag[0] != "W":
            return relation(word) != "det" or not words[word.head].slot
    return False


def _simplify(conditions: list[Condition]) -> tuple[Condition, ...]:
    """One condition for each field's values, and only the tightest of each kind of bound."""
    merged = {condition for condition in conditions if not condition.values}
    bounds = {c: n for c in merged if (n := as_number(c.right)) is not None}
    for a, b in permutations(bounds, 2):
        tighter = {">": gt, "<": lt}.get(a.operator[0])
        if tighter and (a.left, a.operator[0]) == (b.left, b.operator[0]):
            merged -= {b} if tighter(bounds[a], bounds[b]) else set()
    for name in {condition.left for condition in conditions if condition.values}:
        own = [condition for condition in conditions if condition.left == name]
        refused = {v for c in own if c.operator == "not in" for v in c.values}
        admitted = [set(c.values) for c in own if c.operator == "in"]
        values = set.intersection(*admitted) - refused if admitted else refused
        # Words that disagree keep their own conditions, which no record meets.
        joint = Condition(name, "in" if admitted else "not in", values=tuple(sorted(values)))
        merged.update([joint] if values else (condition for condition in own if condition.values))
    return tuple(sorted(merged))
