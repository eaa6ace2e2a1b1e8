"""The tables of a walk forward as records, with the names of their farms, stops and plants."""

from collections import defaultdict
from dataclasses import dataclass

from porteira.answers.chain_stages import ChainStages
from porteira.answers.records import Record, RecordReader
from porteira.answers.walk import NEGLIGIBLE_HEAD

_LARGEST_FIRST = "head desc nulls last, source_key, tier, destination_key"
_STOP_FIELDS = (
    *("permit_id", "transport_date", "tax_number", "farmer", "name", "code", "geocode"),
    *("days", "is_gathering", "changes_owner"),
)


def route_stops(reader: RecordReader, legs: list[Record]) -> list[Record]:
    """Return each permit of a route with the place that it went to, and a ref to that place."""
    return [
        {field: leg[field] for field in _STOP_FIELDS}
        | {"stop_ref": leg["holding_id"] and reader.shown("stop_ref", leg["holding_id"])}
        for leg in legs
    ]


@dataclass(frozen=True)
class ForwardTables:
    """The lots that a walk reached, and what `forward_queries` make of them."""

    reached: str
    farms: str
    destinations: str
    fates: str
    stops: str
    routes: str


def read_rows(stages: ChainStages, tables: ForwardTables, most: int) -> dict[str, list[Record]]:
    """Return the rows of a `ForwardTrace`, with the `most` largest routes and stops, or all."""
    reader, store = stages.reader, stages.reader.warehouse.scratch_table
    limit = f"limit {most:d}" if most else ""
    stops = store(f"select * from {tables.stops} order by {_LARGEST_FIRST} {limit}")
    route_order = f"order by {_LARGEST_FIRST}, movement_key"
    routes = store(f"select * from {tables.routes} {route_order} {limit}")
    legs = stages.table("stops", findings=routes)
    keys = store(f"""
        select source_key as party_key from {tables.farms}
        union distinct select destination_key from {tables.destinations}
        union distinct select destination_key from {stops}
        union distinct select origin_key from {legs}
        union distinct select destination_key from {legs}
    """)
    named = reader.all(f"select * from {stages.queries.subquery('parties', keys=keys)}")
    parties = {party.pop("party_key"): party for party in named}

    def farm(row: Record) -> Record:
        source = parties[row.pop("source_key")]
        return {
            "farm_ref": source["ref"],
            "farm_name": source["name"] or source["code"],
            "farm_owner": source["farmer"],
            "farm_tax_number": source["tax_number"],
            "origin_geocode": source["geocode"],
        }

    def between(row: Record, ref: str) -> Record:
        place = dict(parties[row.pop("destination_key")])
        place["destination_geocode"] = place["geocode"]
        return farm(row) | {ref: place.pop("ref")} | place | row

    by_route = defaultdict(list)
    for leg in reader.all(f"select *, route as route_key from {legs} order by route, leg"):
        by_route[leg["route_key"]].append(leg)
    route_rows, ways = [], defaultdict(list)
    for row in reader.all(f"""
        select source_key, destination_key, year, tier, head, head_at_most, route as route_key
        from {routes} {route_order}
    """):
        on_the_way = route_stops(reader, by_route[row.pop("route_key")])
        permit_ids = [stop["permit_id"] for stop in on_the_way]
        ways[_destination(row)].append(" > ".join(permit_ids))
        route_rows.append(
            between(row, "plant_ref")
            | {
                "left_on": on_the_way[0]["transport_date"],
                "delivered_on": on_the_way[-1]["transport_date"],
                "route": permit_ids,
                "stops": on_the_way,
            }
        )
    destinations = []
    for row in reader.all(f"""
        select * replace (nullif(year, 0) as year) from {tables.destinations}
        order by is_possible_only, {_LARGEST_FIRST}, year
    """):
        row["routes"] = ways[_destination(row)]
        destinations.append(between(row, "plant_ref"))
    return {
        "farms": [
            parties[row.pop("source_key")] | row
            for row in reader.all(
                f"select * from {tables.farms} order by head desc nulls last, source_key"
            )
        ],
        "destinations": destinations,
        "fates": [
            farm(row) | row
            for row in reader.all(f"""
                select *, head / sum(head) over (partition by source_key) as share
                from {tables.fates} where head >= {NEGLIGIBLE_HEAD}
                order by sum(head) over (partition by source_key) desc, source_key, head desc, fate
            """)
        ],
        "stops": [
            between(row, "stop_ref")
            for row in reader.all(f"select * from {stops} order by {_LARGEST_FIRST}")
        ],
        "routes": route_rows,
        "permits": _permits(reader, legs, tables.reached, parties),
    }


def _destination(row: Record) -> tuple[object, ...]:
    return row["source_key"], row["destination_key"], row["year"], row["tier"]


def _permits(
    reader: RecordReader, legs: str, reached: str, parties: dict[int, Record]
) -> list[Record]:
    permits = reader.all(f"""
        select distinct permit_id, transport_date, permit_head, source_file, origin_key,
            destination_key
        from {legs}
        left join (select distinct movement_key, permit_head from {reached}) using (movement_key)
        order by transport_date, permit_id
    """)
    for permit in permits:
        for end in ("origin", "destination"):
            party = parties[permit.pop(f"{end}_key")]
            permit[f"{end}_ref"] = party["ref"]
            permit[f"{end}_name"] = party["name"] or party["code"]
            permit[f"{end}_farmer"] = party["farmer"]
            permit[f"{end}_geocode"] = party["geocode"]
    return permits
