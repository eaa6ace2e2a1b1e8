"""`porteira export athena`."""

from typing import Annotated

import typer

from porteira.cli.options import GlueDatabaseOption, GlueUpdateOption, TargetOption
from porteira.core.settings import Target, load_settings
from porteira.present.terminal import print_table


def athena(
    to: Annotated[str, typer.Option(help="s3://bucket/prefix, or a folder for plain Parquet.")],
    vintage: Annotated[str | None, typer.Option(help="Export its consolidated table.")] = None,
    select: Annotated[
        list[str] | None, typer.Option(help="Export these models: any dbt selector.")
    ] = None,
    database: GlueDatabaseOption = "gta",
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check and count, and write nothing.")
    ] = False,
    update: GlueUpdateOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Write tables as Parquet to S3 and register them in Glue, or write them to a folder."""
    from porteira.export.athena import ExportOptions, export_tables

    options = ExportOptions(database, dry_run, update)
    exports = export_tables(load_settings(target), vintage, select or [], to, options)
    print_table(
        ["model", "rows", "partitions", "location", "Athena table"],
        [
            (
                export.model,
                f"{export.extent.total:,}",
                len(export.extent.rows) if export.extent.is_partitioned else None,
                export.location,
                export.glue_table,
            )
            for export in exports
        ],
        title="A dry run: nothing was written." if dry_run else "Exported.",
    )
