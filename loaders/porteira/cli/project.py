"""Commands about the dbt project itself."""

import os
from pathlib import Path
from typing import Annotated

import typer

from porteira.core.errors import PorteiraError, require_extra
from porteira.core.settings import load_settings

PASS_THROUGH = {"allow_extra_args": True, "ignore_unknown_options": True}


def dbt(
    context: typer.Context,
    target: Annotated[str, typer.Option("--target", "-t", envvar="PORTEIRA_TARGET")] = "duckdb",
) -> None:
    """Run dbt on Porteira's project, from any folder."""
    from porteira.builds.dbt import artifacts_folder, dbt_environment, require_writable
    from porteira.builds.dbt_process import become_dbt
    from porteira.builds.project import say_if_behind
    from porteira.warehouse.bigquery import load_bigquery_settings

    if target in ("athena", "bigquery"):
        require_extra(target, f"dbt.adapters.{target}")
    if target == "bigquery":
        load_bigquery_settings()
    settings = load_settings()
    require_writable(settings.home)
    say_if_behind(settings.project)
    os.environ.update(
        dbt_environment(settings),
        PORTEIRA_TARGET=target,
        DBT_TARGET_PATH=str(artifacts_folder(settings).with_name(target)),
    )
    become_dbt(context.args)


def init(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder, or an earlier copy.")],
    check: Annotated[
        bool, typer.Option("--check", help="Show how the copy differs; exit 1 if it is behind.")
    ] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Bring the copy up to date, keeping your changes.")
    ] = False,
) -> None:
    """Copy the dbt project out, to add a vintage or edit a seed."""
    from porteira.builds.project import copy_project

    if check and update:
        raise PorteiraError("Give --check or --update, not both.")
    if check or update:
        _upgrade(folder, write=update)
    else:
        copy_project(folder)
        print(f"The project is in {folder}. Commands that you run in that folder use it.")


def _upgrade(copy: Path, *, write: bool) -> None:
    from porteira.builds.upgrade.plan import compare_copy, is_behind, update_copy
    from porteira.permits.new_vintage import add_vintage
    from porteira.present.upgrade_text import difference_lines

    differences = compare_copy(copy, add_vintage)
    for line in difference_lines(differences):
        print(line)
    if not write and is_behind(differences):
        print(f'{copy} is behind the installed project. Run: porteira init "{copy}" --update')
        raise typer.Exit(1)
    if write and (backup := update_copy(copy, differences)):
        print(f"The files that you had edited are in {backup}, as they were.")
    if waiting := [each.name for each in differences if each.needs_user]:
        raise PorteiraError(
            f"All else is up to date, but these need you: {', '.join(waiting)}. "
            "Carry each edit over to the new version, as listed above."
        )
    print(f"{copy} is up to date.")
