"""An export to a local folder, which takes the place of the previous one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.state_files import StateFormat

_FORMAT = StateFormat(1, "Move its folder away first.")
# Parquet readers pass over a name that starts with an underscore.
_RECEIPT = "_porteira.json"


def require_replaceable(folder: Path) -> None:
    """Raise if the folder holds anything that no export wrote."""
    if folder.exists() and not folder.is_dir():
        raise PorteiraError(f"{folder} is a file. Move it, or export to another folder.")
    written = []
    if (receipt := folder / _RECEIPT).exists():
        with _FORMAT.reading(receipt.read_bytes(), receipt) as stored:
            written = [_RECEIPT, *stored["files"]]
    if others := sorted(set(_names_in(folder)) - set(written)):
        raise PorteiraError(
            f"{folder} holds {others[0]}, which no export wrote. "
            "Move it, or export to another folder."
        )


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Yield a path to fill. It takes `folder`'s place only if the block succeeds."""
    new, old, lock = (folder.with_name(f".{folder.name}.{end}") for end in ("new", "old", "lock"))
    with files.exclusively(lock, f"Another export to {folder} is running. Wait for it to end."):
        if old.exists() and not folder.exists():
            old.rename(folder)  # A kill came between the two renames.
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            yield new
            names = _names_in(new)
            for name in names:
                files.sync(new / name)
            _FORMAT.write(new / _RECEIPT, {"files": names})
            require_replaceable(folder)
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
            shutil.rmtree(old, ignore_errors=True)
        finally:
            shutil.rmtree(new, ignore_errors=True)


def _names_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".DS_Store")
    return sorted(path.relative_to(folder).as_posix() for path in paths)
