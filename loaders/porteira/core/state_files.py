"""Small JSON files of state, each with the version of its format."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from porteira.core import files
from porteira.core.errors import PorteiraError, require_known_format


class DamagedStateError(PorteiraError):
    """A state file is no JSON, or lacks what its format needs."""


@dataclass(frozen=True)
class StateFormat:
    """Reads and writes one kind of state file. `remedy` says what to do about a damaged one."""

    version: int
    remedy: str = "Restore it from a copy."

    def encode(self, fields: Mapping[str, Any]) -> bytes:
        return json.dumps({"format_version": self.version, **fields}).encode()

    def write(self, path: Path, fields: Mapping[str, Any]) -> None:
        with files.replacing(path) as scratch:
            scratch.write_bytes(self.encode(fields))

    @contextmanager
    def reading(self, content: bytes, where: object) -> Iterator[dict[str, Any]]:
        """Yield the fields. One that the block finds missing or malformed counts as damage."""
        try:
            fields = json.loads(content)
            require_known_format(fields.pop("format_version"), self.version, where)
            yield fields
        except (ValueError, KeyError, TypeError, AttributeError):
            raise DamagedStateError(f"{where} is damaged. {self.remedy}") from None
