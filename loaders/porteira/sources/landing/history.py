"""Stores every release of a list's tables, with each unchanged run of a row only once.

`<table>__history` has the table's declared columns, and these:

    version_id          a hash of the row, or of all the rows of its party (`together_by`)
    first_load_version  the first release of an unbroken run that had it
    load_version        the last release of that run, and `release_date` its date
    removed_on          the date of the next release; null if there is none

The tables depend only on which releases are in them, not on the order of loading.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection

from porteira.sources.declarations.source import (
    HISTORY_COLUMNS,
    ORIGIN_COLUMNS,
    Source,
    SourceTable,
)
from porteira.sources.landing.releases import Release
from porteira.warehouse.raw_store import Draft, Part, RawTable
from porteira.warehouse.sql_text import file_list, identifier, literal

SUFFIX = "__history"
# Polygons make rows wide, and a group of rows must fit in memory.
_ROWS_PER_GROUP = 20_000

# Cuts each run where releases come in or go out, then joins the pieces that touch.
_RUNS = """
    with pieces as (
        select
            version_id,
            min(place) as first_place,
            max(place) as last_place,
        from stored_runs
        join (
            select first_load_version, load_version, stretch, min(place) as low, max(place) as high
            from (select distinct first_load_version, load_version from stored_runs)
            join timeline on version between first_load_version and load_version and not is_new
            group by all
        ) using (first_load_version, load_version),
        unnest([low, high]) as ends (place)
        group by version_id, first_load_version, stretch
        union all
        select version_id, place, place from new_versions, timeline where is_new
    ),
    numbered as (
        select *, count(*) filter (is_start) over (partition by version_id order by first_place) run
        from (
            select *, first_place - 1 is distinct from
                lag(last_place) over (partition by version_id order by first_place) as is_start
            from pieces
        )
    )
    select
        version_id,
        firsts.version as first_load_version,
        lasts.version as load_version,
        lasts.version[:10]::date as release_date,
        nexts.version[:10]::date as removed_on
    from (
        select version_id, min(first_place) as first_place, max(last_place) as last_place
        from numbered group by version_id, run
    )
    join timeline as firsts on firsts.place = first_place
    join timeline as lasts on lasts.place = last_place
    left join timeline as nexts on nexts.place = last_place + 1
