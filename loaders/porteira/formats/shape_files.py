"""Reads shapefiles, GeoPackages and GeoJSON, loose or zipped, as Arrow batches."""

import re
import struct
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from porteira.core.errors import PorteiraError
from porteira.formats.members import DamagedFileError, Member, list_members

if TYPE_CHECKING:
    from porteira.formats.geometry import Shapes

SIDE_FILE = re.compile(r"(?i)\.(dbf|shx|prj|cpg|cst|qix|qpj|qmd|sbn|sbx|fix|shp\.xml)$")
_ROWS_PER_BATCH = 20_000
# SIRGAS 2000 and WGS 84 differ by centimetres.
_AS_STORED = ("EPSG:4674", "EPSG:4326", "EPSG:4979", "OGC:CRS84")
_LINKED_CRS = re.compile(rb'(?i)"crs"\s*:\s*\{[^{}]*\{[^{}]*"(href|url)"')
_BLOCK_BYTES, _OVERLAP_BYTES = 1 << 22, 1 << 12
# A proxy of no known kind, so that no file can make GDAL open a connection.
_OFFLINE = {"GDAL_HTTP_PROXY": "offline://none", "GDAL_HTTPS_PROXY": "offline://none"}
_SHAPEFILE_MARK, _GEOPACKAGE_MARK = b"\0\0\x27\x0a", b"SQLite format 3"


@dataclass(frozen=True)
class Reading:
    """What the user says of a file, against what the file says."""

    encoding: str | None = None
    crs: str | None = None
    swaps_axes: bool = False


def side_files(member: Member) -> dict[str, Member]:
    """Return the files that go with a `.shp`, by their endings in lower case."""
    if not member.name.lower().endswith(".shp"):
        return {}
    stem = PurePosixPath(member.entry or member.path.name).with_suffix("")
    if member.entry:
        near = list_members(member.path, member.limit)
    else:
        paths = (path for path in member.path.parent.iterdir() if path.stem == stem.name)
        near = [Member(p, p.name, p.stat().st_size, member.limit) for p in paths if p.is_file()]
    return {
        each.name.lower()[-3:]: each
        for each in near
        if SIDE_FILE.search(each.name)
        and PurePosixPath(each.entry or each.name).with_suffix("") == stem
    }


@dataclass(frozen=True)
class Layer:
    member: Member
    name: str
    fields: Sequence[str]
    crs: str | None
    has_shapes: bool
    # As pyogrio takes them.
    path: str
    options: dict[str, Any]

    def batches(
        self, fields: Sequence[str], reading: Reading
    ) -> Iterator[tuple[dict[str, Any], "Shapes"]]:
        """Yield those fields as text, with the shapes in longitude and latitude."""
        import pyogrio
        import shapely

        move = self._to_degrees(reading)
        with (
            _explaining(self.member),
            pyogrio.open_arrow(
                self.path,
                layer=self.name,
                columns=list(fields),
                batch_size=_ROWS_PER_BATCH,
                use_pyarrow=True,
                **self.options,
            ) as (about, reader),
        ):
            for batch in reader:
                wkb = batch.column(about["geometry_name"] or "wkb_geometry")
                shapes = shapely.from_wkb(wkb.to_numpy(zero_copy_only=False), on_invalid="fix")
                if reading.swaps_axes:
                    shapes = shapely.transform(shapes, lambda points: points[:, ::-1])
                if move:
                    shapes = shapely.transform(shapes, move, interleaved=False)
                yield {name: _as_text(batch.column(name)) for name in fields}, shapes

    def _to_degrees(self, reading: Reading) -> Any:
        crs = reading.crs or self.crs
        if crs is None or re.search("(?i)undefined", crs):
            raise PorteiraError(
                f"{self.member.label} does not say its coordinate system (CRS). Add its .prj "
                "file, or name it, such as: --param crs=EPSG:4674"
            )
        if crs.upper() in _AS_STORED:
            return None
        import pyproj

        try:
            return pyproj.Transformer.from_crs(crs, _AS_STORED[0], always_xy=True).transform
        except pyproj.exceptions.ProjError:
            raise PorteiraError(
                f"{self.member.label}: {crs[:80]} is no known coordinate system (CRS). "
                "Name one, such as: --param crs=EPSG:4674"
            ) from None


