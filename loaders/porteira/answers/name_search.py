"""Looks for names that are in no table, such as a user's rows, among the listed names."""

from collections.abc import Mapping
from typing import Any

from porteira.warehouse.reader import Warehouse

MODELS = ("name_queries",)


def match_names(
    warehouse: Warehouse, names: str, parameters: Mapping[str, Any] | None = None
) -> str:
    """Return a table of the list entries that bear a name like any `name` of the query `names`.

    Its columns are those of `linking.name_matches`, but it covers entries with a document too.
    """
    queries = warehouse.relation("linking", "name_queries")
    [(words_query, alike_query, matches_query)] = warehouse.rows(
        f"select words_query, alike_query, matches_query from {queries}"
    )
    given = warehouse.scratch_table(names, parameters)
    words = warehouse.scratch_table(words_query.replace("{given_names}", given))
    alike = warehouse.scratch_table(alike_query.replace("{given_words}", words))
    return warehouse.scratch_table(
        matches_query.replace("{given_words}", words).replace("{alike_words}", alike)
    )
