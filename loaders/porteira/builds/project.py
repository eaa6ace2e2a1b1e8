"""The dbt project's files."""

import hashlib
import shutil
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.settings import shipped_project

_FOLDERS = ("macros", "models", "profiles", "seeds", "tests")


def copy_project(folder: Path) -> None:
    source = shipped_project()
    for name in (*_FOLDERS, "dbt_project.yml", "profiles.yml"):
        if (folder / name).exists():
            raise PorteiraError(f"{folder / name} already exists. Choose a new or empty folder.")
    for name in _FOLDERS:
        shutil.copytree(source / name, folder / name, ignore=shutil.ignore_patterns("python"))
    # Plain dbt looks for its profile in the working folder, not in profiles/.
    (folder / "profiles.yml").symlink_to("profiles/profiles.yml")
    shutil.copyfile(source / "dbt_project.yml", folder / "dbt_project.yml")


def project_key(project: Path) -> str:
    """What the macro of that name writes in the ledger of builds."""
    return hashlib.md5(bytes(project), usedforsecurity=False).hexdigest()


def last_edit(project: Path) -> float:
    """When a model, macro, seed or var last changed, as a POSIX time."""
    folders = [project / name for name in ("macros", "models", "seeds", "snapshots")]
    paths = (path for folder in folders if folder.exists() for path in (folder, *folder.rglob("*")))
    # A file put back from a copy may keep its old mtime, but never its ctime.
    return max(path.lstat().st_ctime for path in (project / "dbt_project.yml", *paths))
