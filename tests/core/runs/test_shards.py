from dataclasses import dataclass

import pytest

from nlg_core.output.destinations import choose
from nlg_core.runs.run import Run
from nlg_core.runs.shards import batched
from nlg_core.store.store import Store
from nlg_core.work.progress import Silent

NAMES = ["id", "text", "status", "reason", "unsaid"]


@dataclass
class Counting:
    """An author of numbered rows, of which every fourth fails."""

    noun, shard_rows, threads = "report", 6, 2

    def pack(self, batch):
        return bytes(batch)

    def unpack(self, packed):
        return list(packed)

    def write(self, items):
        rows = [
            (str(n), f"Row {n}.", "ok", None, []) if n % 4 else (str(n), "", "failed", "bad", [])
            for n in items
        ]
        columns = dict(zip(NAMES, zip(*rows, strict=True), strict=True))
        return columns | {"sections": [[]] * len(rows)}


def delivered(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".json"}


@pytest.mark.parametrize("count", [0, 6, 13])
@pytest.mark.parametrize("out", ["all.jsonl", "all.csv", "all.parquet", "{id}.md", "{id}.docx"])
def test_shards_deliver_what_one_process_does(tmp_path, out, count):
    direct, sharded = (
        Run(
            Counting(),
            batched(range(count), 2),
            choose(f"{name}/{out}", tmp_path, NAMES, {}),
            {},
            Store(tmp_path),
            0,
        )
        for name in ("direct", "sharded")
    )
    assert direct.needs_several_shards() == (count > 6)
    direct.write_directly(Silent())
    shards = sharded.split(tmp_path)
    sharded.join([shard.write() for shard in shards])
    assert len(shards) == -(-count // 6)
    assert direct.tally == sharded.tally and direct.tally.rows == count
    assert delivered(tmp_path / "direct") == delivered(tmp_path / "sharded")
    assert len(delivered(tmp_path / "direct")) == (direct.tally.statuses["ok"] if "{" in out else 1)
