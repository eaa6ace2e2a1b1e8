"""Compiles the dbt project for a cloud warehouse with no account and no connection."""

import os
from pathlib import Path
from typing import Any

from porteira.core.errors import PorteiraError

# No client can open a socket to this address, so a model that asks the warehouse fails at once.
_NOWHERE = "offline://"
_ENVIRONMENT = {
    "PORTEIRA_BIGQUERY_PROJECT": "offline",
    "PORTEIRA_BIGQUERY_TOKEN": "offline",
    "PORTEIRA_BIGQUERY_ENDPOINT": _NOWHERE,
    "AWS_ACCESS_KEY_ID": "offline",
    "AWS_SECRET_ACCESS_KEY": "offline",
    "AWS_REGION": "us-east-1",
    "AWS_ENDPOINT_URL": _NOWHERE,
    "AWS_EC2_METADATA_DISABLED": "true",
    "NO_GCE_CHECK": "true",
    "DO_NOT_TRACK": "1",
}


class OfflineProject:
    """Runs dbt in this process, so that the project is parsed only once."""

    def __init__(self, folder: Path, target: str) -> None:
        os.environ.update(_ENVIRONMENT)
        work = folder / ".cache" / f"check-{target}"
        self._options = [
            *("--project-dir", str(folder), "--profiles-dir", str(folder / "profiles")),
            *("--target", target, "--target-path", str(work), "--log-path", str(work)),
            *("--log-level", "none", "--log-level-file", "error", "--no-populate-cache"),
        ]
        self.manifest = None
        self.manifest = self._invoke("parse")

    def compile(self, *arguments: str) -> list[Any]:
        """The compiled nodes, each after those that it reads."""
        results = self._invoke("compile", "--no-introspect", "--threads", "1", *arguments)
        return [result.node for result in results]

    def render(self, template: str) -> str:
        [node] = self.compile("--inline", template)
        return str(node.compiled_code)

    def _invoke(self, *arguments: str) -> Any:
        from dbt.cli.main import dbtRunner

        outcome = dbtRunner(self.manifest).invoke([*arguments, *self._options])
        if not outcome.success:
            raise PorteiraError(f"dbt {arguments[0]} failed: {outcome.exception}")
        return outcome.result
