"""What a release of a list added, changed and removed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from porteira.core.privacy import mask_cpfs
from porteira.warehouse.reader import Warehouse

_NAMES_KEPT = 5


@dataclass(frozen=True)
class Change:
    """`kind` is added, changed or removed. `names` has the first few of the entries' names."""

    kind: str
    entries: int
    names: Sequence[str]


def changes_in(warehouse: Warehouse, list_name: str, day: date) -> list[Change]:
    """Compare the release of that day with the one before it."""
    rows = warehouse.rows(
        f"""
        select kind, name, count(*) over (partition by kind) as entries
        from (
            select
                case
                    when max(release_date) < cast($day as date) then 'removed'
                    when count(*) = 1 then 'added'
                    else 'changed'
                end as kind,
                coalesce(max(name), max(entry_id)) as name
            from {warehouse.relation("lists", "entry_versions")}
            where list = $list and cast($day as date) in (release_date, superseded_on)
            group by entry_key
        )
        qualify row_number() over (partition by kind order by name) <= {_NAMES_KEPT}
        order by name
        """,
        {"list": list_name, "day": str(day)},
    )
    return [
        Change(
            kind,
            max((entries for own, _, entries in rows if own == kind), default=0),
            [mask_cpfs(name) for own, name, _ in rows if own == kind],
        )
        for kind in ("added", "removed", "changed")
    ]
