"""Makes CSV text well formed, so that any parser reads the same values from it.

A quote that its writer did not double stays in the value: `"Casa "Al Mare""` is `Casa "Al Mare"`.
RE2 checks a whole block at once, and Python mends only the lines that fail.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc


@dataclass(frozen=True)
class Mended:
    """`text` stands for the first `used` bytes. The next row has a quote that is open or broken."""

    text: bytes
    used: int
    is_broken: bool = False


@dataclass(frozen=True)
class Quoting:
    separator: str
    quote: str

    def mend(self, data: bytes, *, is_last: bool, forgiving: bool = False) -> Mended:
        """Mend whole lines. With `forgiving`, a quote that never closes is part of the value."""
        if self.quote.encode() not in data:
            return Mended(data, len(data))
        line_end = b"\n" if b"\n" in data else b"\r"
        pieces, done = [], 0
        for start in self._irregular_lines(data, line_end):
            if start < done:
                continue
            pieces.append(data[done:start])
            cells: list[bytes] = []
            done = start
            while not cells or (not cells[-1].endswith(line_end) and done < len(data)):
                if not is_last and self._open_cell.match(data, done):
                    return Mended(b"".join(pieces), start)
                if not (cell := self._cell(data, done, forgiving)):
                    return Mended(b"".join(pieces), start, not self._open_cell.match(data, done))
                cells.append(cell[0])
                done = cell[1]
            pieces += cells
        return Mended(b"".join([*pieces, data[done:]]), len(data))

    def _irregular_lines(self, data: bytes, line_end: bytes) -> Iterator[int]:
        """Yield the offset of each line that is not well formed by itself."""
        block = pa.array([data], pa.large_binary())
        regular = self._filled(r"\A{cell}(?:[{s}\r\n]{cell})*\z")
        if pc.match_substring_regex(block, regular)[0].as_py():
            return
        lines = pc.split_pattern(block, line_end).flatten()  # type: ignore[call-overload]
        lengths = pc.binary_length(lines)
        starts = pc.subtract(pc.cumulative_sum(pc.add(lengths, 1)), pc.add(lengths, 1))
        yield from starts.filter(pc.invert(pc.match_substring_regex(lines, regular))).to_pylist()

    def _cell(self, data: bytes, start: int, forgiving: bool) -> tuple[bytes, int] | None:
        """Return one cell, well formed and with the character that ends it, and where it ends."""
        found = self._any_cell.match(data, start)
        if found is None or (found["unclosed"] is not None and not forgiving):
            return None
        if found["regular"] is not None or found["padded"] is not None:
            return (found["regular"] or found["padded"] or b"") + found["end"], found.end()
        quote = self.quote.encode()
        value = found["paired"] or found["odd"] or found["opening"] or found["unclosed"]
        return quote + value.replace(quote, 2 * quote) + quote + found["end"], found.end()

    @cached_property
    def _any_cell(self) -> re.Pattern[bytes]:
        readings = (
            "(?P<regular>{cell})",
            " *(?P<padded>{quoted}) *",
            # "Casa "Al Mare"", and "Tubo 2""
            " *{q}(?P<paired>{inner}(?:{q}{inner}{q}{inner})+?){q} *",
            " *{q}(?P<odd>{inner}(?:{q}{inner})+?){q} *",
            # "B" FUNDOS
            r"(?P<opening> *{q}[^{q}\r\n]*{q}{rest})",
            "(?P<unclosed>{rest})",
        )
        return re.compile(self._filled(rf"(?:{'|'.join(readings)})(?P<end>[{{s}}\r\n])").encode())

    @cached_property
    def _open_cell(self) -> re.Pattern[bytes]:
        return re.compile(self._filled(r" *{q}[^{q}]*(?:{q}{q}[^{q}]*)*\Z").encode())

    def _filled(self, template: str) -> str:
        # No possessive or atomic groups: RE2 has none, and Python 3.11.2 gets them wrong.
        s, q = (rf"\x{ord(character):02x}" for character in (self.separator, self.quote))
        quoted, rest = f"{q}[^{q}]*(?:{q}{q}[^{q}]*)*{q}", rf"[^{s}\r\n]*"
        return template.format(
            s=s,
            q=q,
            quoted=quoted,
            rest=rest,
            cell=rf"(?:{quoted}| *(?:[^{q}{s} \r\n]{rest})?)",
            # A separator before a quote starts the next cell.
            inner=rf"(?:[^{q}{s}\r\n]|{s}(?!{q}))*",
        )
