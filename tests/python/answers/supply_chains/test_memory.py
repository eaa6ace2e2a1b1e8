"""The models that grow fastest, on more rows than the memory limit holds."""

import shutil

import duckdb
import pytest

from porteira.builds.dbt import artifacts_folder

pytestmark = pytest.mark.xdist_group("chains")
LOTS = 800_000


@pytest.fixture
def warehouse(chains, tmp_path):
    file = shutil.copy(chains.settings.warehouse_file, tmp_path)
    with duckdb.connect(file, config={"threads": 1, "preserve_insertion_order": False}) as opened:
        opened.execute("use supply_chains")
        yield opened


def rebuild_within(memory_limit, chains, warehouse, *models):
    for model in models:
        [compiled] = (artifacts_folder(chains.settings) / "compiled").rglob(f"{model}.sql")
        query = compiled.read_text(encoding="utf-8")
        warehouse.execute(f"checkpoint; set memory_limit = '{memory_limit}'")
        warehouse.execute(f"create or replace table {model} as ({query}\n)")
        warehouse.execute("reset memory_limit")


def test_the_findings_of_very_many_plants_are_those_of_each(chains, warehouse):
    checksum = """
        select count(*), sum(hash(* columns(* exclude (plant_key))))
        from plant_findings where tier = 2 and kind != 'pass_through'
    """
    [(findings, hashes)] = warehouse.execute(checksum).fetchall()
    [(lots,)] = warehouse.execute(
        "select count(*) from (from flagged_purchases union all from flagged_auctioned_lots)"
    ).fetchall()
    copies = LOTS // lots
    warehouse.execute(f"""
        create or replace table deliveries as
        select deliveries.* replace (plant_key + copy * 1000000 as plant_key)
        from deliveries, range({copies}) as copies (copy)
        where plant_key in (select plant_key from plant_findings where tier = 2)
            or plant_key in (select plant_key from flagged_purchases)
    """)

    rebuild_within(
        "200MB", chains, warehouse, "flagged_purchases", "flagged_auctioned_lots", "plant_findings"
    )

    assert findings > 0
    assert warehouse.execute(checksum).fetchall() == [(findings * copies, hashes * copies)]


def test_the_flagged_lots_are_found_among_more_lots_than_memory_holds(chains, warehouse):
    checksum = "select count(*), sum(hash(flagged_purchases)) from flagged_purchases"
    before = warehouse.execute(checksum).fetchall()
    warehouse.execute(f"""
        insert into flows
        select lot.* replace (range as movement_key, range as arrival_key, range as origin_key)
        from (from flows where arrival_key is not null and not leaves_yard limit 1) as lot,
            range({2 * LOTS});
        insert into flagged_movements by name
        select -range % 1000 - 1 as reached_key from range({LOTS})
    """)

    # A query that holds all the lots needs over 60 MB.
    rebuild_within("50MB", chains, warehouse, "flagged_purchases")

    assert before[0][0] > 0
    assert warehouse.execute(checksum).fetchall() == before
