"""Writes a report: one HTML file with its styles and pictures inside, and no script."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from porteira.core import files, language
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.present import findings, values, wording


def write_page(path: Path, template: str, **content: object) -> Path:
    if path.is_dir():
        raise PorteiraError(
            _("{path} is a folder. Give --output the name of a file.").format(path=path)
        )
    environment = Environment(
        loader=PackageLoader("porteira.present"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    add_wording(environment)
    files.write_text(path, environment.get_template(template).render(content))
    return path


def page_name(stem: str) -> str:
    """Name a report's file, so that one language does not replace another."""
    spoken = language.current_language()
    return f"{stem}.html" if spoken is language.Language.ENGLISH else f"{stem}-{spoken}.html"


def add_wording(environment: Environment) -> None:
    """Give templates `trans`, `_` and the filters, in the language that is current at rendering."""
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        _, language.ngettext, newstyle=True, pgettext=language.pgettext
    )
    environment.globals["language_tag"] = language.language_tag
    environment.filters |= {
        "counted": wording.counted,
        "day": wording.dated,
        "fixed": values.fixed,
        "head": wording.head,
        "head_count": wording.head_count,
        "number": language.number,
        "percent": wording.percent,
        "period": wording.period,
        "place": wording.place,
        "plant": wording.plant,
        "sentence": lambda text: text[:1].upper() + text[1:],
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
