"""Which of a file's fields is which declared column."""

from collections.abc import Callable, Sequence

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.formats.tabular import name_letters
from porteira.sources.declarations.source import SourceTable


def _spellings(table: SourceTable, column: str) -> list[str]:
    return [name_letters(each) for each in (column, *table.read_from.get(column, ()))]


def heading_test(table: SourceTable) -> Callable[[str], bool]:
    """Return a test of whether a heading is one of the table's columns."""
    spellings = {each for column in table.columns for each in _spellings(table, column)}
    return lambda heading: name_letters(heading) in spellings


def count_known(table: SourceTable, headers: Sequence[str]) -> int:
    keys = set(map(name_letters, headers))
    return sum(not keys.isdisjoint(_spellings(table, column)) for column in table.columns)


def match_headers(table: SourceTable, headers: Sequence[str], origin: str) -> dict[str, int]:
    """Each declared column's position. A missing one is an error, and a new one a warning."""
    keys = [name_letters(header) for header in headers]
    positions = {}
    for column in table.columns:
        if key := next((each for each in _spellings(table, column) if each in keys), None):
            if keys.count(key) > 1:
                raise PorteiraError(f"{origin} has the column {headers[keys.index(key)]} twice.")
            positions[column] = keys.index(key)
    ignored = set(map(name_letters, table.ignored_columns))
    new = [
        header.strip() or f"an unnamed one at position {position + 1}"
        for position, header in enumerate(headers)
        if position not in positions.values() and keys[position] not in ignored
    ]
    missing = [each for each in table.columns if each not in (*positions, *table.optional_columns)]
    if missing:
        raise missing_columns(table, origin, missing, new)
    if new and not table.ignores_other_columns:
        log(f"Warning: {origin} has new columns, which are not landed: {', '.join(new)}.")
    return positions


def missing_columns(
    table: SourceTable, origin: str, missing: Sequence[str], new: Sequence[str]
) -> PorteiraError:
    return PorteiraError(
        f"{origin} does not fit the table {table.name}. Missing columns: {', '.join(missing)}. "
        f"New columns: {', '.join(new)[:1000] or 'none'}. If the publisher renamed one, add its "
        "new name to `read_from` in the source's declaration."
    )
