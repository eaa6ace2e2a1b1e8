"""Archiving's memory on the largest file, and how parallel it is on a far bucket's small ones."""

from collections.abc import Iterator
from pathlib import Path

import boto3

from benchmarks.far_s3 import BUCKET, SECONDS_PER_CALL, far_s3
from benchmarks.measure import Figure, porteira
from benchmarks.permit_files import VINTAGE, write_large_array
from porteira.core.threads import in_parallel
from porteira.sample.permits import PermitSample, write_permits

STEPS = ("plan", "copy", "verify")


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    sample = PermitSample.realistic(round(300_000 * scale), seed)
    download = write_permits(folder / "invented", sample, [VINTAGE])[VINTAGE]
    small = [file for file in download.glob("farms/gtas/*") if file.stat().st_size < 30_000]
    yield from _far_bucket(folder, download, sorted(small)[: max(200, round(2000 * scale))])

    size = round(1.5e9 * scale)
    write_large_array(download / "slaughterhouses/gtas/00000000xxxxxx.json", download, size)
    steps = [porteira(folder / "home", "archive", step, "--store", download) for step in STEPS]
    seconds, peak = sum(each.seconds for each in steps), max(each.peak_gb for each in steps)
    yield Figure(f"plan, copy and verify a folder with a {size / 1e9:.2f} GB file", seconds, "s")
    yield Figure("their peak memory", peak, "GB", at_most=2)


def _far_bucket(folder: Path, download: Path, files: list[Path]) -> Iterator[Figure]:
    store = f"s3://{BUCKET}"
    with far_s3() as aws:
        key = aws["AWS_ACCESS_KEY_ID"]
        session = boto3.Session(key, key, region_name=aws["AWS_DEFAULT_REGION"])
        s3 = session.client("s3", endpoint_url=aws["AWS_ENDPOINT_URL"])

        def upload(file: Path) -> None:
            s3.put_object(
                Bucket=BUCKET, Key=str(file.relative_to(download)), Body=file.read_bytes()
            )

        count = len(list(in_parallel(upload, files, workers=10)))
        yield Figure(f"one call each for {count:,} objects, in turn", count * SECONDS_PER_CALL, "s")
        land = ("gta", "land", VINTAGE, store, "--fresh")
        commands = {
            "gta land from the bucket": land,
            **{f"archive {step}": ("archive", step) for step in STEPS},
            "archive delete": ("archive", "delete", "--execute"),
            "gta land from the archive": land,
        }
        for name, command in commands.items():
            usage = porteira(folder / "far", *command, PORTEIRA_GTA_STORE=store, **aws)
            yield Figure(name, usage.seconds, "s")
