"""Publishes warehouse tables as Parquet: to S3 and Glue for Athena, or to a plain folder."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import pyarrow as pa

from porteira.builds.ledger import require_current
from porteira.builds.models import Model, all_models, select_models
from porteira.builds.vintages import require_vintage
from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.scratch import ScratchFolder
from porteira.core.settings import Settings
from porteira.export.folder import replacing_folder, require_replaceable
from porteira.export.parquet_files import YEAR, Extent, measure_table, write_files
from porteira.export.s3_exports import S3Exports
from porteira.remote.glue import Glue
from porteira.remote.glue_table import GlueTable
from porteira.remote.store import open_store
from porteira.warehouse.reader import Warehouse, open_warehouse
from porteira.warehouse.runs import recorded_run

# Each row is read once, so more would only fill with blocks that are not needed again.
_MEMORY_LIMIT = "500MB"
_CONSOLIDATED = "gtas_consolidated_"


@dataclass(frozen=True)
class ExportOptions:
    database: str = "gta"
    dry_run: bool = False
    update: bool = False


@dataclass(frozen=True)
class Export:
    model: str
    extent: Extent
    location: str
    glue_table: str | None


def choose_models(settings: Settings, vintage: str | None, selectors: Sequence[str]) -> list[Model]:
    """Return a vintage's consolidated table, the models that selectors name, or both."""
    if not vintage and not selectors:
        raise PorteiraError("Say what to export: --vintage 2026_09, or --select MODEL.")
    chosen = []
    if vintage:
        require_vintage(settings.project, vintage)
        chosen += [each for each in all_models(settings) if each.name == _CONSOLIDATED + vintage]
    if selectors:
        chosen += [each for each in select_models(settings, selectors) if each not in chosen]
    if stored := [each for each in chosen if each.materialized != "ephemeral"]:
        return stored
    raise PorteiraError("None of those models is stored as a table or a view.")


class FolderDestination:
    def __init__(self, root: Path) -> None:
        self._root = root

    def check(self, model: Model) -> tuple[str, str | None]:
        require_replaceable(self._root / _subfolder(model))
        return str(self._root / _subfolder(model)), None

    def publish(self, source: Warehouse, model: Model, extent: Extent) -> None:
        with replacing_folder(self._root / _subfolder(model)) as folder:
            write_files(source, model, extent, folder)


class AthenaDestination:
    def __init__(self, home: Path, url: str, options: ExportOptions) -> None:
        self._home = home
        self._url = url.rstrip("/")
        self._options = options
        self._glue = Glue(options.database)
        self._exports: dict[str, S3Exports] = {}

    def check(self, model: Model) -> tuple[str, str | None]:
        store = open_store(f"{self._url}/{_subfolder(model)}")
        exports = self._exports[model.name] = S3Exports(store, self._glue.database)
        exports.require_reachable()
        changes = self._glue.changes_by_hand(_glue_name(model), update=self._options.update)
        if changes and self._options.dry_run:
            log(f"{changes}. It would be replaced.")
        return exports.store.location, f"{self._glue.database}.{_glue_name(model)}"

    def publish(self, source: Warehouse, model: Model, extent: Extent) -> None:
        exports, name = self._exports[model.name], _glue_name(model)
        with _export_folder(self._home, model) as folder:
            schema = write_files(source, model, extent, folder)
            location = exports.upload(folder)
            partitions = extent.rows if extent.is_partitioned else {}
            table = GlueTable(
                name=name,
                location=location,
                schema=schema,
                description=model.description,
                comments={
                    **model.column_descriptions,
                    YEAR: "The year of transport; 0 if unknown.",
                },
                partition_key=pa.field(YEAR, pa.int32()) if extent.is_partitioned else None,
                partitions={each.split("=")[1]: f"{location}{each}/" for each in partitions},
            )
            exports.remove_older_than(self._glue.register(table, update=self._options.update))


def export_tables(
    settings: Settings,
    vintage: str | None,
    selectors: Sequence[str],
    to: str,
    options: ExportOptions,
    *,
    private: Sequence[str] = (),
) -> list[Export]:
    """Export the chosen tables. All are checked, with their destinations, before any is written."""
    destination = _destination(settings.home, to, options)
    models = choose_models(settings, vintage, selectors)
    with open_warehouse(settings.with_default_memory_limit(_MEMORY_LIMIT)) as warehouse:
        require_current(warehouse, [model.name for model in models], settings.project)
        exports = [
            Export(model.name, measure_table(warehouse, model), *destination.check(model))
            for model in models
        ]
        _require_rows(exports, vintage)
        if options.dry_run:
            return exports
        for model, export in zip(models, exports, strict=True):
            parameters = {"to": export.location, "target": settings.target, **asdict(options)}
            with recorded_run(
                settings.home, "export", model.name, parameters, private=private
            ) as run:
                run.rows_in = export.extent.total
                destination.publish(warehouse, model, export.extent)
                run.rows_out = export.extent.total
    return exports


def _destination(
    home: Path, to: str, options: ExportOptions
) -> AthenaDestination | FolderDestination:
    if re.match(r"s3://[^/]", to):
        return AthenaDestination(home, to, options)
    if not to or re.match(r"\w{2,}:/", to):
        raise PorteiraError(f"--to takes a folder or s3://bucket/prefix, and not {to!r}.")
    return FolderDestination(Path(to).expanduser().resolve())


def _require_rows(exports: Sequence[Export], vintage: str | None) -> None:
    empty = [export.model for export in exports if not export.extent.total]
    if f"{_CONSOLIDATED}{vintage}" in empty:
        raise PorteiraError(
            f"Vintage {vintage} has no permits yet. Run: porteira gta land {vintage} PATH"
        )
    if len(empty) == len(exports):
        raise PorteiraError(f"There are no rows in {', '.join(empty)}, so nothing was exported.")


def _subfolder(model: Model) -> str:
    return model.name.removeprefix(_CONSOLIDATED)


def _glue_name(model: Model) -> str:
    return model.name.replace(_CONSOLIDATED, "gta_v").lower()


@contextmanager
def _export_folder(home: Path, model: Model) -> Iterator[Path]:
    """Yield a path for the table's files. One export of a table runs at a time."""
    lock = home / "tmp" / f"export-{model.name}.lock"
    busy = f"Another export of {model.name} is running. Wait for it to end."
    with files.exclusively(lock, busy), ScratchFolder(home) as scratch:
        yield scratch / "files"
