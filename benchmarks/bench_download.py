"""Downloading against the API's own time, auditing against a bare scan, and their memory."""

import json
import shutil
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.far_s3 import BUCKET, far_s3
from benchmarks.measure import Figure, Usage, bare_scan, porteira
from benchmarks.permit_files import VINTAGE
from porteira.permits.api.tally import write_ids
from porteira.permits.downloads.layout import OrgType, progress_key
from porteira.permits.downloads.progress_file import Status, progress_line
from porteira.remote.store.local import LocalStore
from porteira.sample.permits import PermitSample, write_permits
from porteira.sample.stand_in import StandInApi

FARM = OrgType.FARM
# Two requests for each id, which takes the real API 0.27 s.
SECONDS_PER_REQUEST = 0.135


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    sample = PermitSample.realistic(round(1_000_000 * scale), seed)
    answers = write_permits(folder / "answers", sample, [VINTAGE])[VINTAGE]
    ids = {
        each: sorted(file.stem for file in (answers / each.permits).iterdir()) for each in OrgType
    }
    yield from _checking(folder, answers, ids)
    timed = ids[FARM][: max(8, round(600 * scale))]
    for org_id in timed:
        LocalStore(answers).write(FARM.summary_key(org_id), json.dumps({"id": org_id}).encode())
    yield from _downloading(folder, answers, timed)
    yield from _many_ids(folder, answers, timed[:8], round(3_000_000 * scale))
    yield from _large_body(folder, answers, timed[0], round(1.5e9 * scale))


def _id_file(path: Path, ids: Iterable[str]) -> Path:
    write_ids(path, ids)
    return path


def _gta(home: Path, command: str, *options: str | Path, **variables: str) -> Usage:
    """The store is a folder in the home, unless the variables name one."""
    variables = {"PORTEIRA_GTA_STORE": str(home / "store"), **variables}
    return porteira(home, "gta", command, VINTAGE, *options, **variables)


def _checking(folder: Path, answers: Path, ids: dict[OrgType, list[str]]) -> Iterator[Figure]:
    pattern = answers / "*/gtas/*.json"
    lists = [f"--{each}-ids={_id_file(folder / f'{each}.txt', ids[each])}" for each in OrgType]
    options = ["--verify-every-file", "--check", f"--store={answers}", *lists]
    # Either may have to wait for the disk, so they take turns and each keeps its best time.
    turns = [(bare_scan(pattern), _gta(folder / "checking", "audit", *options)) for _ in range(3)]
    scan, audit = (min(runs, key=lambda run: run.seconds) for runs in zip(*turns, strict=True))
    yield Figure(f"bare DuckDB scan of {sum(map(len, ids.values())):,} files", scan.seconds, "s")
    yield Figure("audit --verify-every-file", audit.seconds, "s")
    yield Figure("audit / bare scan", audit.seconds / scan.seconds, "x", at_most=1.5)


def _downloading(folder: Path, answers: Path, ids: list[str]) -> Iterator[Figure]:
    id_file = _id_file(folder / "timed.txt", ids)
    with far_s3() as aws, StandInApi(answers, SECONDS_PER_REQUEST).serving() as api:

        def seconds(name: str, *options: str) -> float:
            given = [f"--store=s3://{BUCKET}/{name}", f"--farm-ids={id_file}", *options]
            return _gta(folder / name, "download", *given, **aws, **api).seconds

        default, parallel = seconds("default"), seconds("parallel", "--concurrency=8")
        unchanged = seconds("default", "--only-changed", "--fresh")
    answering = 2 * len(ids) * SECONDS_PER_REQUEST
    yield Figure(f"download of {len(ids):,} ids to a far S3", default, "s")
    yield Figure("download / the API's answering time", default / answering, "x", at_most=1.1)
    yield Figure("speed-up of --concurrency 8", default / parallel, "x", at_least=6)
    yield Figure("--only-changed / the API's answering time", 2 * unchanged / answering, "x")


def _many_ids(folder: Path, answers: Path, last: list[str], count: int) -> Iterator[Figure]:
    """The end of a run, when it holds the most: all but the last few ids are done."""
    home, now = folder / "many", datetime.now(UTC)
    done = range(count - len(last))
    with StandInApi(answers).serving() as api:
        _gta(home, "download", "--farm-ids", _id_file(folder / "first.txt", last[:1]), **api)
        with (home / progress_key(FARM, VINTAGE)).open("a") as file:
            file.writelines(progress_line(f"{n:011d}", Status.STORED, now, "2 bytes") for n in done)
        everyone = _id_file(folder / "many.txt", [*(f"{n:011d}" for n in done), *last])
        download = _gta(home, "download", "--farm-ids", everyone, **api)
    audit = _gta(home, "audit")
    shutil.rmtree(home)
    yield Figure(f"memory, download of {count:,} ids", download.peak_gb, "GB", at_most=1)
    yield Figure(f"memory, audit of {count:,} ids", audit.peak_gb, "GB", at_most=1)


def _large_body(folder: Path, answers: Path, org_id: str, size: int) -> Iterator[Figure]:
    home, path = folder / "large", answers / FARM.permits_key(org_id)
    records = max(path.parent.iterdir(), key=lambda file: file.stat().st_size).read_bytes()[1:-1]
    with path.open("wb") as file:
        file.write(b"[" + records)
        while file.tell() < size:
            file.write(b"," + records)
        file.write(b"]")
    with StandInApi(answers).serving() as api:
        usage = _gta(home, "download", "--farm-ids", _id_file(folder / "one.txt", [org_id]), **api)
    stored = (home / "store" / FARM.permits_key(org_id)).stat().st_size
    shutil.rmtree(home)
    yield Figure(
        f"memory, download of a {stored / 1e9:.2f} GB body", usage.peak_gb, "GB", at_most=1
    )
