"""Registers tables in the Glue Data Catalog, where Athena finds them."""

import dataclasses
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import tenacity

from porteira.core.errors import PorteiraError, require_extra
from porteira.core.progress import log
from porteira.remote.glue_table import GlueTable, changes_by_hand, location_of

# Glue's limits on the partitions in one call.
_MOST_WRITTEN = 100
_MOST_DELETED = 25
_ATTEMPTS = 4


class _PartitionError(PorteiraError):
    """Some partitions of a batch call failed. The call succeeds, so boto3 does not retry."""


class Glue:
    def __init__(self, database: str) -> None:
        if not re.fullmatch(r"[a-z0-9_]{1,255}", database):
            raise PorteiraError(
                f"{database!r} is no name for an Athena database. Use a-z, 0-9 and underscores."
            )
        require_extra("athena", "boto3")
        import boto3
        from botocore.config import Config

        self.database = database
        config = Config(retries={"mode": "standard", "max_attempts": 5}, connect_timeout=10)
        with _explaining():
            session = boto3.Session(region_name=os.environ.get("AWS_REGION"))
            self._client = session.client("glue", config=config)
            # A first call finds missing credentials before any long work.
            self._has_database()

    def changes_by_hand(self, name: str, *, update: bool) -> str | None:
        """Describe the changes made to a table since it was registered. Raise without `update`."""
        with _explaining():
            return self._judge(*self._registered(name), update)

    def register(self, table: GlueTable, *, update: bool = False) -> set[str]:
        """Make the table with these partitions and no others. Returns its former locations."""
        definition = table.table_input()
        with _explaining():
            existing, partitions = self._registered(table.name)
            if changes := self._judge(existing, partitions, update):
                log(f"{changes}. Replacing it.")
            if existing is None:
                self._create_database()
                self._client.create_table(DatabaseName=self.database, TableInput=definition)
            else:
                if _keys(existing) != _keys(definition):
                    # Glue will not change the keys under partitions that use them.
                    self._set_partitions(dataclasses.replace(table, partitions={}))
                self._client.update_table(DatabaseName=self.database, TableInput=definition)
            if table.partition_key:
                self._set_partitions(table)
        return set(map(location_of, [existing, *partitions])) if existing else set()

    def _judge(self, table: Any, partitions: list[Any], update: bool) -> str | None:
        if table is None or not (changes := changes_by_hand(table, partitions)):
            return None
        report = f"{self.database}.{table['Name']} is in Glue, and {'; '.join(changes)}"
        if not update:
            raise PorteiraError(f"{report}. To replace it, add --update.")
        return report

    def _registered(self, name: str) -> tuple[Any, list[Any]]:
        try:
            table = self._client.get_table(DatabaseName=self.database, Name=name)["Table"]
        except self._client.exceptions.EntityNotFoundException:
            return None, []
        return table, self._partitions(name) if table.get("PartitionKeys") else []

    def _partitions(self, name: str) -> list[Any]:
        pages = self._client.get_paginator("get_partitions").paginate(
            DatabaseName=self.database, TableName=name, ExcludeColumnSchema=True
        )
        return [partition for page in pages for partition in page["Partitions"]]

    def _has_database(self) -> bool:
        try:
            self._client.get_database(Name=self.database)
        except self._client.exceptions.EntityNotFoundException:
            return False
        return True

    def _create_database(self) -> None:
        # Asking first spares users of an existing database the right to create one.
        if not self._has_database():
            with suppress(self._client.exceptions.AlreadyExistsException):
                self._client.create_database(DatabaseInput={"Name": self.database})

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(_PartitionError),
        stop=tenacity.stop_after_attempt(_ATTEMPTS),
        wait=tenacity.wait_exponential(0.25),
        reraise=True,
    )
    def _set_partitions(self, table: GlueTable) -> None:
        """Make Glue's partitions equal the table's. Safe to repeat after a partial failure."""
        present = {tuple(each["Values"]) for each in self._partitions(table.name)}
        wanted = {(value,): table.partition_input(value) for value in table.partitions}
        stale = [{"Values": list(values)} for values in sorted(present - set(wanted))]
        moved = [
            {"PartitionValueList": list(values), "PartitionInput": wanted[values]}
            for values in sorted(present & set(wanted))
        ]
        new = [wanted[values] for values in sorted(set(wanted) - present)]
        glue, name = self._client, table.name
        self._in_batches(
            glue.batch_delete_partition, name, "PartitionsToDelete", stale, _MOST_DELETED
        )
        self._in_batches(glue.batch_update_partition, name, "Entries", moved, _MOST_WRITTEN)
        self._in_batches(
            glue.batch_create_partition, name, "PartitionInputList", new, _MOST_WRITTEN
        )

    def _in_batches(
        self, call: Callable[..., Any], table: str, argument: str, items: Sequence[Any], size: int
    ) -> None:
        for start in range(0, len(items), size):
            batch = {argument: items[start : start + size]}
            answer = call(DatabaseName=self.database, TableName=table, **batch)
            for error in answer.get("Errors", []):
                values = error.get("PartitionValues") or error.get("PartitionValueList", [])
                raise _PartitionError(
                    f"Glue refused partition {'/'.join(values)} of {self.database}.{table}: "
                    f"{error.get('ErrorDetail', {}).get('ErrorMessage')}. Some partitions may "
                    "still show the earlier files: run the command again."
                )


def _keys(table: Any) -> list[tuple[str, str]]:
    return [(key["Name"], key["Type"]) for key in table.get("PartitionKeys", [])]


@contextmanager
def _explaining() -> Iterator[None]:
    from botocore import exceptions

    try:
        yield
    except exceptions.NoCredentialsError:
        raise PorteiraError(
            "No AWS credentials were found. Set AWS_PROFILE, or run: aws configure"
        ) from None
    except exceptions.NoRegionError:
        raise PorteiraError("No AWS region is set. Set AWS_REGION to Athena's region.") from None
    except (exceptions.BotoCoreError, exceptions.ClientError) as error:
        raise PorteiraError(f"Glue failed: {error}") from None
