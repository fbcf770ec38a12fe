"""Find the words of a text that no template has which is true of its record."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np

from nlg_core.reports.check.verify.slots import expression_of
from nlg_core.reports.check.verify.tokens import Sentence, Token, words_in
from nlg_core.reports.check.verify.words import is_neutral, lemmas_of
from nlg_core.reports.fields.facts import View
from nlg_core.reports.language import english
from nlg_core.reports.language.template import Slot, parse_parts
from nlg_core.reports.learn.admit.claims import own_words
from nlg_core.reports.write.plan.inventory import Inventory

_EDGE = ""
_WORD = re.compile(r"\w+(?:[./:]\w+)*|[$£€¥]")
_PRONOUNS = english.GENDERED | english.PLURAL_PRONOUNS | english.DETERMINERS


class Support:
    """Knows, for each two neighbouring content words or slots, the templates that have them."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory, self._subject = inventory, f"{{{inventory.profile.subject}}}"
        self._templates: dict[tuple[str, str], int] = defaultdict(int)
        for number, template in enumerate(inventory.templates):
            for link in pairwise([_EDGE, *self._posts(template.text), _EDGE]):
                self._templates[link] |= 1 << number

    def _posts(self, template: str) -> Iterator[str]:
        for part in parse_parts(template):
            if isinstance(part, str):
                yield from (word.key for word in words_in(part, 0, len(part)) if word.is_content)
            elif forms := part.step("plural"):
                yield forms.partition(",")[2].lower()
            elif part.token != self._subject:
                yield Slot(part.expression).token

    def true_templates(self, views: Sequence[View]) -> int:
        """A bit for each template that is true of a record, or of one of its items."""
        masks = {mask for _, mask in self._inventory.signature(views)}
        flags = np.logical_or.reduce([self._inventory.eligible(mask) for mask in masks])
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def unsupported(self, sentence: Sentence, true: int) -> list[Token]:
        """The content words and values that stand beside neither neighbour in a `true` template."""
        tokens = [t for t in sentence if t.is_content and self._subject not in t.matches]
        keys = [{_EDGE}, *map(_keys, tokens), {_EDGE}]
        linked = [
            any(self._templates.get(link, 0) & true for link in product(left, right))
            for left, right in pairwise(keys)
        ]
        labels = frozenset().union(*(own_words(token.slot) for token in sentence if token.slot))
        return [
            token
            for token, links in zip(tokens, pairwise(linked), strict=True)
            if not (any(links) and self._holds_together(token, true))
            if token.kind or not _claims_nothing(token.key, labels)
        ]

    def _holds_together(self, token: Token, true: int) -> bool:
        """Whether the words within a value that is not the record's are some template's wording."""
        words = (word.key for word in words_in(token.key, 0, len(token.key)) if word.is_content)
        inner = () if token.matches or not token.kind else pairwise(words)
        return all(self._templates.get(link, 0) & true for link in inner)


def _keys(token: Token) -> set[str]:
    """A value may stand in a template as a slot or as words, and a noun in the plural."""
    words = _WORD.findall(token.key) or [token.key]
    slots = (f"{{{expression_of(key)}}}" for key in token.matches)
    return {words[0], words[-1], f"{token.key}s", *slots}


def _claims_nothing(word: str, labels: frozenset[str]) -> bool:
    return word in _PRONOUNS or not labels.isdisjoint(lemmas_of(word)) or is_neutral(word)
