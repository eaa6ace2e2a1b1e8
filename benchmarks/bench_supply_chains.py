"""The supply-chain tables beside the vintage that they read, then `trace` and a plant's report.

Scale 1 is 3 million permits, and 13.7 the full 41 million. The files are deleted as they land.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import duckdb

from benchmarks.bench_full_size import land_in_slices
from benchmarks.measure import Figure, Usage, porteira
from benchmarks.permit_files import VINTAGE
from porteira.sample.lists import farms, layouts
from porteira.sample.lists.cast import cast_from
from porteira.sample.lists.folders import write_files
from porteira.sample.permits import PermitSample
from porteira.sample.world import PLANT, World, create_world

PERMITS = 3_000_000
FULL_SIZE = 41_000_000
# The historical source and the download overlap, and hold 1.7 times the sample's size together.
PERMITS_PER_SAMPLED = 1.7
OWNERS_PER_EMBARGO = 30
# The invented farms share a few names. If every embargo gave one, then at full size each farm
# would have several namesakes under embargo in its own municipality.
EMBARGOES_WITH_A_FARM = 700
BUILD = ("dbt", "build", "--exclude-resource-type", "unit_test", "--select")


@dataclass(frozen=True)
class Built:
    home: Path
    vintage: Usage
    chains: Usage
    permits: int
    rows: int


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    full = _build(folder / "full", round(PERMITS * scale), seed)
    yield Figure("permits", full.permits, "rows")
    yield Figure("the vintage builds in", full.vintage.seconds, "s")
    yield Figure("tag:supply_chains builds in", full.chains.seconds, "s")
    ratio = full.chains.seconds / full.vintage.seconds
    yield Figure("tag:supply_chains / the vintage", ratio, "x")
    minutes = full.chains.seconds / 60 * FULL_SIZE / full.permits
    yield Figure("tag:supply_chains, in proportion for 41 million", minutes, "min", at_most=8)
    yield Figure("tag:supply_chains, peak memory", full.chains.peak_gb, "GB")

    # The planted plant is also the one with the most suppliers.
    trace = ("trace", PLANT.tax_number, "--depth", "3")
    seconds = median(porteira(full.home, *trace).seconds for _ in range(3))
    yield Figure("trace --depth 3, largest plant, all years (median of 3)", seconds, "s", at_most=3)
    seconds = porteira(full.home, *trace, "--year", "2022", "--format", "json").seconds
    yield Figure("every supplier of one year, as JSON", seconds, "s")
    if scale <= 1:
        seconds = porteira(full.home, *trace, "--format", "json").seconds
        yield Figure("every supplier of all years, as JSON", seconds, "s")
    seconds = porteira(full.home, "report", "plant", PLANT.tax_number).seconds
    yield Figure("report plant, largest plant, all years", seconds, "s", at_most=5)
    for view in ("suppliers", "supply_sheds"):
        count = f"select count(*), sum(hash({view})) from supply_chains.{view}"
        of_plant = f"{count} where plant_tax_number = '{PLANT.tax_number}'"
        yield Figure(f"{view}, largest plant", porteira(full.home, "sql", of_plant).seconds, "s")
    seconds = porteira(full.home, "report", "vintage", VINTAGE).seconds
    yield Figure("report vintage, with none before it", seconds, "s", at_most=10)

    tenth = _build(folder / "tenth", round(PERMITS * scale / 10), seed)
    growth = full.rows / tenth.rows
    yield Figure("rows written, against a tenth of the permits", growth, "x")
    slowdown = full.chains.seconds / tenth.chains.seconds
    yield Figure("build time, against a tenth of the permits", slowdown, "x", at_most=growth)


def _build(folder: Path, permits: int, seed: int) -> Built:
    home = folder / "home"
    sample = PermitSample.realistic(round(permits / PERMITS_PER_SAMPLED), seed)
    land_in_slices(folder, home, sample)
    porteira(home, "run", "ibama_embargoes", "--from", _write_embargoes(folder, sample.world))
    vintage = porteira(home, *BUILD, f"tag:gta_{VINTAGE}")
    porteira(home, *BUILD, "+tag:supply_chains", "--exclude", "tag:supply_chains", "tag:gtas")
    chains = porteira(home, *BUILD, "tag:supply_chains")
    with duckdb.connect(home / "porteira.duckdb", read_only=True) as warehouse:

        def count(table: str) -> int:
            return int(warehouse.execute(f"select count(*) from {table}").fetchall()[0][0])

        written = ("movements", "weighted_links", "exposures", "leads")
        rows = sum(count(f"supply_chains.{table}") for table in written)
        return Built(home, vintage, chains, count(f"gtas.gtas_consolidated_{VINTAGE}"), rows)


def _write_embargoes(folder: Path, world: World) -> Path:
    with duckdb.connect() as connection:
        create_world(connection, world)
        owners = cast_from(connection).person_farms[::OWNERS_PER_EMBARGO]
    rows = [farms.embargo(n, farm, f"{2010 + n % 16}-06-15") for n, farm in enumerate(owners)]
    rows[EMBARGOES_WITH_A_FARM:] = [
        {**row, "NOME_IMOVEL": ""} for row in rows[EMBARGOES_WITH_A_FARM:]
    ]
    return write_files(folder / "embargoes", layouts.EMBARGOES.file(rows))
