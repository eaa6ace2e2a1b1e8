"""The process in which dbt runs: `python -m porteira.builds.dbt_process PARENT`.

Each line of its input is a command, as JSON: dbt's arguments and its environment.
"""

import atexit
import gc
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from porteira.core.processes import wait_for_end

# Not one of dbt's own commands: it compiles the project, and prints each model's code hash.
CODE_HASHES = "code-hashes"
# Starts the line that says whether a command has succeeded.
END_OF_COMMAND = "\0porteira\0"
# Environment variables that name models, for `inside_dbt.selection`.
NEVER_LOADED, UP_TO_DATE = "PORTEIRA_NEVER_LOADED", "PORTEIRA_UP_TO_DATE"
RESULTS = "run_results.json"
_SECONDS_TO_CANCEL = 10


@cache
def collect_garbage_rarely() -> None:
    """dbt keeps most objects that it makes, so looking for garbage is a tenth of its time."""
    gc.set_threshold(3_000_000)
    atexit.register(gc.freeze)


def become_dbt(arguments: Sequence[str]) -> None:
    """Run dbt in this process, and exit with its code."""
    collect_garbage_rarely()
    sys.argv = ["dbt", *arguments]
    from dbt.cli.main import cli

    cli(prog_name="dbt")


def _serve() -> None:
    collect_garbage_rarely()
    # Imported before the first command comes, while the parent may still be landing files.
    import dbt.task.build  # noqa: F401
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    from porteira.builds.inside_dbt.debug_events import drop_unlogged_events

    drop_unlogged_events()
    for line in sys.stdin:
        arguments, environment = json.loads(line)
        os.environ.clear()
        os.environ.update(environment)
        sys.argv = ["dbt", *arguments]
        is_hashes = arguments[0] == CODE_HASHES
        has_succeeded = _print_code_hashes(arguments[1:]) if is_hashes else _run(arguments)
        DuckDBConnectionManager.close_all_connections()
        print(f"\n{END_OF_COMMAND}{json.dumps(has_succeeded)}", flush=True)


def _run(arguments: list[str]) -> bool:
    from click import ClickException
    from dbt.cli.exceptions import ResultExit
    from dbt.cli.main import cli

    state: dict[str, Any] = {"manifest": None}
    try:
        result, has_succeeded = cli.main(arguments, "dbt", standalone_mode=False, obj=state)
    except ResultExit as failure:
        result, has_succeeded = failure.result, False
    except ClickException as error:
        error.show()
        return False
    if arguments[0] == "build" and not state["flags"].WRITE_JSON:
        _write_results(result, state["manifest"], Path(os.environ["DBT_TARGET_PATH"]))
    return bool(has_succeeded)


def _write_results(run: Any, manifest: Any, folder: Path) -> None:
    """The manifest is slow to write, and is read only to explain a failure or a warning."""
    run.write(str(folder / RESULTS))
    if any(each.status not in ("pass", "success") for each in run.results):
        manifest.write(str(folder / "manifest.json"))


def _print_code_hashes(compile_options: Sequence[str]) -> bool:
    from dbt.cli.main import dbtRunner
    from dbt.contracts.graph.manifest import Manifest

    manifest = dbtRunner().invoke(["parse", "--quiet", "--no-write-json"]).result
    if not isinstance(manifest, Manifest):
        return False
    runner, quietly = dbtRunner(manifest), ["--quiet", "--no-write-json", "--no-populate-cache"]
    tables = ["--select", "resource_type:model", "resource_type:snapshot"]
    untested = ["--indirect-selection", "empty"]
    if not runner.invoke(["compile", *quietly, *tables, *untested, *compile_options]).success:
        return False
    # In the form that a materialization sees as `model`.
    manifest.flat_graph["compiled_nodes"] = [
        node.to_dict(omit_none=True) for node in manifest.nodes.values()
    ]
    return runner.invoke(["run-operation", "print_code_hashes", *quietly]).success


def _end_with(parent_id: int) -> None:
    """Exit once the parent has, even if it was killed: dbt would keep the warehouse locked."""
    wait_for_end(parent_id)
    if os.environ.get("PORTEIRA_TARGET", "duckdb") != "duckdb":
        # As on Ctrl-C, dbt cancels its jobs, which would go on and be billed.
        signal.raise_signal(signal.SIGINT)
        time.sleep(_SECONDS_TO_CANCEL)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[int(sys.argv[1])], daemon=True).start()
    _serve()
