"""A project that has no corpus, and writes from whatever outline a test gives it."""

import pytest

import nlg_core

PROJECT = 'kind = "reports"\n[corpus]\nentity = "store"\nperiod = "month"\n'


@pytest.fixture(scope="session")
def _empty_project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outline")
    (folder / "phrasemill.toml").write_text(PROJECT)
    return folder


@pytest.fixture
def write(_empty_project):
    """The reports of some records, each of which gets a store and a month if it has none."""

    def run(outline, *records, **options):
        saved = outline if isinstance(outline, bytes) else outline.encode()
        (_empty_project / "outline.txt").write_bytes(saved)
        with nlg_core.Mill(_empty_project) as mill:
            rows = [{"store": "Leeds", "month": "2025-03"} | record for record in records]
            return list(mill.reports(rows, **options))

    return run
