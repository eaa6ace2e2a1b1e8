"""Writes a document to a file, in the format that the file's name asks for."""

import csv
from collections.abc import Callable
from pathlib import Path

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.present.document import Document
from porteira.present.document_map import write_map
from porteira.present.document_text import csv_rows, document_json
from porteira.present.document_workbook import write_sheets


def _write_csv(document: Document, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(csv_rows(document.only_table()))


_WRITERS: dict[str, Callable[[Document, Path], object]] = {
    ".xlsx": write_sheets,
    ".geojson": write_map,
    ".csv": _write_csv,
    ".json": lambda document, path: path.write_bytes(document_json(document)),
}


def require_document_suffix(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS or path.is_dir():
        raise PorteiraError(
            _("Cannot write {path}. Name a file that ends in one of: {suffixes}.").format(
                path=path, suffixes=", ".join(_WRITERS)
            )
        )


def write_document(document: Document, path: Path) -> None:
    require_document_suffix(path)
    with files.replacing(path) as scratch:
        _WRITERS[path.suffix.lower()](document, scratch)
