"""Reads every sheet of a file to screen, and picks out the cells to look for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from porteira.answers.screening_columns import (
    BLANKS,
    KNOWN,
    Columns,
    Field,
    find_car_codes,
    find_fields,
    unnamed_fields,
)
from porteira.answers.screening_stages import Cell
from porteira.core.errors import PorteiraError
from porteira.core.language import _, number
from porteira.formats.tabular import Row, Table, column_name, open_tables

MOST_ROWS = 1_000_000
# The columns that screening adds begin with these, and end with three for each list.
SUMMARY = ("screening", "adverse_today", "owners", "screening_note")
FURTHER_SUMMARY = (
    *("hit_on", "sanction_on", "chain", "chain_evidence", "land", "land_evidence", "screened_on"),
)
LIST_SUFFIXES = ("", "_evidence", "_date")
# One more than the query reads, so that it can tell a cell that was cut.
_LONGEST_CELL = 2001
_SHORTEST_CAR_CODE = 41
# Where ids and names share a column, whatever may be a spoilt id must not pass as a name.
_LIKE_AN_ID = re.compile(r"(\D*\d){6}|^[\W\d]+([Ee]\+?\d+)?$|^\S+\d\d$|^#")
_MAY_HOLD_AN_ID = re.compile(r"(\d[-./ ]?){11}|\d{3}\.?\d{3}-?\*\*|/\w{4}-\d\d")
_LIKE_A_NAME = re.compile(r"\D{4,120}$|(?=\D{8}).{,120}$")
_CAPITALISED = r"[A-ZÀ-Þ][^\W\d](?:[^\W\d]|['-])*"
_NAME_IN_PROSE = re.compile(rf"\b{_CAPITALISED}(?: (?:d[aeo]s? |bin |al[- ])?{_CAPITALISED})+")
_LIKE_A_COMPANY = re.compile(r"(?i).{3,120} (ltda|eireli|s[./]a|llc|ltd|limited|inc|gmbh)\.?$")


@dataclass(frozen=True)
class ScreenedSheet:
    """`name` is empty for a CSV. `header` and `rows` are the user's own, unmasked."""

    name: str
    header: Sequence[str]
    rows: Sequence[Row]
    fields: Sequence[Field]

    @property
    def unread(self) -> list[str]:
        read = {at for field in self.fields for at in field.positions}
        return [heading for at, heading in enumerate(self.header) if at not in read]

    def cells(self, first_row_id: int) -> Iterator[Cell]:
        for row_id, row in enumerate(self.rows, start=first_row_id):
            # A row with nothing to look for gets a result too.
            yield row_id, 0, "self", "row", ""
            for field in self.fields:
                text = " ".join([row.cells[at] for at in field.positions]).strip()
                if len(text) >= _SHORTEST_CAR_CODE and (codes := find_car_codes.findall(text)):
                    yield from ((row_id, 0, "self", "car", code) for code in codes)
                    text = find_car_codes.sub("", text).strip(" ,;/|\n")
                    if field.kind == "car" and not re.search(r"\d", text):
                        continue
                if text.upper() not in BLANKS:
                    for kind, written in _readings(field.kind, text[:_LONGEST_CELL]):
                        yield row_id, field.subject, field.relation, kind, written


@dataclass(frozen=True)
class ScreeningInput:
    sheets: Sequence[ScreenedSheet]
    # Empty for a CSV of one column, and None for a workbook.
    separator: str | None
    unread_sheets: Sequence[str]

    def cells(self) -> Iterator[Cell]:
        """Yield the cells of all sheets, whose rows are numbered from 0."""
        first_row_id = 0
        for sheet in self.sheets:
            yield from sheet.cells(first_row_id)
            first_row_id += len(sheet.rows)


