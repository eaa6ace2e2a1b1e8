"""Which files a vintage holds, and so which of the listed ones are new or have changed.

The ledger is a table of the vintage, published with its records. While a landing runs, DuckDB has
`listed` (the files found now), `landed` (the ledger) and `pending` (the files to read).
"""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from duckdb import DuckDBPyConnection

from porteira.core.errors import PorteiraError
from porteira.remote.store import Entry
from porteira.remote.store.tables import entry_table, in_groups

# `address` is a hash of where the file was, since the folder's name must not be stored.
LEDGER_COLUMNS = """
    source_path varchar, is_summary boolean, address blob, etag varchar, size bigint,
    source_modified_at timestamptz, records bigint, digest varchar, part varchar,
    landed_at timestamptz
"""
_NAMES_SHOWN = 10


def start_listing(connection: DuckDBPyConnection) -> None:
    connection.execute("""
        create table found (
            location integer, is_summary boolean, is_named_by_id boolean, address blob, key varchar,
            size bigint, modified_at timestamptz, etag varchar, version_id varchar, counts boolean
        )
    """)


def add_listing(
    connection: DuckDBPyConnection,
    files: Iterable[tuple[Entry, bool]],
    *,
    location: int,
    root: str,
    is_summary: bool,
    is_named_by_id: bool,
) -> Iterator[int]:
    """Add files to the listing, and yield how many after each few."""
    for some in in_groups(files):
        counts = pa.array([counts for _, counts in some], pa.bool_())
        connection.register("some_files", entry_table([entry for entry, _ in some], counts=counts))
        connection.execute(
            "insert into found select ?, ?, ?, unhex(md5(? || '/' || key)), key, size, "
            "last_modified, etag, version_id, counts from some_files",
            [location, is_summary, is_named_by_id, root],
        )
        connection.unregister("some_files")
        yield len(some)


def find_pending(connection: DuckDBPyConnection, json_column: str | None) -> None:
    connection.execute(
        """
        create table listed as
        select
            found.* replace (
                -- Another column of the same file is other data.
                found.etag || if(key ilike '%.parquet', ' ' || lower($column), '') as etag
            ),
            -- A file keeps its first name, from whichever folder above it is landed later.
            coalesce(landed.source_path, key) as source_path
        from found left join landed on landed.address = found.address and not is_named_by_id
        """,
        {"column": json_column or ""},
    )
    connection.execute("""
        drop table found;

        create table distinct_listed as
        select * from listed where counts
        qualify row_number() over (partition by address order by is_named_by_id desc, location) = 1;

        create table pending as
        select distinct_listed.*
        from distinct_listed left join landed using (source_path)
        where landed.etag is distinct from distinct_listed.etag
            or (landed.address != distinct_listed.address and not is_named_by_id);
    """)
    shared = "select source_path from distinct_listed group by all having count(*) > 1"
    if names := some_names(connection, shared):
        raise PorteiraError(
            f"Different files would land under the same name: {names}. "
            "Land a folder that holds them all, so that its subfolders tell them apart "
            "(with --fresh, if one of those was landed alone before). Two downloads can be landed "
            "one after the other: the later one's files replace the earlier one's."
        )


def some_names(connection: DuckDBPyConnection, query: str) -> str:
    """The first of the names that a query gives, for a message. Empty when it gives none."""
    rows = connection.execute(
        f"select *, count(*) over () from ({query}) order by 1 limit {_NAMES_SHOWN}"
    ).fetchall()
    more = f" and {rows[0][1] - len(rows):,} more" if rows and rows[0][1] > len(rows) else ""
    return ", ".join(name for name, _ in rows) + more
