"""The watchlist and the history of its looks, as two datasets under `raw/`."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import pyarrow as pa

from porteira.answers.watch_input import GivenRow, WatchedCell
from porteira.core import files
from porteira.core.errors import require_known_format
from porteira.core.language import _
from porteira.core.progress import log
from porteira.core.settings import Settings
from porteira.warehouse.duck import DuckDBWarehouse, scratch_connection
from porteira.warehouse.file_views import create_views
from porteira.warehouse.landing import open_landing
from porteira.warehouse.raw_store import Manifest, RawStore, RawTable

WATCHLIST, HISTORY = "watch_rows", "watch_history"
FINDINGS, SOURCES, PARTIES = "watch_findings", "watch_sources", "watch_parties"
_FORMAT_VERSION = 1
_NOTES = {"watch_format": _FORMAT_VERSION}
_COLUMNS: dict[str, pa.DataType] = {
    "watch_id": pa.int64(),
    "revision": pa.int64(),
    "cells": pa.string(),
    "source_file": pa.string(),
    "sheet": pa.string(),
    "line": pa.int64(),
    "added_on": pa.date32(),
    "removed_on": pa.date32(),
}
_SCHEMA = pa.schema(_COLUMNS)


@dataclass(frozen=True)
class Watched:
    """A row of the watchlist. A removed one is kept, so that its history returns with it.

    `revision` grows when it is rewritten or put back, which starts a new baseline.
    """

    watch_id: int
    revision: int
    row: GivenRow
    added_on: date
    removed_on: date | None = None


def watch_lock(home: Path) -> AbstractContextManager[None]:
    """Keeps two edits of the watchlist or looks at it from running at once."""
    waiting = _("Waiting for another command that uses the watchlist.")
    return files.in_turn(home / "watchlist.lock", lambda: log(waiting))


def stored(home: Path, dataset: str) -> Manifest | None:
    store = RawStore(home)
    if manifest := store.manifest(dataset):
        require_known_format(manifest.notes["watch_format"], _FORMAT_VERSION, store.folder(dataset))
    return manifest


def read_watchlist(settings: Settings, *, with_removed: bool = False) -> list[Watched]:
    if (manifest := stored(settings.home, WATCHLIST)) is None:
        return []
    table = RawStore(settings.home).query(WATCHLIST, manifest.tables[WATCHLIST])
    with scratch_connection(settings) as connection:
        query = f"select {', '.join(_SCHEMA.names)} from ({table}) order by watch_id"
        rows = connection.sql(query).fetchall()
    return [
        Watched(
            watch_id,
            revision,
            GivenRow([WatchedCell(*cell) for cell in json.loads(cells)], *origin),
            added_on,
            removed_on,
        )
        for watch_id, revision, cells, *origin, added_on, removed_on in rows
        if with_removed or removed_on is None
    ]


def write_watchlist(settings: Settings, watchlist: Sequence[Watched], action: str) -> None:
    rows = [
        {
            **vars(each),
            **vars(each.row),
            "cells": json.dumps(each.row.cells, ensure_ascii=False),
        }
        for each in watchlist
    ]
    with open_landing(settings, WATCHLIST, {"action": action}) as (run, draft, connection):
        connection.register("watched", pa.Table.from_pylist(rows, _SCHEMA))
        part = draft.write(connection, "from watched")
        draft.publish({WATCHLIST: RawTable((part,))}, _NOTES)
        run.rows_in = run.rows_out = sum(each.removed_on is None for each in watchlist)


def history_views(home: Path) -> dict[str, str]:
    """Return a DuckDB query for each table of the history, which has none before the first look."""
    manifest, store = stored(home, HISTORY), RawStore(home)
    return {
        f"raw.{name}": f"select * exclude (record_key) from ({store.query(HISTORY, table)})"
        for name, table in (manifest.tables if manifest else {}).items()
    }


@contextmanager
def open_history(settings: Settings) -> Iterator[DuckDBWarehouse]:
    """Open the history's own files. That needs no warehouse, so no build is in its way."""
    with scratch_connection(settings) as connection:
        create_views(connection, "memory", history_views(settings.home))
        yield DuckDBWarehouse(connection, settings)


def record_look(settings: Settings, found: Mapping[str, pa.Table], day: date, inputs: str) -> None:
    """Add a look's findings and sources to the history, and replace its parties, all at once."""
    with open_landing(settings, HISTORY, {"day": day}) as (run, draft, connection):
        views = history_views(settings.home)
        tables = dict(draft.previous.tables) if draft.previous else {}
        earlier = f"select max(look_number) from ({views[f'raw.{SOURCES}']})" if views else "0"
        look = f"({earlier})::bigint + 1 as look_number, $day as noticed_on, now() as noticed_at"
        # In one transaction, `now()` is one moment.
        connection.begin()
        for name, rows in found.items():
            connection.register("found", rows)
            if name == PARTIES:
                query = "select *, $inputs as inputs, $day as noticed_on from found"
                part = draft.write(connection, query, {"day": day, "inputs": inputs})
            elif name not in tables:
                part = draft.write(connection, f"select *, {look} from found", {"day": day})
            elif rows.num_rows:
                query = f"{views[f'raw.{name}']} union all by name select *, {look} from found"
                part = draft.write(connection, query, {"day": day})
            else:
                continue
            tables[name] = RawTable((part,))
        draft.publish(tables, _NOTES)
        run.rows_in, run.rows_out = found[PARTIES].num_rows, found[FINDINGS].num_rows
