"""A vintage's raw tables: what they hold before a landing, and what it makes of them."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from porteira.permits.landing.batches import write_records
from porteira.permits.landing.file_ledger import LEDGER_COLUMNS
from porteira.warehouse.raw_store import Draft, Part, RawTable, Superseded
from porteira.warehouse.sql_text import file_list, literal

_ROW_OWNER = ("source_path", "landed_at")


@dataclass(frozen=True)
class VintageTables:
    connection: DuckDBPyConnection
    draft: Draft
    vintage: str

    def load(self) -> None:
        """Make the DuckDB tables `landed` and `left_out` from what is published."""
        for table, stored, columns in (
            ("landed", self._ledger, LEDGER_COLUMNS),
            ("left_out", self._corrupt, "source_path varchar, reason varchar"),
        ):
            self.connection.execute(f"create table {table} ({columns})")
            for part in self._previous(stored).parts:
                self.connection.execute(f"insert into {table} from {self._read(part)}")

    def merge(self) -> None:
        """Make `ledger`, and `still_left_out`, from those two and `just_read`."""
        self.connection.execute("""
            create table outcomes as
            select
                source_path,
                case
                    when landed.digest is null then 'new'
                    when landed.digest = just_read.digest then 'same'
                    else 'changed'
                end as outcome,
                landed.address != just_read.address as has_moved
            from just_read left join landed using (source_path);

            create table ledger as
            from just_read semi join (from outcomes where outcome != 'same') using (source_path)
            union all by name
            -- A copy with the same records keeps the first one's date, by which its rows rank.
            select landed.* replace (
                coalesce(just_read.address, landed.address) as address,
                coalesce(just_read.etag, landed.etag) as etag,
                coalesce(just_read.size, landed.size) as size
            )
            from landed
            left join just_read using (source_path)
            where just_read.digest is null or just_read.digest = landed.digest;

            create table still_left_out as
            select source_path, reason from corrupt
            union all
            select source_path, reason from left_out
            anti join (from listed where counts) using (source_path);
        """)

    def has_changed(self) -> bool:
        [(changed,)] = self.connection.execute("""
            select exists(from just_read)
                or exists(from left_out except from still_left_out)
                or exists(from still_left_out except from left_out)
        """).fetchall()
        return bool(changed)

    def publish(self, unpublished: Path) -> None:
        tables = {
            f"gtas_{self.vintage}": self._records(f"gtas_{self.vintage}", False, unpublished),
            f"gta_summaries_{self.vintage}": self._records(
                f"gta_summaries_{self.vintage}", True, unpublished
            ),
            self._ledger: RawTable((self.draft.write(self.connection, "from ledger"),)),
            self._corrupt: RawTable((self.draft.write(self.connection, "from still_left_out"),)),
        }
        self.draft.publish(
            {name: table for name, table in tables.items() if table.rows},
            {"corrupt_files": tables[self._corrupt].rows},
        )

    @property
    def _ledger(self) -> str:
        return f"gta_files_{self.vintage}"

    @property
    def _corrupt(self) -> str:
        return f"gta_corrupt_files_{self.vintage}"

    def _previous(self, table: str) -> RawTable:
        manifest = self.draft.previous
        return manifest.tables.get(table, RawTable()) if manifest else RawTable()

    def _read(self, part: Part) -> str:
        path = file_list([self.draft.folder / part.name])
        return f"read_parquet({path}, hive_partitioning = false)"

    def _records(self, name: str, is_summary: bool, unpublished: Path) -> RawTable:
        previous = self._previous(name)
        in_use = self._rows_by_part("ledger", is_summary)
        parts = [part for part in previous.parts if part.name in in_use]
        for part_name, rows in self._rows_by_part("just_read", is_summary).items():
            if part_name in in_use:
                path = Path(shutil.move(unpublished / part_name, self.draft.folder))
                parts.append(Part(part_name, rows, path.stat().st_size))
        parts = [
            self._without_waste(part) if 2 * in_use[part.name] < part.rows else part
            for part in parts
        ]
        hidden = sum(part.rows for part in parts) - sum(in_use.values())
        if tuple(parts) == previous.parts and sum(in_use.values()) == previous.rows:
            return previous
        return RawTable(tuple(parts), self._superseded(previous, parts, hidden) if hidden else None)

    def _rows_by_part(self, table: str, is_summary: bool) -> dict[str, int]:
        query = (
            f"select part, sum(records) from {table} where is_summary = ? and records > 0 "
            "group by part order by part"
        )
        return dict(self.connection.execute(query, [is_summary]).fetchall())

    def _without_waste(self, part: Part) -> Part:
        """Write anew a part most of whose rows have been replaced."""
        own = f"(from ledger where part = {literal(part.name)})"
        query = f"from {self._read(part)} semi join {own} using (source_path)"
        rewritten = write_records(self.draft, self.connection, query)
        self.connection.execute(
            "update ledger set part = ? where part = ?", [rewritten.name, part.name]
        )
        return rewritten

    def _superseded(self, previous: RawTable, parts: list[Part], rows: int) -> Superseded:
        """Hiding a changed file's old rows takes a moment; rewriting their parts would not."""
        columns = "source_path, landed_at, part"
        owners = [f"select {columns} from {table}" for table in ("landed", "just_read")]
        if previous.superseded:
            owners.append(f"select {columns} from {self._read(previous.superseded.part)}")
        query = f"""
            from ({" union all ".join(owners)})
            anti join ledger using ({", ".join(_ROW_OWNER)})
            where part in ({", ".join(literal(part.name) for part in parts)})
        """
        return Superseded(self.draft.write(self.connection, query), _ROW_OWNER, rows)