"""


def series_of(source: Source) -> list[tuple[SourceTable, ...]]:
    """Group the tables that come in the same releases. One that keeps earlier rows is alone."""
    alone: list[tuple[SourceTable, ...]] = [
        (table,) for table in source.tables if table.if_missing == "keep"
    ]
    together = tuple(table for table in source.tables if table.if_missing != "keep")
    return [together, *alone] if together else alone


@dataclass(frozen=True)
class History:
    """The stored history of one series of tables, within a landing."""

    connection: DuckDBPyConnection
    draft: Draft
    source: Source
    tables: Sequence[SourceTable]
    stored: Mapping[str, RawTable]

    def rewritten(
        self,
        versions: Sequence[str],
        new: str | None = None,
        new_rows: Mapping[str, RawTable] | None = None,
    ) -> "History":
        """Return the history of just the releases in `versions`, of which `new` has `new_rows`."""
        held = {t.name: rows for t in self.tables if (rows := self._held(t)) is not None}
        fresh = self._with_versions(new_rows or {})
        self._make_runs(sorted(versions), new, held)
        tables = {}
        for table in self.tables:
            queries = []
            if table.name in held:
                # A version that left and came back is stored once for each run.
                queries.append(
                    f"select * exclude ({', '.join(HISTORY_COLUMNS[1:])}, load_version, "
                    f"release_date) from {held[table.name]} "
                    "semi join first_runs using (version_id, first_load_version)"
                )
            if table.name in fresh:
                queries.append(
                    f"from ({fresh[table.name]}) anti join first_runs using (version_id)"
                )
            if queries:
                rows = " union all by name ".join(f"({query})" for query in queries)
                part = self._write(f"from ({rows}) join runs using (version_id)", "history")
                tables[table.name + SUFFIX] = RawTable((part,))
        return replace(self, stored=tables)

    def rows_of(self, release: Release) -> dict[str, RawTable]:
        """Write out one release's tables as they were landed."""
        version, day = literal(release.load_version), literal(str(release.day))
        tables = {}
        for table in self.tables:
            if table.name not in release.rows or (held := self._held(table)) is None:
                continue
            stated = self.source.release_date.in_column
            dated = f", {day} as {identifier(stated)}" if stated and stated in table.columns else ""
            query = (
                f"select * exclude ({', '.join(HISTORY_COLUMNS)}, load_version, release_date)"
                f"{dated}, {literal(release.files[table.name])} as source_file, {day}::date as "
                f"release_date, {version} as load_version, now() as landed_at from {held} "
                f"where {version} between first_load_version and load_version"
            )
            tables[table.name] = RawTable((self._write(query, release.load_version),))
        return tables

    def _held(self, table: SourceTable) -> str | None:
        stored = self.stored.get(table.name + SUFFIX)
        return self._read(stored.parts) if stored else None

    def _read(self, parts: Sequence[Part]) -> str:
        paths = file_list(self.draft.folder / part.name for part in parts)
        return f"read_parquet({paths}, union_by_name = true, hive_partitioning = false)"

    def _write(self, query: str, prefix: str) -> Part:
        name = f"{prefix}-{secrets.token_hex(6)}.parquet"
        return self.draft.write(self.connection, query, rows_per_group=_ROWS_PER_GROUP, name=name)

    def _with_versions(self, new_rows: Mapping[str, RawTable]) -> dict[str, str]:
        """Return a query for each new table, with its rows' `version_id`."""
        # The date that the publisher stamps on every row would make each one new every day.
        skipped = {*ORIGIN_COLUMNS, self.source.release_date.in_column}
        keyed, hashes = {}, ["select '' as party, '' as row_hash where false"]
        for table in self.tables:
            if table.name not in new_rows or not new_rows[table.name].parts:
                continue
            rows = self._read(new_rows[table.name].parts)
            present = self.connection.sql(f"from {rows}").columns
            columns = ", ".join(identifier(name) for name in sorted(set(present) - skipped))
            row_hash = f"md5({literal(table.name)} || to_json([{columns}]))"
            party = _party(table.together_by) if table.together_by else row_hash
            keyed[table.name] = f"select {columns}, {party} as _party from {rows}"
            hashes.append(f"select {party}, {row_hash} from {rows}")
        self.connection.execute(
            "create or replace temp table new_versions as select party as _party, "
            "md5(string_agg(row_hash, '' order by row_hash))[:20] as version_id "
            f"from ({' union all '.join(hashes)}) group by party"
        )
        return {
            name: f"select * exclude (_party) from ({query}) join new_versions using (_party)"
            for name, query in keyed.items()
        }

    def _make_runs(self, versions: Sequence[str], new: str | None, held: Mapping[str, str]) -> None:
        runs = [
            "select '' as version_id, '' as first_load_version, '' as load_version where false",
            *(
                f"select version_id, first_load_version, load_version from {q}"
                for q in held.values()
            ),
        ]
        self.connection.execute(
            "create or replace temp table timeline as select version, place, "
            "version = $new as is_new, version > $new as stretch from "
            "(select unnest($versions::text[]) version, unnest(range(len($versions))) place)",
            {"versions": list(versions), "new": new or ""},
        )
        self.connection.execute(
            f"create or replace temp table stored_runs as {' union '.join(runs)};"
            "create or replace temp table first_runs as select version_id, "
            "min(first_load_version) as first_load_version from stored_runs group by version_id;"
            f"create or replace temp table runs as {_RUNS}"
        )


def _party(column: str) -> str:
    """A looser key than any model's, so that no party's rows are ever split between runs."""
    bare = rf"regexp_replace(trim({identifier(column)}), '^(\d+)[.,]0{{1,2}}$', '\1')"
    return rf"coalesce(ltrim(regexp_replace({bare}, '[^\pL\d]', '', 'g'), '0'), '')"
