"""Which tables are up to date: the one answer that `status`, the commands and the exports share.

A table is up to date when building it now would leave it alone. dbt keeps the facts in
`audit.builds` and `audit.tests`; see `macros/project/`.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from porteira.builds.dbt import Finding, build
from porteira.builds.dbt_process import NEVER_LOADED, UP_TO_DATE
from porteira.builds.project import WITH_VARS, project_key, say_if_behind
from porteira.core.errors import PorteiraError, require_known_format
from porteira.core.progress import log
from porteira.core.settings import Settings
from porteira.warehouse.reader import Warehouse, open_warehouse

FORMAT_VERSION = 2
STAGED_MODEL = re.compile(r"stg_(?P<source>\w+)__(entries|records)")
_RAW = "raw."
_BY_STATUS = {
    "failed": "the last build of {} failed",
    "empty": "{} was last built with --empty",
    "untested": "the build of {} was stopped before its tests ended",
}


class OutdatedError(PorteiraError):
    """A question needs tables that are not up to date, and its settings forbid a build."""

    def __init__(self, models: Sequence[str], problem: str | None) -> None:
        selectors = " ".join(f"+{model}" for model in models)
        super().__init__(f"Not up to date: {problem}. Run: porteira dbt build --select {selectors}")
        self.models = models
        self.problem = problem


@dataclass(frozen=True)
class Build:
    """A model's last build: a row of `audit.builds`."""

    model: str
    schema: str
    table: str
    status: str
    version: str
    inputs: str
    built_at: datetime
    project_key: str
    format_version: int

    @cached_property
    def input_versions(self) -> dict[str, str]:
        return dict(pair.split("=") for pair in self.inputs.split(",") if pair)

    def has_code(self, code_hash: str) -> bool:
        version = hashlib.md5((code_hash + self.inputs).encode(), usedforsecurity=False)
        return version.hexdigest() == self.version


@dataclass(frozen=True)
class Ledger:
    """`landed` has each raw table's fingerprint, and `failed_tests` a test's name by model."""

    settings: Settings
    builds: Mapping[str, Build]
    landed: Mapping[str, str]
    tables: Set[tuple[str, str]]
    failed_tests: Mapping[str, str]
    landed_sources: Set[str]

    def problem(self, model: str) -> str | None:
        """Return why a model's table cannot be trusted, or None when it is up to date."""
        return self._first(self._data_problem, model) or self._first(self._code_problem, model)

    def to_build(self, models: Sequence[str]) -> list[str]:
        """Return the models to hand to dbt, or none if all are up to date."""
        if stale := [model for model in models if self._first(self._data_problem, model)]:
            # dbt has to run anyway, and leaves alone what an edit has not changed.
            return [m for m in models if m in stale or any(map(self._predates, self._lineage(m)))]
        return [model for model in models if self.problem(model)]

    def state(self) -> str:
        """Return a hash that changes with any landing, build, failed test or project edit."""
        facts = (self.builds.values(), self.landed.items(), self.tables, self.failed_tests.items())
        text = repr([self._project_key, *(sorted(map(repr, each)) for each in facts)])
        return hashlib.sha256(text.encode()).hexdigest()

    def is_known_current(self, model: str) -> bool:
        """Whether a built table agrees with its own inputs, and the project has not changed."""
        return not (self._data_problem(model) or self._predates(model))

    def is_in_project(self, model: str) -> bool:
        """False for a table that only an earlier release, or another copy of the project, has."""
        return not self._predates(model) or model in self._code_hashes

    def awaits_its_source(self, model: str) -> bool:
        """Whether it is the unbuilt staging table of a list or records that were never landed.

        It would be empty, so the tables that read it are whole without it.
        """
        staged = None if model in self.builds else STAGED_MODEL.fullmatch(model)
        return staged is not None and staged["source"] not in self.landed_sources

    def _first(self, find_problem: Callable[[str], str | None], model: str) -> str | None:
        return next(filter(None, map(find_problem, self._lineage(model))), None)

    def _lineage(self, model: str, seen: set[str] | None = None) -> Iterable[str]:
        """The model and the tables that it was built from, each after its own inputs."""
        seen = {model} if seen is None else seen
        for name in self.builds[model].input_versions if model in self.builds else ():
            if name not in seen and not name.startswith(_RAW) and not self.awaits_its_source(name):
                seen.add(name)
                yield from self._lineage(name, seen)
        yield model

    def _data_problem(self, model: str) -> str | None:
        if (last := self.builds.get(model)) is None:
            return f"{model} has not been built"
        if last.status in _BY_STATUS:
            return _BY_STATUS[last.status].format(model)
        if (last.schema.lower(), last.table.lower()) not in self.tables:
            return f"the table {last.schema}.{last.table} is missing"
        if test := self.failed_tests.get(model):
            return f"{model} failed the test {test}"
        if last.format_version < FORMAT_VERSION:
            return f"{model} was built by an earlier release of Porteira"
        for name, version in last.input_versions.items():
            if self._version(name) != version:
                return f"{name} has changed since {model} was built"
        return None

    def _version(self, name: str) -> str:
        if name.startswith(_RAW):
            return self.landed.get(name.removeprefix(_RAW), "")
        return self.builds[name].version if name in self.builds else ""

    def _code_problem(self, model: str) -> str | None:
        # A user's --vars hold until there is something to build.
        is_edited = self.builds[model].project_key.removesuffix(WITH_VARS) != self._project_key
        code_hash = self._code_hashes.get(model) if is_edited else None
        if not code_hash or self.builds[model].has_code(code_hash):
            return None
        return f"the project has changed {model} since it was built"

    def _predates(self, model: str) -> bool:
        """Whether the project's files have changed since dbt last looked at the table."""
        return self.builds[model].project_key != self._project_key

    @cached_property
    def _project_key(self) -> str:
        return project_key(self.settings.project)

    @cached_property
    def _code_hashes(self) -> dict[str, str]:
        from porteira.builds.models import code_hashes

        return code_hashes(self.settings)


