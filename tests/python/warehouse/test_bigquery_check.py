"""`make check-bigquery` finds planted faults, and BigQuery's settings fail clearly."""

import os
import shutil
import subprocess
import sys
from datetime import UTC, date, datetime

import pytest
import yaml
from werkzeug.wrappers import Response

from porteira.core.errors import PorteiraError
from porteira.warehouse.bigquery import load_bigquery_settings
from porteira.warehouse.bigquery_parameters import bind
from support.home import PROJECT
from support.loopback import serving

pytestmark = pytest.mark.xdist_group("googlesql")

SOUND = "select 1 as number, 'a' as letter, [1] as items"
DOUBLING = ", ".join(f"c{n + 1} as (select a.x from c{n} as a, c{n} as b)" for n in range(7))
FAULTS = {
    "models/complex.sql": (
        f"with c0 as (select 1 as x), {DOUBLING} select x from c7",
        "256 SELECT",
    ),
    "models/loose_join.sql": (
        "select a.number from {{ ref('sound') }} as a "
        "left join {{ ref('sound') }} as b on a.letter in (b.letter, 'x')",
        "no equality",
    ),
    "models/wrong_type.sql": ("select number || items as x from {{ ref('sound') }}", "signature"),
    "models/duckdb_only.sql": ("select len(letter) as x from {{ ref('sound') }}", "len"),
    "models/no_column.sql": ("select absent from {{ ref('sound') }}", "absent"),
    "models/sibling_alias.sql": ("select 1 as a, a + 1 as b", "Unrecognized name: a"),
    "models/named_twice.sql": ("select 1 as a, 2 as a", "duplicate name"),
    "models/clustered.sql": ("{{ stored_by(cluster=['items']) }}" + SOUND, "Cannot cluster"),
    "models/contracted.sql": ("select 1.5 as number", "int64 in the contract, and float64"),
    "tests/array_test.sql": ("select * from {{ ref('sound') }} where items = [1]", "Equality"),
    "snapshots/history.sql": (
        "{% snapshot history %}{{ config(unique_key='a', strategy='check', check_cols='all') }}"
        "select 1::int as a{% endsnapshot %}",
        "Syntax error",
    ),
}
CONTRACT = {
    "name": "contracted",
    "config": {"contract": {"enforced": True}},
    "columns": [{"name": "number", "data_type": "int64"}],
}


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    for name in ("macros", "profiles"):
        shutil.copytree(PROJECT / name, folder / name)
    files = {
        "dbt_project.yml": "name: porteira\nprofile: porteira\nvars: {gta_vintages: []}",
        "models/landings.yml": (PROJECT / "models/_landings.yml").read_text(),
        "models/permits.yml": (PROJECT / "models/gta/_sources.yml").read_text(),
        "models/contracts.yml": yaml.safe_dump({"models": [CONTRACT]}),
        "models/sound.sql": SOUND,
        **{path: sql for path, (sql, _) in FAULTS.items()},
    }
    for path, text in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text)
    return subprocess.run(
        [sys.executable, "-m", "checks.bigquery"],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": f"{PROJECT}{os.pathsep}{PROJECT / 'loaders'}"},
        capture_output=True,
        text=True,
    )


def test_the_check_fails_on_the_planted_faults_alone(check):
    assert check.returncode == 1
    assert f"failed {len(FAULTS)}" in check.stdout, check.stdout + check.stderr
    assert "model 1" in check.stdout


@pytest.mark.parametrize("path", FAULTS)
def test_each_planted_fault_is_named_with_its_cause(check, path):
    [report] = [part for part in check.stdout.split("\n\n") if f"({path})" in part]
    assert FAULTS[path][1] in report.partition("\n")[2]


@pytest.mark.parametrize(
    ("name", "value"), [("PROJECT", ""), ("PREFIX", "a.b`"), ("MAX_GB", "0"), ("MAX_GB", "1TB")]
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv("PORTEIRA_BIGQUERY_PROJECT", "test-project")
    monkeypatch.setenv(f"PORTEIRA_BIGQUERY_{name}", value)
    with pytest.raises(PorteiraError, match=f"PORTEIRA_BIGQUERY_{name}"):
        load_bigquery_settings()


def test_missing_credentials_give_one_line_before_anything_is_landed(home, tmp_path):
    (tmp_path / "permits.json").write_text('[{"uf": "PA", "num": 1}]')
    environment = {
        "HOME": str(tmp_path),
        "CLOUDSDK_CONFIG": str(tmp_path),
        "PORTEIRA_BIGQUERY_PROJECT": "test-project",
    }
    arguments = ("gta", "land", "2026_09", tmp_path / "permits.json", "--target", "bigquery")
    with serving(Response(status=401)) as environment["PORTEIRA_BIGQUERY_ENDPOINT"]:
        [line] = home.run(*arguments, env=environment, fails=True).stderr.splitlines()
    assert "gcloud auth application-default login" in line
    assert home.rows("from raw.landings") == []


def test_values_reach_bigquery_as_typed_parameters_and_never_as_sql():
    values = {
        "name": "x' or '1",
        "names": [1],
        "day": date(2026, 1, 1),
        "at": datetime(2026, 1, 1, tzinfo=UTC),
        "flag": True,
        "nothing": None,
        "unused": 1,
    }
    sql, bound = bind("$name $names $day $at $flag $nothing '$.key' '^a$'", values)
    assert sql == "@name @names @day @at @flag null '$.key' '^a$'"
    types = [getattr(each, "array_type", None) or each.type_ for each in bound]
    assert types == ["STRING", "INT64", "DATE", "TIMESTAMP", "BOOL"]
