import io
import json
import os
import shutil
import signal
import subprocess
import sys

import duckdb
import pyarrow.parquet as pq
import pytest

from checks.small_project import write_project
from porteira.builds.dbt import build
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings, shipped_project
from porteira.warehouse.duck import require_unlocked, scratch_connection
from porteira.warehouse.raw_store import RawStore, RawTable
from porteira.warehouse.runs import read_runs, recorded_run

QUERY = """select * from (values ('=1+1', -1), ('[b]ação[/b], "x"', 2)) as t (text, number)"""


def test_sql_shows_text_as_it_is(home):
    assert '[b]ação[/b], "x"' in home.run("sql", QUERY).stdout
    assert json.loads(home.run("sql", QUERY, "--format", "json").stdout) == [
        {"text": "=1+1", "number": -1},
        {"text": '[b]ação[/b], "x"', "number": 2},
    ]


def test_a_csv_holds_no_formula(home):
    lines = home.run("sql", QUERY, "--format", "csv").stdout.splitlines()
    assert lines == ["text,number", "'=1+1,-1", '"[b]ação[/b], ""x""",2']


def test_parquet_can_be_piped(home):
    command = home.command("sql", QUERY, "--format", "parquet")
    written = subprocess.run(command, env=home.environment(), capture_output=True).stdout
    assert pq.read_table(io.BytesIO(written))["number"].to_pylist() == [-1, 2]


def test_a_failing_query_leaves_the_output_file_alone(home, tmp_path):
    (file := tmp_path / "out.csv").write_text("kept")
    result = home.run("sql", "from nowhere", "--format", "csv", "-o", file, fails=True)
    assert "nowhere" in result.stderr
    assert file.read_text() == "kept"


def test_a_locked_warehouse_is_one_message(home):
    with duckdb.connect(home.settings.warehouse_file):
        assert "locked by another program" in home.run("sql", "select 1", fails=True).stderr


def test_a_warehouse_that_dbt_never_connected_to_counts_as_empty(home):
    require_unlocked(home.settings)
    assert "Nothing is landed" in home.run("status").stdout


def test_help_imports_nothing_heavy():
    script = "import sys, porteira.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "typer" in loaded.split()
    assert not {"duckdb", "pyarrow", "pydantic", "httpx", "boto3", "dbt"} & set(loaded.split())


def test_a_run_is_recorded_without_secrets_or_cpfs(home, monkeypatch):
    monkeypatch.setenv("GTA_API_PASSWORD", "hunter22")
    parameters = {"url": "https://me:pw@example.org/a?token=abc"}
    with pytest.raises(PorteiraError), recorded_run(home.path, "fetch", "x", parameters):
        raise PorteiraError("hunter22 was refused for gtas/11122285.json")
    assert home.rows("select status, parameters, error from audit.runs") == [
        (
            "failed",
            '{"url": "https://example.org/a"}',
            "[secret] was refused for gtas/***.111.222-**.json",
        )
    ]


def test_a_killed_run_is_marked_by_the_next(home):
    script = (
        "import os, pathlib, sys; from porteira.warehouse.runs import recorded_run\n"
        "with recorded_run(pathlib.Path(sys.argv[1]), 'land', 'x', {}): os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, home.path]).returncode == -signal.SIGKILL
    with recorded_run(home.path, "land", "x", {}):
        pass
    assert [run.status for run in read_runs(home.path)] == ["interrupted", "success"]


def test_a_run_of_a_newer_format_is_refused(tmp_path):
    with recorded_run(tmp_path, "land", "x", {}):
        pass
    [file] = tmp_path.glob("audit/runs/*.json")
    file.write_text(json.dumps({**json.loads(file.read_text()), "format_version": 2}))
    with pytest.raises(PorteiraError, match="newer Porteira"):
        read_runs(tmp_path)


@pytest.fixture
def store(home):
    store = RawStore(home.path)
    with store.draft("numbers") as draft, scratch_connection(home.settings) as connection:
        draft.publish({"numbers": RawTable((draft.write(connection, "from range(3)"),))})
    return store


def test_a_manifest_cannot_claim_a_part_that_is_gone(store):
    os.truncate(next(store.folder("numbers").glob("part-*")), 10)
    with pytest.raises(PorteiraError, match="damaged"):
        store.manifest("numbers")


def test_landed_data_of_a_newer_format_is_refused(store):
    manifest = store.folder("numbers") / "manifest.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "format_version": 99}))
    with pytest.raises(PorteiraError, match="newer Porteira"):
        store.manifest("numbers")


def test_a_warning_says_what_it_means(tmp_path):
    quality = "select 'sources' as section, 'never landed' as detail, 1 as amount from range(3)"
    project = write_project(tmp_path / "project", {"quality": (quality, {})})
    shutil.copy(
        shipped_project() / "tests" / "generic" / "gta.sql", project / "macros" / "tests.sql"
    )
    unique = {"unique": {"config": {"severity": "warn"}}}
    model = {
        "name": "quality",
        "data_tests": ["every_source_was_landed_whole"],
        "columns": [{"name": "amount", "data_tests": [unique]}],
    }
    (project / "models" / "_models.yml").write_text(json.dumps({"models": [model]}))
    warnings = build(Settings(tmp_path / "home", project), "quality")
    assert sorted(warning.message for warning in warnings) == [
        "A source was never landed, or was landed without its corrupt files.",
        "this test found 1 row(s), and should find none",
    ]


def test_a_private_folder_is_kept_out_of_a_runs_parameters(tmp_path):
    parameters = {"to": "s3://b/secret/tables/x", "update": True}
    with recorded_run(tmp_path, "export", "x", parameters, private=["s3://b/secret"]):
        pass
    assert json.loads(read_runs(tmp_path)[0].parameters) == {"to": "[path]", "update": True}
