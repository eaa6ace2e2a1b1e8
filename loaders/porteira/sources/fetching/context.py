"""What every kind of download works with, and gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from porteira.remote.http import HttpClient, HttpError
from porteira.sources.fetching.request import Request
from porteira.sources.fetching.transfer import Expected, Transfer


@dataclass(frozen=True)
class Got:
    """`listed` is the date under which the publisher offered the files."""

    files: Sequence[Path]
    listed: date | None = None


@dataclass(frozen=True)
class Context:
    """`wanted` is the release that the user asked for, where the publisher keeps several."""

    client: HttpClient
    folder: Path
    values: Mapping[str, str]
    limit: int
    wanted: date | None = None

    def place_for(self, name: str, url: str) -> Path:
        """The name may come from the publisher."""
        if not name or name.startswith(".") or any(each in name for each in "/\\:\0"):
            raise HttpError(f"{url} leads to a file named {name!r}, which is no plain name.")
        return self.folder / name

    def save(self, request: Request, name: str, expected: Expected) -> Path:
        path = self.place_for(name, request.url)
        return Transfer(self.client, request, path, expected, self.limit).run()
