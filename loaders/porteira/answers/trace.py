"""A plant's suppliers to any depth, with their listings and the permits that lead to each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from porteira.answers.plant_choice import PlantChoice, PlantNumber, Question, choose_plants
from porteira.answers.records import Record, RecordReader
from porteira.answers.walk import Walk, walk_back
from porteira.builds.ledger import open_current
from porteira.core.privacy import mask_cpfs
from porteira.core.settings import Settings

SUPPLIER_FIELDS = (
    *("tier", "tax_number", "farmer", "name", "code", "geocode", "city", "state"),
    *("head", "permit_head", "permits"),
)
ROUTE_FIELDS = ("head_at_most", "is_possible_only", "through_gathering", "changes_owner")
_LISTING_FIELDS = (
    *("list", "entry_id", "category", "starts_on", "ends_on", "has_unknown_dates"),
    *("matched_on", "owner_name", "owner_role", "link_tier", "in_same_municipality"),
    "list_version",
)
_PERMIT_FIELDS = ("permit_id", "transport_date", "row_source", "source_file", "head")
_EXPOSURE_COLUMNS = ", ".join(
    ("tier", "origin_key", "entry_key", "movement_key", *_LISTING_FIELDS, *_PERMIT_FIELDS)
)
_STOP_FIELDS = (
    *("permit_id", "transport_date", "tax_number", "farmer", "name", "code", "geocode"),
    *("days", "is_gathering", "changes_owner"),
)
_LARGEST_FIRST = "is_possible_only, head desc nulls last, head_at_most desc nulls last, origin_key"


@dataclass(frozen=True)
class Trace:
    reader: RecordReader
    choice: PlantChoice
    walk: Walk
    origins: str
    exposures: str

    def tiers(self) -> list[Record]:
        """Each tier's totals. `unknown_head` came from no supplier that can be named."""
        return self.reader.all(f"""
            select
                tier,
                countif(is_known) as suppliers,
                countif(is_known and is_possible_only) as possible_suppliers,
                countif(is_listed) as listed_suppliers,
                cast(sum(permits) as int64) as permits,
                coalesce(sum(head), 0) as head,
                coalesce(sum(if(is_known, 0, head)), 0) as unknown_head,
                cast(sum(unchecked_permits) as int64) as unchecked_permits
            from {self.origins} group by tier order by tier
        """)

    def list_checks(self) -> list[Record]:
        period = f"""(
            select
                min(first_day) as first_day,
                max(last_day) as last_day,
                sum(permits) as permits,
                sum(unchecked_permits) as unchecked_permits,
                bit_or(uncertain_lists) as uncertain_lists
            from {self.origins}
        )"""
        return self.reader.all(
            f"select * from ({self.walk.query('list_checks', period)}) order by list"
        )

    def suppliers(self, most: int | None = None, *, listed_only: bool = False) -> list[Record]:
        """Return the suppliers with their `listings` and `not_checked`, largest first.

        `most` limits each tier's likely suppliers, and apart from them those only possible.
        """
        wanted = f"select * from {self.origins} where is_known"
        if listed_only:
            wanted += " and is_listed"
        if most:
            largest = (
                f"({wanted} and tier = {tier} and is_possible_only = {is_possible_only} "
                f"order by {_LARGEST_FIRST} limit {most:d})"
                for tier in range(1, len(self.walk.tiers) + 1)
                for is_possible_only in (False, True)
            )
            wanted = self.walk.warehouse.scratch_table(" union all ".join(largest))
        else:
            wanted = f"({wanted})"
        listings = self._listings(wanted)
        named = self.walk.query("suppliers", f"({self._with_unchecked_lists(wanted)})")
        suppliers = self.reader.all(f"""
            select {", ".join(SUPPLIER_FIELDS + ROUTE_FIELDS)}, origin_key, not_checked
            from ({named}) order by tier, {_LARGEST_FIRST}
        """)
        split = cache(str.split)
        for supplier in suppliers:
            not_checked = supplier.pop("not_checked")
            supplier["listings"] = listings.get((supplier["tier"], supplier.pop("origin_key")), [])
            supplier["not_checked"] = split(not_checked or "")
            self._mask_code(supplier)
        return suppliers

    def gaps(self) -> list[Record]:
        """Return the permits and head of each kind of gap in the deliveries."""
        return self.reader.all(
            "select gap, cast(sum(permits) as int64) as permits, cast(sum(head) as int64) as head "
            f"from {self.reader.chains('gaps')} where {self.choice.condition()} "
            "group by gap order by gap",
            self.choice.parameters,
        )

    def _mask_code(self, holding: Record) -> None:
        if holding["code"] and not self.reader.unmask:
            holding["code"] = _masked_code(
                holding["code"], holding["tax_number"], holding["geocode"]
            )

    def _with_unchecked_lists(self, suppliers: str) -> str:
        dated = (
            "(select * replace (coalesce(first_day, 0) as first_day, "
            f"coalesce(last_day, 0) as last_day) from {suppliers})"
        )
        key = "first_day, last_day, permits, unchecked_permits, uncertain_lists"
        checks = self.walk.query("list_checks", f"(select distinct {key} from {dated})")
        return f"""
            select *
            from {dated} as suppliers
            left join (
                select {key}, string_agg(list, ' ' order by list) as not_checked from ({checks})
                where status != 'checked' group by {key}
            ) as checks using ({key})
        """

    def _listings(self, suppliers: str) -> dict[tuple[int, int], list[Record]]:
        exposures = self.walk.warehouse.scratch_table(
            f"select exposures.*, reached.route, reached.head_at_most "
            f"from {self.exposures} as exposures "
            f"inner join (select tier, movement_key, route, head_at_most from {self.walk.reached}) "
            "as reached using (tier, movement_key) "
            f"inner join {suppliers} as suppliers using (tier, origin_key)"
        )
        stops = self._stops(exposures)
        entries: dict[tuple[int, int], dict[object, Record]] = defaultdict(dict)
        for row in self.reader.all(
            f"select * except (route), route as route_key from {exposures} "
            "order by list, entry_id, entry_key, movement_key"
        ):
            listing = entries[row["tier"], row["origin_key"]].setdefault(
                (row["entry_key"], row["matched_on"], row["owner_role"], row["link_tier"]),
                {field: row[field] for field in _LISTING_FIELDS} | {"permits": []},
            )
            permit = {field: row[field] for field in (*_PERMIT_FIELDS, "head_at_most")}
            permit["stops"] = stops[row["route_key"]]
            permit["route"] = [stop["permit_id"] for stop in permit["stops"]]
            listing["permits"].append(permit)
        return {supplier: list(found.values()) for supplier, found in entries.items()}

    def _stops(self, exposures: str) -> dict[str, list[Record]]:
        """Return each route's stops: the permit, the holding it went to and the days there."""
        stops = defaultdict(list)
        for stop in self.reader.all(
            f"select route as route_key, {', '.join(_STOP_FIELDS)} "
            f"from ({self.walk.query('legs', exposures)}) order by route, leg"
        ):
            self._mask_code(stop)
            stops[stop.pop("route_key")].append(stop)
        return stops


