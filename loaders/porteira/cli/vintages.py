"""`porteira gta new-vintage` and `porteira gta diff`."""

from pathlib import Path
from typing import Annotated

import typer

from porteira.builds.vintages import known_vintages, require_vintage
from porteira.cli.options import TargetOption, UnmaskOption
from porteira.core.settings import Settings, Target, load_settings
from porteira.permits.new_vintage import add_vintage
from porteira.present.terminal import print_table

SideArgument = Annotated[str, typer.Argument(help="A vintage, or a Parquet file or folder.")]


def new_vintage(vintage: Annotated[str, typer.Argument(help="Year and month: 2027_09.")]) -> None:
    """Write the models of the next vintage."""
    folder = add_vintage(load_settings().project, vintage)
    print(f"Wrote {folder}. Next:")
    print(f"  porteira gta land {vintage} PATH")
    print(f"  porteira dbt build --select tag:gta_{vintage}")


def diff(
    before: SideArgument,
    after: SideArgument,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Count the ids added, gone and changed between two vintages, per column."""
    from porteira.answers.records import RecordReader
    from porteira.answers.vintage_diff import diff_vintages
    from porteira.warehouse.reader import open_warehouse

    settings = load_settings(target)
    sides = _side(settings, before), _side(settings, after)
    with open_warehouse(settings) as warehouse:
        difference = diff_vintages(warehouse, *sides)
        reader = RecordReader(warehouse, unmask)

    def shown(column: str, *values: object) -> list[str]:
        return [reader.shown(column, "null" if each is None else str(each)) for each in values]

    totals = [
        ("added", f"{difference.added:,}", ", ".join(difference.added_examples)),
        ("gone", f"{difference.gone:,}", ", ".join(difference.gone_examples)),
        ("changed", f"{difference.changed:,}", ""),
        ("unchanged", f"{difference.unchanged:,}", ""),
    ]
    print_table(("ids", "count", "examples"), totals)
    examples = [
        (change.column, f"{change.ids:,}", each.id, *shown(change.column, each.before, each.after))
        for change in difference.columns
        for each in change.examples[:1]
    ]
    if examples:
        print()
        print_table(("column", "changed", "example", "before", "after"), examples)
    for side, columns in ((before, difference.only_before), (after, difference.only_after)):
        if columns:
            print(f"Not compared, since only {side} has them: {', '.join(columns)}")


def _side(settings: Settings, name: str) -> str | Path:
    if name not in known_vintages(settings.project) and (Path(name).exists() or "." in name):
        return Path(name)
    require_vintage(settings.project, name)
    return name
