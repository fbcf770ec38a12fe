"""Check the wording that the project file declares, which needs no evidence from the history."""

from collections.abc import Iterator, Sequence

from nlg_core.reports.check.verify.items import facts_at
from nlg_core.reports.check.verify.mismatches import Mismatch
from nlg_core.reports.check.verify.slots import expression_of
from nlg_core.reports.check.verify.tokens import Sentence, Token, key_of
from nlg_core.reports.check.verify.wording import IF, describe, outcome_of
from nlg_core.reports.check.verify.words import shifts
from nlg_core.reports.fields.facts import View
from nlg_core.reports.language.expressions import field_of, inputs
from nlg_core.settings.reports import DeclaredWording


class Declared:
    """The entries of `[[reports.wording]]`."""

    def __init__(self, entries: Sequence[DeclaredWording]) -> None:
        self._entries = [(key_of(entry.words).split(), entry) for entry in entries]
        self.conditions = [entry.when for entry in entries]

    def judge(
        self, sentence: Sentence, views: Sequence[View]
    ) -> Iterator[tuple[list[Token], Mismatch | None]]:
        """The tokens of each declared phrase in a sentence, with what the record has against it."""
        keys = [token.key for token in sentence]
        slots = (expression_of(token.slot) for token in sentence if token.slot)
        said = {field_of(name) for expression in slots for name in inputs(expression)}
        for words, entry in self._entries:
            for at in range(len(keys)) if not entry.field or entry.field in said else ():
                if keys[at : at + len(words)] != words:
                    continue
                tokens, subject = sentence[at : at + len(words)], IF + entry.when
                facts = facts_at(sentence, tokens[0], views)
                outcome = outcome_of(subject, facts) if entry.when else "yes"
                if outcome == "yes" and not tokens[0].is_negated:
                    yield tokens, None
                elif outcome == "no":
                    sure = not any(map(shifts, keys[:at]))
                    yield tokens, Mismatch(tokens[0], *describe(subject, facts), sure)
