import os
import secrets
import shutil

import pytest

from porteira.builds.project import copy_project
from porteira.sample.permits import PermitSample, write_permits
from support.bigquery_emulator import running_emulator
from support.home import Home


@pytest.fixture(scope="session")
def emulator_server(tmp_path_factory):
    with running_emulator(tmp_path_factory.mktemp("emulator")) as emulator:
        os.environ.update(
            PORTEIRA_BIGQUERY_PROJECT="test-project",
            PORTEIRA_BIGQUERY_TOKEN="not-a-real-token",
            PORTEIRA_BIGQUERY_ENDPOINT=emulator.url,
            PORTEIRA_DBT_THREADS="2",
            STORAGE_EMULATOR_HOST=emulator.url,
        )
        yield emulator


@pytest.fixture
def emulator(emulator_server):
    emulator_server.jobs.clear()
    yield emulator_server
    emulator_server.intercept = None


@pytest.fixture
def own_datasets(emulator, monkeypatch):
    """A prefix that no other test uses, so this one starts from nothing."""
    monkeypatch.setenv("PORTEIRA_BIGQUERY_PREFIX", f"t{secrets.token_hex(4)}_")


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """The GTA models with a grant, and without their contracts, on which the emulator fails."""
    folder = tmp_path_factory.mktemp("project")
    copy_project(folder)
    for path in [*folder.glob("models/*/"), folder / "models/gta/network", folder / "snapshots"]:
        if path.name != "gta":
            shutil.rmtree(path)
    for file in [*folder.glob("tests/*.sql"), *folder.glob("models/gta/**/_unit_tests.yml")]:
        file.unlink()
    grants = 'bigquery_grants: {roles/bigquery.dataViewer: ["group:team@example.org"]}'
    for file in [folder / "dbt_project.yml", *(folder / "models").rglob("*.yml")]:
        text = file.read_text().replace("enforced: true", "enforced: false")
        file.write_text(text.replace("bigquery_grants: {}", grants))
    return folder


@pytest.fixture(scope="session")
def permits(tmp_path_factory):
    return write_permits(tmp_path_factory.mktemp("permits"), PermitSample(permits=300))


@pytest.fixture
def home(tmp_path):
    """With no parse of the whole project for DuckDB, which these tests would not use."""
    (tmp_path / "home").mkdir()
    return Home(tmp_path / "home")
