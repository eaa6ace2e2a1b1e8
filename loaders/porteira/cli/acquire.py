"""Commands that get a vintage from the GTA API."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from porteira.cli.options import StoreOption, TargetOption
from porteira.core import shell
from porteira.core.errors import PorteiraError
from porteira.core.settings import Target, load_settings
from porteira.permits.downloads.layout import OrgType
from porteira.present.terminal import print_table

if TYPE_CHECKING:
    from porteira.permits.api.audit import Audit
    from porteira.permits.api.tally import Standing
    from porteira.permits.api.wanted import IdSources


def _vintage_name(vintage: str) -> str:
    from porteira.builds.vintages import check_vintage_name

    check_vintage_name(vintage)
    return vintage


Vintage = Annotated[str, typer.Argument(help="Such as 2026_09.", callback=_vintage_name)]
FarmIds = Annotated[
    list[Path] | None, typer.Option(help="A list, CSV or XLSX of farms' CPFs and CNPJs.")
]
SlaughterhouseIds = Annotated[list[Path] | None, typer.Option(help="The same, of slaughterhouses.")]
SlaughterhouseMap = Annotated[
    Path | None, typer.Option(help="A table with cnpj and commodity, added to the known ids.")
]
KnownIds = Annotated[
    bool, typer.Option("--known-ids", help="The ids seen in earlier permits. A new run's default.")
]
NewIds = Annotated[bool, typer.Option("--new-ids", help="The ids first seen in this vintage.")]
OnlyType = Annotated[OrgType | None, typer.Option(help="Only this type of id.")]
OnlyChanged = Annotated[
    bool | None,
    typer.Option(
        "--only-changed/--every-id",
        help="Skip the permits of an id whose summary equals the stored one. The run remembers it.",
        show_default=False,
    ),
]
Concurrency = Annotated[
    int, typer.Option(min=1, max=64, help="Requests at once. Raise it only with the API's leave.")
]
Rate = Annotated[float | None, typer.Option(help="At most this many requests a second.")]


def download(
    vintage: Vintage,
    store: StoreOption = "",
    farm_ids: FarmIds = None,
    slaughterhouse_ids: SlaughterhouseIds = None,
    slaughterhouse_map: SlaughterhouseMap = None,
    known_ids: KnownIds = False,
    new_ids: NewIds = False,
    org_type: OnlyType = None,
    retry_file: Annotated[
        Path | None, typer.Option(help="Fetch just these ids, done or not. Needs --org-type.")
    ] = None,
    only_changed: OnlyChanged = None,
    concurrency: Concurrency = 1,
    rate: Rate = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Set the progress aside, and start over.")
    ] = False,
    status: Annotated[
        bool, typer.Option("--status", help="Show the progress, and contact nothing.")
    ] = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Download each id's summary and permits. Run it again to resume."""
    from porteira.permits.api import download as downloads
    from porteira.remote.store import open_store

    settings = load_settings(target)
    ids = _ids(farm_ids, slaughterhouse_ids, slaughterhouse_map, known_ids, new_ids, org_type)
    if status:
        _print_standings(downloads.standings(settings.home, vintage, ids.org_types))
        return
    if retry_file and org_type is None:
        raise PorteiraError("--retry-file needs --org-type farm or --org-type slaughterhouse.")
    retry_files = {org_type: retry_file} if org_type and retry_file else {}
    options = downloads.DownloadOptions(ids, retry_files, only_changed, fresh, concurrency, rate)
    standings = downloads.download(settings, open_store(store), vintage, options)
    _print_standings(standings)
    if failed := sum(each.failed for each in standings):
        print(f"{failed:,} ids failed; the log says why. Run the command again to retry them.")


