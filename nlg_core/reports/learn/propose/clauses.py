"""Make each clause of a sentence a sentence of its own."""

from collections.abc import Iterator

from nlg_core.reports.language.formats import number_format
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import (
    children,
    finite_verb,
    is_content,
    is_digit_slot,
    is_spliced,
    keep,
    relation,
    root,
    subject_of,
    subtree,
    token,
)


def split_clauses(words: list[Word], record_subject: str | None) -> list[list[Word]]:
    """The clauses in order, each with its subject. Empty for a sentence of one clause."""
    head = root(words)
    subject = subject_of(words, head)
    if subject is None:
        return []
    others = [
        n for n in children(words, head, "conj", "parataxis") if finite_verb(words, n) is not None
    ]
    others += [n for n in children(words, head, "advcl") if _is_loose(words, n)]
    relatives = list(_relatives(words, subject))
    if not others and not relatives:
        return []
    asides = {
        n for child in children(words, subject, "acl", "appos") for n in subtree(words, child)
    }
    name = _bare([n for n in subtree(words, subject) if n not in asides], words)
    gone = {n for clause in others + relatives for n in subtree(words, clause)}
    main = [n for n in range(len(words)) if n not in gone]
    parts = [subtree(words, clause) for clause in others]
    if any(_is_cut_short(words, part, main) or not _is_set_off(words, part) for part in parts):
        return []
    if relatives:
        main = [n for n in main if not (token(words[n]) == "," and {n - 1, n + 1} & gone)]
    if is_spliced([words[n] for n in _bare(main, words)]):
        return []
    # "For the week, A rose and B fell": the opening is the second clause's too.
    framed = any(map(is_content, words[: min(subtree(words, subject))]))
    clauses = [keep(words, _bare(main, words))]
    for clause in sorted(relatives + others):
        part = _bare(subtree(words, clause), words)
        own = subject_of(words, clause)
        stating = any(words[n].slot or words[n].verdict.says for n in part)
        if _borrows_a_noun(words, clause) or (own is None and not stating):
            continue
        if framed and clause not in relatives and any(is_digit_slot(words[n]) for n in part):
            continue
        if clause in relatives:
            clauses.append(_with_subject(words, name, [n for n in part if n != own], clause))
        elif own is not None:
            # Not "and three failed" or "the lowest was 3", whose noun is in the clause before.
            if words[own].tag[:2] not in ("CD", "JJ") or children(words, own, "nmod"):
                clauses.append(keep(words, part))
        elif _shares_only_subject(words, head, clause, record_subject):
            clauses.append(_with_subject(words, name, part, clause))
    return [clause for clause in clauses if clause]


def _is_cut_short(words: list[Word], clause: list[int], main: list[int]) -> bool:
    """Whether a parser gave a clause's end to the main one: "... and has the title | of X"."""
    following = max(clause) + 1
    if following not in main or words[following].tag not in ("IN", "TO"):
        return False
    return token(words[following]) == "of" or not any(words[n].slot for n in clause)


def _is_set_off(words: list[Word], clause: list[int]) -> bool:
    """False where a parser has parted a verb from its subject: "showing the rate | averaged 4%"."""
    edge = words[max(0, clause[0] - 1) : clause[0] + 1]
    return not clause[0] or any(w.tag in ("CC", ",", ":") or relation(w) == "mark" for w in edge)


def _borrows_a_noun(words: list[Word], clause: int) -> bool:
    """Whether a count leaves its noun to an earlier one: "Obi has 18 wins, and Lund has 9"."""
    counts = [n for n, w in enumerate(words) if w.slot and w.tag == "CD" and number_format(w.slot)]
    bare = (n for n in counts if words[n].head == clause and words[n].space)
    counted = [n for n in counts if relation(words[n]) == "nummod"]
    counted = [n for n in counted if words[words[n].head].tag.startswith("NN")]
    return any(n > min(counted, default=n) for n in bare)


def _shares_only_subject(words: list[Word], head: int, clause: int, subject: str | None) -> bool:
    """Whether a second verb surely has the first one's subject, and needs nothing else of it."""
    # In "was built in 1900 and opened in 1901" the second verb may share "was".
    may_be_passive = words[clause].tag in ("VBD", "VBN") and not children(words, clause, "obj")
    shared = ("aux", "cop") if may_be_passive and not words[clause].verdict.ruled else ("aux",)
    if children(words, head, *shared) and not children(words, clause, "aux", "cop"):
        return False
    # In "A designed B, which opened in 1901 and is owned by C", a parser may well choose A.
    rival = any(token(word) in ("which", "who", "that") for word in words[head:clause])
    return not rival or f"{{{subject}}}" in map(token, words[:head])


def _is_loose(words: list[Word], index: int) -> bool:
    """Whether a subordinate clause is only set beside the main one: "while costs fell"."""
    marks = {token(words[n]) for n in children(words, index, "mark")}
    return bool(marks & {"while", "whereas", "although"}) and subject_of(words, index) is not None


def _relatives(words: list[Word], subject: int) -> Iterator[int]:
    for index in children(words, subject, "acl") if words[subject].slot else ():
        pronoun = subject_of(words, index)
        if pronoun is not None and token(words[pronoun]) in ("which", "who"):
            yield index


def _bare(indices: list[int], words: list[Word]) -> list[int]:
    """Without the conjunction and commas that joined it to the rest."""
    while indices and (
        relation(words[indices[0]]) in ("cc", "mark") or token(words[indices[0]]) in (",", "also")
    ):
        indices = indices[1:]
    while indices and token(words[indices[-1]]) in (",", "and"):
        indices = indices[:-1]
    return indices


def _with_subject(words: list[Word], name: list[int], part: list[int], head: int) -> list[Word]:
    if head not in part or not name:
        return []
    clause = keep(words, name + part)
    place = len(name) + part.index(head)
    for index, word in enumerate(clause):
        if index < len(name) and not 0 <= word.head < len(name):
            word.head = place
    clause[place].head, clause[place].relation = -1, "root"
    clause[len(name)].space = True
    return clause
