import shutil
from pathlib import Path

import pytest

from support import generated_permits
from support.home import Home


@pytest.fixture(scope="session")
def generated():
    return generated_permits.generate(seed=2027)


@pytest.fixture(scope="session")
def vintages_home(build_once, generated):
    """Every vintage, built with its dbt tests from the pinned (RO) and generated (PA) permits."""

    def fill(folder):
        home = Home.create(folder / "home")
        for source, rows in generated.items():
            generated_permits.write(folder / source, source, rows)
            pinned = Path(__file__).parent / "pinned" / f"input_{source}.jsonl"
            shutil.copy(pinned, folder / source / "pinned.jsonl")
            home.run("gta", "land", source, folder / source)
        home.run("dbt", "build", "--select", "tag:gtas")

    return Home(build_once("vintages", fill) / "home")
