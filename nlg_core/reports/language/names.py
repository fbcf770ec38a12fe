"""Say a name: in full, shortened, as a surname, or with "the"."""

import re

from pydantic import BaseModel

from nlg_core.reports.language import english

_REMARK = re.compile(r"(?<=\S)\s*\(([^()]*)\)$")
_SUFFIXES = re.compile(
    r"(?:,? (?:[JS]n?r|Junior|Senior|Esq|(?=[IVX]{2}|[IV]$)X{0,2}(?:IX|IV|V?I{0,3})|\d(?:nd|rd|th)"
    r"|Ph\.?D|M\.?D|D\.?D\.?S|J\.?D|[OMCK]BE|[QK]C|MP|MBA|CPA|CFA|RN)\.?)+$"
)
_PARTICLE = r"(?i:van|von|der|den|de|del|della|di|da|dos|du|la|le|ten|ter|al|el|st\.?)"
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_MINOR = frozenset({"AND", "AT", "BY", "FOR", "IN", "OF", "ON", "THE", "TO", "UPON"})
_PERSON = re.compile(rf"(?:[^\s,]+ ){{1,2}}?((?:{_PARTICLE} )*)([^\s,.]{{2,}})")


def ends_a_name(text: str) -> bool:
    """Whether some words only close the name before them: "Inc." or "Jr."."""
    return any(end.fullmatch(f", {text}") for end in (english.LEGAL_FORM, _SUFFIXES))


class Names(BaseModel):
    """What the corpus showed about single values."""

    codes: dict[str, dict[str, str]] = {}  # field -> code -> name
    tables: dict[str, dict[str, str]] = {}  # an outline's tables of phrases: value -> words
    short: dict[str, str] = {}  # a name -> its usual short form
    proper: list[str] = []  # first words of values that keep their capital
    common: list[str] = []  # values of several capitalised words that writers put in lower case
    definite: dict[str, bool] = {}  # a name, or one of its ends -> whether "the" goes before it
    spelt: dict[str, str] = {}  # a word in capitals -> how writers have it, if not as `title_word`
    remarks: dict[str, str] = {}  # what closes a value in brackets -> what writers have for it

    def with_remark(self, text: str) -> str:
        """With a closing remark in brackets as writers have it: left off, or without brackets."""
        written = self.remarks.get(remark_of(text))
        return text if written is None else f"{without_remark(text)} {written}".rstrip()

    def as_title(self, text: str) -> str:
        """A name that the record has in capitals, as it stands in prose: "McLean Vans LLC"."""
        return self.title_words(text) if text.isupper() else text

    def title_words(self, text: str) -> str:
        """The same for each word that is in capitals, as in "Ada OBI"."""

        def write(match: re.Match[str]) -> str:
            if not match[0].isupper():
                return match[0]
            if match[0] in _MINOR and 0 < match.start() < match.end() < len(text):
                return match[0].lower()
            return self.spelt.get(match[0]) or title_word(match[0])

        return WORD.sub(write, text)

    def as_common(self, text: str) -> str:
        """In lower case, if it is an ordinary word that the record only happens to capitalise."""
        first = text.partition(" ")[0]
        if text in self.common:
            return lower_words(text)
        ordinary = text[1:] == text[1:].lower() and first not in self.proper
        return text.lower() if ordinary and not is_code(first) else text

    def shorten(self, name: str) -> str:
        """The form for a second mention. A legal form stays where the rest is no name alone."""
        rest = english.LEGAL_FORM.sub("", whole := without_remark(name))
        short = self.short.get(name) or rest
        last = short.rpartition(" ")[2].lower()
        return whole or name if last in english.FUNCTION or not last.strip("&") else short

    def notable_words(self) -> frozenset[str]:
        """In lower case, the words that make a difference at one end of a name."""
        ends = (key.strip("* ").lower() for key in self.definite if "*" in key)
        return english.FUNCTION | english.LEGAL_WORDS | set(ends)

    def needs_article(self, name: str) -> bool:
        """Whether English puts "the" before a place, and the corpus doesn't leave it out."""
        return english.takes_the(name) and self.definite.get(name, True)

    def with_article(self, name: str) -> str:
        """The name, after "the" if the corpus puts it before this name or others like it."""
        known = (self.definite[key] for key in name_keys(name) if key in self.definite)
        wanted = self.needs_article(name) or next(known, False)
        return f"the {name}" if wanted and name[:4].lower() != "the " else name


def remark_of(text: str) -> str:
    """What closes a value in brackets: "film" for `Alien (film)`."""
    return found[1] if (found := _REMARK.search(text)) else ""


def without_remark(text: str) -> str:
    """The rest of it."""
    return _REMARK.sub("", text)


def first_part(text: str) -> str:
    """What stands before a comma: "Ames" for `Ames, IA`."""
    return text.partition(", ")[0]


def is_code(word: str) -> bool:
    """Whether a word's capitals are its own: "A", "IT", "B2B", "iPhone", "McLaren"."""
    return any(c.isupper() for part in re.split("[-/]", word) for c in part[1:]) or (
        word[:1].isupper() and not word[1:2].isalpha()
    )


def title_word(word: str) -> str:
    """Of a word in capitals. One with a digit, or with no vowel, is a code and keeps them."""
    if any(map(str.isdigit, word)) or re.fullmatch("[B-DF-HJ-NP-TV-XZ]+", word):
        return word
    return re.sub(r"(?<=^Mc|^[DO]['’])\w", lambda m: m[0].upper(), word.capitalize())


def lower_words(text: str) -> str:
    """In lower case, but for the words whose capitals are their own."""
    return " ".join(word if is_code(word) else word.lower() for word in text.split(" "))


def first_name_first(name: str) -> str:
    """ "Ada Obi" for `Obi, Ada`. One with any other comma, as in "Acme, Inc.", stays as it is."""
    plain = _SUFFIXES.sub("", name)
    inverted = re.fullmatch(r"([^,\d]+), ([^,\d]+)", plain)
    if not inverted or english.LEGAL_FORM.search(plain):
        return name
    return f"{inverted[2]} {inverted[1]}{name[len(plain) :]}"


def split_words(text: str) -> str:
    """The words of a constant such as `CASH_RATE` or `cashRate`, with spaces between them."""
    return text if " " in text else re.sub(r"_+|(?<=[a-z]{2})(?=[A-Z])", " ", text).strip()


def name_keys(name: str) -> tuple[str, ...]:
    """A name, then the patterns that it shares with others: its last word and its first."""
    words = name.split()
    return (name, f"* {words[-1]}", f"{words[0]} *") if len(words) > 1 else (name,)


def surname(name: str) -> str:
    """The family name of a plain personal name, with its particles. Any other name stays whole."""
    match = _PERSON.fullmatch(_SUFFIXES.sub("", without_remark(name)))
    if not match:
        return name
    given = match.string[: match.start(1)].split()
    plain = all(word[0].isupper() for word in (*given, match[2])) and given[0] != "The"
    return match[1] + match[2] if plain else name
