"""Reads a table as users save it: CSV with any usual separator, or XLSX.

A title above the header, empty rows, and the header's case, accents and spacing change nothing.
Every cell comes back as trimmed text.
"""

from porteira.formats.tabular.csv_text import find_layout
from porteira.formats.tabular.header import Row, column_name, data_above, name_letters
from porteira.formats.tabular.limits import LONGEST_LINE, TOP_LINES
from porteira.formats.tabular.table import Table, open_table

__all__ = [
    "LONGEST_LINE",
    "TOP_LINES",
    "Row",
    "Table",
    "column_name",
    "data_above",
    "find_layout",
    "name_letters",
    "open_table",
]
