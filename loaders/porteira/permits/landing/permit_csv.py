"""Reads a CSV export of permits as JSON records, under the keys that a download has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import duckdb

from porteira.formats.tabular import (
    LONGEST_LINE,
    TOP_LINES,
    Row,
    data_above,
    find_layout,
    name_letters,
)
from porteira.warehouse.sql_text import file_list, literal

_END_KEYS = "id nome estabelecimento mun uf mun_id mun_cod cod_estab cod tipo"
_HISTORICAL_END_KEYS = "GEOCODE CITY STATE CODE TAX_NUMBER NAME FARMER"
# A test holds these equal to the keys that the parsing macros read.
KEYS = (
    *("uf", "serie", "num", "dataEmissao", "status", "especie", "finalidade", "estratificacao"),
    *("totalAnimais", "codigoOrigem", "codigoDestino"),
    *(f"{end}_{key}" for end in ("origem", "dest") for key in _END_KEYS.split()),
    *("ID", "INFO_STATUS", "TRANSPORT_DATE", "TRANSPORT_YEAR", "SPECIES", "SPECIES_PURPOSE"),
    *("SLAUGHTER_GTA", "NUM_ANIMALS_ASSUMED", "GTA_SOURCE", "ANIMALS"),
    *(f"{end}_{key}" for end in ("ORIGIN", "DESTINATION") for key in _HISTORICAL_END_KEYS.split()),
)
_DATES = ("dataEmissao", "TRANSPORT_DATE")
_CODES = (
    *("codigoOrigem", "origem_cod_estab", "origem_cod", "ORIGIN_CODE"),
    *("codigoDestino", "dest_cod_estab", "dest_cod", "DESTINATION_CODE"),
)
_GEOCODES = (
    *("origem_mun_id", "origem_mun_cod", "ORIGIN_GEOCODE"),
    *("dest_mun_id", "dest_mun_cod", "DESTINATION_GEOCODE"),
)
# A spreadsheet may group the thousands, and pandas writes a column with gaps as decimals.
_FORMATTED_NUMBER = r"^(\d+|[1-9]\d{0,2}([.,\pZ]\d{3})+)([.,]00?)?$"
_FORMATTING = r"[.,]00?$|\D"
_NUMBERS = ("num", "origem_id", "dest_id", "ORIGIN_TAX_NUMBER", "DESTINATION_TAX_NUMBER", *_CODES)


@dataclass(frozen=True)
class _Damage:
    """What a spreadsheet does that cannot be undone."""

    keys: Sequence[str]
    spelling: str
    advice: str
    # One value like this shows that the column is sound after all.
    unless: str | None = None


_DAMAGE = (
    _Damage(
        _DATES,
        r"^(0?[1-9]|1[0-2])[-/.](1[3-9]|2\d|3[01])[-/.]\d\d|^\d{5}([.,]\d+)?$"
        r"|^\d{1,2}[-/ ](de )?\pL{3}|^\pL{3,9}\.?[-/ ]\d",
        "write the dates as day/month/year or year-month-day",
    ),
    # Brazilian systems and spreadsheets write 03/04/2026, and American spreadsheets 3/4/2026.
    _Damage(
        _DATES,
        r"^([1-9]/(0?[1-9]|1[0-2])|1[0-2]/[1-9])/\d\d",
        "no date shows whether the day or the month comes first, so write them as year-month-day",
        unless=r"^(1[3-9]|2\d|3[01])/\d",
    ),
    _Damage(
        _NUMBERS,
        r"^\d([.,]\d+)?E\+[1-9]\d$",
        "a spreadsheet has rounded it, so fill the column again from its source, as text",
    ),
)
# As for publishers' files: fewer are slips of the source, and stay visible in the tables.
_MOST_DAMAGED = 0.02


_KEY_BY_LETTERS = {name_letters(key): key for key in KEYS}
_KNOWN = "|".join("_?".join(letters) for letters in _KEY_BY_LETTERS)


def csv_query(path: Path, copy: Path) -> tuple[str, str]:
    """The SQL before and after the name of `copy`. A `ValueError` says why there is none."""
    header, separator = _copy_table(path, copy)
    keys = [_KEY_BY_LETTERS.get(name_letters(cell), cell) for cell in header.cells]
    if repeated := sorted({key for key in keys if key in KEYS and keys.count(key) > 1}):
        raise ValueError(f"it has more than one column for {', '.join(repeated)}")
    if "num" not in keys and "ID" not in keys:
        raise ValueError("it has no column `num` (or `ID`, in the historical source)")

    # R writes its row names under no name, and they would make identical copies differ.
    named = {f"c{at}": key for at, key in enumerate(keys) if key}
    pairs = ", ".join(f"{literal(key)}, {_value(column, key)}" for column, key in named.items())
    header_again = " and ".join(
        f"{_as_name(f'c{at}')} is not distinct from lower({literal(cell)})"
        for at, cell in enumerate(header.cells)
        if cell
    )
    columns = {f"c{at}": "varchar" for at in range(len(keys))}
    after = (
        f", columns = {columns}, auto_detect = false, header = true, "
        f"skip = {header.line - 1}, delim = {literal(separator)}, quote = '\"', "
        "escape = '\"', nullstr = ['', 'NA'], allow_quoted_nulls = false, "
        f"max_line_size = {LONGEST_LINE}, compression = 'none', hive_partitioning = false) "
        f"where trim(concat({', '.join(named)})) != '' and not ({header_again})"
    )
    _refuse_misleading(f"from read_csv({file_list([str(copy)])}{after}", header, named)
    return f"select filename, json_object({pairs})::varchar as record from read_csv(", after


def _copy_table(path: Path, copy: Path) -> tuple[Row, str]:
    """DuckDB refuses mixed line ends, and a line of spaces. Returns the header and separator."""
    try:
        with path.open(encoding="utf-8-sig") as source, copy.open("w", encoding="utf-8") as target:
            as_saved = iter(lambda: source.readline(LONGEST_LINE), "")
            lines = ("\n" if line.isspace() else line for line in as_saved)
            top = list(islice(lines, TOP_LINES))
            layout = find_layout(top, _KNOWN)
            if layout.header is None:
                raise ValueError("it has no header with the fields of a permit")
            if problem := data_above(layout.header, layout.top, _KNOWN):
                raise ValueError(problem)
            # DuckDB skips rows, not lines: after a title of two lines it would skip a permit too.
            title = layout.header.line - 1
            target.writelines(chain("\n" * title, top[title:], lines))
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text; save it as CSV UTF-8") from None
    return layout.header, layout.separator


def _refuse_misleading(rows: str, header: Row, named: Mapping[str, str]) -> None:
    """Faults that only the whole file shows: `3/4/2026` is March where others are `7/20/2026`."""
    column_of = {key: column for column, key in named.items()}
    names = ", ".join(f"lower({literal(cell)})" for cell in header.cells if cell)
    is_header = (
        f"if(regexp_matches({column_of.get('num') or column_of['ID']}, '[0-9]'), false, "
        f"len(list_intersect([{', '.join(map(_as_name, named))}], [{names}])) > 1)"
    )
    checks = [(key, damage) for damage in _DAMAGE for key in damage.keys if key in column_of]
    examples = ", ".join(_example(column_of[key], damage) for key, damage in checks)
    try:
        with duckdb.cursor() as connection:
            query = f"select bool_or({is_header}), [{examples}] {rows}"
            [(has_other_header, found)] = connection.execute(query).fetchall()
    except duckdb.InvalidInputException:
        # Reading the records fails in the same way, and explains it.
        return
    if has_other_header:
        raise ValueError("it has a second header with other columns; keep one table in the file")
    for (key, damage), example in zip(checks, found, strict=True):
        if example:
            raise ValueError(f"its column {key} holds {example[:30]}; {damage.advice}")


def _example(column: str, damage: _Damage) -> str:
    """An aggregate that gives a damaged value, when there are too many."""

    def matches(pattern: str) -> str:
        return f"regexp_matches(trim({column}), {literal(pattern)})"

    is_damaged = matches(damage.spelling)
    is_sound = f"bool_or({matches(damage.unless)})" if damage.unless else "false"
    return (
        f"if(countif({is_damaged}) > {_MOST_DAMAGED} * count({column}) and not {is_sound}, "
        f"min({column}) filter ({is_damaged}), null)"
    )


def _as_name(column: str) -> str:
    return f"lower(trim({column}, ' \"' || chr(65279)))"


def _value(column: str, key: str) -> str:
    text = f"nullif(trim({column}), '')"
    if key == "serie":
        # R leaves a missing value unquoted, so a quoted `NA` is the series of that name.
        return text
    text = f"nullif({text}, 'NA')"
    if key in (*_CODES, *_GEOCODES):
        return (
            f"if(regexp_matches({text}, {literal(_FORMATTED_NUMBER)}), "
            f"regexp_replace({text}, {literal(_FORMATTING)}, '', 'g'), {text})"
        )
    if key in ("estratificacao", "ANIMALS"):
        is_list = f"starts_with({text}, '[') and json_valid({text})"
        return f"if({is_list}, {text}::json, to_json({text}))"
    return text
