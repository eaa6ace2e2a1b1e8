"""A document's sections as tables that sort, filter, page and download, all by the address.

A table's state is in the query under its key: `KEY.sort`, `KEY.filter`, `KEY.page`, `KEY.columns`,
and `KEY.FIELD` for the rows that have one value. `download=KEY.xlsx` gives its file.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, abort, render_template, request, send_file, url_for
from werkzeug import Response

from porteira.answers.records import Record
from porteira.answers.references import reference
from porteira.core.language import _
from porteira.core.privacy import masked
from porteira.core.scratch import ScratchFolder
from porteira.present.document import Column, Document, Section
from porteira.present.document_files import write_document
from porteira.present.document_map import has_places
from porteira.present.table_order import Arrangement, arranged, filter_line, is_figure
from porteira.web import access
from porteira.web.addresses import address_of, argument, here, see, way_back
from porteira.web.site import current_site

pages = Blueprint("tables", __name__)

ROWS_PER_PAGE = 25
_LEAST_ROWS_READ, _LAST_PAGE = 50, 1_000_000
_VIEWING = ("page", "columns")
_TONES = {
    **dict.fromkeys(("exposed", "exposure", "match", "flagged"), "bad"),
    **dict.fromkeys(("none found", "clear", "checked"), "good"),
    **dict.fromkeys(("noted", "removed", "dismissed", "set_aside"), "plain"),
}
_OWNERS_OF_FARMS = ("farmer", "farm_owner")
_VERDICT_FIELDS = ("result", "screening", "land", "finding")
_TABLES_OF_VERDICTS = ("listings", "lists", "list_checks")
# In these the details are the evidence, so they show under each row.
_DETAILED_TABLES = ("listings", "changes", "baseline")

FigureLinks = Callable[[str, str, Record], str | None]
"""Gives the address behind a cell, from its table's key, its field and its row."""


@dataclass(frozen=True)
class View:
    """The sections of a document that one page shows."""

    document: Document
    keys: Sequence[str]
    totals: Mapping[str, int] = field(default_factory=dict)
    """How many rows there are in each section that has only its first `rows_to_read()`."""
    links: FigureLinks = lambda key, name, row: None
    is_open_ended: bool = False
    """Whether rows are missing that no request can get. Such a table only pages."""
    extras: Mapping[str, object] = field(default_factory=dict)
    """What else its template shows."""


