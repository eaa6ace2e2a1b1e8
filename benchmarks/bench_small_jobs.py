"""Jobs that are mostly dbt's start: a first screening, a build with nothing to do, the demo."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Figure, measure, porteira
from porteira.core.settings import shipped_project
from porteira.sample.lists.folders import write_lists
from porteira.sample.permits import write_permits

_BUILD = ("build", "--select", "tag:gta_2026_09")


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    """The inputs are the demo's, whatever the scale and seed."""
    cache = {"PORTEIRA_CACHE": str(folder / "cache")}
    ceis = write_lists(folder / "lists")["ceis"]
    (suppliers := folder / "suppliers.csv").write_text("cnpj\n11222333000181\n", encoding="utf-8")
    for home, state, aim in (("first", "empty cache", None), ("second", "filled cache", 12)):
        loading = porteira(folder / home, "run", "ceis", "--from", ceis, **cache)
        screening = porteira(folder / home, "screen", suppliers, **cache)
        total = loading.seconds + screening.seconds
        yield Figure(f"run ceis and screen one row, new home, {state}", total, "s", at_most=aim)
        yield Figure("  of which the run", loading.seconds, "s")
        yield Figure("  CPU time of both", loading.cpu_seconds + screening.cpu_seconds, "s")
    yield from _nothing_to_do(folder, cache)
    demo = porteira(folder / "demo", "demo", **cache)
    yield Figure("demo, in a new home", demo.seconds, "s", at_most=90)


def _nothing_to_do(folder: Path, cache: dict[str, str]) -> Iterator[Figure]:
    home = folder / "permits"
    for vintage, files in write_permits(folder / "invented").items():
        porteira(home, "gta", "land", vintage, files)
    porteira(home, "dbt", *_BUILD, **cache)
    wrapped = porteira(home, "dbt", *_BUILD, **cache)
    project = shipped_project()
    dbt = shutil.which("dbt", path=Path(sys.executable).parent) or "dbt"
    plain: list[str | Path] = [dbt, *_BUILD, "--project-dir", project, "--profiles-dir", project]
    plain += ["--target-path", folder / "target", "--log-path", folder / "logs"]
    environment = cache | {"PORTEIRA_HOME": str(home), "PORTEIRA_TARGET": "duckdb"}
    for name, usage in (("porteira dbt", wrapped), ("dbt", measure(plain, environment))):
        yield Figure(f"{name} build of a vintage, nothing to do", usage.seconds, "s", at_most=6)
        yield Figure("  CPU time", usage.cpu_seconds, "s")
