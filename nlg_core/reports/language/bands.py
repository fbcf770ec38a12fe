"""Say a number as the band that it falls in: a compass point, or a grade on a scale."""

from nlg_core.reports.language.expressions import as_number
from nlg_core.reports.language.numbers import NUMBER

POINTS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW".split()  # noqa: SIM905
_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_BAND = rf"{NUMBER.pattern}\.\.{NUMBER.pattern}=[^,]+"
BANDS = rf"{_BAND}(?:,{_BAND})*"


def compass_point(value: str, points: int) -> str | None:
    """The nearest of 4, 8 or 16 points to a bearing in degrees, in letters."""
    degrees = as_number(value)
    if degrees is None or not 0 <= degrees <= 360:
        return None
    return POINTS[int(degrees * points / 360 + 0.5) % points * (16 // points)]


def point_in_words(point: str | None) -> str | None:
    """`west-northwest` for `WNW`."""
    if point not in POINTS:
        return None
    words = [_WORDS[letter] for letter in point]
    return words[0] + "-" * (len(words) == 3) + "".join(words[1:])


def band_of(value: str, bands: str) -> str | None:
    """The label of a number among bands like `64..82=1,83..95=2`. Between them it has none."""
    number = as_number(value)
    for band in bands.split(",") if number is not None else ():
        ends, _, label = band.partition("=")
        low, high = map(float, ends.split(".."))
        if number is not None and low <= number <= high:
            return label
    return None
