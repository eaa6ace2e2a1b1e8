"""Small permit files for tests of landing and archiving."""

import json
from pathlib import Path

import duckdb

from porteira.permits.landing.corrupt import find_corrupt
from porteira.permits.landing.gta import LandingOptions, land_vintage

FARM, OTHER_FARM = "farms/gtas/12345678909.json", "farms/gtas/11222333xxxxxx.json"
PLANT = "slaughterhouses/gtas/11444777xxxxxx.json"


def corrupt_among(paths, **options):
    """The reason for each corrupt file, by its path."""
    sizes = {str(path): path.stat().st_size for path in paths}
    with duckdb.cursor() as cursor:
        return {Path(path): why for path, why in find_corrupt(cursor, sizes, **options).items()}


def permits(*numbers):
    return json.dumps([{"uf": "PA", "serie": "Q", "num": number} for number in numbers]).encode()


def write_files(root, contents):
    for name, content in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root


def land(home, *paths, vintage="2026_09", **options):
    return land_vintage(home.settings, vintage, paths, LandingOptions(**options))


def landed(home, vintage="2026_09"):
    """The permit numbers under each source path, checked against the manifest's count."""
    counted = home.rows(f"select row_count from raw.landings where table_name = 'gtas_{vintage}'")
    if not counted:
        return {}
    rows = home.rows(
        f"select source_path, list((record ->> 'num')::bigint) from raw.gtas_{vintage} group by all"
    )
    assert counted == [(sum(len(numbers) for _, numbers in rows),)]
    return {path: sorted(numbers) for path, numbers in rows}
