"""What a year of IBAMA's daily releases takes in `raw/`, extrapolated from a few invented ones.

Also whether a small list runs slower beside that large one.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import duckdb

from benchmarks.measure import Figure, gigabytes, porteira
from porteira.sample.lists import layouts
from porteira.sample.lists.cast import CONTRACTOR
from porteira.sample.lists.folders import write_files
from porteira.sample.lists.portal import sanction
from porteira.warehouse.sql_text import identifier, literal

# The real file of September 2026.
ROWS = 116_332
RELEASES = 4
FIRST_DAY = date(2026, 9, 1)
# How much the real file changes is not known. This rewrites every row about twice a year.
CHANGED_A_DAY, ADDED_A_DAY = 0.005, 0.0003


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    home, sizes = folder / "home", []
    _run_small_list(home, folder, 0)
    alone = _run_small_list(home, folder, 1)
    for day in range(RELEASES):
        file = _write_release(folder / "termo_de_embargo.csv", int(ROWS * scale), day, seed)
        usage = porteira(home, "run", "ibama_embargoes", "--from", file)
        sizes.append(gigabytes(home / "raw" / "ibama_embargoes"))
    yield Figure("one release, as published", file.stat().st_size / 1e6, "MB")
    yield Figure("porteira run ibama_embargoes, on the last", usage.seconds, "s")
    yield Figure("  peak memory", usage.peak_gb, "GB", at_most=2)
    # The history is first stored with the second release.
    a_day = (sizes[-1] - sizes[1]) / (RELEASES - 2)
    yield Figure("raw/, with two releases", sizes[1] * 1e3, "MB")
    yield Figure("  each further release", a_day * 1e3, "MB")
    yield Figure("  a year, at full size", (sizes[1] + 363 * a_day) / scale, "GB", at_most=1)
    yield Figure("porteira run ceis, alone", alone, "s")
    yield Figure("  beside IBAMA's list", _run_small_list(home, folder, 2) / alone, "x")


def _run_small_list(home: Path, folder: Path, day: int) -> float:
    rows = [sanction(code, CONTRACTOR, "17/02/2025") for code in range(1, day + 2)]
    files = layouts.CEIS.file(rows, FIRST_DAY + timedelta(days=day))
    return porteira(home, "run", "ceis", "--from", write_files(folder / str(day), files)).seconds


def _write_release(file: Path, rows: int, day: int, seed: int) -> Path:
    """Random digits and words, which compress less than real polygons and legal text."""

    def words(count: int) -> str:
        return f"array_to_string([md5(n || ' ' || i || {count})[:7] for i in range({count})], ' ')"

    def degrees(whole: int) -> str:
        return f"'-{whole}.' || hash(n, i, {whole}, {seed}) % 10000000000000"

    points = f"[{degrees(51)} || ' ' || {degrees(6)} for i in range((hash(n) % 66)::int)]"
    changes = f"len([d for d in range({day}) if hash(n, d) % 10000 < {CHANGED_A_DAY * 10000}])"
    values = {
        "SEQ_TAD": "n + 1",
        "NUM_TAD": "n + 500000",
        "DES_STATUS_FORMULARIO": "'Lavrado'",
        "DAT_EMBARGO": "date '2005-01-01' + (hash(n) % 7000)::int",
        "NOME_EMBARGADO": f"upper({words(4)})",
        "NUM_PROCESSO": "hash(n) % 10000000000000000",
        "DES_TAD": words(35),
        "COD_MUNICIPIO": "1500602",
        "MUNICIPIO": "'Altamira'",
        "UF": "'PA'",
        "DES_LOCALIZACAO": words(12),
        "GEOM_AREA_EMBARGADA": f"'MULTIPOLYGON (((' || array_to_string({points}, ', ') || ')))'",
        "DAT_ULT_ALTERACAO": f"date '2025-01-01' + {changes}::int",
        "ULTIMA_ATUALIZACAO_RELATORIO": f"'{FIRST_DAY + timedelta(days=day)} 00:54:47'",
    }
    columns = ", ".join(
        f"({values.get(name, repr(''))})::text as {identifier(name)}"
        for name in layouts.EMBARGOES.header.split(";")
    )
    duckdb.execute(
        f"copy (select {columns} from range({int(rows * (1 + ADDED_A_DAY * day))}) as rows (n)) "
        f"to {literal(file)} (delimiter ';', force_quote *)"
    )
    return file
