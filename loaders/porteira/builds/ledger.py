"""Which tables are built, and which are stale, from the ledger that dbt keeps in `audit.builds`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from porteira.builds.dbt import artifacts_folder, build
from porteira.builds.project import last_edit, project_key
from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.warehouse.reader import Warehouse, open_warehouse

_RAW = "raw."
# The ledger is small, and the usual limit takes a look at every landed part.
_LEDGER_MEMORY_LIMIT = "500MB"


@dataclass(frozen=True)
class Build:
    """A model's last build, with the version that each of its inputs had then."""

    model: str
    schema: str
    table: str
    status: str
    version: str
    inputs: Mapping[str, str]
    built_at: datetime
    project_key: str


@dataclass(frozen=True)
class Ledger:
    """With a `project_key`, only what that project has built counts as current."""

    builds: Mapping[str, Build]
    landed: Mapping[str, str]
    project_key: str | None = None
    _problems: dict[str, str | None] = field(default_factory=dict)

    def problem(self, model: str) -> str | None:
        """Why a model's table cannot be trusted, or None when it is current."""
        if model not in self._problems:
            self._problems[model] = None  # Ends the walk if old builds form a cycle.
            self._problems[model] = self._find_problem(model)
        return self._problems[model]

    def oldest_build(self, model: str) -> datetime:
        """Among a current model and all the tables that it rests on."""
        found, waiting = {model}, [model]
        while waiting:
            inputs = (self.builds[waiting.pop()].inputs.keys() & self.builds.keys()) - found
            found |= inputs
            waiting += inputs
        return min(self.builds[name].built_at for name in found)

    def _find_problem(self, model: str) -> str | None:
        last = self.builds.get(model)
        if last is None:
            return f"{model} has not been built"
        if last.status == "failed":
            return f"the last build of {model} failed"
        if last.status == "empty":
            return f"{model} was last built with --empty"
        if self.project_key and last.project_key != self.project_key:
            return f"{model} was last built by a project in another folder"
        for name, version in last.inputs.items():
            if name.startswith(_RAW):
                current = self.landed.get(name.removeprefix(_RAW), "")
            elif problem := self.problem(name):
                return problem
            else:
                current = self.builds[name].version
            if current != version:
                return f"{name} has changed since {model} was built"
        return None


def read_ledger(warehouse: Warehouse, project: Path | None = None) -> Ledger:
    landed: dict[str, str] = {}
    if warehouse.has_table("raw", "landings"):
        landings = warehouse.relation("raw", "landings")
        landed.update(warehouse.rows(f"select table_name, fingerprint from {landings}"))
    if not warehouse.has_table("audit", "builds"):
        return Ledger({}, landed)
    rows = warehouse.rows(
        "select model, schema_name, table_name, status, version, inputs, built_at, project_key "
        f"from {warehouse.relation('audit', 'builds')} "
        "qualify row_number() over (partition by model order by build_number desc) = 1"
    )
    builds = {
        model: Build(model, schema, table, status, version, _parse_inputs(inputs), built_at, key)
        for model, schema, table, status, version, inputs, built_at, key in rows
    }
    return Ledger(builds, landed, project_key(project) if project else None)


def load_ledger(settings: Settings) -> Ledger:
    with open_warehouse(settings.with_default_memory_limit(_LEDGER_MEMORY_LIMIT)) as warehouse:
        return read_ledger(warehouse, settings.project)


def require_current(
    warehouse: Warehouse, models: Sequence[str], project: Path | None = None
) -> None:
    """Refuse to go on with a table whose last build failed, is stale or is not `project`'s."""
    ledger = read_ledger(warehouse, project)
    for model in models:
        if problem := ledger.problem(model):
            raise PorteiraError(
                f"{model} is not up to date: {problem}. Run: porteira dbt build --select +{model}"
            )


def ensure_current(settings: Settings, models: Sequence[str]) -> None:
    """Build those of the models that are missing, stale or older than an edit of the project."""
    if not (outdated := _outdated(settings, load_ledger(settings), models)):
        return
    edited_at = last_edit(settings.project)
    build(settings, *(f"+{model}" for model in outdated))
    for model in outdated:
        files.write_text(_check_file(settings, model), str(edited_at))


@contextmanager
def open_current(settings: Settings, models: Sequence[str]) -> Iterator[Warehouse]:
    """The warehouse after `ensure_current`. It is opened just once if there is nothing to build."""
    with open_warehouse(settings) as warehouse:
        if not _outdated(settings, read_ledger(warehouse, settings.project), models):
            yield warehouse
            return
    ensure_current(settings, models)
    with open_warehouse(settings) as warehouse:
        yield warehouse


def _outdated(settings: Settings, ledger: Ledger, models: Sequence[str]) -> list[str]:
    edited_at = last_edit(settings.project)

    def predates_edit(model: str) -> bool:
        check = _check_file(settings, model)
        is_checked = check.exists() and check.read_text() == str(edited_at)
        return not is_checked and ledger.oldest_build(model).timestamp() < edited_at

    return [model for model in models if ledger.problem(model) or predates_edit(model)]


def _check_file(settings: Settings, model: str) -> Path:
    # dbt leaves an unchanged table alone, so the ledger does not show that it was looked at.
    return artifacts_folder(settings) / "checked" / model


def _parse_inputs(inputs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in inputs.split(",") if pair)
