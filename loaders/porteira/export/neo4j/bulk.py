"""Files for `neo4j-admin database import`, and the script that imports them."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from duckdb import DuckDBPyConnection

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.export.neo4j.declarations import RECEIPT_LABEL, Edge, Node
from porteira.export.neo4j.plan import ChangePlan
from porteira.export.neo4j.properties import LOAD_VERSION, Property
from porteira.export.neo4j.receipts import Receipt
from porteira.warehouse.sql_text import identifier, literal

# The import has no way to quote an item of a list, so the separator must be in none of them.
_LIST_SEPARATORS = [chr(code) for code in (0x1F, *range(0xE000, 0xE100))]
_SCRIPT = """\
#!/bin/sh
# Imports these files into a new database, while its server is stopped.
# To run another command than neo4j-admin, give it as the arguments.
set -eu
cd "$(dirname "$0")"
[ $# -gt 0 ] || set -- neo4j-admin
exec "$@" {arguments}
"""


@dataclass(frozen=True)
class _File:
    """A CSV file for the import. `columns` maps each header to its SQL over `query`."""

    name: str
    option: str
    query: str
    columns: dict[str, str]


def require_empty(folder: Path) -> None:
    """Raise unless the folder is empty, or holds only the CSV files of an unfinished try."""
    if folder.is_file() or any(path.suffix != ".csv" for path in folder.glob("[!.]*")):
        raise PorteiraError(f"{folder} is not empty. Choose a new or empty folder.")


def write_bulk(
    duck: DuckDBPyConnection,
    folder: Path,
    database: str,
    plans: Sequence[ChangePlan],
    receipts: Sequence[Receipt],
) -> Path:
    """Write the plans, made for an empty graph, and return the script."""
    separator = next(
        each for each in _LIST_SEPARATORS if not _occurs(duck, plans, each, lists=True)
    )
    arguments = [
        f"database import full {database}",
        f"--array-delimiter=U+{ord(separator):04X}",
        f"--multiline-fields={str(_has_line_breaks(duck, plans)).lower()}",
        "--input-encoding=UTF-8 --legacy-style-quoting=false --trim-strings=false",
        "--id-type=actual --normalize-types=false --bad-tolerance=0 --read-buffer-size=16m",
    ]
    parts = [
        _receipts_file(receipts, separator),
        *_node_files(duck, plans, separator, first_id=len(receipts)),
        *_edge_files(plans, separator),
    ]
    for part in parts:
        path = folder / f"{database}.{part.name}.csv"
        columns = ", ".join(f"{sql} as {identifier(name)}" for name, sql in part.columns.items())
        with files.replacing(path) as scratch:
            copy = f"copy (select {columns} from ({part.query})) to {literal(scratch)}"
            [(written,)] = duck.execute(f"{copy} (format csv, force_quote *)").fetchall()
        if written:
            arguments.append(shlex.quote(f"{part.option}={path.name}"))
        else:
            path.unlink()
    script = folder / f"import-{database}.sh"
    files.write_text(script, _SCRIPT.format(arguments=" \\\n    ".join(arguments)))
    return script


def _node_files(
    duck: DuckDBPyConnection, plans: Sequence[ChangePlan], separator: str, first_id: int
) -> Iterator[_File]:
    """Yield the node files, numbered with their ids in Neo4j to spare the import a look-up."""
    placeholder = {
        "export_hash:long": "_hash",
        "stale:boolean": "false",
        "placeholder:boolean": "true",
        LOAD_VERSION: LOAD_VERSION,
    }
    for plan in plans:
        if not isinstance(node := plan.kind, Node):
            continue
        own = _columns(plan.rows.properties if plan.rows else [], separator)
        for name, query, count, columns in (
            (node.name, plan.new, plan.tally.new, own),
            (f"{node.name}.placeholders", plan.placeholders, plan.tally.placeholders, placeholder),
        ):
            duck.execute(
                f"create or replace temp table {_numbered(name)} as "
                f"select *, {first_id - 1} + row_number() over () as _node from ({query})"
            )
            first_id += count
            # The import wants these ids in order, through all the files.
            yield _File(
                name,
                f"--nodes={node.name}",
                f"from {_numbered(name)} order by _node",
                {":ID": "_node", node.key_property: "_key"} | columns,
            )


def _numbered(name: str) -> str:
    # Labels may differ by case alone, which DuckDB's names cannot.
    return f"numbered_{name.encode().hex()}"


def _edge_files(plans: Sequence[ChangePlan], separator: str) -> Iterator[_File]:
    def ids(label: str, side: str) -> str:
        tables = (_numbered(label), _numbered(f"{label}.placeholders"))
        columns = f"_key as _{side}_key, _node as _{side}_node"
        return " union all ".join(f"select {columns} from {table}" for table in tables)

    labels = {plan.kind.name for plan in plans}
    keys = {":START_ID": "_start_node", ":END_ID": "_end_node", "export_key": "_key"}
    for plan in plans:
        if not isinstance(edge := plan.kind, Edge) or plan.rows is None:
            continue
        for start, end in product(edge.starts, edge.ends):
            if {start.node, end.node} <= labels:
                yield _File(
                    f"{start.node}.{edge.name}.{end.node}",
                    f"--relationships={edge.name}",
                    f"from ({plan.new}) "
                    f"join ({ids(start.node, 'start')}) using (_start_key) "
                    f"join ({ids(end.node, 'end')}) using (_end_key) "
                    f"where _start_label = '{start.node}' and _end_label = '{end.node}'",
                    keys | _columns(plan.rows.properties, separator),
                )


def _columns(properties: Sequence[Property], separator: str) -> dict[str, str]:
    columns = {"export_hash:long": "_hash"}
    for each in properties:
        column = identifier(each.name)
        if each.is_list:
            columns[f"{each.name}:{each.type}[]"] = f"array_to_string({column}, '{separator}')"
        else:
            columns[f"{each.name}:{each.type}"] = column
    return columns


def _receipts_file(receipts: Sequence[Receipt], separator: str) -> _File:
    rows = ", ".join(
        f"({number}, '{each.name}', nullif('{separator.join(each.properties)}', ''), "
        f"'{each.digest}', {each.count}, {each.format_version})"
        for number, each in enumerate(receipts)
    )
    headers = (":ID", "name", "properties:string[]", "digest", "count:long", "format_version:long")
    columns = {header: f"col{place}" for place, header in enumerate(headers)}
    return _File(RECEIPT_LABEL, f"--nodes={RECEIPT_LABEL}", f"from (values {rows})", columns)


def _has_line_breaks(duck: DuckDBPyConnection, plans: Sequence[ChangePlan]) -> bool:
    """Whether any value has a line break. The import is slower when it must allow for them."""
    return any(_occurs(duck, plans, character, lists=False) for character in "\n\r")


def _occurs(
    duck: DuckDBPyConnection, plans: Sequence[ChangePlan], text: str, *, lists: bool
) -> bool:
    """Whether any list holds the text or, unless `lists`, any value at all."""
    for plan in plans:
        values = [] if lists else ["_key"]
        for each in plan.rows.properties if plan.rows else []:
            if each.type == "string" and each.is_list:
                values.append(f"array_to_string({identifier(each.name)}, '')")
            elif each.type == "string" and not lists:
                values.append(identifier(each.name))
        tests = " or ".join(f"contains({value}, $text)" for value in values) or "$text is null"
        searches = [f"select 1 from ({plan.new}) where {tests}"]
        if not lists:
            searches.append(f"select 1 from ({plan.placeholders}) where contains(_key, $text)")
        if duck.execute(f"{' union all '.join(searches)} limit 1", {"text": text}).fetchone():
            return True
    return False
