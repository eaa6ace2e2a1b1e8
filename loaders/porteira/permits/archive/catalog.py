"""Shows the archive to Athena, where it lies."""

from pathlib import Path

import pyarrow as pa

from porteira.core.errors import PorteiraError
from porteira.permits.archive import layout
from porteira.permits.archive.parts import SCHEMA
from porteira.permits.archive.state import Stage, archive_step, dataset_states
from porteira.remote.glue import Glue
from porteira.remote.glue_table import GlueTable
from porteira.remote.store import Store

TABLE = "json_archive"
_COMMENTS = {
    "key": "The file's key, relative to the store.",
    "version_id": "The version that S3 gave it.",
    "last_modified": "When that version was stored.",
    "size": "The bytes of the whole file.",
    "etag": "The ETag that S3 gave it.",
    "sha256": "Of the whole file, in hexadecimal.",
    "is_valid_json": "Whether the whole file is strictly valid JSON in UTF-8.",
    "json_error": "Why it is not.",
    "chunk_index": "This row's place in the file, from 0.",
    "n_chunks": "How many rows the file has.",
    "content": "The exact bytes of this chunk. Read them with from_utf8.",
    "archived_at": "When the part was written.",
    "dataset": "The group of files, such as farms_gtas.",
}


def register_archive(home: Path, store: Store, database: str, *, update: bool) -> list[str]:
    """Register the table in Glue, with a partition for each dataset, and return their names."""
    if not store.location.startswith("s3://"):
        raise PorteiraError(f"Athena reads only from S3, and {store.location} is a folder.")
    glue = Glue(database)
    with archive_step(home, store, "register", {"database": database}) as (workspace, _):
        partitions = {}
        for state in dataset_states(workspace, ()):
            # Athena reads every part in a folder, with a manifest or without.
            if state.at(Stage.COPIED, Stage.FAILED):
                raise PorteiraError(
                    f"{state.dataset.name} has parts that are not verified. "
                    "Run: porteira archive verify"
                )
            if state.at(Stage.VERIFIED):
                partitions[state.dataset.name] = f"{store.location}/{state.dataset.folder('data')}"
        if not partitions:
            raise PorteiraError("Nothing has been archived yet. Run: porteira archive copy")
        table = GlueTable(
            name=TABLE,
            location=f"{store.location}/{layout.DATA}",
            schema=SCHEMA,
            description="The downloaded JSON files, byte for byte: a row per version and chunk.",
            comments=_COMMENTS,
            partition_key=pa.field("dataset", pa.string()),
            partitions=partitions,
        )
        glue.register(table, update=update)
        return list(partitions)
