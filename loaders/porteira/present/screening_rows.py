"""A screening's rows as a page lists them, with the user's own cells masked."""

import re
from collections import Counter

from porteira.answers.screen import ScreenedRow, Screening
from porteira.core.privacy import masked
from porteira.core.tax_numbers import CNPJ_LENGTH, CPF_LENGTH

# Gravest first. Only a row that was checked in full looks clear.
TONES = {
    "match": "bad",
    "possible": "caution",
    "not checked": "plain",
    "clear where checked": "plain",
    "clear": "good",
}
_TAX_NUMBERS = ("cpf", "cnpj", "id", "other_id", "mixed")


def totals(screening: Screening) -> dict[str, int]:
    counts = Counter(result["screening"] for result in screening.results)
    return {status: counts[status] for status in TONES}


def gravest_first(screening: Screening, status: str | None = None) -> list[ScreenedRow]:
    order = list(TONES)
    rows = (row for row in screening.rows() if status in (None, row.result["screening"]))
    return sorted(rows, key=lambda row: order.index(row.result["screening"]))


def names(row: ScreenedRow) -> list[str]:
    return [masked(cell, "tax_number") for cell in _own_cells(row, "name")]


def identifiers(row: ScreenedRow) -> list[str]:
    """A spreadsheet drops leading zeros, so any short number is masked as a CPF."""
    return [masked(cell, "tax_number_raw") for cell in _own_cells(row, *_TAX_NUMBERS, "car")]


def whole_tax_number(row: ScreenedRow) -> str | None:
    """Return the row's CPF or CNPJ, unmasked, to make an address from."""
    plain = (re.sub(r"[-./ ]", "", cell) for cell in _own_cells(row, *_TAX_NUMBERS))
    shape = rf"\d{{{CPF_LENGTH}}}|[0-9A-Z]{{{CNPJ_LENGTH - 2}}}\d\d"
    whole = (each for each in plain if re.fullmatch(shape, each))
    return None if row.result["is_unusable"] else next(whole, None)


def _own_cells(row: ScreenedRow, *kinds: str) -> list[str]:
    own = (each for each in row.sheet.fields if each.relation == "self" and each.kind in kinds)
    texts = (" ".join(row.row.cells[at] for at in each.positions).strip() for each in own)
    return list(filter(None, texts))
