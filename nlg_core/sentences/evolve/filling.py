"""The last step: a random search for the words that fill a sentence's clusters."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from nlg_core.corpus import articles
from nlg_core.sentences.arrays import rows_of
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.spelling import name_class, spell

_TRIALS = 300
_UNSEEN_COST = 4.0  # the models score a rare word as its whole class, in log 10 far too likely
_REPEAT_COST = 3.0


class Choice(NamedTuple):
    """A word that can stand at one place."""

    text: str
    spelled: str  # as the word models have it
    cost: float


def choice(bank: SentenceBank, text: str, tag: str, pos: str) -> Choice:
    """How the word models see a word or phrase."""
    if tag.startswith("NNP"):
        return Choice(text, name_class(pos), 0.0)
    spelled = [spell(word, tag, bank.model("words")) for word in text.split()]
    return Choice(text, " ".join(spelled), _UNSEEN_COST * (spelled[-1] == f"<{tag}>"))


def fillers(bank: SentenceBank, symbol: int, forbidden: frozenset[str]) -> list[Choice]:
    """The commonest plain words of a symbol."""
    table, pos = bank.table("fillers"), bank.table("symbols")["pos"][symbol].decode()
    pairs = (table["filler"][row].decode().split() for row in rows_of(table["symbol"], symbol))
    return [choice(bank, word, tag, pos) for word, tag in pairs if word.lower() not in forbidden]


def fill(
    bank: SentenceBank, places: Sequence[Sequence[Choice]], heads: Sequence[int], seed: int
) -> list[str]:
    """One word for each place, minimising the perplexity of the words and of the head words."""
    words, head_words = bank.kenlm("words"), bank.kenlm("head_words")

    def score(chosen: list[Choice]) -> float:
        spelled = [word.spelled for word in chosen]
        fluency = words.score(" ".join(spelled))
        fluency += head_words.score(" ".join([spelled[i].rpartition(" ")[2] for i in heads]))
        repeats = len(chosen) - len(set(chosen))
        return float(fluency) - sum([word.cost for word in chosen]) - _REPEAT_COST * repeats

    chance = random.Random(seed)
    changes = [(i, word) for i, options in enumerate(places) for word in options[1:]] * 2
    best = [chance.choice(options[:3]) for options in places]
    best_score = score(best)
    changes += [(i, options[0]) for i, options in enumerate(places) if len(options) > 1]
    for i, word in chance.sample(changes, min(len(changes), _TRIALS)):
        trial = [*best[:i], word, *best[i + 1 :]]
        if (trial_score := score(trial)) > best_score:
            best, best_score = trial, trial_score
    return [word.text for word in best]


def mend_articles(words: list[str], fixed: Sequence[bool], forbidden: frozenset[str]) -> None:
    """Choose between "a" and "an", which is a matter of the word that came to follow."""
    for i, word in enumerate(words[:-1]):
        article = articles.article(words[i + 1])
        if word in ("a", "an") and not fixed[i] and article not in forbidden:
            words[i] = article
