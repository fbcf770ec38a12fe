"""The Join test: where pieces meet that did not in the source, the sentence still reads as one.

Either writers have the same four tokens across the join, or what is gone was a whole adjunct. In
both cases, what is left must not have lost words that it needs to mean the same.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import split
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.categories import statements_of
from nlg_core.reports.learn.admit.claims import own_words
from nlg_core.reports.learn.admit.misparses import is_always_there, is_no_adjunct, loses_every_verb
from nlg_core.reports.learn.admit.noun_phrases import NounPhrases
from nlg_core.reports.learn.admit.proposal import Cut, Join, Proposal
from nlg_core.reports.learn.admit.tears import tears
from nlg_core.reports.learn.admit.usage import Usage, fields_of, lemma_of
from nlg_core.reports.learn.bind.texts import Word, spell_out
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.tree import (
    is_content,
    is_digit_slot,
    is_in,
    is_number,
    outside_brackets,
    token,
)
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import is_remark
from nlg_core.reports.reasons import Fault, Reason

RUN = 4
Run = tuple[str, ...]

_BY_THE_PARSE = (Cut.ADJUNCT, Cut.OPENING)
_FREE = 12  # different words before a phrase
_MANY = -1  # in place of the one record that has a run


def padded(words: Sequence[Word]) -> list[str]:
    """The tokens, with enough edges before them for the first to end a run."""
    return [*[EDGE] * (RUN - 1), *map(run_token, words), EDGE]


def run_token(word: Word) -> str:
    """A word as runs have it. A day takes "on", where a month or a year takes "in"."""
    pattern = word.slot.step("date") if word.slot else None
    undated = word.slot and (word.slot.step("year") is not None or (pattern and "d" not in pattern))
    return token(word) + " without a day" * bool(undated)


def _runs_of(tokens: list[str]) -> Iterator[Run]:
    return zip(*(tokens[start:] for start in range(RUN)), strict=False)


class JoinTest:
    """The runs of tokens of one corpus."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage) -> None:
        self._usage, evidence = usage, usage.evidence
        self._nouns = NounPhrases(patterns)
        owners: dict[Run, int] = {}
        self._uses: Counter[Run] = Counter()  # of runs, and of all shorter ones
        self._leading: dict[Run, set[str]] = defaultdict(set)  # before a token and a slot
        records = evidence.records[evidence.unit_rows].tolist()
        for pattern in patterns:
            own = {records[unit] for unit in pattern.units}
            record, tokens = own.pop() if len(own) == 1 else _MANY, padded(pattern.words)
            runs = list(_runs_of(tokens))
            for run in runs:
                if owners.setdefault(run, record) != record:
                    owners[run] = _MANY
            for run in (*runs, *(run[1:] for run in runs), *pairwise(tokens), *zip(tokens)):
                self._uses[run] += len(pattern.units)
            for index in (n for n, word in enumerate(pattern.words) if word.slot):
                self._leading[tuple(tokens[index + 2 : index + 4])].add(tokens[index + 1])
        self._shared = {run for run, record in owners.items() if record == _MANY}
        # What two records have after each three tokens, and what any has after one or two.
        self.following: dict[Run, set[str]] = defaultdict(set)
        for run, record in owners.items():
            self.following[run[-2:-1]].add(run[-1])
            self.following[run[-3:-1]].add(run[-1])
            # Among thousands of uses, two may be slips of a writer or of the sentence splitter.
            rarest = min(self._uses[text,] for text in run)
            if record == _MANY and self._uses[run] >= thresholds.ERRORS * rarest:
                self.following[run[:-1]].add(run[-1])

    def check(self, proposal: Proposal) -> Iterator[Fault]:
        """The faults of a proposal's joins."""
        if all(join.cut is Cut.TAIL for join in proposal.joins):
            return
        words, tokens = proposal.words, padded(proposal.words)
        figures = self._usage.facts([word for word in words if is_digit_slot(word)])
        for join in proposal.joins:
            if not self._reads_on(tokens, words, join):
                yield Fault(Reason.SEAM, spell_out(words[max(0, join.at - 2) : join.at + 2]))
            parsed = join.cut in _BY_THE_PARSE and not self.is_attested(tokens, join.at)
            needed = parsed and is_no_adjunct(words, join, self._usage)
            # Writers may have a phrase at either end, and so attest a sentence with it at neither.
            needed |= join.cut is not Cut.GLOSS and is_always_there(
                words, join, figures, self._usage
            )
            needed = needed or self._nouns.loses_its_noun(words, join)
            if needed or tears(words, join) or loses_every_verb(proposal, join):
                yield Fault(Reason.STUMP)
        if proposal.joins and self._loses_sense(proposal):
            yield Fault(Reason.STUMP)

    def is_shared(self, words: list[Word]) -> bool:
        """Whether two records have each run of a sentence, and so it holds no slip of the pen.

        Any statement may follow "and", so only the runs up to it and from it count.
        """
        runs = _runs_of(padded(words))
        return all(r in self._shared or ("and" in r[1:-1] and r[-1] != EDGE) for r in runs)

    def is_attested(self, tokens: list[str], at: int, length: int = RUN) -> bool:
        """Whether writers have every run of some length that crosses a place in padded tokens."""
        first = at + RUN - 1
        ends = range(first, min(first + length - 1, len(tokens)))
        return all(
            tokens[end] in self.following.get(tuple(tokens[end - length + 1 : end]), ())
            for end in ends
        )

    def _reads_on(self, tokens: list[str], words: list[Word], join: Join) -> bool:
        if join.cut is Cut.GLOSS or (join.cut is Cut.ADJUNCT and _is_an_aside(join.gone)):
            return True
        if join.cut is Cut.SPAN:
            return self.is_attested(tokens, join.at)
        if join.cut is Cut.SWAP:
            return self.is_attested(tokens, join.at, 3)
        if join.cut is Cut.OPENING:
            # A phrase that follows all manner of words belongs to the sentence, not to one of them.
            phrase = tuple(tokens[join.at + RUN - 1 : join.at + RUN + 1])
            having = self._usage.evidence.present.get(phrase[-1][1:-1], ())
            usual = self._uses[phrase] >= thresholds.SLIP * len(having)
            bound = self._is_bound((tokens[join.at + RUN - 2],), join)  # "look [for a man] on"
            return usual and len(self._leading[phrase]) >= _FREE and not bound
        if _opens_a_modifier(words[join.at :]) and join.gone:
            return self.is_attested(tokens, join.at)
        # Parsers err, so some writer must have the two neighbours too, unless one is a value.
        values = any(word.slot for word in words[max(0, join.at - 1) : join.at])
        values &= not any(w.tag[:2] == "NN" and not w.slot for w in words[join.at : join.at + 1])
        values &= join.at < len(words) or not _is_a_bare_noun(join.gone)
        values &= not _has_anothers_article(words, join.at - 1)
        before = tuple(tokens[join.at : join.at + RUN - 1])
        if not values:
            # A figure may be the point of the words before it: "winds were estimated [at 90 mph]".
            # So may a phrase that many have, and always: "adults and people [with asthma]".
            habit = self._uses[before] >= 3 * thresholds.FEWEST
            # After a figure, a date is no statement of its own: "up 3% [from May 2020]".
            dated = any(map(is_digit_slot, words[max(0, join.at - 2) : join.at]))
            habit &= all(dated and w.slot.step("date") for w in join.gone if w.slot)
            habit &= not any(word.tag in ("IN", "TO") for word in words[join.at : join.at + 1])
            pointless = (habit or any(map(is_number, join.gone))) and self._is_bound(before, join)
            bound = pointless or self._is_bound(before[2:], join)
            return self.is_attested(tokens, join.at, 2) and not bound
        # Words that always follow a figure tell what it is: "led 1-0 at the break".
        telling = is_digit_slot(words[join.at - 1]) and not self._usage.facts(join.gone)
        # A figure that always follows a verb's object is its point: "held {team} [to 3 goals]".
        acted_on = join.at > 1 and words[join.at - 2].tag[:2] == "VB"
        telling |= acted_on and any(map(is_digit_slot, join.gone))
        return not (telling and (self._is_bound(before[1:], join) or self._is_bound(before, join)))

    def _is_bound(self, before: Run, join: Join) -> bool:
        """Whether the tokens before a cut all but always go on as they did: "made contact with"."""
        follows = sum(self._uses[*before, token(w)] for w in join.gone[:1] if w.tag == "IN")
        # A use more without it keeps a rare word from proving anything. A whole run needs none.
        return follows >= thresholds.RIGHT * (self._uses[before] + (len(before) < RUN - 1)) > 0

    def _loses_sense(self, proposal: Proposal) -> bool:
        """Whether a value has lost the words that told what it is, or which way it went."""
        after = proposal.words
        cuts = (join.gone for join in proposal.joins if join.cut is not Cut.GLOSS)
        gone = [word for cut in cuts if not _ends_an_address(cut) for word in cut]
        stated = [{fact for word in own for fact in word.verdict.says} for own in (after, gone)]
        statements = [statement for statement, _ in statements_of(after)]
        # What told two statements apart is gone: "a chance of rain, then a chance of rain".
        if len(set(statements)) < len(statements):
            return True
        if any(not is_remark(fact) for fact in stated[0] & stated[1]):
            return True
        lost, kept = ([w for w in own if is_content(w)] for own in (gone, after))
        lemmas = set(map(lemma_of, kept))
        lost = [word for word in lost if lemma_of(word) not in lemmas]
        tokens = padded(after)
        for index, word in enumerate(after) if lost else ():
            # Where writers have the same words on both sides of a value, it needs no more.
            if self.is_attested(tokens, index) and self.is_attested(tokens, index + 1):
                continue
            facts = self._usage.facts([word] if word.slot else [])
            if any(self._loses_its_name(fact, lost, kept) for fact in facts):
                return True
        return _loses_direction(after, gone, self._usage.unsigned)

    def _loses_its_name(self, fact: str, lost: list[Word], kept: list[Word]) -> bool:
        """A label may go only with another fact that it names: "wind" with the wind's speed."""
        usage = self._usage
        labels = [[w for w in own if is_in(w, own_words(fact))] for own in (lost, kept)]
        if any(usage.share(lemma_of(word), fact) >= 0.5 or not labels[1] for word in labels[0]):
            return True
        cues = [any(usage.is_cue(lemma_of(w), fact) for w in own) for own in (lost, kept)]
        figure = (field := usage.evidence.profile.field(fact[1:-1])) is None or field.type != "text"
        return figure and cues[0] and not cues[1] and not labels[1]


