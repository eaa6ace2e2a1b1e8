"""What is landed, built and stale, in a few rows."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from porteira.builds.ledger import Build, Ledger
from porteira.builds.vintages import HISTORICAL

_VINTAGE_SUFFIX = re.compile(rf"_(\d{{4}}(?:_\d\d)?|{HISTORICAL})$")


@dataclass(frozen=True)
class TableGroup:
    """A schema's tables, or one vintage's."""

    name: str
    tables: int
    stale: int
    built_at: datetime
    problem: str | None


def table_groups(ledger: Ledger) -> list[TableGroup]:
    groups: dict[str, list[Build]] = defaultdict(list)
    for _, build in sorted(ledger.builds.items()):
        if not ledger.is_in_project(build.model):
            continue
        vintage = _VINTAGE_SUFFIX.search(build.model)
        groups[f"{build.schema} {vintage[1]}" if vintage else build.schema].append(build)
    return [_group(ledger, name, builds) for name, builds in sorted(groups.items())]


def left_over(ledger: Ledger) -> list[str]:
    """The tables in the warehouse that the project does not build."""
    return sorted(
        f"{build.schema}.{build.table}"
        for build in ledger.builds.values()
        if (build.schema, build.table) in ledger.tables and not ledger.is_in_project(build.model)
    )


def never_built(ledger: Ledger) -> list[str]:
    """The vintages that are landed, and have no consolidated table."""
    landed = (table.removeprefix("gtas_") for table in ledger.landed if table.startswith("gtas_"))
    return sorted(
        name
        for name in landed
        if name != HISTORICAL and f"gtas_consolidated_{name}" not in ledger.builds
    )


def _group(ledger: Ledger, name: str, builds: list[Build]) -> TableGroup:
    problems = [problem for build in builds if (problem := ledger.problem(build.model))]
    built_at = max(build.built_at for build in builds)
    return TableGroup(name, len(builds), len(problems), built_at, next(iter(problems), None))
