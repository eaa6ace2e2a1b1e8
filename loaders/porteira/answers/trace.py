"""A plant's suppliers to any depth, with their listings and the permits that lead to each."""

import gc
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from porteira.answers.plant_choice import PlantChoice, PlantNumber, Question, choose_plants
from porteira.answers.records import Record, RecordReader
from porteira.answers.walk import Walk, union_of, walk_back
from porteira.builds.ledger import open_current
from porteira.core.privacy import mask_cpfs
from porteira.core.settings import Settings

SUPPLIER_FIELDS = (
    *("tier", "tax_number", "farmer", "name", "code", "geocode", "city", "state"),
    *("head", "permit_head", "permits"),
)
_LISTING_FIELDS = (
    *("list", "entry_id", "category", "starts_on", "ends_on", "has_unknown_dates"),
    *("matched_on", "owner_name", "owner_role", "link_tier", "in_same_municipality"),
    "list_version",
)
_PERMIT_FIELDS = ("permit_id", "transport_date", "row_source", "source_file", "head")
_EXPOSURE_COLUMNS = ", ".join(
    ("tier", "origin_key", "entry_key", "movement_key", *_LISTING_FIELDS, *_PERMIT_FIELDS)
)
_LARGEST_FIRST = "head desc, origin_key"


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Python would search a million new records for cycles again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@dataclass(frozen=True)
class Trace:
    reader: RecordReader
    choice: PlantChoice
    walk: Walk
    origins: str
    exposures: str

    def tiers(self) -> list[Record]:
        """Each tier's totals. `unknown_head` came from ends with no usable tax number."""
        return self.reader.all(f"""
            select
                tier,
                countif(is_known) as suppliers,
                countif(is_listed) as listed_suppliers,
                cast(sum(permits) as int64) as permits,
                sum(head) as head,
                sum(if(is_known, 0, head)) as unknown_head,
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

    @_without_garbage_collection()
    def suppliers(self, most: int | None = None, *, listed_only: bool = False) -> list[Record]:
        """The `most` largest of each tier, or all, with their `listings` and `not_checked`."""
        wanted = f"select * from {self.origins} where is_known"
        if listed_only:
            wanted += " and is_listed"
        if most:
            largest = (
                f"({wanted} and tier = {tier} order by {_LARGEST_FIRST} limit {most:d})"
                for tier in range(1, len(self.walk.tiers) + 1)
            )
            wanted = self.walk.warehouse.scratch_table(" union all ".join(largest))
        else:
            wanted = f"({wanted})"
        listings = self._listings(wanted)
        named = self.walk.query("suppliers", f"({self._with_unchecked_lists(wanted)})")
        suppliers = self.reader.all(f"""
            select {", ".join(SUPPLIER_FIELDS)}, origin_key, not_checked
            from ({named}) order by tier, {_LARGEST_FIRST}
        """)
        split, masked_code = cache(str.split), cache(_masked_code)
        for supplier in suppliers:
            not_checked = supplier.pop("not_checked")
            supplier["listings"] = listings.get((supplier["tier"], supplier.pop("origin_key")), [])
            supplier["not_checked"] = split(not_checked or "")
            if supplier["code"] and not self.reader.unmask:
                supplier["code"] = masked_code(supplier["code"], supplier["tax_number"])
        return suppliers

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
            f"select exposures.* from {self.exposures} as exposures "
            f"inner join {suppliers} as suppliers using (tier, origin_key)"
        )
        steps = self._steps(exposures)
        entries: dict[tuple[int, int], dict[object, Record]] = defaultdict(dict)
        for row in self.reader.all(
            f"select * from {exposures} order by list, entry_id, entry_key, movement_key"
        ):
            listing = entries[row["tier"], row["origin_key"]].setdefault(
                (row["entry_key"], row["matched_on"], row["owner_role"], row["link_tier"]),
                {field: row[field] for field in _LISTING_FIELDS} | {"permits": []},
            )
            permit = {field: row[field] for field in _PERMIT_FIELDS}
            permit["route"] = _route(steps, row["tier"], row["movement_key"])
            listing["permits"].append(permit)
        return {supplier: list(found.values()) for supplier, found in entries.items()}

    def _steps(self, exposures: str) -> dict[tuple[int, int], tuple[str, int]]:
        """For each movement between an exposure and the plant, its permit and the next movement."""
        warehouse = self.walk.warehouse
        needed: list[str] = []
        for tier, movements in reversed(list(enumerate(self.walk.tiers, 1))):
            keys = f"select movement_key from {exposures} where tier = {tier}"
            if needed:
                keys += f" union all select onward_key from {needed[-1]}"
            needed.append(
                warehouse.scratch_table(
                    f"select tier, movement_key, onward_key from {movements} "
                    f"where movement_key in ({keys})"
                )
            )
        rows = warehouse.rows(
            f"select tier, movement_key, permit_id, onward_key from {union_of(needed)} as steps "
            f"inner join {self.reader.chains('movements')} as movements using (movement_key)"
        )
        return {(tier, key): (permit, onward) for tier, key, permit, onward in rows}


@contextmanager
def trace_plant(
    settings: Settings, question: Question, depth: int, *, unmask: bool
) -> Iterator[Trace]:
    PlantNumber.parse(question.plant)  # Before a build that may take minutes.
    with open_current(settings, ["holdings", "method"]) as warehouse:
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


def _route(steps: dict[tuple[int, int], tuple[str, int]], tier: int, key: int) -> list[str]:
    permits = []
    for step in range(tier, 0, -1):
        permit, key = steps[step, key]
        permits.append(permit)
    return permits


def _masked_code(code: str, masked_tax_number: str) -> str:
    """Many codes have 11 digits, so only one that holds its owner's CPF is masked."""
    visible = masked_tax_number[4:11].replace(".", "")
    if masked_tax_number.startswith("***.") and visible in re.sub(r"\D", "", code):
        return mask_cpfs(code) if masked_tax_number in mask_cpfs(code) else masked_tax_number
    return code