def _is_an_aside(gone: Sequence[Word]) -> bool:
    """Whether only a remark in brackets is gone. A figure in brackets may be a loss: "(3.2)"."""
    worded = any(word.text.isalpha() and len(word.text) > 1 for word in gone)
    return worded and gone[0].space and not outside_brackets(gone) and not is_number(gone[1])


def _opens_a_modifier(rest: list[Word]) -> bool:
    """Whether what follows a cut may be about what is gone: "[to a year], followed by a fine"."""
    return len(rest) > 1 and rest[0].text == "," and rest[1].tag in ("VBN", "WDT", "TO")


def _has_anothers_article(words: list[Word], index: int) -> bool:
    """A name's own "the" is in its slot, so this is a noun's: "the Ames[, Iowa-based firm]"."""
    named = index > 0 and words[index].text[0].isupper()
    return named and token(words[index - 1]) in english.ARTICLES


def _is_a_bare_noun(gone: Sequence[Word]) -> bool:
    """A parser may take a verb's object for an aside: "gave Acme, of Ohio, [a contract]"."""
    first = next((word for word in gone if word.text != ","), None)
    if not first or (first.slot and first.slot.step("date")):
        return False
    nominal = first.slot or first.tag[:2] in ("DT", "NN", "JJ", "CD", "$")
    return bool(nominal) and not _ends_an_address(gone)


def _ends_an_address(gone: Sequence[Word]) -> bool:
    """Whether only a name after a comma is gone: "Ames[, Iowa]"."""
    return bool(gone) and gone[0].text == "," and all(w.tag[:3] in (",", "NNP") for w in gone)


def _loses_direction(after: list[Word], gone: list[Word], unsigned: set[str]) -> bool:
    """Whether an amount has lost its "rose", or a "rose" would be taken for another figure's."""
    slots = [word.slot for word in after if word.slot]
    amounts = sum(
        split(s.expression)[0] in ("change", "difference")
        or s.step("abs") is not None
        or s.expression in unsigned
        for s in slots
    )
    kept, lost = (sum(is_in(w, english.UP | english.DOWN) for w in own) for own in (after, gone))
    if lost and kept < amounts:
        return True
    left, cut = (
        {w.slot.expression for w in own if w.slot and is_digit_slot(w)} for own in (after, gone)
    )
    pairs = (fact for word in after for fact in word.verdict.says if " ~ " in fact)
    return any(
        pair.partition(" ~ ")[0] in cut - left
        and any(fields_of(name).isdisjoint(fields_of(pair)) for name in left)
        for pair in pairs
    )
