"""Templates written by hand that say the same: jinja_reports.py CORPUS IN.csv OUT.jsonl."""

import csv
import json
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from jinja2 import Environment

RESTAURANTS = (
    "{{ name }} is a {{ eat_type or 'place to eat' }}"
    "{% if food %} serving {{ food }} food{% endif %}"
    "{% if area %} in the {{ area }} area{% endif %}"
    "{% if near %} near {{ near }}{% endif %}."
    "{% if price_range %} Its prices are {{ price_range }}.{% endif %}"
    "{% if customer_rating %} Customers rate it {{ customer_rating }}.{% endif %}"
    "{% if family_friendly %} It is {% if family_friendly == 'no' %}not {% endif %}"
    "family friendly.{% endif %}"
)

EARNINGS = (
    "{{ company }} ({{ ticker }}) reported {{ quarter }} {{ year }} results on "
    "{{ report_date|day }}. {% set now = revenue|int %}It posted revenue of {{ now|money }}"
    "{% if prior_revenue %}{% set before = prior_revenue|int %}"
    ", {{ 'up' if now > before else 'down' }} {{ '%.1f'|format((now / before * 100 - 100)|abs) }}%"
    " from {{ before|money }} a year earlier{% endif %}. Earnings were ${{ eps }} a share"
    "{% if consensus_eps %}{% set gap = eps|float - consensus_eps|float %}, "
    "{{ 'above' if gap > 0 else 'below' if gap < 0 else 'in line with' }} the "
    "${{ consensus_eps }} consensus{% endif %}."
    "{% if operating_margin %} The operating margin was "
    "{{ '%.1f'|format(operating_margin|float * 100) }}%.{% endif %}"
    "{% if acquisitions %} It completed {{ COUNTS[acquisitions|int] }} "
    "acquisition{{ 's' if acquisitions != '1' }}.{% endif %}"
    "{% if broker %} {{ broker }} has {{ 'an' if rating[0] in 'AEIOU' else 'a' }} {{ rating }} "
    "rating and {% if not prior_target or prior_target == price_target %}a target of "
    "${{ price_target }}{% else %}{{ 'raised' if price_target|int > prior_target|int else 'cut' }}"
    " its target to ${{ price_target }} from ${{ prior_target }}{% endif %}.{% endif %}"
)

CYCLONES = (
    "{% set wind = wind_kt|int %}{% set west = -(lon|float) %}"
    "At {{ time|clock(west) }}, the center of {{ status }} {{ name }} was located near latitude "
    "{{ '%.1f'|format(lat|float) }} North, longitude {{ '%.1f'|format(west|abs) }} West."
    "{% if forward_direction_deg %}{% set speed = forward_speed_kt|int %} {{ name }} is moving "
    "toward the {{ forward_direction_deg|int|compass }} near {{ (speed * 1.15078)|round|int }} mph"
    " ({{ (speed * 1.852)|round|int }} km/h).{% endif %}\n\n"
    "Maximum sustained winds are near {{ wind|fives(1.15078) }} mph ({{ wind|fives(1.852) }} km/h)"
    " with higher gusts.{% if wind >= 100 %} {{ name }} is a category "
    "{{ 3 if wind < 113 else 4 if wind < 137 else 5 }} hurricane on the Saffir-Simpson Hurricane "
    "Wind Scale.{% endif %}\n\n"
    "{% if radius_64kt_ne_nm %}{% set far = [radius_64kt_ne_nm|int, radius_64kt_se_nm|int, "
    "radius_64kt_sw_nm|int, radius_64kt_nw_nm|int]|max %}Hurricane-force winds extend outward up "
    "to {{ far|fives(1.15078) }} miles ({{ far|fives(1.852) }} km) from the center. {% endif %}"
    "{% if radius_34kt_ne_nm %}{% set far = [radius_34kt_ne_nm|int, radius_34kt_se_nm|int, "
    "radius_34kt_sw_nm|int, radius_34kt_nw_nm|int]|max %}Tropical-storm-force winds extend outward"
    " up to {{ far|fives(1.15078) }} miles ({{ far|fives(1.852) }} km) from the center.\n\n"
    "{% endif %}The estimated minimum central pressure is {{ pressure_mb }} mb "
    "({{ '%.2f'|format(pressure_mb|int * 0.02953) }} inches)."
)

