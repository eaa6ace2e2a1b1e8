"""`owners`, `screen` and `review`."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from porteira.cli.options import DAY_FORMATS, TargetOption, UnmaskOption
from porteira.cli.output import LanguageOption
from porteira.core.language import _, ngettext, number, speaking
from porteira.core.privacy import mask_cpfs
from porteira.core.settings import Target, load_settings
from porteira.present.terminal import plain_text, print_table

review = typer.Typer(
    help="Accept or reject links and hits that rest on a name.", no_args_is_help=True
)


class TreeFormat(StrEnum):
    TREE = "tree"
    JSON = "json"


def _print_lines(lines: Iterable[str], unmask: bool) -> None:
    for line in lines:
        text = plain_text(line).replace("\n", " ")
        print(text if unmask else mask_cpfs(text))


def owners(
    cnpj: Annotated[str, typer.Argument(help="A CNPJ, or its root.")],
    on: Annotated[
        datetime | None,
        typer.Option(formats=DAY_FORMATS, help="The partners on this day."),
    ] = None,
    depth: Annotated[int, typer.Option(min=1, max=50, help="How many steps up to go.")] = 10,
    output_format: Annotated[TreeFormat, typer.Option("--format")] = TreeFormat.TREE,
    unmask: UnmaskOption = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Show a company's partners up to the natural persons, with their listings."""
    from porteira.answers.owners import find_owners
    from porteira.present.owners_text import as_json, as_lines

    day = on.date() if on else None
    ownership = find_owners(load_settings(target), cnpj, day, depth, unmask=unmask)
    if output_format is TreeFormat.JSON:
        print(as_json(ownership))
    else:
        _print_lines(as_lines(ownership), unmask)


def screen(
    file: Annotated[Path, typer.Argument(help="A CSV or XLSX of CPFs, CNPJs, names or CAR codes.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .csv or .xlsx; FILE_screened by default."),
    ] = None,
    on: Annotated[
        datetime | None, typer.Option(formats=DAY_FORMATS, help="Screen as of this past day.")
    ] = None,
    hits: Annotated[
        Path | None, typer.Option(help="Also write each hit to this new file, to be judged.")
    ] = None,
    id_column: Annotated[list[str] | None, typer.Option(help="A column of ids.")] = None,
    name_column: Annotated[list[str] | None, typer.Option(help="A column of names.")] = None,
    sheet: Annotated[str | None, typer.Option(help="Read only this sheet.")] = None,
    unmask: UnmaskOption = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Check each row of a file against every list: the party, its owners and its suppliers."""
    from porteira.answers.screen import screen_file
    from porteira.answers.screening_columns import Columns
    from porteira.formats.spreadsheet import write_table
    from porteira.present import screening_files, screening_text

    screening_files.require_outputs(file, output, hits)
    columns = Columns(id_column or (), name_column or (), sheet)
    day = on.date() if on else None
    screening = screen_file(load_settings(target), file, columns, on=day, unmask=unmask)
    output = output or screening_files.default_output(file, screening)
    separator = screening.source.separator or ","
    # The language is then looked up once, and not for each of millions of phrases.
    with speaking(None):
        write_table(output, screening_files.screened_table(screening), separator)
        if hits:
            write_table(hits, screening_files.hits_table(screening), separator)
    _print_lines(screening_text.columns_read(screening), unmask)
    print_table(screening_text.lists_header(), screening_text.lists_table(screening))
    _print_lines(screening_text.outcome(screening, output, hits), unmask)


@review.command("export")
def export_candidates(
    file: Annotated[Path, typer.Argument(help="A new .csv or .xlsx.")] = Path("candidates.csv"),
    everything: Annotated[
        bool, typer.Option("--all", help="Also the probable links, and those already judged.")
    ] = False,
    unmask: UnmaskOption = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Write the candidate links, with an empty `verdict` column to fill in."""
    from porteira.answers import review
    from porteira.present.screening_text import how_to_judge

    settings = load_settings(target)
    count = review.export_candidates(settings, file, everything=everything, unmask=unmask)
    wrote = ngettext("Wrote {count} links to {file}.", "Wrote {count} links to {file}.", count)
    print(wrote.format(count=number(count), file=file))
    if count:
        print(how_to_judge(file))


@review.command("import")
def import_verdicts(
    file: Annotated[Path, typer.Argument(help="An exported file, with verdicts filled in.")],
    by: Annotated[
        str | None, typer.Option(help="Who gave the verdicts; your login name by default.")
    ] = None,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Keep a file's verdicts for good, and apply them to links and screened rows."""
    from porteira.answers import review

    done = review.import_verdicts(load_settings(target), file, by)
    counts = {name: number(done.verdicts[name]) for name in ("accepted", "rejected")}
    print(
        _(
            "{accepted} accepted, {rejected} rejected, {undone} undone; {changed} new or changed."
        ).format(**counts, undone=number(done.verdicts[None]), changed=number(done.changed))
    )
    if done.unknown_links:
        print(
            _(
                "{count} fit no link of today's data. They are kept in case it returns. "
                "If it has a masked CPF, import the file again then."
            ).format(count=number(done.unknown_links))
        )
