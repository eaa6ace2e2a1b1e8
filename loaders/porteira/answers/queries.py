"""What the linking commands read from the warehouse in the same way."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from porteira.warehouse.reader import Warehouse


@dataclass(frozen=True)
class ScreenedList:
    name: str
    is_loaded: bool
    release_date: date | None
    missing_tables: str | None

    @property
    def is_whole(self) -> bool:
        return self.is_loaded and not self.missing_tables


def screened_lists(warehouse: Warehouse) -> list[ScreenedList]:
    lists = warehouse.relation("linking", "screened_lists")
    query = f"select list, is_loaded, release_date, missing_tables from {lists} order by list"
    return [ScreenedList(*row) for row in warehouse.rows(query)]


def stored_query(warehouse: Warehouse, name: str) -> str:
    """One of the texts that dbt compiled into `linking.screening_queries`."""
    [(query,)] = warehouse.rows(
        f"select {name}_query from {warehouse.relation('linking', 'screening_queries')}"
    )
    return str(query)


def as_items(cells: Iterable[tuple[int, str, str]]) -> str:
    """The stored queries' `$items`, from each cell's row, kind of column and text."""
    return "\n".join(f"{row}|{kind}|{' '.join(text.split())}" for row, kind, text in cells)
