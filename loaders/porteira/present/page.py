"""Writes a report: one HTML file with its styles and pictures inside, and no script."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.present import findings, wording


def write_page(path: Path, template: str, **content: object) -> Path:
    if path.is_dir():
        raise PorteiraError(f"{path} is a folder. Give --output the name of a file.")
    environment = Environment(
        loader=PackageLoader("porteira.present"),
        autoescape=True,
        extensions=["jinja2.ext.i18n"],
        undefined=StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
    environment.filters |= {
        "counted": wording.counted,
        "head": wording.head,
        "head_count": wording.head_count,
        "number": "{:,.0f}".format,
        "percent": wording.percent,
        "period": wording.period,
        "place": wording.place,
        "plant": wording.plant,
        "tax_number": wording.tax_number,
        "tier_heading": wording.tier_heading,
        "tier_name": wording.tier_name,
        "exposure_kind": findings.exposure_kind,
        "lead_kind": findings.lead_kind,
        "open_leads": findings.open_leads,
        "result": findings.result,
        "subject": findings.subject,
        "tie": findings.tie,
        "what_to_check": findings.what_to_check,
    }
    files.write_text(path, environment.get_template(template).render(content))
    return path
