"""Porteira's dbt plugins. dbt loads every package whose name starts with `dbt_`, on any target."""

import os
from importlib.util import find_spec
from pathlib import Path

from dbt.flags import get_flags
from dbt.plugins.manager import dbtPlugin
from dbt_common.context import set_invocation_context


class ListFinder(dbtPlugin):
    """Tells dbt which lists the project has, so that a list is named only in its own folder.

    Jinja cannot look at the project's files while dbt parses them.
    """

    def initialize(self) -> None:
        project = getattr(get_flags(), "PROJECT_DIR", None)
        if self.project_name != "porteira" or project is None:
            return
        models = Path(project).glob("models/lists/**/stg_*__entries.sql")
        names = (model.stem.removeprefix("stg_").removesuffix("__entries") for model in models)
        os.environ["PORTEIRA_LISTS"] = " ".join(sorted(names))
        # dbt has already taken its copy of the environment.
        set_invocation_context(os.environ)


plugins: list[type[dbtPlugin]] = [ListFinder]

# Another installation of Porteira, with no such module, may come first on the path.
if find_spec("porteira.builds") and find_spec("porteira.builds.plugin"):
    from porteira.builds.plugin import PorteiraPlugin

    plugins.append(PorteiraPlugin)
