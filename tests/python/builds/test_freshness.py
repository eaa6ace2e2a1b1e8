"""One small project, built once. Each test moves a copy of it and of its home, then edits them."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import duckdb
import psutil
import pytest
import yaml

from checks.small_project import write_project
from porteira.builds.dbt import DbtError, artifacts_folder, build, read_results, run_dbt
from porteira.builds.dbt_child import one_dbt_start
from porteira.builds.ledger import ensure_current, load_ledger, require_current
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings, shipped_project
from porteira.warehouse.duck import require_unlocked
from porteira.warehouse.reader import open_warehouse
from porteira.warehouse.runs import read_runs, recorded_run
from support.home import Home

MODELS = {
    "herds": "select word, {{ var('head', 10) }} as head from {{ ref('words') }}",
    "totals": "select {{ total('head') }} as head, 'a -- b' as note from {{ ref('herds') }}",
    "apart": "select 1 as one",
}
ALL = sorted([*MODELS, "words"])
TESTED = {
    "name": "herds",
    "description": "One row per herd.",
    "config": {"contract": {"enforced": True}, "tags": ["old"]},
    "columns": [
        {"name": "word", "data_type": "string", "data_tests": ["unique"]},
        {"name": "head", "data_type": "int", "description": "How many."},
    ],
}


@pytest.fixture(scope="module", autouse=True)
def dbt_process():
    with one_dbt_start():
        yield


@pytest.fixture
def settings(build_once, tmp_path):
    def fill(folder):
        project = write_project(folder / "project", {n: (sql, {}) for n, sql in MODELS.items()})
        (project / "models/_models.yml").write_text(json.dumps({"models": [TESTED]}))
        (project / "macros/total.sql").write_text("{% macro total(x) %}sum({{ x }}){% endmacro %}")
        (project / "seeds").mkdir()
        (project / "seeds/words.csv").write_text("word\nboi\n")
        declared = yaml.safe_load((project / "dbt_project.yml").read_text())
        declared["seeds"] = {"+post-hook": "{{ record_build() }}"}
        (project / "dbt_project.yml").write_text(yaml.safe_dump(declared) + "vars: {head: 10}\n")
        build(Settings(folder / "home", project), "package:porteira")

    built, scratch = build_once("freshness", fill), shutil.ignore_patterns("tmp")
    shutil.copytree(built, tmp_path, ignore=scratch, dirs_exist_ok=True)
    return Settings(tmp_path / "home", tmp_path / "project")


def edit(settings, name, old, new):
    text = (file := settings.project / name).read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def stale(settings):
    ledger = load_ledger(settings)
    return [model for model in ALL if ledger.problem(model)]


def sql(settings, statement):
    with duckdb.connect(settings.warehouse_file) as connection:
        return connection.execute(statement).fetchall()


def test_a_moved_project_is_up_to_date_without_starting_dbt(settings, monkeypatch):
    monkeypatch.delattr("porteira.builds.dbt.send_command")
    ensure_current(settings, ALL)
    assert stale(settings) == []


@pytest.mark.parametrize(
    ("change", "affected"),
    [
        (("seeds/words.csv", "boi", "vaca"), ["herds", "totals", "words"]),
        (("dbt_project.yml", "head: 10", "head: 11"), ["herds", "totals"]),
        (("macros/total.sql", "sum", "max"), ["totals"]),
        (("models/totals.sql", "-- b", "-- c"), ["totals"]),
    ],
)
def test_an_edit_makes_stale_just_the_tables_that_it_changes(settings, change, affected):
    edit(settings, *change)
    assert stale(settings) == affected
    with open_warehouse(settings) as warehouse, pytest.raises(PorteiraError, match="has changed"):
        require_current(warehouse, ["totals"])
    edit(settings, change[0], change[2], change[1])
    assert stale(settings) == []


def test_words_about_a_table_do_not_rebuild_it(settings):
    edit(settings, "models/herds.sql", "select ", "-- The herd's size.\nselect /* all */\n\t")
    edit(settings, "macros/total.sql", "sum(", "{# Adds. #} sum( ")
    for old in ("One row per herd.", "How many.", "old"):
        edit(settings, "models/_models.yml", old, "new")
    tables = "select model, built_at from audit.builds where model != 'words' order by all"
    before = sql(settings, tables)
    assert stale(settings) == []
    run_dbt(settings, "run")
    assert sql(settings, tables) == before


def test_a_moved_project_loads_its_own_seed_and_a_restored_warehouse_is_stale(settings):
    backup = settings.warehouse_file.read_bytes()
    # dbt itself does not hash a seed of this size.
    words = "word\n" + "".join(f"{'boi' * 40}{n}\n" for n in range(10_000))
    (settings.project / "seeds/words.csv").write_text(words)
    build(settings, "+totals")
    assert (stale(settings), sql(settings, "select head from graph.totals")) == ([], [(100_000,)])
    edit(settings, "seeds/words.csv", "boi9999", "boi")
    assert stale(settings) == ["herds", "totals", "words"]

    edit(settings, "seeds/words.csv", "boi\n", "boi9999\n")
    settings.warehouse_file.write_bytes(backup)
    assert stale(settings) == ["herds", "totals", "words"]


def test_a_dropped_table_is_built_again(settings):
    sql(settings, "drop table graph.totals")
    assert load_ledger(settings).problem("totals") == "the table graph.totals is missing"
    ensure_current(settings, ["totals"])
    assert sql(settings, "select head from graph.totals") == [(10,)]


def test_only_the_test_clears_its_failure(settings):
    sql(settings, "insert into graph.herds values ('boi', 1)")
    # A build trusts a test that has passed on this version. `dbt test` does not.
    build(settings, "+herds")
    with pytest.raises(DbtError, match="unique_herds_word"):
        run_dbt(settings, "test")
    run_dbt(settings, "run", "--full-refresh")
    assert load_ledger(settings).problem("totals") == "herds failed the test unique_herds_word"
    ensure_current(settings, ["totals"])
    assert stale(settings) == []


def test_a_refresh_tests_what_has_changed_and_a_removed_test_is_forgotten(settings):
    edit(settings, "seeds/words.csv", "boi", "boi\nboi")
    with pytest.raises(DbtError, match="unique_herds_word"):
        build(settings, "+totals")
    edit(settings, "models/_models.yml", '"unique"', "")
    ensure_current(settings, ["totals"])
    assert stale(settings) == []


def test_a_read_only_home_is_read_and_exported_but_not_built(settings, monkeypatch):
    # Permissions would not stop a test that runs as root.
    monkeypatch.setattr("os.access", lambda *_: False)
    ensure_current(settings, ALL)
    with recorded_run(settings.home, "export", "totals", {}):
        assert read_runs(settings.home) == []
    with pytest.raises(PorteiraError, match="read-only"):
        ensure_current(settings, ["never_built"])


def test_a_table_of_another_project_is_kept_but_not_called_up_to_date(settings):
    (settings.project / "models/apart.sql").unlink()
    status = Home(settings.home).run("status", cwd=settings.project).stdout
    assert "not kept up to date: graph.apart" in status


def test_a_killed_command_ends_its_dbt_and_leaves_no_untested_table_up_to_date(settings):
    edit(settings, "models/totals.sql", "{{ ref('herds') }}", "{{ ref('herds') }}, range(2)")
    (settings.project / "tests").mkdir()
    (started := settings.home / "dbt/logs/dbt.log").write_text("")
    (settings.project / "tests/endless.sql").write_text(
        "select 1 from {{ ref('totals') }}, range(1000000000000000) where hash(range) = head"
    )
    script = (
        "from porteira.builds.dbt import build; from porteira.core.settings import load_settings; "
        "build(load_settings(), '+totals')"
    )
    environment = Home(settings.home).environment()
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=settings.project, env=environment
    ) as command:
        while "START test endless" not in started.read_text():
            assert command.poll() is None
            time.sleep(0.1)
        [dbt] = psutil.Process(command.pid).children()
        command.kill()
    try:
        for _ in range(300):
            # Its lock outlasts its main thread by a moment, so the lock is what to wait for.
            with suppress(PorteiraError):
                require_unlocked(settings)
                break
            time.sleep(0.1)
        assert "stopped before its tests" in load_ledger(settings).problem("totals")
    finally:
        with suppress(psutil.NoSuchProcess):
            dbt.kill()


def test_plain_dbt_writes_no_cpf_in_its_log_or_results(settings):
    (settings.project / "models/apart.sql").write_text(
        "select ('123.456.' || '789-09')::int as one, '{{ var(\"who\") }}' as who"
    )
    dbt = [
        Path(sys.executable).with_name("dbt"),
        "run",
        "-s",
        "apart",
        "--vars",
        "who: A 98765432100",
    ]
    shutil.copy(settings.project / "profiles/profiles.yml", settings.project)
    environment = Home(settings.home).environment()
    shown = subprocess.run(
        dbt, cwd=settings.project, env=environment, capture_output=True, text=True
    )
    files = [settings.project / name for name in ("logs/dbt.log", "target/run_results.json")]
    for text in (shown.stdout, *(file.read_text() for file in files)):
        assert "***.456.789-**" in text
        assert "123.456.789-09" not in text
        assert "98765432100" not in text


def test_plain_dbt_has_the_same_profile():
    project = shipped_project()
    assert (project / "profiles.yml").read_bytes() == (
        project / "profiles/profiles.yml"
    ).read_bytes()


def test_vars_hold_until_a_command_builds_and_are_then_not_mixed_with_the_projects(settings):
    run_dbt(settings, "build", "--vars", "{head: 7}")
    ensure_current(settings, ["totals"])
    assert (stale(settings), sql(settings, "select head from graph.totals")) == ([], [(7,)])
    sql(settings, "drop table graph.totals")
    ensure_current(settings, ["totals"])
    assert (stale(settings), sql(settings, "select head from graph.totals")) == ([], [(10,)])


def test_a_refresh_runs_the_tests_that_an_up_to_date_table_never_had(settings):
    edit(settings, "seeds/words.csv", "boi", "boi\nboi")
    run_dbt(settings, "seed")
    run_dbt(settings, "run", "--exclude", "totals")
    with pytest.raises(DbtError, match="unique_herds_word"):
        ensure_current(settings, ["totals"])
    assert "herds" not in outcomes(settings)
    with pytest.raises(DbtError, match="unique_herds_word"):
        run_dbt(settings, "build")


def test_a_build_repeats_only_the_tests_of_the_tables_that_it_builds(settings):
    run_dbt(settings, "build")
    assert set(outcomes(settings).values()) == {"UNCHANGED"}
    sql(settings, "drop table graph.herds")
    run_dbt(settings, "build")
    repeated = [name for name, code in outcomes(settings).items() if code != "UNCHANGED"]
    assert sorted(repeated) == ["herds", "unique_herds_word"]


def test_a_views_test_is_repeated_only_when_its_rows_may_have_changed(settings):
    (settings.project / "models/seen.sql").write_text("select * from {{ ref('herds') }}")
    view = {"name": "seen", "config": {"materialized": "view"}, "columns": TESTED["columns"][:1]}
    (settings.project / "models/_seen.yml").write_text(json.dumps({"models": [view]}))
    for _ in range(2):
        run_dbt(settings, "build")
    assert outcomes(settings)["unique_seen_word"] == "UNCHANGED"

    edit(settings, "seeds/words.csv", "boi", "vaca")
    run_dbt(settings, "build")
    assert outcomes(settings)["unique_seen_word"] != "UNCHANGED"


def outcomes(settings):
    """What dbt's last run did with each table and test."""
    return {
        each["unique_id"].split(".")[2]: each["adapter_response"].get("code")
        for each in read_results(artifacts_folder(settings))
        if not each["unique_id"].startswith("operation")
    }
