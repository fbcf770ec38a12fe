"""Tell the names among the words that no field explains.

At the start of a sentence a capital shows nothing, and a tagger misses the names that it has not
met. A name that passed for an ordinary word would be said of every record.
"""

from collections.abc import Sequence
from functools import cache

from nlg_core.corpus import dictionary
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.names import WORD
from nlg_core.reports.learn.bind.texts import Text, Word
from nlg_core.reports.learn.sentences.tree import is_content

_CLOSED_CLASSES = ("PRP", "PRP$", "DT", "WP", "WRB", "EX", "CD", "IN", "CC", "MD")
LONGEST_NAME = 8  # words. A longer value is prose.


def mark_proper_nouns(texts: Sequence[Text], profile: Profile) -> None:
    """A word is a name if it never has a small letter, and something besides shows it to be one."""
    sentences = [sentence.words for text in texts for sentence in text.sentences]
    lowered = {word.text for words in sentences for word in words if word.text.islower()}
    within = {w.text for words in sentences for w in words[1:] if w.tag.startswith("NNP")}
    for text in texts:
        for words in (sentence.words for sentence in text.sentences):
            for index, word in enumerate(words):
                if not _is_capitalised(word) or word.text.lower() in lowered:
                    continue
                if index:
                    named = word.tag.startswith("NNP")  # a cut may bring it to the start
                else:
                    named = word.text in within or _is_in_a_name(word, text, profile)
                    named = named or _is_a_strange_noun(word)
                if named:
                    word.tag = word.tag if word.tag.startswith("NNP") else "NNP"
                    word.entity = word.entity or "NAME"


def _is_capitalised(word: Word) -> bool:
    titled = word.text[0].isupper() and not word.text.isupper()
    return titled and is_content(word) and word.tag not in _CLOSED_CLASSES


def _is_in_a_name(word: Word, text: Text, profile: Profile) -> bool:
    """Whether one of the record's own names has it: "Apple" for `APPLE INC.`."""
    return any(
        word.text.casefold() in own and len(own) <= LONGEST_NAME
        for name, value in text.facts.items()
        if name == profile.subject or ((field := profile.field(name)) and field.type == "text")
        for own in [WORD.findall(str(value).casefold())]
    )


def _is_a_strange_noun(word: Word) -> bool:
    nominal = word.tag.startswith("NN") or word.relation.startswith("nsubj")
    return nominal and word.tag != "NNS" and not _is_listed(word.text.lower())


@cache
def _is_listed(word: str) -> bool:
    return bool(dictionary.classes(word) or dictionary.lemmas(word))
