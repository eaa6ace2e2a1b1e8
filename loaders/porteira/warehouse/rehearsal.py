"""A home for trying a command on a sample."""

import shutil
from dataclasses import replace

from porteira.core.settings import Settings, Target


def rehearsal_settings(settings: Settings) -> Settings:
    """Return settings for an emptied home inside the real one, where no real table is at risk."""
    home = settings.home / "sample"
    shutil.rmtree(home, ignore_errors=True)
    return replace(settings, home=home, target=Target.DUCKDB)
