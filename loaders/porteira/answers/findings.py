"""A chain's exposures, leads and past events, summed up by the queries in `finding_queries`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from porteira.answers.method import Method
from porteira.answers.plant_choice import PlantChoice
from porteira.answers.records import Record, RecordReader
from porteira.answers.walk import Walk, union_of
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.warehouse.sql_text import literal

MODELS = ("method", "finding_queries", "quick_passes")
YEAR_NEVER_NULL = "replace (coalesce(year, 0) as year)"
OWNERS = "owners"
"""The row of `checkable_lists` that stands for the registry's partners."""


@dataclass(frozen=True)
class FindingQueries:
    reader: RecordReader
    method: Method
    texts: dict[str, str]
    lists: list[str]
    """The lists that the user chose; none for all."""

    @classmethod
    def read(cls, reader: RecordReader, wanted_lists: Sequence[str]) -> "FindingQueries":
        texts = reader.warehouse.rows(f"select name, query from {reader.chains('finding_queries')}")
        return cls(reader, Method.read(reader), dict(texts), _choose_lists(reader, wanted_lists))

    def subquery(self, name: str, **inputs: str) -> str:
        query = re.sub(r"\{([a-z_]+)\}", lambda found: inputs[found[1]], self.texts[name])
        return f"({query})"

    @property
    def is_chosen_list(self) -> str:
        names = ", ".join(map(literal, [*self.lists, OWNERS]))
        return f"list in ({names})" if self.lists else "true"

    def in_tiers(self, walk: Walk, choice: PlantChoice, *, by_plant: bool) -> str:
        """Store the findings of a walk, and the pass-throughs of any depth."""
        walked = self.subquery(
            "findings_by_plant" if by_plant else "findings",
            movements=union_of(walk.flagged),
            depth=f"{walk.depth:d}",
        )
        return self.reader.warehouse.scratch_table(
            f"select * {YEAR_NEVER_NULL} from (select * from {walked} union all select * "
            f"from {self.reader.chains('quick_passes')} where {choice.condition('plant_key')}) "
            f"where {self.is_chosen_list}",
            choice.parameters,
        )


