"""The lista suja's staging SQL, as the demo compiled it, on generated rows."""

from datetime import date
from itertools import zip_longest

import duckdb
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.builds.dbt import artifacts_folder
from porteira.formats.tabular import column_name
from porteira.sample.lists.layouts import FORCED_LABOUR
from porteira.warehouse.duck import open_duckdb

COLUMNS = [column_name(heading) for heading in FORCED_LABOUR.header.split(";")]
# A row is a CPF, the number of workers, and the days on which it was listed and taken off in turn.
ROWS = st.lists(
    st.tuples(
        st.sampled_from(["12345678909", "98765432100"]),
        st.integers(1, 3),
        st.sets(st.dates(date(2024, 1, 28), date(2024, 2, 3)), min_size=1, max_size=5).map(sorted),
    ),
    min_size=1,
    max_size=6,
)


def periods(days):
    return list(zip_longest(days[::2], days[1::2]))


@pytest.fixture(scope="module")
def staged(demo_home):
    [model] = artifacts_folder(demo_home.settings).glob(
        "compiled/**/stg_forced_labour__entries.sql"
    )

    with open_duckdb(demo_home.settings) as warehouse:
        empty_tables = {
            name: warehouse.batches(f"from raw.{name} limit 0").read_all()
            for name in ("forced_labour__history", "landings", "snapshot_entries")
        }

    def stage(rows):
        published = [
            dict.fromkeys(COLUMNS, "")
            | {
                "id": str(position),
                "cnpj_cpf": cpf,
                "trabalhadores_envolvidos": str(workers),
                "inclusao_no_cadastro_de_empregadores": ", ".join(
                    " a ".join(f"{day:%d/%m/%Y}" for day in period if day)
                    for period in periods(days)
                ),
                "release_date": date(2026, 9, 30),
                "load_version": "2026-09-30.one",
            }
            for position, (cpf, workers, days) in enumerate(rows)
        ]
        with duckdb.connect() as connection:
            connection.register("published_file", pa.Table.from_pylist(published))
            connection.execute(
                "attach ':memory:' as porteira; create schema porteira.raw; "
                "create table porteira.raw.forced_labour as from published_file"
            )
            for name, empty in empty_tables.items():
                connection.register("no_rows", empty)
                connection.execute(f"create table porteira.raw.{name} as from no_rows")
            columns = "entry_key, document, description, starts_on, ends_on"
            return connection.sql(model.read_text()).select(columns).order("entry_key").fetchall()

    return stage


@settings(max_examples=12)
@given(rows=ROWS)
def test_every_period_is_one_entry_whose_key_ignores_the_order_of_rows(staged, rows):
    entries = staged(rows)

    expected = [
        (cpf, f"Workers: {workers}", *period)
        for cpf, workers, days in rows
        for period in periods(days)
    ]
    assert sorted((entry[1:] for entry in entries), key=str) == sorted(expected, key=str)
    assert len({entry[0] for entry in entries}) == len(entries)
    assert staged(rows[::-1]) == entries
