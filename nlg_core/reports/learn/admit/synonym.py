"""The Synonym test: wordings of a fact count as one phrase only if each entails the other.

Writers have "posted sales of", "reported sales of" and "took", and none of them always. Each is
put in a short sentence, and passes in one of two ways:

- it means the same as a statement that needs no synonym, such as "The sales of Acme is $5"; or
- it means the same as the commonest wording, and all that do are nearly always there together.

"Wind drove" and "Heat drove" do neither, so neither is said.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nlg_core.reports.language.expressions import Facts
from nlg_core.reports.language.units import SPELLINGS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.entailment import Entailment, Pair
from nlg_core.reports.learn.admit.phrase import Support
from nlg_core.reports.learn.admit.usage import Usage, fields_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.roles import facts_of
from nlg_core.reports.learn.sentences.tree import children, is_content, relation, token
from nlg_core.reports.learn.sentences.units import Pattern

_FEWEST_JUDGED, _MOST_JUDGED = 150, 500  # wordings, each of which takes up to four pairs
_TEXTS_FOR_EACH = 10
_ATTEMPTS = 2  # sentences in which a wording is tried
_LONGEST = 30  # words


class Wording(NamedTuple):
    """One word as a way to put a fact."""

    fact: str
    word: str
    link: tuple[str, ...]  # how the fact is attached: its preposition, or the words that state it


class Clause(NamedTuple):
    """What a sentence has of one fact, and as little else as its tree allows."""

    words: list[Word]
    facts: tuple[str, ...]
    variants: int  # how many of its words need this test
    subject: str  # the name in its record
    record: Facts


@dataclass
class _Uses:
    units: list[int] = field(default_factory=list)
    clauses: dict[tuple[str, ...], tuple[int, Clause]] = field(default_factory=dict)
    neighbours: set[tuple[str, str]] = field(default_factory=set)  # the tokens before and after

    def add(self, clause: Clause | None, units: list[int]) -> None:
        self.units += units
        if clause:
            key = tuple(map(token, clause.words))
            count, first = self.clauses.get(key, (0, clause))
            self.clauses[key] = count + len(units), first

    def examples(self) -> list[Clause]:
        """The plainest first, and of those the commonest."""
        found = sorted(self.clauses.values(), key=lambda c: (len(c[1].facts), c[1].variants, -c[0]))
        return [clause for _, clause in found[:_ATTEMPTS]]


def wording_of(words: list[Word], index: int, fact: str) -> Wording:
    """How a word puts a fact in a sentence."""
    own = [n for n, word in enumerate(words) if fact in facts_of(word, None)]
    if not (slot := words[own[0]].slot):
        return Wording(fact, token(words[index]), tuple(token(words[n]) for n in own))
    cases = [token(words[n]) for n in children(words, own[0], "case")]
    if cases == ["in"] and slot.step("year") is not None:  # "in" a year is "on" a day
        cases = ["on"]
    return Wording(fact, token(words[index]), ("<" if own[0] < index else ">", *cases))


def _value_of(wording: Wording) -> tuple[str, ...]:
    """Where a fact is put in words, the wordings of each of its values are a set of their own."""
    return (wording.fact,) if wording.link[0] in "<>" else (wording.fact, *wording.link)


class SynonymTest:
    """Judges the commonest wordings of a corpus, all at once."""

    def __init__(
        self,
        patterns: Sequence[Pattern],
        supports: Sequence[Support],
        usage: Usage,
        entailment: Entailment,
    ) -> None:
        self._usage, self._entailment = usage, entailment
        self._subject = usage.evidence.profile.subject
        self._uses: dict[Wording, _Uses] = defaultdict(_Uses)
        self._plain: dict[str, _Uses] = defaultdict(_Uses)  # statements that need no synonym
        self._stating: Counter[tuple[str, ...]] = Counter()
        for pattern, support in zip(patterns, supports, strict=True):
            self._note(pattern, support)
        most = len(usage.evidence.facts) // _TEXTS_FOR_EACH
        judged = sorted(
            (wording for wording, uses in self._uses.items() if uses.clauses),
            key=lambda w: (-len(self._uses[w].units) / len(usage.stating[w.fact]) ** 0.5, w),
        )[: min(max(most, _FEWEST_JUDGED), _MOST_JUDGED)]
        self.passed = self._like_a_plain_statement(judged)
        self.passed |= self._like_the_commonest(judged)

    def passes(self, words: list[Word], index: int, facts: tuple[str, ...]) -> bool:
        """Whether a word is a synonym for one of some facts."""
        return any(wording_of(words, index, fact) in self.passed for fact in facts)

    def _note(self, pattern: Pattern, support: Support) -> None:
        words, varied, tokens = pattern.words, set[str](), [*map(token, pattern.words), ""]
        for fact in self._usage.facts(words):
            self._stating[_value_of(wording_of(words, 0, fact))] += len(pattern.units)
        for index, facts in support.variants.items():
            varied.update(facts)
            fact = min(facts, key=lambda f: _distance(words, index, f))
            clause = self._clause(pattern, support, fact, index)
            (uses := self._uses[wording_of(words, index, fact)]).add(clause, pattern.units)
            uses.neighbours.add((tokens[index - 1], tokens[index + 1]))
        for fact in self._usage.facts(words) - varied if len(words) <= _LONGEST else ():
            clause = self._clause(pattern, support, fact, None)
            if clause and clause.facts == (fact,) and not clause.variants:
                self._plain[fact].add(clause, pattern.units)

    def _clause(
        self, pattern: Pattern, support: Support, fact: str, index: int | None
    ) -> Clause | None:
        """None where the clause would have a word that is at fault."""
        words, (roles, faults, variants, _) = pattern.words, support
        own = {n for n in range(len(words)) if fact in roles.serves[n]}
        kept = {n for n in own if (pattern.flat or roles.core[n] or n not in faults)}
        kept -= {n for n in kept if relation(words[n]) in ("punct", "cc") and words[n].space}
        while hanging := {n for n in kept if words[n].head in own - kept}:
            kept -= hanging
        kept |= {n for n, w in enumerate(words) if relation(w) == "nsubj" and w.head in kept}
        kept |= {
            n for n, w in enumerate(words) if token(w) in ("the", "a", "'s") and w.head in kept
        }
        clause = [words[n] for n in sorted(kept) if token(words[n]) not in (",", "that", "which")]
        if kept & faults.keys() or len(clause) > _LONGEST or index not in (None, *kept):
            return None
        record = self._usage.evidence.facts[self._usage.evidence.unit_rows[pattern.units[0]]]
        facts = tuple(sorted(self._usage.facts(clause)))
        subject = str(record.get(self._subject or "", ""))
        return (
            Clause(clause, facts, len(kept & variants.keys()), subject, record) if facts else None
        )

    def _like_a_plain_statement(self, wordings: list[Wording]) -> set[Wording]:
        passed = self._equivalent(wordings, lambda wording, clause: self._by_name(clause, wording))
        rest = [wording for wording in wordings if wording not in passed]
        plain = {fact: uses.examples()[0] for fact, uses in self._plain.items()}
        return passed | self._equivalent(rest, lambda w, c: self._as(plain.get(w.fact), c), 1)

    def _like_the_commonest(self, wordings: list[Wording]) -> set[Wording]:
        groups: dict[tuple[str, ...], list[Wording]] = defaultdict(list)
        for wording in wordings:
            groups[_value_of(wording)].append(wording)
        leaders: dict[Wording, Wording] = {}
        for found in groups.values():
            if not self.passed.issuperset(found) and self._is_nearly_always(found):
                leader = max(found, key=lambda wording: len(self._uses[wording].units))
                leaders |= dict.fromkeys(found, leader)
        alike = self._equivalent(
            [wording for wording, leader in leaders.items() if wording != leader],
            lambda wording, clause: self._in_place_of(leaders[wording], wording, clause),
        )
        passed: set[Wording] = set()
        for leader in set(leaders.values()):
            pool = [leader, *(wording for wording in alike if leaders[wording] == leader)]
            passed.update(pool if leader in self.passed or self._is_nearly_always(pool) else ())
        return passed

    def _in_place_of(self, leader: Wording, wording: Wording, clause: Clause) -> str | None:
        """A clause as the leader would have it: with one word changed, if they stand alike."""
        if self._uses[leader].neighbours.isdisjoint(self._uses[wording].neighbours):
            return self._as(self._uses[leader].examples()[0], clause)
        words = [word.copy() for word in clause.words]
        for word in (word for word in words if token(word) == wording.word):
            word.text = leader.word
        return self._say(words, clause)

    def _is_nearly_always(self, wordings: list[Wording]) -> bool:
        """One wording alone is left to the Phrase test."""
        units = [set(self._uses[wording].units) for wording in wordings]
        pooled, stating = set().union(*units), self._stating[_value_of(wordings[0])]
        return max(map(len, units)) < len(pooled) >= thresholds.RIGHT * (stating + 1)

    def _equivalent(
        self,
        wordings: list[Wording],
        anchor: Callable[[Wording, Clause], str | None],
        attempts: int = _ATTEMPTS,
    ) -> set[Wording]:
        """The wordings of which some example and its anchor each entail the other."""
        passed: set[Wording] = set()
        for attempt in range(attempts):
            pairs: dict[Wording, Pair] = {
                wording: (other, self._say(clause.words, clause))
                for wording in wordings
                for clause in self._uses[wording].examples()[attempt : attempt + 1]
                if wording not in passed and (other := anchor(wording, clause))
            }
            for _ in range(2):
                chances = self._entailment.chances(list(pairs.values()))
                found = zip(pairs.items(), chances, strict=True)
                pairs = {w: (b, a) for (w, (a, b)), p in found if p >= thresholds.ENTAILED}
            passed.update(pairs)
        return passed

    def _say(self, words: list[Word], values: Clause) -> str:
        """Some words as a sentence, with the values of a clause in their slots."""
        given = {word.slot.key: word.text for word in values.words if word.slot}
        given[f"{{{self._subject}}}"] = values.subject
        text = "".join(
            " " * (word.space or not n) + (given.get(word.slot.key, "") if word.slot else word.text)
            for n, word in enumerate(words)
        ).strip()
        if values.subject and values.subject not in text:
            text = f"For {values.subject}, {text[0].lower()}{text[1:]}"
        return f"{text[0].upper()}{text[1:]}."

    def _as(self, other: Clause | None, clause: Clause) -> str | None:
        """Another clause with this one's values, and this one's further facts by their names."""
        if not other or not set(other.facts) <= set(clause.facts):
            return None
        if _stating(other.words, other.facts) != _stating(clause.words, other.facts):
            return None
        rest = clause._replace(facts=tuple(f for f in clause.facts if f not in other.facts))
        return f"{self._say(other.words, clause)} {self._by_name(rest) or ''}".strip()

    def _by_name(self, clause: Clause, wording: Wording | None = None) -> str | None:
        """ "The birth place of Ada Obi is Lagos." Entity types name no role, so they have none."""
        if self._usage.evidence.profile.by_type:
            return None
        sentences = []
        for fact in clause.facts:
            if len(names := fields_of(fact)) != 1 or " ~ " in fact:
                continue
            name = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+|\d+$", " ", min(names)).lower()
            # The value has its own unit beside it, which may be another.
            name = " ".join(word for word in name.split() if word not in SPELLINGS) or name
            owner = f" of {clause.subject}" if clause.subject else ""
            # Words that stand for a value must be tried against that value, not against themselves.
            tried = wording and wording.fact == fact and wording.word in wording.link
            value = clause.record.get(min(names)) if tried else _value(clause.words, fact)
            sentences.append(f"The {name}{owner} is {value}.")
        return " ".join(sentences) or None


def _distance(words: list[Word], index: int, fact: str) -> float:
    """To the nearest word that states a fact. A verb mostly comes before its own."""
    own = (n for n, word in enumerate(words) if fact in facts_of(word, None))
    return min(n - index if n >= index else 2 * (index - n) + 0.5 for n in own)


def _stating(words: list[Word], facts: tuple[str, ...]) -> list[str]:
    return [token(w) for w in words if not w.slot and set(facts_of(w, None)) & set(facts)]


def _value(words: list[Word], fact: str) -> str:
    """A fact's slot or words, with any sign or unit beside them."""
    own = [n for n, word in enumerate(words) if fact in facts_of(word, None)]
    start, end = own[0], own[-1] + 1
    while start and not words[start].space and not words[start - 1].text.isalnum():
        start -= 1
    while end < len(words) and (token(words[end]) in SPELLINGS or token(words[end]) == "%"):
        end += 1
    kept = [
        w for w in words[start:end] if not is_content(w) or w.verdict.says or not w.text.istitle()
    ]
    return "".join(" " * word.space + word.text for word in kept).strip()
