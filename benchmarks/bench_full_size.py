"""25 million historical records and 20 million downloaded permits, from landing to answers.

The files would take 60 GB, so each slice of them is written, scanned, landed and deleted.
"""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.bench_supply_chains import answer_figures, build_chains, count_permits
from benchmarks.measure import Figure, bare_scan, gigabytes, porteira
from benchmarks.permit_files import VINTAGE, change_some, write_in_slices
from porteira.sample.permits import PermitSample

HISTORICAL, DOWNLOADED, SHARED = 25_000_000, 20_000_000, 4_000_000
# At this size the busiest farm would otherwise sell to over 20,000 plants.
PLANTS_PER_FARM = 10


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    home, start = folder / "home", 1 - SHARED / HISTORICAL
    sample = replace(
        PermitSample.realistic(round(DOWNLOADED * scale), seed),
        permits=round(HISTORICAL * scale),
        plants_per_farm=PLANTS_PER_FARM,
        newest_stretch=(start, start + DOWNLOADED / HISTORICAL),
    )
    yield from _refresh(folder, home, sample, minutes=9 * scale)
    yield from _export(home, folder / "export")
    refetched = folder / "refetched" / "farms" / "gtas"
    refetched.mkdir(parents=True)
    for file in change_some(folder / VINTAGE):
        file.rename(refetched / file.name)
    for source in ("historical", VINTAGE):
        shutil.rmtree(folder / source)

    chains = build_chains(folder, sample.world)
    yield Figure("tag:supply_chains builds in", chains.seconds / 60, "min", at_most=8 * scale)
    yield Figure("  peak memory", chains.peak_gb, "GB")
    yield Figure("the home on disk, with those tables", gigabytes(home), "GB")
    yield from answer_figures(home)

    again = porteira(home, "gta", "land", VINTAGE, folder / "refetched")
    yield Figure("gta land of 100 files that were fetched again", again.seconds, "s")
    yield Figure("status", porteira(home, "status").seconds, "s", at_most=0.5)


def _refresh(folder: Path, home: Path, sample: PermitSample, minutes: float) -> Iterator[Figure]:
    size, scan, landings = 0, 0.0, []
    for each in write_in_slices(folder, sample):
        size += each.size
        scan += bare_scan(each.pattern, each.layout).seconds
        landings.append(porteira(home, "gta", "land", each.source, folder / each.source))
    land = sum(each.seconds for each in landings)
    yield Figure(f"bare DuckDB scan of {size / 1e9:.1f} GB", scan, "s")
    yield Figure(f"gta land, in {len(landings)} slices", land, "s")
    yield Figure("  peak memory", max(each.peak_gb for each in landings), "GB")

    build = porteira(home, "dbt", "build", "--select", f"tag:gta_{VINTAGE}")
    yield Figure(f"dbt build of {count_permits(home):,} consolidated rows", build.seconds, "s")
    yield Figure("  peak memory", build.peak_gb, "GB")
    yield Figure("land + build", (land + build.seconds) / 60, "min", at_most=minutes)
    yield Figure("  against the bare scan", (land + build.seconds) / scan, "x")
    yield Figure("the home on disk", gigabytes(home), "GB")


def _export(home: Path, folder: Path) -> Iterator[Figure]:
    export = porteira(home, "export", "athena", "--vintage", VINTAGE, "--to", folder)
    yield Figure(f"export athena, {gigabytes(folder):.1f} GB of Parquet", export.seconds, "s")
    yield Figure("  peak memory", export.peak_gb, "GB")
    shutil.rmtree(folder)
