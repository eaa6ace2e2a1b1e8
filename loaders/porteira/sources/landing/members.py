"""The files of a release, loose or zipped. Nothing is ever unpacked onto the disk."""

import errno
import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from porteira.core.errors import PorteiraError
from porteira.formats.documents import is_web_page

MOST_ENTRIES = 1_000
_START_BYTES = 1 << 18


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

    @property
    def name(self) -> str:
        return PurePosixPath(self.entry or self.path.name).name.removesuffix(".gz")

    def blocks(self, size: int) -> Iterator[bytes]:
        """The content. A checksum is verified with the last block."""
        if self.size > self.limit:
            raise self._too_large()
        total = 0
        with _explaining_damage(self.path), ExitStack() as stack:
            if self.entry is not None:
                archive = stack.enter_context(zipfile.ZipFile(self.path))
                read = stack.enter_context(archive.open(self.entry)).read
            elif self.path.suffix == ".gz":
                read = stack.enter_context(gzip.open(self.path)).read
            else:
                read = stack.enter_context(self.path.open("rb")).read
            while block := read(size):
                total += len(block)
                if total > self.limit:
                    raise self._too_large()
                yield block

    def start(self) -> bytes:
        start = next(self.blocks(_START_BYTES), b"")
        if is_web_page(start):
            raise PorteiraError(f"{self.label} is a web page, not the publisher's data.")
        return start

    def verify(self) -> None:
        for _ in self.blocks(1 << 22):
            pass

    def _too_large(self) -> PorteiraError:
        return PorteiraError(
            f"{self.label} holds more than {self.limit // 10**6:,} MB, which is this source's "
            "limit for one file (`max_file_mb`)."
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
        if file.suffix.lower() == ".zip" or (file == path and _starts_as_zip(file)):
            members += _entries(file, label, limit)
        else:
            members.append(Member(file, label, file.stat().st_size, limit))
    # A folder in which the zips were unpacked holds everything twice.
    zipped = {(each.name, each.size) for each in members if each.entry}
    return [each for each in members if each.entry or (each.name, each.size) not in zipped]


def _is_hidden(label: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(label).parts)


def _starts_as_zip(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) == b"PK\x03\x04"


def _entries(file: Path, label: str, limit: int) -> list[Member]:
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
    if "[Content_Types].xml" in names:
        raise PorteiraError(f"{file} is a workbook. Save it as CSV.")
    for name in names:
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise PorteiraError(f"{file} has an entry outside its folder: {name!r}.")
    return [
        Member(file, f"{label}/{name}", entry.file_size, limit, entry.filename)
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
