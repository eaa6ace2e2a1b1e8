"""What the benchmarks do to the files of an invented download."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from porteira.sample.permits import PermitSample, write_in_parts

VINTAGE = "2026_09"
# Each source's files, their layout, and how many of the sample's parts make about 5 GB.
_SLICING = {
    "historical": ("*.jsonl", "newline_delimited", 7),
    VINTAGE: ("*/gtas/*.json", "array", 20),
}


@dataclass(frozen=True)
class Slice:
    source: str
    pattern: Path
    layout: str
    size: int


def change_some(download: Path) -> list[Path]:
    """Cancel permits in 100 files, as if those had been fetched again."""
    files = sorted((download / "farms/gtas").iterdir())
    chosen = list(islice(files[:: max(1, len(files) // 100)], 100))
    for file in chosen:
        file.write_bytes(file.read_bytes().replace(b'"Emitida"', b'"Cancelada"'))
    return chosen


def write_large_array(path: Path, download: Path, size: int) -> None:
    """An array of about `size` bytes, from the records of an invented download."""
    sources = [file for file in sorted(download.glob("*/gtas/*.json")) if file.stat().st_size > 2]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as array:
        for source in cycle(sources):
            array.write((b"," if array.tell() else b"[") + source.read_bytes()[1:-1])
            if array.tell() >= size:
                break
        array.write(b"]")


def write_in_slices(folder: Path, sample: PermitSample) -> Iterator[Slice]:
    """Write both sources a slice at a time, deleting the one before. The last of each stays."""
    for source, (pattern, layout, parts_in_a_slice) in _SLICING.items():
        parts = write_in_parts(folder, sample, [source])
        files: list[Path] = []
        while list(islice(parts, parts_in_a_slice)):
            for file in files:
                file.unlink()
            files = list((folder / source).glob(pattern))
            size = sum(file.stat().st_size for file in files)
            yield Slice(source, folder / source / pattern, layout, size)
