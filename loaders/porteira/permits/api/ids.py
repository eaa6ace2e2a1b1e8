"""From ids as they were written to the ids that the API is asked for."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.privacy import mask_cpfs
from porteira.core.progress import log
from porteira.core.tax_numbers import (
    CNPJ_LENGTH,
    CNPJ_ROOT_LENGTH,
    CPF_LENGTH,
    at_length,
    is_rounded,
    without_punctuation,
)
from porteira.formats.tabular import Row, Table, open_table

_MASK = "xxxxxx"
_SHORTEST_MASKED = 6
_NUMBER = re.compile(r"[0-9]{1,20}")
_CNPJ = re.compile(r"[0-9A-Z]{8}(?:[0-9A-Z]{4}[0-9]{2}|[X*]{6})")
_LIKE_AN_ID = re.compile(r"[0-9]{5}|[0-9]{3}\.[0-9]{3}|[0-9]E\+")
_TAX_COLUMN = r"(\w+_)?(cpf|cnpj)(_\w+)?|org_id|tax_(id|number)"
_OTHER_COLUMN = r"ids?|document|documento"


def request_ids(spelling: str, *, pad: bool = True) -> list[str]:
    """Return the ids to ask the API for. A masked CPF, or no tax number at all, gives none."""
    bare = spelling if _NUMBER.fullmatch(spelling) else without_punctuation(spelling)
    if _CNPJ.fullmatch(bare):
        return [bare[:CNPJ_ROOT_LENGTH] + _MASK]
    if not _NUMBER.fullmatch(bare):
        return []
    if len(bare) == CPF_LENGTH or len(bare) > CNPJ_LENGTH or not pad:
        return [bare]
    as_cpf = [at_length(bare, CPF_LENGTH)] if len(bare) < CPF_LENGTH else []
    return [bare, *as_cpf, at_length(bare, CNPJ_LENGTH)[:CNPJ_ROOT_LENGTH] + _MASK]


def mask_id(text: str, org_id: str) -> str:
    """Mask an id that may be a CPF: one that lost zeros, gained them, or was padded to a CNPJ."""
    if len(org_id) < _SHORTEST_MASKED:
        return text
    if org_id.isdecimal():
        as_cpf = at_length(org_id, CPF_LENGTH)
        masked = mask_cpfs(as_cpf) if len(as_cpf) == CPF_LENGTH else org_id
    else:
        masked = re.sub(r"^000[0-9]{3}", "000***", org_id)
    return text.replace(org_id, masked)


def refuse_lost_digits(path: Path, row: Row, spelling: str) -> None:
    if is_rounded(spelling):
        raise PorteiraError(
            f"{path}, line {row.line}: a spreadsheet has rounded the id to {spelling}. "
            "Format the column as text, and fill it again from its source."
        )


def read_id_files(paths: Sequence[Path], *, pad: bool = True) -> list[str]:
    """Return the ids to ask for from these files, sorted and without repeats."""
    ids: set[str] = set()
    for path in paths:
        for row, spelling in _spellings(path):
            if not (asked := request_ids(spelling, pad=pad)):
                refuse_lost_digits(path, row, spelling)
                raise PorteiraError(
                    f"{path}, line {row.line}: {spelling[:40]!r} is not a CPF or CNPJ. "
                    "Correct it, or remove the line."
                )
            ids.update(asked)
    return sorted(ids)


def _spellings(path: Path) -> Iterator[tuple[Row, str]]:
    with open_table(path, f"{_TAX_COLUMN}|{_OTHER_COLUMN}") as table:
        if not table.header:
            yield from _plain_list(table)
            return
        column = table.find(_TAX_COLUMN)
        if column is None:
            column = table.column(_OTHER_COLUMN)
        blanks = 0
        for row in table.rows:
            if row.cells[column] in ("", "NA"):
                blanks += 1
            else:
                yield row, row.cells[column]
        if blanks:
            log(f"{path.name}: {blanks:,} rows have no id, and are left out.")


def _plain_list(table: Table) -> Iterator[tuple[Row, str]]:
    def is_title(row: Row) -> bool:
        return not any(request_ids(cell) or _LIKE_AN_ID.search(cell) for cell in row.cells)

    for row in dropwhile(is_title, table.rows):
        cells = [cell for cell in row.cells if cell]
        if len(cells) > 1:
            raise PorteiraError(
                f"{table.path}, line {row.line}, has several values. "
                "Put one id on each line, or name the ids' column org_id."
            )
        yield row, cells[0]
