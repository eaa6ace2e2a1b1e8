"""A home for trying a command on a sample."""

import shutil
from dataclasses import replace

from porteira.core.settings import Settings, Target


def rehearsal_settings(settings: Settings) -> Settings:
    """A new, empty home inside the real one, so that a trial cannot touch real tables."""
    home = settings.home / "sample"
    shutil.rmtree(home, ignore_errors=True)
    return replace(settings, home=home, target=Target.DUCKDB)
