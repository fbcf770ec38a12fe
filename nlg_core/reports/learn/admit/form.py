"""The Join test's other half: the words make a sound sentence, by the corpus's own style."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from nlg_core.reports.language import english
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.habits import Habits
from nlg_core.reports.learn.admit.join import run_token
from nlg_core.reports.learn.admit.proposal import Proposal
from nlg_core.reports.learn.admit.usage import Usage, links_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences import tree
from nlg_core.reports.learn.sentences.agreement import verb_tags
from nlg_core.reports.learn.sentences.phrases import key_of
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.reasons import Fault, Reason

_ATTACHING = english.PREPOSITIONS | {"'s", "’s", "'", "’"}
_OPEN_ENDS = english.FUNCTION - {"it", "'s", "'"} | {"-", ":"}


def _runs(words: list[Word], length: int) -> Iterator[tuple[str, ...]]:
    tokens = ["", *map(token, words), ""]
    return zip(*(tokens[start:] for start in range(min(length, len(tokens)))), strict=False)


def _attachments(words: list[Word]) -> Iterator[tuple[tuple[str, str], tuple[str, ...]]]:
    """Each slot and its neighbour, with the prepositions or possessive that attach them, if any."""
    for a, b, _ in links_of(words):
        between = [word for word in words[a + 1 : b] if token(word) not in english.ARTICLES]
        plain = all(token(w) in _ATTACHING and not w.verdict.conditions for w in between)
        if plain and a >= 0 and b < len(words) and (words[a].slot or words[b].slot):
            links = tuple(word.tag if word.tag == "POS" else token(word) for word in between)
            yield (run_token(words[a]), run_token(words[b])), links


class Form:
    """The checks of form, less those that a project has switched off."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage, off: Collection[str]) -> None:
        self._usage, self._subject, self._off = usage, usage.evidence.profile.subject, off
        verbs, self._twice, self._once = Counter[str](), Counter[str](), Counter[str]()
        self._familiar: Counter[tuple[str, ...]] = Counter()
        self._attached: dict[tuple[str, str], Counter[tuple[str, ...]]] = defaultdict(Counter)
        self._habits = Habits(patterns)
        bare = Counter[bool]()  # whether later items of a run-on sentence start with a value
        varied = len(patterns) >= 2 * thresholds.PLENTY
        for pattern in patterns:
            words, weight = pattern.words, len(pattern.units)
            verbs.update(verb_tags(words, self._subject) * weight)
            self._twice.update(dict.fromkeys(_repeated(words), weight))
            self._once.update(dict.fromkeys(_stated(words), weight))
            if self._continues(pattern.flat, pattern.units):
                bare[bool(words[0].slot)] += weight
            for ends, links in _attachments(words):
                self._attached[ends][links] += weight
            if varied and not pattern.flat and usage.has_plenty(usage.facts(words)):
                self._familiar.update(dict.fromkeys({*_runs(words, 3), *_runs(words, 5)}, weight))
        self._needs_a_link = bare[True] < thresholds.SELDOM * bare.total()
        self._singular = verbs["VBZ"] > 3 * verbs["VBP"]

    def check(self, proposal: Proposal, units: Sequence[int]) -> Iterator[Fault]:
        """The faults of some words that `units` gave."""
        return (Fault(r) for r in self._faults(proposal, units) if r.id not in self._off)

    def _faults(self, proposal: Proposal, units: Sequence[int]) -> Iterator[Reason]:
        words, flat, whole = proposal.words, proposal.flat, not proposal.joins
        if not flat and self._is_fragment(words, proposal.source, units):
            yield Reason.FRAGMENT
        if _says_nothing(words, whole):
            yield Reason.FRAGMENT
        if self._needs_a_link and words[0].slot and self._continues(flat, units):
            yield Reason.FRAGMENT  # "w 10-14 [veering] nw 8-12"
        if _is_broken(words) or (not flat and _has_stray_marks(words)):
            yield Reason.MARKS
        before_slots = takewhile(lambda word: not word.slot, words[1:])
        if flat and "there" in map(token, before_slots):
            yield Reason.NO_ANTECEDENT
        if self._singular and not flat and "VBP" in verb_tags(words, self._subject):
            yield Reason.AGREEMENT
        if len(units) < 10 and any(
            self._twice[name] < max(thresholds.FEWEST, thresholds.SELDOM * self._once[name])
            for name in _repeated(words)
        ):
            yield Reason.TWICE
        if _doubles_a_name(words):
            yield Reason.TWICE
        plenty = self._familiar and not flat and self._usage.has_plenty(self._usage.facts(words))
        if plenty and any(
            self._familiar[r] < thresholds.FEWEST for r in _runs(words, 3 if whole else 5)
        ):
            yield Reason.UNFAMILIAR
        if any(self._is_unusual(ends, links) for ends, links in _attachments(words)):
            yield Reason.UNFAMILIAR
        yield from self._habits.slips(words)

    def _continues(self, flat: bool, units: Sequence[int]) -> bool:
        unit = self._usage.evidence.units[units[0]]
        return flat and not unit.closed and unit.item is not None and unit.item[1] > 1

    def _is_unusual(self, ends: tuple[str, str], links: tuple[str, ...]) -> bool:
        """No other test weighs a preposition: "located on {town}" among many "located in"."""
        uses = self._attached.get(ends)
        if uses is None:
            return False
        unowned = not links and uses["POS",] > uses[links]  # "Acme office", for "Acme's office"
        return unowned or uses[links] < thresholds.SELDOM * max(uses.values())

    def _is_fragment(self, words: list[Word], source: list[Word], units: Sequence[int]) -> bool:
        # In "Is about {topic}", a parser may take what follows for the subject.
        verb_first = words[0].tag in tree.FINITE and token(words[0]) in english.FUNCTION
        if tree.children(words, tree.root(words), "mark"):
            return True  # "Because a car was towed."
        if len(words) < len(source) and _only_names_a_source(words):
            return True
        if tree.is_sentence(words) and not verb_first:
            return False
        if tree.is_sentence(source) and not verb_first:
            return True  # a cut has taken its verb
        if _count_verbs(words) < _count_verbs(source):
            return True  # the parser missed that verb: "nine men armed with guns [fled]"
        usage, facts = self._usage, self._usage.facts(words)
        if sum(usage.evidence.units[n].continues for n in units) > len(units) / 2:
            return True  # an item of a list between semicolons, whose verb is in the first
        stated = {fact: len(usage.stating.get(fact, ())) for fact in facts}
        return not any(usage.sentences[f] < 0.65 * n and n >= 10 for f, n in stated.items())


