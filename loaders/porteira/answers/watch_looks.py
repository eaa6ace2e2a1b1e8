"""A look at the watchlist: screens it, and records what differs from the look before.

The rules are the stages in `macros/watchlist/`, which follow those of `screen`.
"""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import date

import pyarrow as pa

from porteira.answers import name_search
from porteira.answers.land import land_models, read_land_queries
from porteira.answers.records import Record
from porteira.answers.screening_stages import LOOKUPS, SCREENING, Cell, Stages
from porteira.answers.watch_store import (
    FINDINGS,
    HISTORY,
    PARTIES,
    SOURCES,
    WATCHLIST,
    Watched,
    history_views,
    open_history,
    read_watchlist,
    record_look,
    stored,
    watch_lock,
)
from porteira.builds.ledger import Ledger, ensure_current, read_ledger
from porteira.core.settings import Settings
from porteira.warehouse.duck import DuckDBWarehouse
from porteira.warehouse.file_views import create_views, landings_view
from porteira.warehouse.reader import Warehouse, open_warehouse
from porteira.warehouse.send import send_landed

SNAPSHOT = "finding_history"
_QUERIES, _LAND_QUERIES = "watch_queries", "watch_land_queries"
# Past the subjects that a file's columns can make.
_FIRST_FOUND_SUBJECT = 1_000_000


def is_look_due(settings: Settings) -> bool:
    """Whether the data, the watchlist or the day has changed since the last look."""
    if not read_watchlist(settings):
        return False
    with open_warehouse(settings) as warehouse:
        ledger, models = read_ledger(warehouse), _models(warehouse)
        return bool(ledger.to_build(models)) or _inputs(ledger, models) != _last_inputs(settings)


def take_look(settings: Settings) -> None:
    """Take a look if one is due, and bring the snapshot up to date with it."""
    if stored(settings.home, WATCHLIST):
        with watch_lock(settings.home):
            look_if_due(settings)
            update_snapshot(settings)


def update_snapshot(settings: Settings) -> None:
    if stored(settings.home, HISTORY):
        ensure_current(settings, [SNAPSHOT])


def look_if_due(settings: Settings) -> bool:
    """Build what is stale and look, and return whether dbt had to run. Hold `watch_lock`."""
    if not (watchlist := read_watchlist(settings)):
        return False
    has_built = False
    while True:
        with open_warehouse(settings) as warehouse:
            ledger, models = read_ledger(warehouse), _models(warehouse)
            if has_built or not ledger.to_build(models):
                day, inputs = date.today(), _inputs(ledger, models)
                if inputs == _last_inputs(settings):
                    return has_built
                found = _look(warehouse, watchlist, day)
                break
        ensure_current(settings, models)
        has_built = True
    record_look(settings, found, day, inputs)
    return has_built


def _models(warehouse: Warehouse) -> list[str]:
    land = land_models(warehouse)
    return [LOOKUPS, SCREENING, *name_search.MODELS, _QUERIES, *land, *(land and [_LAND_QUERIES])]


def _inputs(ledger: Ledger, models: Sequence[str]) -> str:
    """Return a hash of all that a look's result depends on."""
    watchlist = stored(ledger.settings.home, WATCHLIST)
    parts = [ledger.builds[model].version for model in models]
    parts += [str(date.today()), watchlist.fingerprint(WATCHLIST) if watchlist else ""]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()


def _last_inputs(settings: Settings) -> str | None:
    if not stored(settings.home, HISTORY):
        return None
    with open_history(settings) as history:
        [(inputs,)] = history.rows(f"select min(inputs) from {history.relation('raw', PARTIES)}")
    return str(inputs)


def _look(warehouse: Warehouse, watchlist: Sequence[Watched], day: date) -> dict[str, pa.Table]:
    queries = _queries(warehouse)
    first = Stages(warehouse, [LOOKUPS, SCREENING], _cells(watchlist), day)
    first.override(queries)
    stages = first
    if numbers := first.records("watch_numbers", "row_id, tax_number, name"):
        stages = Stages(warehouse, [LOOKUPS, SCREENING], _cells(watchlist, numbers), day)
        found = f"select * from {first.table('watch_numbers')}"
        stages.override(queries | {"watch_numbers_query": found})
    return {
        name: warehouse.batches(f"select * from {stages.table(name)}").read_all()
        for name in (FINDINGS, SOURCES, PARTIES)
    }


def _queries(warehouse: Warehouse) -> dict[str, str]:
    def of_model(model: str) -> dict[str, str]:
        return warehouse.whole_table("watchlist", model).read_all().to_pylist()[0]

    queries, settings = of_model(_QUERIES), warehouse.settings
    if land := read_land_queries(warehouse):
        queries |= land | of_model(_LAND_QUERIES)
        queries["placements_query"] = land["screened_placements_query"]
    if views := history_views(settings.home):
        if isinstance(warehouse, DuckDBWarehouse):
            create_views(warehouse.connection, "memory", landings_view(settings.home) | views)
        send_landed(settings, [HISTORY])
        for stage, table in {"past_findings": FINDINGS, "past_sources": SOURCES}.items():
            queries[f"{stage}_query"] = f"select * from {warehouse.relation('raw', table)}"
    return queries


def _cells(watchlist: Sequence[Watched], numbers: Sequence[Record] = ()) -> Iterator[Cell]:
    """Yield the watchlist's cells, and the tax numbers that its SIF numbers and codes stand for."""
    replaced = {(each["row_id"], each["written"]) for each in numbers if each["replaces_cell"]}
    for each in watchlist:
        yield each.watch_id, 0, "self", "revision", str(each.revision)
        for subject, relation, kind, text in each.row.cells:
            is_replaced = kind in ("id", "cnpj") and (each.watch_id, text) in replaced
            yield each.watch_id, subject, relation, "found" if is_replaced else kind, text
    for subject, found in enumerate(numbers, start=_FIRST_FOUND_SUBJECT):
        for kind, text in {"id": found["tax_number"], "name": found["name"]}.items():
            if text:
                yield found["row_id"], subject, "self", kind, text
