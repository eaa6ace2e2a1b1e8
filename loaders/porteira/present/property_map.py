"""The map of one property: its outline, its clearing by year, and protected or embargoed land."""

import math
from collections import defaultdict
from collections.abc import Sequence

import shapely

from porteira.answers.records import Record
from porteira.core.language import _
from porteira.present.land_words import layer_name

_MARGIN = 24
_METRES_PER_DEGREE = 111_200
_COLOURS = {
    "indigenous_lands": "#7b5ea7",
    "conservation_units": "#3f8f5a",
    "quilombola_lands": "#2b7bb9",
    "public_forests": "#8a9a3b",
}
_EMBARGO = "#1b1f23"


def property_map(
    outline: Record, overlaps: Sequence[Record], width: int = 380, height: int = 280
) -> Record:
    """Return the paths, in pixels, of the outline and of each entry of the legend."""
    shape = shapely.from_wkb(bytes(outline["shape"]))
    west, south, east, north = shape.bounds
    narrowing = math.cos(math.radians((south + north) / 2))
    pixels = min(
        (width - 2 * _MARGIN) / ((east - west) * narrowing),
        (height - 2 * _MARGIN) / (north - south),
    )
    middle, stretch = ((west + east) / 2, (south + north) / 2), (pixels * narrowing, -pixels)

    def path(geometry: shapely.Geometry) -> str:
        centre = (width / 2, height / 2)
        drawn = shapely.transform(geometry, lambda points: (points - middle) * stretch + centre)
        rings = shapely.get_rings(shapely.get_parts(shapely.simplify(drawn, 0.3)))
        return "".join(
            "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in ring.coords) + "Z" for ring in rings
        )

    years = sorted({each["year"] or 0 for each in overlaps if each["kind"] == "clearing"})
    paths = defaultdict(list)
    for each in sorted(overlaps, key=lambda each: each["kind"] == "clearing"):
        paths[_style(each, years)].append(path(shapely.from_wkb(bytes(each["shape"]))))
    metres_per_pixel = _METRES_PER_DEGREE / pixels
    bar = 10 ** math.floor(math.log10(metres_per_pixel * width / 2))
    return {
        "width": width,
        "height": height,
        "outline": path(shape),
        "layers": [
            {"label": label, "colour": colour, "opacity": opacity, "paths": drawn}
            for (label, colour, opacity), drawn in paths.items()
        ],
        "metres_per_pixel": metres_per_pixel,
        "bar_pixels": round(bar / metres_per_pixel, 1),
        "bar_label": f"{bar / 1000:g} km" if bar >= 1000 else f"{bar:g} m",
        "latitude": outline["latitude"],
        "longitude": outline["longitude"],
    }


def _style(overlap: Record, years: Sequence[int]) -> tuple[str, str, float]:
    """Clearing goes from yellow to dark red as it gets newer. An alert is drawn paler."""
    if overlap["kind"] != "clearing":
        label = _("Embargo") if overlap["kind"] == "embargo" else layer_name(overlap["layer"])
        return label, _COLOURS.get(overlap["layer"], _EMBARGO), 0.25
    newness = (years.index(overlap["year"] or 0) + 1) / len(years)
    colour = f"hsl({55 - 55 * newness:.0f},85%,{65 - 30 * newness:.0f}%)"
    label = f"{layer_name(overlap['layer'])} {overlap['year'] or _('undated')}"
    return label, colour, 0.9 if overlap["layer"] == "prodes" else 0.35
