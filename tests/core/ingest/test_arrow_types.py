"""Arrow's types, from Parquet and from tables in memory."""

from datetime import UTC, datetime, timedelta

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from nlg_core.errors import InputError
from nlg_core.ingest.records import read_records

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
