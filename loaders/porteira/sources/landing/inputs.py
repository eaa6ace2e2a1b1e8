"""Which of the files at hand belongs to which table, and in which layout."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from porteira.core.errors import PorteiraError
from porteira.core.progress import Advance, log
from porteira.formats.documents import LARGEST_DOCUMENT
from porteira.formats.members import ZIP_MARK, Member, list_members
from porteira.formats.shape_files import SIDE_FILE, Reading
from porteira.formats.tabular import BLOCK_BYTES, Dialect, read_sheets
from porteira.formats.text import EncodingError
from porteira.sources.declarations.layouts import Csv, Json, Layout, ShapeFile
from porteira.sources.declarations.parameters import Parameters
from porteira.sources.declarations.source import Parts, Source, SourceTable
from porteira.sources.landing import document_rows
from porteira.sources.landing.headers import count_known
from porteira.sources.landing.releases import slice_name
from porteira.sources.landing.shape_rows import shape_batches
from porteira.sources.landing.table_rows import declared_batches, declared_sheets

_IF_TOO_LARGE = "That is this source's limit for one file (`max_file_mb`)."


@dataclass(frozen=True)
class Input:
    """One file, read as one table. `encoding` is the user's word against the declaration's."""

    table: SourceTable
    member: Member
    encoding: str | None
    # The year or month of records, or the area of land.
    period: str = ""
    reading: Reading | None = None

    @property
    def slice_name(self) -> str:
        return slice_name(self.table.name, self.period)

    @cached_property
    def start(self) -> bytes:
        """The file's first bytes, or the first rows of a workbook's sheets as text."""
        start = self.member.start()
        if not start.startswith(ZIP_MARK):
            return start
        sheets = read_sheets(self.member, lambda _: False, Dialect())
        return "\n".join(";".join(row.cells) for each in sheets for row in each.top).encode()

    @cached_property
    def layout(self) -> Layout:
        """The first layout that the file fits, or else the last, whose error says what is wrong."""
        return next(filter(self._fits, self.table.layout[:-1]), self.table.layout[-1])

    def has_the_header(self) -> bool:
        layout = self.layout
        return isinstance(layout, Csv) and layout.header and self._fits(layout, share=0.9)

    def batches(
        self,
        advance: Advance = lambda _: None,
        block_bytes: int = BLOCK_BYTES,
        reject: Callable[[str], object] = lambda _: None,
    ) -> Iterator[pa.Table]:
        layout, origin = self.layout, self.member.label
        if isinstance(layout, Csv):
            sheets = declared_sheets(self.table, layout, self.member, self.encoding, reject)
            yield from declared_batches(self.table, layout, sheets, origin, advance, block_bytes)
            return
        if isinstance(layout, ShapeFile):
            yield from shape_batches(self.table, layout, self.member, self.reading or Reading())
            advance(self.member.size)
            return
        if not self.start.strip() and not self.table.may_be_empty:
            raise PorteiraError(f"{origin} is empty.")
        whole = replace(self.member, limit=min(self.member.limit, LARGEST_DOCUMENT))
        data = b"".join(whole.blocks(block_bytes))
        advance(len(data))
        if isinstance(layout, Json):
            yield document_rows.read_json(self.table, layout, data, origin)
        else:
            yield document_rows.read_xml(self.table, layout, data, origin)

    def _fits(self, layout: Layout, share: float = 0) -> bool:
        opening = self.start.lstrip(b"\xef\xbb\xbf \t\r\n")[:1]
        if isinstance(layout, ShapeFile):
            return not self.member.name.lower().endswith((".csv", ".txt", ".xlsx"))
        if not isinstance(layout, Csv):
            return opening in ((b"{", b"[") if isinstance(layout, Json) else (b"<",))
        if not layout.header:
            return opening not in (b"{", b"[", b"<")
        required = len(self.table.columns) - len(self.table.optional_columns)
        # Text in another layout's encoding only does not fit this one.
        with suppress(EncodingError):
            return any(
                count_known(self.table, sheet.headings) >= max(min(2, required), share * required)
                # A spreadsheet that quoted the header has quoted the values too.
                and (layout.quote or not any(name.startswith('"') for name in sheet.headings))
                for sheet in declared_sheets(self.table, layout, self.member, self.encoding)
            )
        return False


def find_inputs(source: Source, path: Path, encoding: str | None) -> list[Input]:
    limit = source.max_file_mb * 10**6
    members = [replace(each, advice=_IF_TOO_LARGE) for each in list_members(path, limit)]
    if any(table.has_shapes for table in source.tables):
        members = [each for each in members if not SIDE_FILE.search(each.name)]
    inputs = [Input(table, each, encoding) for each in members for table in _tables(source, each)]
    if not inputs and path.is_file() and len(members) == 1:
        inputs = _by_content([Input(table, members[0], encoding) for table in source.tables])
    if not inputs:
        patterns = ", ".join(dict.fromkeys(table.files.pattern for table in source.tables))
        raise PorteiraError(f"{path} has no file of {source.name}. Their names match: {patterns}")
    used = {each.member for each in inputs}
    if others := [member.label for member in members if member not in used]:
        log(f"Not files of {source.name}, and left out: {', '.join(others)[:500]}")
    return inputs


def with_readings(inputs: Sequence[Input], parameters: Parameters) -> list[Input]:
    """Pass on what the user says of the files of shapes."""
    given = parameters.declared
    reading = Reading(parameters.encoding, given.get("crs"), given.get("swap_axes") == "true")
    return [replace(each, reading=reading) if each.table.has_shapes else each for each in inputs]


def _tables(source: Source, member: Member) -> list[SourceTable]:
    return [table for table in source.tables if table.files.search(member.name)] or [
        table for table in source.tables if member.entry and table.files.search(member.path.name)
    ]


def _by_content(options: list[Input]) -> list[Input]:
    """A file that the user named is meant, whatever it is called."""
    if len({option.table.files for option in options}) == 1:
        return options
    fitting = [option for option in options if option.has_the_header()]
    widest = max((len(option.table.columns) for option in fitting), default=0)
    best = [option for option in fitting if len(option.table.columns) == widest]
    return best if len(best) == 1 else []


def check_parts(source: Source, inputs: Sequence[Input], *, is_fetched: bool) -> None:
    """A few numbered parts are a user's own cut. Most of them are a release with some lost."""
    split = [
        (table, table.parts.count, _part_numbers(table, table.parts, inputs))
        for table in source.tables
        if table.parts
    ]
    is_whole = any(2 * len(numbers) > count for _, count, numbers in split)
    for table, count, numbers in split:
        missing = ", ".join(str(n) for n in range(count) if n not in numbers)
        if missing and is_whole and (numbers or is_fetched):
            raise PorteiraError(f"This release lacks part {missing} of {table.name}.")
        if missing and numbers:
            log(f"Warning: {table.name} is a cut of the release, without part {missing}.")


def _part_numbers(table: SourceTable, parts: Parts, inputs: Sequence[Input]) -> set[int]:
    members = [each.member for each in inputs if each.table.name == table.name]
    pattern = parts.number
    matches = (pattern.search(each.path.name) or pattern.search(each.name) for each in members)
    return {int(match[match.lastindex or 0]) for match in matches if match}