ORDERS = (
    "{% set now, before = units|int, prior_units|int %}Orders at {{ firm }} "
    "{{ 'rose' if now > before else 'fell' }} from {{ '{:,}'.format(before) }} to "
    "{{ '{:,}'.format(now) }} units. Revenue was ${{ '{:,.2f}'.format(revenue|float) }}."
)

PRICES = (
    "The price at {{ station }} "
    "{% if week %}{{ 'rose' if week > 0 else 'fell' }}"
    "{% if run > 2 %} for the {{ ORDINALS[run] }} week in a row{% endif %} to"
    "{% else %}was{% endif %} ${{ '%.3f'|format(price) }} on {{ day }}"
    "{% if week %}, ${{ '%.3f'|format(week|abs) }} "
    "{{ 'more' if week > 0 else 'less' }} than last week{% endif %}{% if year %} and "
    "${{ '%.3f'|format(year|abs) }} {{ 'above' if year > 0 else 'below' }} a year ago{% endif %}."
)
WINDOWS = """
WITH moves AS (
    SELECT *, price - lag(price) OVER weeks AS week, price - lag(price, 52) OVER weeks AS year
    FROM read_csv(?) WINDOW weeks AS (PARTITION BY station ORDER BY date)
), runs AS (
    SELECT *, row_number() OVER (PARTITION BY station ORDER BY date)
        - row_number() OVER (PARTITION BY station, sign(week) ORDER BY date) AS stretch
    FROM moves
)
SELECT id, station, price, week, year, strftime(date, '%B %-d, %Y') AS day,
    row_number() OVER (PARTITION BY station, sign(week), stretch ORDER BY date) AS run
FROM runs
"""

TEMPLATES = {"orders": ORDERS, "prices": PRICES}
TEMPLATES |= {"restaurants": RESTAURANTS, "earnings": EARNINGS, "cyclones": CYCLONES}
ORDINALS = "- first second third fourth fifth sixth seventh eighth ninth".split()  # noqa: SIM905
COUNTS = ("no", "one", "two", "three", "four", "five")
POINTS = [
    point.replace("N", "north").replace("E", "east").replace("S", "south").replace("W", "west")
    for point in "N N-NE NE E-NE E E-SE SE S-SE S S-SW SW W-SW W W-NW NW N-NW".split()  # noqa: SIM905
]


def day(text: str) -> str:
    when = datetime.fromisoformat(text)
    return f"{when:%B} {when.day}, {when.year}"


def money(amount: int) -> str:
    return f"${amount / 1e9:.1f} billion" if amount >= 999.5e6 else f"${amount / 1e6:.0f} million"


def clock(text: str, west: float) -> str:
    hours, zone = (4, "AST") if west < 85 else (5, "CDT") if west < 106 else (6, "MDT")
    utc = datetime.fromisoformat(text)
    return f"{utc - timedelta(hours=hours):%-I%M %p} {zone} ({utc:%H%M} UTC)"


def read(corpus: str, source: Path) -> Iterator[dict[str, Any]]:
    if corpus == "prices":
        import duckdb

        for batch in duckdb.execute(WINDOWS, [str(source)]).to_arrow_reader(50_000):
            yield from batch.to_pylist()
    else:
        with source.open(newline="", encoding="utf-8") as records:
            yield from csv.DictReader(records)


def main() -> None:
    environment = Environment()
    environment.globals |= {"COUNTS": COUNTS, "ORDINALS": ORDINALS}
    environment.filters |= {"day": day, "money": money, "clock": clock}
    environment.filters["compass"] = lambda degrees: POINTS[round(degrees / 22.5) % 16]
    environment.filters["fives"] = lambda number, factor: 5 * round(number * factor / 5)
    template = environment.from_string(TEMPLATES[sys.argv[1]])
    source, target = map(Path, sys.argv[2:])
    with target.open("w") as out:
        for record in read(sys.argv[1], source):
            out.write(json.dumps({"id": record["id"], "text": template.render(record)}) + "\n")


if __name__ == "__main__":
    main()
