"""Porteira's dbt plugins. dbt loads every package whose name starts with `dbt_`, on any target."""

import os
from importlib.util import find_spec
from pathlib import Path

from dbt.flags import get_flags
from dbt.plugins.manager import dbtPlugin
from dbt_common.context import set_invocation_context

# Each variable names the sources that have a model of that suffix under that folder.
_STAGED = {
    "PORTEIRA_LISTS": ("lists", "__entries"),
    "PORTEIRA_RECORDS": ("public_records", "__records"),
}


class SourceFinder(dbtPlugin):
    """Tells dbt which lists and records the project has, so that each is named only in its folder.

    Jinja cannot look at the project's files while dbt parses them.
    """

    def initialize(self) -> None:
        project = getattr(get_flags(), "PROJECT_DIR", None)
        if self.project_name != "porteira" or project is None:
            return
        for variable, (folder, suffix) in _STAGED.items():
            models = Path(project).glob(f"models/{folder}/**/stg_*{suffix}.sql")
            names = (model.stem.removeprefix("stg_").removesuffix(suffix) for model in models)
            os.environ[variable] = " ".join(sorted(names))
        # dbt has already taken its copy of the environment.
        set_invocation_context(os.environ)


plugins: list[type[dbtPlugin]] = [SourceFinder]

# Another installation of Porteira, with no such module, may come first on the path.
if find_spec("porteira.builds") and find_spec("porteira.builds.plugin"):
    from porteira.builds.plugin import PorteiraPlugin

    plugins.append(PorteiraPlugin)
