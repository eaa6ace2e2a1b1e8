"""The landed data that an answer rests on."""

import json
from collections.abc import Iterable
from datetime import date

from porteira.answers.records import Record
from porteira.builds.ledger import read_ledger
from porteira.warehouse.reader import Warehouse


def sources_of(warehouse: Warehouse, models: Iterable[str] | None = None) -> list[Record]:
    """Return each dataset that the models were built from, or with None all that are landed."""
    if not warehouse.has_table("raw", "landings"):
        return []
    inputs = None if models is None else _inputs(warehouse, models)
    sources: dict[str, Record] = {}
    for table, dataset, landed_at, notes in warehouse.rows(
        "select table_name, dataset, landed_at, notes "
        f"from {warehouse.relation('raw', 'landings')} order by dataset, landed_at"
    ):
        if inputs is None or f"raw.{table}" in inputs:
            sources[dataset] = {
                "source": dataset,
                "release_date": _release_date(notes),
                "landed_on": landed_at.date(),
            }
    return list(sources.values())


def _inputs(warehouse: Warehouse, models: Iterable[str]) -> set[str]:
    builds = read_ledger(warehouse).builds
    found, waiting = set(models), list(models)
    while waiting:
        if build := builds.get(waiting.pop()):
            waiting += set(build.input_versions) - found
            found.update(build.input_versions)
    return found


def _release_date(notes: str | None) -> date | None:
    """The newest release's date, unless nobody stated it."""
    releases = json.loads(notes or "{}").get("releases", ())
    newest = max(releases, key=lambda each: each["load_version"], default=None)
    if newest is None or newest.get("dated_by") == "nobody":
        return None
    return date.fromisoformat(newest["load_version"][:10])
