"""A document for the terminal, and as JSON or CSV."""

import csv
import sys
from collections.abc import Iterator

from pydantic_core import to_json

from porteira.core.language import _, number
from porteira.formats.spreadsheet import as_text_cell
from porteira.present.document import Document, Section
from porteira.present.terminal import fits_terminal, plain_text, print_table


def print_document(document: Document, limit: int = 0) -> None:
    """Print each section, with at most `limit` rows unless that is 0, and then the limits."""
    print(plain_text(document.title))
    for section in document.sections:
        if section.rows or section.when_empty:
            print(plain_text(f"\n{section.title}" if section.title else ""))
            _print_rows(section, limit)
            for note in section.notes:
                print(plain_text(note))
    if document.limits:
        print(plain_text("\n" + "\n".join(document.limits)))


def _print_rows(section: Section, limit: int) -> None:
    rows = section.rows[: limit or None]
    columns = [column for column in section.columns if not column.is_detail]
    headings = [column.heading for column in columns]
    cells = [[column.text(row) for column in columns] for row in rows]
    if not rows:
        print(plain_text(section.when_empty))
    elif section.is_card or not fits_terminal([headings, *cells]):
        cards = (
            "\n".join(f"  {name}: {text}" for name, text in zip(headings, row, strict=True) if text)
            for row in cells
        )
        print(plain_text("\n\n".join(cards)))
    else:
        print_table(headings, cells)
    if more := len(section.rows) - len(rows):
        print(_("And {count} more. To see all, add --limit 0.").format(count=number(more)))


def document_json(document: Document) -> bytes:
    if document.is_one_table:
        return b"[" + b",\n ".join(map(to_json, document.sections[0].rows)) + b"]\n"
    parts = {section.key: section.rows for section in document.sections}
    return to_json(parts | {"sources": document.sources}, indent=1) + b"\n"


def csv_rows(section: Section) -> Iterator[list[object]]:
    """Yield the fields' names and then their values, which are the same in every language."""
    fields = section.fields
    yield list(fields)
    for row in section.rows:
        yield [_csv_cell(row[field]) for field in fields]


def _csv_cell(value: object) -> object:
    value = flat_value(value)
    return as_text_cell(value) if isinstance(value, str) else value


def flat_value(value: object) -> object:
    """Return a list, a struct or bytes as text, and any other value as it is."""
    match value:
        case list() | tuple():
            return "; ".join("" if each is None else str(flat_value(each)) for each in value)
        case dict():
            return to_json(value, bytes_mode="hex").decode()
        case bytes():
            return value.hex()
    return value


def print_csv(section: Section) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(csv_rows(section))
