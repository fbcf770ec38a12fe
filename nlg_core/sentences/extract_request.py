"""A request drawn from a sentence: its content words in order, its length and its mood."""

import re
from collections.abc import Iterator

from nlg_core.corpus import dictionary
from nlg_core.sentences import english
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.request import MAX_TOKENS, Request, RequestError

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|\w+(?:-\w+)*(?:['’]\w+)?|[^\w\s]")
_CONTRACTION = re.compile(r"['’]\w+$")
_NEGATION = re.compile(r"(?i)not|cannot|\w+n['’]t")
_MOST_WORDS = 6


def extract_request(bank: SentenceBank, request: Request) -> Request:
    """Fill in what the request leaves open from its `from_text`.

    Of a long sentence the rarest content words are kept, since they say the most about it.
    """
    tokens = _TOKEN.findall(request.from_text)
    content = list(dict.fromkeys(_content(bank, tokens)))
    if not content:
        raise RequestError("`from_text` has no content words.")
    rarest = sorted(content, key=lambda word: sum(use.frequency for use in bank.uses(word)))
    words = [word for word in content if word in rarest[:_MOST_WORDS] or word == "not"]
    width = sum(len(word.split()) for word in words)
    size = min(len(tokens), 3 * len(words) + 2)
    drawn: dict[str, object] = {
        "tokens": (max(size - 2, width + 2), min(max(size + 6, 2 * width + 4), MAX_TOKENS)),
        "ordered": not request.words,
    }
    if tokens[-1] == "?" and tokens[0].lower() in english.QUESTION_WORDS:
        drawn["at"] = {0: tokens[0].lower()}
    marks = [mark for mark in tokens[-1:] if mark in ("?", "!")]
    drawn = {key: value for key, value in drawn.items() if key not in request.model_fields_set}
    return request.model_copy(update=drawn | {"words": (*words, *request.words, *marks)})


def _content(bank: SentenceBank, tokens: list[str]) -> Iterator[str]:
    """Content words and negations, with each run of capitalised words as one name."""
    name: list[str] = []
    for i, token in enumerate([*tokens, "."]):
        word = _CONTRACTION.sub("", token)
        plain = word.lower() in english.FUNCTION_TAGS or _NEGATION.fullmatch(token)
        if word[0].isupper() and not plain and (i or not _is_common(bank, word)):
            name.append(word)
            continue
        if name:
            yield " ".join(name)
            name = []
        if _NEGATION.fullmatch(token):
            yield "not"
        elif not plain and not english.is_mark(word):
            yield word.lower()


def _is_common(bank: SentenceBank, word: str) -> bool:
    """Whether a sentence's first word has its capital for that reason alone."""
    uses = bank.uses(word)
    if uses:
        return not uses[0].tag.startswith("NNP")
    return bool(dictionary.classes(word.lower()) or dictionary.lemmas(word.lower()))
