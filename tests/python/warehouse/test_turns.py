"""A reader that may not build gives way to dbt, and dbt waits for it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from time import sleep

import duckdb
import pytest

from porteira.builds.ledger import OutdatedError, ensure_current, open_current
from porteira.core.settings import Settings, shipped_project
from porteira.warehouse.reader import open_warehouse
from porteira.warehouse.turns import BuildRunningError, is_building

WRITER = """
import duckdb, sys
from pathlib import Path
from porteira.warehouse.turns import take_turn_to_build
turn = take_turn_to_build(Path(sys.argv[1]))
connection = duckdb.connect(sys.argv[1] + "/porteira.duckdb")
print("writing", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def reader(tmp_path):
    settings = Settings(tmp_path, shipped_project(), may_build=False)
    with duckdb.connect(settings.warehouse_file) as connection:
        connection.execute("create schema gtas; create schema raw; create schema audit")
        connection.execute("create table gtas.numbers as from range(100) t(n)")
    return settings


def test_a_question_names_what_is_stale_instead_of_building_it(reader):
    with pytest.raises(OutdatedError, match="links has not been built") as refusal:
        ensure_current(reader, ["links", "holdings"])
    assert refusal.value.models == ["links", "holdings"]
    with pytest.raises(OutdatedError), open_current(reader, ["links"]):
        pass
    assert not (reader.home / "dbt").exists()


def test_a_build_waits_for_a_page_and_keeps_the_next_out_until_it_is_killed(reader):
    with open_warehouse(reader) as warehouse:
        command = [sys.executable, "-c", WRITER, reader.home]
        writer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        while not is_building(reader.home) and writer.poll() is None:
            sleep(0.02)
        assert warehouse.rows("select count(*) from gtas.numbers") == [(100,)]
    with writer:
        assert writer.stdout.readline() == "writing\n"
        with pytest.raises(BuildRunningError), open_warehouse(reader):
            pass
        writer.kill()
    with open_warehouse(reader) as warehouse:
        assert warehouse.has_table("gtas", "numbers")


def test_pages_read_at_once_each_with_its_own_scratch_tables(reader):
    def read(below):
        with open_warehouse(replace(reader, chosen_memory_limit="200MB")) as warehouse:
            table = warehouse.scratch_table(f"from gtas.numbers where n < {below}")
            return warehouse.rows(f"select count(*) from {table}")[0][0]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(read, range(18))) == list(range(18))
