"""Commands for the open-data sources."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from porteira.cli import export_neo4j
from porteira.cli.options import TargetOption
from porteira.cli.watch import report_changes
from porteira.core.errors import PorteiraError
from porteira.core.settings import Target, load_settings
from porteira.present.terminal import print_table

if TYPE_CHECKING:
    from porteira.sources.changes import Change
    from porteira.sources.declarations.source import Source
    from porteira.sources.landing.releases import Release
    from porteira.sources.overview import SourceState
    from porteira.sources.run import Outcome

Names = Annotated[list[str], typer.Argument(metavar="SOURCE...", help="See `porteira sources`.")]
FromOption = Annotated[
    Path | None,
    typer.Option("--from", help="Take the publisher's files, zipped or not, from this path."),
]
ParamOption = Annotated[
    list[str] | None,
    typer.Option("--param", metavar="NAME=VALUE", help="Set a parameter for this run only."),
]
_RUNS_SHOWN = 30


def _day_option(description: str) -> object:
    return typer.Option(formats=["%Y-%m-%d", "%d/%m/%Y"], metavar="DATE", help=description)


def run(
    names: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...")] = None,
    from_path: FromOption = None,
    param: ParamOption = None,
    sample: Annotated[
        int | None, typer.Option(min=1, help="Rehearse on N rows a table, in a scratch home.")
    ] = None,
    due: Annotated[
        bool, typer.Option("--due", help="Run what is due, of the sources that you use.")
    ] = False,
    export_graph: Annotated[
        bool, typer.Option("--export-graph", help="With --due: end with `export neo4j`.")
    ] = False,
    no_fetch: Annotated[
        bool, typer.Option("--no-fetch", help="Go on from what `fetch` or `land` left.")
    ] = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Fetch, land, test and build open-data sources."""
    from porteira.sources.declarations.catalog import find_sources, load_sources
    from porteira.sources.jobs import make_jobs
    from porteira.sources.run import attempt_sources, raise_failures
    from porteira.sources.schedule import run_due
    from porteira.warehouse.rehearsal import rehearsal_settings

    settings = load_settings(target)
    if due and (from_path or param or sample or no_fetch):
        raise PorteiraError("--due takes no --from, --param, --sample or --no-fetch.")
    if export_graph and not due:
        raise PorteiraError("--export-graph goes with --due. Else run: porteira export neo4j")
    if due:
        sources = find_sources(settings.project, names or list(load_sources(settings.project)))
        export = partial(export_neo4j.neo4j, target=target) if export_graph else None
        watch = partial(report_changes, settings)
        outcomes, runs = run_due(
            settings, sources, are_named=bool(names), watch=watch, export=export
        )
    elif names:
        jobs = make_jobs(settings, names, from_path, param or (), sample)
        where = rehearsal_settings(settings) if sample else settings
        outcomes = attempt_sources(where, jobs, fetch=not no_fetch, cache=settings.home)
        runs = [each.run for each in outcomes]
        if sample:
            print(f"This was a rehearsal. To see its tables, set PORTEIRA_HOME={where.home}")
    else:
        raise PorteiraError("Name a source, or give --due. `porteira sources` lists them.")
    _print_outcomes(outcomes)
    raise_failures(runs)


def fetch(names: Names, param: ParamOption = None) -> None:
    """Download the newest release of open-data sources."""
    from porteira.sources.jobs import make_jobs
    from porteira.sources.steps import fetch_only

    settings = load_settings()
    for job in make_jobs(settings, names, params=param or ()):
        print(f"{job.source.name}: the files are in {fetch_only(settings.home, job)}")


def land(names: Names, from_path: FromOption = None, param: ParamOption = None) -> None:
    """Land fetched files as a candidate, which `run` then tests and publishes."""
    from porteira.sources.jobs import make_jobs
    from porteira.sources.steps import land_only

    settings = load_settings()
    for job in make_jobs(settings, names, from_path, param or ()):
        name, release = job.source.name, land_only(settings.home, job)
        print(f"{name}: {_described(job.source, release)}.")
        if release:
            print(f"To test and publish it, run: porteira run {name} --no-fetch")


