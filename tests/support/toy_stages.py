"""Small stages for testing the cache, the workers and publishing. Workers import them from here."""

import json
import os
import signal
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


def shout(out, source, suffix=""):
    lines = source.read_text().splitlines()
    (out / "words.txt").write_text(" ".join(filter(None, lines)).upper() + suffix)
    return {"empty line": lines.count("")}


def join(out, folders):
    (out / "words.txt").write_text("|".join((f / "words.txt").read_text() for f in folders))


def read_while_it_changes(out, source):
    source.write_text("changed")
    shout(out, source)


def fail(out, message):
    (out / "half.txt").write_text("half")
    raise ValueError(message)


def templates(out, texts):
    (out / "tables").mkdir()
    columns = {"template_id": texts, "text": texts, "frequency": [len(text) for text in texts]}
    pq.write_table(pa.table(columns), out / "tables" / "templates.parquet")
    (out / "models").mkdir()
    (out / "models" / "model.txt").write_text("weights")
    (out / "manifest.json").write_text(json.dumps({"warnings": ["thin"], "evaluation": {"n": 1}}))


def die_once(marker):
    """Kill the calling process, unless an earlier call with this marker did."""
    if not Path(marker).exists():
        Path(marker).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return Path(marker).name


def die(_item):
    os.kill(os.getpid(), signal.SIGKILL)


def thread_counts(_item):
    from nlg_core.store.database import connect

    in_duckdb = connect().execute("SELECT current_setting('threads')").fetchone()[0]
    return in_duckdb, os.environ["OPENBLAS_NUM_THREADS"]


def note_and_sleep(path):
    Path(f"{path}.draft").write_text(str(os.getpid()))
    Path(f"{path}.draft").rename(path)
    time.sleep(600)
