"""A whole refresh: 25 million historical records and 20 million downloaded permits, and a tenth.

The files would take 60 GB, so each slice of them is written, scanned, landed and deleted.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from benchmarks.measure import Figure, Usage, bare_scan, gigabytes, porteira
from benchmarks.permit_files import VINTAGE, change_some
from porteira.core.settings import Settings, shipped_project
from porteira.sample.permits import PermitSample, write_in_parts
from porteira.warehouse.duck import open_duckdb

HISTORICAL, DOWNLOADED, SHARED = 25_000_000, 20_000_000, 4_000_000
MEMORY_GB = 8
# Each source's files, their layout, and how many of the sample's parts make about 5 GB.
_SLICING = {
    "historical": ("*.jsonl", "newline_delimited", 7),
    VINTAGE: ("*/gtas/*.json", "array", 20),
}


@dataclass
class SlicedLanding:
    size: int = 0
    scan_seconds: float = 0
    slices: list[Usage] = field(default_factory=list)


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    totals: list[float] = []
    for name, share in (("tenth", scale / 10), ("whole", scale)):
        yield from _refresh(folder / name, share, seed, totals)
    yield Figure("time, against a tenth of the size", totals[1] / totals[0], "x", at_most=10)


def _refresh(folder: Path, scale: float, seed: int, totals: list[float]) -> Iterator[Figure]:
    home, start = folder / "home", 1 - SHARED / HISTORICAL
    sample = replace(
        PermitSample.realistic(round(DOWNLOADED * scale), seed),
        permits=round(HISTORICAL * scale),
        newest_stretch=(start, start + DOWNLOADED / HISTORICAL),
    )
    landing = land_in_slices(folder, home, sample)
    land = sum(each.seconds for each in landing.slices)
    yield Figure(f"bare DuckDB scan of {landing.size / 1e9:.1f} GB", landing.scan_seconds, "s")
    yield Figure(f"gta land, in {len(landing.slices)} slices", land, "s")
    peak = max(each.peak_gb for each in landing.slices)
    yield Figure("  peak memory", peak, "GB", at_most=MEMORY_GB)

    build = porteira(home, "dbt", "build", "--select", f"tag:gta_{VINTAGE}")
    with open_duckdb(Settings(home, shipped_project())) as warehouse:
        [(rows,)] = warehouse.rows(f"select count(*) from gtas.gtas_consolidated_{VINTAGE}")
    totals.append(land + build.seconds)
    yield Figure(f"dbt build of {rows:,} consolidated rows", build.seconds, "s")
    yield Figure("  peak memory", build.peak_gb, "GB", at_most=MEMORY_GB)
    yield Figure("land + build", totals[-1] / 60, "min", at_most=9)
    yield Figure("  against the bare scan", totals[-1] / landing.scan_seconds, "x")
    yield Figure("the home on disk", gigabytes(home), "GB")

    refetched = folder / "refetched" / "farms" / "gtas"
    refetched.mkdir(parents=True)
    for file in change_some(folder / VINTAGE):
        file.rename(refetched / file.name)
    again = porteira(home, "gta", "land", VINTAGE, folder / "refetched")
    yield Figure("gta land of 100 files that were fetched again", again.seconds, "s")
    yield Figure("status", porteira(home, "status").seconds, "s", at_most=0.5)


def land_in_slices(folder: Path, home: Path, sample: PermitSample) -> SlicedLanding:
    """Write, scan and land the sample slice by slice. The last slice of each source stays."""
    landing = SlicedLanding()
    for name, (pattern, layout, parts_in_a_slice) in _SLICING.items():
        parts = write_in_parts(folder, sample, [name])
        landed: list[Path] = []
        while list(islice(parts, parts_in_a_slice)):
            for file in landed:
                file.unlink()
            landed = list((folder / name).glob(pattern))
            landing.size += sum(file.stat().st_size for file in landed)
            landing.scan_seconds += bare_scan(folder / name / pattern, layout).seconds
            landing.slices.append(porteira(home, "gta", "land", name, folder / name))
    return landing
