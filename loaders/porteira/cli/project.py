"""Commands about the dbt project itself."""

import os
from pathlib import Path
from typing import Annotated

import typer

from porteira.core.errors import require_extra
from porteira.core.settings import load_settings

PASS_THROUGH = {"allow_extra_args": True, "ignore_unknown_options": True}


def dbt(
    context: typer.Context,
    target: Annotated[str, typer.Option("--target", "-t", envvar="PORTEIRA_TARGET")] = "duckdb",
) -> None:
    """Run dbt on Porteira's project, from any folder."""
    from porteira.builds.dbt import artifacts_folder, dbt_environment, require_writable
    from porteira.builds.dbt_process import become_dbt
    from porteira.warehouse.bigquery import load_bigquery_settings

    if target in ("athena", "bigquery"):
        require_extra(target, f"dbt.adapters.{target}")
    if target == "bigquery":
        load_bigquery_settings()
    settings = load_settings()
    require_writable(settings.home)
    os.environ.update(
        dbt_environment(settings),
        PORTEIRA_TARGET=target,
        DBT_TARGET_PATH=str(artifacts_folder(settings).with_name(target)),
    )
    become_dbt(context.args)


def init(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Copy the dbt project out, to add a vintage or edit a seed."""
    from porteira.builds.project import copy_project

    copy_project(folder)
    print(f"The project is in {folder}. Commands that you run in that folder use it.")
