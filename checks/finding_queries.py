"""Type-checks the queries in `finding_queries`, on stand-ins for the tables that commands give."""

import re
from collections.abc import Iterator
from typing import Any

from checks.googlesql import Catalog, SqlError
from checks.planning import planning_faults

_TABLES = "offline.findings"
_REACHED = """
    select
        0 as plant_key, 0 as year, '' as species, 0 as tier, 0 as movement_key, 0 as day_number,
        0 as origin_key, 0 as destination_key, 0 as destination_herd, 0 as permit_head, 0.0 as head,
        0 as head_at_most, 0 as herd_at_most, '' as route, 0 as onward_key, 0 as delivery_key,
        0 as days_to_plant, true as is_delivery, true as through_gathering, true as changes_owner,
        true as is_unseen, true as lacks_sellers
"""
_COLUMNS = {"by": "species, tier", "leads_by": "species", "most": "10"}


def finding_query_faults(node: Any, catalog: Catalog) -> Iterator[str]:
    """Check each query in turn. Its result becomes the table of its name, for the later ones."""
    texts = dict(catalog.evaluate(node.compiled_code))
    catalog.tables[f"{_TABLES}.reached"] = catalog.columns_of(_REACHED)
    inputs = ["findings", "origins_by_plant", "totals", "checks"]
    for name in dict.fromkeys([*inputs, *texts]):
        query = re.sub(
            r"\{([a-z_]+)\}",
            lambda found: _COLUMNS.get(found[1], f"`{_TABLES}.{found[1]}`"),
            texts[name],
        )
        try:
            table = f"{_TABLES}.{name.removesuffix('_by_plant')}"
            catalog.tables[table] = catalog.columns_of(query)
        except SqlError as error:
            yield f"{name}: {error}"
            return
        yield from (f"{name}: {fault}" for fault in planning_faults(query))
