"""Writes an XLSX of one sheet in which every cell is text.

The libraries take half a minute for 100,000 screened rows, as they style and escape each cell anew.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from pathlib import Path

from porteira.core.errors import PorteiraError

_MOST_ROWS = 1_048_576
_LONGEST_CELL = 32_767
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _relation(kind: str, target: str) -> str:
    return (
        f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{_RELATIONS}/{kind}" Target="{target}"/></Relationships>'
    )


_FRAME = {
    "[Content_Types].xml": (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
        '<Override PartName="/xl/workbook.xml" '
        f'ContentType="{_TYPE}officedocument.spreadsheetml.sheet.main+xml"/>'
        '<Override PartName="/xl/worksheets/sheet1.xml" '
        f'ContentType="{_TYPE}officedocument.spreadsheetml.worksheet+xml"/></Types>'
    ),
    "_rels/.rels": _relation("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": (
        f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">'
        '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>'
    ),
    "xl/_rels/workbook.xml.rels": _relation("worksheet", "worksheets/sheet1.xml"),
}


def write_workbook(path: Path, rows: Iterable[Sequence[str]]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as parts:
        for name, xml in _FRAME.items():
            parts.writestr(name, xml)
        with io.TextIOWrapper(parts.open("xl/worksheets/sheet1.xml", "w"), "utf-8") as sheet:
            sheet.write(f'<worksheet xmlns="{_MAIN}"><sheetData>')
            for line, row in enumerate(rows, start=1):
                if line > _MOST_ROWS or max(map(len, row)) > _LONGEST_CELL:
                    raise PorteiraError(f"Row {line:,} does not fit in a sheet. Write a .csv.")
                sheet.write(f'<row r="{line}">{"".join(map(_cell, row))}</row>')
            sheet.write("</sheetData></worksheet>")


@lru_cache(maxsize=1024)
def _cell(text: str) -> str:
    if not text:
        return "<c/>"
    return f'<c t="inlineStr"><is><t>{escape(_NOT_XML.sub(" ", text), quote=False)}</t></is></c>'
