"""Which ids a command is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.permits.api.ids import read_id_files
from porteira.permits.downloads.layout import OrgType


@dataclass(frozen=True)
class IdSources:
    """Where a command takes its ids from.

    With none set, it goes on with its run's ids, or starts with the known ones.
    """

    files: Mapping[OrgType, Sequence[Path]] = field(default_factory=dict)
    slaughterhouse_map: Path | None = None
    known: bool = False
    new: bool = False
    only: OrgType | None = None

    def __post_init__(self) -> None:
        for org_type, paths in self.files.items():
            if paths and org_type not in self.org_types:
                raise PorteiraError(f"--{org_type}-ids does not go with --org-type {self.only}.")

    @property
    def org_types(self) -> list[OrgType]:
        return [self.only] if self.only else list(OrgType)

    @property
    def wants_known(self) -> bool:
        return self.known or self.slaughterhouse_map is not None

    @property
    def is_given(self) -> bool:
        return self.wants_known or self.new or any(self.files.values())


def read_wanted(settings: Settings, vintage: str, sources: IdSources) -> dict[OrgType, list[str]]:
    """Return the ids of each type, once and in order. A type with none is left out."""
    wanted = {each: read_id_files(sources.files.get(each, ())) for each in sources.org_types}
    for org_type, paths in sources.files.items():
        if paths and not wanted[org_type]:
            raise PorteiraError(f"There is no id in {', '.join(map(str, paths))}.")
    if sources.wants_known or sources.new:
        from porteira.permits.api.known_ids import known_ids, land_map

        if sources.slaughterhouse_map:
            land_map(settings, sources.slaughterhouse_map)
        for org_type, ids in wanted.items():
            known = known_ids(settings, vintage, org_type, sources.wants_known, sources.new)
            wanted[org_type] = sorted({*ids, *known}) if ids else known
    return {org_type: ids for org_type, ids in wanted.items() if ids}


def no_ids_error(vintage: str) -> PorteiraError:
    return PorteiraError(
        f"There are no ids: no permits from before {vintage} are landed. Land an earlier "
        "download, or give --farm-ids, --slaughterhouse-ids or --slaughterhouse-map."
    )
