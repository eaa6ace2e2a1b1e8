"""The options and the last step of every command that gives a document."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from porteira.core.language import choose_language
from porteira.core.progress import log

if TYPE_CHECKING:
    from porteira.present.document import Document


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def _writable(output: Path | None) -> Path | None:
    """Refuse a file that cannot be written before the work, which may take minutes."""
    if output:
        from porteira.present.document_files import require_document_suffix

        require_document_suffix(output)
    return output


def _speak(name: str | None) -> str | None:
    """Choose the language before the other options are read, so that their errors are in it."""
    if name:
        choose_language(name)
    return name


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False)]
OutputOption = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", callback=_writable, help="Write an .xlsx, .geojson, .csv or .json file."
    ),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--lang",
        envvar="PORTEIRA_LANG",
        callback=_speak,
        is_eager=True,
        help="en or pt (Portuguese).",
    ),
]
LimitOption = Annotated[int, typer.Option("--limit", min=0, help="Rows in a table; 0 for all.")]


def deliver(document: "Document", format_name: Format, output: Path | None, limit: int = 0) -> None:
    """Print the document or write it to a file. Beside data, its limits go to standard error."""
    from porteira.present import document_text
    from porteira.present.document_files import write_document

    if output is None and format_name is Format.TABLE:
        document_text.print_document(document, limit)
        return
    if output:
        write_document(document, output)
        print(output)
    elif format_name is Format.CSV:
        document_text.print_csv(document.only_table())
    else:
        sys.stdout.buffer.write(document_text.document_json(document))
    for line in document.caveats():
        log(line)
