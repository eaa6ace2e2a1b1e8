"""What a home holds, and which of its tables are out of date."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from porteira.builds.ledger import load_ledger
from porteira.core.settings import Settings
from porteira.present.status import never_built
from porteira.sources.declarations.catalog import load_sources
from porteira.sources.overview import SourceState, source_states
from porteira.warehouse.raw_store import RawStore
from porteira.warehouse.turns import BuildRunningError

# The lists that cattle are checked against most, then who the plants and the owners are.
_FIRST_SOURCES = ("ibama_embargoes", "forced_labour", "sif", "cnpj")


@dataclass(frozen=True)
class HomeSummary:
    """`permits` counts the records of each vintage. `outdated` is None during a build."""

    permits: Mapping[str, int]
    sources: Sequence[SourceState]
    outdated: Sequence[str] | None

    @property
    def loaded(self) -> list[SourceState]:
        return [state for state in self.sources if state.releases]

    @property
    def overdue(self) -> list[SourceState]:
        return [state for state in self.loaded if state.stale_since(datetime.now(UTC))]

    @property
    def to_load_first(self) -> list[SourceState]:
        missing = {state.source.name: state for state in self.sources if not state.releases}
        return [missing[name] for name in _FIRST_SOURCES if name in missing]


def summarise_home(settings: Settings) -> HomeSummary:
    permits = {
        name.removeprefix("gtas_"): table.rows
        for manifest in RawStore(settings.home).manifests()
        for name, table in manifest.tables.items()
        if name.startswith("gtas_")
    }
    outdated = None
    with suppress(BuildRunningError):
        ledger = load_ledger(settings)
        outdated = [
            *(f"gtas_consolidated_{vintage}" for vintage in never_built(ledger)),
            *(m for m in sorted(ledger.builds) if ledger.is_in_project(m) and ledger.problem(m)),
        ]
    sources = source_states(settings, list(load_sources(settings.project).values()))
    return HomeSummary(permits, sources, outdated)
