"""What Porteira adds inside every dbt process that runs its project."""

from datetime import UTC
from pathlib import Path
from typing import Any

import dbt.parser.manifest
from dbt.artifacts.resources.base import FileHash
from dbt.config.runtime import RuntimeConfig
from dbt.contracts.graph.manifest import Manifest
from dbt.contracts.graph.nodes import SeedNode
from dbt.flags import get_flags
from dbt.parser.manifest import ManifestLoader
from dbt.plugins.manager import dbtPlugin
from dbt_common.invocation import get_invocation_started_at

from porteira.builds.dbt_process import collect_garbage_rarely
from porteira.builds.inside_dbt.masked_logs import mask_dbt_output
from porteira.builds.inside_dbt.quick_jinja import quicken_jinja
from porteira.builds.inside_dbt.selection import narrow_selection
from porteira.builds.inside_dbt.shared_parse import share_parses
from porteira.builds.inside_dbt.unit_tests import remember_unit_tests
from porteira.builds.project import WITH_VARS, last_edit, project_key
from porteira.core import files

_WRITE_MANIFEST_AT_THEIR_END = ("build", "run", "seed", "snapshot", "test")
_dbts_load = ManifestLoader.get_full_manifest
_dbts_write = dbt.parser.manifest.write_manifest


class PorteiraPlugin(dbtPlugin):
    def initialize(self) -> None:
        if self.project_name != "porteira":
            return
        mask_dbt_output()
        collect_garbage_rarely()
        quicken_jinja()
        narrow_selection()
        share_parses()
        remember_unit_tests()
        ManifestLoader.get_full_manifest = staticmethod(_load)  # type: ignore[method-assign]
        dbt.parser.manifest.write_manifest = _write_after_parsing


def _load(config: RuntimeConfig, **options: Any) -> Manifest:
    """Load the manifest, and add what the build ledger needs."""
    manifest = _dbts_load(config, **options)
    project = Path(config.project_root).resolve()
    for seed in manifest.nodes.values():
        if isinstance(seed, SeedNode) and seed.package_name == config.project_name:
            _locate_seed(seed, project)
    key = project_key(project) + (WITH_VARS if config.cli_vars else "")
    # After an edit made since dbt started, the key would vouch for files that it has not read.
    if last_edit(project) < get_invocation_started_at().replace(tzinfo=UTC).timestamp():
        manifest.flat_graph["project_key"] = key
    return manifest


def _locate_seed(seed: SeedNode, project: Path) -> None:
    """dbt's saved parse keeps the folder that the project had, and hashes no large seed."""
    seed.root_path = str(project)
    if seed.checksum.name == "path":
        seed.checksum = FileHash("sha256", files.sha256(project / seed.original_file_path))


def _write_after_parsing(manifest: Manifest, target_path: str, which: str | None = None) -> None:
    if get_flags().WHICH not in _WRITE_MANIFEST_AT_THEIR_END:
        _dbts_write(manifest, target_path, which)
