"""Neo4j's own ids of the nodes that this run has put in an empty label.

An edge finds its ends by them in two thirds of the time that keys take. Neo4j gives a deleted
node's id to another, so they serve for this run alone, and only while the label's count is right.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from porteira.export.neo4j.database import Database
from porteira.export.neo4j.declarations import Node
from porteira.export.neo4j.receipts import count_in_graph
from porteira.warehouse.sql_text import file_list

_COLUMNS: dict[str, pa.DataType] = {"_key": pa.string(), "_node": pa.int64()}
_SCHEMA = pa.schema(_COLUMNS)

# Takes some keys, and the id of each.
Recorder = Callable[["pa.Array[Any]", list[int]], None]


@dataclass(frozen=True)
class NodeIds:
    database: Database
    folder: Path
    _files: dict[str, Path] = field(default_factory=dict)

    @contextmanager
    def recording(self, node: Node) -> Iterator[Recorder]:
        path = self.folder / f"{len(self._files)}.parquet"
        with pq.ParquetWriter(path, _SCHEMA, use_dictionary=False) as writer:
            yield lambda keys, ids: writer.write_table(pa.table([keys, ids], schema=_SCHEMA))
        self._files[node.name] = path

    def query(self, node: Node) -> str | None:
        """Return a query of a label's `_key` and `_node`, or None unless all are known."""
        path = self._files.get(node.name)
        if path is None or pq.read_metadata(path).num_rows != count_in_graph(self.database, node):
            return None
        return f"from read_parquet({file_list([path])}, hive_partitioning = false)"
