"""The columns and words that `find` and `show` share."""

from collections.abc import Callable

from porteira.answers.records import Record
from porteira.core.language import N_, _, number, pgettext
from porteira.present import wording
from porteira.present.document import Column
from porteira.present.values import fixed

_MATCHES = {
    "number": N_("the number"),
    "owners_number": N_("its owner's number"),
    "six_digits": N_("six digits of the CPF"),
    "name": N_("the name"),
    "part_of_name": N_("part of the name"),
    "description": N_("its name, owner or municipality"),
    "similar_name": N_("a similar name"),
}


def type_name(subject_type: str | None) -> str:
    names = {
        "person": pgettext("subject", "person"),
        "company": pgettext("subject", "company"),
        "partner": pgettext("subject", "partner"),
        "listed_name": pgettext("subject", "name on a list"),
        "farm": pgettext("subject", "farm"),
        "gathering": pgettext("subject", "auction or fair"),
        "plant": pgettext("subject", "plant"),
        "port": pgettext("subject", "port"),
        "property": pgettext("subject", "CAR property"),
    }
    return names.get(subject_type or "", "")


def joined(*parts: object, separator: str = " · ") -> str:
    return separator.join(str(part) for part in parts if part)


def worded(
    field: str, heading: str, words: Callable[..., str], *, is_detail: bool = False
) -> Column:
    """Return a column whose text depends on its own value alone, and is empty for none."""
    return Column(
        field, heading, lambda row: words(row[field]) if row[field] else "", is_detail=is_detail
    )


def name_column(heading: str, field: str = "name", link: str | None = "ref") -> Column:
    return Column(field, heading, lambda row: row[field] or _("no name"), link)


def number_column(field: str = "tax_number", *, is_detail: bool = False) -> Column:
    return worded(field, _("CPF or CNPJ"), wording.tax_number, is_detail=is_detail)


def place_column(*, is_detail: bool = False) -> Column:
    return Column("city", _("Municipality"), _place, is_detail=is_detail)


def _place(row: Record) -> str:
    return joined(row["city"], row["state"], separator=", ")


def source_name(source: str) -> str:
    """Word one source, or several between commas. Only the permits have no name of their own."""
    names = source.split(", ")
    return ", ".join(fixed(name) if name == "permits" else name for name in names)


def source_columns(*, is_detail: bool = False) -> list[Column]:
    return [
        worded("source", _("Source"), source_name, is_detail=is_detail),
        Column("source_date", _("As of"), is_detail=is_detail),
    ]


def subject_columns() -> list[Column]:
    """Return the columns of a list of subjects: enough to tell namesakes apart, and to go on."""
    return [
        name_column(_("Name")),
        worded("type", _("Kind"), type_name),
        number_column(),
        place_column(),
        Column("owner_name", _("Owner"), link="owner_ref"),
        Column("partner_of", _("Particulars"), _particulars),
        Column("ref", _("Id for show")),
    ]


def match_column() -> Column:
    return Column(
        "match_kind",
        _("Found by"),
        lambda row: joined(_(_MATCHES[row["match_kind"]]), row["matched_name"], separator=": "),
    )


def _particulars(row: Record) -> str:
    stake = _("partner in {company}")
    if (row["companies"] or 0) > 1:
        stake = _("partner in {company} and {count} more")
    company = row["partner_of"] or row["partner_of_ref"]
    return joined(
        row["sif_number"] and f"SIF {row['sif_number']}",
        row["code"] and _("code {code}").format(code=row["code"]),
        row["activity"],
        row["status"] != "active" and fixed(row["status"]),
        company and stake.format(company=company, count=number(row["companies"] - 1)),
        row["permits"] and wording.counted(row["permits"], "permit"),
        row["lists"] and _("is or was named in {lists}").format(lists=row["lists"]),
    )