@dataclass(frozen=True)
class Findings:
    queries: FindingQueries
    origins: str
    """A table of the macro `traced_origins`, with no null year."""
    rows: str
    """A table of the macro `findings_in`, with no null year."""
    _totals: dict[tuple[str, ...], str] = field(default_factory=dict)

    def totals(self, *by: str) -> list[Record]:
        """Return the totals and the `result` for each value of `by`, or for the whole chain."""
        columns = _grouping(by)
        concluded = self.queries.subquery("conclusions", checks=self._checks(by), by=columns)
        return self._read(f"select * from {concluded} order by {columns}")

    def list_checks(self) -> list[Record]:
        """Return each list's `status` and `result` for the whole chain."""
        return self._read(f"select * from {self._checks(())} order by list = '{OWNERS}', list")

    def with_unchecked_lists(self, suppliers: str) -> str:
        """Return a query that adds `not_checked` to these origins: names that spaces separate."""
        periods = f"""(
            select
                * replace (coalesce(first_day, 0) as first_day, coalesce(last_day, 0) as last_day),
                coalesce(uncertain, '') as uncertain_lists
            from {suppliers} as suppliers
            left join (
                select tier, origin_key, string_agg(distinct list, ' ') as uncertain
                from {self.rows} where kind = 'uncertain_dates' group by tier, origin_key
            ) as doubts using (tier, origin_key)
        )"""
        # Most suppliers share their period with others, and each period is checked once.
        key = "first_day, last_day, permits, unchecked_permits, uncertain_lists"
        totals = f"(select distinct {key}, '' as exposed_lists, 0 as open_leads from {periods})"
        return f"""
            select * from {periods} as suppliers
            left join (
                select {key}, string_agg(list, ' ' order by list) as not_checked
                from {self.queries.subquery("checks", totals=totals)}
                where status != 'checked' and {self.queries.is_chosen_list} group by {key}
            ) as checks using ({key})
        """

    def by_kind(self, finding: str) -> list[Record]:
        kinds = self.queries.subquery("kinds", findings=self._only(finding))
        return self._read(f"select * from {kinds} order by gravity, subject, tier")

    def by_municipality(self) -> list[Record]:
        towns = self.queries.subquery("municipalities", origins=self.origins, findings=self.rows)
        return self._read(
            f"select * from {towns} order by direct_head desc, indirect_head desc, geocode"
        )

    def cases(self, finding: str, most: int | None, most_permits: int | None) -> list[Record]:
        """Return the `most` gravest suppliers of each tier, or for leads of each kind.

        Each has its `entries`, and its newest `permits` with their `stops`.
        """
        is_lead = finding == "lead"
        group, by = ("kind", "kind, tier") if is_lead else ("tier", "tier")
        first = "group_gravity" if is_lead else "tier"
        case = f"{by}, origin_key"
        gravest = (
            "if(is_headline, 0, gravity), is_possible_only, not has_same_owner, "
            "coalesce(headline_head, total_head, 0) desc, tier, origin_key"
        )
        cases = self.queries.subquery(
            "cases", origins=self.origins, findings=self._only(finding), by=by
        )
        shown = self.queries.reader.warehouse.scratch_table(f"""
            with cases as (
                select *, row_number() over (partition by {group} order by {gravest}) as position,
                    count(*) over (partition by {group}) as cases_in_group,
                    min(gravity) over (partition by {group}) as group_gravity
                from {cases}
            ),
            ranked as (
                select *,
                    dense_rank() over (partition by {case} order by movement_key desc) as recency,
                    row_number() over (
                        partition by {case}, entry_key, kind order by movement_key, delivery_key
                    ) as entry_row
                from {self._only(finding)} as findings inner join cases using ({case})
                where {_up_to("position", most)}
            )
            select *, {_up_to("recency", most_permits)} as is_shown from ranked
            where entry_row = 1 or {_up_to("recency", most_permits)}
        """)
        rows = self._read(f"""
            select *, route as route_key from {self.queries.subquery("evidence", findings=shown)}
            order by {first}, position, recency, days_to_plant,
                delivery_key, list, entry_id, entry_key
        """)
        stops = self.stops(shown)
        by_case = defaultdict(list)
        for row in rows:
            legs = stops[row["route_key"]]
            row["onward_source_file"] = legs[1]["source_file"] if len(legs) > 1 else None
            by_case[row[group], row["position"]].append(row | {"stops": legs})
        return list(map(_case, by_case.values()))

    def stops(self, findings: str) -> dict[str, list[Record]]:
        """Return, for each route of these findings, its permits and where each took the animals."""
        stops = defaultdict(list)
        legs = self.queries.subquery("stops", findings=findings)
        for leg in self._read(f"select *, route as route_key from {legs} order by route, leg"):
            stops[leg["route_key"]].append(leg)
        return stops

    def _checks(self, by: tuple[str, ...]) -> str:
        if by not in self._totals:
            totals = self.queries.subquery(
                "totals",
                origins=self.origins,
                findings=self.rows,
                by=_grouping(by),
                leads_by=_grouping([column for column in by if column != "tier"]),
            )
            self._totals[by] = self.queries.reader.warehouse.scratch_table(
                f"select * from {totals}"
            )
        checks = self.queries.subquery("checks", totals=self._totals[by])
        return f"(select * from {checks} where {self.queries.is_chosen_list})"

    def _only(self, finding: str) -> str:
        return f"(select * from {self.rows} where finding = {literal(finding)})"

    def _read(self, query: str) -> list[Record]:
        return self.queries.reader.all(query)


def _grouping(columns: Sequence[str]) -> str:
    """A chain has one species, so with no other column it is summed up whole."""
    return ", ".join(["species", *columns])


def _up_to(column: str, most: int | None) -> str:
    return f"{column} <= {most:d}" if most else "true"


def _case(rows: list[Record]) -> Record:
    """A permit has a row per entry, and per plant and year that its animals may have reached."""
    entries: dict[object, Record] = {}
    permits: dict[str, Record] = {}
    for row in rows:
        key = (row["entry_key"], row["kind"])
        entry = entries.setdefault(key, row | {"label": len(entries) + 1})
        if row["is_shown"]:
            permit = permits.setdefault(row["permit_id"], row | {"entries": set(), "heads": {}})
            permit["entries"].add(entry["label"])
            permit["heads"][row["delivery_key"]] = row["head"]
    for permit in permits.values():
        heads = [head for head in permit.pop("heads").values() if head is not None]
        permit["head"] = sum(heads) if heads else None
    return rows[0] | {"entries": list(entries.values()), "permits": list(permits.values())}


def _choose_lists(reader: RecordReader, wanted: Sequence[str]) -> list[str]:
    """Return the lists that have one of these names or subjects, which commas may separate."""
    if not wanted:
        return []
    words = {word.strip().lower() for text in wanted for word in text.split(",")}
    known = reader.warehouse.rows(
        f"select list, subject from {reader.chains('checkable_lists')} "
        f"where list != '{OWNERS}' order by list"
    )
    if unknown := words - {word for pair in known for word in pair}:
        raise PorteiraError(
            _(
                "No list of sanctions is called {name!r}. Choose from the lists: {lists}; "
                "or from the subjects: {subjects}."
            ).format(
                name=min(unknown),
                lists=", ".join(name for name, _subject in known),
                subjects=", ".join(sorted({subject for _name, subject in known})),
            )
        )
    return [name for name, subject in known if {name, subject} & words]
