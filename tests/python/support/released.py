"""The first release, unpacked from git, to write homes that today's code must open."""

import io
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from support.home import PROJECT, Home

COMMIT = "349f44e"


def released_code(build_once):
    """The folder that holds the first release, unpacked once for all tests."""

    def unpack(folder):
        archive = subprocess.run(["git", "archive", COMMIT], cwd=PROJECT, capture_output=True)
        if archive.returncode:
            pytest.fail(f"This test needs the git history back to {COMMIT}: git fetch --unshallow")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            for member in filter(tarfile.TarInfo.isfile, files):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / member.name).write_bytes(files.extractfile(member).read())

    return build_once("released_code", unpack)


@dataclass(frozen=True)
class ReleasedHome(Home):
    """`run` starts the first release. `Home(path)` is the same home under today's code."""

    code: Path

    def __post_init__(self):
        self.path.mkdir(parents=True, exist_ok=True)

    def environment(self, **variables):
        return super().environment(PYTHONPATH=str(self.code / "loaders"), **variables)