def sources(
    name: Annotated[str | None, typer.Argument(help="Show this one, with its runs.")] = None,
    paused: Annotated[
        bool | None, typer.Option("--pause/--resume", help="Turn it off or on for `run --due`.")
    ] = None,
    withdraw: Annotated[datetime | None, _day_option("Take back the release of that date.")] = None,
    restore: Annotated[datetime | None, _day_option("Bring that release back.")] = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """List the open-data sources, and how fresh each is."""
    from porteira.sources.declarations.catalog import find_sources, load_sources
    from porteira.sources.overview import source_states
    from porteira.sources.schedule import set_paused

    settings = load_settings(target)
    chosen = find_sources(
        settings.project, [name] if name else list(load_sources(settings.project))
    )
    if not name and (paused is not None or withdraw or restore):
        raise PorteiraError("Name the source, as in: porteira sources ceis --pause")
    if withdraw and restore:
        raise PorteiraError("Give --withdraw or --restore, one at a time.")
    if paused is not None:
        set_paused(settings.home, chosen[0], paused)
    if day := withdraw or restore:
        from porteira.sources.run import withdraw_release

        withdraw_release(settings, chosen[0], day.date(), is_restored=restore is not None)
    states = source_states(settings, chosen)
    _print_states(states)
    if name:
        _print_details(states[0])


def _described(source: "Source", release: "Release | None") -> str:
    from porteira.sources.declarations.areas import NO_AREA

    if release is None:
        return "this release is already loaded"
    counts = ", ".join(f"{table} {rows:,}" for table, rows in sorted(release.rows.items()))
    day = f"of unknown date (filed under {release.day})" if release.is_undated else release.day
    # A slice with no digest only takes away an earlier one.
    loaded = (name for name, part in release.slices.items() if part["digest"])
    periods = sorted({period for name in loaded for period in name.split()[1:]})
    if periods and source.land:
        areas = {"no stated area" if each.startswith(NO_AREA) else each for each in periods}
        return f"{', '.join(sorted(areas))}, with {release.total_rows:,} rows ({counts})"
    if periods:
        span = f"{len(periods)} periods from {periods[0]} to " if periods[1:] else ""
        return f"{span}{periods[-1]}, with {release.total_rows:,} rows ({counts})"
    return f"release {day}, with {release.total_rows:,} rows ({counts})"


def _print_outcomes(outcomes: Sequence["Outcome"]) -> None:
    for each in outcomes:
        if not each.has_failed:
            print(f"{each.run.subject}: {_described(each.job.source, each.release)}.")
            _print_changes(each.changes)
            if (records := each.job.source.records) and records.leaves_out:
                print(f"  Nothing found does not mean none: {records.leaves_out}")


def _print_changes(changes: Sequence["Change"]) -> None:
    if changes:
        print(f"  Entries: {', '.join(f'{each.entries:,} {each.kind}' for each in changes)}.")
    for change in changes:
        more = change.entries - len(change.names)
        if change.names:
            names = "; ".join([*change.names, *([f"and {more:,} more"] if more else [])])
            print(f"  {change.kind.capitalize()}: {names}")


def _print_states(states: Sequence["SourceState"]) -> None:
    from porteira.sources.overview import local_time

    print_table(
        [
            *("source", "publisher", "evidence", "schedule"),
            *("last run", "result", "release", "rows", "state"),
        ],
        [
            [
                state.source.name,
                state.source.publisher,
                state.source.evidence or "not stated",
                state.source.schedule,
                state.last_run and local_time(state.last_run.started_at),
                state.last_run and state.last_run.status,
                state.release_date,
                state.rows and f"{state.rows:,}",
                state.staleness(datetime.now(UTC)),
            ]
            for state in states
        ],
    )


def _print_details(state: "SourceState") -> None:
    from porteira.sources.declarations.parameters import built_in_parameters
    from porteira.sources.overview import local_time

    source = state.source
    print(
        "", *filter(None, [source.description.strip(), source.homepage, source.licence]), sep="\n"
    )
    if source.records and source.records.leaves_out:
        print(f"Nothing found does not mean none: {source.records.leaves_out}")
    if source.has_periods:
        loaded = sorted(name for release in state.releases for name in release.slices)
        print(f"Loaded: {', '.join(loaded) or 'nothing'}")
    *others, last = built_in_parameters(source)
    print_table(
        ["name", "type", "default", "description"],
        [[name, p.type, p.default, p.description] for name, p in source.parameters.items()],
        title=f"\nParameters, besides {', '.join(others)} and {last}",
    )
    releases = [(each, "in use") for each in state.releases[-_RUNS_SHOWN:]]
    releases += [(each.release, each.reason) for each in state.set_aside]
    print_table(
        ["date", "dated by", "rows", "state"],
        [
            [
                r.day,
                r.dated_by or ("publisher" if state.is_dated(r) else "nobody"),
                r.total_rows,
                use,
            ]
            for r, use in sorted(releases, key=lambda each: each[0].day)
        ],
        title="\nLatest releases",
    )
    print_table(
        ["started", "by", "step", "status", "rows in", "rows out", "error"],
        [
            [local_time(r.started_at), r.run_by, r.step, r.status, r.rows_in, r.rows_out, r.error]
            for r in state.runs[-_RUNS_SHOWN:]
        ],
        title="\nLatest runs, in São Paulo's time",
    )
