"""Where Porteira keeps its state, and which warehouse and dbt project it uses."""

import os
import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path

from porteira.core.errors import PorteiraError, require_known_format

PROJECT_FORMAT, PROJECT_FORMAT_FILE = 2, "macros/project/project_format.sql"
_PACKAGE = Path(__file__).resolve().parents[1]
# A process peaks up to a third above its limit, and the user has other programs open.
_FAIR_SHARE, _DUCKDBS_OWN_SHARE = 0.5, 0.8


class Target(StrEnum):
    DUCKDB = "duckdb"
    BIGQUERY = "bigquery"


@dataclass(frozen=True)
class Settings:
    home: Path
    project: Path
    target: Target = Target.DUCKDB
    chosen_memory_limit: str | None = None
    # False for the web app, whose questions never start dbt and give way to a build.
    may_build: bool = True

    @property
    def memory_limit(self) -> str:
        return self.chosen_memory_limit or _users_memory_limit() or _fair_memory_limit()

    @property
    def warehouse_file(self) -> Path:
        return self.home / "porteira.duckdb"

    @property
    def build_spills(self) -> Path:
        return self.home / "porteira.duckdb.tmp"

    def with_default_memory_limit(self, limit: str) -> "Settings":
        """Return the settings with this limit, unless the user has set one: for streaming jobs."""
        return replace(self, chosen_memory_limit=self.chosen_memory_limit or limit)


def load_settings(target: Target = Target.DUCKDB) -> Settings:
    home = Path(os.environ.get("PORTEIRA_HOME") or "data").expanduser().resolve()
    return Settings(
        home=home,
        project=_project_in_use(),
        target=target,
        chosen_memory_limit=_users_memory_limit(),
    )


def shipped_project() -> Path:
    """Return the dbt project inside the wheel, or the checkout of an editable install."""
    packaged = _PACKAGE / "project"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1]


def project_format(folder: Path) -> int | None:
    """Return the format of the Porteira project in a folder, or None if there is none."""
    file, marker = folder / "dbt_project.yml", folder / PROJECT_FORMAT_FILE
    if not (file.is_file() and re.search(rb"^name: porteira\s*$", file.read_bytes(), re.MULTILINE)):
        return None
    stated = re.search(rb"return\((\d+)\)", marker.read_bytes()) if marker.exists() else None
    found = int(stated[1]) if stated else 1
    require_known_format(found, PROJECT_FORMAT, f"The project in {folder}")
    return found


def _project_in_use() -> Path:
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (found := project_format(folder)) == PROJECT_FORMAT:
            return folder
        if found:
            raise PorteiraError(
                f"The project in {folder} was copied from an earlier Porteira, and is too old to "
                f'work with. This keeps your changes: porteira init "{folder}" --update'
            )
    return shipped_project()


def memory_bytes(limit: str) -> float:
    """Return the bytes in a size such as `800MB` or `1.5 GiB`."""
    amount = limit.upper().removesuffix("B")
    base, amount = 1024 if amount.endswith("I") else 1000, amount.removesuffix("I")
    return float(amount[:-1]) * float(base ** {"M": 2, "G": 3, "T": 4}[amount[-1]])


@cache
def _fair_memory_limit() -> str:
    """Return half of the memory of the machine, or of the container or cluster job."""
    import duckdb

    # DuckDB's own default follows cgroup and Slurm limits.
    with duckdb.connect() as connection:
        [(default,)] = connection.execute("select current_setting('memory_limit')").fetchall()
    return f"{memory_bytes(default) / _DUCKDBS_OWN_SHARE * _FAIR_SHARE / 1e6:.0f}MB"


def _users_memory_limit() -> str | None:
    limit = os.environ.get("PORTEIRA_MEMORY_LIMIT") or None
    if limit and not re.fullmatch(r"\d+(\.\d+)? ?[MGT]i?B", limit, re.IGNORECASE):
        raise PorteiraError(f"PORTEIRA_MEMORY_LIMIT is {limit!r}. Write it like 800MB or 6GB.")
    return limit


def seconds_setting(variable: str, default: float) -> float:
    text = os.environ.get(variable) or str(default)
    if not re.fullmatch(r"\d+(\.\d+)?", text):
        raise PorteiraError(f"{variable} is {text!r}. Give a number of seconds.")
    return float(text)
