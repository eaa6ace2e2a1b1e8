"""What the land says of a chain's farms, by the queries in `land_queries`."""

import re
from collections import defaultdict
from dataclasses import dataclass

from porteira.answers.records import Record, RecordReader
from porteira.warehouse.reader import Warehouse
from porteira.warehouse.sql_text import literal

LAND_QUERIES = "land_queries"
_STAGE = re.compile(r"\{([a-z_]+)\}")
FINDING_ORDER = "gravity, protocol, criterion, layer, year, feature_name, reason"
_FARM_ORDER = "gravity, head desc nulls last, tier, origin_key, car_code"


def land_models(warehouse: Warehouse) -> list[str]:
    """Return the models to build for land, which are none until CAR properties are loaded."""
    is_loaded = warehouse.has_table("raw", "landings") and warehouse.rows(
        f"select 1 from {warehouse.relation('raw', 'landings')} "
        "where dataset = 'car' and row_count > 0 limit 1"
    )
    return [LAND_QUERIES] if is_loaded else []


def read_land_queries(warehouse: Warehouse) -> dict[str, str]:
    """Return the stored queries by their column's name, or none when no land is loaded."""
    if not land_models(warehouse):
        return {}
    [queries] = warehouse.whole_table("geo", LAND_QUERIES).read_all().to_pylist()
    return dict(queries)


def with_findings(places: list[Record], evidence: list[Record]) -> list[Record]:
    """Give each row of the stage `land_properties` its rows of `land_evidence`."""
    found = defaultdict(list)
    for row in evidence:
        del row["gravity"]
        found[row.pop("tier"), row.pop("origin_key"), row.pop("car_code")].append(row)
    return [
        place | {"findings": found[place["tier"], place["origin_key"], place["car_code"]]}
        for place in places
    ]


@dataclass(frozen=True)
class ChainLand:
    """Each stage is run once, when it is first needed."""

    reader: RecordReader
    queries: dict[str, str]
    tables: dict[str, str]

    def tiers(self) -> list[Record]:
        """Return, for each tier, the head and suppliers that are placed, flagged and uncertain."""
        return self.reader.all(f"select * from {self._table('land_tiers')} order by tier")

    def farms(self, condition: str = "true") -> list[Record]:
        """Return each supplier once per tier and property, with its `findings`, gravest first."""
        wanted = f"(select * from {self._table('land_farms')} where {condition})"
        return with_findings(
            self.reader.all(f"select * from {wanted} order by {_FARM_ORDER}"),
            self.reader.all(
                f"select * from {self._table('land_evidence')} "
                f"where car_code in (select car_code from {wanted}) order by {FINDING_ORDER}"
            ),
        )

    def farms_with_findings(self) -> list[Record]:
        codes = f"select car_code from {self._table('land_evidence')}"
        return [farm for farm in self.farms(f"car_code in ({codes})") if farm["findings"]]

    def has_property(self) -> str:
        """Return a condition on `origin_key`: that the farm is tied to some property."""
        farms = self._table("land_farms")
        return f"origin_key in (select origin_key from {farms} where car_code is not null)"

    def gaps(self) -> list[Record]:
        """Return how many properties lack each set of layers, or news of recent clearing."""
        return self.reader.all(f"""
            select unchecked_layers, clearing_unknown_before,
                min(clearing_unknown_after) as clearing_unknown_after,
                count(distinct car_code) as properties
            from {self._table("land_properties")}
            where hectares is not null and (unchecked_layers is not null
                or coalesce(clearing_unknown_before, clearing_unknown_after) is not null)
            group by unchecked_layers, clearing_unknown_before
            order by properties desc, unchecked_layers, clearing_unknown_before
        """)

    def outlines(self, codes: list[str] | None = None) -> list[Record]:
        """Return these properties, or all that are placed, each with its `shape` as WKB."""
        return self._shapes("outlines", codes, "car_code")

    def overlap_shapes(self, codes: list[str]) -> list[Record]:
        return self._shapes("overlap_shapes", codes, "car_code, year, layer, feature_id")

    def _shapes(self, name: str, codes: list[str] | None, order: str) -> list[Record]:
        condition = "placement = 'placed'"
        if codes is not None:
            condition = f"car_code in ({', '.join(map(literal, codes or ['']))})"
        wanted = f"(select car_code from {self._table('land_properties')} where {condition})"
        query = self.queries[f"{name}_query"].replace("{codes}", wanted)
        return self.reader.all(f"select * from ({query}) order by {order}")

    def _table(self, stage: str) -> str:
        if stage not in self.tables:
            query = _STAGE.sub(lambda name: self._table(name[1]), self.queries[f"{stage}_query"])
            self.tables[stage] = self.reader.warehouse.scratch_table(query)
        return self.tables[stage]
