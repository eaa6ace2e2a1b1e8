"""`porteira run cnpj` on a release as large as a real one, and on a tenth of it."""

import re
import shutil
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

from benchmarks.bench_cnpj import invent_release
from benchmarks.measure import Figure, Usage, gigabytes, porteira
from porteira.warehouse.raw_store import RawStore

# With their establishments and partners they make 224 million rows.
COMPANIES = 71_500_000


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    tenth = invent_release(folder / "tenth", COMPANIES * scale / 10, seed)
    whole = folder / "whole" / tenth.name
    whole.mkdir(parents=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(partial(_write_tenfold, whole), tenth.iterdir()))
    seconds = []
    for release in (tenth, whole):
        home = release.parent / "home"
        usage, most_disk = _run_watching_disk(home, release)
        seconds.append(usage.seconds)
        manifest = RawStore(home).manifest("cnpj")
        assert manifest is not None
        rows = sum(table.rows for table in manifest.tables.values())
        yield Figure(f"porteira run cnpj, {rows:,} rows", usage.seconds / 60, "min", at_most=15)
        yield Figure("  peak memory", usage.peak_gb, "GB")
        yield Figure("  the zips", gigabytes(release), "GB")
        yield Figure("  the home at its largest", most_disk, "GB")
        yield Figure("  the home at the end", gigabytes(home), "GB")
    yield Figure("time, against a tenth of the size", seconds[1] / seconds[0], "x", at_most=10)


def _write_tenfold(folder: Path, archive: Path) -> None:
    """Each row once with each first digit of its root, which is far quicker than inventing more.

    The other seven digits already tell the invented companies apart.
    """
    if not archive.name.startswith(("Empresas", "Estabelecimentos", "Socios", "Simples")):
        shutil.copy(archive, folder)
        return
    with (
        zipfile.ZipFile(archive) as source,
        zipfile.ZipFile(folder / archive.name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
        source.open(source.namelist()[0]) as rows,
        copy.open(source.namelist()[0], "w", force_zip64=True) as more_rows,
    ):
        while block := rows.read(1 << 22) + rows.readline():
            pieces = re.split(rb'\n"\d', b"\n" + block)
            for digit in range(10):
                more_rows.write((b'\n"%d' % digit).join(pieces)[1:])


def _run_watching_disk(home: Path, release: Path) -> tuple[Usage, float]:
    most = 0.0
    with ThreadPoolExecutor() as pool:
        running = pool.submit(porteira, home, "run", "cnpj", "--from", release)
        while not wait([running], timeout=2).done:
            most = max(most, gigabytes(home))
    return running.result(), max(most, gigabytes(home))
