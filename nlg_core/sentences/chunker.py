"""CoNLL-2000 chunks with heads, from Penn tags and Universal Dependencies.

The rules follow the shared task's definition: a noun phrase runs from its first premodifier to its
head, a possessive marker opens the next one, and a run of verbs is one verb phrase.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # writing a sentence needs no Arrow
    from nlg_core.corpus.shards import Token

_NOMINAL = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "CD", "$", "#", "FW", "EX", "ADD"})
_NOMINAL |= {"WP", "WP$", "WDT", "DT", "PDT", "POS"}
_PREMODIFIERS = frozenset({"det", "amod", "compound", "nummod", "nmod", "flat", "advmod"})
_ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "nmod", "obl", "appos"})
_SET_PHRASES = frozenset(
    {
        *(("such", "as"), ("because", "of"), ("instead", "of"), ("rather", "than")),
        *(("so", "that"), ("even", "though"), ("even", "if"), ("as", "if"), ("as", "though")),
    }
)


class Chunk(NamedTuple):
    """The tokens `start` to `end - 1` of a sentence. A token outside all phrases is tagged `O`."""

    tag: str
    start: int
    end: int
    head: int


def chunk(tokens: Sequence[Token]) -> list[Chunk]:
    """Divide a sentence into chunks, from the right, since a phrase's head comes last."""
    relations = [token.relation.partition(":")[0] for token in tokens]
    chunks = []
    end = len(tokens)
    while end:
        chunks.append(_chunk_ending_at(tokens, relations, end - 1))
        end = chunks[-1].start
    return chunks[::-1]


def _chunk_ending_at(tokens: Sequence[Token], relations: Sequence[str], last: int) -> Chunk:
    tag = _phrase_tag(tokens[last], relations[last])
    start = head = last
    if tag == "NP":
        start = _noun_phrase_start(tokens, relations, last)
        head = next((i for i in range(last, start - 1, -1) if tokens[i].tag[:2] == "NN"), last)
    elif tag == "VP":
        start = _verb_phrase_start(tokens, relations, last)
    elif tag in ("ADJP", "ADVP"):
        start = _modified_start(tokens, relations, last)
    elif last and (tokens[last - 1].text.lower(), tokens[last].text.lower()) in _SET_PHRASES:
        start = last - 1
    return Chunk(tag, start, last + 1, head)


def _phrase_tag(token: Token, relation: str) -> str:
    """The kind of chunk that ends with this token."""
    tag = token.tag
    if tag == "RP" or token.relation == "compound:prt":
        return "PRT"
    if tag == "TO":
        return "PP" if relation == "case" else "VP"
    if tag == "IN":
        return {"mark": "SBAR", "advmod": "ADVP"}.get(relation, "PP")
    if tag in _NOMINAL:
        return "O" if relation == "cc" else "NP"
    if tag.startswith(("VB", "MD")):
        return "PP" if relation == "case" else "NP" if relation in _ARGUMENTS else "VP"
    if tag.startswith("JJ"):
        return "NP" if relation in _ARGUMENTS else "ADVP" if relation == "advmod" else "ADJP"
    if tag.startswith(("RB", "WRB")):
        negation = token.lemma.lower() in ("not", "n't")
        return "O" if negation else "NP" if relation in _ARGUMENTS else "ADVP"
    return "INTJ" if tag == "UH" else "O"


def _noun_phrase_start(tokens: Sequence[Token], relations: Sequence[str], last: int) -> int:
    if tokens[last].tag == "POS":
        return last
    start = last
    for i in range(last - 1, -1, -1):
        token, after = tokens[i], tokens[i + 1]
        if token.tag == "POS":
            return i
        if token.tag in ("IN", "TO") and relations[i] == "case" and after.tag != "HYPH":
            break
        modifies = start <= token.head <= last and relations[i] in _PREMODIFIERS
        if modifies or (i + 1 == start and _continues(token, after, i, relations[i + 1])):
            start = i
        elif not (i < token.head <= last or token.head < i) or _ends_phrase(token, relations[i]):
            break
    return start


def _continues(token: Token, after: Token, index: int, relation_after: str) -> bool:
    """Whether a phrase goes on past its grammatical head: "$ 5", "Jane Doe", "May 4"."""
    if token.tag == "HYPH" or after.tag == "HYPH":
        return token.end == after.start
    follows = relation_after in ("flat", "nummod", "compound") and after.head <= index
    return token.tag in _NOMINAL and (follows or token.tag in ("$", "#"))


def _ends_phrase(token: Token, relation: str) -> bool:
    """Whether a token can't stand between a noun and a premodifier further left."""
    return relation not in ("cc", "conj", "punct", "fixed") and token.tag != "HYPH"


def _verb_phrase_start(tokens: Sequence[Token], relations: Sequence[str], last: int) -> int:
    start = last
    for i in range(last - 1, -1, -1):
        tag = tokens[i].tag
        if tag.startswith("RB") or tag == "CC":
            continue
        if not tag.startswith(("VB", "MD", "TO")):
            break
        helps = relations[i] in ("aux", "mark") and tokens[i].head >= start
        governs = any(
            tokens[j].head == i
            and (relations[j] == "xcomp" or (relations[j], j) == ("conj", start))
            for j in range(start, last + 1)
        )
        if not helps and not governs:
            break
        start = i
    return start


def _modified_start(tokens: Sequence[Token], relations: Sequence[str], last: int) -> int:
    start = last
    while start:
        token = tokens[start - 1]
        grades = relations[start - 1] == "advmod" and start <= token.head <= last
        if grades and token.lemma.lower() not in ("not", "n't"):
            start -= 1
        elif start > 1 and _coordinated(tokens, start):
            start -= 2
        else:
            break
    return start


def _coordinated(tokens: Sequence[Token], index: int) -> bool:
    """Whether the token is the second half of "red and white" or "well-known"."""
    first, joint, second = tokens[index - 2 : index + 1]
    if joint.tag == "HYPH":
        return first.end == joint.start
    return joint.tag == "CC" and second.head == index - 2 and first.tag == second.tag
