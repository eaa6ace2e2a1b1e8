"""Which of the files at hand belongs to which table, and in which layout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from porteira.core.errors import PorteiraError
from porteira.core.progress import Advance, log
from porteira.formats.documents import LARGEST_DOCUMENT
from porteira.sources.declarations.layouts import Csv, Json, Layout
from porteira.sources.declarations.source import Parts, Source, Table
from porteira.sources.landing import csv_rows, document_rows, text
from porteira.sources.landing.members import Member, list_members


@dataclass(frozen=True)
class Input:
    """One file, read as one table. `encoding` is the user's word against the declaration's."""

    table: Table
    member: Member
    encoding: str | None

    @cached_property
    def start(self) -> bytes:
        return self.member.start()

    @cached_property
    def layout(self) -> Layout:
        """The first layout that the file fits, or else the last, whose error says what is wrong."""
        return next(filter(self._fits, self.table.layout[:-1]), self.table.layout[-1])

    def has_the_header(self) -> bool:
        layout = self.layout
        return isinstance(layout, Csv) and layout.header and self._fits(layout, share=0.9)

    def batches(
        self, advance: Advance = lambda _: None, block_bytes: int = csv_rows.BLOCK_BYTES
    ) -> Iterator[pa.Table]:
        layout, origin = self.layout, self.member.label
        if not self.start.strip() and not self.table.may_be_empty:
            raise PorteiraError(f"{origin} is empty.")
        if isinstance(layout, Csv):
            encoding = self._encoding(layout)
            if self.encoding is None:
                text.refuse_resaved_text(self.start, encoding, origin)
            header = self._header(layout)
            utf8 = text.as_utf8(_counted(self.member, block_bytes, advance), encoding, origin)
            yield from csv_rows.read_csv(self.table, layout, header, utf8, origin)
            return
        whole = replace(self.member, limit=min(self.member.limit, LARGEST_DOCUMENT))
        data = b"".join(_counted(whole, block_bytes, advance))
        if isinstance(layout, Json):
            yield document_rows.read_json(self.table, layout, data, origin)
        else:
            yield document_rows.read_xml(self.table, layout, data, origin)

    def _fits(self, layout: Layout, share: float = 0) -> bool:
        opening = self.start.lstrip(b"\xef\xbb\xbf \t\r\n")[:1]
        if not isinstance(layout, Csv):
            return opening in ((b"{", b"[") if isinstance(layout, Json) else (b"<",))
        if not layout.header:
            return opening not in (b"{", b"[", b"<")
        required = len(self.table.columns) - len(self.table.optional_columns)
        header = self._header(layout)
        # A spreadsheet that quoted the header has quoted the values too.
        if layout.quote is None and any(name.startswith('"') for name in header.names):
            return False
        return header.known >= max(min(2, required), share * required)

    def _encoding(self, layout: Csv) -> str:
        return text.encoding_of(self.start, self.encoding or layout.encoding)

    def _header(self, layout: Csv) -> csv_rows.Header:
        find = csv_rows.find_header if layout.header else csv_rows.implied_header
        return find(self.table, layout, self.start, self._encoding(layout))


def _counted(member: Member, block_bytes: int, advance: Advance) -> Iterator[bytes]:
    for block in member.blocks(block_bytes):
        advance(len(block))
        yield block


def find_inputs(source: Source, path: Path, encoding: str | None) -> list[Input]:
    members = list_members(path, source.max_file_mb * 10**6)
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


def _tables(source: Source, member: Member) -> list[Table]:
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


def _part_numbers(table: Table, parts: Parts, inputs: Sequence[Input]) -> set[int]:
    members = [each.member for each in inputs if each.table.name == table.name]
    pattern = parts.number
    matches = (pattern.search(each.path.name) or pattern.search(each.name) for each in members)
    return {int(match[match.lastindex or 0]) for match in matches if match}
