"""The names of a download's files."""

from enum import StrEnum
from pathlib import Path


class OrgType(StrEnum):
    FARM = "farm"
    SLAUGHTERHOUSE = "slaughterhouse"

    @property
    def folder(self) -> str:
        return f"{self}s"

    @property
    def permits(self) -> str:
        return f"{self.folder}/gtas/"

    @property
    def summaries(self) -> str:
        return f"{self.folder}/summaries/"

    @property
    def missing_key(self) -> str:
        return f"{self.folder}/missing_records.txt"

    @property
    def failed_key(self) -> str:
        return f"{self.folder}/failed_records.txt"

    def permits_key(self, org_id: str) -> str:
        return f"{self.permits}{org_id}.json"

    def summary_key(self, org_id: str) -> str:
        return f"{self.summaries}{org_id}.json"


_TYPE_OF_FOLDER = {folder: each for each in OrgType for folder in (each.permits, each.summaries)}


def owner_of(key: str) -> tuple[OrgType, str] | None:
    """Return the type and id that a key of permits or of a summary is named for."""
    folder, _, name = key.rpartition("/")
    org_type = _TYPE_OF_FOLDER.get(f"{folder}/")
    return (org_type, name.partition(".")[0]) if org_type else None


def progress_key(org_type: OrgType, vintage: str) -> str:
    """Return the progress file's key. Like the next two, it is the same in store and home."""
    return f"progress/progress_{org_type}_{vintage}.csv"


def expected_key(org_type: OrgType, vintage: str) -> str:
    return f"progress/expected_{org_type}_{vintage}.txt"


def run_key(org_type: OrgType, vintage: str) -> str:
    return f"progress/run_{org_type}_{vintage}.json"


def repair_name(vintage: str) -> str:
    """Return the name that replaces the vintage in the keys of a repair's progress."""
    return f"{vintage}-repair"


def retry_file(home: Path, org_type: OrgType) -> Path:
    return home / f"retry_records_{org_type}.txt"
