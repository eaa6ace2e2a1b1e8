"""Small sources declared in a test, and their files."""

import io
import zipfile

import duckdb

from porteira.sources.declarations.source import Source
from porteira.sources.landing.accepted import candidates_home
from porteira.sources.steps import Job, land_only
from porteira.warehouse.raw_store import RawStore


def table(**declared):
    layout = {"format": "csv", "delimiter": ";"}
    return {
        "name": "things",
        "columns": ["id", "name"],
        "files": "things",
        "layout": layout,
    } | declared


def source(*tables, **declared):
    about = {"name": "things", "publisher": "Invented", "builds": ["things"]}
    return Source.model_validate(about | {"tables": tables or [table()]} | declared)


def zipped(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def raw_rows(home, dataset, name, columns):
    store = RawStore(home)
    query = store.query(dataset, store.manifest(dataset).tables[name])
    return duckdb.connect().sql(f"select {columns} from ({query}) order by record_key").fetchall()


def landed(folder, declared, files, columns=None, of=0, **params):
    """Land `files` as a candidate, and give the rows of one of its tables."""
    home, wanted = folder / "home", declared.tables[of]
    land_only(home, Job(declared, write(folder / "in", files), params))
    shown = columns or ", ".join(f'"{name}"' for name in wanted.columns)
    return raw_rows(candidates_home(home), declared.name, wanted.name, shown)
