"""Two tiny built projects, the command line, and one Prefect server, shared by the whole suite."""

import json
import logging
import os
import shutil
import sys
from typing import NamedTuple

import pytest
import shops

import nlg_core


@pytest.fixture(scope="session", autouse=True)
def _private_prefect(tmp_path_factory):
    """Keep the tests away from the developer's own Prefect server and history."""
    with pytest.MonkeyPatch.context() as patch:
        for name in (
            "PREFECT_API_URL",
            "PREFECT_API_KEY",
            "PREFECT_PROFILE",
            "PREFECT_PROFILES_PATH",
        ):
            patch.delenv(name, raising=False)
        patch.setenv("PREFECT_HOME", os.fspath(tmp_path_factory.mktemp("prefect")))
        yield


@pytest.fixture(scope="session")
def prefect_url(_private_prefect):
    """The API of a real server, with its scheduler and triggers."""
    from nlg_flows.server import local_server

    with local_server(full=True) as url:
        yield url


@pytest.fixture(scope="session")
def built_shop_reports(tmp_path_factory):
    folder = shops.make_project(tmp_path_factory.mktemp("shop-reports"))
    nlg_core.build(folder)
    return folder


@pytest.fixture(scope="session")
def built_shop_sentences(tmp_path_factory):
    folder = shops.make_project(tmp_path_factory.mktemp("shop-sentences"), shops.SENTENCES)
    nlg_core.build(folder)
    return folder


@pytest.fixture
def shop_reports(built_shop_reports, tmp_path, monkeypatch):
    """A copy of a built report project, as the current folder."""
    return _enter_copy(built_shop_reports, tmp_path / "shops", monkeypatch)


@pytest.fixture
def shop_sentences(built_shop_sentences, tmp_path, monkeypatch):
    """A copy of a built sentence project, as the current folder."""
    return _enter_copy(built_shop_sentences, tmp_path / "words", monkeypatch)


def _enter_copy(project, folder, monkeypatch):
    shutil.copytree(project, folder, symlinks=True)
    monkeypatch.chdir(folder)
    return folder


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def phrasemill(monkeypatch, capfd):
    """Runs the command line in this process."""
    from nlg_flows.cli import main

    def run(*arguments):
        capfd.readouterr()
        monkeypatch.setattr(sys, "argv", ["phrasemill", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        return Outcome(end.value.code or 0, *capfd.readouterr())

    monkeypatch.setattr(logging.getLogger("nlg_core"), "handlers", [])
    return run
