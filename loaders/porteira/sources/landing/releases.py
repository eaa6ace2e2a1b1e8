"""The releases of a source, as the notes of its manifest list them.

The macro `accepted_releases` reads the same notes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Literal, TypedDict

from porteira.warehouse.raw_store import Manifest

DatedBy = Literal["publisher", "user", "fetch", "nobody"]


class Slice(TypedDict):
    """One table of a source of records, or one period of it. `digest` is a hash of its files."""

    rows: int
    digest: str
    files: list[str]


@dataclass(frozen=True)
class Release:
    """`load_version` is the date and a hash of the files. `rows` counts each table that it had."""

    load_version: str
    rows: Mapping[str, int]
    # None for a release of the first version, which did not note it.
    dated_by: DatedBy | None = None
    # Whether some of its rows are only in the first version's snapshot. None until looked into.
    in_snapshot: bool | None = False
    # In a list: the tables whose rows are stored, each with the name of its file.
    files: Mapping[str, str] = field(default_factory=dict)
    # In records: what no later release has replaced, by `slice_name`.
    slices: Mapping[str, Slice] = field(default_factory=dict)

    @property
    def day(self) -> date:
        return day_of(self.load_version)

    @property
    def digest(self) -> str:
        return self.load_version.partition(".")[2]

    @property
    def total_rows(self) -> int:
        return sum(self.rows.values())

    @property
    def is_undated(self) -> bool:
        return self.dated_by == "nobody"


@dataclass(frozen=True)
class SetAside:
    """A release that counts for nothing, and can be restored. `parts` names its files by table."""

    reason: Literal["withdrawn", "replaced"]
    release: Release
    parts: Mapping[str, Sequence[str]]


def day_of(versioned_name: str) -> date:
    """The date that starts a `load_version`, or the name of one of its parts."""
    return date.fromisoformat(versioned_name[:10])


def slice_name(table: str, period: str) -> str:
    return f"{table} {period}".strip()


def part_name(load_version: str, period: str, token: str) -> str:
    return f"{load_version}-{period and period + '_'}{token}.parquet"


def origin_of(part: str) -> tuple[str, str]:
    """Return the `load_version` and the period in a part's name. The period may be empty."""
    digest, _, rest = part[10:].partition("-")
    return part[:10] + digest, rest.rpartition("_")[0]


def slices_in_use(releases: Sequence[Release]) -> dict[str, Release]:
    """Return the release that each slice is from."""
    return {name: release for release in releases for name in release.slices}


def releases_in(manifest: Manifest | None) -> list[Release]:
    """Oldest first; of one date, in the order accepted."""
    stored = manifest.notes["releases"] if manifest else []
    return [Release(**{"in_snapshot": None, **each}) for each in stored]


def set_aside_in(manifest: Manifest | None) -> list[SetAside]:
    """In the order in which they were set aside."""
    stored = manifest.notes.get("set_aside", []) if manifest else []
    return [SetAside(each["reason"], Release(**each["release"]), each["parts"]) for each in stored]


def as_notes(releases: Sequence[Release], set_aside: Sequence[SetAside] = ()) -> dict[str, object]:
    return {
        "releases": [asdict(each) for each in sorted(releases, key=lambda each: each.day)],
        "set_aside": list(map(asdict, set_aside)),
    }
