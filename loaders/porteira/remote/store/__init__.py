"""Where downloaded files are kept: a local folder or an `s3://` prefix, through one interface."""

from pathlib import Path

from porteira.core.errors import PorteiraError, require_extra
from porteira.remote.store.base import Entry, NotStoredError, Store, StoreError
from porteira.remote.store.local import LocalStore

__all__ = ["Entry", "NotStoredError", "Store", "StoreError", "open_store"]


def open_store(location: str | Path) -> Store:
    """Return the store for a folder or an `s3://` prefix, without contacting it."""
    text = str(location)
    if text.startswith("s3://"):
        require_extra("s3", "boto3")
        from porteira.remote.store.s3 import S3Store

        return S3Store(text)
    if not text:
        raise PorteiraError("Name the store with --store or PORTEIRA_GTA_STORE.")
    if "://" in text:
        raise PorteiraError(f"A store is a folder or an s3://bucket/prefix, and not {text!r}.")
    return LocalStore(Path(text).expanduser().resolve())
