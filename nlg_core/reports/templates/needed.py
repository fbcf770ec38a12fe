"""The words that the rest of a sentence can't do without, whatever its parse suggests.

A piece is the words between two indices, `a` and `b`, which both stay.
"""

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.templates.tree import FINITE, is_content, is_in, relation, token
from nlg_core.reports.templates.usage import own_words

_LABEL_REACH = 4  # words


def is_needed(words: list[Word], a: int, b: int) -> bool:
    """Whether what remains without a piece would be ill formed, or say something else."""
    checks = (_is_head, _splits, _determines, _labels, _completes, _starts_a_clause, _pairs)
    return any(check(words, a, b) for check in checks)


def _determines(words: list[Word], a: int, b: int) -> bool:
    """The "their" of "their ground", or the noun that "the" was for in "the pilot Ada Obi"."""
    if a >= 0 and token(words[a]) in english.ARTICLES and words[a].head == b < len(words):
        return bool(words[b].slot and words[b].text[0].isupper())
    return any(w.relation in ("det", "nmod:poss") and w.head >= b for w in words[a + 1 : b])


def _labels(words: list[Word], a: int, b: int) -> bool:
    """Whether a piece has part of the name of a field beside it: "700 postgraduate students"."""
    piece, start = words[a + 1 : b], max(0, a + 1 - _LABEL_REACH)
    if any(word.slot for word in piece):
        return False
    around = words[start : a + 1] + words[b : b + _LABEL_REACH]
    labels = {label for word in around if word.slot for label in own_words(word.slot.expression)}
    labels -= {stem for word in words[: a + 1] + words[b:] for stem in english.stems(token(word))}
    joined = "".join(token(word) for word in piece if token(word) != "-")
    return joined in labels or any(is_content(word) and is_in(word, labels) for word in piece)


def _completes(words: list[Word], a: int, b: int) -> bool:
    """Whether a piece is all that follows a verb, which then says nothing: "was established"."""
    verb = a >= 0 and words[a].tag.startswith("VB") and is_content(words[a])
    ends = b == len(words) or token(words[b]) in (",", "and")
    return verb and ends and not words[a].vouched and not is_complete(words, a)


def is_complete(words: list[Word], last: int) -> bool:
    """Whether a figure says what it is by this word: "18 crew", "3 defects were found"."""
    if last > 2 and words[last].tag == "VBN" and words[last].lemma in english.REPORTING:
        last -= 2
    slot = words[last - 1].slot if last > 0 else None
    return slot is not None and is_in(words[last], own_words(slot.expression))


def _pairs(words: list[Word], a: int, b: int) -> bool:
    """The "to B" of "from A to B", or the verb of a subject that stays."""
    first = words[a + 1]
    if first.tag in FINITE and not first.slot:
        return True
    return token(first) == "to" and "from" in map(token, words[max(0, a - 3) : a + 1])


def _starts_a_clause(words: list[Word], a: int, b: int) -> bool:
    """Whether a piece is the start of a second clause, whose rest would run on from the first."""
    if token(words[a + 1]) != "and" or b == len(words) or token(words[b]) in (",", "and", ")"):
        return False
    finite = [index for index, word in enumerate(words) if word.tag in FINITE and not word.slot]
    return any(index <= a for index in finite) and any(a < index <= b for index in finite)


def _splits(words: list[Word], a: int, b: int) -> bool:
    """Whether a cut would leave half of "semi-detached", or one end of a range."""
    inner = (
        a >= 0 and token(words[a + 1]) in ("-", "–"),
        b < len(words) and token(words[b - 1]) in ("-", "–"),
    )
    joined = (not words[a + 1].space, b < len(words) and not words[b].space)
    ranged = (a >= 0 and words[a].slot, b < len(words) and words[b].slot)
    return any(
        dash and (tight or slot) for dash, tight, slot in zip(inner, joined, ranged, strict=True)
    )


def _is_head(words: list[Word], a: int, b: int) -> bool:
    """Whether a piece starts with the end of the noun phrase before it."""
    described = a >= 0 and (words[a].slot or is_content(words[a])) and words[a].tag[:2] != "VB"
    return bool(described) and words[a + 1].tag.startswith("NN") and words[a + 1].text.islower()


def changes_meaning(piece: list[Word]) -> bool:
    """Whether a phrase qualifies what stands beside it: "not", "excluding fees", "largest"."""
    content = [word for word in piece if is_content(word)]
    if any(word.says and token(word) in english.NEGATIONS for word in piece):
        return not any(word.says and token(word) not in english.NEGATIONS for word in piece)
    if token(piece[0]) == "of":
        return True
    qualifying = content if len(content) <= 2 else content[:1]
    return any(
        (token(word) in english.SCOPE and not word.vouched)
        or (
            len(content) == 1
            and is_in(word, english.UP | english.DOWN)
            and relation(word) != "amod"
        )
        or (word.tag == "JJS" and len(content) == 1)
        for word in qualifying
    )
