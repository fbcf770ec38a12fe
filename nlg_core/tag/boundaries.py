"""Where a sentence may start, whatever the tagger thinks.

Taggers break telegraphic text in mid-phrase and take "Ltd." for a full stop. Either leaves a
fragment that would become a template.
"""

import re
from collections.abc import Sequence

# A name or a number follows these.
_LEADING = """Adm Brig Capt Col Cpl Dr Ft Gen Gov Hon Lt Maj Messrs Mr Mrs Ms Mt Pres Prof Rep Rev
    Sen Sgt St Ste approx ca cf e.g i.e lit v vs"""
# These can be the last word of a sentence, whose full stop they then share.
_TRAILING = """Assn Ave Blvd Bros Co Corp Cos Dept Esq Inc Intl Jr Ltd Mfg Plc Pte Pty Rd Sr Univ
    Fig No Nos Vol Jan Feb Apr Aug Sep Sept Oct Nov Dec al avg etc inc incl excl ltd"""

LEADING = frozenset(f"{word}." for word in _LEADING.split())
ABBREVIATIONS = LEADING | {f"{word}." for word in _TRAILING.split()}

# With a capital, these are hardly ever part of a name.
_OPENING = """A After Although An As At But By Despite During For From He Her His However If In It
    Its On Our She Since That The Their There These They This Those We When While With You"""
_OPENERS = frozenset(_OPENING.split())
_CLOSERS = frozenset("\"')]”’")
_AFTER_A_TIME = re.compile(r"[A-Z]{1,4}T|UTC|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")
_LABEL = re.compile(r"\.[A-Z]{3}")  # as bulletins in capitals start a part: ".TONIGHT...Clear"
_INITIALS = re.compile(r"(?:[A-Za-z]\.)+")


def starts_sentence(words: Sequence[str], index: int, spaced: bool) -> bool | None:
    """Whether `words[index]` starts a sentence, or None to leave it to the tagger.

    `spaced` tells whether a space comes before it.
    """
    word, end = words[index], index - 1
    while end > 0 and words[end] in _CLOSERS:
        end -= 1
    last = words[end]
    if last == "." and spaced and _LABEL.match("".join(words[index : index + 3])):
        return True
    if last[-1] not in ".!?…" or word[0] in ".,;:!?)]" or (not spaced and not word[0].isalpha()):
        return False
    if word in ("and", "or") or (not spaced and last.endswith(("..", "…"))):  # "TONIGHT...Clear"
        return False
    if last == "." and end > 0:
        before = words[end - 1].title() if word.isupper() else words[end - 1]  # "ST. LOUIS"
        last = f"{before}." if f"{before}." in ABBREVIATIONS else last
    if last.lower() in ("a.m.", "p.m.") and _AFTER_A_TIME.fullmatch(word):
        return False
    if last in ABBREVIATIONS or _INITIALS.fullmatch(last):
        if word in _OPENERS and (last not in LEADING or last == "St.") and len(last) > 2:
            return True
        return None if word[0].isupper() and last not in LEADING else False
    return True if last == "." and word in _OPENERS else None
