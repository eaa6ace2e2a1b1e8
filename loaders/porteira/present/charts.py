"""The reports' charts, drawn by Vega-Lite into SVG so that the pages need no script."""

from collections.abc import Sequence
from typing import Any

import vl_convert
from markupsafe import Markup

from porteira.answers.records import Record
from porteira.core.language import _, separators
from porteira.present.values import fixed

Chart = dict[str, Any]

# These three stay apart for colour-blind readers, and in grey. page.css has the same.
DIRECT, INDIRECT, LISTED = "#1f5673", "#e0a030", "#b3261e"
GREY = "#5c646b"
PAGE_WIDTH = 860

_PALETTE = [DIRECT, INDIRECT, "#9aa3aa", "#5b9f8f", "#7a5c99"]
_TEXT = {"labelFontSize": 12, "titleFontSize": 12, "labelColor": GREY, "titleColor": GREY}
_ON_TOP = {"orient": "top"}
_STYLE: Chart = {
    "font": "Helvetica, Arial, sans-serif",
    "background": None,
    "aria": False,
    "view": {"stroke": None},
    "axis": {**_TEXT, "titleFontWeight": "normal", "gridColor": "#e6e8ea", "domain": False},
    "axisBand": {"ticks": False, "labelPadding": 6},
    "axisQuantitative": {"ticks": False, "labelPadding": 6, "tickCount": 5},
}


def svg(chart: Chart, legend: Chart | None = None) -> Markup:
    """Vega escapes the text that it draws."""
    style = _STYLE | {"legend": {**_TEXT, "titleFontWeight": "normal", **(legend or _ON_TOP)}}
    group, decimal = separators()
    style["locale"] = {
        "number": {"decimal": decimal, "thousands": group, "grouping": [3], "currency": ["", ""]}
    }
    return Markup(vl_convert.vegalite_to_svg({**chart, "config": style}, allowed_base_urls=[]))


def tier_colours() -> Chart:
    return {"domain": [_("Direct (tier 1)"), _("Indirect (tier 2)")], "range": [DIRECT, INDIRECT]}


def head_per_year(supply: Sequence[Record]) -> Markup:
    depth = max(row["tier"] for row in supply)
    further = (_("Tier {tier}").format(tier=tier) for tier in range(3, depth + 1))
    names = [*tier_colours()["domain"], *further][:depth]
    rows = [
        {
            "year": str(row["year"] or _("No date")),
            "tier": names[row["tier"] - 1],
            "head": row["head"],
        }
        for row in supply
    ]
    colours = {"domain": names, "range": _PALETTE}
    years = len({row["year"] for row in rows})
    return svg(
        {
            "data": {"values": rows},
            "mark": "bar",
            "width": min(PAGE_WIDTH - 70, 160 + 90 * years),
            "height": 180,
            "encoding": {
                "x": {"field": "year", "title": None, "axis": {"labelAngle": 0}},
                "xOffset": {"field": "tier", "scale": {"domain": names}},
                "y": {"field": "head", "type": "quantitative", "title": _("Head")},
                "color": {"field": "tier", "scale": colours, "title": None},
            },
        }
    )


def permits_per_year(years: Sequence[Record]) -> Markup:
    rows = [
        {**row, "source": fixed(row["source"]), "year": str(row["year"] or _("No date"))}
        for row in years
    ]
    return svg(
        {
            "data": {"values": rows},
            "mark": "bar",
            "width": PAGE_WIDTH - 70,
            "height": 200,
            "encoding": {
                "x": {
                    "field": "year",
                    "title": None,
                    "axis": {"labelAngle": 0, "labelOverlap": True},
                },
                "y": {"field": "permits", "type": "quantitative", "title": _("Permits")},
                "color": {
                    "field": "source",
                    "title": None,
                    "scale": {"range": _PALETTE},
                },
            },
        }
    )
