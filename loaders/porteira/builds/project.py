"""The dbt project's files."""

import hashlib
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.settings import shipped_project

_FOLDERS = ("macros", "models", "profiles", "seeds", "tests")
_READ = re.compile(r"[^.#~].*\.(sql|ya?ml|csv|py|md|jinja2?|j2)", re.IGNORECASE)
_ENV_VAR = re.compile(rb"env_var\(\s*['\"](\w+)")
# Porteira sets these for dbt, so the two would see different values.
_SET_FOR_DBT = {
    f"PORTEIRA_{name}" for name in ("HOME", "LISTS", "MEMORY_LIMIT", "REFRESH", "TARGET")
}


def copy_project(folder: Path) -> None:
    source = shipped_project()
    for name in (*_FOLDERS, "dbt_project.yml", "profiles.yml"):
        if (folder / name).exists():
            raise PorteiraError(f"{folder / name} already exists. Choose a new or empty folder.")
    for name in _FOLDERS:
        shutil.copytree(source / name, folder / name, ignore=shutil.ignore_patterns("python"))
    # Plain dbt looks for its profile in the working folder, not in profiles/.
    shutil.copyfile(source / "profiles" / "profiles.yml", folder / "profiles.yml")
    shutil.copyfile(source / "dbt_project.yml", folder / "dbt_project.yml")


def project_key(project: Path) -> str:
    """Hash the project's files, and the environment variables that they read."""
    key, variables = hashlib.sha256(), {"PORTEIRA_BIGQUERY_PROJECT", "PORTEIRA_BIGQUERY_PREFIX"}
    for name in _compiled_paths(project):
        if not name.endswith("/"):
            content = (project / name).read_bytes()
            key.update(f"{name} {len(content)} ".encode() + content)
            variables.update(found.decode() for found in _ENV_VAR.findall(content))
    key.update(repr([(v, os.environ.get(v)) for v in sorted(variables - _SET_FOR_DBT)]).encode())
    return key.hexdigest()[:32]


def last_edit(project: Path) -> float:
    """Return when a model, macro, seed or var last changed, as a POSIX time."""
    # A file put back from a copy may keep its old mtime, but never its ctime.
    stats = ((project / name).stat() for name in _compiled_paths(project))
    return max(max(each.st_mtime, each.st_ctime) for each in stats)


def _compiled_paths(project: Path) -> list[str]:
    """The files that can change a table, and their folders, which end in a slash."""
    folders = {"dbt_packages", "macros", "models", "seeds", "snapshots"}
    if b"-paths:" in (settings := (project / "dbt_project.yml").read_bytes()):
        import yaml

        with suppress(yaml.YAMLError):  # dbt will say what is wrong with it.
            declared = yaml.safe_load(settings)
            for kind in ("macro", "model", "seed", "snapshot"):
                folders.update(declared.get(f"{kind}-paths") or ())
    names = ["dbt_project.yml"]
    for top in folders:
        for folder, _, file_names in os.walk(project / top, followlinks=True):
            prefix = os.path.relpath(folder, project).replace(os.sep, "/") + "/"
            names += [prefix, *(prefix + name for name in file_names if _READ.fullmatch(name))]
    return sorted(names)
