"""Tell which child row, or which of some numbered columns, a part of a sentence is about."""

from collections.abc import Iterator, Sequence

from nlg_core.reports.check.verify.tokens import NAME, Sentence, Token
from nlg_core.reports.fields.facts import View
from nlg_core.reports.language.expressions import ITEM, Facts


def keep_to_named_rows(sentence: Sentence, views: Sequence[View]) -> None:
    """In a sentence that names child rows, a figure can only be one of theirs."""
    named = set(_named_rows(sentence, views))
    groups = {item[0] for view in named if (item := views[view].item)}
    others = {n for n, (item, _) in enumerate(views) if item and item[0] in groups} - named
    for token in sentence if others else ():
        left = ((key, found - others) for key, found in token.matches.items())
        token.matches = {key: found for key, found in left if found}


def view_at(sentence: Sentence, token: Token, views: Sequence[View]) -> View | None:
    """The child row named last before a token, or else first after it; or the only item shown."""
    at = sentence.index(token)
    before, after = (list(_named_rows(part, views)) for part in (sentence[:at], sentence[at:]))
    if named := before[-1:] + after:
        return views[named[0]]
    shown = (own.matches.get(own.slot, set()) for own in sentence)
    items = {view for own in shown if len(own) == 1 for view in own if views[view].item}
    return views[items.pop()] if len(items) == 1 else None


def facts_at(sentence: Sentence, token: Token, views: Sequence[View]) -> Facts:
    """The record's facts, as the item that a token is about sees them."""
    return ((len(views) > 1 and view_at(sentence, token, views)) or views[0]).facts


def _named_rows(sentence: Sentence, views: Sequence[View]) -> Iterator[int]:
    for token in sentence:
        found = {view for own in token.matches.values() for view in own}
        if token.kind == NAME and len(found) == 1:
            item = views[view := found.pop()].item
            if item and item[0] != ITEM:
                yield view
