"""Units of measure: how they are spelt, and how one converts to another."""

import re
from functools import cache

# Each line is one quantity. A unit has its spellings, and its size in the line's first unit.
_QUANTITIES: tuple[dict[str, float], ...] = (
    {
        "m metre metres meter meters": 1,
        "km kilometre kilometres kilometer kilometers": 1000,
        "cm centimetre centimetres centimeter centimeters": 0.01,
        "mm millimetre millimetres millimeter millimeters": 0.001,
        "mi mile miles": 1609.344,
        "nm nmi": 1852,
        "yd yard yards": 0.9144,
        "ft foot feet": 0.3048,
        "inch inches": 0.0254,
    },
    {"kph kmh km/h": 1, "mph": 1.609344, "kt kts knot knots": 1.852, "m/s mps": 3.6},
    {
        "kg kilogram kilograms kilo kilos": 1,
        "g gram grams": 0.001,
        "lb lbs pound pounds": 0.45359237,
        "oz ounce ounces": 0.028349523,
        "tonne tonnes": 1000,
        "ton tons": 907.18474,
    },
    {"mb mbar hpa millibar millibars": 1, "inhg inch": 33.8639, "psi": 68.9476, "mmhg mm": 1.33322},
    {"sqm": 1, "sqft": 0.09290304, "acre acres": 4046.8564, "ha hectare hectares": 10_000},
    {"sqkm": 100, "sqmi": 258.9988, "ha": 1, "acre": 0.40468564},
    {"litre litres liter liters": 1, "gal gallon gallons": 3.785412, "barrel barrels": 158.9873},
    {"cumecs": 1, "cfs": 0.028316847},
    {"kw kilowatt kilowatts": 1, "hp horsepower": 0.7457, "mw megawatt megawatts": 1000},
    {"seconds": 1, "minute minutes": 60, "hour hours": 3600},
    {"hour": 1, "days": 24, "weeks": 168},
    {"months": 1, "years": 12},
)

SPELLINGS = {
    spelling: names.split()[0]
    for quantity in reversed(_QUANTITIES[:-2])
    for names in quantity
    for spelling in names.split()
} | {name: name for name in ("$", "£", "€", "¥", "°c", "°f", "celsius", "fahrenheit")}

_CODES = "usd eur gbp jpy cny chf cad aud nzd inr krw sek nok dkk pln brl mxn zar sgd hkd"
CURRENCY_CODES = _CODES.upper().split()
_CURRENCIES = f"""$ £ € ¥ ₹ ₩ {_CODES} dollar dollars euro euros pound pounds sterling yen yuan
franc francs rupee rupees cent cents"""
_SCALES = "°c °f c f k celsius fahrenheit kelvin"
_TEMPERATURES = (("1.8", "32"), ("0.555556", "-17.7778"), ("", "-273.15"))
_CURRENCY = re.compile(r"[$£€¥₹₩] ?$")
# The first end of a range has its unit after the second: "10 to 15 mph".
_AFTER = re.compile(
    r"(?: ?(?:[-–]|to|and) ?[\d.,]+)? ?(%|per ?cent|°|degrees|[a-z/]+\b(?! (?:per|an) ))"
)
_OTHERS = {"%": "%", "percent": "%", "per cent": "%", "°": "°", "degrees": "°"}
_NAMES = _OTHERS | {
    spelling: names.split()[0]
    for quantity in reversed(_QUANTITIES)
    for names in quantity
    for spelling in names.split()
}


def unit_beside(text: str, start: int, end: int) -> str:
    """The currency or the known unit of a figure in a text, or ""."""
    if money := _CURRENCY.search(text, max(0, start - 2), start):
        return money[0].strip()
    after = _AFTER.match(text[end : end + 40].lower())
    return _NAMES.get(after[1], "") if after else ""


@cache
def quantities_of(unit: str) -> frozenset[int]:
    """A number for each thing that a unit may measure. "Pounds" are of weight and of money."""
    spellings = [*map(" ".join, _QUANTITIES), _CURRENCIES, _SCALES]
    return frozenset(n for n, names in enumerate(spellings) if unit.lower() in names.split())


@cache
def conversions_to(unit: str) -> tuple[tuple[str, str], ...]:
    """Each factor and offset that gives a unit, as a template writes them. "" is any unit."""
    factors = {
        (f"{a / b:.6g}", "")
        for quantity in _QUANTITIES
        for a in quantity.values()
        for names, b in quantity.items()
        if a != b and 1e-3 <= a / b <= 6000 and (not unit or unit in names.split())
    }
    return (*sorted(factors), *(_TEMPERATURES if unit in ("", "°") else ()))
