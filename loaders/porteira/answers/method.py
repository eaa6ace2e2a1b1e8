"""The settings that the supply chains were built with, and the queries that walk them."""

from dataclasses import dataclass

from porteira.answers.records import Record, RecordReader


@dataclass(frozen=True)
class Method:
    row: Record
    """The one row of the table `method`."""

    @classmethod
    def read(cls, reader: RecordReader) -> "Method":
        batches = reader.warehouse.batches(f"select * from {reader.chains('method')}")
        [row] = batches.read_all().to_pylist()
        return cls(row)

    @property
    def vintage(self) -> str:
        return str(self.row["vintage"])

    def query(self, name: str, table: str = "") -> str:
        return str(self.row[f"{name}_query"]).replace("{input}", table)
