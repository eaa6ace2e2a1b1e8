"""Lands the permits and summaries of a vintage."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cache, partial
from itertools import islice
from pathlib import Path

from duckdb import DuckDBPyConnection

from porteira.builds.vintages import HISTORICAL, check_vintage_name
from porteira.core import files, shell
from porteira.core.errors import PorteiraError
from porteira.core.progress import log, progress
from porteira.core.settings import Settings
from porteira.permits.downloads.layout import OrgType, owner_of, retry_file
from porteira.permits.downloads.membership import load_run
from porteira.permits.landing import file_ledger
from porteira.permits.landing.batches import BatchReader
from porteira.permits.landing.layouts import NO_LAYOUT, load_layouts
from porteira.permits.landing.locations import Location, holds_summaries, locate
from porteira.permits.landing.vintage_tables import VintageTables
from porteira.warehouse.landing import open_landing


@dataclass(frozen=True)
class LandingOptions:
    fresh: bool = False
    allow_corrupt: bool = False
    replace: bool = False
    json_column: str | None = None
    as_of: datetime | None = None
    sample: int | None = None
    since: datetime | None = None


@dataclass(frozen=True)
class Landing:
    """Files by what became of them; then the records read, and those that the vintage now has."""

    vintage: str
    new: int
    changed: int
    unchanged: int
    corrupt: int
    of_other_runs: int
    records_read: int
    permits: int
    summaries: int


class CorruptFilesError(PorteiraError):
    """Nothing was published. The ids to fetch again are in the home's retry files."""


def land_vintage(
    settings: Settings,
    vintage: str,
    paths: Sequence[str | Path],
    options: LandingOptions | None = None,
) -> Landing:
    """Store the records of every new or changed file, or of none if any is corrupt."""
    if vintage != HISTORICAL:
        check_vintage_name(vintage)
    options = options or LandingOptions()
    locations = [locate(str(path), settings.home) for path in paths]
    # A folder's name may give away who provides the permits.
    folders = [name for each in locations for name in (each.store.location, each.given)]
    dataset, parameters = f"gta_{vintage}", {"paths": len(paths), **asdict(options)}
    unpublished = settings.home / "staging" / dataset
    opened = open_landing(settings, dataset, parameters, fresh=options.fresh, private=folders)
    with opened as (run, draft, connection):
        tables = VintageTables(connection, draft, vintage)
        tables.load()
        _list_files(connection, locations, vintage, settings.home, options)
        file_ledger.find_pending(connection, options.json_column)
        _refuse_disowned(connection, vintage)
        layouts = cache(partial(load_layouts, settings.project, vintage))
        reader = BatchReader(
            connection, unpublished, draft.scratch, locations, options.json_column, layouts
        )
        reader.read_pending(f"Landing {vintage}")
        tables.merge()
        landing = _count(connection, vintage)
        run.rows_in = landing.records_read
        if landing.corrupt:
            _report_corrupt(connection, locations, vintage, settings.home, options.allow_corrupt)
        if not (options.sample and landing.permits):
            _require_permits(connection, locations, vintage)
        _check_replacements(connection, options.replace)
        if tables.has_changed():
            tables.publish(unpublished)
        shutil.rmtree(unpublished)
        run.rows_out = landing.permits + landing.summaries
    return landing


def _list_files(
    connection: DuckDBPyConnection,
    locations: Sequence[Location],
    vintage: str,
    home: Path,
    options: LandingOptions,
) -> None:
    file_ledger.start_listing(connection)
    with progress("Listing files", None, "files") as advance:
        for number, location in enumerate(locations):
            run = None
            if location.is_download:
                run = load_run(location.store.live, vintage, home, is_dated=bool(options.as_of))
            for folder in location.folders:
                found = location.files(folder, run, options.as_of, options.since)
                if options.sample:
                    useful = (each for each in found if each[1] and each[0].size > len("[]"))
                    found = islice(useful, 0 if holds_summaries(folder) else options.sample)
                for count in file_ledger.add_listing(
                    connection,
                    found,
                    location=number,
                    root=location.store.location,
                    is_summary=holds_summaries(folder),
                    is_named_by_id=location.is_download,
                ):
                    advance(count)
    if options.sample:
        connection.execute(f"""
            create or replace table found as from found
            order by
                row_number() over (partition by location, parse_dirpath(key) order by key),
                location,
                key
            limit {options.sample}
        """)


