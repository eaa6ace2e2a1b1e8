"""What Porteira adds inside every dbt process that runs its project."""

from datetime import UTC
from pathlib import Path
from typing import Any

from dbt.artifacts.resources.base import FileHash
from dbt.contracts.graph.manifest import Manifest
from dbt.contracts.graph.nodes import SeedNode
from dbt.flags import get_flags
from dbt.plugins.manager import dbt_hook, dbtPlugin
from dbt_common.invocation import get_invocation_started_at

from porteira.builds.masked_logs import mask_dbt_output
from porteira.builds.project import last_edit, project_key
from porteira.core import files


class PorteiraPlugin(dbtPlugin):
    def initialize(self) -> None:
        if self.project_name == "porteira":
            mask_dbt_output()

    @dbt_hook  # type: ignore[untyped-decorator]
    def get_manifest_artifacts(self, manifest: Manifest) -> dict[str, Any]:
        """dbt calls this after parsing. It adds no artifact, but completes the manifest."""
        if self.project_name != "porteira":
            return {}
        project = Path(get_flags().PROJECT_DIR).resolve()
        for seed in manifest.nodes.values():
            if isinstance(seed, SeedNode) and seed.package_name == self.project_name:
                _locate_seed(seed, project)
        key = project_key(project)
        # After an edit made since dbt started, the key would vouch for files that it has not read.
        if last_edit(project) < get_invocation_started_at().replace(tzinfo=UTC).timestamp():
            manifest.flat_graph["project_key"] = key
        return {}


def _locate_seed(seed: SeedNode, project: Path) -> None:
    """dbt's saved parse keeps the folder that the project had, and hashes no large seed."""
    seed.root_path = str(project)
    if seed.checksum.name == "path":
        seed.checksum = FileHash("sha256", files.sha256(project / seed.original_file_path))
