"""Words that say on which side of a rounded figure the exact one lies: "over $84,000"."""

import re

from nlg_core.reports.language.seams import CURRENCY

# Each maps to the argument of the step `hedge` that keeps it true.
_STRICT = {
    **dict.fromkeys(("over", "more than", "above", "in excess of", "upwards of"), "over"),
    **dict.fromkeys(("under", "less than", "fewer than", "below"), "under"),
    **dict.fromkeys(("nearly", "almost", "just under", "just short of"), "nearly"),
}
_INCLUSIVE = {
    **dict.fromkeys(("at least", "no less than", "no fewer than"), "over"),
    **dict.fromkeys(("up to", "at most", "no more than"), "under"),
}
_HEDGE = re.compile(
    rf"(?P<amount>[\d%] )?\b(?P<whole>(?:(?:just|well|slightly|a little) )??"
    rf"(?P<words>{'|'.join([*_STRICT, *_INCLUSIVE])})) (?P<currency>{CURRENCY})?$",
    re.IGNORECASE,
)
_LONGEST = 32  # characters


def hedge_before(text: str) -> tuple[str, bool]:
    """The hedge that some text ends in, if any, and whether it is false of an exact figure.

    After an amount the same words compare two figures: "5% over $1.2 million".
    """
    match = _HEDGE.search(text[-_LONGEST:])
    if not match or match["amount"]:
        return "", False
    words = match["words"].lower()
    return (_STRICT | _INCLUSIVE)[words], words in _STRICT


def strict_hedge(text: str) -> tuple[str, str]:
    """The words and the currency that some text ends in, if they are false of an exact figure."""
    match = _HEDGE.search(text[-_LONGEST:])
    strict = match and match["words"].lower() in _STRICT
    return (match["whole"], match["currency"] or "") if match and strict else ("", "")
