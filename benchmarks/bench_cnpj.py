"""`porteira land cnpj` and `porteira run cnpj`, beside a bare unzip, transcode and copy."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Figure, measure, porteira
from porteira.sample.registry import RELEASES, write_registry
from porteira.sample.world import World

COMPANIES = 6_000_000

_BARE = """
import sys, zipfile, duckdb
from pathlib import Path

zips, out = map(Path, sys.argv[1:])
out.mkdir()
for path in sorted(zips.glob("*.zip")):
    with zipfile.ZipFile(path) as archive, open(out / "text.csv", "wb") as text:
        with archive.open(archive.namelist()[0]) as entry:
            while block := entry.read(1 << 22):
                text.write(block.decode("latin-1").encode())
    duckdb.execute(f'''
        copy (
            from read_csv(
                '{out}/text.csv', header = false, delim = ';', quote = '"', escape = '"',
                all_varchar = true
            )
        ) to '{out}/{path.stem}.parquet' (compression zstd)
    ''')
"""


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    release = invent_release(folder / "full", COMPANIES * scale, seed)
    bare = measure([sys.executable, "-c", _BARE, release, folder / "bare"])
    shutil.rmtree(folder / "bare")
    yield Figure("bare unzip, transcode and copy to Parquet", bare.seconds, "s")

    landing = porteira(folder / "landed", "land", "cnpj", "--from", release)
    shutil.rmtree(folder / "landed")
    yield Figure("porteira land cnpj", landing.seconds, "s")
    yield Figure("  against bare", landing.seconds / bare.seconds, "x", at_most=1.2)
    yield Figure("  peak memory", landing.peak_gb, "GB", at_most=2)

    whole = porteira(folder / "home", "run", "cnpj", "--from", release)
    yield Figure("porteira run cnpj, in a new home", whole.seconds, "s")
    yield Figure("  against bare", whole.seconds / bare.seconds, "x", at_most=2)
    yield Figure("  peak memory", whole.peak_gb, "GB")
    shutil.rmtree(folder / "home")

    tight = porteira(folder / "home", "run", "cnpj", "--from", release, PORTEIRA_MEMORY_LIMIT="2GB")
    yield Figure("the same with PORTEIRA_MEMORY_LIMIT=2GB", tight.seconds, "s")
    yield Figure("  peak memory", tight.peak_gb, "GB")


def invent_release(folder: Path, companies: float, seed: int) -> Path:
    [release] = write_registry(folder, int(companies), World(seed=seed), RELEASES[-1:])
    return release
