"""Trim a unit to what its record supports, or hold it back with the reason."""

from collections.abc import Iterator, Sequence

from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import split
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.propose.flat import FlatCutter
from nlg_core.reports.learn.propose.joins import Joins
from nlg_core.reports.learn.propose.phrases import OPTIONAL, PhraseCutter
from nlg_core.reports.learn.rules.claims import own_words
from nlg_core.reports.learn.rules.roles import Roles, facts_of
from nlg_core.reports.learn.rules.support import Judgement, Support
from nlg_core.reports.learn.rules.usage import fields_of, lemma_of
from nlg_core.reports.learn.sentences.tree import (
    is_content,
    is_digit_slot,
    is_in,
    relation,
    subtree,
    token,
)
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.reasons import Held, Reason

_MOST_CUTS = 5


class Trimmer:
    """Cuts what `Support` finds fault with, and judges what is left again."""

    def __init__(self, patterns: Sequence[Pattern], support: Support) -> None:
        self._support, self._usage = support, support.usage
        self._subject = support.usage.evidence.profile.subject
        self.joins = Joins(patterns)
        self._phrases, self._flat = PhraseCutter(self.joins), FlatCutter(patterns, self.joins)

    def faults(self, words: list[Word], flat: bool) -> Judgement:
        """Words that state nothing aren't judged one by one, but their figures are noted."""
        if self._facts(words):
            return self._support.judge(words, flat)
        figures = (n for n, word in enumerate(words) if word.text[0].isdigit())
        return Judgement(Roles([], [], []), dict.fromkeys(figures, Reason.FIGURE), set())

    def trim(self, words: list[Word], flat: bool, first: Judgement | None = None) -> list[Word]:
        """The words without what is unsupported. Raises `Held` if it can't all be cut."""
        held = Held(Reason.NO_FACT)
        for cuts in range(_MOST_CUTS):
            if not self._facts(words):
                break
            judgement = first if first and not cuts else self._support.judge(words, flat)
            if not (faults := judgement.faults):
                return words
            if not cuts:
                index = min(faults, key=lambda n: (not judgement.roles.core[n], n))
                held = Held(faults[index], str(words[index].slot or words[index].text))
            cut = (flat and self._flat.cut(words, faults)) or self._phrases.cut(
                words, judgement, flat
            )
            if not cut or self._loses_sense(words, cut):
                break
            words = cut
        raise held

    def shortenings(self, words: list[Word]) -> Iterator[list[Word]]:
        """The sentence without one of its statements, for records that lack that field."""
        leads = self._usage.roles(words, False).leads
        for index, word in enumerate(words):
            if not leads[index] or relation(word) not in OPTIONAL - {"nummod", "compound"}:
                continue
            gone = subtree(words, index)
            if any(token(words[n]) == f"{{{self._subject}}}" for n in gone):
                continue
            rest = self._phrases.without(words, set(gone), usual=True)
            if not rest and relation(word) == "conj":
                rest = self._phrases.without(words, set(gone), usual=False)
            if not rest or not self._facts(rest) or self._loses_sense(words, rest):
                continue
            if not self._support.judge(rest, False).faults:
                yield rest

    def _facts(self, words: list[Word]) -> set[str]:
        return {fact for word in words for fact in facts_of(word, self._subject)}

    def _loses_sense(self, before: list[Word], after: list[Word]) -> bool:
        """Whether a value is left without the words that told what it is, or which way it went."""
        for word in after:
            for fact in facts_of(word, self._subject) if word.slot else ():
                labels = [
                    {lemma_of(w) for w in ws if is_content(w) and is_in(w, own_words(fact))}
                    for ws in (before, after)
                ]
                cues = [
                    any(is_content(w) and self._usage.is_cue(lemma_of(w), fact) for w in ws)
                    for ws in (before, after)
                ]
                if labels[0] - labels[1] or (
                    cues[0] and not (cues[1] or labels[1] or word.text.istitle())
                ):
                    return True
        slots = [word.slot for word in after if word.slot]
        amounts = sum(
            split(s.expression)[0] in ("change", "difference") or s.step("abs") is not None
            for s in slots
        )
        old, new = (sum(is_in(w, english.UP | english.DOWN) for w in ws) for ws in (before, after))
        return new < min(amounts, old) or _misdirects(before, after)


def _misdirects(before: list[Word], after: list[Word]) -> bool:
    """Whether a comparison has lost its figure, and would be taken to be about another."""
    had, kept = (
        {w.slot.expression for w in ws if w.slot and is_digit_slot(w)} for ws in (before, after)
    )
    pairs = (fact for word in after for fact in word.verdict.says if " ~ " in fact)
    return any(
        pair.partition(" ~ ")[0] in had - kept
        and any(fields_of(name).isdisjoint(fields_of(pair)) for name in kept)
        for pair in pairs
    )
