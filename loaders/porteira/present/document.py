"""An answer as titled tables, which the terminal, workbooks, maps, pages and notebooks all show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from porteira.answers.records import Record
from porteira.core.errors import PorteiraError
from porteira.core.language import _, day, number


@dataclass(frozen=True)
class Column:
    """`field` names the row's value, which sorts and fills a workbook's typed cell."""

    field: str
    heading: str
    words: Callable[[Record], str] | None = None
    """How a person reads the cell, where `plain_words` will not do."""
    link: str | None = None
    """The field that holds the id of the party, farm or property that the cell names."""
    is_detail: bool = False
    """Left out of the terminal's table, which has little room."""

    def text(self, row: Record) -> str:
        return self.words(row) if self.words else plain_words(row[self.field])


@dataclass(frozen=True)
class Section:
    """`key` and `rows` are the same in every language, and are what JSON and DataFrames give."""

    key: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Record]
    notes: Sequence[str] = ()
    when_empty: str | None = None
    """What no rows mean. Without it, an empty section is not shown."""
    is_card: bool = False
    """Whether each row reads best as a list of headings and values."""

    @property
    def fields(self) -> list[str]:
        return list(self.rows[0] if self.rows else (column.field for column in self.columns))


@dataclass(frozen=True)
class Document:
    """`limits` say what the answer cannot tell, and go wherever its rows go."""

    title: str
    sections: Sequence[Section]
    limits: Sequence[str] = ()
    sources: Sequence[Record] = ()
    """Rows of `answers.provenance.sources_of`."""
    is_one_table: bool = True
    """Whether JSON and DataFrames give the first section's rows alone, or every section by key."""

    def only_table(self) -> Section:
        if not self.is_one_table:
            raise PorteiraError(_("This answer has several tables. Ask for JSON or a workbook."))
        return self.sections[0]

    def caveats(self) -> list[str]:
        """Return what a reader of the bare rows must also be told."""
        lines = []
        for section in self.sections:
            if not section.rows and section.when_empty:
                lines.append(": ".join(filter(None, (section.title, section.when_empty))))
            lines += section.notes
        return [*lines, *self.limits]


def plain_words(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return _("yes") if value else _("no")
        case int():
            return number(value)
        case float() | Decimal():
            return number(float(value), 0 if value == round(value) else 1)
        case datetime():
            return f"{day(value)} {value:%H:%M}"
        case date():
            return day(value)
        case list() | tuple():
            return "; ".join(map(plain_words, value))
    return str(value)