def read_input(path: Path, columns: Columns) -> ScreeningInput:
    chosen = [column_name(name) for name in (*columns.ids, *columns.names)]
    sheets: list[ScreenedSheet] = []
    known = [*chosen, *(headings for _kind, headings in columns.kinds), KNOWN]
    with open_tables(path, "|".join(known)) as found:
        tables = _chosen_tables(path, found, columns.sheet)
        _require_columns(tables, chosen)
        for table in tables:
            room = MOST_ROWS - sum(len(sheet.rows) for sheet in sheets)
            if len(rows := list(islice(table.rows, room + 1))) > room:
                raise PorteiraError(
                    _("{path} has over {most_rows} rows. Split it into parts.").format(
                        path=path, most_rows=number(MOST_ROWS)
                    )
                )
            if rows:
                sheets.append(_sheet(table, rows, columns))
    if not sheets:
        raise PorteiraError(_("{path} has no rows to screen.").format(path=path))
    if not any(field.relation == "self" for sheet in sheets for field in sheet.fields):
        raise PorteiraError(
            _(
                "{path} has several columns, and none is named cpf, cnpj, documento, nome or name. "
                "Give it such a header, or car, or use --id-column or --name-column."
            ).format(path=path)
        )
    unread = [table.name for table in found if table not in tables]
    return ScreeningInput(sheets, tables[0].separator, unread)


def _chosen_tables(path: Path, tables: list[Table], sheet: str | None) -> list[Table]:
    names = [table.name for table in tables]
    if sheet is None or "" in names:
        return tables
    if sheet not in names:
        raise PorteiraError(
            _("{path} has no sheet {sheet!r} with rows. It has: {names}.").format(
                path=path, sheet=sheet, names=", ".join(names)
            )
        )
    return [tables[names.index(sheet)]]


def _require_columns(tables: Sequence[Table], chosen: Sequence[str]) -> None:
    for name in chosen:
        if tables and not any(table.find(name) is not None for table in tables):
            tables[0].column(name)


def _sheet(table: Table, rows: list[Row], columns: Columns) -> ScreenedSheet:
    if not table.header:
        width = max(at + 1 for row in rows for at, cell in enumerate(row.cells) if cell)
        rows = [Row(row.line, [*row.cells, *[""] * width][:width]) for row in rows]
        header = ["id_or_name"] if width == 1 else [f"column {at + 1}" for at in range(width)]
        return ScreenedSheet(table.name, header, rows, unnamed_fields(width, rows))
    header = list(table.header)
    if earlier := _earlier_findings(header):
        kept = [at for at in range(len(header)) if at not in earlier]
        header = [header[at] for at in kept]
        rows = [Row(row.line, [row.cells[at] for at in kept]) for row in rows]
    where = f"{table.path}, {table.name}," if table.name else str(table.path)
    return ScreenedSheet(table.name, header, rows, find_fields(header, rows, columns, where))


def _earlier_findings(header: Sequence[str]) -> set[int]:
    """Return the columns that an earlier screening added, which the new findings replace."""
    starts = [at for at in range(len(header)) if tuple(header[at : at + len(SUMMARY)]) == SUMMARY]
    if not starts:
        return set()
    lists = [name.removesuffix("_evidence") for name in header if name.endswith("_evidence")]
    added = {*SUMMARY, *FURTHER_SUMMARY, *(name + end for name in lists for end in LIST_SUFFIXES)}
    return {at for at in range(starts[-1], len(header)) if header[at] in added}


def _readings(kind: str, text: str) -> Sequence[tuple[str, str]]:
    """Return the kinds and texts under which a cell is looked for."""
    if kind == "mixed":
        return [("id" if _LIKE_AN_ID.search(text) else "name", text)]
    if kind == "country":
        return [(kind, spelling) for spelling in _country_spellings(text)]
    if kind == "prose" and " " in text:
        names = [("name", name) for name in _NAME_IN_PROSE.findall(text) if name != text]
        is_name = _LIKE_A_NAME.match(text)
        return names + ([("name", text)] if is_name else [*_readings("text", text)])
    if kind in ("prose", "text"):
        if _LIKE_A_COMPANY.match(text):
            return [("name", text)]
        return [("text", text)] if _MAY_HOLD_AN_ID.search(text) else []
    return [(kind, text)]


def _country_spellings(text: str) -> set[str]:
    """Return a cell's countries as written and in English, as most lists have them."""
    written = {part.strip() for part in re.split("[;/,]", text)} - {""}
    return written | {name for each in written if (name := _countries().get(column_name(each)))}


@cache
def _countries() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    english = Locale("en").territories
    codes = {code: code for code in english} | {
        alias: each[0] for alias, each in get_global("territory_aliases").items()
    }
    for language in ("es", "pt"):
        codes |= {name: code for code, name in Locale(language).territories.items()}
    return {column_name(name): english[code] for name, code in codes.items() if code in english}
