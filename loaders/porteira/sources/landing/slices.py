"""A source of records is replaced a slice at a time: one table, or one period of a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.sources.declarations.periods import ChosenPeriods, period_in
from porteira.sources.landing.inputs import Input
from porteira.sources.landing.releases import Release, Slice, slices_in_use

_STATED = ("publisher", "user")


def by_slice(inputs: Sequence[Input]) -> dict[str, list[Input]]:
    slices: dict[str, list[Input]] = {}
    for each in inputs:
        slices.setdefault(each.slice_name, []).append(each)
    return slices


def sliced_inputs(inputs: Sequence[Input], chosen: ChosenPeriods | None) -> list[Input]:
    """Give each file its period. Leave out those not chosen, and those that another repeats."""
    dated = [replace(each, period=_period(each, chosen)) for each in inputs]
    wanted = [each for each in dated if not (chosen and each.period) or each.period in chosen]
    if chosen and not any(each.period for each in wanted):
        found = ", ".join(sorted({each.period for each in dated if each.period})) or "none"
        raise PorteiraError(f"No file is of the periods that you gave. Theirs are: {found}.")
    return [each for files in by_slice(wanted).values() for each in _without_repeats(files)]


def _period(file: Input, chosen: ChosenPeriods | None) -> str:
    if (unit := file.table.period) is None:
        return ""
    named = period_in(file.member.name, unit) or period_in(file.member.path.name, unit)
    if period := named or (chosen and chosen.only(unit)):
        return period
    example = "2024" if unit == "year" else "2024-03"
    raise PorteiraError(
        f"The name of {file.member.label} does not say which {unit} it is of. "
        f"Put that in its name, or add: --param periods={example}"
    )


def _without_repeats(files: Sequence[Input]) -> Sequence[Input]:
    table = files[0].table
    wholes = [e for e in files if table.whole_file and table.whole_file.search(e.member.name)]
    if wholes and len(wholes) < len(files):
        log(f"{wholes[0].member.label} repeats the files beside it, so only it is read.")
    seen: dict[str, Input] = {}
    for each in wholes or files:
        name = each.member.name.lower().rpartition(".")[0] if table.is_split and not wholes else ""
        if (first := seen.setdefault(name, each)) is not each:
            raise PorteiraError(
                f"{first.member.label} and {each.member.label} both hold {each.slice_name}, "
                "whose amounts would count twice. Keep one of them."
            )
    return wholes or files


def changed_slices(
    digests: Mapping[str, str], release: Release, accepted: Sequence[Release]
) -> Iterator[str]:
    """Yield the slices that are not loaded from these same files. Refuse one that is older."""
    in_use = slices_in_use(accepted)
    for name, digest in digests.items():
        if name in in_use:
            held = in_use[name]
            if held.slices[name]["digest"] == digest:
                continue
            if release.day < held.day and {release.dated_by, held.dated_by} <= {*_STATED}:
                raise PorteiraError(
                    f"These files of {name} are of {release.day}, and those of {held.day} are "
                    "loaded. Only the newest are kept, so nothing was changed."
                )
        yield name


def warn_of_lost_files(slices: Mapping[str, Slice], accepted: Sequence[Release]) -> None:
    """Some states of a year, loaded after others, take their place."""
    for name, held in slices_in_use(accepted).items():
        if name in slices and (lost := set(held.slices[name]["files"]) - {*slices[name]["files"]}):
            log(f"Warning: this replaces all of {name}, and so {', '.join(sorted(lost))[:300]}.")
