"""The raw tables on BigQuery: copies of a landed dataset's, with their rows in `landings`."""

import json
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from google.api_core.exceptions import GoogleAPIError
from google.cloud.bigquery import CopyJobConfig, Dataset, SchemaField, Table

from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.warehouse.bigquery import OWNER_LABEL, BigQuery
from porteira.warehouse.bigquery_load import load_parquet, require_loaded, write_parquet
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.raw_store import Manifest, RawStore

_LANDINGS = {
    "table_name": "STRING",
    "dataset": "STRING",
    "fingerprint": "STRING",
    "row_count": "INTEGER",
    "landed_at": "TIMESTAMP",
    "notes": "STRING",
}
# dbt refuses to start while a table has this fingerprint.
_INCOMPLETE = "incomplete"
_HOME_LABEL = "porteira_home"


@dataclass(frozen=True)
class RawTables:
    settings: Settings
    bigquery: BigQuery
    home_id: str

    def outdated(self, manifest: Manifest, *, replace: bool) -> list[str]:
        """Return the tables to send or to drop. Raise if one is not this dataset's to replace."""
        sent = self._sent_fingerprints(manifest)
        names = []
        for name in sorted({*manifest.tables, *sent}):
            table = self._own_table(name)
            is_stored = table is not None and table.table_type == "TABLE"
            landed = manifest.tables.get(name)
            if (
                landed
                and sent.get(name) == manifest.fingerprint(name)
                and is_stored == bool(landed.parts)
            ):
                continue
            if (
                table
                and table.labels.get(_HOME_LABEL, self.home_id) != self.home_id
                and not replace
            ):
                raise PorteiraError(
                    f"{self._id(name)} was sent from another PORTEIRA_HOME, and may hold rows that "
                    "this one lacks. Land in that home, or delete the table if it should go."
                )
            names.append(name)
        return names

    def send(self, manifest: Manifest, names: list[str], scratch: Path) -> None:
        """Replace no table until all of them have arrived whole."""
        with ExitStack() as cleanup:
            arrived = {
                name: cleanup.enter_context(self._incoming(manifest, name, scratch / name))
                for name in names
                if name in manifest.tables and manifest.tables[name].parts
            }
            # BigQuery replaces one table at a time, and no build may read a mix of old and new.
            self._record(manifest, complete=False)
            for name in names:
                self._replace(name, arrived.get(name))
            self._record(manifest, complete=True)

    def _sent_fingerprints(self, manifest: Manifest) -> dict[str, str]:
        if self._own_table("landings") is None:
            self.bigquery.client.create_dataset(self._dataset(), exists_ok=True)
            self._create("landings", [SchemaField(*column) for column in _LANDINGS.items()])
        query = f"select table_name, dataset, fingerprint from `{self._id('landings')}`"
        rows = list(self.bigquery.query(query).result())
        for name, dataset, _ in rows:
            if name in manifest.tables and dataset != manifest.dataset:
                raise PorteiraError(
                    f"{self._id(name)} already stands for {dataset}, "
                    f"so {manifest.dataset} cannot replace it."
                )
        return {name: sent for name, dataset, sent in rows if dataset == manifest.dataset}

    @contextmanager
    def _incoming(self, manifest: Manifest, name: str, folder: Path) -> Iterator[Table]:
        landed, incoming = manifest.tables[name], f"{name}__sending_{self.home_id}"
        with scratch_connection(self.settings) as connection:
            query = RawStore(self.settings.home).query(manifest.dataset, landed)
            schema = write_parquet(connection, query, folder)
        self._drop(incoming)
        table = self._create(incoming, schema)
        try:
            load_parquet(self.bigquery, folder, self._id(incoming), schema)
            require_loaded(self.bigquery, self._id(incoming), name, landed.rows, schema)
            shutil.rmtree(folder)
            yield table
        finally:
            with suppress(GoogleAPIError):
                self._drop(incoming)

    def _replace(self, name: str, incoming: Table | None) -> None:
        """Replace a raw table, or drop one with no rows, for which dbt makes a placeholder."""
        table = self._own_table(name)
        if incoming is None or table is None or table.table_type != "TABLE":
            self._drop(name)
            if incoming is None:
                return
            self._create(name, incoming.schema)
        config = CopyJobConfig(
            create_disposition="CREATE_NEVER", write_disposition="WRITE_TRUNCATE"
        )
        self.bigquery.client.copy_table(incoming, self._id(name), job_config=config).result()
        self.bigquery.client.update_table(self._labelled(name, []), ["labels"])

    def _record(self, manifest: Manifest, *, complete: bool) -> None:
        """Write the dataset's rows of `landings`, in one statement so that they change together."""
        landings = f"`{self._id('landings')}`"
        rows = [
            {
                "name": name,
                "fingerprint": manifest.fingerprint(name) if complete else _INCOMPLETE,
                "rows": table.rows,
            }
            for name, table in manifest.tables.items()
        ]
        gone = "delete" if complete else f"update set fingerprint = '{_INCOMPLETE}'"
        merge = f"""
            merge into {landings} as sent
            using (
                select
                    json_value(item, '$.name') as table_name,
                    json_value(item, '$.fingerprint') as fingerprint,
                    cast(json_value(item, '$.rows') as int64) as row_count
                from unnest($items) as item
            ) as landed on sent.table_name = landed.table_name
            when matched then update set
                fingerprint = landed.fingerprint, row_count = landed.row_count,
                landed_at = $landed_at, notes = $notes
            when not matched then insert ({", ".join(_LANDINGS)}) values (
                landed.table_name, $dataset, landed.fingerprint, landed.row_count,
                $landed_at, $notes
            )
            when not matched by source and sent.dataset = $dataset then {gone}
        """
        values = {
            "items": list(map(json.dumps, rows)),
            "dataset": manifest.dataset,
            "landed_at": datetime.fromisoformat(manifest.landed_at),
            "notes": json.dumps(manifest.notes),
        }
        self.bigquery.query(merge, values).result()

    def _own_table(self, name: str) -> Table | None:
        table = self.bigquery.find(self._id(name))
        if table is not None and not OWNER_LABEL.items() <= table.labels.items():
            raise PorteiraError(
                f"{self._id(name)} exists, and Porteira did not create it. "
                "Move it, or set another PORTEIRA_BIGQUERY_PREFIX."
            )
        return table

    def _create(self, name: str, schema: list[SchemaField]) -> Table:
        return self.bigquery.client.create_table(self._labelled(name, schema))

    def _drop(self, name: str) -> None:
        if self._own_table(name):
            self.bigquery.client.delete_table(self._id(name), not_found_ok=True)

    def _labelled(self, name: str, schema: list[SchemaField]) -> Table:
        table = Table(self._id(name), schema)
        table.labels = {**OWNER_LABEL, _HOME_LABEL: self.home_id}
        return table

    def _dataset(self) -> Dataset:
        dataset = Dataset(self.bigquery.dataset_id("raw"))
        dataset.location = self.bigquery.settings.location
        return dataset

    def _id(self, name: str) -> str:
        return self.bigquery.table_id("raw", name)
