"""The part of a plant's report that is about land."""

from collections import defaultdict

from porteira.answers.land import ChainLand
from porteira.answers.records import Record
from porteira.present import land_words

# A page has to stay readable. It says how many it leaves out.
_MOST_PROPERTIES = 100


def land_section(land: ChainLand | None) -> Record | None:
    if land is None:
        return None
    from porteira.present.property_map import property_map

    by_property = defaultdict(list)
    for farm in land.farms_with_findings():
        findings = land_words.grouped_findings(farm["findings"])
        by_property[farm["car_code"]].append(
            farm | {"findings": findings, "tie": land_words.tie(farm)}
        )
    codes = list(by_property)[:_MOST_PROPERTIES]
    overlaps = defaultdict(list)
    for each in land.overlap_shapes(codes):
        overlaps[each["car_code"]].append(each)
    maps = {
        each["car_code"]: property_map(each, overlaps[each["car_code"]])
        for each in land.outlines(codes)
        if each["shape"]
    }
    return {
        "tiers": [tier | {"share": land_words.placed_share(tier)} for tier in land.tiers()],
        "properties": [{"farms": by_property[code], "map": maps.get(code)} for code in codes],
        "left_out": len(by_property) - len(codes),
        "gaps": land_words.gap_lines(land.gaps()),
    }
