"""Finds the ids and the names in a file to screen."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.formats.tabular import Row, Table, column_name, open_table

MOST_ROWS = 1_000_000
_LONGEST_CELL = 300
_CELLS_SAMPLED = 1000
_BLANKS = ("", "-", "NA", "N/A", "NULL")
_NUMBER = r"((n|no|nr|nro|nu|num|numero|cod)_)?(d[aeo]_)?"
# `C.N.P.J.` arrives as `c_n_p_j`.
_KINDS = {"cpf": "c_?p_?f", "cnpj": "c_?n_?p_?j"}
_KIND = f"({'|'.join(_KINDS.values())})"
_ID = (
    rf"{_NUMBER}({_KIND}{{1,2}}(_.*|s)?|doc(umento?)?s?|tax_?(id|number))"
    rf"|(?!lista?_)[a-z]+(_{_KIND}){{1,2}}"
)
_NAME = (
    r"(nome|name|razao_social)s?|(full|company|legal|supplier|owner)_name"
    r"|nome_(completo|empresarial|fantasia|(ou_|e_)?razao_social)|razao_social_nome"
    r"|(nome_(d[aeo]_)?)?(fornecedor|produtor|proprietario|empresa|cliente|pessoa)"
    r"|supplier|company|farmer|owner"
)
# Where ids and names share a column, whatever may be a spoilt id must not pass as a name.
_LIKE_AN_ID = re.compile(r"(\D*\d){6}|^[\W\d]+([Ee]\+?\d+)?$|^\S+\d\d$|^#")
_BARE_TAX_NUMBER = re.compile(r"[\d*]{9,14}|[\dA-Z]{12}\d\d|\d,?\d*E\+1\d")


@dataclass(frozen=True)
class Columns:
    """The user's own choice, where the header does not settle it."""

    ids: Sequence[str] = ()
    names: Sequence[str] = ()
    sheet: str | None = None


@dataclass(frozen=True)
class Subjects:
    header: Sequence[str]
    rows: Sequence[Row]
    kinds: Mapping[int, str]
    separator: str | None

    def cells(self, row: Row) -> Iterator[tuple[int, str, str]]:
        for at, kind in self.kinds.items():
            text = row.cells[at][:_LONGEST_CELL]
            if text.upper() in _BLANKS:
                continue
            if kind == "mixed":
                yield row.line, "id" if _LIKE_AN_ID.search(text) else "name", text
            else:
                yield row.line, kind, text


def read_subjects(path: Path, columns: Columns) -> Subjects:
    chosen = "|".join(map(column_name, [*columns.ids, *columns.names]))
    with open_table(path, chosen or f"{_ID}|{_NAME}", sheet=columns.sheet) as table:
        rows = list(islice(table.rows, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise PorteiraError(f"{path} has over {MOST_ROWS:,} rows. Split it into parts.")
    if not rows:
        raise PorteiraError(f"{path} has no rows to screen.")
    if table.header or chosen:
        kinds = _kinds(table, columns)
        if "mixed" in kinds.values() and not columns.names:
            _refuse_unread_ids(table, rows, kinds)
        return Subjects(table.header, rows, kinds, table.separator)
    if any(any(row.cells[1:]) for row in rows):
        raise PorteiraError(
            f"{path} has several columns, and none is named cpf, cnpj, documento, nome or name. "
            "Give it such a header, or use --id-column or --name-column."
        )
    rows = [replace(row, cells=row.cells[:1]) for row in rows]
    return Subjects(["id_or_name"], rows, {0: "mixed"}, table.separator)


def _kinds(table: Table, columns: Columns) -> dict[int, str]:
    headers = [column_name(name) for name in table.header]
    ids = [table.column(column_name(name)) for name in columns.ids]
    names = [table.column(column_name(name)) for name in columns.names]
    if not ids:
        ids = [at for at, name in enumerate(headers) if re.fullmatch(_ID, name) and at not in names]
        # A bare `documento` beside a CNPJ is an invoice's number.
        ids = [at for at in ids if re.search(_KIND, headers[at])] or ids
        if len(ids) > 1 and sorted(_id_kind(headers[at]) for at in ids) != ["cnpj", "cpf"]:
            found = " and ".join(repr(table.header[at]) for at in ids)
            raise PorteiraError(f"{table.path} has ids in {found}. Choose with --id-column.")
    if not names:
        names = [at for at, name in enumerate(headers) if re.fullmatch(_NAME, name)]
    return {
        **dict.fromkeys(names, "name" if ids else "mixed"),
        **{at: _id_kind(headers[at]) for at in ids},
    }


def _refuse_unread_ids(table: Table, rows: Sequence[Row], kinds: Mapping[int, str]) -> None:
    """By its name alone, a row with a listed tax number could come out clear."""
    for at, header in enumerate(table.header):
        if at in kinds:
            continue
        cells = (row.cells[at].upper() for row in rows)
        filled = list(islice((cell for cell in cells if cell not in _BLANKS), _CELLS_SAMPLED))
        numbers = [
            cell for cell in filled if _BARE_TAX_NUMBER.fullmatch(re.sub("[-./ ]", "", cell))
        ]
        if len(numbers) > len(filled) / 2:
            raise PorteiraError(
                f"{table.path} has no column named cpf, cnpj or documento, but column {at + 1} "
                f"({header!r}) seems to hold tax numbers. Name it with --id-column, or use "
                "--name-column to screen by name alone."
            )


def _id_kind(header: str) -> str:
    named = [kind for kind, spelling in _KINDS.items() if re.search(spelling, header)]
    return named[0] if len(named) == 1 else "id"
