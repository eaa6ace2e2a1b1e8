"""A document as a workbook: a sheet for each table, and one of sources and limits."""

from datetime import date
from decimal import Decimal
from pathlib import Path

from porteira.answers.records import Record
from porteira.core.language import _, day
from porteira.formats.workbook import Worksheet, require_fitting_rows, write_workbook
from porteira.present.document import Column, Document, Section
from porteira.present.document_text import flat_value


def write_sheets(document: Document, path: Path) -> None:
    first, *others = document.sections
    sections = [first, *(each for each in others if each.rows)]
    for section in sections:
        require_fitting_rows(len(section.rows))
    write_workbook(path, [*map(_sheet, sections), _sources_and_limits(document)])


def _sheet(section: Section) -> Worksheet:
    columns = section.columns
    return Worksheet(
        section.title,
        [column.heading for column in columns],
        ([_cell(column, row) for column in columns] for row in section.rows),
        shares={at for at, column in enumerate(columns) if column.field.endswith("share")},
    )


def _cell(column: Column, row: Record) -> object:
    value = row[column.field]
    if column.words is None or type(value) in (int, float, Decimal) or isinstance(value, date):
        return flat_value(value)
    return column.words(row)


def _sources_and_limits(document: Document) -> Worksheet:
    rows = [
        (_("Question"), document.title),
        (_("Written on"), day(date.today())),
        *((_("Source"), source_line(source)) for source in document.sources),
        *((_("Limit"), line) for line in document.caveats()),
    ]
    return Worksheet(_("Sources and limits"), (_("What"), _("Detail")), rows, is_prose=True)


def source_line(source: Record) -> str:
    facts = {"source": source["source"], "landed": day(source["landed_on"])}
    if source["release_date"] is None:
        return _("{source}: loaded on {landed}").format(**facts)
    message = _("{source}: release of {released}, loaded on {landed}")
    return message.format(released=day(source["release_date"]), **facts)
