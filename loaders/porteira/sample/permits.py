"""Writes invented permits: the historical source, and three downloads in their real layout."""

import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from duckdb import DuckDBPyConnection

from porteira.core.progress import progress
from porteira.core.settings import Settings, shipped_project
from porteira.sample import permit_records
from porteira.sample.world import DEMO_WORLD, World, create_world
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.sql_text import literal


@dataclass(frozen=True)
class PermitSample:
    """The defaults are the demo's: small, and with every oddity."""

    permits: int = 3000
    """In the historical source, and about as many in the newest download."""
    world: World = DEMO_WORLD
    """Its farms set the number of files: about four for every five farms."""
    skew: float = 3
    """At 1 all plants, auctions and fattening farms are alike; above, a few take most cattle."""
    plants_per_farm: int | None = None
    """The most plants that one farm sells to. With None, each lot may go to any."""
    duplicates: float = 0.05
    """The share of permits with a third copy, beside the origin's and the destination's."""
    misspelt: float = 0.03
    oddities: float = 0.15
    summaries: bool = True
    newest_stretch: tuple[float, float] | None = None
    """Where the newest download starts and ends, if not where it does in the demo."""

    @classmethod
    def realistic(cls, permits: int, seed: int = 1) -> "PermitSample":
        """For benchmarks: 30 records a file, 1.2 kB a record, and few oddities."""
        world = World(farms=max(DEMO_WORLD.farms, permits // 12), seed=seed)
        return cls(permits, world, duplicates=0.01, misspelt=0.01, oddities=0.02, summaries=False)


@dataclass(frozen=True)
class _Source:
    """A stretch of the permits, which are numbered in time; 1 is the historical source's length."""

    start: float
    end: float
    fetched_at: datetime


_SOURCES = {
    "historical": _Source(0, 1, datetime(2021, 7, 1, tzinfo=UTC)),
    "2023": _Source(0.7, 1.3, datetime(2023, 9, 1, tzinfo=UTC)),
    "2025_02": _Source(0.7, 1.5, datetime(2025, 2, 10, tzinfo=UTC)),
    "2026_09": _Source(0.7, 1.7, datetime(2026, 9, 1, tzinfo=UTC)),
}
SOURCES = tuple(_SOURCES)
DEMO_SAMPLE = PermitSample()
_HISTORICAL_DAYS = 2700
_RECORDS_AT_ONCE = 300_000
_HISTORICAL_FILE_RECORDS = 1_000_000


def write_permits(
    folder: Path, sample: PermitSample = DEMO_SAMPLE, sources: Iterable[str] = SOURCES
) -> dict[str, Path]:
    """Write each source into `folder/<source>`, and return those folders by name."""
    return dict(write_in_parts(folder, sample, sources))


def write_in_parts(
    folder: Path, sample: PermitSample, sources: Iterable[str]
) -> Iterator[tuple[str, Path]]:
    """Pauses after each few hundred megabytes, with the source's name and folder."""
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=folder) as spills,
        scratch_connection(Settings(Path(spills), shipped_project())) as connection,
    ):
        create_world(connection, sample.world)
        connection.execute(permit_records.MACROS + _ENDS)
        for name in sources:
            (root := folder / name).mkdir(exist_ok=True)
            connection.execute(
                f"create or replace table movements as {movements_query(sample, name)}"
            )
            write = _write_historical if name == "historical" else _write_download
            for _ in write(connection, root, sample):
                yield name, root


_ENDS = """
    create table ends as
    select
        *,
        punctuated(tax_number) as punctuated,
        shouted(owner) as plain_owner,
        shouted(name) as plain_name,
        shouted(city) as plain_city,
        if(length(tax_number) = 14, tax_number[:8] || 'xxxxxx', tax_number) as file_id
    from world.establishments;

    create table owners as
    select
        owner_id,
        min(if(kind = 'plant', 'slaughterhouses', 'farms')) as org_folder,
        min(file_id) as file_id,
        count(*) as establishments
    from ends group by owner_id;
"""
_WITH_ENDS = """
    join ends as origin on origin.establishment_id = origin_id
    join ends as dest on dest.establishment_id = dest_id
"""


