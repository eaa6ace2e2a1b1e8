"""Where Porteira keeps its state, and which warehouse and dbt project it uses."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

import psutil

from porteira.core.errors import PorteiraError, require_known_format

PROJECT_FORMAT, PROJECT_FORMAT_FILE = 2, "macros/project/project_format.sql"
_PACKAGE = Path(__file__).resolve().parents[1]
_MEMORY_LIMIT, _LARGE_MEMORY_LIMIT = "3GB", "5500MB"
_LARGE_HOME, _ROOMY_MACHINE = 3e9, 12e9


class Target(StrEnum):
    DUCKDB = "duckdb"
    BIGQUERY = "bigquery"


@dataclass(frozen=True)
class Settings:
    home: Path
    project: Path
    target: Target = Target.DUCKDB
    chosen_memory_limit: str | None = None

    @property
    def memory_limit(self) -> str:
        return self.chosen_memory_limit or _usual_memory_limit(self.home)

    @property
    def warehouse_file(self) -> Path:
        return self.home / "porteira.duckdb"

    @property
    def build_spills(self) -> Path:
        return self.home / "porteira.duckdb.tmp"

    def with_default_memory_limit(self, limit: str) -> "Settings":
        """Return the settings with this memory limit, unless the user has set one."""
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


def landed_bytes(home: Path) -> int:
    landed = 0
    for part in home.glob("raw/*/*.parquet"):
        with suppress(FileNotFoundError):
            landed += part.stat().st_size
    return landed


def _usual_memory_limit(home: Path) -> str:
    """Return the default limit: higher for a large home, whose joins would spill whole rows."""
    is_roomy = psutil.virtual_memory().total >= _ROOMY_MACHINE
    return _LARGE_MEMORY_LIMIT if is_roomy and landed_bytes(home) > _LARGE_HOME else _MEMORY_LIMIT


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
