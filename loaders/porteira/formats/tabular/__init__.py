"""The one reader of tables: CSV or XLSX, loose, gzipped or zipped.

A title above the header, empty rows, the separator and the encoding change nothing. `read_sheets`
streams a file of any size as Arrow batches. `open_table` and `open_tables` give a user's small file
as rows of trimmed text.
"""

from porteira.formats.tabular.header import Row, column_name, name_letters
from porteira.formats.tabular.sheet import BLOCK_BYTES, SEPARATORS, Dialect, Sheet
from porteira.formats.tabular.table import Table, open_table, open_tables, read_sheets

__all__ = [
    "BLOCK_BYTES",
    "SEPARATORS",
    "Dialect",
    "Row",
    "Sheet",
    "Table",
    "column_name",
    "name_letters",
    "open_table",
    "open_tables",
    "read_sheets",
]
