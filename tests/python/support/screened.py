"""Screens a small file, and gives the rows that the command would write."""

import csv
import io
from datetime import date

from porteira.answers.screen import screen_file
from porteira.answers.screening_columns import Columns
from porteira.formats.spreadsheet import write_table
from porteira.present.screening_files import screened_table
from support.linked import JULY

RELEASE_DAY = date.fromisoformat(JULY)


def screen(home, folder, content, on=RELEASE_DAY, **columns):
    path = folder / "suppliers.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    screening = screen_file(home.settings, path, Columns(**columns), on=on)
    write_table(folder / "screened.csv", screened_table(screening))
    with (folder / "screened.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def screen_rows(home, folder, header, rows, **options):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return screen(home, folder, text.getvalue(), **options)
