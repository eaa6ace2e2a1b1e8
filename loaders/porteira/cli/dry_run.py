"""`porteira dry-run`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from porteira.core.errors import PorteiraError
from porteira.core.settings import Target, load_settings
from porteira.present.terminal import print_table

if TYPE_CHECKING:
    from porteira.builds.dry_run import Estimate


def dry_run(
    select: Annotated[
        list[str] | None, typer.Option("--select", "-s", help="Any dbt selector; all by default.")
    ] = None,
    price_per_tib: Annotated[
        float, typer.Option(min=0, help="US dollars for each TiB billed, in your location.")
    ] = 6.25,
    target: Annotated[Target, typer.Option(hidden=True)] = Target.BIGQUERY,
) -> None:
    """Ask BigQuery what each model would read and cost, without running any."""
    from porteira.builds.dry_run import estimate_build

    if target is not Target.BIGQUERY:
        raise PorteiraError("A dry run prices a build on BigQuery. On DuckDB it costs nothing.")
    estimates = estimate_build(load_settings(target), select or [])
    rows = [
        (each.name, *_figures([each], price_per_tib), each.note)
        for each in estimates
        if not each.is_test or each.would_fail
    ]
    for name, group in (
        ("tests", [each for each in estimates if each.is_test]),
        ("total", estimates),
    ):
        missing = sum(each.billed is None for each in group)
        note = f"leaves out {missing} of {len(group)} statements, not priced" if missing else ""
        if group:
            rows.append((name, *_figures(group, price_per_tib), note))
    print_table(["model", "bytes", "US$", "note"], rows)
    if failing := [each.name for each in estimates if each.would_fail]:
        raise PorteiraError(f"BigQuery refused {', '.join(failing)}.")


def _figures(estimates: Sequence["Estimate"], price_per_tib: float) -> tuple[str, str]:
    if all(each.billed is None for each in estimates):
        return "not priced", "not priced"
    cost = sum(each.billed or 0 for each in estimates) / 2**40 * price_per_tib
    read = sum(each.read or 0 for each in estimates)
    return f"{read:,}", "under 0.01" if 0 < cost < 0.01 else f"{cost:,.2f}"
