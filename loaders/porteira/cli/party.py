"""`porteira find`, `porteira show` and `porteira report party`."""

from typing import Annotated

import typer

from porteira.cli import report
from porteira.cli.options import TargetOption, UnmaskOption
from porteira.cli.output import (
    Format,
    FormatOption,
    LanguageOption,
    LimitOption,
    OutputOption,
    deliver,
)
from porteira.core.settings import Target, load_settings

IdArgument = Annotated[
    str,
    typer.Argument(
        metavar="ID",
        help="A CPF, a CNPJ or its root, an establishment code, a SIF number, a CAR code, "
        "or an id that `find` gave.",
    ),
]


def find(
    text: Annotated[list[str], typer.Argument(help="Any part of a name, or any number.")],
    format_name: FormatOption = Format.TABLE,
    output: OutputOption = None,
    limit: Annotated[
        int, typer.Option("--limit", min=0, max=1000, help="How many to give; 0 for 1,000.")
    ] = 20,
    unmask: UnmaskOption = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Find people, companies, farms and plants by a name or a number."""
    from porteira.answers.find import find as search
    from porteira.present.find_document import find_document

    found = search(load_settings(target), " ".join(text), limit=limit, unmask=unmask)
    deliver(find_document(found), format_name, output)


def show(
    identifier: IdArgument,
    format_name: FormatOption = Format.TABLE,
    output: OutputOption = None,
    limit: LimitOption = 20,
    unmask: UnmaskOption = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Show all that is known of a person, a company, a farm, a plant or a property."""
    from porteira.answers.party import show as read_profile
    from porteira.present.party_document import party_document

    profile = read_profile(load_settings(target), identifier, unmask=unmask)
    deliver(party_document(profile), format_name, output, limit)


def report_party(
    identifier: IdArgument,
    output: report.OutputOption = None,
    unmask: UnmaskOption = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """All that `show` knows of a person, a company, a farm, a plant or a property."""
    from porteira.answers.party import show as read_profile
    from porteira.present.document_page import report_path, write_document_page
    from porteira.present.party_document import party_document

    settings = load_settings(target)
    profile = read_profile(settings, identifier, unmask=unmask)
    ref = profile.subject["ref"] if profile.subject else "choices"
    path = output or report_path(settings.home, "party", ref)
    print(write_document_page(path, party_document(profile), unmask=unmask))