def read_layers(member: Member, encoding: str | None = None) -> list[Layer]:
    import pyogrio

    pyogrio.set_gdal_config_options(_OFFLINE)
    path, options = _opening(member, encoding)
    with _explaining(member):
        return [
            Layer(member, name, list(about["fields"]), about["crs"], bool(kind), path, options)
            for name, kind in pyogrio.list_layers(path)
            for about in [pyogrio.read_info(path, layer=name, **options)]
        ]


def _opening(member: Member, encoding: str | None) -> tuple[str, dict[str, Any]]:
    """Return GDAL's path and options. It has other formats, which can read further files."""
    path = member.path.resolve().as_posix()
    path = f"/vsizip/{{{path}}}/{member.entry}" if member.entry else path
    start = member.start()
    if member.entry:
        member.verify()
    if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        _refuse_linked_crs(member)
        is_packed = member.name != PurePosixPath(path).name
        return f"GeoJSON:{'/vsigzip/' if is_packed else ''}{path}", {"DATE_AS_STRING": "YES"}
    if start.startswith(_GEOPACKAGE_MARK):
        return path, {}
    if not start.startswith(_SHAPEFILE_MARK):
        raise PorteiraError(f"{member.label} is not a shapefile, a GeoPackage or GeoJSON.")
    beside = side_files(member)
    _require_whole(member, start, beside)
    # With no .cpg, GDAL would take UTF-8 for Latin-1. This has it pass the bytes on.
    return path, {"encoding": encoding or (None if "cpg" in beside else "UTF-8")}


def _refuse_linked_crs(member: Member) -> None:
    """GDAL would fetch the link past the address guard, and failing that assume WGS 84."""
    tail = b""
    for block in member.blocks(_BLOCK_BYTES):
        if _LINKED_CRS.search(tail + block):
            raise PorteiraError(
                f"{member.label} gives its coordinate system (CRS) as a link, which is not "
                "followed. Save it again with a named one, such as EPSG:4674."
            )
        tail = block[-_OVERLAP_BYTES:]


def _require_whole(shp: Member, start: bytes, beside: dict[str, Member]) -> None:
    """GDAL reads a shapefile that was cut short as one with fewer shapes."""
    if missing := [f".{ending}" for ending in ("dbf", "shx") if ending not in beside]:
        raise PorteiraError(f"{shp.label} lacks its {' and '.join(missing)}. Give all its files.")
    dbf, shx = beside["dbf"], beside["shx"]
    if dbf.entry:
        dbf.verify()
    (words,) = struct.unpack_from(">I", start.ljust(28), 24)
    rows, header, row = struct.unpack_from("<IHH", dbf.start().ljust(12), 4)
    if shp.size < 2 * words or dbf.size < header + rows * row or shx.size != 100 + 8 * rows:
        raise DamagedFileError(shp.path, f"the files of {shp.name} are cut short, or do not match")


def _as_text(values: Any) -> Any:
    texts = values.cast(pa.string())
    try:
        texts.validate(full=True)
    except pa.ArrowInvalid:
        # INPE and FUNAI write Windows-1252, and no .cpg that says so.
        distinct = texts.cast(pa.binary()).dictionary_encode()
        decoded = [_decoded(each) for each in distinct.dictionary.to_pylist()]
        return pa.array(decoded, pa.string()).take(distinct.indices)
    return texts


def _decoded(text: bytes) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError:
        return text.decode("cp1252", "replace")


@contextmanager
def _explaining(member: Member) -> Iterator[None]:
    from pyogrio.errors import DataLayerError, DataSourceError

    # GDAL remarks on rings and ids that landing repairs or does not use.
    warnings.filterwarnings("ignore", module="pyogrio")
    try:
        yield
    except (DataSourceError, DataLayerError, OSError, ValueError, NotImplementedError) as error:
        raise DamagedFileError(member.path, str(error)[:200]) from None
