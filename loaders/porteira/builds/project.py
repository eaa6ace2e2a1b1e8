"""The dbt project's files."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.settings import shipped_project
from porteira.core.state_files import DamagedStateError, StateFormat

# Contents by path in the project, with forward slashes.
Files = dict[str, bytes]

ORIGINALS = ".porteira/originals.zip"
# Ends the project key of a build with `--vars`, whose SQL the project's files alone do not decide.
WITH_VARS = "+vars"
_FORMAT = StateFormat(1)
_FOLDERS = ("macros", "models", "profiles", "seeds", "snapshots", "tests")
_NAME_THE_TABLES = {"PORTEIRA_BIGQUERY_PROJECT", "PORTEIRA_BIGQUERY_PREFIX"}
_READ = re.compile(r"[^.#~].*\.(sql|ya?ml|csv|(geo)?json|xml|txt|py|md|jinja2?|j2)", re.IGNORECASE)
_ENV_VAR = re.compile(rb"env_var\(\s*['\"](\w+)")
# Porteira sets these for dbt, so the two would see different values.
_SET_FOR_DBT = {
    f"PORTEIRA_{name}" for name in ("HOME", "LISTS", "MEMORY_LIMIT", "RECORDS", "TARGET")
}


def copy_project(folder: Path) -> None:
    for name in (*_FOLDERS, "dbt_project.yml", "profiles.yml"):
        if (folder / name).exists():
            raise PorteiraError(
                f"{folder / name} already exists. Choose a new or empty folder, or add --update "
                "to bring a copy up to date."
            )
    shipped = shipped_files()
    write_files(folder, shipped)
    record_originals(folder, shipped)


def shipped_files() -> Files:
    """Return what a new copy of the project holds."""
    shipped = read_files(shipped_project())
    # Plain dbt looks for its profile in the working folder, not in profiles/.
    return shipped | {"profiles.yml": shipped["profiles/profiles.yml"]}


def read_files(project: Path) -> Files:
    """Return the project's files, with the line ends that they have in the repository."""
    names = ["dbt_project.yml", "profiles.yml"]
    names += [name for top in _FOLDERS for name in _walk(project, top)]
    return {
        name: (project / name).read_bytes().replace(b"\r\n", b"\n")
        for name in sorted(names)
        if (project / name).is_file()
    }


def write_files(project: Path, contents: Files) -> None:
    for name, content in contents.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_bytes(content)


def record_originals(copy: Path, shipped: Files) -> None:
    """Keep the files as they were shipped, from which an update tells the user's edits."""
    with (
        files.replacing(copy / ORIGINALS) as scratch,
        ZipFile(scratch, "w", ZIP_DEFLATED) as zipped,
    ):
        zipped.comment = _FORMAT.encode({"digest": _digest(shipped)})
        for name, content in shipped.items():
            zipped.writestr(name, content)


@cache
def say_if_behind(project: Path) -> None:
    """Log, once, that a copy was made from another project than the one now installed."""
    with (
        suppress(OSError, BadZipFile, DamagedStateError),
        ZipFile(project / ORIGINALS) as zipped,
        _FORMAT.reading(zipped.comment, project / ORIGINALS) as recorded,
    ):
        if recorded["digest"] != _digest(shipped_files()):
            log(f'This project is not the installed one. See: porteira init "{project}" --check')


def _digest(contents: Files) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(contents.items()):
        digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()


def project_key(project: Path) -> str:
    """Hash the project's files, and the environment variables that they read."""
    names = (name for name in _compiled_paths(project) if not name.endswith("/"))
    contents = {name: (project / name).read_bytes() for name in names}
    read = {found.decode() for content in contents.values() for found in _ENV_VAR.findall(content)}
    variables = sorted(read - _SET_FOR_DBT | _NAME_THE_TABLES)
    environment = repr([(name, os.environ.get(name)) for name in variables]).encode()
    return _digest(contents | {"": environment})[:32]


def parse_key(project: Path) -> str:
    """Hash all that dbt parses: what `project_key` covers, and the data tests."""
    names = (name for name in _walk(project, "tests") if not name.endswith("/"))
    tests = {name: (project / name).read_bytes() for name in names}
    return project_key(project) + _digest(tests)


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
    return ["dbt_project.yml", *(name for top in folders for name in _walk(project, top))]


def _walk(project: Path, top: str) -> Iterator[str]:
    """Yield each folder, with a slash at its end, and each file of a kind that dbt reads."""
    for folder, inner, names in os.walk(project / top, followlinks=True):
        prefix = os.path.relpath(folder, project).replace(os.sep, "/") + "/"
        if prefix == "tests/" and "python" in inner:
            inner.remove("python")
        yield prefix
        yield from (prefix + name for name in names if _READ.fullmatch(name))