def read_ledger(warehouse: Warehouse, project: Path | None = None) -> Ledger:
    """The tables are judged against `project`, or else the one that the command uses."""

    def rows(schema: str, table: str, columns: str, rest: str = "") -> list[tuple[Any, ...]]:
        if not warehouse.has_table(schema, table):
            return []
        return warehouse.rows(f"select {columns} from {warehouse.relation(schema, table)} {rest}")

    say_if_behind(project or warehouse.settings.project)
    last_builds = rows(
        "audit",
        "builds",
        "model, schema_name, table_name, status, version, inputs, built_at, project_key, "
        "format_version",
        "qualify row_number() over (partition by model order by build_number desc) = 1",
    )
    builds = {row[0]: Build(*row) for row in last_builds}
    for each in builds.values():
        require_known_format(each.format_version, FORMAT_VERSION, "The warehouse")
    failures = rows("audit", "tests", "model, test", "where status = 'failed' order by test desc")
    landings = rows("raw", "landings", "table_name, fingerprint, dataset")
    return Ledger(
        settings=replace(warehouse.settings, project=project or warehouse.settings.project),
        builds=builds,
        landed={table: fingerprint for table, fingerprint, _ in landings},
        landed_sources={dataset for _, _, dataset in landings},
        tables=warehouse.tables({each.schema for each in builds.values()}),
        failed_tests={model: test.split(".")[2] for model, test in failures},
    )


def load_ledger(settings: Settings) -> Ledger:
    with open_warehouse(settings) as warehouse:
        return read_ledger(warehouse)


def require_current(
    warehouse: Warehouse, models: Sequence[str], project: Path | None = None
) -> None:
    """Refuse to go on with a table that is not up to date."""
    ledger = read_ledger(warehouse, project)
    for model in models:
        if problem := ledger.problem(model):
            raise PorteiraError(
                f"{model} is not up to date: {problem}. Run: porteira dbt build --select +{model}"
            )


def ensure_current(settings: Settings, models: Sequence[str]) -> None:
    """Build those of the models that are not up to date, or refuse unless `settings.may_build`."""
    ledger = load_ledger(settings)
    if outdated := ledger.to_build(models):
        if not settings.may_build:
            raise OutdatedError(outdated, next(filter(None, map(ledger.problem, outdated)), None))
        refresh(ledger, [f"+{model}" for model in outdated])


def refresh(
    ledger: Ledger, selectors: Sequence[str], exclude: Sequence[str] = (), doing: str | None = None
) -> list[Finding]:
    """Build as `build` does, but spend no time on tables that are up to date or would be empty."""
    settings = ledger.settings
    if any(each.project_key.endswith(WITH_VARS) for each in ledger.builds.values()):
        log("This build uses the vars of dbt_project.yml, not those of an earlier --vars.")
    staged = (path.stem for path in settings.project.glob("models/**/stg_*.sql"))
    left_alone = {
        NEVER_LOADED: " ".join(filter(ledger.awaits_its_source, staged)),
        UP_TO_DATE: " ".join(filter(ledger.is_known_current, ledger.builds)),
    }
    return build(settings, *selectors, exclude=exclude, doing=doing, variables=left_alone)


@contextmanager
def open_current(
    settings: Settings,
    models: Sequence[str],
    more_models: Callable[[Warehouse], Sequence[str]] | None = None,
) -> Iterator[Warehouse]:
    """The warehouse after `ensure_current`. It is opened just once if there is nothing to build.

    `more_models` names those that are needed only when some data has been landed.
    """
    with open_warehouse(settings) as warehouse:
        models = [*models, *(more_models(warehouse) if more_models else ())]
        if not read_ledger(warehouse).to_build(models):
            yield warehouse
            return
    ensure_current(settings, models)
    with open_warehouse(settings) as warehouse:
        yield warehouse
