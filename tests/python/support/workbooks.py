"""XLSX files, written by a library other than the one that reads them."""

import io

import openpyxl


def workbook_bytes(sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()
