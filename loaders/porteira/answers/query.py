"""A user's own query: its rows, or a file of them as CSV, JSON or Parquet."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow as pa

from porteira.answers.provenance import sources_of
from porteira.answers.records import Record
from porteira.builds.ledger import read_ledger
from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.formats.spreadsheet import FORMULA_START
from porteira.formats.workbook import require_fitting_rows
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.reader import Warehouse, open_everything
from porteira.warehouse.sql_text import identifier, literal

_COPY_OPTIONS = {
    "csv": "format csv, header",
    "json": "format json, array true",
    "parquet": "format parquet, compression zstd",
}


@dataclass(frozen=True)
class QueryResult:
    query: str
    table: pa.Table
    sources: list[Record]
    stale_tables: list[str]


@contextmanager
def _asking(settings: Settings) -> Iterator[Warehouse]:
    try:
        with open_everything(settings) as warehouse:
            yield warehouse
    except (duckdb.Error, pa.ArrowException) as error:
        raise PorteiraError(str(error)) from None


@contextmanager
def answer(settings: Settings, query: str, batch_size: int) -> Iterator[pa.RecordBatchReader]:
    with _asking(settings) as warehouse:
        yield warehouse.batches(warehouse.users_query(query), size=batch_size)


def whole_result(settings: Settings, query: str, *, must_fit_a_sheet: bool) -> QueryResult:
    """Return all the rows, with the sources of the tables whose names stand in the query."""
    with _asking(settings) as warehouse:
        reader = warehouse.batches(warehouse.users_query(query))
        batches, count = [], 0
        for batch in reader:
            batches.append(batch)
            count += batch.num_rows
            if must_fit_a_sheet:
                require_fitting_rows(count)
        table = pa.Table.from_batches(batches, reader.schema)
        ledger, words = read_ledger(warehouse), set(re.findall(r"\w+", query.lower()))
        named = [b for b in ledger.builds.values() if {b.schema.lower(), b.table.lower()} <= words]
        raw_tables = [f"raw.{word}" for word in words if "raw" in words]
        return QueryResult(
            query,
            table.rename_columns(_distinct(table.column_names)),
            sources_of(warehouse, [*(each.model for each in named), *raw_tables]),
            [f"{each.schema}.{each.table}" for each in named if ledger.problem(each.model)],
        )


def _distinct(names: list[str]) -> list[str]:
    """Rename a repeated column, which would hide its twin in a record."""
    distinct: list[str] = []
    for name in names:
        free, copy = name, 0
        while free in distinct or (copy and free in names):
            copy += 1
            free = f"{name}_{copy}"
        distinct.append(free)
    return distinct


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
