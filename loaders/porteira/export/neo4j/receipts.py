"""What the exporter has put in a database.

The graph is the record: every node and edge carries the hash of its row. Reading them all back is
slow, so a finished export leaves a receipt in the graph, which names a local copy of the hashes by
its digest. The copy is used only while the receipt is there and the count that it states is true.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice, product
from pathlib import Path

import duckdb

from porteira.core import files
from porteira.core.errors import require_known_format
from porteira.core.progress import progress
from porteira.export.neo4j.database import Database
from porteira.export.neo4j.declarations import RECEIPT_LABEL, Graph, Kind, Node
from porteira.export.neo4j.rows import identity, identity_hash
from porteira.warehouse.sql_text import file_list, identifier, literal

FORMAT_VERSION = 1
# Enough for one home to feed a few servers without reading any of them back.
_COPIES_KEPT = 3
_ROWS_READ_AT_ONCE = 50_000


@dataclass(frozen=True)
class Receipt:
    """The graph's record of one label's or edge type's export. An unfinished one has no digest."""

    name: str
    properties: Sequence[str] = ()
    digest: str | None = None
    count: int | None = None
    format_version: int = FORMAT_VERSION


@dataclass(frozen=True)
class StoredRows:
    """What the graph holds of a kind: a `query` of the exporter's rows, and a count of `others`."""

    query: str
    receipt: Receipt
    others: int = 0
    was_read_back: bool = False
    is_empty: bool = False


def read_receipts(database: Database) -> dict[str, Receipt]:
    stored = [row[0] for row in database.run(f"MATCH (r:{RECEIPT_LABEL}) RETURN properties(r)")]
    for each in stored:
        require_known_format(each.get("format_version", 0), FORMAT_VERSION, "This Neo4j graph")
    known = Receipt.__dataclass_fields__
    return {each["name"]: Receipt(**{k: each[k] for k in each if k in known}) for each in stored}


def write_receipt(database: Database, receipt: Receipt) -> None:
    database.run(f"MERGE (r:{RECEIPT_LABEL} {{name: $r.name}}) SET r += $r", r=asdict(receipt))


def count_in_graph(database: Database, kind: Kind) -> int:
    pattern = f"(it:`{kind.name}`)" if isinstance(kind, Node) else f"()-[it:`{kind.name}`]->()"
    return int(database.run(f"MATCH {pattern} RETURN count(it)")[0][0])


def _no_rows(kind: Kind) -> str:
    keys = ", ".join(f"'' as {name}" for name in identity(kind))
    return f"select {keys}, cast(0 as bigint) as _hash where false"


def _with_id(kind: Kind, query: str) -> str:
    return f"select *, {identity_hash(kind)} as _id from ({query})"


def nothing_held(kind: Kind) -> StoredRows:
    return StoredRows(_with_id(kind, _no_rows(kind)), Receipt(kind.name))


@dataclass(frozen=True)
class Copies:
    """The local copies of identities and hashes, each named by its content."""

    duck: duckdb.DuckDBPyConnection
    folder: Path

    def find(self, kind: Kind, digest: str | None) -> tuple[str, int] | None:
        """Return a query of the copy with that digest and its count of rows, or None."""
        for file in self._files(kind):
            if file == self._file(kind, digest):
                query = f"from read_parquet({file_list([file])}, hive_partitioning = false)"
                try:
                    return query, self.duck.execute(f"select count(*) {query}").fetchall()[0][0]
                except duckdb.Error:
                    return None
        return None

    def save(self, kind: Kind, query: str) -> tuple[str, int]:
        """Store a query's rows as the new copy, and return its digest and its count of rows."""
        latest = self.folder / f"{kind.name}.parquet"
        with files.replacing(latest) as scratch:
            # Keys seldom repeat, so looking for repeats would be a third of the time.
            options = "format parquet, dictionary_size_limit 100, write_bloom_filter false"
            self.duck.execute(f"copy ({_with_id(kind, query)}) to {literal(scratch)} ({options})")
        [(total, count)] = self.duck.execute(
            f"select coalesce(sum(hash(xor(_id, hash(_hash)))), 0), count(*) "
            f"from read_parquet({file_list([latest])}, hive_partitioning = false)"
        ).fetchall()
        digest = f"{total:x}"
        latest.replace(self._file(kind, digest))
        return digest, count

    def prune(self, kind: Kind) -> None:
        for file in sorted(self._files(kind), key=lambda f: -f.stat().st_mtime_ns)[_COPIES_KEPT:]:
            file.unlink()

    def _files(self, kind: Kind) -> list[Path]:
        return list(self.folder.glob(f"{kind.name}-*.parquet"))

    def _file(self, kind: Kind, digest: str | None) -> Path:
        return self.folder / f"{kind.name}-v{FORMAT_VERSION}-{digest}.parquet"


def find_held(
    database: Database, copies: Copies, graph: Graph, kind: Kind, receipt: Receipt, *, trust: bool
) -> StoredRows:
    count = count_in_graph(database, kind)
    if trust and receipt.count == count and (copy := copies.find(kind, receipt.digest)):
        return StoredRows(copy[0], receipt, others=count - copy[1], is_empty=count == 0)
    if count == 0:
        return StoredRows(nothing_held(kind).query, receipt, was_read_back=True, is_empty=True)
    table = identifier(f"held {graph.models[kind.name].name}")
    own = database.retrying(lambda: _read_back(database, copies.duck, graph, kind, table, count))
    return StoredRows(
        _with_id(kind, f"from {table}"), receipt, others=count - own, was_read_back=True
    )


def _read_back(
    database: Database,
    duck: duckdb.DuckDBPyConnection,
    graph: Graph,
    kind: Kind,
    table: str,
    total: int,
) -> int:
    import pyarrow as pa

    duck.execute(f"create or replace temp table {table} as {_no_rows(kind)}")
    names, own = [*identity(kind), "_hash"], 0
    with database.session() as session, progress(f"Reading {kind.name}", total, "rows") as advance:
        for statement in _reading_statements(graph, kind):
            records = iter(session.run(statement))
            while batch := list(islice(records, _ROWS_READ_AT_ONCE)):
                columns = [pa.array(column) for column in zip(*batch, strict=True)]
                duck.from_arrow(pa.Table.from_arrays(columns, names)).insert_into(table)
                own += len(batch)
                advance(len(batch))
    return own


def _reading_statements(graph: Graph, kind: Kind) -> Iterator[str]:
    if isinstance(kind, Node):
        key = f"it.`{kind.key_property}`"
        yield (
            f"MATCH (it:`{kind.name}`) WHERE it.export_hash IS NOT NULL "
            f"AND {key} IS :: STRING NOT NULL RETURN {key}, it.export_hash"
        )
        return
    for start, end in product(kind.starts, kind.ends):
        a, b = graph.nodes[start.node], graph.nodes[end.node]
        yield (
            f"MATCH (a:`{a.name}`)-[it:`{kind.name}`]->(b:`{b.name}`) "
            "WHERE it.export_hash IS NOT NULL AND it.export_key IS NOT NULL "
            f"RETURN '{a.name}' AS start, a.`{a.key_property}`, '{b.name}' AS end, "
            f"b.`{b.key_property}`, it.export_key, it.export_hash"
        )
