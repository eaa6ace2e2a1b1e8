"""The answers as pandas DataFrames, for notebooks: `porteira.sql(...)`, `porteira.find(...)` etc.

Each call opens the warehouse, reads and closes it, so a notebook never keeps dbt out. What the
answer cannot tell is printed, and kept in `attrs["limits"]` beside `attrs["sources"]`.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from porteira.answers.records import Record
from porteira.core.errors import PorteiraError, require_extra
from porteira.core.progress import log
from porteira.core.settings import Settings, Target, load_settings

if TYPE_CHECKING:
    from pandas import DataFrame

Folder = str | os.PathLike[str] | None


def sql(query: str, *, home: Folder = None) -> "DataFrame":
    """Run a query, as `porteira sql` does. Its values are not masked."""
    import duckdb

    from porteira.answers.query import whole_result
    from porteira.present.query_document import stale_warnings

    result = whole_result(_settings(home), query, must_fit_a_sheet=False)
    with duckdb.connect() as converter:
        converter.execute("set timezone = 'UTC'")
        frame = converter.from_arrow(result.table).df()
    return _annotated(frame, stale_warnings(result), result.sources)


def _settings(home: Folder) -> Settings:
    require_extra("pandas", "pandas")
    target = os.environ.get("PORTEIRA_TARGET") or Target.DUCKDB
    if target not in list(Target):
        raise PorteiraError(f"PORTEIRA_TARGET is {target!r}. Choose duckdb or bigquery.")
    settings = load_settings(Target(target))
    return replace(settings, home=Path(home).expanduser().resolve()) if home else settings


def _annotated(frame: "DataFrame", limits: Sequence[str], sources: Sequence[Record]) -> "DataFrame":
    for line in limits:
        log(line)
    frame.attrs = {"limits": list(limits), "sources": list(sources)}
    return frame
