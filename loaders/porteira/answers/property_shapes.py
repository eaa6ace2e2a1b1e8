"""The outlines of some CAR properties, and what overlaps them."""

from collections.abc import Sequence

from porteira.answers.land import land_models, read_land_queries
from porteira.answers.records import Record, RecordReader
from porteira.builds.ledger import open_current
from porteira.core.settings import Settings
from porteira.warehouse.sql_text import literal


def property_shapes(settings: Settings, codes: Sequence[str]) -> list[Record]:
    """Return those that are mapped, each with its `shape` as WKB and its `overlaps`."""
    if not codes:
        return []
    wanted = " union all ".join(f"select {literal(code)} as car_code" for code in codes)
    with open_current(settings, [], land_models) as warehouse:
        if not (queries := read_land_queries(warehouse)):
            return []

        def read(name: str, order: str) -> list[Record]:
            query = queries[f"{name}_query"].replace("{codes}", f"({wanted})")
            return RecordReader(warehouse, False).all(f"select * from ({query}) order by {order}")

        overlaps = read("overlap_shapes", "year, layer, feature_id")
        return [
            outline | {"overlaps": [o for o in overlaps if o["car_code"] == outline["car_code"]]}
            for outline in read("outlines", "car_code")
            if outline["shape"]
        ]
