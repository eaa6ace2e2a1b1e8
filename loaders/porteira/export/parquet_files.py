"""A warehouse table as local zstd Parquet files, streamed, and counted against the table."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from porteira.builds.models import Model
from porteira.core.errors import PorteiraError
from porteira.core.progress import Advance, progress
from porteira.export.partition_writer import write_partitions
from porteira.warehouse.reader import Warehouse

YEAR = "transport_year"


@dataclass(frozen=True)
class Extent:
    """A table's counts of rows by folder: `transport_year=2024`, or `.` for the only one."""

    is_partitioned: bool
    rows: Mapping[str, int]

    @property
    def total(self) -> int:
        return sum(self.rows.values())


def measure_table(warehouse: Warehouse, model: Model) -> Extent:
    relation = warehouse.relation(model.schema, model.table)
    if YEAR not in warehouse.batches(f"select * from {relation} limit 0").read_all().column_names:
        [(rows,)] = warehouse.rows(f"select count(*) from {relation}")
        return Extent(is_partitioned=False, rows={".": rows})
    years = warehouse.rows(f"select coalesce({YEAR}, 0), count(*) from {relation} group by 1")
    return Extent(is_partitioned=True, rows={f"{YEAR}={year}": n for year, n in sorted(years)})


def write_files(warehouse: Warehouse, model: Model, extent: Extent, folder: Path) -> pa.Schema:
    """Fill a new folder, and return the files' schema. The year is in the paths alone."""
    batches = warehouse.whole_table(model.schema, model.table)
    key = YEAR if extent.is_partitioned else None
    with progress(f"Writing {model.name}", extent.total, "rows") as advance:
        write_partitions(_advancing(batches, advance), folder, key)
    if not files_in(folder):
        # With no rows there is no partition, but one empty file still gives the schema.
        write_partitions([pa.RecordBatch.from_pylist([], batches.schema)], folder, None)
    _check_counts(model, extent, folder)
    schema = pq.read_schema(files_in(folder)[0])
    return pa.schema(field for field in schema if field.name != YEAR)


def files_in(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.parquet"))


def _advancing(batches: pa.RecordBatchReader, advance: Advance) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        advance(batch.num_rows)
        yield batch


def _check_counts(model: Model, extent: Extent, folder: Path) -> None:
    written: Counter[str] = Counter()
    for file in files_in(folder):
        written[file.parent.relative_to(folder).as_posix()] += pq.read_metadata(file).num_rows
    if written != Counter(extent.rows):
        raise PorteiraError(
            f"The files of {model.name} do not match its table ({written.total():,} rows against "
            f"{extent.total:,}, or other years). Nothing was published. Export again once no "
            "build is running."
        )
