"""Times the questions and the web app's pages on a home whose supply chains are built."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import httpx

from benchmarks.measure import Figure, porteira
from porteira.sample.world import PLANT, UNLISTED_FARM

_FARMER = UNLISTED_FARM.tax_number
_COMMANDS = {
    "find, a misspelt farm": ("find", "meio do camino"),
    "find, a common name": ("find", "maria"),
    "show, a farmer": ("show", _FARMER),
    "show, the largest plant": ("show", PLANT.tax_number),
    "trace --forward, a farmer": ("trace", _FARMER, "--forward"),
    "plants": ("plants",),
    "changes, a farmer and the largest plant": ("changes",),
}
_PLANT_PAGE = f"/show/{PLANT.code}"
_PAGES = {
    "first page": "/",
    "search": "/search?q=maria",
    "a farmer": f"/show/{_FARMER}",
    "where a farmer's cattle went": f"/show/{_FARMER}?tab=destinations",
    "the largest plant's company": f"/show/{PLANT.tax_number}",
    "the largest plant": _PLANT_PAGE,
    "its suppliers": f"{_PLANT_PAGE}?tab=suppliers",
    "its suppliers, sorted": f"{_PLANT_PAGE}?tab=suppliers&suppliers.sort=name",
    "its suppliers, sorted again": f"{_PLANT_PAGE}?tab=suppliers&suppliers.sort=-permits",
    "its exposures": f"{_PLANT_PAGE}?tab=exposures",
    "its permits": f"{_PLANT_PAGE}?tab=permits",
    "ranking": "/plants",
    "watchlist": "/watchlist",
    "sources": "/sources",
}


def question_figures(home: Path) -> Iterator[Figure]:
    first = porteira(home, "dbt", "build", "--select", "+tag:search")
    yield Figure("building the tables of find and show", first.seconds, "s")
    watching = porteira(home, "watch", "add", _FARMER, PLANT.tax_number)
    yield Figure("watch, with its build and first look", watching.seconds, "s")
    for name, command in _COMMANDS.items():
        # The first may have a table to build.
        seconds = min(porteira(home, *command).seconds for _ in range(2))
        yield Figure(name, seconds, "s", at_most=2)
    workbook = porteira(home, "plants", "--output", home / "plants.xlsx")
    yield Figure("plants, as a workbook", workbook.seconds, "s", at_most=2)
    report = porteira(home, "report", "party", _FARMER)
    yield Figure("report party, a farmer", report.seconds, "s", at_most=2)
    yield from _page_figures(home)


def _page_figures(home: Path) -> Iterator[Figure]:
    command = [sys.executable, "-m", "porteira", "serve", "--port", "0", "--no-browser"]
    variables = os.environ | {"PORTEIRA_HOME": str(home), "PORTEIRA_TARGET": "duckdb"}
    with (
        subprocess.Popen(
            command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server,
        httpx.Client(follow_redirects=True, timeout=600, trust_env=False) as browser,
    ):
        try:
            assert server.stdout is not None
            first_page = browser.get(server.stdout.readline().strip()).url
            for name, path in _PAGES.items():
                started = time.perf_counter()
                browser.get(first_page.join(path)).raise_for_status()
                yield Figure(f"page: {name}", time.perf_counter() - started, "s", at_most=1)
        finally:
            server.terminate()