def _says_nothing(words: list[Word], whole: bool) -> bool:
    """Whether a cut leaves only a name, or there is no more than a paragraph's number."""
    if not any(word.slot for word in words):
        return not any(character.isalpha() for word in words for character in word.text)
    return len(words) == 1 and not whole and not tree.is_digit_slot(words[0])


def _count_verbs(words: list[Word]) -> int:
    return sum(word.tag.startswith("VB") for word in words)


def _only_names_a_source(words: list[Word]) -> bool:
    """As in "The agency said on Friday", or "reported today"."""
    verbs = [n for n, word in enumerate(words) if word.tag in tree.FINITE and not word.slot]
    if len(verbs) != 1 or words[verbs[0]].lemma not in english.SAYING:
        return False
    after = words[verbs[0] + 1 :][:1]
    return all(w.tag in ("IN", ",") or tree.relation(w) in ("obl", "advmod") for w in after)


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


def _doubles_a_name(words: list[Word]) -> bool:
    """Two parts of one value, each taken for the whole, give "{owner} and {owner}"."""
    return any(
        first.slot and first.slot == second.slot and not tree.is_digit_slot(first)
        for first, link, second in zip(words, words[1:], words[2:], strict=False)
        if not link.slot and not tree.is_content(link)
    )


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
    return unpaired or doubled or counted or tokens[-1] in _OPEN_ENDS


def _has_stray_marks(words: list[Word]) -> bool:
    """As in "X, is open", or a comma or a space just inside a quotation's marks."""
    tokens, verb = list(map(token, words)), tree.finite_verb(words, tree.root(words))
    subject = tree.subject_of(words, tree.root(words)) or 0
    spans = (tokens[:verb], tokens[subject:verb])
    parted = verb and tokens[verb - 1] == "," and any(span.count(",") == 1 for span in spans)
    stop = any(word.space and word.text == "." for word in words[:-1])
    ending = tokens[-2:] in ([",", '"'], [",", "”"])
    opening = [n for n, text in enumerate(tokens[:-1]) if text in '"“”'][::2]
    spaced = any(words[n + 1].space for n in opening)
    return bool(parted) or stop or ending or spaced or "( )" in " ".join(tokens)