def audit(
    vintage: Vintage,
    store: StoreOption,
    since: Annotated[
        datetime | None, typer.Option(help="Also read the files stored from this date on (UTC).")
    ] = None,
    verify_every_file: Annotated[
        bool, typer.Option("--verify-every-file", help="Also read every file.")
    ] = False,
    check: Annotated[bool, typer.Option("--check", help="Fail if any id needs a retry.")] = False,
    farm_ids: FarmIds = None,
    slaughterhouse_ids: SlaughterhouseIds = None,
    slaughterhouse_map: SlaughterhouseMap = None,
    known_ids: KnownIds = False,
    new_ids: NewIds = False,
    org_type: OnlyType = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Say what became of every expected id, and list those to fetch again."""
    from porteira.permits.api.audit import AuditOptions, audit_vintage
    from porteira.remote.store import open_store

    ids = _ids(farm_ids, slaughterhouse_ids, slaughterhouse_map, known_ids, new_ids, org_type)
    options = AuditOptions(ids, since and since.replace(tzinfo=UTC), verify_every_file)
    audits = audit_vintage(load_settings(target), open_store(store), vintage, options)
    _print_audits(audits, vintage, store)
    if check and (to_retry := sum(each.to_retry for each in audits)):
        raise PorteiraError(f"{to_retry:,} ids need a retry.")


def refresh(
    vintage: Vintage,
    store: StoreOption,
    farm_ids: FarmIds = None,
    slaughterhouse_ids: SlaughterhouseIds = None,
    slaughterhouse_map: SlaughterhouseMap = None,
    known_ids: KnownIds = False,
    new_ids: NewIds = False,
    only_changed: OnlyChanged = None,
    concurrency: Concurrency = 1,
    rate: Rate = None,
    allow_corrupt: Annotated[
        bool, typer.Option("--allow-corrupt", help="Land without the files that stay corrupt.")
    ] = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Download, audit, retry once, land and build. Run it again to resume."""
    from porteira.permits.api.download import DownloadOptions
    from porteira.permits.api.refresh import refresh_vintage
    from porteira.remote.store import open_store

    ids = _ids(farm_ids, slaughterhouse_ids, slaughterhouse_map, known_ids, new_ids, None)
    options = DownloadOptions(ids, only_changed=only_changed, concurrency=concurrency, rate=rate)
    done = refresh_vintage(
        load_settings(target), open_store(store), vintage, options, allow_corrupt
    )
    for warning in done.warnings:
        print(f"Warning: {warning}")
    print(f"Built gtas.gtas_consolidated_{vintage}.")
    _print_audits(done.audits, vintage, store)


def stand_in(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 0,
    delay: Annotated[float, typer.Option(min=0, help="Seconds before each answer.")] = 0.01,
    fault_rate: Annotated[
        float, typer.Option(min=0, max=1, help="The share of answers that go wrong.")
    ] = 0,
) -> None:
    """Serve invented permits as the GTA API would, to rehearse a download."""
    from porteira.sample.rehearsal import VINTAGE, rehearsal

    with rehearsal(load_settings().home, port, delay, fault_rate) as ready:
        print("# Serving invented permits until Ctrl-C. In another terminal, run:")
        for name, value in ready.variables.items():
            print(shell.setting_line(name, value))
        lists = [f"--{each}-ids {shell.quoted(path)}" for each, path in ready.id_files.items()]
        print(f"porteira gta refresh {VINTAGE}", *lists, flush=True)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(60)


def _ids(
    farms: list[Path] | None,
    slaughterhouses: list[Path] | None,
    slaughterhouse_map: Path | None,
    known: bool,
    new: bool,
    only: OrgType | None,
) -> "IdSources":
    from porteira.permits.api.wanted import IdSources

    files = {OrgType.FARM: farms or [], OrgType.SLAUGHTERHOUSE: slaughterhouses or []}
    return IdSources(files, slaughterhouse_map, known, new, only)


def _print_standings(standings: Sequence["Standing"]) -> None:
    if not standings:
        print("There are no new ids.")
        return
    states = ("done", "stored", "unchanged", "missing", "remaining", "failed")
    rows = [[state, *(f"{getattr(each, state):,}" for each in standings)] for state in states]
    print_table(["ids", *(each.org_type.folder for each in standings)], rows)


def _print_audits(audits: Sequence["Audit"], vintage: str, store: str) -> None:
    from porteira.permits.api.buckets import Bucket

    buckets = list(Bucket)
    if not any(each.counts[Bucket.COMPLETE_UNVERIFIED] for each in audits):
        buckets.remove(Bucket.COMPLETE_UNVERIFIED)
    rows = [[bucket, *(f"{each.counts[bucket]:,}" for each in audits)] for bucket in buckets]
    print_table(["ids", *(each.org_type.folder for each in audits)], rows)
    for each in audits:
        print(f"Each {each.org_type}'s bucket is in {each.listing}")
        if each.to_retry:
            retry = ["--store", store, "--retry-file", str(each.retry_file)]
            print(
                f"The permits of {each.to_retry:,} {each.org_type.folder} are lacking. Run:\n"
                f"  porteira gta download {vintage}",
                *map(shell.quoted, retry),
                "--org-type",
                each.org_type,
            )
