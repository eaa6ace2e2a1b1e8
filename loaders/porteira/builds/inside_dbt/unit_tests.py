"""`dbt build` does not repeat a unit test that has passed on the very same code."""

import hashlib
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from dbt.artifacts.schemas.results import TestStatus
from dbt.artifacts.schemas.run import RunResult
from dbt.contracts.graph.manifest import Manifest
from dbt.contracts.graph.nodes import UnitTestDefinition
from dbt.flags import get_flags
from dbt.task.test import TestRunner, UnitTestResultData

from porteira.builds.user_cache import cache_folder, remove_old

_ENGINES = ("dbt-core", "dbt-duckdb", "duckdb", "shapely")
_MOST_PASSES = 500
_dbts_execute = TestRunner.execute


def remember_unit_tests() -> None:
    TestRunner.execute = _execute  # type: ignore[method-assign, assignment]


def _execute(runner: TestRunner, test: Any, manifest: Manifest) -> RunResult:
    if not isinstance(test, UnitTestDefinition):
        return _dbts_execute(runner, test, manifest)  # type: ignore[no-any-return]
    flags, mark = get_flags(), cache_folder("passed_unit_tests") / _key(test, manifest)
    with suppress(OSError):
        if flags.WHICH == "build" and not flags.FULL_REFRESH and mark.exists():
            passed = UnitTestResultData(should_error=False, adapter_response={"code": "UNCHANGED"})
            return runner.build_unit_test_run_result(test, passed)  # type: ignore[arg-type]
        # First, so that no error or kill leaves an earlier pass standing.
        mark.unlink(missing_ok=True)
    result: RunResult = _dbts_execute(runner, test, manifest)  # type: ignore[arg-type]
    if result.status == TestStatus.Pass:
        with suppress(OSError):
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()
            remove_old(mark.parent.iterdir(), _MOST_PASSES)
    return result


def _key(test: UnitTestDefinition, manifest: Manifest) -> str:
    """Hash every file, var and environment variable that dbt has read, and what runs the SQL."""
    read = sorted((name, file.checksum.checksum) for name, file in manifest.files.items())
    settings = (manifest.state_check, sorted(manifest.env_vars.items()))
    functions = (files("porteira.warehouse") / "shape_functions.py").read_bytes()
    code = (test.unique_id, read, settings, functions, [*map(version, _ENGINES)])
    return hashlib.sha256(repr(code).encode()).hexdigest()[:32]
