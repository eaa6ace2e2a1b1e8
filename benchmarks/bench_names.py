"""Screening by name alone against a long list of invented names that repeat as real ones do."""

from collections.abc import Iterator
from pathlib import Path

from duckdb import DuckDBPyConnection

from benchmarks.measure import Figure, porteira
from benchmarks.raw_rows import land_rows
from porteira.core.settings import Settings, shipped_project
from porteira.formats.spreadsheet import write_table
from porteira.sample.world import World, create_world
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.sql_text import literal

_LISTED_NAMES = 300_000
_SCREENED_ROWS = 100_000
_RARE_WORDS = 60_000


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    settings = Settings(folder / "home", shipped_project())
    listed, rows = int(_LISTED_NAMES * scale), int(_SCREENED_ROWS * scale)
    with scratch_connection(settings) as connection:
        _invent(connection, listed + rows, seed)
        entries = f"select n::text as entity_number, name from names where n < {listed}"
        land_rows(settings, connection, {"ofac": {"ofac_parties": entries}}, "2026-07-11")
        # One row in a hundred is a listed name with a letter missing.
        screened = connection.execute(f"""
            select name from names where n >= {listed + rows // 100}
            union all
            select name[:2] || name[4:] from names where n < {rows // 100}
        """).fetchall()
    write_table(folder / "one.csv", [("nome",), screened[0]])
    write_table(folder / "rows.csv", [("nome",), *screened])

    first = porteira(settings.home, "screen", folder / "one.csv")
    yield Figure(f"build the tables for {listed:,} listed names, once", first.seconds, "s")
    usage = porteira(settings.home, "screen", folder / "rows.csv")
    yield Figure(f"screen {rows:,} names against them", usage.seconds, "s", at_most=60)
    yield Figure("  peak memory", usage.peak_gb, "GB")


def _invent(connection: DuckDBPyConnection, count: int, seed: int) -> None:
    """Make the table `names`. The nth most common word is used about 1/n as often as the first."""
    create_world(connection, World(seed=seed))
    known_words = literal(shipped_project() / "seeds" / "names" / "name_words.csv")
    connection.execute(f"""
        create macro syllable(salt, n) as
            split('B C D F G L M N P R S T V Z BR TR CH', ' ')[1 + pick(17, salt, n)]
            || 'AEIOU'[1 + pick(5, salt + 1, n)];
        create table ranked_words as
        select word, row_number() over (order by kind desc, hash(word)) as place
        from (
            select word, kind from read_csv({known_words}) where kind like '%common'
            union
            select
                syllable(600, range) || if(range % 4 > 0, syllable(602, range), '')
                || syllable(604, range)
                || ['LSON', 'LDO', 'NE', 'NA', 'R', 'S', 'NI', 'LLI', 'Z', ''][1 + range % 10],
                ''
            from range({_RARE_WORDS})
        );
        create table names as
        select n, string_agg(word, ' ' order by slot) as name
        from range({count}) as people (n)
        cross join range(4) as slots (slot)
        inner join ranked_words
            on place = floor(3 * ({_RARE_WORDS} / 3) ** chance(610, n * 4 + slot))::bigint - 2
        where slot < [2, 3, 3, 3, 4][1 + n % 5]
        group by n
    """)
