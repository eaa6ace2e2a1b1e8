"""`porteira sql` and `porteira status`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from porteira.cli.options import TargetOption
from porteira.cli.output import Format, LanguageOption, deliver
from porteira.core.errors import PorteiraError
from porteira.core.settings import Target, load_settings
from porteira.present.terminal import print_table

_MOST_ROWS_SHOWN = 1000


class QueryFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    PARQUET = "parquet"


def sql(
    query: Annotated[str, typer.Argument(help="The query. On DuckDB it cannot change a table.")],
    format_name: Annotated[
        QueryFormat, typer.Option("--format", case_sensitive=False)
    ] = QueryFormat.TABLE,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write an .xlsx, .geojson, .csv, .json or .parquet."),
    ] = None,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Run a query on the warehouse."""
    from porteira.answers.query import first_rows, whole_result, write_answer

    settings = load_settings(target)
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    if format_name is QueryFormat.TABLE and suffix in list(QueryFormat):
        format_name = QueryFormat(suffix)
    if suffix in ("xlsx", "geojson"):
        from porteira.present.query_document import query_document

        result = whole_result(settings, query, must_fit_a_sheet=True)
        deliver(query_document(result), Format.TABLE, output)
    elif format_name is not QueryFormat.TABLE:
        if format_name is QueryFormat.PARQUET and output is None and sys.stdout.isatty():
            raise PorteiraError("Parquet cannot be shown on a terminal. Add --output FILE.")
        write_answer(settings, query, format_name, output)
    elif output is not None:
        raise PorteiraError(
            "--output needs --format csv, json or parquet, or a name that ends in one of those, "
            ".xlsx or .geojson."
        )
    else:
        header, rows = first_rows(settings, query, _MOST_ROWS_SHOWN + 1)
        print_table(header, rows[:_MOST_ROWS_SHOWN])
        if len(rows) > _MOST_ROWS_SHOWN:
            print(f"These are the first {_MOST_ROWS_SHOWN:,} rows. --format csv gives them all.")


def status(target: TargetOption = Target.DUCKDB) -> None:
    """Show what is landed, built and stale."""
    from porteira.builds.ledger import load_ledger
    from porteira.present.status import left_over, never_built, table_groups
    from porteira.warehouse.raw_store import RawStore

    settings = load_settings(target)
    landed = [
        (
            each.dataset,
            f"{max((t.rows for t in each.tables.values()), default=0):,}",
            each.landed_at[:16].replace("T", " "),
        )
        for each in RawStore(settings.home).manifests()
    ]
    if landed:
        print_table(("landed", "rows", "at (UTC)"), landed)
    else:
        print(f"Nothing is landed in {settings.home}. Run: porteira gta land VINTAGE PATH")
    ledger = load_ledger(settings)
    built = [
        (
            group.name,
            group.tables,
            f"{group.built_at:%Y-%m-%d %H:%M}",
            f"{group.stale} stale: {group.problem}" if group.stale else "up to date",
        )
        for group in table_groups(ledger)
    ]
    if built:
        print()
        print_table(("built", "tables", "at (UTC)", "state"), built)
    if tables := left_over(ledger):
        named = ", ".join(tables[:3]) + (f" and {len(tables) - 3} more" if tables[3:] else "")
        print(f"Not built by this project, and so not kept up to date: {named}")
    for vintage in never_built(ledger):
        print(f"{vintage} is not built. Run: porteira dbt build --select tag:gta_{vintage}")
