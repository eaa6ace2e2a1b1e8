"""The vintages that a dbt project has."""

import re
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.language import _

HISTORICAL = "historical"
_NAME = re.compile(r"\d{4}(_(0[1-9]|1[0-2]))?")
_LISTED = re.compile(r"^ *gta_vintages: *\[([^]]*)\]", re.MULTILINE)


def known_vintages(project: Path) -> list[str]:
    """The downloads, oldest first."""
    listed = _LISTED.search((project / "dbt_project.yml").read_text(encoding="utf-8"))
    if listed is None:
        raise PorteiraError(f"{project / 'dbt_project.yml'} has lost its `gta_vintages: [...]`.")
    return re.findall(r"\w+", listed[1])


def check_vintage_name(vintage: str) -> None:
    if not _NAME.fullmatch(vintage):
        raise PorteiraError(
            _("{vintage!r} is no vintage name. Write the year and month: 2027_09.").format(
                vintage=vintage
            )
        )


def require_vintage(project: Path, vintage: str) -> None:
    if vintage not in (known := known_vintages(project)):
        raise PorteiraError(
            _(
                "There is no vintage {vintage!r}; there are {names}. To add one, run: porteira gta "
                "new-vintage YYYY_MM"
            ).format(vintage=vintage, names=", ".join(known))
        )
