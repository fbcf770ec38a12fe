import socket
import sys
import time

import httpx
import psutil
import pytest
import shops
from processes import PHRASEMILL, run
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

URL = "http://127.0.0.1:1/api"  # never contacted
ASK = "import sys, nlg_flows.server as s; print(s.configured_api(), 'prefect' in sys.modules)"


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("pyproject.toml", '[project.urls]\napi = "prefect"', "None False"),
        ("pyproject.toml", f'[tool.prefect]\napi.url = "{URL}"', f"{URL} True"),
        ("profiles.toml", f'active = "a"\n[profiles.a]\nPREFECT_API_URL = "{URL}"', f"{URL} True"),
    ],
)
def test_the_users_api_is_found_wherever_prefect_would_find_it(tmp_path, name, text, answer):
    (tmp_path / name).write_text(text)
    result = run(sys.executable, "-c", ASK, cwd=tmp_path, PREFECT_HOME=str(tmp_path))
    assert result.stdout.strip() == answer


def test_an_api_that_does_not_answer_is_named(tmp_path):
    with socket.socket() as reserved:  # ours, and not listening
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/api"
        result = run(*PHRASEMILL, "build", "-p", shops.make_project(tmp_path), PREFECT_API_URL=url)
    assert result.returncode == 1
    assert f"{url} doesn't answer" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://127.0.0.1:{port}"}, 200),
        ({"Origin": "http://localhost:{port}"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://other.example:{port}", "Host": "other.example:{port}"}, 403),
        ({"Host": "other.example:{port}"}, 403),
    ],
)
def test_the_local_server_answers_only_programs_and_its_own_page(prefect_url, headers, status):
    port = httpx.URL(prefect_url).port
    headers = {name: value.format(port=port) for name, value in headers.items()}
    answer = httpx.post(f"{prefect_url}/artifacts/filter", headers=headers, trust_env=False)
    assert (answer.status_code, answer.headers["X-Frame-Options"]) == (status, "DENY")


def test_so_does_its_stream_of_logs(prefect_url):
    url = prefect_url.replace("http", "ws", 1) + "/logs/out"
    options = {"subprotocols": ["prefect"], "proxy": None}
    with connect(url, origin=prefect_url.removesuffix("/api"), **options) as own:
        assert own.subprotocol == "prefect"
    with pytest.raises(InvalidStatus, match="403"), connect(url, origin="null", **options):
        pass


def test_the_local_server_outlasts_a_signal_to_its_whole_service(prefect_url):
    (server,) = (p for p in psutil.Process().children() if "nlg_flows.server" in p.cmdline())
    server.terminate()
    time.sleep(1)
    assert httpx.get(f"{prefect_url}/health", trust_env=False).json() is True
