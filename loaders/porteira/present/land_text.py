"""A chain's land, for the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from porteira.answers.land import ChainLand
from porteira.answers.origins import Origins
from porteira.core.language import _, ngettext, number
from porteira.present import land_words, wording
from porteira.present.terminal import plain_text

if TYPE_CHECKING:
    from porteira.export.eudr.files import Written


def print_land(land: ChainLand | None, limit: int) -> None:
    if not (farms := land.farms_with_findings() if land else []):
        return
    print(_("Land: what lay on each property when the animals left"))
    for farm in farms[: limit or None]:
        names = (farm["farmer"], farm["name"] or farm["code"], wording.place(farm))
        title = _("Tier {tier}: {names}").format(
            tier=farm["tier"], names=", ".join(filter(None, names))
        )
        lines = [
            "\n" + title,
            f"  {farm['car_code']}, {land_words.tie(farm)}",
            *(f"  {line}" for line in land_words.finding_lines(farm["findings"])),
        ]
        print(plain_text("\n".join(lines)))
    if limit and farms[limit:]:
        print(wording.left_out(len(farms) - limit))
    print(f"\n{_(land_words.UNCONFIRMED)}\n")


def caveats(land: ChainLand | None) -> list[str]:
    if land is None:
        return [_(land_words.NOT_LOADED)]
    return [
        *map(land_words.tier_line, land.tiers()),
        *land_words.gap_lines(land.gaps()),
        _(land_words.NO_CERTIFICATE),
    ]


def eudr_summary(origins: Origins, written: "Written") -> Iterator[str]:
    yield _("Properties written: {count}. Each file fits a statement of its own:").format(
        count=number(len(origins.outlines))
    )
    yield from (f"  {path}" for path in written.geojson)
    left_out = {farm["origin_key"] for farm in origins.farms if farm["placement"] != "placed"}
    yield _("Their farms, with dates and findings: {path}").format(path=written.placed)
    yield _("Not placed, {farms}: {path}").format(
        farms=wording.counted(len(left_out), "farm"), path=written.not_placed
    )
    shown = [tier for tier in origins.tiers if tier["tier"] == 1 or tier["head"] >= 1]
    yield from map(land_words.tier_line, shown)
    if more := len(origins.tiers) - len(shown):
        yield ngettext(
            "The files also have {count} tier with under one head.",
            "The files also have {count} tiers with under one head.",
            more,
        ).format(count=more)
    heads = {tier["tier"]: tier["head"] for tier in origins.tiers}
    yield _(
        "Of {head}, {traced} were traced to an earlier farm. "
        "The rest were born on the last, or have no earlier permit."
    ).format(
        head=wording.head_count(heads[1]), traced=wording.head(heads.get(2, 0), is_estimate=True)
    )
    if origins.undated_deliveries:
        yield ngettext(
            "Included, though they may lie outside the period: {count} permit with no date.",
            "Included, though they may lie outside the period: {count} permits with no date.",
            origins.undated_deliveries,
        ).format(count=number(origins.undated_deliveries))
    if origins.is_cut_short:
        yield _("The chain goes on behind tier {tier}. Raise --depth.").format_map(
            origins.tiers[-1]
        )
    yield _(
        "A permit names no single animal. These are the places that the cattle may have been on, "
        "and no statement of compliance."
    )
