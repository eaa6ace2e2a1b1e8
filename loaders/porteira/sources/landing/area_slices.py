"""Land is replaced an area at a time. A file of no stated area is a slice of its own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.settings import Settings
from porteira.sources.declarations import areas
from porteira.sources.declarations.parameters import Parameters
from porteira.sources.declarations.source import Source
from porteira.sources.landing.inputs import Input
from porteira.sources.landing.releases import Slice, origin_of, slice_name
from porteira.sources.landing.wholeness import OVERRULE
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.raw_store import RawStore, RawTable
from porteira.warehouse.sql_text import file_list, identifier


def with_areas(
    inputs: Sequence[Input], hashes: Mapping[Path, str], parameters: Parameters, *, is_fetched: bool
) -> list[Input]:
    """Give each file its area. A fetched file whose name has none is of the whole country."""
    given = areas.BRAZIL if is_fetched else areas.chosen_area(parameters.declared)
    return [
        replace(
            each,
            period=areas.area_in(each.member.path.name)
            or given
            or areas.NO_AREA + hashes[each.member.path][:12],
        )
        for each in inputs
    ]


def warn_of_partial_layer(layer: str, inputs: Sequence[Input]) -> None:
    if any(each.period not in (areas.BRAZIL, *areas.STATES) for each in inputs):
        log(
            f"These files of {layer} will show overlaps but clear no property, since part of any "
            "property may lie beyond them. If they hold all of a state, in every biome, load them "
            "again with --param state=PA, or state=all for Brazil."
        )


@dataclass(frozen=True)
class _Rows:
    """The landed rows of one area."""

    connection: DuckDBPyConnection
    area: str
    query: str

    def one(self, value: str) -> object:
        return self.connection.sql(f"select {value} from {self.query}").fetchall()[0][0]

    def count_missing_from(self, other: "_Rows") -> tuple[int, int]:
        """Return how many of these features the other lacks, and how many there are."""
        [(missing, total)] = self.connection.sql(
            f"select count(*) - count(other.feature), count(*) "
            f"from (select distinct feature from {self.query}) "
            f"left join (select distinct feature from {other.query}) as other using (feature)"
        ).fetchall()
        return missing, total

    @property
    def name(self) -> str:
        """The file's name, less the digits that date an edition."""
        return re.sub(r"\d+", "", str(self.one("min(source_file)")).lower())


def replaced_areas(
    home: Path, source: Source, folder: Path, landed: Mapping[str, RawTable], *, is_whole: bool
) -> dict[str, Slice]:
    """Return an empty slice for each other one that the rows landed in `folder` make obsolete.

    `is_whole` says that they are all of their areas, however much they differ from those held.
    """
    [table] = source.tables
    held = RawStore(home)
    manifest = held.manifest(source.name)
    before = manifest.tables.get(table.name, RawTable()) if manifest else RawTable()
    with scratch_connection(Settings(home, home)) as connection:
        new = list(_by_area(connection, source, folder, landed[table.name]))
        for rows in new if table.has_shapes else ():
            _require_within_state(rows)
        obsolete = [
            old.area
            for old in _by_area(connection, source, held.folder(source.name), before)
            if any(_replaces(rows, old, is_whole=is_whole) for rows in new)
            and old.area not in (rows.area for rows in new)
        ]
    return {slice_name(table.name, area): Slice(rows=0, digest="", files=[]) for area in obsolete}


def _by_area(
    connection: DuckDBPyConnection, source: Source, folder: Path, table: RawTable
) -> Iterator[_Rows]:
    assert source.land is not None
    feature = identifier(source.land.key)
    if source.tables[0].has_shapes:
        # DETER numbers each biome's alerts from 1, so an id alone does not tell a feature.
        feature = (
            f"concat_ws(' ', coalesce({feature}, md5(shape)), round(west, 1), round(south, 1))"
        )
    for area in sorted({origin_of(part.name)[1] for part in table.parts}):
        paths = [folder / part.name for part in table.parts if origin_of(part.name)[1] == area]
        parts = f"read_parquet({file_list(paths)}, union_by_name = true, hive_partitioning = false)"
        yield _Rows(connection, area, f"(select *, {feature} as feature from {parts})")


def _require_within_state(rows: _Rows) -> None:
    if state := areas.state_of(rows.area):
        west, south, east, north = areas.STATES[state].box
        is_near = f"east >= {west} and north >= {south} and west <= {east} and south <= {north}"
        if rows.one(f"bool_or({is_near})") is False:
            raise PorteiraError(f"No shape of these files is in {state}. Give their own area.")


def _replaces(new: _Rows, old: _Rows, *, is_whole: bool) -> bool:
    """An area replaces those within it. A file of no area is replaced by its next edition."""
    is_stated = not old.area.startswith(areas.NO_AREA)
    if is_stated and (is_whole or not areas.lies_within(old.area, new.area)):
        return areas.lies_within(old.area, new.area)
    missing, total = old.count_missing_from(new)
    is_mostly_repeated = 2 * missing <= total
    if not is_stated:
        is_next_edition = not missing or (is_mostly_repeated and new.name == old.name)
        if is_next_edition and missing:
            log(f"This replaces {old.one('min(source_file)')}, and drops {missing:,} of its rows.")
        return is_next_edition
    if not is_mostly_repeated:
        raise PorteiraError(
            f"These files would replace all that is loaded for {old.area}, and lack {missing:,} "
            f"of its {total:,} rows. Give all the area's files in one folder ({OVERRULE})."
        )
    return True