@dataclass(frozen=True)
class Table:
    section: Section
    """With the rows that the filter keeps, in order."""
    how: Arrangement
    rows_in_all: int
    view: View

    @property
    def count(self) -> int:
        return len(self.section.rows) if self.how.filters else self.rows_in_all

    @property
    def pages(self) -> int:
        return max(1, -(-self.count // ROWS_PER_PAGE))

    @property
    def page(self) -> int:
        return min(_page(f"{self.section.key}.page"), self.pages)

    @property
    def skipped(self) -> int:
        return (self.page - 1) * ROWS_PER_PAGE

    @property
    def rows(self) -> Sequence[Record]:
        return self.section.rows[self.skipped : self.skipped + ROWS_PER_PAGE]

    @property
    def shows_details(self) -> bool:
        return request.args.get(f"{self.section.key}.columns") == "all"

    def columns(self) -> list[Column]:
        """Return those that have something to say on this page."""
        return [
            column
            for column in self.section.columns
            if column.field == self.how.sort.lstrip("-")
            or (self._is_shown(column) and any(map(column.text, self.rows)))
        ]

    def detail_lines(self) -> list[Column]:
        has_lines = self.section.key in _DETAILED_TABLES and not self.shows_details
        return [column for column in self.section.columns if column.is_detail and has_lines]

    def formats(self) -> dict[str, str]:
        maps = {"geojson": "GeoJSON"} if has_places(self.section) else {}
        return {"xlsx": "Excel", "csv": "CSV", **maps}

    def is_numeric(self, column: Column) -> bool:
        is_label = column.field in ("year", "tier", "depth", "rank")
        return not is_label and any(is_figure(row[column.field]) for row in self.rows)

    def link(self, column: Column, row: Record) -> str | None:
        if behind := self.view.links(self.section.key, column.field, row):
            return behind
        if not (ref := column.link and row[column.link]):
            return None
        if column.field in _OWNERS_OF_FARMS and column.link != "owner_ref":
            return url_for("subjects.owner", identifier=ref)
        return address_of(ref)

    def tone(self, column: Column, row: Record) -> str | None:
        is_verdict = column.field == "status" and self.section.key in _TABLES_OF_VERDICTS
        return tone(row[column.field]) if is_verdict or column.field in _VERDICT_FIELDS else None

    def address(self, **state: object) -> str:
        """Return this page with the table's state changed, and by default on its first page."""
        key = self.section.key
        changes = {f"{key}.{name}": value for name, value in {"page": None, **state}.items()}
        return f"{here(**changes)}#{key}"

    def sorted_by(self, column: Column) -> str:
        """The first click puts the largest figures first, and the next turns the order round."""
        order = f"-{column.field}" if self.is_numeric(column) else column.field
        if self.how.sort.lstrip("-") == column.field:
            order = column.field if self.how.sort.startswith("-") else f"-{column.field}"
        return self.address(sort=order)

    def unfiltered(self) -> str:
        return self.address(**dict.fromkeys(["filter", *self.how.values]))

    def _is_shown(self, column: Column) -> bool:
        return column.field != "ref" and (self.shows_details or not column.is_detail)


def tone(verdict: str | None) -> str:
    """Whatever is neither found nor cleared calls for caution."""
    return _TONES.get(verdict or "", "caution")


def rows_to_read() -> int:
    """Return how many first rows the request's tables need, or 0 if one needs all its rows."""
    states = [name for name in request.args if "." in name]
    if "download" in request.args or any(name.partition(".")[2] not in _VIEWING for name in states):
        return 0
    last_page = max((_page(name) for name in states if name.endswith(".page")), default=1)
    return max(_LEAST_ROWS_READ, last_page * ROWS_PER_PAGE)


def respond(template: str, view: View, **content: object) -> str | Response:
    """Return the view's page, or the file of one of its tables."""
    sections = {section.key: section for section in view.document.sections}
    tables = {key: _table(sections[key], view) for key in view.keys}
    if "download" in request.args:
        key, _dot, suffix = request.args["download"].partition(".")
        if key not in tables or suffix not in tables[key].formats():
            abort(404)
        return _download(tables[key], suffix)
    return render_template(
        template, document=view.document, tables=tables, **view.extras, **content
    )


@pages.post("/filter")
@access.only_reads
def filter_table() -> Response:
    """The words are posted, so that a typed CPF is in no address and no history."""
    key, text = request.form["table"], request.form["text"].strip()
    if not key.isidentifier():
        abort(400)
    path, _mark, query = way_back().partition("?")
    replaced = (f"{key}.filter", f"{key}.page")
    kept = [pair for pair in parse_qsl(query, keep_blank_values=True) if pair[0] not in replaced]
    if text:
        kept.append((f"{key}.filter", reference(current_site().settings.home, text)))
    return see(f"{path}?{urlencode(kept)}#{key}")


def _page(name: str) -> int:
    return min(max(request.args.get(name, 1, int), 1), _LAST_PAGE)


def _table(section: Section, view: View) -> Table:
    section = replace(section, notes=[note for note in section.notes if note])
    how = Arrangement() if view.is_open_ended else _arrangement(section)
    totals = view.totals if rows_to_read() else {}
    return Table(arranged(section, how), how, totals.get(section.key, len(section.rows)), view)


def _arrangement(section: Section) -> Arrangement:
    prefix = f"{section.key}."
    values = {
        # The rows hold references as they are, and any other value masked.
        name: request.args[prefix + name] if name.endswith("ref") else argument(prefix + name)
        for name in section.fields
        if prefix + name in request.args
    }
    text = masked(argument(f"{prefix}filter"), "tax_number")
    return Arrangement(request.args.get(f"{prefix}sort", ""), text, values)


def _download(table: Table, suffix: str) -> Response:
    if table.view.is_open_ended:
        abort(400, _("This table is not whole, so it cannot be downloaded."))
    section, document = table.section, table.view.document
    filtered = [filter_line(table.count, table.rows_in_all)] if table.how.filters else []
    alone = replace(
        document, sections=[section], limits=[*filtered, *document.limits], is_one_table=True
    )
    name = f"porteira-{section.key}{'-filtered' if filtered else ''}.{suffix}"
    with ScratchFolder(current_site().settings.home) as folder:
        write_document(alone, folder / name)
        content = BytesIO((folder / name).read_bytes())
    return send_file(content, as_attachment=True, download_name=name)
