"""A Porteira home for a test, driven as a user would drive it."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from filelock import FileLock

from porteira.builds.dbt import artifacts_folder, run_dbt
from porteira.core.settings import Settings, shipped_project
from porteira.warehouse.duck import open_duckdb

PROJECT = shipped_project()
PARSE_CACHE = "partial_parse.msgpack"


@cache
def parsed_project():
    """The folder with dbt's manifest. Homes start from its parse, which saves each some seconds."""
    settings = Settings(PROJECT / ".cache" / "tests", PROJECT)
    settings.home.mkdir(parents=True, exist_ok=True)
    with FileLock(settings.home / "lock"):
        folder = artifacts_folder(settings)
        sources = [PROJECT / "dbt_project.yml"]
        for name in ("macros", "models", "profiles", "seeds", "snapshots", "tests"):
            paths = (PROJECT / name).rglob("*")
            sources += [path for path in paths if "python" not in path.relative_to(PROJECT).parts]
        manifest = folder / "manifest.json"
        edited = max(path.stat().st_mtime for path in sources)
        if not manifest.exists() or manifest.stat().st_mtime < edited:
            run_dbt(settings, "parse", "--no-partial-parse")
    return folder


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def create(cls, path):
        home = cls(path)
        folder = artifacts_folder(home.settings)
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(parsed_project() / PARSE_CACHE, folder)
        return home

    @property
    def settings(self):
        return Settings(self.path, PROJECT)

    def copy_to(self, path):
        def scratch(folder, names):
            """Another worker's queries make and remove folders there while this one copies."""
            return names if Path(folder) == self.path / "tmp" else []

        shutil.copytree(self.path, path, ignore=scratch)
        return Home(path)

    def command(self, *arguments):
        return [sys.executable, "-m", "porteira", *map(str, arguments)]

    def environment(self, **variables):
        return {**os.environ, "PORTEIRA_HOME": str(self.path), **variables}

    def run(self, *arguments, fails=False, cwd=None, env=None):
        """Run `porteira`, and check that it succeeds, or fails with no traceback."""
        process = subprocess.run(
            self.command(*arguments),
            env=self.environment(**(env or {})),
            cwd=cwd or self.path,
            capture_output=True,
            text=True,
        )
        output = process.stdout + process.stderr
        assert (process.returncode != 0) == fails, output
        assert "Traceback" not in output, output
        return process

    def rows(self, query, parameters=None):
        with open_duckdb(self.settings) as warehouse:
            return warehouse.rows(query, parameters)

    def records(self, query, parameters=None):
        """Each row as a dict."""
        with open_duckdb(self.settings) as warehouse:
            return warehouse.batches(query, parameters).read_all().to_pylist()
