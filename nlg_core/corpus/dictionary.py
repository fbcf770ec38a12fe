"""English inflections, from LemmInflect's tables.

The tables are read as files, since importing LemmInflect imports spaCy, which takes seconds.
"""

import gzip
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

_CLASSES = {"noun": "N", "verb": "V", "adj": "J", "adv": "R"}
_BASE_TAGS = {"N": ("NN",), "V": ("VB", "VBP"), "J": ("JJ",), "R": ("RB",)}
_TAGS = {"N": ("NNS",), "V": ("VBD", "VBN", "VBG", "VBZ"), "J": ("JJR", "JJS"), "R": ()}
_SUFFIXES = (
    (re.compile(r"...ly$"), "RB"),
    (re.compile(r"...(ous|ful|less|able|ible|ish|ive|ical|esque)$"), "JJ"),
    (re.compile(r"...ed$"), "VBD"),
    (re.compile(r"...(ize|ify)$"), "VB"),
    (re.compile(r"..[^siu]s$"), "NNS"),
)


def inflections(lemma: str, word_class: str) -> dict[str, str]:
    """A lemma's form for each Penn tag of a class, by the regular rules if it isn't listed."""
    forms = dict.fromkeys(_BASE_TAGS[word_class], lemma)
    listed = _entries(lemma).get(word_class)
    if listed is None:
        return forms | _regular(lemma, word_class)
    for tag, variants in zip(_TAGS[word_class], listed, strict=False):
        if form := variants.partition("/")[0] or (forms.get("VBD") if tag == "VBN" else None):
            forms[tag] = _overrides().get((lemma, tag), form)
    return forms


def classes(lemma: str) -> list[str]:
    """The classes in which the word is a listed lemma."""
    return list(_entries(lemma))


@lru_cache(maxsize=4096)
def lemmas(form: str) -> list[tuple[str, str, str]]:
    """The lemma, class and tag of each listed way in which a word is an inflection."""
    text, found = _text(), []
    for match in re.finditer(re.escape(form) + r"(?=[,/\n])", text):
        if text[match.start() - 1] in ",/":
            line = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
            lemma, name = line.split(",")[:2]
            if name in _CLASSES and lemma != form:
                forms = inflections(lemma, _CLASSES[name])
                tags = [tag for tag in forms if forms[tag] == form]
                tags = tags or list(_TAGS[_CLASSES[name]][line.count(",") - 2 :][:1])
                found += [(lemma, _CLASSES[name], tag) for tag in tags]
    return list(dict.fromkeys(found))


@lru_cache(maxsize=1 << 14)
def singular(plural: str, guess: str) -> str:
    """The listed lemma of a plural. A tagger's `guess` may be no noun: "clothe", "ashe"."""
    stems = (plural[:-1], plural[:-2])
    fitting = [stem for stem in stems if inflections(stem, "N").get("NNS") == plural]
    return next((word for word in (guess, plural, *fitting) if "N" in classes(word)), guess)


def family(word: str) -> set[str]:
    """The word and all its inflections."""
    return {word, *(form for kind in classes(word) for form in inflections(word, kind).values())}


def guess_tag(word: str) -> str:
    """The likeliest tag of a word that the corpus lacks."""
    if word[0].isdigit():
        return "CD"
    if word[0].isupper():
        return "NNP"
    if listed := classes(word):
        return _BASE_TAGS[next(kind for kind in "NVJR" if kind in listed)][0]
    if inflected := lemmas(word):
        return inflected[0][2]
    return next((tag for ending, tag in _SUFFIXES if ending.search(word)), "NN")


def _regular(lemma: str, word_class: str) -> dict[str, str]:
    stem = lemma[:-1] + "i" if re.search(r"[^aeiou]y$", lemma) else lemma
    plural = stem + ("es" if stem != lemma or re.search(r"(s|x|z|ch|sh)$", lemma) else "s")
    if word_class != "V":
        return {"NNS": plural} if word_class == "N" else {}
    past = stem.removesuffix("e") + "ed"
    return {"VBD": past, "VBN": past, "VBG": re.sub(r"(?<!e)e$", "", lemma) + "ing", "VBZ": plural}


@lru_cache(maxsize=1 << 14)
def _entries(lemma: str) -> dict[str, list[str]]:
    rows = (line.split(",") for line in _lines().get(lemma, ()))
    return {_CLASSES[row[0]]: row[1:] for row in rows if row[0] in _CLASSES}


@cache
def _lines() -> dict[str, tuple[str, ...]]:
    lines: dict[str, tuple[str, ...]] = {}
    for line in _text().splitlines():
        lemma, _, rest = line.partition(",")
        lines[lemma] = (*lines.get(lemma, ()), rest)
    return lines


@cache
def _text() -> str:
    return gzip.decompress(_resource("infl_lu.csv.gz").read_bytes()).decode()


@cache
def _overrides() -> dict[tuple[str, str], str]:
    lines = _resource("infl_overrides.csv").read_text(encoding="utf-8").splitlines()
    rows = [line.split(",") for line in lines if line.count(",") == 2]
    # A past form may be the lemma itself ("has run"). Any other that is was a tagger's slip.
    past = ("VBD", "VBN")
    return {(lemma, tag): form for lemma, tag, form in rows if form != lemma or tag in past}


def _resource(name: str) -> Path:
    spec = find_spec("lemminflect")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("lemminflect")
    return Path(spec.origin).with_name("resources") / name
