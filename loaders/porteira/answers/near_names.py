"""Scores near spellings of the names that lists give with no document, using Splink.

The pairs are landed like any raw data, and `name_links` makes candidates of them.
"""

from string import ascii_uppercase
from typing import Any

from duckdb import DuckDBPyConnection

from porteira.builds.ledger import ensure_current
from porteira.core.errors import require_extra
from porteira.core.settings import Settings
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.raw_store import RawStore, RawTable
from porteira.warehouse.reader import open_warehouse
from porteira.warehouse.runs import recorded_run
from porteira.warehouse.send import send_landed

NEAR_NAMES = "near_names"
_LEAST_LIKENESS = 0.5

# Two names are compared when they agree on one of these, so one slip cannot hide a pair.
_BLOCKS = {
    "by_first": "words[1] || ' ' || words[-1][:3]",
    "by_last": "words[1][:1] || ' ' || words[-2] || ' ' || words[-1]",
    "by_start": "words[1] || ' ' || words[2] || ' ' || words[-1][-1:]",
    "by_rest": "array_to_string(words[2:], ' ')",
    "by_words": "array_to_string(list_sort(words), ' ')",
}


def _level(condition: str, among_matches: float, by_chance: float) -> dict[str, Any]:
    return {"sql_condition": condition, "m_probability": among_matches, "u_probability": by_chance}


def _within(edits: int) -> str:
    """Each test is far cheaper than the next, and passes whatever the last one would."""
    return (
        f"case when abs(length(letters_l) - length(letters_r)) > {edits} then false "
        f"when bit_count(xor(alphabet_l, alphabet_r)) > {2 * edits} then false "
        f"when levenshtein(letters_l, letters_r) > {2 * edits} then false "
        f"else damerau_levenshtein(letters_l, letters_r) <= {edits} end"
    )


_NO_NAME = {"sql_condition": "letters_l is null or letters_r is null", "is_null_level": True}
# The weights are set, not trained: a bare name gives training no second field to lean on.
_WHOLE_NAME = [
    _NO_NAME,
    _level("by_words_l = by_words_r", 0.3, 1e-7),
    _level(_within(1), 0.35, 1e-6),
    _level(
        "words_l[1] = words_r[1] and words_l[-1] = words_r[-1] and len(words_l) != len(words_r) "
        "and (list_has_all(words_l, words_r) or list_has_all(words_r, words_l))",
        0.2,
        4e-6,
    ),
    _level(_within(2), 0.1, 2e-5),
    _level("else", 0.05, 0.99997),
]
# A long name is met by chance far less often than a short one.
_LENGTH = [
    _NO_NAME,
    _level("least(length(letters_l), length(letters_r)) >= 22", 0.3, 0.08),
    _level("least(length(letters_l), length(letters_r)) >= 15", 0.45, 0.32),
    _level("least(length(letters_l), length(letters_r)) >= 10", 0.24, 0.4),
    _level("else", 0.01, 0.2),
]


def land_near_names(settings: Settings) -> int:
    """Replace the landed pairs with those of today's lists and registry, and count them."""
    require_extra("splink", "splink")
    ensure_current(settings, ["listing_names", "party_names"])
    with (
        recorded_run(settings.home, "land", NEAR_NAMES, {}) as run,
        RawStore(settings.home).draft(NEAR_NAMES, fresh=True) as draft,
        scratch_connection(settings) as connection,
    ):
        with open_warehouse(settings) as warehouse:
            listed = (
                f"select names.name_key from {warehouse.relation('linking', 'listing_names')} "
                f"as names inner join {warehouse.relation('linking', 'listings')} "
                "using (entry_key) where is_name_only"
            )
            parties = f"select name_key from {warehouse.relation('linking', 'party_names')}"
            for table, query in ("sought", listed), ("known", f"{listed} union all {parties}"):
                connection.register("batches", warehouse.batches(query))
                connection.execute(f"create table {table} as from batches")
        part = draft.write(connection, score_names(connection, "sought", "known"))
        draft.publish({NEAR_NAMES: RawTable((part,))})
        run.rows_out = part.rows
    send_landed(settings, [NEAR_NAMES])
    return part.rows


def score_names(connection: DuckDBPyConnection, sought: str, known: str) -> str:
    """A query for the near pairs between two tables that each have a `name_key`."""
    from splink import DuckDBAPI, Linker, block_on

    shares_a_block = " or ".join(f"{key} in (select {key} from a_sought)" for key in _BLOCKS)
    connection.execute(f"create table a_sought as {_features(sought)}")
    connection.execute(
        f"create table b_known as select distinct * from ({_features(known, distinct=False)}) "
        f"where {shares_a_block}"
    )
    database = DuckDBAPI(connection)
    model = {
        "link_type": "link_only",
        "unique_id_column_name": "name_key",
        "probability_two_random_records_match": 1e-4,
        "blocking_rules_to_generate_predictions": [block_on(key) for key in _BLOCKS],
        "comparisons": [
            {"output_column_name": "whole_name", "comparison_levels": _WHOLE_NAME},
            {"output_column_name": "name_length", "comparison_levels": _LENGTH},
        ],
    }
    # Splink puts on the left the table whose name sorts first.
    tables = [
        database.register(name, dataset_display_name=name) for name in ("a_sought", "b_known")
    ]
    pairs = Linker(tables, model, log_level=None).inference.predict(_LEAST_LIKENESS)
    return (
        "select name_key_l as name_key, name_key_r as other_name_key, "
        f"round(match_probability, 4) as likeness from {pairs.physical_name} "
        "where name_key_l != name_key_r"
    )


def _features(table: str, *, distinct: bool = True) -> str:
    blocks = ", ".join(f"{value} as {key}" for key, value in _BLOCKS.items())
    alphabet = " + ".join(
        f"if(contains(letters, '{letter}'), {1 << place}, 0)"
        for place, letter in enumerate(ascii_uppercase)
    )
    return f"""
        select {"distinct" if distinct else ""}
            name_key, words, array_to_string(words, '') as letters, {alphabet} as alphabet, {blocks}
        from (
            select name_key,
                split(regexp_replace(name_key, '\\b (D[AEO]S?|E)\\b', '', 'g'), ' ') as words
            from {table}
        )
        where len(words) > 1
    """
