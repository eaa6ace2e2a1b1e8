"""The steps that every landing takes: record the run, lock the dataset, write, send."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from porteira.core.settings import Settings
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.raw_store import Draft, RawStore
from porteira.warehouse.runs import Run, recorded_run
from porteira.warehouse.send import require_destination, send_landed


class OpenLanding(NamedTuple):
    run: Run
    draft: Draft
    connection: DuckDBPyConnection


@contextmanager
def open_landing(
    settings: Settings,
    dataset: str,
    parameters: Mapping[str, object],
    *,
    fresh: bool = False,
    private: Sequence[str] = (),
) -> Iterator[OpenLanding]:
    """Yield a draft of the dataset. What the block publishes is then sent to the warehouse.

    `fresh` starts the dataset over. `private` names folders that `audit.runs` must not keep.
    """
    require_destination(settings)
    with (
        recorded_run(settings.home, "land", dataset, parameters, private=private) as run,
        RawStore(settings.home).draft(dataset, fresh=fresh) as draft,
        scratch_connection(settings) as connection,
    ):
        yield OpenLanding(run, draft, connection)
    send_landed(settings, [dataset], replace=fresh)
