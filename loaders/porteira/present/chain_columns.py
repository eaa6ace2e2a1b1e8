"""The columns that the tables of supply chains share."""

from collections.abc import Callable

from porteira.answers.records import Record
from porteira.core.language import _
from porteira.present import trace_text, wording
from porteira.present.document import Column


def head(
    field: str, heading: str, *, missing: str | None = None, is_detail: bool = False
) -> Column:
    """`missing` stands for a null, which otherwise reads as unknown."""

    def words(row: Record) -> str:
        return missing if row[field] is None and missing is not None else wording.head(row[field])

    return Column(field, heading, words, is_detail=is_detail)


def exposed_head() -> Column:
    """Blank where nothing may be claimed, and unknown where the exposed permits have no count."""

    def words(row: Record) -> str:
        has_figure = row["result"] in ("exposed", "none found")
        return wording.head(row["exposed_head"]) if has_figure else ""

    return Column("exposed_head", _("Exposed head"), words)


def share(field: str, heading: str, *, is_detail: bool = False) -> Column:
    def words(row: Record) -> str:
        return "" if row[field] is None else wording.percent(row[field])

    return Column(field, heading, words, is_detail=is_detail)


def worded(
    field: str, heading: str, word: Callable[[str], str], *, is_detail: bool = False
) -> Column:
    """A fixed value, or a list of them, in words."""

    def words(row: Record) -> str:
        values = row[field] if isinstance(row[field], list) else [row[field]]
        return "; ".join(word(value) for value in values if value)

    return Column(field, heading, words, is_detail=is_detail)


def year() -> Column:
    return Column("year", _("Year"), lambda row: str(row["year"] or _("unknown")))


def tax_number(*, link: str | None = None, is_detail: bool = False) -> Column:
    def words(row: Record) -> str:
        return wording.tax_number(row["tax_number"])

    return Column("tax_number", _("CPF or CNPJ"), words, link, is_detail)


def place() -> list[Column]:
    return [
        Column("city", _("Municipality"), lambda row: row["city"] or _("unknown")),
        Column("state", _("State")),
        Column("geocode", _("IBGE code"), is_detail=True),
    ]


def holding(link: str) -> list[Column]:
    """Whose farm a row is about, and where it lies."""
    return [
        Column("farmer", _("Owner"), lambda row: row["farmer"] or _("not stated"), link),
        tax_number(),
        Column("name", _("Farm"), lambda row: row["name"] or row["code"] or "", link),
        Column("code", _("Establishment code"), is_detail=True),
        *place(),
    ]


def plant_name() -> Column:
    def words(row: Record) -> str:
        name = wording.plant({"company_name": None, "farmer": None} | row)
        if row["code"] and not (row["name"] or row["tax_number"]):
            name = f"{name} {row['code']}"
        return _("{name} (live export)").format(name=name) if row["kind"] == "port" else name

    return Column("name", _("Plant"), words, "plant_ref")


def route() -> Column:
    return Column("route", _("Route"), lambda row: trace_text.route(row["stops"]))


def route_notes() -> Column:
    def words(row: Record) -> str:
        notes = (
            row["is_possible_only"] and _("only possible"),
            row["through_gathering"] and _("by auction or fair"),
            row["changes_owner"] and _("change of owner"),
        )
        return ", ".join(filter(None, notes))

    return Column("is_possible_only", _("Route"), words)


def scope(species: str, slaughtered_in: int | None, vintage: str) -> str:
    return _("{species}, {years}, vintage {vintage}").format(
        species=species, years=slaughtered_in or _("all years"), vintage=vintage
    )
