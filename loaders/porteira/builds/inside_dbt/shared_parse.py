"""Shares dbt's parse among a user's homes, so that a new home need not parse the project again."""

import filecmp
import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from dbt.constants import PARTIAL_PARSE_FILE_NAME
from dbt.contracts.graph.manifest import Manifest
from dbt.flags import get_flags
from dbt.parser.manifest import ManifestLoader

from porteira.builds.project import parse_key
from porteira.builds.user_cache import cache_folder, remove_old
from porteira.core import files

_MOST_PARSES, _MOST_TEMPLATES = 20, 10_000
_dbts_read = ManifestLoader.read_manifest_for_partial_parse
_dbts_write = ManifestLoader.write_manifest_for_partial_parse


def share_parses() -> None:
    ManifestLoader.read_manifest_for_partial_parse = _read  # type: ignore[method-assign, assignment]
    ManifestLoader.write_manifest_for_partial_parse = _write  # type: ignore[method-assign]


def _read(loader: ManifestLoader) -> Manifest | None:
    """Put the shared parse where dbt looks. dbt still checks it against every file."""
    with suppress(OSError):
        if shared := _shared_file(loader):
            own = _own_file(loader)
            if shared.exists() and not (own.exists() and filecmp.cmp(shared, own, shallow=False)):
                _copy(shared, own)
    return _dbts_read(loader)


def _write(loader: ManifestLoader) -> None:
    _dbts_write(loader)  # type: ignore[no-untyped-call]
    # A parse that dbt has patched after an edit can differ from a whole one.
    if loader.partially_parsing:
        return
    with suppress(OSError):
        if shared := _shared_file(loader):
            _copy(_own_file(loader), shared)
            remove_old(shared.parent.iterdir(), _MOST_PARSES)
            remove_old(cache_folder("jinja").glob("*"), _MOST_TEMPLATES)


def _shared_file(loader: ManifestLoader) -> Path | None:
    """Return None for a parse that would hold the user's own values: vars, or a cloud's names."""
    config, flags = loader.root_project, get_flags()
    if config.cli_vars or config.credentials.type != "duckdb" or flags.PARTIAL_PARSE_FILE_PATH:
        return None
    key = parse_key(Path(config.project_root)) + repr(loader.manifest.state_check)
    return cache_folder("parses") / hashlib.sha256(key.encode()).hexdigest()[:32]


def _own_file(loader: ManifestLoader) -> Path:
    return Path(loader.root_project.project_target_path, PARTIAL_PARSE_FILE_NAME)


def _copy(source: Path, destination: Path) -> None:
    with files.replacing(destination) as copy:
        shutil.copyfile(source, copy)
