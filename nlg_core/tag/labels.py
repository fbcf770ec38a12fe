"""Bring other programs' labels into the scheme of `nlg_core.corpus.shards.TOKENS`."""

from collections.abc import Sequence

# For CoNLL-U without Penn tags. The first rule whose features the word has all of wins.
_PENN = {
    "ADJ": [("Degree=Cmp", "JJR"), ("Degree=Sup", "JJS"), ("", "JJ")],
    "ADV": [("PronType=Int", "WRB"), ("Degree=Cmp", "RBR"), ("Degree=Sup", "RBS"), ("", "RB")],
    "DET": [("PronType=Int", "WDT"), ("", "DT")],
    "NOUN": [("Number=Plur", "NNS"), ("", "NN")],
    "PRON": [
        ("Poss=Yes", "PRP$"),
        ("PronType=Int", "WP"),
        ("PronType=Rel", "WDT"),
        ("PronType=Dem", "DT"),
        ("", "PRP"),
    ],
    "PROPN": [("Number=Plur", "NNPS"), ("", "NNP")],
    "VERB": [
        ("Tense=Past VerbForm=Part", "VBN"),
        ("VerbForm=Part", "VBG"),
        ("VerbForm=Ger", "VBG"),
        ("Tense=Past", "VBD"),
        ("Number=Sing Person=3 Tense=Pres", "VBZ"),
        ("Tense=Pres", "VBP"),
        ("Mood=Imp", "VB"),
        ("VerbForm=Fin", "MD"),
        ("", "VB"),
    ],
}
_UNINFLECTED = {"ADP": "IN", "SCONJ": "IN", "CCONJ": "CC", "NUM": "CD", "INTJ": "UH", "SYM": "SYM"}
_PARTICLES = {"to": "TO", "'s": "POS", "’s": "POS", "'": "POS"}
_MARKS = {
    ".": ".",
    "!": ".",
    "?": ".",
    ",": ",",
    "(": "-LRB-",
    ")": "-RRB-",
    "-": "HYPH",
    '"': "''",
}
_ENTITY_TYPES = {"PER": "PERSON"}
_QUOTES = str.maketrans("‘’“”", "''\"\"")


def penn_tag(word: str, upos: str, features: str) -> str:
    """The nearest Penn tag to a universal part of speech with its features."""
    if upos == "PUNCT":
        return _MARKS.get(word, ":")
    if upos == "PART":
        return _PARTICLES.get(word.lower(), "RB")
    present = set(features.split("|"))
    rules = _PENN.get("VERB" if upos == "AUX" else upos, [])
    tags = (tag for needed, tag in rules if present.issuperset(needed.split()))
    return next(tags, _UNINFLECTED.get(upos, "FW"))


def bio(label: str, previous: str) -> str:
    """An entity label of any of the usual schemes (BIO, BIOES, BILOU) as BIO."""
    place, _, kind = label.partition("-")
    if not kind:
        return "O"
    kind = _ENTITY_TYPES.get(kind, kind)
    return f"I-{kind}" if place in ("I", "E", "L") and previous[2:] == kind else f"B-{kind}"


def is_tree(heads: Sequence[int]) -> bool:
    """Whether there is one root, -1, and every word leads to it."""
    if heads.count(-1) != 1 or not all(-1 <= head < len(heads) for head in heads):
        return False
    rooted = {-1}
    for word in range(len(heads)):
        path = set()
        while word not in rooted:
            if word in path:
                return False
            path.add(word)
            word = heads[word]
        rooted |= path
    return True


def straighten(text: str) -> str:
    """The text with straight quotes, which the models were trained on. No offset moves."""
    return text if text.isascii() else text.translate(_QUOTES)
