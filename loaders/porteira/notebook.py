"""The answers as pandas DataFrames, for notebooks: `porteira.sql(...)`, `porteira.find(...)` etc.

Each call opens the warehouse, reads and closes it, so a notebook never keeps dbt out. What the
answer cannot tell is printed, and kept in `attrs["limits"]` beside `attrs["sources"]`. The
arguments are the command's options; `table` picks another of `attrs["tables"]`.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from porteira.answers.records import Record
from porteira.core.errors import PorteiraError, require_extra
from porteira.core.progress import log
from porteira.core.settings import Settings, Target, load_settings

if TYPE_CHECKING:
    from pandas import DataFrame

    from porteira.present.document import Document

Folder = str | os.PathLike[str] | None
Names = str | Sequence[str] | None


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


def find(text: str, *, limit: int = 20, unmask: bool = False, home: Folder = None) -> "DataFrame":
    """Find people, companies, farms and plants by a name or a number."""
    from porteira.answers.find import find as search
    from porteira.present.find_document import find_document

    return _frame(find_document(search(_settings(home), str(text), limit=limit, unmask=unmask)))


def show(
    identifier: str, table: str | None = None, *, unmask: bool = False, home: Folder = None
) -> "DataFrame":
    """Give all that is known of an id. Without `table`, all tables come one below the other."""
    from porteira.answers.party import show as read_profile
    from porteira.present.party_document import party_document

    profile = read_profile(_settings(home), str(identifier), unmask=unmask)
    return _frame(party_document(profile), table)


def trace(
    identifier: str,
    table: str | None = None,
    *,
    forward: bool = False,
    year: int | None = None,
    depth: int = 2,
    species: str = "BOVINO",
    lists: Names = (),
    unmask: bool = False,
    home: Folder = None,
) -> "DataFrame":
    """Give a plant's suppliers, or with `forward` the plants that a farmer's cattle reached."""
    from porteira.answers.forward import trace_forward
    from porteira.answers.plant_trace import plant_trace
    from porteira.present.forward_document import forward_document
    from porteira.present.trace_document import trace_document

    asked = _settings(home), str(identifier)
    options: Record = {
        "year": _year(year),
        "depth": depth,
        "species": species,
        "lists": _each(lists),
    }
    if forward:
        return _frame(forward_document(trace_forward(*asked, **options, unmask=unmask)), table)
    return _frame(trace_document(plant_trace(*asked, **options, unmask=unmask)), table)


def plants(
    *,
    state: Names = (),
    group: str | None = None,
    year: int | None = None,
    lists: Names = (),
    species: str = "BOVINO",
    depth: int = 2,
    by: Names = (),
    sort: str = "head",
    unmask: bool = False,
    home: Folder = None,
) -> "DataFrame":
    """Rank plants by the head that came from listed suppliers."""
    from porteira.answers.plants import rank_plants
    from porteira.present.plants_document import plants_document

    ranking = rank_plants(
        _settings(home),
        states=_each(state),
        group=group,
        year=_year(year),
        lists=_each(lists),
        species=species,
        depth=depth,
        by=_each(by),
        sort=sort,
        unmask=unmask,
    )
    return _frame(plants_document(ranking))


def changes(
    since: date | str | None = None,
    table: str | None = None,
    *,
    unmask: bool = False,
    home: Folder = None,
) -> "DataFrame":
    """Give what is new for the watchlist. As text, `since` is 2026-09-30 or 30/09/2026."""
    from porteira.answers.changes import changes as read_changes
    from porteira.present.changes_document import changes_document

    first_day = None if since is None else _day(str(since))
    return _frame(changes_document(read_changes(_settings(home), first_day, unmask=unmask)), table)


def _day(text: str) -> date:
    for spelling in ("%Y-%m-%d", "%d/%m/%Y"):
        with suppress(ValueError):
            return datetime.strptime(text[:10], spelling).date()
    raise PorteiraError(f"{text!r} is no day. Write it like 2026-09-30 or 30/09/2026.")


def _year(year: object) -> int | None:
    """A year that was taken from a frame may be a float or text."""
    if year is None:
        return None
    if whole := re.fullmatch(r"([0-9]{4})(?:\.0)?", str(year)):
        return int(whole[1])
    raise PorteiraError(f"{year!r} is no year. Write it like 2025.")


def _each(names: Names) -> tuple[str, ...]:
    if names is None:
        return ()
    return (names,) if isinstance(names, str) else tuple(names)


def _frame(document: "Document", table: str | None = None) -> "DataFrame":
    import pandas

    sections = {section.key: section for section in document.sections}
    if table is None and not document.is_one_table:
        rows = [{"table": key, **row} for key, each in sections.items() for row in each.rows]
        frame = pandas.DataFrame(rows)
    elif section := sections.get(table or document.sections[0].key):
        frame = pandas.DataFrame(list(section.rows), columns=section.fields)
    else:
        raise PorteiraError(f"There is no table {table!r}. Choose from: {', '.join(sections)}.")
    for name in frame.columns:
        if pandas.api.types.infer_dtype(frame[name]) == "date":
            frame[name] = frame[name].astype("datetime64[s]")
    frame = _annotated(frame, document.caveats(), document.sources)
    frame.attrs["tables"] = list(sections)
    return frame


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
