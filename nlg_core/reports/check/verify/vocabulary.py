"""Gather from the bound history its slots, its values as written, and what its words may state."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from nlg_core.reports.check.verify.binding import kind_of
from nlg_core.reports.check.verify.model import Checks, KnownValue, SlotUsage
from nlg_core.reports.check.verify.slots import expression_of, general
from nlg_core.reports.check.verify.tokens import NAME, PHRASE, Sentence, key_of
from nlg_core.reports.check.verify.wording import IF
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition, parse_condition
from nlg_core.reports.language.expressions import inputs, split
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Text, Word

_MOST_WAYS = 6  # of writing one value
_LONGEST_VALUE = 100  # characters
_COMMON = 0.1  # of the texts, from which a word with a capital is wording and no name


def _words(texts: Sequence[Text]) -> Iterator[Word]:
    return (word for text in texts for sentence in text.sentences for word in sentence.words)


def _is_worded(slot: Slot, profile: Profile) -> bool:
    """Whether a slot writes a name or a category."""
    field = profile.field(slot.expression)
    return bool(field and field.type in ("text", "category", "list") and not slot.conversion)


def learn_vocabulary(texts: Sequence[Text], profile: Profile) -> Checks:
    """Checks that have their `slots`, `values` and `fixed_names`."""
    uses = Counter((word.slot, word.text) for word in _words(texts) if word.slot)
    ways: dict[str, Counter[str]] = defaultdict(Counter)
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    keys: dict[str, set[str]] = defaultdict(set)
    for (slot, written), count in uses.items():
        ways[(own := general(slot, profile)).key][str(own)] += count
        if _is_worded(slot, profile) and len(written) <= _LONGEST_VALUE:
            kind, field = kind_of(written), profile.field(slot.expression)
            is_category = field and field.type == "category" and kind != NAME
            kinds[key_of(written)][PHRASE if is_category else kind] += count
            keys[key_of(written)].add(own.key)
    capitals = Counter(
        written
        for text in texts
        for written in {w.text for w in _words([text]) if w.text[0].isupper() and not w.slot}
    )
    least = max(thresholds.FEWEST, _COMMON * len(texts))
    fixed = {written for written, count in capitals.items() if count >= least}
    closed = {value for name in profile.closed for value in profile.fields[name].folded_values}
    parts = set(map(str.lower, fixed)) - closed  # a maker's name, which some products' start with
    return Checks(
        slots={key: SlotUsage(slots=_commonest(own)[:_MOST_WAYS]) for key, own in ways.items()},
        values={
            key: KnownValue(_commonest(own)[0], sorted(keys[key]))
            for key, own in kinds.items()
            if key and key not in english.FUNCTION and (own[NAME] or own.total() > 1)
            if key not in parts
        },
        fixed_names=fixed,
    )


def _commonest(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda key: (-counts[key], key))


class Subjects:
    """What each word may state, by the learner's rules, and by the categories that it writes."""

    def __init__(
        self,
        meanings: Sequence[tuple[str, str]],
        texts: Sequence[Text],
        checks: Checks,
        profile: Profile,
    ) -> None:
        self.of_word: dict[str, set[str]] = defaultdict(set)
        pairs = set[tuple[str, str]]()
        for word, text in meanings:
            condition = parse_condition(text)
            if _compares(condition):
                pairs.add((condition.left, condition.right))
            self._add(key_of(word), condition.left if condition.values else IF + text)
        for slot, written in {(word.slot, word.text) for word in _words(texts) if word.slot}:
            name = general(slot, profile).expression
            if name in profile.closed and _is_worded(slot, profile):
                self._add(key_of(written), name)
        for function, sides in map(split, map(expression_of, checks.slots)):
            if function in ("difference", "change"):
                pairs.add((sides[0], sides[1]))
        self._pairs = pairs
        self.all = self.fitting("↑", pairs).union(self.fitting("=", pairs), *self.of_word.values())

    def compared_in(self, sentence: Sentence) -> set[tuple[str, str]]:
        """The comparisons that a sentence gives a figure of."""
        given = {n for token in sentence if token.slot for n in inputs(expression_of(token.slot))}
        return {
            pair for pair in self._pairs if not given.isdisjoint(inputs(pair[0]) + inputs(pair[1]))
        }

    @staticmethod
    def fitting(sense: str, pairs: set[tuple[str, str]]) -> set[str]:
        """The subjects that a word of direction may state. It may be about either figure."""
        signs = "=" if sense == "=" else "<>" * bool(sense)
        return {f"{IF}{left} {sign} {right}" for left, right in pairs for sign in signs}

    def _add(self, word: str, subject: str) -> None:
        for key in (word, "not " + word):
            self.of_word[key].add(subject)


def _compares(condition: Condition) -> bool:
    """Whether a condition says which of two figures is the greater, or gives the sign of one."""
    two = len(condition.inputs) == 2 and condition.right in condition.inputs
    return condition.operator[0] in "<=>" and (two or condition.right == "0")
