"""A user's own query, written out as CSV, JSON or Parquet."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.formats.spreadsheet import FORMULA_START
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.reader import open_everything
from porteira.warehouse.sql_text import identifier, literal

_COPY_OPTIONS = {
    "csv": "format csv, header",
    "json": "format json, array true",
    "parquet": "format parquet, compression zstd",
}


@contextmanager
def answer(settings: Settings, query: str, batch_size: int) -> Iterator[pa.RecordBatchReader]:
    try:
        with open_everything(settings) as warehouse:
            yield warehouse.batches(warehouse.users_query(query), size=batch_size)
    except (duckdb.Error, pa.ArrowException) as error:
        raise PorteiraError(str(error)) from None


def first_rows(settings: Settings, query: str, most: int) -> tuple[list[str], list[list[object]]]:
    rows: list[list[object]] = []
    with answer(settings, query, most) as batches:
        for batch in batches:
            rows += map(list, zip(*(column.to_pylist() for column in batch.columns), strict=True))
            if len(rows) >= most:
                break
        return batches.schema.names, rows[:most]


def write_answer(settings: Settings, query: str, format_name: str, file: Path | None) -> None:
    """Write to `file`, or else to standard output; a query that fails writes nothing."""
    if file is not None:
        with files.replacing(file) as scratch:
            _copy(settings, query, format_name, scratch)
        return
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "answer"
        _copy(settings, query, format_name, scratch)
        with scratch.open("rb") as written:
            shutil.copyfileobj(written, sys.stdout.buffer)


def _copy(settings: Settings, query: str, format_name: str, file: Path) -> None:
    with answer(settings, query, 100_000) as batches, scratch_connection(settings) as writer:
        writer.execute("set preserve_insertion_order = true")
        rows = writer.from_arrow(batches)
        columns = [
            _as_text_cell(name)
            if format_name == "csv" and str(kind) == "VARCHAR"
            else identifier(name)
            for name, kind in zip(rows.columns, rows.types, strict=True)
        ]
        rows.create_view("answer")
        options = _COPY_OPTIONS[format_name]
        writer.execute(
            f"copy (select {', '.join(columns)} from answer) to {literal(file)} ({options})"
        )


def _as_text_cell(name: str) -> str:
    column = identifier(name)
    return (
        f"if(regexp_matches({column}, {literal(FORMULA_START)}), '''', '') || {column} as {column}"
    )
