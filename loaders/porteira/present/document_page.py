"""A document as an HTML page that opens offline."""

import re
from pathlib import Path

from porteira.present.document import Document
from porteira.present.page import page_name, write_page

_MOST_ROWS = 200


def write_document_page(path: Path, document: Document, *, unmask: bool = False) -> Path:
    return write_page(
        path, "document.html", document=document, most_rows=_MOST_ROWS, unmask=unmask, notice=None
    )


def report_path(home: Path, report: str, ref: str) -> Path:
    """Name the page of one subject in the home's reports. A `ref` holds no CPF."""
    return (
        home / "reports" / page_name(f"{report}-{'-'.join(re.findall('[0-9A-Za-z]+', ref))[:150]}")
    )