@contextmanager
def trace_plant(
    settings: Settings, question: Question, depth: int, *, unmask: bool
) -> Iterator[Trace]:
    PlantNumber.parse(question.plant)  # Before a build that may take minutes.
    with open_current(settings, ["holdings", "gaps", "method"]) as warehouse:
        reader = RecordReader(warehouse, unmask)
        choice = choose_plants(reader, question)
        walk = walk_back(reader, choice, depth)
        exposures = warehouse.scratch_table(
            f"select {_EXPOSURE_COLUMNS} from ({walk.query('exposures', walk.reached)})"
        )
        origins = warehouse.scratch_table(f"""
            select origins.*, coalesce(listed.is_listed, false) as is_listed
            from ({walk.query("origins", walk.reached)}) as origins
            left join (select distinct tier, origin_key, true as is_listed from {exposures})
                as listed using (tier, origin_key)
        """)
        yield Trace(reader, choice, walk, origins, exposures)


def _masked_code(code: str, masked_tax_number: str | None, geocode: str | None) -> str:
    """Return the code, masked if it may hold its owner's CPF. Many other codes have 11 digits."""
    if masked_tax_number is None:
        return code if geocode and code.startswith(geocode[:2]) else mask_cpfs(code)
    visible = masked_tax_number[4:11].replace(".", "")
    if masked_tax_number.startswith("***.") and visible in re.sub(r"\D", "", code):
        return mask_cpfs(code) if masked_tax_number in mask_cpfs(code) else masked_tax_number
    return code
