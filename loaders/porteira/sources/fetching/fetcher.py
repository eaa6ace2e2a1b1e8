"""Fetches all that a source declares into its folder, and records when the set is whole."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.settings import seconds_setting
from porteira.core.state_files import StateFormat
from porteira.remote.guard import GuardedTransport
from porteira.remote.http import HttpClient, HttpError, NoAnswerError, Patience
from porteira.sources.declarations.dates import today
from porteira.sources.declarations.downloads import (
    Download,
    FileDownload,
    RestDownload,
    WfsDownload,
)
from porteira.sources.declarations.parameters import Parameters, fill
from porteira.sources.declarations.source import Source
from porteira.sources.fetching.context import Context, Got
from porteira.sources.fetching.folders import fetch_folder
from porteira.sources.fetching.rest import fetch_pages
from porteira.sources.fetching.url import NO_SUCH_FILE, fetch_dated_copy, fetch_file
from porteira.sources.fetching.wfs import fetch_features

_FORMAT = StateFormat(1, "Fetch the source again.")
_COMPLETE = ".fetched"


@dataclass(frozen=True)
class Fetched:
    """`listed` is the date under which the publisher offered the files."""

    folder: Path
    listed: date | None
    # None for a fetch by the first version, which did not note it.
    fetched_on: date | None


def fetched_folder(home: Path, source: Source) -> Path:
    return home / "sources" / source.name / "files"


def fetch_release(home: Path, source: Source, parameters: Parameters) -> Fetched:
    if not source.fetch:
        raise PorteiraError(f"{source.name} declares no `fetch`.\n{_by_hand(source)}")
    folder = fetched_folder(home, source)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _COMPLETE).unlink(missing_ok=True)
    try:
        results = _fetch_periods(source, folder, parameters) + [
            _fetch(each, source, folder, parameters) for each in source.fetch if not each.for_each
        ]
    except PorteiraError as error:
        raise PorteiraError(f"{error}\n{_by_hand(source)}") from None
    names = [path.name for got in results for path in got.files]
    if len(set(names)) < len(names):
        raise PorteiraError(f"Two downloads of {source.name} have one name. Set their `save_as`.")
    kept = {*names, *(f".{name}.json" for name in names)}
    for path in folder.iterdir():
        if path.name not in kept:
            path.unlink()
    listed = max((got.listed for got in results if got.listed), default=None)
    state = {"listed": listed and listed.isoformat(), "fetched_on": today().isoformat()}
    _FORMAT.write(folder / _COMPLETE, state)
    return last_fetched(home, source)


def last_fetched(home: Path, source: Source) -> Fetched:
    folder = fetched_folder(home, source)
    try:
        content = (folder / _COMPLETE).read_bytes()
    except FileNotFoundError:
        raise PorteiraError(
            f"No whole release of {source.name} has been fetched. "
            f"Run `porteira fetch {source.name}`, or give its files with --from PATH."
        ) from None
    with _FORMAT.reading(content, folder / _COMPLETE) as state:
        days = (state["listed"], state.get("fetched_on"))
        return Fetched(folder, *(day and date.fromisoformat(day) for day in days))


def forget(damaged: Path) -> None:
    """Make the next fetch get this file again."""
    damaged.with_name(_COMPLETE).unlink(missing_ok=True)
    damaged.unlink(missing_ok=True)


class _NotThereError(PorteiraError):
    """Every address said that it has no such file."""


def _fetch_periods(source: Source, folder: Path, parameters: Parameters) -> list[Got]:
    """Fetch each chosen period of the downloads that have them. The publisher may lack some."""
    offered = [(e, period) for e in source.fetch if e.for_each for period in e.for_each.periods()]
    chosen = parameters.periods
    wanted = [(each, period) for each, period in offered if not chosen or period in chosen]
    if offered and not wanted:
        periods = [period for _, period in offered]
        raise PorteiraError(
            f"{source.name} has none of those periods. Its own go from {min(periods)} "
            f"to {max(periods)}."
        )
    results, absent = [], {}
    for download, period in wanted:
        values = {**parameters.declared, "year": period[:4], "month": period[5:]}
        try:
            own = replace(parameters, declared=values, release=None)
            results.append(_fetch(download, source, folder, own))
        except _NotThereError as error:
            absent[period] = error
    if absent and not results:
        raise absent[max(absent)]
    if absent:
        log(f"Warning: the publisher gave no file of {source.name} for {', '.join(absent)}.")
    return results


def _fetch(download: Download, source: Source, folder: Path, parameters: Parameters) -> Got:
    patience = Patience(
        attempts=7,
        timeout=seconds_setting("PORTEIRA_FETCH_TIMEOUT", download.timeout_seconds),
        first_wait=seconds_setting("PORTEIRA_FETCH_WAIT", 1),
    )
    transport = GuardedTransport(allows_old_ciphers=download.allows_old_ciphers)
    with HttpClient(patience, transport=transport) as client:
        limit = source.max_file_mb * 10**6
        context = Context(client, folder, parameters.declared, limit, parameters.release)
        failures: list[PorteiraError] = []
        for attempt in _attempts(download, context, failures):
            try:
                return attempt()
            except PorteiraError as error:
                failures.append(error)
    reasons = list(dict.fromkeys(map(str, failures)))
    message = "\n  ".join(["No address answered:", *reasons] if reasons[1:] else reasons)
    if download.if_unreachable and any(isinstance(each, NoAnswerError) for each in failures):
        message += f"\n{download.if_unreachable}"
    is_absent = all(isinstance(e, HttpError) and e.status in NO_SUCH_FILE for e in failures)
    raise _NotThereError(message) if is_absent else PorteiraError(message)


def _attempts(
    download: Download, context: Context, failures: Sequence[PorteiraError]
) -> Iterator[Callable[[], Got]]:
    """Yield each way to get the download, in the order to try them. `failures` grows meanwhile."""
    silent_servers = set()
    for url in download.urls:
        if isinstance(download, FileDownload):
            yield partial(fetch_file, download, url, context)
        elif isinstance(download, RestDownload):
            yield partial(fetch_pages, download, url, context)
        elif isinstance(download, WfsDownload):
            yield partial(fetch_features, download, url, context)
        elif (server := urlsplit(fill(url, context.values)).netloc) not in silent_servers:
            yield partial(fetch_folder, download, url, context)
            # Its other paths would each take as many minutes to fail.
            if isinstance(failures[-1], NoAnswerError):
                silent_servers.add(server)
    if isinstance(download, FileDownload) and download.dated_copies:
        yield partial(fetch_dated_copy, download, download.dated_copies, context)


def _by_hand(source: Source) -> str:
    page = source.homepage or source.publisher
    return (
        f"To do without the fetch, download the files into a folder from {page}\n"
        f"and run: porteira run {source.name} --from FOLDER"
    )
