"""Reads the declarations from the project's YAML, without starting dbt."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from porteira.core.errors import PorteiraError
from porteira.sources.declarations.source import Source

_META_KEY = "porteira"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load_sources(project: Path) -> dict[str, Source]:
    """Every declared source, by name."""
    sources: dict[str, Source] = {}
    owners: dict[str, str] = {}
    models = [path.stem for path in project.glob("models/**/*.sql")]
    list_models = {path.stem for path in project.glob("models/lists/**/stg_*__entries.sql")}
    record_models = {p.stem for p in project.glob("models/public_records/**/stg_*__records.sql")}
    snapshots = [path.stem for path in project.glob("snapshots/**/*.sql")]
    for file in sorted(project.glob("models/**/*.y*ml")):
        for source in _declared_in(file):
            where = f"{file}: source {source.name}"
            if source.name in sources:
                raise PorteiraError(f"{where} is declared twice.")
            if not any(model.startswith(source.staging_prefix) for model in models):
                raise PorteiraError(
                    f"{where} needs a staging model, named {source.staging_prefix}<anything>."
                )
            if unknown := set(source.models) - {*models, *snapshots}:
                raise PorteiraError(f"{where}: builds: no model is named {min(unknown)}.")
            entries = f"{source.staging_prefix}entries"
            if (source.list is not None) != (entries in list_models):
                raise PorteiraError(
                    f"{where}: a list needs both the key `list` and a model {entries} "
                    "in a folder under models/lists."
                )
            records = f"{source.staging_prefix}records"
            if (source.records is not None) != (records in record_models):
                raise PorteiraError(
                    f"{where}: records need both the key `records` and a model {records} "
                    "in a folder under models/public_records."
                )
            for table in source.tables:
                if table.name in owners:
                    raise PorteiraError(
                        f"{where}: {owners[table.name]} already has a table named {table.name}."
                    )
                owners[table.name] = source.name
            sources[source.name] = source
    return dict(sorted(sources.items()))


def find_sources(project: Path, names: Sequence[str]) -> list[Source]:
    sources = load_sources(project)
    for name in names:
        if name not in sources:
            raise PorteiraError(f"No source is named {name!r}. There are: {', '.join(sources)}.")
    return [sources[name] for name in dict.fromkeys(names)]


def find_samples(project: Path) -> dict[str, Path]:
    """Return each source's invented files: the folder `sample` beside its declaration."""
    return {
        source.name: folder / source.name if (folder / source.name).is_dir() else folder
        for folder in sorted(project.glob("models/**/sample"))
        for file in sorted(folder.parent.glob("*.y*ml"))
        for source in _declared_in(file)
    }


def _declared_in(file: Path) -> Iterator[Source]:
    text = file.read_bytes()
    if f"{_META_KEY}:".encode() not in text:
        return
    try:
        for entry in (yaml.load(text, _Loader) or {}).get("sources") or ():
            if (declaration := _meta(entry)) is not None:
                yield _source(file, entry, declaration)
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise PorteiraError(f"{file} is not a list of dbt sources: {error}") from None


def _meta(entry: dict[str, Any]) -> Any:
    return ((entry.get("config") or {}).get("meta") or entry.get("meta") or {}).get(_META_KEY)


def _source(file: Path, entry: dict[str, Any], declaration: dict[str, Any]) -> Source:
    tables = [
        {
            **(_meta(table) or {}),
            "name": table.get("name"),
            "columns": [column.get("name") for column in table.get("columns") or ()],
        }
        for table in entry.get("tables") or ()
    ]
    about = {"name": entry.get("name"), "description": entry.get("description", "")}
    try:
        return Source.model_validate({**declaration, **about, "tables": tables})
    except ValidationError as error:
        mistakes = [
            f"{_key(mistake['loc'], tables)}: {mistake['msg'].removeprefix('Value error, ')}"
            for mistake in error.errors()
            # A list whose only item is wrong is also reported as too short.
            if mistake["type"] != "too_short" or error.error_count() == 1
        ]
        raise PorteiraError(f"{file}: source {about['name']}: {'; '.join(mistakes)}") from None


def _key(location: Sequence[int | str], tables: Sequence[dict[str, Any]]) -> str:
    match location:
        case ("tables", int(position), *rest):
            return ".".join(map(str, ["tables", tables[position]["name"], *rest]))
    return ".".join(map(str, location))
