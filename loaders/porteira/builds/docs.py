"""dbt's documentation of the project, as one page that needs no server of its own."""

from pathlib import Path

from porteira.builds.dbt import artifacts_folder, run_dbt
from porteira.builds.project import project_key
from porteira.core.progress import log
from porteira.core.settings import Settings


def docs_page(settings: Settings) -> Path:
    """Return where the page of the project as it is now belongs. It may not have been written."""
    return artifacts_folder(settings) / f"docs-{project_key(settings.project)}.html"


def write_docs(settings: Settings) -> None:
    log("Generating dbt's documentation")
    page = docs_page(settings)
    run_dbt(settings, "docs", "generate", "--static", "--no-compile")
    for earlier in page.parent.glob("docs-*.html"):
        earlier.unlink()
    page.with_name("static_index.html").replace(page)
