"""Time the review page's calls on a report bank, and on the same bank with 100,000 templates.

python benchmarks/review.py PROJECT
"""

import shutil
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import duckdb

from nlg_core.settings.project import Project
from nlg_core.store.publish import publish
from nlg_flows.review.api import Api

TEMPLATES, CONCEPTS = 100_000, 400
CALLS = [
    ("overview", {}),
    ("templates", {}),
    ("templates", {"search": "the copy 99"}),
    ("templates", {"offset": 50_000}),
    ("concepts", {"search": "the"}),
    ("merges", {}),
    ("health", {}),
]
_COPIES = """
    SELECT * EXCLUDE (n, place) REPLACE (
        't' || n AS template_id, text || ' Copy ' || n AS text, 'c' || n % $concepts AS concept_id
    )
    FROM range($templates) AS numbers(n)
    JOIN (SELECT *, row_number() OVER (ORDER BY template_id) - 1 AS place FROM old)
        ON place = n % (SELECT count(*) FROM old)
"""
_CONCEPTS = """
    SELECT concept_id, 'Concept ' || concept_id AS name, count(*) AS templates,
        sum(frequency)::INTEGER AS frequency
    FROM copies WHERE reason IS NULL GROUP BY ALL
"""


def inflate(project: Project) -> None:
    """Publish the current bank again, with numbered copies of its templates in its tables."""
    with tempfile.TemporaryDirectory() as name, duckdb.connect() as connection:
        for part in ("tables", "models"):
            shutil.copytree(project.store.find() / part, Path(name, part))
        connection.read_parquet(f"{name}/tables/templates.parquet").create("old")
        sizes = {"templates": TEMPLATES, "concepts": CONCEPTS}
        connection.sql(_COPIES, params=sizes).create("copies")
        connection.table("copies").write_parquet(f"{name}/tables/templates.parquet")
        connection.sql(_CONCEPTS).write_parquet(f"{name}/tables/concepts.parquet")
        project.store.link(publish(project.store, "reports", [Path(name)]).version)


def measure(folder: Path) -> list[float]:
    """The median of five runs of each call, in milliseconds."""

    def once(name: str, arguments: dict) -> float:
        start = time.perf_counter()
        api.call(name, arguments)
        return 1000 * (time.perf_counter() - start)

    with closing(Api(folder)) as api:
        return [statistics.median(once(*call) for _ in range(5)) for call in CALLS]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        ignore = shutil.ignore_patterns("cache")
        copy = shutil.copytree(sys.argv[1], Path(scratch, "copy"), symlinks=True, ignore=ignore)
        small = measure(copy)
        inflate(Project.load(copy))
        for call, before, after in zip(CALLS, small, measure(copy), strict=True):
            print(f"{before:6.0f} ms  {after:6.0f} ms at {TEMPLATES:,}  {call}")
