"""The hand-written alternative for the restaurant records: jinja_reports.py IN.csv OUT.jsonl."""

import csv
import json
import sys
from pathlib import Path

from jinja2 import Template

TEMPLATE = Template(
    "{{ name }} is a {{ eat_type or 'place to eat' }}"
    "{% if food %} serving {{ food }} food{% endif %}"
    "{% if area %} in the {{ area }} area{% endif %}"
    "{% if near %} near {{ near }}{% endif %}."
    "{% if price_range %} Its prices are {{ price_range }}.{% endif %}"
    "{% if customer_rating %} Customers rate it {{ customer_rating }}.{% endif %}"
    "{% if family_friendly %} It is {% if family_friendly == 'no' %}not {% endif %}"
    "family friendly.{% endif %}"
)

if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    with source.open(newline="", encoding="utf-8") as records, target.open("w") as out:
        for record in csv.DictReader(records):
            out.write(json.dumps({"id": record["id"], "text": TEMPLATE.render(record)}) + "\n")
