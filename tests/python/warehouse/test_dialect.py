"""Each dialect macro gives the same, expected answers on DuckDB and on BigQuery's engine.

An entry in dialect_cases/ has `sql`, an expression, and `cases`: for each select list that it
is evaluated over, the answer.
"""

import re
import shutil
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest
import yaml

from checks.googlesql import Catalog
from porteira.warehouse.duck import configure_session
from support.home import PROJECT

pytestmark = pytest.mark.xdist_group("googlesql")

ENTRIES = [
    entry
    for file in sorted(Path(__file__).with_name("dialect_cases").glob("*.yml"))
    for entry in yaml.safe_load(file.read_bytes())
]
CASES = {
    f"select {entry['sql']} from (select {given}) as given": answer
    for entry in ENTRIES
    for given, answer in entry["cases"].items()
}
# These steer dbt and give no value. The builds on DuckDB and on the emulator run them.
NOT_EXPRESSIONS = {
    "materialize_new_table",
    "materialize_table",
    "porteira_label",
    "own_table",
    "refuse_foreign_table",
    "grant_access",
    "stored_by",
    "looked_up_by",
    "quoted_text_pattern",
    "comment_pattern",
}
SEPARATOR = "\n-- next case\n"
RENDER = """
import pathlib, sys
from checks.offline_dbt import OfflineProject
folder = pathlib.Path(sys.argv[1])
print(OfflineProject(folder, sys.argv[2]).render(sys.stdin.read()))
"""


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """Each case's SQL for each warehouse, from a project that has only the macros."""
    folder = tmp_path_factory.mktemp("macros_only")
    for name in ("macros", "profiles"):
        shutil.copytree(PROJECT / name, folder / name)
    variables = yaml.safe_load((PROJECT / "dbt_project.yml").read_bytes())["vars"]
    project = {"name": "porteira", "profile": "porteira", "vars": variables}
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(project))
    queries = {}
    for target in ("duckdb", "bigquery"):
        rendered = subprocess.run(
            [sys.executable, "-c", RENDER, folder, target],
            input=SEPARATOR.join(CASES).encode(),
            cwd=PROJECT,
            capture_output=True,
        )
        assert rendered.returncode == 0, rendered.stderr.decode()
        queries[target] = dict(zip(CASES, rendered.stdout.decode().split(SEPARATOR), strict=True))
    return queries


@pytest.fixture(scope="module")
def duck():
    with duckdb.connect() as connection:
        configure_session(connection)
        yield connection


@pytest.mark.parametrize("case", CASES)
def test_both_engines_give_the_expected_answer(case, compiled, duck):
    [(on_duckdb,)] = duck.execute(compiled["duckdb"][case]).fetchall()
    [(on_bigquery,)] = Catalog().evaluate(compiled["bigquery"][case])
    if isinstance(on_duckdb, Decimal):
        on_duckdb = float(on_duckdb)
    assert {"duckdb": on_duckdb, "bigquery": on_bigquery} == dict.fromkeys(compiled, CASES[case])


def test_every_dialect_macro_has_cases():
    macros = {
        name
        for file in (PROJECT / "macros" / "dialect").rglob("*.sql")
        # ZetaSQL cannot run geography. The land tests run these on DuckDB.
        if file.name != "geometry.sql"
        for name in re.findall(r"{%-? *macro (\w+)", file.read_text())
    }
    called = {name for case in CASES for name in re.findall(r"(\w+)\(", jinja_of(case))}
    assert macros - called == NOT_EXPRESSIONS


def jinja_of(case):
    return " ".join(re.findall(r"{{.*?}}", case, re.DOTALL))
