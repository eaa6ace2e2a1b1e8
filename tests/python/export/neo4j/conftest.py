import os
from dataclasses import replace

import pytest

from checks.local_neo4j import SHORT_LIVED, LocalNeo4j, missing_tools
from checks.small_project import write_project
from porteira.builds.dbt import run_dbt
from porteira.builds.models import all_models
from porteira.core.settings import Settings
from support.graph import MODELS, Neo4j, SmallGraph
from support.home import Home


@pytest.fixture(scope="package")
def neo4j_server(tmp_path_factory):
    """One server for all these tests, whose modules are in one xdist group."""
    if missing := missing_tools():
        give_up = pytest.fail if os.environ.get("REQUIRE_NEO4J") else pytest.skip
        give_up(f"The tests against Neo4j need {' and '.join(missing)}.")
    with LocalNeo4j(tmp_path_factory.mktemp("neo4j"), java_options=SHORT_LIVED) as server:
        yield server


@pytest.fixture
def neo4j(neo4j_server):
    """The server, with an empty graph."""
    database = Neo4j(neo4j_server)
    database.empty()
    return database


@pytest.fixture(scope="session")
def small_project(build_once):
    def fill(folder):
        settings = Settings(folder / "home", write_project(folder / "project", MODELS))
        run_dbt(settings, "run")
        all_models(settings)

    return build_once("small_graph", fill)


@pytest.fixture
def offline(small_project, tmp_path):
    """The small project with empty tables, and no server."""
    home = Home(small_project / "home").copy_to(tmp_path / "home")
    return SmallGraph(home, small_project / "project", {})


@pytest.fixture
def graph(offline, neo4j):
    return replace(offline, environment=neo4j.server.environment)
