"""The archive's datasets, and the names of its files in the store."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass

from porteira.core.errors import PorteiraError
from porteira.core.state_files import StateFormat
from porteira.permits.downloads.layout import OrgType
from porteira.remote.store import Entry, Store

FORMAT_VERSION = 1
_FORMAT = StateFormat(FORMAT_VERSION, "Restore it from an earlier version.")
ROOT = "json_archive/"
DATA = f"{ROOT}data/"
README = "README.txt"
_DESCRIPTIONS = f"{ROOT}datasets/"
_SETTING = "PORTEIRA_ARCHIVE_DATASETS"
_DEFAULTS = {
    **{f"{each.folder}_gtas": each.permits for each in OrgType},
    **{f"{each.folder}_summaries": each.summaries for each in OrgType},
    "farms_gtas_filtered": "farms/gtas_filtered/",
    "network_bov_out": "network/BOV/OUT/",
    "network_bov_in": "network/BOV/IN/",
    "network_bov_other": "network/BOV/OTHER/",
    "network_por_out": "network/POR/OUT/",
    "network_pou_out": "network/POU/OUT/",
}


@dataclass(frozen=True)
class Dataset:
    """The keys under one `prefix`, archived together in `data`, `plan`, `verified` and so on."""

    name: str
    prefix: str

    def folder(self, kind: str) -> str:
        return f"{ROOT}{kind}/dataset={self.name}/"

    def part_key(self, kind: str, part: int) -> str:
        return f"{self.folder(kind)}part-{part:05d}.{'json' if kind == 'failed' else 'parquet'}"

    def parts(self, store: Store, kind: str) -> dict[int, Entry]:
        """Return the stored files of one kind, by the number of their part."""
        return {
            int(found[1]): entry
            for entry in store.entries(self.folder(kind))
            if (found := re.search(r"/part-(\d+)\.\w+$", entry.key))
        }

    def overlaps(self, prefix: str) -> bool:
        return self.prefix.startswith(prefix) or prefix.startswith(self.prefix)


def configured_datasets(names: Sequence[str] = ()) -> list[Dataset]:
    """Return the datasets that `plan` can archive: the setting's, or else the defaults."""
    if not (setting := os.environ.get(_SETTING, "").strip()):
        return choose([Dataset(*pair) for pair in _DEFAULTS.items()], names)
    datasets: list[Dataset] = []
    for pair in setting.split(","):
        if not (found := re.fullmatch(r"\s*([a-z0-9_]+)\s*=\s*([^/\s].*?)/?\s*", pair)):
            raise PorteiraError(f"{_SETTING} has {pair!r}. Write it like farms_gtas=farms/gtas/.")
        datasets.append(Dataset(found[1], f"{found[2]}/"))
    return choose(datasets, names)


def planned_datasets(store: Store) -> list[Dataset]:
    """Return the datasets that the store's archive describes, whatever the setting says."""
    datasets = []
    for entry, content in store.read_many(store.entries(_DESCRIPTIONS)):
        with _FORMAT.reading(content, f"{store.location}/{entry.key}") as described:
            datasets.append(Dataset(described["name"], described["prefix"]))
    return datasets


def describe(store: Store, dataset: Dataset) -> None:
    described = _FORMAT.encode({"name": dataset.name, "prefix": dataset.prefix})
    store.write(f"{_DESCRIPTIONS}{dataset.name}.json", described)


def choose(datasets: list[Dataset], names: Sequence[str]) -> list[Dataset]:
    known = [dataset.name for dataset in datasets]
    if unknown := sorted(set(names) - set(known)):
        raise PorteiraError(
            f"There is no dataset {', '.join(unknown)} here. There are: {', '.join(known)}."
        )
    return [dataset for dataset in datasets if not names or dataset.name in names]
