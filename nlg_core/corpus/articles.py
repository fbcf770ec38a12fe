"""The choice between "a" and "an", for reports and sentences alike."""

import re

_VOWEL_SOUND = re.compile(
    r"8|1[18](?:,?\d{3})*(?!\d|,\d)|1[18]\d\d(?!\d|,\d)"  # eight, eleven thousand, 1800
    r"|(?i:hour|honest|honou?r|heir|x-|unin|unim|uniden)"
    r"|[AEFHILMNORSX](?:[A-Z]{0,2}|[B-DF-HJ-NP-TV-Z]+)(?![A-Za-z])"  # said letter by letter
    r"|(?!(?i:eu|ewe|onc?e\b|uni|unanim|uk|u[bcfgklrstv][aeiou])|U[A-Z]{0,3}\b)"
    r"[aeiouAEIOUÀ-ÆÈ-Ïà-æè-ï]"
)


def article(text: str) -> str:
    """The indefinite article for a phrase, by its first sound: "an hour", "a unanimous vote"."""
    return "an" if _VOWEL_SOUND.match(text.lstrip("\"'“‘($£€¥₹₩")) else "a"
