"""Check that words make a sound sentence, by the corpus's own style."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from nlg_core.reports.language import english
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.roles import facts_of
from nlg_core.reports.learn.rules.usage import Usage
from nlg_core.reports.learn.sentences import tree
from nlg_core.reports.learn.sentences.agreement import verb_tags
from nlg_core.reports.learn.sentences.phrases import key_of, keys_of
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import is_remark
from nlg_core.reports.reasons import Held, Reason

_PLENTY = 1500  # sentences that state a field; then wording seen only once is more likely a slip


def _runs(words: list[Word], length: int) -> Iterator[tuple[str, ...]]:
    tokens = ["", *map(token, words), ""]
    return zip(*(tokens[start:] for start in range(min(length, len(tokens)))), strict=False)


class Form:
    """The checks of form, less those that a project has switched off."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage, off: Collection[str]) -> None:
        self._usage, self._subject, self._off = usage, usage.evidence.profile.subject, off
        verbs, self._twice, self._once = Counter[str](), Counter[str](), Counter[str]()
        self._familiar: Counter[tuple[str, ...]] = Counter()
        varied = len(patterns) >= 2 * _PLENTY
        for pattern in patterns:
            words, weight = pattern.words, len(pattern.units)
            verbs.update(verb_tags(words, self._subject) * weight)
            self._twice.update(dict.fromkeys(_repeated(words), weight))
            self._once.update(dict.fromkeys(_stated(words), weight))
            if varied and not pattern.flat and self._has_plenty(words):
                self._familiar.update(dict.fromkeys({*_runs(words, 3), *_runs(words, 5)}, weight))
        self._singular = verbs["VBZ"] > 3 * verbs["VBP"]

    def check(self, words: list[Word], pattern: Pattern, *, whole: bool) -> None:
        """Raises `Held` for the first fault. `whole` words are as some writer had them."""
        if not whole and _turns_a_word(words, pattern):
            raise Held(Reason.NEGATION)
        for reason in self._faults(words, pattern, whole):
            if reason.id not in self._off:
                raise Held(reason)

    def _faults(self, words: list[Word], pattern: Pattern, whole: bool) -> Iterator[Reason]:
        worded = any(not is_remark(fact) for fact in self._facts(words))
        bare = not (whole or any(w.slot for w in words) or (worded and tree.is_sentence(words)))
        if bare or (not pattern.flat and self._is_fragment(words, pattern)):
            yield Reason.FRAGMENT
        if _is_broken(words) or (not pattern.flat and _has_stray_marks(words)):
            yield Reason.MARKS
        before_slots = takewhile(lambda word: not word.slot, words[1:])
        if pattern.flat and "there" in map(token, before_slots):
            yield Reason.NO_ANTECEDENT
        if self._singular and not pattern.flat and "VBP" in verb_tags(words, self._subject):
            yield Reason.AGREEMENT
        if len(pattern.units) < 10 and any(
            self._twice[name] < 0.1 * self._once[name] for name in _repeated(words)
        ):
            yield Reason.TWICE
        plenty = self._familiar and not pattern.flat and self._has_plenty(words)
        if plenty and any(
            self._familiar[r] < thresholds.FEWEST for r in _runs(words, 3 if whole else 5)
        ):
            yield Reason.UNFAMILIAR

    def _facts(self, words: list[Word]) -> set[str]:
        return {fact for word in words for fact in facts_of(word, self._subject)}

    def _has_plenty(self, words: list[Word]) -> bool:
        facts = self._facts(words)
        return bool(facts) and all(len(self._usage.stating.get(f, ())) >= _PLENTY for f in facts)

    def _is_fragment(self, words: list[Word], pattern: Pattern) -> bool:
        # In "Is about {topic}", a parser may take what follows for the subject.
        verb_first = words[0].tag in tree.FINITE and token(words[0]) in english.FUNCTION
        if tree.is_sentence(words) and not verb_first:
            return False
        if tree.is_sentence(pattern.words) and not verb_first:
            return True  # a cut has taken its verb
        usage, facts = self._usage, self._facts(words)
        stated = {fact: len(usage.stating.get(fact, ())) for fact in facts}
        return not any(usage.sentences[f] < 0.65 * n and n >= 10 for f, n in stated.items())


def _turns_a_word(words: list[Word], pattern: Pattern) -> bool:
    """Whether a cut has taken a word out from under "not", or put it there."""
    if not any(token(word) in english.NEGATIONS for word in pattern.words):
        return False
    old, new = (set(keys_of(own, True)) for own in (pattern.words, words))
    return any(f"not {key}" in old or key.removeprefix("not ") in old for key in new - old)


def _stated(words: list[Word]) -> Iterator[str]:
    for word in words:
        yield from (key_of(word),) if word.slot else (f"{{{fact}}}" for fact in word.verdict.says)


def _repeated(words: list[Word]) -> set[str]:
    """The fields that stand twice, and not as parts of one phrase."""
    places: dict[str, int] = {}
    twice = set()
    for index, word in enumerate(words):
        for name in _stated([word]):
            if name in places and (
                index - places[name] > 4 or (word.slot and words[places[name]].slot)
            ):
                twice.add(name)
            places[name] = index
    return {name for name in twice if " ~ " not in name}


def _is_broken(words: list[Word]) -> bool:
    """Whether brackets don't pair, or it breaks off, doubles a word or has "a 34 points"."""
    tokens = list(map(token, words))
    quotes = sum(map(tokens.count, '"“”'))
    doubled = any(a == b and a in english.FUNCTION - {"had", "that"} for a, b in pairwise(tokens))
    counted = any(
        token(article) == "a" and figure.tag == "CD" and noun.tag == "NNS" and article.head == index
        for index, (article, figure, noun) in enumerate(
            zip(words, words[1:], words[2:], strict=False), 2
        )
    )
    unpaired = bool(tree.unpaired_brackets(words)) or quotes % 2 == 1
    return unpaired or doubled or counted or tokens[-1] in english.FUNCTION - {"it", "'s", "'"}


def _has_stray_marks(words: list[Word]) -> bool:
    """As in "X, is open", or at the end of a quotation that no longer goes on."""
    tokens, verb = list(map(token, words)), tree.finite_verb(words, tree.root(words))
    parted = verb and tokens[verb - 1] == "," and tokens[:verb].count(",") == 1
    stop = any(word.space and word.text == "." for word in words[:-1])
    ending = tokens[-2:] in ([",", '"'], [",", "”"])
    return bool(parted) or stop or ending or "( )" in " ".join(tokens)
