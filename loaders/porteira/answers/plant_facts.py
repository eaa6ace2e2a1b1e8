"""What a plant's report says, read from the supply-chain tables."""

from dataclasses import dataclass
from itertools import groupby

from porteira.answers.plant_choice import PlantChoice
from porteira.answers.records import Record, RecordReader

# A page has to stay readable. It says how many rows it leaves out, and where they are.
MOST_LISTED_SUPPLIERS = 50
MOST_PERMITS = 6
MOST_LEADS = 15
MOST_SUPPLIERS = 10
_SUPPLIER = "coalesce(supplier_id, tax_number || '/' || coalesce(geocode, ''))"


@dataclass(frozen=True)
class PlantFacts:
    reader: RecordReader
    choice: PlantChoice

    def supply_by_year(self) -> list[Record]:
        return self._read(f"""
            select year, tier, supply.head, supply.permits, coalesce(listed.head, 0) as listed_head
            from (
                select coalesce(year, 0) as year, tier, sum(head) as head,
                    cast(sum(permits) as int64) as permits
                from {self._rows("supply", "plant_key")} group by 1, 2
            ) as supply
            left join (
                select year, tier, sum(head) as head from {self._listed_permits} group by 1, 2
            ) as listed using (year, tier)
            order by year = 0, year, tier
        """)

    def supplier_counts(self, table: str) -> dict[int, int]:
        counts = (
            f"select tier, count(distinct {_SUPPLIER}) as n from {self._rows(table)} group by 1"
        )
        return {1: 0, 2: 0} | {row["tier"]: row["n"] for row in self._read(counts)}

    def shed(self) -> list[Record]:
        return self._read(f"""
            select
                geocode, city, state,
                sum(direct_head) as direct_head, sum(indirect_head) as indirect_head,
                min(distance_km) as distance_km, count(listed.geocode) > 0 as is_listed
            from {self._rows("supply_sheds")} as sheds
            left join (select distinct geocode from {self._rows("exposures")}) as listed
                using (geocode)
            group by geocode, city, state
            order by direct_head desc, indirect_head desc, geocode
        """)

    def largest_suppliers(self) -> list[Record]:
        return self._read(f"""
            select suppliers.*, towns.name as city, towns.state
            from (
                select
                    tier, supplier_id, tax_number, farmer, name, geocode,
                    sum(head) as total_head
                from {self._rows("suppliers")} group by 1, 2, 3, 4, 5, 6
            ) as suppliers
            left join {self._towns} as towns using (geocode)
            qualify row_number() over (
                partition by tier order by total_head desc, {_SUPPLIER}
            ) <= {MOST_SUPPLIERS}
            order by tier, total_head desc, {_SUPPLIER}
        """)

    def listed_suppliers(self) -> list[Record]:
        """The largest of each tier, each with its `entries` and its `permits`, newest first."""
        rows = self._read(f"""
            with largest as (
                select tier, supplier_key, total_head
                from (
                    select tier, supplier_key, sum(head) as total_head
                    from {self._listed_permits} group by 1, 2
                ) as totals
                qualify row_number() over (
                    partition by tier order by total_head desc, supplier_key
                ) <= {MOST_LISTED_SUPPLIERS}
            )
            select exposures.*, largest.total_head, towns.name as city, towns.state
            from (select *, {_SUPPLIER} as supplier_key from {self._rows("exposures")}) as exposures
            inner join largest using (tier, supplier_key)
            left join {self._towns} as towns using (geocode)
            order by
                tier, total_head desc, supplier_key, transport_date desc, permit_id, onward_date,
                onward_permit_id, list, entry_id, entry_key
        """)
        by_supplier = groupby(rows, lambda row: (row["tier"], row["supplier_key"]))
        return [_with_evidence(list(group)) for _, group in by_supplier]

    def pass_throughs(self) -> list[Record]:
        return self._read(f"""
            select *, count(*) over () as leads
            from (
                select * from {self._rows("pass_throughs")} as leads
                qualify row_number() over (
                    partition by plant_id, year, permit_id order by list, entry_id, entry_key
                ) = 1
            )
            order by same_owner desc, head desc, permit_id, onward_permit_id limit {MOST_LEADS}
        """)

    def list_checks(self) -> list[Record]:
        """One row per list, with its status over all the years and `by_period`."""
        rows = self._read(
            f"select * from {self._rows('list_checks')} order by list = 'owners', list, year, tier"
        )
        return [_over_all_years(list(group)) for _, group in groupby(rows, lambda row: row["list"])]

    def gaps(self) -> list[Record]:
        return self._read(f"""
            select gap, cast(sum(permits) as int64) as permits, cast(sum(head) as int64) as head
            from {self._rows("gaps")} group by gap order by gap
        """)

    def towns(self) -> list[Record]:
        return self.reader.all(f"select * from {self._towns} order by geocode")

    def _read(self, query: str) -> list[Record]:
        return self.reader.all(query, self.choice.parameters)

    def _rows(self, table: str, plant_column: str = "plant_id") -> str:
        condition = self.choice.condition(plant_column)
        return f"(select * from {self.reader.chains(table)} where {condition})"

    @property
    def _towns(self) -> str:
        return self.reader.warehouse.relation("gtas", "municipalities")

    @property
    def _listed_permits(self) -> str:
        """Once each, however many entries list the supplier."""
        return (
            f"(select distinct plant_id, year, tier, permit_id, head, {_SUPPLIER} as supplier_key "
            f"from {self._rows('exposures')})"
        )


def _with_evidence(rows: list[Record]) -> Record:
    """A permit has a row per entry, and per plant and year that its animals may have reached."""
    entries: dict[object, Record] = {}
    permits: dict[str, Record] = {}
    for row in rows:
        key = (row["entry_key"], row["matched_on"], row["owner_role"], row["link_tier"])
        entry = entries.setdefault(key, row | {"label": len(entries) + 1})
        permit = permits.setdefault(row["permit_id"], row | {"entries": set(), "heads": {}})
        permit["entries"].add(entry["label"])
        permit["heads"][row["plant_id"], row["year"]] = row["head"]
    return rows[0] | {"entries": list(entries.values()), "permits": list(permits.values())}


def _over_all_years(checks: list[Record]) -> Record:
    # Undated permits are counted apart, so that one of them does not void every list.
    dated = [check for check in checks if check["year"]] or checks
    statuses = {check["status"] for check in dated}
    return checks[0] | {
        "status": statuses.pop() if len(statuses) == 1 else "partly checked",
        "reason": next((check["reason"] for check in dated if check["reason"]), None),
        "by_period": checks,
    }
