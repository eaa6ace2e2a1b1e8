"""`owners`, `screen` and `review`."""

from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from porteira.cli.options import TargetOption, UnmaskOption
from porteira.core.privacy import mask_cpfs
from porteira.core.settings import Target, load_settings
from porteira.present.terminal import plain_text, print_table

_STATUSES = ("match", "possible", "clear", "not checked")
_LINES_SHOWN = 10

review = typer.Typer(help="Accept or reject links that rest on a name.", no_args_is_help=True)


class TreeFormat(StrEnum):
    TREE = "tree"
    JSON = "json"


def _masking(unmask: bool) -> Callable[[str], str]:
    return str if unmask else mask_cpfs


def owners(
    cnpj: Annotated[str, typer.Argument(help="A CNPJ, or its root.")],
    on: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d", "%d/%m/%Y"], help="The partners on this day."),
    ] = None,
    depth: Annotated[int, typer.Option(min=1, max=50, help="How many steps up to go.")] = 10,
    output_format: Annotated[TreeFormat, typer.Option("--format")] = TreeFormat.TREE,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Show a company's partners up to the natural persons, with their listings."""
    from porteira.answers.owners import find_owners
    from porteira.present.owners_text import as_json, as_lines

    ownership = find_owners(load_settings(target), cnpj, on.date() if on else None, depth)
    mask = _masking(unmask)
    if output_format is TreeFormat.JSON:
        print(as_json(ownership, mask))
        return
    for line in as_lines(ownership):
        print(mask(plain_text(line).replace("\n", " ")))


def screen(
    file: Annotated[Path, typer.Argument(help="A CSV or XLSX of CPFs, CNPJs or names.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .csv or .xlsx; FILE_screened by default."),
    ] = None,
    id_column: Annotated[list[str] | None, typer.Option(help="A column of ids.")] = None,
    name_column: Annotated[list[str] | None, typer.Option(help="A column of names.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The workbook's sheet to read.")] = None,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Check each row of a file against every list, directly and through its owners."""
    from porteira.answers.screen import screen_file
    from porteira.answers.screening_input import Columns

    columns = Columns(id_column or (), name_column or (), sheet)
    mask = _masking(unmask)
    done = screen_file(load_settings(target), file, output, columns, mask)
    print_table(
        ["list", "release", *_STATUSES, "files not loaded"],
        [
            [
                each.name,
                each.release_date if each.is_loaded else "not loaded",
                *(f"{done.by_list[each.name, status]:,}" for status in _STATUSES),
                each.missing_tables if each.is_loaded else "",
            ]
            for each in done.lists
        ],
    )
    outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(done.outcomes.items()))
    print(mask(f"Wrote {done.outcomes.total():,} rows to {done.output}: {outcomes}."))
    if lines := done.unchecked_lines:
        shown = ", ".join(map(str, lines[:_LINES_SHOWN])) + (", …" if lines[_LINES_SHOWN:] else "")
        print(
            f"{len(lines):,} could not be cleared on any list; see screening_note. Lines: {shown}"
        )


@review.command("export")
def export_candidates(
    file: Annotated[Path, typer.Argument(help="A new .csv or .xlsx.")] = Path("candidates.csv"),
    everything: Annotated[
        bool, typer.Option("--all", help="Also the probable links, and those already judged.")
    ] = False,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Write the candidate links, with an empty `verdict` column to fill in."""
    from porteira.answers import review

    settings = load_settings(target)
    count = review.export_candidates(settings, file, everything=everything, unmask=unmask)
    print(f"Wrote {count:,} links to {file}.")
    if count:
        print(f"Write accept or reject under `verdict`, then run: porteira review import {file}")


@review.command("import")
def import_verdicts(
    file: Annotated[Path, typer.Argument(help="An exported file, with verdicts filled in.")],
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Keep a file's verdicts for good, and apply them to the links."""
    from porteira.answers import review

    done = review.import_verdicts(load_settings(target), file)
    print(
        f"{done.verdicts['accepted']:,} accepted, {done.verdicts['rejected']:,} rejected, "
        f"{done.verdicts[None]:,} undone; {done.changed:,} new or changed."
    )
    if done.unknown_links:
        print(
            f"{done.unknown_links:,} fit no link of today's data. They are kept in case it "
            "returns. If it has a masked CPF, import the file again then."
        )
