"""The queries that Python builds, as BigQuery would get them.

The commands run on the demo in DuckDB, so that they take the paths that real rows lead to. What
they send is recorded, and then given BigQuery's table names, parameters and stored SQL.
"""

import io
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

from checks.googlesql import Catalog, SqlError
from checks.planning import planning_faults
from porteira.answers.party_permits import permits_of
from porteira.answers.review_queue import review_queue
from porteira.cli.main import app
from porteira.core.scratch import ScratchFolder
from porteira.core.settings import Settings, load_settings
from porteira.sample.world import EMBARGOED_FARM, PLANT
from porteira.warehouse.bigquery_parameters import bind
from porteira.warehouse.duck import DuckDBWarehouse, open_duckdb

# By schema and table, a model's SQL texts.
StoredQueries = Mapping[tuple[str, str], Mapping[str, str]]

# The questions that only the web app asks.
_PERMITS_PAGE = ["serve", "/permits"]
_REVIEW_PAGE = ["serve", "/review"]
_PLACEHOLDER = re.compile(r"\{[a-z_]+\}")
_SCRATCH_TABLE = re.compile(r"\bscratch_[0-9a-f]{16}\b")
_RELATION = re.compile(r'"(\w+)"\."(\w+)"')


@dataclass(frozen=True)
class SentQuery:
    command: str
    text: str
    parameters: Mapping[str, Any]
    scratch_table: str | None


def check_commands(
    settings: Settings, catalog: Catalog, stored: StoredQueries
) -> Iterator[tuple[str, str | None]]:
    """Yield the command that sent each query, and the query's fault if it has one."""
    with ScratchFolder(None) as folder:
        _run(folder, ["demo"])
        demo = replace(settings, home=folder / "demo")
        sent = [query for each in _commands(folder) for query in _record(demo.home, each)]
        translate = _translator(demo, stored)
    seen = set()
    for query in sent:
        sql = _with_typed_nulls(translate(query.text), query.parameters)
        if sql not in seen or query.scratch_table:
            seen.add(sql)
            yield query.command, _fault(sql, query.scratch_table, catalog)


def texts_by_name(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> dict[str, str]:
    """Return a model's SQL texts, which are its `…_query` columns or its rows of name and query."""
    records = [dict(zip(columns, row, strict=True)) for row in rows]
    if "query" in columns:
        return {record["name"]: record["query"] for record in records}
    return {name: text for name, text in records[0].items() if name.endswith("_query")}


def _commands(folder: Path) -> list[list[str]]:
    suppliers = folder / "suppliers.csv"
    rows = (f"{each.tax_number},{each.name}" for each in (PLANT, EMBARGOED_FARM))
    suppliers.write_text("\n".join(["cpf_cnpj,name", *rows]), encoding="utf-8")
    plant, page = PLANT.tax_number, ["--output", str(folder / "page.html")]
    return [
        ["status"],
        ["trace", plant, "--depth", "4"],
        ["trace", plant, "--year", "2025", "--format", "json"],
        ["trace", plant, "--output", str(folder / "plant.xlsx")],
        ["trace", EMBARGOED_FARM.tax_number, "--forward", "--year", "2025", "--depth", "3"],
        ["plants", "--state", "PA", "--group", plant, "--year", "2025"],
        ["plants", "--by", "group,list", "--sort", "share"],
        ["report", "plant", plant[:8], "--depth", "3", *page],
        ["report", "vintage", "2026_09", *page],
        ["gta", "diff", "2025_02", "2026_09"],
        ["find", "faz de conta"],
        ["show", plant],
        ["report", "party", EMBARGOED_FARM.code, *page],
        _PERMITS_PAGE,
        ["owners", plant],
        ["screen", str(suppliers)],
        ["watch", "add", str(suppliers), "SIF 9001"],
        ["watch", "remove", "SIF 9001"],
        ["changes"],
        ["export", "eudr", plant, "--since", "2025-01-01", "--until", "2025-01-31", "--depth", "2"],
        ["review", "export", str(folder / "candidates.csv")],
        _REVIEW_PAGE,
    ]


def _run(home: Path, arguments: list[str]) -> None:
    variables = {"PORTEIRA_HOME": str(home), "PORTEIRA_TARGET": "duckdb"}
    printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with patch.dict(os.environ, variables), redirect_stdout(printed), redirect_stderr(printed):
        if arguments == _REVIEW_PAGE:
            review_queue(load_settings())
        elif arguments == _PERMITS_PAGE:
            permits_of(load_settings(), PLANT.tax_number, "in", year=2025)
        else:
            app(arguments, standalone_mode=False)


def _record(home: Path, arguments: list[str]) -> list[SentQuery]:
    sent = []

    def recording(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(warehouse: Any, text: str, parameters: Any = None, **options: Any) -> Any:
            runnable = text.replace("to_json_string(", "to_json(")
            answer = method(warehouse, runnable, parameters, **options)
            # Each warehouse lists its tables in its own way.
            if "information_schema" not in text:
                table = answer if isinstance(answer, str) else None
                sent.append(SentQuery(" ".join(arguments[:2]), text, parameters or {}, table))
            return answer

        return call

    with ExitStack() as patches:
        # The diff compares columns in another way on BigQuery, and must take that way here.
        patches.enter_context(patch("porteira.answers.vintage_diff.DuckDBWarehouse", type(None)))
        for name in ("rows", "batches", "scratch_table"):
            recorder = recording(getattr(DuckDBWarehouse, name))
            patches.enter_context(patch.object(DuckDBWarehouse, name, recorder))
        _run(home, arguments)
    return sent


def _translator(demo: Settings, stored: StoredQueries) -> Callable[[str], str]:
    """Commands fill the placeholders of stored SQL, so the pieces between those are swapped."""
    pieces: dict[str, str] = {}
    with open_duckdb(demo) as warehouse:
        for (schema, table), texts in stored.items():
            table_rows = warehouse.whole_table(schema, table).read_all().to_pylist()
            own = texts_by_name(list(table_rows[0]), [list(row.values()) for row in table_rows])
            for duckdb, bigquery in ((own[name], text) for name, text in texts.items()):
                pairs = zip(_PLACEHOLDER.split(duckdb), _PLACEHOLDER.split(bigquery), strict=True)
                pieces.update((ours, theirs) for ours, theirs in pairs if ours != theirs)

    longest_first = sorted(pieces, key=len, reverse=True)

    def translate(text: str) -> str:
        # By way of marks, or a short piece would be found again within a translated one.
        for number, piece in enumerate(longest_first):
            text = text.replace(piece, f"\0{number}\0")
        text = re.sub(r"\0(\d+)\0", lambda mark: pieces[longest_first[int(mark[1])]], text)
        text = _SCRATCH_TABLE.sub(r"`offline.scratch.\g<0>`", text)
        return _RELATION.sub(r"`offline.porteira_\1.\2`", text)

    return translate


def _with_typed_nulls(sql: str, parameters: Mapping[str, Any]) -> str:
    sql, bound = bind(sql, parameters)
    for each in bound:
        item_type = getattr(each, "array_type", None)
        kind = f"array<{item_type}>" if item_type else getattr(each, "type_", "")
        sql = re.sub(rf"@{each.name}\b", f"cast(null as {kind})", sql)
    return sql


def _fault(sql: str, scratch_table: str | None, catalog: Catalog) -> str | None:
    try:
        if scratch_table:
            catalog.tables[f"offline.scratch.{scratch_table}"] = catalog.columns_of(sql)
        else:
            catalog.check(sql)
    except SqlError as error:
        return str(error)
    return "\n".join(planning_faults(sql)) or None
