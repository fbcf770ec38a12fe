"""Whom the server answers, and the preference test behind the page."""

import json
import subprocess
import sys
from collections import Counter
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import shops
from scipy.stats import chisquare

from nlg_core.review.preference import chi_squared
from nlg_flows.review.server import review_server

WRITE = json.dumps({"text": "It is in {town}."})


def send(url, path, body=None, headers=()):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=120)
    headers = {"Content-Type": "application/json", **dict(headers)}
    connection.request("GET" if body is None else "POST", path, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def call(url, name, **values):
    status, body = send(url, f"/api/{name}", json.dumps(values))
    assert status == 200, body
    return json.loads(body)["result"]


def test_the_command_serves_on_loopback_and_names_a_busy_port(shop_reports, phrasemill):
    with review_server(shop_reports, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
        busy = phrasemill("review", "--port", server.server_port)
    assert busy.code == 2 and "--port" in busy.err
    command = [sys.executable, "-m", "nlg_flows.cli", "review", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert call(process.stdout.readline().strip(), "overview")["kind"] == "reports"
        finally:
            process.terminate()


def test_without_a_bank_it_says_to_build(tmp_path, phrasemill):
    outcome = phrasemill("review", "-p", shops.make_project(tmp_path))
    assert outcome.code == 2 and "phrasemill build" in outcome.err


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(shop_reports, serve, headers):
    url = serve(shop_reports)
    assert send(url, "/", headers=headers)[0] == 403
    assert send(url, "/api/write", WRITE, headers)[0] == 403
    assert not (shop_reports / "curation.toml").exists()
    assert send(url, "/api/write", WRITE, {"Origin": url.rstrip("/")})[0] == 200


def test_wrong_requests_get_a_plain_answer(shop_reports, serve):
    url = serve(shop_reports)
    assert send(url, "/api/write", WRITE, {"Content-Type": "text/plain"})[0] == 403
    assert send(url, "/api/write", "", {"Content-Length": "2000000"})[0] == 413
    assert send(url, "/../server.py")[0] == send(url, "/api/overview")[0] == 404
    for name, body in [
        ("templates", '{"offset": -1}'),
        ("templates", '{"colour": 1}'),
        ("templates", "[1"),
        ("chunks", "{}"),
        ("judge", '{"action": "reject", "key": "t0"}'),
        ("reports", '{"source": "../shops/records.csv"}'),
        ("reports", '{"most": 0}'),
        ("try_record", '{"record": {}, "draft": "other"}'),
        ("upload", '{"name": "..", "content": ""}'),
        ("undo", '{"action": "none"}'),
        ("vote", '{"key": "none", "choice": 0}'),
    ]:
        status, answer = send(url, f"/api/{name}", body)
        assert status == 400 and json.loads(answer)["error"]


def test_the_build_call_answers_when_the_bank_is_published(shop_reports, serve):
    url = serve(shop_reports)
    call(url, "write", text="It is in {town}.")
    assert [line["kind"] for line in call(url, "curation")["pending"]] == ["add"]
    assert call(url, "build")[-1].startswith("Published bank")
    assert call(url, "curation")["pending"] == []


def test_pairs_are_blind_shuffled_and_spread_evenly(shop_reports, serve):
    url = serve(shop_reports)
    for _ in range(45):
        pair = call(url, "next_pair")
        assert pair.keys() == {"key", "facts", "texts"} and len(set(pair["texts"])) == 2
        call(url, "vote", key=pair["key"], choice=0)
    assert send(url, "/api/vote", json.dumps({"key": pair["key"], "choice": 0}))[0] == 400

    votes = list(map(json.loads, (shop_reports / "preferences.jsonl").read_text().splitlines()))
    originals = {row["id"]: row["text"] for row in shops.history()}
    for vote in (vote for vote in votes if "original" in vote["systems"]):
        assert vote["texts"][vote["systems"].index("original")] == originals[vote["item"]]
    wins = Counter(tuple(vote["systems"]) for vote in votes)
    assert len(wins) > 3  # a system stands on either side
    for result in call(serve(shop_reports), "results"):
        first, second = result["systems"]
        assert result["votes"] == [wins[first, second], wins[second, first]]
        assert sum(result["votes"]) >= 12 and result["p"] is not None


@pytest.mark.parametrize("votes", [(5, 5), (60, 40), (3, 97), (412, 388)])
def test_chi_squared_is_scipys(votes):
    assert chi_squared(*votes) == pytest.approx(tuple(chisquare(votes)))
