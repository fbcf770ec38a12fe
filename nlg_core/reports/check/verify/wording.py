"""The phrases of a sentence that a rule may be about, and what a record has for its subject."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache

from nlg_core.reports.check.verify.tokens import NAME, PHRASE, Sentence, Token
from nlg_core.reports.check.verify.words import sense_of
from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.language.expressions import Facts, as_number, getter

IF = "if "

_WORD = re.compile(r"(?:^| )\[(.+?)\](?: |$)")


@cache
def facts_of(subject: str) -> tuple[str, ...]:
    """The facts that a subject reads."""
    return parse_condition(subject[len(IF) :]).inputs if subject.startswith(IF) else (subject,)


def outcome_of(subject: str, facts: Facts) -> str | None:
    """A field's value, or whether a condition holds. None if the record doesn't show it."""
    if not subject.startswith(IF):
        value = getter(subject)(facts)
        return value.casefold() if isinstance(value, str) else None
    condition = parse_condition(subject[len(IF) :])
    if condition.holds(facts):
        return "yes"
    return "no" if all(name in facts for name in condition.inputs) else None


def _post(token: Token) -> str:
    """A word as it is, and a value by its slot. A name or phrase that states a category stays."""
    worded = not token.kind or token.kind == PHRASE
    return token.said if worded else token.slot or (NAME if token.kind == NAME else token.key)


def phrases_of(sentence: Sentence, wanted: Container[str]) -> Iterator[tuple[Token, list[str]]]:
    """The phrases around each word that is `wanted`, or that gives a direction.

    They have content words only, and the word itself is in brackets. See `with_sense`.
    """
    tokens = [token for token in sentence if token.is_content]
    keys = ["^", "^", *map(_post, tokens), "$", "$"]
    slots = [(n, token.slot) for n, token in enumerate(tokens, 2) if token.slot and token.figure]
    for at, token in enumerate(tokens, 2):
        if token.said not in wanted and not sense_of(token.said):
            continue
        far, left, _, right, beyond = keys[at - 2 : at + 3]
        own = f"[{token.said}]"
        found = [own, f"{left} {own}", f"{own} {right}", f"{left} {own} {right}"]
        found += [f"{far} {left} {own}", f"{own} {right} {beyond}"]
        if sense_of(token.said):
            found += [f"{slot} … {own}" for n, slot in slots if n < at][-1:]
            found += [f"{own} … {slot}" for n, slot in slots if n > at][:1]
        yield token, found


def ruled_word(phrase: str) -> str:
    """The word that a phrase is for."""
    return str(_WORD.findall(phrase)[0])


def with_sense(phrases: Iterable[str], word: str, sense: str) -> list[str]:
    """The same phrases for any word of a direction, so that "slumped" is known by "fell"."""
    return [phrase.replace(f"[{word}]", f"[{sense}]") for phrase in phrases] if sense else []


def describe(subject: str, facts: Facts) -> tuple[str, str]:
    """The field that a subject is about, and what the record has for it."""
    if not subject.startswith(IF):
        return subject, str(getter(subject)(facts))
    names = facts_of(subject)
    values = [facts.get(name, "empty") for name in names]
    if len(names) == 2 and None not in (pair := [as_number(value) for value in values]):
        sign = "=" if pair[0] == pair[1] else "<" if (pair[0] or 0) < (pair[1] or 0) else ">"
        return names[0], f"{names[0]} {sign} {names[1]}: {values[0]} and {values[1]}"
    return names[0], ", ".join(map(str, values))
