"""Arrow's types, from Parquet and from tables in memory."""

import json
from datetime import UTC, datetime, timedelta

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from nlg_core.errors import InputError
from nlg_core.ingest.records import read_records
from nlg_core.ingest.tables import columnar

NANOSECONDS = int(datetime(2024, 2, 13, 9, 45, tzinfo=UTC).timestamp()) * 10**9 + 7
SHARE = pa.struct([("share", pa.float32())])


def fields(source):
    return [record.problem or record.fields for record in read_records(source)]


@pytest.mark.parametrize(
    ("cell", "kind", "spelt"),
    [
        (NANOSECONDS, pa.timestamp("ns"), {"x": "2024-02-13 09:45"}),
        (NANOSECONDS, pa.timestamp("ns", "Asia/Tokyo"), {"x": "2024-02-13 09:45Z"}),
        ([NANOSECONDS], pa.list_(pa.timestamp("ns")), {"x": ["2024-02-13 09:45"]}),
        (3600 * 10**9 + 7, pa.time64("ns"), {"x": "01:00"}),
        (timedelta(days=3), pa.duration("ns"), {"x": "3 days"}),
        ({"share": 2.3}, SHARE, {"x_share": "2.3"}),
        ([{"share": 2.3}, None], pa.list_(SHARE), {"x": [{"share": "2.3"}]}),
        ([2.3], pa.large_list(pa.float32()), {"x": ["2.3"]}),
        (" Al ", pa.dictionary(pa.int8(), pa.string()), {"x": "Al"}),
        ("Al", pa.string_view(), {"x": "Al"}),
        (False, pa.bool_(), {"x": "no"}),
    ],
)
def test_a_type_in_parquet(tmp_path, cell, kind, spelt):
    pq.write_table(pa.table({"x": pa.array([cell, None], kind)}), tmp_path / "a.parquet")
    assert fields(tmp_path / "a.parquet") == [spelt, {}]


@pytest.mark.parametrize("kind", ["DATE", "TIMESTAMP", "TIMESTAMP_NS"])
def test_an_infinite_date_in_parquet_fails_its_row_alone(tmp_path, kind):
    rows = duckdb.sql(f"SELECT unnest(['infinity', '2024-02-13', '-infinity'])::{kind} AS x")
    rows.write_parquet(str(tmp_path / "a.parquet"))
    first, good, last = fields(tmp_path / "a.parquet")
    assert good == {"x": "2024-02-13"}
    assert "row 1: column x can't be used: it holds a date that is infinite" in first
    assert "infinite" in last


def test_pandas_keeps_a_named_index_and_its_gaps_change_no_number():
    frame = pd.DataFrame(
        {
            "year": [2025, None, 2024],
            "kind": pd.Categorical(["a", None, "b"]),
            "day": pd.to_datetime(["2024-02-13", None, "2024-02-14"]),
        },
        index=[5, 3, 9],
    )
    first = {"year": "2025", "kind": "a", "day": "2024-02-13"}
    assert fields(frame)[:2] == fields(frame.to_dict("records"))[:2] == [first, {}]
    assert [record.id for record in read_records(frame.rename_axis("id"))] == ["5", "3", "9"]


def test_an_index_that_counts_evenly_gives_the_ids(tmp_path):
    frame = pd.DataFrame({"size": [7, 8, 9]}, index=pd.RangeIndex(2, 5, name="id"))
    frame.to_parquet(tmp_path / "a.parquet", row_group_size=2)
    for source in (frame, pa.Table.from_pandas(frame), tmp_path / "a.parquet"):
        assert [record.id for record in read_records(source)] == ["2", "3", "4"]
    assert fields(frame.rename_axis("year"))[2] == {"size": "9", "year": "4"}
    with pytest.raises(InputError, match="lost its index 'id'"):
        fields(pa.Table.from_pandas(frame).slice(1))


def test_the_columns_of_a_partitioned_table_are_in_its_folders(tmp_path, ingested):
    table = pa.table({"town": ["Los Ríos", None], "year": [2024, 2025], "text": ["It rose."] * 2})
    pq.write_to_dataset(table, tmp_path / "sales", partition_cols=["year", "town"])
    first, second = {"year": "2024", "town": "Los Ríos"}, {"year": "2025"}
    assert fields(tmp_path / "sales") == fields(tmp_path / "sales/*/*/*") == [first, second]
    assert fields(tmp_path / "sales/year=2024") == [first]
    assert [json.loads(row["fields"]) for row in ingested("sales").documents] == [first, second]


def test_texts_that_lie_past_two_gigabytes():
    data = np.zeros(2**31 + 4, np.uint8)  # which takes no memory until it is written to
    data[-4:] = list(b"AlBo")
    offsets = np.array([0, 2**31, 2**31 + 2, 2**31 + 4], np.int64)
    names = pa.LargeStringArray.from_buffers(3, pa.py_buffer(offsets), pa.py_buffer(data))
    assert fields(pa.table({"name": names}).slice(1)) == [{"name": "Al"}, {"name": "Bo"}]


@pytest.mark.parametrize("kind", [pa.large_string(), pa.string_view()])
def test_long_texts_come_in_smaller_blocks(monkeypatch, kind):
    monkeypatch.setattr(columnar, "_BLOCK_BYTES", 1000)
    names = [f"{number:a>400}" for number in range(7)]
    with columnar.open_table_in_memory(pa.table({"name": pa.array(names, kind)})) as table:
        blocks = [block.columns[0].to_pylist() for block in table.blocks]
    assert [name for block in blocks for name in block] == names
    assert max(map(len, blocks)) == 2


def test_polars():
    frame = pl.DataFrame(
        {"kind": ["a", None], "top": [[{"name": "X"}], None], "none": [None, None]}
    )
    frame = frame.with_columns(pl.col("kind").cast(pl.Categorical))
    assert fields(frame) == [{"kind": "a", "top": [{"name": "X"}]}, {}]


def test_what_would_be_misread_is_refused():
    (problem,) = fields(pd.DataFrame({"month": pd.period_range("2024-02", periods=1, freq="M")}))
    assert "pandas.period, which can't be written; cast it to text" in problem
    with pytest.raises(InputError, match=r"Can't read the table.*column size"):
        fields(pd.DataFrame({"size": [1, "large"]}))
    with pytest.raises(InputError, match="two columns named 'a'"):
        fields(pa.table([[1], [2]], ["a", "A"]))
