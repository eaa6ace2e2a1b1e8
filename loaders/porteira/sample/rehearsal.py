"""Everything for a rehearsal of a download: invented answers, id lists, a home and a store."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from porteira.core import files
from porteira.permits.downloads.layout import OrgType
from porteira.sample.permits import SOURCES, write_permits
from porteira.sample.stand_in import Fault, StandInApi

VINTAGE = SOURCES[-1]
_SECONDS_OF_PATIENCE = "5"


@dataclass(frozen=True)
class Rehearsal:
    variables: dict[str, str]
    id_files: dict[OrgType, Path]


@contextmanager
def rehearsal(home: Path, port: int, delay: float, fault_rate: float) -> Iterator[Rehearsal]:
    """It has a home of its own, so that invented permits never mix with real ones."""
    folder = home / "rehearsal"
    answers = folder / "answers" / VINTAGE
    id_files = {each: folder / f"{each}_ids.txt" for each in OrgType}
    if not all(path.exists() for path in id_files.values()):
        write_permits(answers.parent, sources=[VINTAGE])
        for org_type, path in id_files.items():
            known = sorted(file.stem for file in (answers / org_type.permits).iterdir())
            unknown = (answers / org_type.missing_key).read_text().split()
            files.write_text(path, "\n".join([*known, *unknown, ""]))

    def now_and_then(_: object) -> Fault | None:
        return random.choice(list(Fault)) if random.random() < fault_rate else None

    with StandInApi(answers, delay, fault=now_and_then).serving(port) as variables:
        own = {
            "GTA_API_TIMEOUT": _SECONDS_OF_PATIENCE,
            "PORTEIRA_HOME": str(folder),
            "PORTEIRA_GTA_STORE": str(folder / "store"),
            "PORTEIRA_TARGET": "duckdb",
        }
        yield Rehearsal(variables | own, id_files)
