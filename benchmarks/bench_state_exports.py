"""Landing and building a state's workbook against a bare reading of its cells."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Figure, measure, porteira
from benchmarks.permit_files import VINTAGE
from porteira.sample.state_export import write_state_export

_BARE_READ = (
    "import sys, python_calamine as calamine; "
    "calamine.load_workbook(sys.argv[1]).get_sheet_by_index(0).to_python()"
)


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    # About a year of Pará's permits.
    permits, home = round(700_000 * scale), folder / "home"
    [workbook] = write_state_export(folder / "invented", permits).iterdir()
    read = measure([sys.executable, "-c", _BARE_READ, workbook])
    porteira(home, "dbt", "parse")
    land = porteira(home, "gta", "land", VINTAGE, workbook)
    build = porteira(home, "dbt", "build", "--select", f"tag:gta_{VINTAGE}")
    yield Figure(f"bare reading of a workbook of {permits:,} permits", read.seconds, "s")
    yield Figure("gta land", land.seconds, "s")
    yield Figure("dbt build", build.seconds, "s")
    yield Figure("land / bare reading", land.seconds / read.seconds, "x")
    yield Figure("peak memory of landing", land.peak_gb, "GB")
    yield Figure("peak memory of building", build.peak_gb, "GB")
