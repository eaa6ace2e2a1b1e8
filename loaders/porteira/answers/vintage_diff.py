"""How two tables of permits differ: two vintages, or a vintage and a user's Parquet export."""

from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow as pa

from porteira.builds.ledger import require_current
from porteira.core.errors import PorteiraError
from porteira.warehouse.duck import DuckDBWarehouse
from porteira.warehouse.reader import Warehouse
from porteira.warehouse.sql_text import file_list, identifier

# They say where a row was read, not what the permit says, and differ in nearly every row.
_NOT_COMPARED = ("id", "row_source", "source_file", "backfilled")
# `PA_Q_012345` is `PA-Q-12345`. The macro `parse_historical` has the same rule, and a test holds
# both to its cases. A series with digits needs a separator after it.
_ID_SPELLING = (
    "^([A-Z]{2})"
    "(?: *[^0-9A-Z]? *([0-9A-Z]+)[^0-9A-Z]+|[^0-9A-Z]*([A-Z]*)[^0-9A-Z]*)"
    "0*([0-9][0-9A-Z]*)$"
)
_SERIES_LAST = "^([A-Z]{2})([0-9]+)([A-Z]{1,2})$"


@dataclass(frozen=True)
class Example:
    id: str
    before: object
    after: object


@dataclass(frozen=True)
class ColumnChange:
    column: str
    ids: int
    examples: list[Example]


@dataclass(frozen=True)
class Difference:
    added: int
    gone: int
    changed: int
    unchanged: int
    added_examples: list[str]
    gone_examples: list[str]
    columns: list[ColumnChange]
    """Those that changed, the most changed first."""
    only_before: list[str]
    """Columns that the other side lacks."""
    only_after: list[str]


@dataclass(frozen=True)
class _Side:
    relation: str
    types: "dict[str, pa.DataType]"


def diff_vintages(warehouse: Warehouse, before: str | Path, after: str | Path) -> Difference:
    """Each side is a vintage's name, or the path of a Parquet file or folder."""
    old, new = _side(warehouse, before), _side(warehouse, after)
    columns = [name for name in new.types if name in old.types and name not in _NOT_COMPARED]
    pairs = f"{old.relation} as b full join {new.relation} as a on b.id = a.id"
    differs = {name: _differs(warehouse, name, old, new) for name in columns}
    both = "a.id is not null and b.id is not null"
    conditions = [
        "b.id is null",
        "a.id is null",
        both,
        f"{both} and ({' or '.join(differs.values()) or 'false'})",
        *(f"{both} and {condition}" for condition in differs.values()),
    ]
    flags = ", ".join(f"{condition} as flag_{n}" for n, condition in enumerate(conditions))
    figures = ", ".join(
        f"countif(flag_{n}), min(if(flag_{n}, id, null)), max(if(flag_{n}, id, null))"
        for n in range(len(conditions))
    )
    [row] = warehouse.rows(
        f"select {figures} from (select coalesce(a.id, b.id) as id, {flags} from {pairs})"
    )
    added, gone, shared, changed, *by_column = [
        (row[n] or 0, sorted({row[n + 1], row[n + 2]} - {None})) for n in range(0, len(row), 3)
    ]
    shown = sorted({id_ for _, ids in by_column for id_ in ids})
    was, now = _rows_by_id(warehouse, old, shown), _rows_by_id(warehouse, new, shown)
    changes = [
        ColumnChange(name, count, [Example(id_, was[id_][name], now[id_][name]) for id_ in ids])
        for name, (count, ids) in zip(columns, by_column, strict=True)
        if count
    ]
    return Difference(
        added=added[0],
        gone=gone[0],
        changed=changed[0],
        unchanged=shared[0] - changed[0],
        added_examples=added[1],
        gone_examples=gone[1],
        columns=sorted(changes, key=lambda change: -change.ids),
        only_before=[name for name in old.types if name not in (*new.types, *_NOT_COMPARED)],
        only_after=[name for name in new.types if name not in (*old.types, *_NOT_COMPARED)],
    )


def _side(warehouse: Warehouse, name: str | Path) -> _Side:
    if isinstance(name, Path):
        relation = _parquet_relation(warehouse, name)
    else:
        require_current(warehouse, [f"gtas_consolidated_{name}"])
        relation = warehouse.relation("gtas", f"gtas_consolidated_{name}")
        if not warehouse.rows(f"select 1 from {relation} limit 1"):
            raise PorteiraError(f"Vintage {name} is empty. Run: porteira gta land {name} PATH")
    schema = warehouse.batches(f"select * from {relation} limit 0").schema
    return _Side(relation, {field.name.lower(): field.type for field in schema})


def _parquet_relation(warehouse: Warehouse, path: Path) -> str:
    if not isinstance(warehouse, DuckDBWarehouse):
        raise PorteiraError("A Parquet export is compared on DuckDB. Leave out --target.")
    parts = sorted(path.rglob("*.parquet")) if path.is_dir() else [path]
    if not parts:
        raise PorteiraError(f"There is no .parquet file in {path}.")
    rows = f"read_parquet({file_list(parts)}, union_by_name = true)"
    try:
        names = [name.lower() for name, *_ in warehouse.rows(f"describe from {rows}")]
    except duckdb.Error as error:
        raise PorteiraError(f"{path} cannot be read as Parquet: {error}") from None
    if "id" not in names:
        raise PorteiraError(f"{path} has no `id` column; it has {', '.join(names)}.")
    written = rf"regexp_replace(upper(trim(id::varchar)), '{_SERIES_LAST}', '\1-\3-\2')"
    spelt = [rf"regexp_replace({written}, '{_ID_SPELLING}', '\1-\2\3-\4') as id"]
    if "transport_year" in names:
        # An export keeps the rows with no year in partition 0.
        spelt.append("if(transport_year::varchar = '0', null, transport_year) as transport_year")
    relation = f"(select * replace ({', '.join(spelt)}) from {rows})"
    if repeated := warehouse.rows(
        f"select id from {relation} group by id having count(*) > 1 or id is null limit 1"
    ):
        fault = f"the id {repeated[0][0]} twice" if repeated[0][0] else "a row with no id"
        raise PorteiraError(f"{path} has {fault}, so its rows cannot be paired.")
    return relation


def _differs(warehouse: Warehouse, name: str, old: _Side, new: _Side) -> str:
    if not isinstance(warehouse, DuckDBWarehouse):
        # BigQuery cannot compare arrays.
        return f"to_json_string(b.{name}) != to_json_string(a.{name})"
    was, now = f"b.{identifier(name)}", f"a.{identifier(name)}"
    if old.types[name] == new.types[name]:
        return f"({was} is distinct from {now})"
    return f"({_as_text(was)} is distinct from {_as_text(now)})"


def _as_text(value: str) -> str:
    """Other tools store a count as `12.0`, and a date as its midnight."""
    return rf"regexp_replace({value}::varchar, '\.0+$| 00:00:00(\+00)?$', '')"


def _rows_by_id(warehouse: Warehouse, side: _Side, ids: list[str]) -> dict[str, dict[str, object]]:
    if not ids:
        return {}
    parameters = {f"id_{n}": id_ for n, id_ in enumerate(ids)}
    wanted = ", ".join(f"${name}" for name in parameters)
    found = warehouse.batches(f"select * from {side.relation} where id in ({wanted})", parameters)
    table = found.read_all().rename_columns([name.lower() for name in found.schema.names])
    return {row["id"]: row for row in table.to_pylist()}
