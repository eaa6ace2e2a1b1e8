"""Reads a file of shapes as batches of the declared columns, each row with its checked shape."""

from collections import Counter
from collections.abc import Iterator

import pyarrow as pa

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.formats.members import Member
from porteira.formats.shape_columns import cleaned_columns, wkt_column
from porteira.formats.shape_files import Layer, Reading, read_layers
from porteira.sources.declarations.layouts import ShapeFile
from porteira.sources.declarations.source import SourceTable
from porteira.sources.landing.headers import match_headers

_REMEDIES = {
    "swapped axes": "Its latitudes come first. To read it so, add: --param swap_axes=true",
    "outside Brazil": "If its CRS is not the one that it states, name it: --param crs=EPSG:31982",
}


def shape_batches(
    table: SourceTable, layout: ShapeFile, member: Member, reading: Reading
) -> Iterator[pa.Table]:
    rows, repaired, faults = 0, 0, Counter[str]()
    for layer in _chosen_layers(layout, member, reading):
        fields = {
            column: layer.fields[at]
            for column, at in match_headers(table, layer.fields, member.label).items()
        }
        for texts, shapes in layer.batches(list(dict.fromkeys(fields.values())), reading):
            declared = {column: texts[field] for column, field in fields.items()}
            if layout.wkt_in:
                yield pa.table(declared | {layout.wkt_in: wkt_column(shapes)})
                continue
            batch = pa.table(
                declared
                | cleaned_columns(shapes)
                | {"source_layer": pa.repeat(pa.scalar(layer.name), len(shapes))}
            )
            rows += batch.num_rows
            repaired += int(batch["was_repaired"].to_numpy().sum())
            faults.update(map(str, batch["shape_fault"].drop_null().to_pylist()))
            yield batch
    _report(table, member.label, rows, repaired, faults)


def _chosen_layers(layout: ShapeFile, member: Member, reading: Reading) -> list[Layer]:
    layers = [each for each in read_layers(member, reading.encoding) if each.has_shapes]
    chosen = layers if len(layers) == 1 else [e for e in layers if layout.layers.search(e.name)]
    if not chosen:
        raise PorteiraError(
            f"{member.label} has no layer of shapes whose name matches {layout.layers.pattern}. "
            f"Its layers: {', '.join(each.name for each in layers) or 'none'}."
        )
    if others := [each.name for each in layers if each not in chosen]:
        log(f"Layers of {member.label} that are left out: {', '.join(others)}")
    return chosen


def _report(table: SourceTable, label: str, rows: int, repaired: int, faults: Counter[str]) -> None:
    """Refuse a file whose shapes are mostly unusable. Otherwise say what was found."""
    counts = ", ".join(f"{fault}: {count:,}" for fault, count in faults.most_common())
    found = f"{label}: {faults.total():,} of {rows:,} shapes cannot be used ({counts})."
    if 2 * faults.total() > rows:
        raise PorteiraError(f"{found} {_REMEDIES.get(faults.most_common()[0][0], '')}".strip())
    if faults:
        log(f"Warning: {found} See `shape_fault` in raw.{table.name}.")
    if repaired:
        log(f"{label}: {repaired:,} of {rows:,} shapes were invalid, and are repaired.")