def movements_query(sample: PermitSample, name: str) -> str:
    """A lot of cattle moves three times: to a rearer or an auction, to fatten, and to a plant."""
    world, source = sample.world, _SOURCES[name]
    start, end = (name == SOURCES[-1] and sample.newest_stretch) or (source.start, source.end)
    farms = world.farms - 2  # The two planted farms trade only in the planted lots.
    most = sample.plants_per_farm
    sale = f"fattening * {most} + pick({most}, 58, lot)" if most else "lot"

    def skewed(size: int, salt: int, of: str = "lot") -> str:
        return f"floor({size} * pow(chance({salt}, {of}), {sample.skew}))::bigint"

    return f"""
        with lots as (
            select
                range as n,
                n // 3 as lot,
                n % 3 as leg,
                lot % {max(1, sample.permits // 30)} = 0 as is_planted,
                chance(40, lot) < 0.1 as is_auctioned,
                lot * 3 * {_HISTORICAL_DAYS} // {sample.permits} as last_day,
                30 + pick(if(is_planted, 30, 200), 45, lot) as stay,
                {skewed(farms, 41)} * 7919 % {farms} as fattening,
                [
                    2 + pick({farms}, 42, lot),
                    case
                        when is_planted then 0
                        when is_auctioned
                            then {world.farms + world.plants} + {skewed(world.auctions, 43)}
                        else 2 + (fattening + 1 + pick(40, 43, lot)) % {farms}
                    end,
                    if(is_planted, 1, 2 + fattening),
                    {world.farms} + if(is_planted, 0, {skewed(world.plants, 44, sale)})
                ] as stops
            from range({round(start * sample.permits)}, {round(end * sample.permits)})
        )
        select
            n,
            {literal(name)} as source,
            is_planted,
            stops[leg + 1] as origin_id,
            stops[leg + 2] as dest_id,
            date '2014-01-01' + case
                when leg = 2 then last_day
                -- Auctions are weekly, and the animals come the day before.
                when is_auctioned and not is_planted then (last_day - stay) // 7 * 7 - 1 + leg
                else last_day - (2 - leg) * stay
            end::int as day,
            case
                when leg = 2 then 'Abate'
                when leg = 1 then 'Engorda'
                when is_auctioned and not is_planted then 'Leilão'
                else 'Recria'
            end as purpose,
            if(leg = 0 and is_auctioned, 1, leg) + pick(2, 46, lot) as band,
            1 + pick(60, 47, lot) as head,
            greatest(0, pick(40, 48, lot) - 20) as more_head,
            if(
                not is_planted and chance(49, n) < {sample.oddities},
                pick({len(permit_records.DOWNLOAD_ODDITIES)}, 50, n),
                null
            ) as oddity
        from lots
        -- Every download misses a few permits that the others have.
        where is_planted or pick(100, 51 + {SOURCES.index(name)}, n) > 0
    """


def _write_historical(
    connection: DuckDBPyConnection, root: Path, sample: PermitSample
) -> Iterator[None]:
    modified = _SOURCES["historical"].fetched_at.timestamp()
    for number, first in enumerate(range(0, sample.permits, _HISTORICAL_FILE_RECORDS)):
        path = root / f"part-{number:03d}.jsonl"
        connection.execute(f"""
            copy (
                select {permit_records.historical_record()} from movements {_WITH_ENDS}
                where n between {first} and {first + _HISTORICAL_FILE_RECORDS - 1} order by n
            ) to {literal(path)} (format csv, header false, quote '', escape '', delimiter '\t')
        """)
        os.utime(path, (modified, modified))
        yield


def _write_download(
    connection: DuckDBPyConnection, root: Path, sample: PermitSample
) -> Iterator[None]:
    fetched_at = _SOURCES[root.name].fetched_at.timestamp()
    for org_folder in ("farms", "slaughterhouses"):
        for kind in ("gtas", "summaries") if sample.summaries else ("gtas",):
            (root / org_folder / kind).mkdir(parents=True, exist_ok=True)
        (root / org_folder / "missing_records.txt").write_text("00000000353\n")
        (root / org_folder / "failed_records.txt").write_text("")
    (root / "logs").mkdir(exist_ok=True)
    (root / "logs" / "download.log").write_text("Everything in this folder is invented.\n")

    turns = 2 * sample.permits // _RECORDS_AT_ONCE + 1
    connection.execute(f"""
        create or replace table copies as
        select movements.*, copy, owner_id, owner_id % {turns} as turn
        from movements
        cross join (values (0), (1), (2)) as copies (copy)
        join ends on establishment_id = if(copy = 1, dest_id, origin_id)
        where copy < 2 or chance(56, n) < {sample.duplicates}
        order by turn
    """)
    files = f"""
        select org_folder, file_id, establishments, pick(700000, 57, owner_id), records
        from owners
        left join (
            select copies.owner_id, encode(string_agg(
                {permit_records.download_record(sample.misspelt)}, ',' order by n, copy
            )) as records
            from copies {_WITH_ENDS} where turn = $turn group by all
        ) using (owner_id)
        where owner_id % {turns} = $turn
    """
    with progress(f"Inventing {root.name}", turns, "parts") as advance:
        for turn in range(turns):
            connection.execute(files, {"turn": turn})
            while rows := connection.fetchmany(1000):
                for org_folder, file_id, establishments, delay, records in rows:
                    contents = {"gtas": b"[%b]" % (records or b"")}
                    if sample.summaries:
                        summary = {"id": file_id, "imoveis": establishments, "embargos": []}
                        contents["summaries"] = json.dumps(summary).encode()
                    for kind, content in contents.items():
                        path = root / org_folder / kind / f"{file_id}.json"
                        path.write_bytes(content)
                        os.utime(path, (fetched_at + delay, fetched_at + delay))
            advance(1)
            yield
