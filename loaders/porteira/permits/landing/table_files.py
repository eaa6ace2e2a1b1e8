"""Reads a CSV, a workbook or a zip of them as records: each row's cells, under its header.

No value is changed or judged here. The dbt macro `permit_records` maps the cells to fields.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.formats.members import Member, list_members
from porteira.formats.tabular import Dialect, Sheet, read_sheets
from porteira.permits.landing.layouts import Layouts

ROW_FORMAT_VERSION = 1
# The SQL on either side of a list of files that `copy_rows` wrote.
ROWS_QUERY = (
    "select filename, opening || to_json(string_split(cells, chr(0)))::varchar || '}' as record "
    "from read_parquet(",
    ", hive_partitioning = false)",
)
_ROWS = pa.schema({"opening": pa.dictionary(pa.int32(), pa.string()), "cells": pa.string()})
_LARGEST_FILE = 100_000_000_000
# R writes an empty cell as a bare `NA`, and the text `NA` between quotes.
_DIALECT = Dialect(nulls=("NA",), quoted_nulls=False)
_TABLE_NAME = re.compile(r"(?i)\.(csv|tsv|xlsx)$")
_OTHER_DATA_NAME = re.compile(r"(?i)\.(json|jsonl|ndjson|parquet|zip|xls|ods)$")


def copy_rows(path: Path, copy: Path, layouts: Layouts) -> None:
    """Write the rows of every table in a file. A `ValueError` says why it cannot be landed."""
    try:
        with pq.ParquetWriter(copy, _ROWS, compression="lz4", store_schema=False) as writer:
            for sheet, layout in _recognised_sheets(path, layouts):
                for batch in sheet.batches():
                    writer.write_table(_as_records(sheet, layout, batch))
    except (PorteiraError, ValueError) as error:
        reason = str(error).replace(str(path), path.name).removeprefix(path.name)
        raise ValueError(re.sub("^[:,/] ?", "", re.sub("^ ", "it ", reason))) from None


def _recognised_sheets(path: Path, layouts: Layouts) -> Iterator[tuple[Sheet, str]]:
    notes, has_table = [], False
    for member in filter(_is_table, list_members(path, _LARGEST_FILE)):
        for sheet in read_sheets(member, layouts.is_known, _DIALECT):
            try:
                layout = layouts.recognise(sheet.headings)
            except ValueError as error:
                refusal = ValueError(f"{sheet.origin}: {error}")
                if not sheet.is_note or sum(map(layouts.is_known, sheet.headings)) > 1:
                    raise refusal from None
                notes += [(sheet.name, refusal)] if sheet.top else []
                continue
            has_table = True
            yield sheet, layout
    if not has_table:
        raise notes[0][1] if notes else ValueError("it holds no table")
    for name, _ in notes:
        log(f"The sheet {name!r} of {path.name} holds notes and no permits, and is left out.")


def _is_table(member: Member) -> bool:
    if member.entry is None or _TABLE_NAME.search(member.name):
        return True
    if _OTHER_DATA_NAME.search(member.name):
        raise ValueError(f"it holds {member.name}, and only CSV and XLSX are read in a zip")
    log(f"{member.label} is no CSV or XLSX, and is left out.")
    return False


def _as_records(sheet: Sheet, layout: str, batch: pa.Table) -> pa.Table:
    assert sheet.header is not None
    # R writes its row numbers under no heading, and they would make identical copies differ.
    first = 0 if sheet.header.cells[0] else 1
    header = sheet.header.cells[first : batch.num_columns]
    record = {"table_row": ROW_FORMAT_VERSION, "layout": layout, "header": header, "cells": []}
    opening = json.dumps(record, ensure_ascii=False, separators=(",", ":")).removesuffix("[]}")
    # The reader drops NUL characters, so one can stand between the cells.
    parts: list[Any] = [*batch.columns[first:], "\0"]
    cells = pc.binary_join_element_wise(*parts, null_handling="replace")
    same = pa.repeat(pa.scalar(0, pa.int32()), batch.num_rows)
    return pa.table(
        [pa.DictionaryArray.from_arrays(same, pa.array([opening])), cells], schema=_ROWS
    )