def _refuse_disowned(connection: DuckDBPyConnection, vintage: str) -> None:
    """Keeping such a file's rows may pass off last year's, and dropping them may lose good ones."""
    [(count,)] = connection.execute("""
        select count(distinct source_path)
        from landed join listed using (source_path, address, etag) where not counts
    """).fetchall()
    if count:
        raise PorteiraError(
            f"{count:,} file(s) that were landed no longer count for {vintage}: the store's "
            "progress file does not have them as stored, or they are older than --since. Nothing "
            f"was landed. To drop their rows, run: porteira gta land {vintage} PATH --fresh. If "
            f"they were fetched by other means and are {vintage}'s, leave out --since and delete "
            "that vintage's files under progress/, in the store and in the home."
        )


def _count(connection: DuckDBPyConnection, vintage: str) -> Landing:
    [counts] = connection.execute("""
        select
            (select count(*) from outcomes where outcome = 'new'),
            (select count(*) from outcomes where outcome = 'changed'),
            (select count(*) from distinct_listed) - count(*)
                - (select count(*) from outcomes where outcome != 'same'),
            count(*),
            (select count(*) from listed where not counts),
            (select coalesce(sum(records), 0) from just_read),
            (select coalesce(sum(records), 0) from ledger where not is_summary),
            (select coalesce(sum(records), 0) from ledger where is_summary)
        from corrupt
    """).fetchall()
    return Landing(vintage, *counts)


def _require_permits(
    connection: DuckDBPyConnection, locations: Sequence[Location], vintage: str
) -> None:
    found = connection.execute("""
        select listed.location, bool_or(listed.counts and records > 0), bool_or(not listed.counts)
        from listed
        left join distinct_listed as chosen using (address)
        left join ledger on ledger.source_path = chosen.source_path
        where not listed.is_summary
        group by all
    """).fetchall()
    has_permits = {location for location, permits, _ in found if permits}
    has_other_runs = {location for location, _, others in found if others}
    for number, location in enumerate(locations):
        if number not in has_permits:
            cause = f" that count for {vintage}" if number in has_other_runs else ""
            raise PorteiraError(f"{location.given} holds no permits{cause}. Nothing was landed.")


def _check_replacements(connection: DuckDBPyConnection, allowed: bool) -> None:
    """A download names a file for its owner, but `data.csv` in two folders may be any two files."""
    moved = "select source_path from outcomes where outcome = 'changed' and has_moved"
    unsure = f"from ({moved}) semi join (from pending where not is_named_by_id) using (source_path)"
    if not allowed and (names := file_ledger.some_names(connection, unsure)):
        raise PorteiraError(
            f"Other files with the same names were landed from another folder: {names}. "
            "Nothing was landed. If these are their newer versions, add --replace. "
            "To keep both, land a folder that holds them all."
        )
    if names := file_ledger.some_names(connection, moved):
        log(f"Replacing files that were landed from another folder: {names}")


def _report_corrupt(
    connection: DuckDBPyConnection,
    locations: Sequence[Location],
    vintage: str,
    home: Path,
    allowed: bool,
) -> None:
    corrupt = connection.execute("from corrupt order by source_path").fetchall()
    for source_path, reason, _ in corrupt:
        log(f"{'Refused' if NO_LAYOUT in reason else 'Corrupt'}: {source_path}: {reason}")
    owners = [(owner_of(path), locations[location]) for path, _, location in corrupt]
    commands = "".join(_retry_commands(owners, vintage, home))
    if allowed:
        log(f"Going on without {len(corrupt):,} corrupt file(s).{commands}")
        return
    if all(NO_LAYOUT in reason for _, reason, _ in corrupt):
        hint = " A state's export goes into a dated vintage." if vintage == HISTORICAL else ""
        raise PorteiraError(
            f"{len(corrupt):,} file(s) fit no layout of permits. Nothing was landed. Add their "
            f"layouts, or move them away, and land again.{hint}"
        )
    raise CorruptFilesError(
        f"{len(corrupt):,} file(s) are corrupt, so permits would be missing. Nothing was landed. "
        f"Replace them and land again, or add --allow-corrupt to go on without them.{commands}"
    )


def _retry_commands(
    owners: Sequence[tuple[tuple[OrgType, str] | None, Location]], vintage: str, home: Path
) -> Iterator[str]:
    for org_type in OrgType:
        own = [
            (owner[1], at.store.location) for owner, at in owners if owner and owner[0] is org_type
        ]
        if own:
            path = retry_file(home, org_type)
            files.write_text(path, "".join(sorted({f"{org_id}\n" for org_id, _ in own})))
        for store in sorted({store for _, store in own}):
            yield (
                f"\nTo fetch them again: porteira gta download {vintage} --store "
                f"{shell.quoted(store)} --retry-file {shell.quoted(path)} --org-type {org_type}"
            )
