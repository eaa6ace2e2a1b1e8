"""The supply-chain tables beside the vintage that they read, then the questions that read them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import duckdb

from benchmarks.measure import Figure, Usage, porteira
from benchmarks.permit_files import VINTAGE, write_in_slices
from benchmarks.questions import question_figures
from porteira.sample.lists import farms, layouts
from porteira.sample.lists.cast import cast_from
from porteira.sample.lists.folders import write_files
from porteira.sample.permits import PermitSample
from porteira.sample.world import PLANT, World, create_world

PERMITS = 3_000_000
# The historical source and the download overlap, and hold 1.7 times the sample's size together.
PERMITS_PER_SAMPLED = 1.7
OWNERS_PER_EMBARGO = 30
# The invented farms share a few names. If every embargo gave one, then at full size each farm
# would have several namesakes under embargo in its own municipality.
EMBARGOES_WITH_A_FARM = 700
BUILD = ("dbt", "build", "--exclude-resource-type", "unit_test", "--select")


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    home = folder / "home"
    sample = PermitSample.realistic(round(PERMITS * scale / PERMITS_PER_SAMPLED), seed)
    for each in write_in_slices(folder, sample):
        porteira(home, "gta", "land", each.source, folder / each.source)
    vintage = porteira(home, *BUILD, f"tag:gta_{VINTAGE}")
    chains = build_chains(folder, sample.world)
    yield Figure("permits", count_permits(home), "rows")
    yield Figure("the vintage builds in", vintage.seconds, "s")
    yield Figure("tag:supply_chains builds in", chains.seconds, "s")
    yield Figure("  against the vintage", chains.seconds / vintage.seconds, "x")
    yield Figure("  peak memory", chains.peak_gb, "GB")
    yield from answer_figures(home)


def build_chains(folder: Path, world: World) -> Usage:
    """Embargo some of the world's farms, and build the chains of the home in `folder`."""
    home = folder / "home"
    porteira(home, "run", "ibama_embargoes", "--from", _write_embargoes(folder, world))
    porteira(home, *BUILD, "+tag:supply_chains", "--exclude", "tag:supply_chains+")
    return porteira(home, *BUILD, "+tag:supply_chains")


def count_permits(home: Path) -> int:
    with duckdb.connect(home / "porteira.duckdb", read_only=True) as warehouse:
        counted = warehouse.execute(f"select count(*) from gtas.gtas_consolidated_{VINTAGE}")
        return int(counted.fetchall()[0][0])


def answer_figures(home: Path) -> Iterator[Figure]:
    # The planted plant is also the one with the most suppliers.
    trace = ("trace", PLANT.tax_number, "--depth", "3")
    yield from _first_and_again("trace --depth 3, largest plant, all years", home, trace, 3)
    seconds = porteira(home, *trace, "--year", "2022", "--format", "json").seconds
    yield Figure("every supplier of one year, as JSON", seconds, "s")
    report = ("report", "plant", PLANT.tax_number)
    yield from _first_and_again("report plant, largest plant, all years", home, report, 5)
    for view in ("suppliers", "supply_sheds"):
        count = f"select count(*), sum(hash({view})) from supply_chains.{view}"
        of_plant = f"{count} where plant_tax_number = '{PLANT.tax_number}'"
        yield Figure(f"{view}, largest plant", porteira(home, "sql", of_plant).seconds, "s")
    seconds = porteira(home, "report", "vintage", VINTAGE).seconds
    yield Figure("report vintage, with none before it", seconds, "s", at_most=10)
    yield from question_figures(home)


def _first_and_again(name: str, home: Path, command: Sequence[str], aim: int) -> Iterator[Figure]:
    first = porteira(home, *command)
    yield Figure(name, first.seconds, "s", at_most=aim)
    yield Figure("  peak memory", first.peak_gb, "GB")
    yield Figure("  again, with the walk kept", porteira(home, *command).seconds, "s")


def _write_embargoes(folder: Path, world: World) -> Path:
    with duckdb.connect() as connection:
        create_world(connection, world)
        owners = cast_from(connection).person_farms[::OWNERS_PER_EMBARGO]
    rows = [farms.embargo(n, farm, f"{2010 + n % 16}-06-15") for n, farm in enumerate(owners)]
    rows[EMBARGOES_WITH_A_FARM:] = [
        {**row, "NOME_IMOVEL": ""} for row in rows[EMBARGOES_WITH_A_FARM:]
    ]
    return write_files(folder / "embargoes", layouts.EMBARGOES.file(rows))
