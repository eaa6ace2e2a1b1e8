"""A chain's land, for the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from porteira.answers.land import ChainLand
from porteira.answers.origins import Origins
from porteira.present import land_words, wording
from porteira.present.terminal import plain_text

if TYPE_CHECKING:
    from porteira.export.eudr.files import Written


def print_land(land: ChainLand | None, limit: int) -> None:
    if not (farms := land.farms_with_findings() if land else []):
        return
    print("Land: what lay on each property when the animals left")
    for farm in farms[: limit or None]:
        names = (farm["farmer"], farm["name"] or farm["code"], wording.place(farm))
        lines = [
            f"\nTier {farm['tier']}: {', '.join(filter(None, names))}",
            f"  {farm['car_code']}, {land_words.tie(farm)}",
            *(f"  {line}" for line in land_words.finding_lines(farm["findings"])),
        ]
        print(plain_text("\n".join(lines)))
    if limit and farms[limit:]:
        print(f"And {len(farms) - limit:,} more. To see all, add --limit 0 or --format csv.")
    print(f"\n{land_words.UNCONFIRMED}\n")


def caveats(land: ChainLand | None) -> list[str]:
    if land is None:
        return [land_words.NOT_LOADED]
    return [
        *map(land_words.tier_line, land.tiers()),
        *land_words.gap_lines(land.gaps()),
        land_words.NO_CERTIFICATE,
    ]


def eudr_summary(origins: Origins, written: "Written") -> Iterator[str]:
    yield f"Properties written: {len(origins.outlines):,}. Each file fits a statement of its own:"
    yield from (f"  {path}" for path in written.geojson)
    left_out = {farm["origin_key"] for farm in origins.farms if farm["placement"] != "placed"}
    yield f"Their farms, with dates and findings: {written.placed}"
    yield f"Not placed, {wording.counted(len(left_out), 'farm')}: {written.not_placed}"
    shown = [tier for tier in origins.tiers if tier["tier"] == 1 or tier["head"] >= 1]
    yield from map(land_words.tier_line, shown)
    if more := len(origins.tiers) - len(shown):
        yield f"The files also have {wording.counted(more, 'tier')} with under one head."
    heads = {tier["tier"]: tier["head"] for tier in origins.tiers}
    yield (
        f"Of {wording.head(heads[1])} head, {wording.head(heads.get(2, 0), is_estimate=True)} were "
        "traced to an earlier farm. The rest were born on the last, or have no earlier permit."
    )
    if origins.undated_deliveries:
        undated = wording.counted(origins.undated_deliveries, "permit")
        yield f"Included, though they may lie outside the period: {undated} with no date."
    if origins.is_cut_short:
        yield f"The chain goes on behind tier {origins.tiers[-1]['tier']}. Raise --depth."
    yield (
        "A permit names no single animal. These are the places that the cattle may have been on, "
        "and no statement of compliance."
    )
