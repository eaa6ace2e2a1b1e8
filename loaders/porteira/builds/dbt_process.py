"""The process in which dbt runs: `python -m porteira.builds.dbt_process PARENT ARGUMENTS`."""

import atexit
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

# Not one of dbt's own commands: it compiles the project, and prints each model's code hash.
CODE_HASHES = "code-hashes"
_SECONDS_BETWEEN_LOOKS, _SECONDS_TO_CANCEL = 0.2, 10


def become_dbt(arguments: Sequence[str]) -> None:
    """Run dbt in this process, and exit with its code."""
    # dbt keeps nearly every object that it makes, so looking for garbage is a tenth of its time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    sys.argv = ["dbt", *arguments]
    if CODE_HASHES in arguments[:1]:
        _print_code_hashes(arguments[1:])
    else:
        from dbt.cli.main import cli

        cli(prog_name="dbt")


def _print_code_hashes(compile_options: Sequence[str]) -> None:
    from dbt.cli.main import dbtRunner
    from dbt.contracts.graph.manifest import Manifest

    manifest = dbtRunner().invoke(["parse", "--quiet"]).result
    if not isinstance(manifest, Manifest):
        sys.exit(1)
    runner, quietly = dbtRunner(manifest), ["--quiet", "--no-write-json", "--no-populate-cache"]
    tables = ["--select", "resource_type:model", "resource_type:snapshot"]
    untested = ["--indirect-selection", "empty"]
    if not runner.invoke(["compile", *quietly, *tables, *untested, *compile_options]).success:
        sys.exit(1)
    # In the form that a materialization sees as `model`.
    manifest.flat_graph["compiled_nodes"] = [
        node.to_dict(omit_none=True) for node in manifest.nodes.values()
    ]
    sys.exit(not runner.invoke(["run-operation", "print_code_hashes", *quietly]).success)


def _end_with(parent_id: int) -> None:
    """Exit once the parent has, even if it was killed: dbt would keep the warehouse locked."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    if os.environ["PORTEIRA_TARGET"] != "duckdb":
        # As on Ctrl-C, dbt cancels its jobs, which would go on and be billed.
        signal.raise_signal(signal.SIGINT)
        time.sleep(_SECONDS_TO_CANCEL)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[int(sys.argv[1])], daemon=True).start()
    become_dbt(sys.argv[2:])
