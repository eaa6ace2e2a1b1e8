"""A vintage's report: its quality, and how it differs from the vintage before."""

from datetime import date
from pathlib import Path

from porteira.answers.records import RecordReader
from porteira.answers.vintage_diff import diff_vintages
from porteira.answers.vintage_facts import read_quality, source_rows
from porteira.builds.ledger import open_current
from porteira.builds.vintages import known_vintages, require_vintage
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.settings import Settings
from porteira.present import charts
from porteira.present.page import page_name, write_page
from porteira.present.values import fixed
from porteira.present.wording import dated
from porteira.warehouse.reader import open_warehouse


def write_vintage_report(
    settings: Settings,
    vintage: str,
    output: Path | None = None,
    *,
    unmask: bool = False,
    notice: str | None = None,
) -> Path:
    require_vintage(settings.project, vintage)
    previous = _landed_before(settings, vintage)
    compared = [f"gtas_consolidated_{previous}"] if previous else []
    with open_current(settings, [f"gta_quality_{vintage}", *compared]) as warehouse:
        reader = RecordReader(warehouse, unmask)
        quality = read_quality(reader, vintage)
        years = reader.all(f"""
            select transport_year as year, row_source as source, count(*) as permits
            from {warehouse.relation("gtas", f"gtas_consolidated_{vintage}")}
            group by 1, 2 order by 1, 2
        """)
        return write_page(
            output or settings.home / "reports" / page_name(f"vintage-{vintage}"),
            "vintage.html",
            notice=notice,
            unmask=unmask,
            vintage=vintage,
            quality=quality,
            sources=source_rows(quality),
            years_chart=charts.permits_per_year(years),
            suspect_values=[
                row | {"detail": _column_and_reason(row["detail"])}
                for row in quality["suspect_values"]
            ],
            previous=previous,
            difference=diff_vintages(warehouse, previous, vintage) if previous else None,
            shown=lambda column, value: reader.shown(column, _as_text(value)),
        )


def _landed_before(settings: Settings, vintage: str) -> str | None:
    with open_warehouse(settings) as warehouse:
        landings = warehouse.relation("raw", "landings")
        tables = warehouse.rows(f"select table_name from {landings} where row_count > 0")
    landed = [name for name in known_vintages(settings.project) if (f"gtas_{name}",) in tables]
    if vintage not in landed:
        raise PorteiraError(
            _("Vintage {vintage} has no permits. Run: porteira gta land {vintage} PATH").format(
                vintage=vintage
            )
        )
    position = landed.index(vintage)
    return landed[position - 1] if position else None


def _column_and_reason(detail: str) -> str:
    column, colon, reason = detail.partition(": ")
    return column + colon + fixed(reason)


def _as_text(value: object) -> str:
    if type(value) is date:
        return dated(value)
    if isinstance(value, list):
        return "; ".join(f"{each['amount_sent']} {each['description']}" for each in value)
    return _("(null)") if value is None else str(value) or _("(empty)")
