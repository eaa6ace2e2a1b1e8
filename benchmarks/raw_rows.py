"""Lands invented rows as an accepted release, for tests and benchmarks that need no files."""

from collections.abc import Mapping

from duckdb import DuckDBPyConnection

from porteira.core.settings import Settings
from porteira.sources.declarations.catalog import find_sources
from porteira.sources.landing.releases import Release, as_notes
from porteira.warehouse.raw_store import RawStore, RawTable


def land_rows(
    settings: Settings,
    connection: DuckDBPyConnection,
    queries: Mapping[str, Mapping[str, str]],
    release: str,
) -> None:
    """`queries` has, by source and table, some of the columns; the others are null."""
    store = RawStore(settings.home)
    for source in find_sources(settings.project, list(queries)):
        with store.draft(source.name, fresh=True) as draft:
            tables = {}
            for table in source.tables:
                if query := queries[source.name].get(table.name):
                    nulls = ", ".join(f'null::text as "{name}"' for name in table.columns)
                    part = draft.write(
                        connection,
                        "select * replace (coalesce(release_date, $day)::date as release_date), "
                        "'invented' as source_file, now() as landed_at, "
                        "coalesce(release_date, $day) || '.0' as load_version from ("
                        f"(select {nulls}, null::text as release_date limit 0) "
                        f"union all by name ({query}))",
                        {"day": release},
                    )
                    tables[table.name] = RawTable((part,))
            rows = {name: table.rows for name, table in tables.items()}
            draft.publish(tables, as_notes([Release(f"{release}.0", rows, "user")]))
