"""DuckDB holds one side of a join in memory, and chooses it by estimates that a filter can upset.

With whole permits on that side, a full-size build takes many gigabytes more, and spills.
"""

import json

import pytest

from porteira.builds.dbt import artifacts_folder

pytestmark = pytest.mark.xdist_group("vintages")


def scans(node, is_held=False):
    """Each scan under a plan's node, with whether a join holds its rows."""
    if not node["children"]:
        yield node["extra_info"], is_held
    for place, child in enumerate(node["children"]):
        yield from scans(child, is_held or (place == 1 and "JOIN" in node["name"]))


@pytest.mark.parametrize(
    ("model", "wide_columns"),
    [
        ("parsed_gtas_2026_09", {"record", "content_hash", "source_modified_at"}),
        ("parsed_gtas_historical", {"record", "content_hash", "source_modified_at"}),
        ("clean_gtas_2026_09", {"origin_farmer", "animals_text"}),
        ("gtas_consolidated_2026_09", {"origin_city", "animals"}),
    ],
)
def test_no_join_holds_the_whole_permits(vintages_home, model, wide_columns):
    found = (artifacts_folder(vintages_home.settings) / "compiled").rglob(f"{model}.sql")
    [compiled] = (path for path in found if "_unit_tests.yml" not in path.parts)
    [(_, plan)] = vintages_home.rows(f"explain (format json) {compiled.read_text('utf-8')}")
    held = [
        is_held
        for scan, is_held in scans(json.loads(plan)[0])
        if wide_columns <= set(scan.get("Projections", ())) and "table_row" not in str(scan)
    ]
    assert held and not any(held)
