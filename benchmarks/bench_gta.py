"""Landing and building a vintage against a bare scan of its files."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Figure, bare_scan, porteira
from benchmarks.permit_files import VINTAGE, change_some
from porteira.sample.permits import PermitSample, write_permits

MEMORY_GB = 4


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    sample = PermitSample.realistic(round(3_000_000 * scale), seed)
    download = write_permits(folder / "invented", sample, [VINTAGE])[VINTAGE]
    yield from _refresh(folder / "home", download)
    yield from _landing_again(folder / "home", download)


def _refresh(home: Path, download: Path) -> Iterator[Figure]:
    sizes = [file.stat().st_size for file in download.glob("*/gtas/*.json")]
    # The first scan may be the only step that has to wait for the disk.
    scan = min(bare_scan(download / "*/gtas/*.json").seconds for _ in range(2))
    parse = porteira(home, "dbt", "parse")
    land = porteira(home, "gta", "land", VINTAGE, download)
    build = porteira(home, "dbt", "build", "--select", f"tag:gta_{VINTAGE}")
    yield Figure(f"bare DuckDB scan of {len(sizes):,} files, {sum(sizes) / 1e9:.1f} GB", scan, "s")
    yield Figure("gta land", land.seconds, "s")
    yield Figure("dbt build", build.seconds, "s")
    yield Figure("dbt's first parse of the project, not counted", parse.seconds, "s")
    yield Figure("land / bare scan", land.seconds / scan, "x")
    yield Figure(
        "(land + build) / bare scan", (land.seconds + build.seconds) / scan, "x", at_most=2.5
    )
    yield Figure("peak memory of landing", land.peak_gb, "GB", at_most=MEMORY_GB)
    yield Figure("peak memory of building", build.peak_gb, "GB", at_most=MEMORY_GB)


def _landing_again(home: Path, download: Path) -> Iterator[Figure]:
    change_some(download)
    again = porteira(home, "gta", "land", VINTAGE, download)
    yield Figure("gta land again, after 100 files changed", again.seconds, "s")
