"""Parquet files in S3, described the way Glue and Athena describe a table."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from porteira.core.errors import PorteiraError, require_known_format

FORMAT_VERSION = 1
# What Porteira registered is kept in the table's own properties, so that any machine can tell
# whether it has been changed since.
_STAMP = "porteira"
_SET_BY_AWS = ("transient_lastDdlTime", "last_modified_by", "last_modified_time")
_LONGEST_COMMENT = 255
_LONGEST_DESCRIPTION = 2048
_HIVE = "org.apache.hadoop.hive.ql.io.parquet"
_TYPES: Mapping[pa.DataType, str] = {
    pa.bool_(): "boolean",
    pa.int8(): "tinyint",
    pa.int16(): "smallint",
    pa.int32(): "int",
    pa.int64(): "bigint",
    pa.float32(): "float",
    pa.float64(): "double",
    pa.string(): "string",
    pa.large_string(): "string",
    pa.binary(): "binary",
    pa.large_binary(): "binary",
    pa.date32(): "date",
}


@dataclass(frozen=True)
class GlueTable:
    """A table to register.

    `schema` leaves out the partition key; `partitions` gives each of its values a location.
    """

    name: str
    location: str
    schema: pa.Schema
    description: str = ""
    comments: Mapping[str, str] = field(default_factory=dict)
    partition_key: "pa.Field[Any] | None" = None
    partitions: Mapping[str, str] = field(default_factory=dict)

    def table_input(self) -> Any:
        table: dict[str, Any] = {
            "Name": self.name,
            "Description": _one_line(self.description, _LONGEST_DESCRIPTION),
            "TableType": "EXTERNAL_TABLE",
            "PartitionKeys": [self._column(self.partition_key)] if self.partition_key else [],
            "StorageDescriptor": self._storage(self.location),
            "Parameters": {"EXTERNAL": "TRUE", "classification": "parquet"},
        }
        stamp = {"format_version": FORMAT_VERSION, "parts": _digests(table)}
        table["Parameters"][_STAMP] = json.dumps(stamp)
        return table

    def partition_input(self, value: str) -> Any:
        location = self.partitions[value]
        return {
            "Values": [value],
            "StorageDescriptor": self._storage(location),
            "Parameters": {_STAMP: location},
        }

    def _storage(self, location: str) -> dict[str, Any]:
        return {
            "Columns": [self._column(column) for column in self.schema],
            "Location": location,
            "NumberOfBuckets": -1,  # None, as Hive writes it. Trino fails when it is left out.
            "InputFormat": f"{_HIVE}.MapredParquetInputFormat",
            "OutputFormat": f"{_HIVE}.MapredParquetOutputFormat",
            "SerdeInfo": {"SerializationLibrary": f"{_HIVE}.serde.ParquetHiveSerDe"},
        }

    def _column(self, column: "pa.Field[Any]") -> dict[str, str]:
        return {
            "Name": column.name.lower(),
            "Type": _hive_type(column.type, f"{self.name}.{column.name}"),
            "Comment": _one_line(self.comments.get(column.name, ""), _LONGEST_COMMENT),
        }


def changes_by_hand(table: Any, partitions: list[Any]) -> list[str]:
    """Return how a table that Glue holds differs from what Porteira last registered."""
    try:
        stamp = json.loads(table["Parameters"][_STAMP])
        version, registered = stamp["format_version"], stamp["parts"]
    except (KeyError, TypeError, ValueError):
        return ["Porteira did not create it"]
    require_known_format(version, FORMAT_VERSION, table["Name"])
    parts = [part for part, digest in _digests(table).items() if registered.get(part) != digest]
    moved = sorted(
        "/".join(each["Values"])
        for each in partitions
        if each.get("Parameters", {}).get(_STAMP) != location_of(each)
    )
    return [
        *(f"someone changed its {part}" for part in parts),
        *(f"someone added or moved its partition {value}" for value in moved),
    ]


def location_of(table_or_partition: Any) -> str:
    return str(table_or_partition.get("StorageDescriptor", {}).get("Location", ""))


def _digests(table: Any) -> dict[str, str]:
    storage = table.get("StorageDescriptor", {})
    columns = [*storage.get("Columns", []), *table.get("PartitionKeys", [])]
    parts = {
        "columns": [(each["Name"], each.get("Type")) for each in columns],
        "comments": [each["Comment"] for each in columns if each.get("Comment")],
        "description": table.get("Description") or "",
        "location": location_of(table),
        "format": [
            storage.get("InputFormat"),
            storage.get("SerdeInfo", {}).get("SerializationLibrary"),
            storage.get("SerdeInfo", {}).get("Parameters") or {},
        ],
        "properties": {
            name: value
            for name, value in table["Parameters"].items()
            if name not in (_STAMP, *_SET_BY_AWS)
        },
    }
    return {
        name: hashlib.sha256(json.dumps(part, sort_keys=True).encode()).hexdigest()[:8]
        for name, part in parts.items()
    }


def _hive_type(kind: pa.DataType, column: str) -> str:
    if isinstance(kind, pa.ListType | pa.LargeListType):
        return f"array<{_hive_type(kind.value_type, column)}>"
    if isinstance(kind, pa.StructType):
        fields = (f"{each.name.lower()}:{_hive_type(each.type, column)}" for each in kind)
        return f"struct<{','.join(fields)}>"
    if isinstance(kind, pa.Decimal128Type):
        return f"decimal({kind.precision},{kind.scale})"
    if isinstance(kind, pa.TimestampType):
        return "timestamp"
    if kind not in _TYPES:
        raise PorteiraError(
            f"Athena has no type for {column}, which is {kind}. Cast it in its model."
        )
    return _TYPES[kind]


def _one_line(text: str, limit: int) -> str:
    """Return the text as one line within the limit, as Glue requires of a comment."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 3] + "..."
