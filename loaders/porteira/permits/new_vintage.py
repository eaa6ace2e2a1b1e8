"""Adding the next vintage to a dbt project."""

import re
from pathlib import Path

from porteira.builds.vintages import HISTORICAL, check_vintage_name, known_vintages
from porteira.core import files
from porteira.core.errors import PorteiraError


def add_vintage(project: Path, vintage: str) -> Path:
    """Write the next vintage's models, with the newest one's parsing rules. Return their folder."""
    earlier = known_vintages(project)
    _check_new_name(project, vintage, earlier)
    gta = project / "models" / "gta"
    template = _template(gta, earlier)
    edits = {}
    for model in (gta / template).rglob("*.sql"):
        path = gta / str(model.relative_to(gta)).replace(template, vintage)
        edits[path] = _model_text(model, template, [*earlier, vintage])
        if path.exists() and path.read_text(encoding="utf-8") != edits[path]:
            raise PorteiraError(f"{path} already exists. Move its folder away first.")
    # The project file comes last, so a run that was killed can be repeated.
    for path in (
        gta / "_sources.yml",
        gta / "_models.yml",
        *sorted((project / "models" / "athena").glob("*.yml")),
        project / "dbt_project.yml",
    ):
        edits[path] = _with_vintage(path, template, earlier[-1], vintage)
    for path, text in edits.items():
        files.write_text(path, text)
    return gta / vintage


def _check_new_name(project: Path, vintage: str, earlier: list[str]) -> None:
    if not (project / "profiles.yml").exists():
        raise PorteiraError(
            "The installed project cannot be changed. "
            "Run `porteira init DIR`, and add the vintage in that folder."
        )
    check_vintage_name(vintage)
    if vintage in earlier:
        raise PorteiraError(f"Vintage {vintage} already exists.")
    if vintage < earlier[-1]:
        raise PorteiraError(f"A new vintage must be later than the newest one, {earlier[-1]}.")


def _template(gta: Path, vintages: list[str]) -> str:
    """Return the newest vintage whose folder has the working tables."""
    complete = [vintage for vintage in vintages if (gta / vintage / "intermediate").is_dir()]
    if not complete:
        raise PorteiraError(f"No vintage in {gta} has an intermediate/ folder to copy.")
    return complete[-1]


def _model_text(model: Path, template: str, vintages: list[str]) -> str:
    *earlier, vintage = vintages
    oldest_first = [HISTORICAL, *vintages]
    newest_first = oldest_first[::-1]
    # The year alone labels a download, unless another has that year.
    label = vintage if earlier[-1][:4] == vintage[:4] else vintage[:4]
    arguments = {
        "by_priority": _clean_tables(newest_first),
        "first_seen_in": _clean_tables(oldest_first),
        "used": repr(newest_first),
        "unused": "[]",
        "gta_source_year": repr(label),
    }
    text = model.read_text(encoding="utf-8").replace(template, vintage)
    return re.sub(
        rf"\b({'|'.join(arguments)})=(\[[^]]*\]|'\w+')",
        lambda found: f"{found[1]}={arguments[found[1]]}",
        text,
    )


def _clean_tables(sources: list[str]) -> str:
    return "[\n" + "".join(f"        ref('clean_gtas_{name}'),\n" for name in sources) + "    ]"


def _with_vintage(path: Path, template: str, newest: str, vintage: str) -> str:
    """Return the YAML with the template's block repeated, and each list of vintages extended."""
    text = path.read_text(encoding="utf-8")
    if f"# Vintage {vintage}\n" in text:
        return text

    def block(name: str) -> re.Match[str]:
        found = re.search(rf"^ *# Vintage {name}\n(.+\n)+", text, re.MULTILINE)
        if found is None:
            raise PorteiraError(f"{path} has no block under `# Vintage {name}`.")
        return found

    def extended(part: str) -> str:
        part = part.replace(f"gta_{newest}]", f"gta_{newest}, gta_{vintage}]")
        return part.replace(f'"{newest}"]', f'"{newest}", "{vintage}"]')

    repeated, end = block(template)[0].replace(template, vintage), block(newest).end()
    return f"{extended(text[:end])}\n{repeated}{extended(text[end:])}"
