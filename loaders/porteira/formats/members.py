"""The files at a path: loose, gzipped or zipped. Nothing is ever unpacked onto the disk."""

import errno
import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from porteira.core.errors import PorteiraError
from porteira.formats.documents import is_web_page

MOST_ENTRIES = 1_000
START_BYTES = 1 << 18
ZIP_MARK, _GZIP_MARK = b"PK\x03\x04", b"\x1f\x8b"
WORKBOOK_ENTRY = "[Content_Types].xml"


class DamagedFileError(PorteiraError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path} is damaged ({cause}). Get the file again.")
        self.path = path


@dataclass(frozen=True)
class Member:
    """`label` is what `source_file` shows. `size` is unzipped, except for a gzip."""

    path: Path
    label: str
    size: int
    limit: int
    entry: str | None = None
    # What to do about a file past the limit.
    advice: str = "Split it into parts."

    @property
    def name(self) -> str:
        return re.sub(r"(?i)\.gz$", "", PurePosixPath(self.entry or self.path.name).name)

    def blocks(self, size: int) -> Iterator[bytes]:
        """Yield the unpacked content. A checksum is verified with the last block."""
        self.refuse_if_over_limit(self.size)
        total = 0
        with _explaining_damage(self.path), ExitStack() as stack:
            stream: IO[bytes]
            if self.entry is None:
                stream = stack.enter_context(self.path.open("rb"))
            else:
                archive = stack.enter_context(zipfile.ZipFile(self.path))
                stream = stack.enter_context(archive.open(self.entry))
            is_gzip = stream.read(len(_GZIP_MARK)) == _GZIP_MARK
            stream.seek(0)
            read = stack.enter_context(gzip.open(stream)).read if is_gzip else stream.read
            while block := read(size):
                total += len(block)
                self.refuse_if_over_limit(total)
                yield block

    def start(self) -> bytes:
        start = next(self.blocks(START_BYTES), b"")
        if is_web_page(start):
            raise PorteiraError(f"{self.label} is a web page, not data.")
        return start

    def verify(self) -> None:
        for _ in self.blocks(1 << 22):
            pass

    def refuse_if_over_limit(self, size: int) -> None:
        if size > self.limit:
            raise PorteiraError(
                f"{self.label} holds more than {self.limit // 10**6:,} MB. {self.advice}"
            )


def list_members(path: Path, limit: int) -> list[Member]:
    """Every file at or under `path`, with each zip's entries in its place."""
    if not path.exists():
        raise PorteiraError(f"{path} does not exist.")
    folder = path if path.is_dir() else path.parent
    members: list[Member] = []
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        label = file.relative_to(folder).as_posix()
        if not file.is_file() or (path.is_dir() and _is_hidden(label)):
            continue
        may_be_zip = file == path or file.suffix.lower() == ".zip"
        whole = Member(file, label, file.stat().st_size, limit)
        members += _entries(whole) if may_be_zip and _is_zip(file) else [whole]
    # A folder in which the zips were unpacked holds everything twice.
    zipped = {(each.name, each.size) for each in members if each.entry}
    return [each for each in members if each.entry or (each.name, each.size) not in zipped]


def _is_hidden(label: str) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(label).parts)


def _is_zip(file: Path) -> bool:
    if file.suffix.lower() == ".zip":
        return True
    with file.open("rb") as stream:
        return stream.read(len(ZIP_MARK)) == ZIP_MARK and zipfile.is_zipfile(stream)


def _entries(whole: Member) -> list[Member]:
    """Return the files in a zip. A workbook is a zip too, and stays whole."""
    file = whole.path
    with _explaining_damage(file), zipfile.ZipFile(file) as archive:
        entries = archive.infolist()
        # This compares each entry's two copies of its name: a garbled one would be passed over.
        for entry in entries[:MOST_ENTRIES]:
            archive.open(entry).close()
    names = [entry.filename.replace("\\", "/") for entry in entries]
    if len(entries) > MOST_ENTRIES:
        raise PorteiraError(f"{file} has more than {MOST_ENTRIES:,} entries.")
    if not entries or len(set(names)) < len(names):
        raise DamagedFileError(file, "it is empty, or two entries have one name")
    if WORKBOOK_ENTRY in names:
        return [whole]
    if "mimetype" in names:
        raise PorteiraError(f"{file} is an OpenDocument file. Save it as XLSX or CSV.")
    for name in names:
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise PorteiraError(f"{file} has an entry outside its folder: {name!r}.")
    return [
        Member(file, f"{whole.label}/{name}", entry.file_size, whole.limit, entry.filename)
        for name, entry in zip(names, entries, strict=True)
        if not entry.is_dir() and not _is_hidden(name)
    ]


@contextmanager
def _explaining_damage(path: Path) -> Iterator[None]:
    try:
        yield
    # zipfile raises RuntimeError for an entry that is encrypted, or packed by an unknown method.
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError) as error:
        raise DamagedFileError(path, error) from None
    except OSError as error:
        if error.errno != errno.EINVAL:
            raise
        raise DamagedFileError(path, "an entry is not where it should be") from None
    except UnicodeDecodeError:
        raise DamagedFileError(path, "an entry's name cannot be read") from None
