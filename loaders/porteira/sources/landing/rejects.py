"""CSV rows with the wrong number of cells, which are kept whole in `<table>__rejects`."""

from dataclasses import dataclass, field
from math import ceil

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.formats.tabular.csv_blocks import shown
from porteira.sources.landing.inputs import Input

# Until a file's end, a run of this many may still be a small share of it.
_MOST_IN_A_RUN = 10_000


@dataclass(frozen=True)
class Rejects:
    """The rejected lines of one file."""

    file: Input
    lines: list[str] = field(default_factory=list)

    def check(self, rows_kept: int, *, is_whole: bool) -> None:
        """Refuse the file if it has more than its declared share. Say how many a whole one has."""
        count, share = len(self.lines), self.file.table.max_share_rejected
        if not count:
            return
        found = (
            f"{self.file.member.label}: {count:,} of {count + rows_kept:,} rows have the wrong "
            f"number of columns, such as {shown(self.lines[0].encode())}."
        )
        if count > ceil(share * (count + rows_kept)) + (0 if is_whole else _MOST_IN_A_RUN):
            raise PorteiraError(
                f"{found} That is over {share * 100:g}% (`max_share_rejected`), "
                "so its layout may have changed."
            )
        if is_whole:
            log(f"Warning: {found} They are only in raw.{self.file.table.rejects_name}.")
