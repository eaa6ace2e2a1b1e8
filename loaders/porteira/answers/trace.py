"""A plant's suppliers to any depth, with their findings and the permits that lead to each."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from porteira.answers.findings import Findings
from porteira.answers.land import ChainLand
from porteira.answers.method import Method
from porteira.answers.plant_chain import follow_chain, open_chain
from porteira.answers.plant_choice import (
    PlantChoice,
    Question,
    delivery_gaps,
)
from porteira.answers.records import Record, RecordReader
from porteira.core.settings import Settings

SUPPLIER_FIELDS = (
    *("tier", "tax_number", "farmer", "name", "code", "geocode", "city", "state"),
    *("head", "permit_head", "permits"),
)
ROUTE_FIELDS = ("head_at_most", "is_possible_only", "through_gathering", "changes_owner")
_ENTRY_FIELDS = (
    *("list", "entry_id", "category", "starts_on", "ends_on", "has_unknown_dates"),
    *("matched_on", "owner_name", "owner_role", "link_tier", "in_same_municipality"),
    *("list_version", "kind", "subject", "relation", "place", "listed_name"),
)
# A pass-through also shows under the farm that delivered, so a lead says whom it is about.
_LEAD_FIELDS = (*_ENTRY_FIELDS, "basis", "same_owner", "tier", "tax_number", "farmer", "name")
_FINDING_KEYS = {"exposure": "listings", "lead": "leads", "past_event": "past_events"}
_PERMIT_FIELDS = (
    *("permit_id", "transport_date", "row_source", "source_file", "head", "head_at_most"),
)
_STOP_FIELDS = (
    *("permit_id", "transport_date", "tax_number", "farmer", "name", "code", "geocode"),
    *("days", "is_gathering", "changes_owner"),
)
_PROPERTY_FIELDS = (
    *("car_code", "method", "placement", "result", "hectares", "head", "flagged_head"),
    *("unchecked_layers", "clearing_unknown_before", "clearing_unknown_after", "findings"),
)
_LARGEST_FIRST = "is_possible_only, head desc nulls last, head_at_most desc nulls last, origin_key"


@dataclass(frozen=True)
class Trace:
    reader: RecordReader
    choice: PlantChoice
    method: Method
    findings: Findings
    land: ChainLand | None

    def tiers(self) -> list[Record]:
        """Return each tier's totals. `unknown_head` came from no supplier that can be named."""
        return self.findings.totals("tier")

    def list_checks(self) -> list[Record]:
        return self.findings.list_checks()

    def suppliers(
        self,
        most: int | None = None,
        *,
        with_leads: bool = True,
        with_refs: bool = False,
        condition: str = "true",
    ) -> list[Record]:
        """Return the suppliers with their findings and `not_checked`, largest first.

        `most` limits each tier's likely suppliers, and apart from them those only possible.
        """
        wanted = f"select * from {self.findings.origins} where is_known and {condition}"
        if most:
            [(deepest,)] = self.reader.warehouse.rows(
                f"select coalesce(max(tier), 1) from {self.findings.origins}"
            )
            largest = (
                f"({wanted} and tier = {tier} and is_possible_only = {is_possible_only} "
                f"order by {_LARGEST_FIRST} limit {most:d})"
                for tier in range(1, deepest + 1)
                for is_possible_only in (False, True)
            )
            wanted = self.reader.warehouse.scratch_table(" union all ".join(largest))
        else:
            wanted = f"({wanted})"
        found = self._findings(wanted, with_leads)
        named = self.method.query("suppliers", f"({self.findings.with_unchecked_lists(wanted)})")
        columns = ", ".join((*SUPPLIER_FIELDS, *ROUTE_FIELDS, "origin_key", "not_checked"))
        if with_refs:
            columns += ", coalesce(supplier_id, tax_number) as supplier_ref"
        suppliers = self.reader.all(
            f"select {columns} from ({named}) order by tier, {_LARGEST_FIRST}"
        )
        on_land = self._land(wanted)
        split = cache(str.split)
        if with_leads and not most:
            others = self.method.query("suppliers", self._others_with_leads())
            suppliers += self.reader.all(f"select {columns} from ({others}) order by origin_key")
            suppliers.sort(key=lambda supplier: supplier["tier"])
        for supplier in suppliers:
            not_checked = supplier.pop("not_checked")
            origin = supplier["tier"], supplier.pop("origin_key")
            for finding, key in _FINDING_KEYS.items():
                entries = found.get((finding, *origin))
                supplier[key] = list(entries.values()) if entries else []
            supplier["not_checked"] = split(not_checked or "")
            supplier["land"], supplier["properties"] = on_land.get(origin, ("not checked", []))
        return suppliers

    def gaps(self) -> list[Record]:
        return delivery_gaps(self.reader, self.choice)

    def _others_with_leads(self) -> str:
        """Return a subquery of the gatherings and unlinked sellers with a lead, as origins."""
        return f"""(
            select distinct tier, origin_key, cast(null as int64) as head,
                cast(null as int64) as head_at_most, 0 as permit_head, 0 as permits,
                true as is_possible_only, false as through_gathering, false as changes_owner,
                '' as not_checked
            from {self.findings.rows} as findings
            left join (select tier, origin_key, is_known from {self.findings.origins}) as origins
                using (tier, origin_key)
            where finding = 'lead' and kind != 'pass_through' and not coalesce(is_known, false)
        )"""

    def _land(self, suppliers: str) -> dict[tuple[int, int], tuple[str, list[Record]]]:
        """Return what the land says, and the properties, for each tier and supplier."""
        found: dict[tuple[int, int], tuple[str, list[Record]]] = {}
        wanted = f"car_code is not null and origin_key in (select origin_key from {suppliers})"
        for farm in self.land.farms(wanted) if self.land else ():
            key = farm["tier"], farm["origin_key"]
            _, properties = found.setdefault(key, (farm["supplier_result"], []))
            properties.append({field: farm[field] for field in _PROPERTY_FIELDS})
        return found

    def _findings(
        self, suppliers: str, with_leads: bool
    ) -> dict[tuple[str, int, int], dict[object, Record]]:
        """Return the entries, with their permits, for each finding, tier and supplier."""
        rows = self.reader.warehouse.scratch_table(f"""
            select * from {self.findings.rows}
            where (finding = 'lead' or origin_key in (select origin_key from {suppliers}))
                {"" if with_leads else "and finding != 'lead'"}
        """)
        legs = self.findings.stops(rows)
        stops = {
            route: [{field: leg[field] for field in _STOP_FIELDS} for leg in route_legs]
            for route, route_legs in legs.items()
        }
        columns = dict.fromkeys((*_LEAD_FIELDS, *_PERMIT_FIELDS))
        found: dict[tuple[str, int, int], dict[object, Record]] = defaultdict(dict)
        for row in self.reader.all(
            f"select finding, origin_key, entry_key, route as route_key, {', '.join(columns)} "
            f"from {self.findings.queries.subquery('evidence', findings=rows)} "
            "order by list, entry_id, entry_key, movement_key, kind, tier, route"
        ):
            permit = {field: row[field] for field in _PERMIT_FIELDS}
            permit["stops"] = stops[row["route_key"]]
            permit["route"] = [stop["permit_id"] for stop in permit["stops"]]
            origins = [(row["tier"], row["origin_key"])]
            if row["kind"] == "pass_through":
                origins.append((1, _direct_supplier(legs[row["route_key"]])))
            entry = {
                field: row[field]
                for field in (_LEAD_FIELDS if row["finding"] == "lead" else _ENTRY_FIELDS)
            }
            for origin in origins:
                found[row["finding"], *origin].setdefault(
                    (row["entry_key"], row["origin_key"], *entry.values()), entry | {"permits": []}
                )["permits"].append(permit)
        return found


@contextmanager
def trace_plant(
    settings: Settings, question: Question, depth: int, *, unmask: bool
) -> Iterator[Trace]:
    with open_chain(settings, question, unmask=unmask) as (reader, choice, queries):
        findings, land = follow_chain(queries, choice, depth, by_plant=False)
        yield Trace(reader, choice, queries.method, findings, land)


def _direct_supplier(legs: list[Record]) -> int:
    """Return the key of the last farm on a route: only auctions and fairs come after it."""
    return next(int(leg["destination_key"]) for leg in legs[-2::-1] if not leg["is_gathering"])
