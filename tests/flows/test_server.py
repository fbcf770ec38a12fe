import socket
import sys

import pytest
import shops
from processes import PHRASEMILL, run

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
