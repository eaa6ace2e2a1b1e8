"""Writes a report: one HTML file with its styles and pictures inside, and no script."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.present import wording


def write_page(path: Path, template: str, **content: object) -> Path:
    if path.is_dir():
        raise PorteiraError(f"{path} is a folder. Give --output the name of a file.")
    environment = Environment(
        loader=PackageLoader("porteira.present"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "counted": wording.counted,
        "head": wording.head,
        "match": wording.match,
        "number": "{:,.0f}".format,
        "percent": wording.percent,
        "period": wording.period,
        "place": wording.place,
        "plant": wording.plant,
        "tax_number": wording.tax_number,
    }
    files.write_text(path, environment.get_template(template).render(content))
    return path
