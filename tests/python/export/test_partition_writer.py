import random

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from porteira.export import partition_writer
from porteira.export.partition_writer import write_partitions

SCHEMA = pa.schema({"n": pa.int64(), "year": pa.int64(), "words": pa.list_(pa.string())})


def batch(numbers, years):
    rows = [{"n": n, "year": years(), "words": [str(n)] * (n % 3)} for n in numbers]
    return pa.RecordBatch.from_pylist(rows, SCHEMA)


@pytest.mark.parametrize("seed", range(10))
def test_every_row_is_written_once_under_its_year_wherever_files_are_cut(
    tmp_path, monkeypatch, seed
):
    chance = random.Random(seed)
    monkeypatch.setattr(partition_writer, "FILE_BYTES", chance.choice([1, 2000, 10**9]))
    monkeypatch.setattr(partition_writer, "MOST_WAITING_BYTES", chance.choice([0, 3000, 10**9]))
    batches = [
        batch(range(start, start + chance.randrange(50)), lambda: chance.choice([None, 2024, 2025]))
        for start in range(0, 1000, 50)
    ]
    write_partitions(batches, tmp_path, "year")
    written = duckdb.read_parquet(f"{tmp_path}/*/*.parquet", hive_partitioning=True)
    assert written.select("n, year, words").order("n").fetchall() == [
        (row["n"], row["year"] or 0, row["words"]) for each in batches for row in each.to_pylist()
    ]


def test_reading_stays_just_ahead_of_writing_and_full_files_are_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(partition_writer, "FILE_BYTES", 1)
    monkeypatch.setattr(partition_writer, "MOST_WAITING_BYTES", 0)

    def batches():
        for read in range(20):
            assert len(list(tmp_path.glob("*/*.parquet"))) >= read - 1
            yield batch([read], lambda: 2025)

    write_partitions(batches(), tmp_path, "year")
    assert [pq.read_metadata(file).num_rows for file in tmp_path.glob("*/*")] == [1] * 20


def test_a_write_that_fails_is_not_passed_over(tmp_path):
    (tmp_path / "year=2025" / "part-0.parquet").mkdir(parents=True)
    with pytest.raises(OSError, match=r"part-0\.parquet"):
        write_partitions([batch([1], lambda: 2025)], tmp_path, "year")
