"""The vintages that a dbt project has, and adding the next one."""

import re
from pathlib import Path

from porteira.core import files
from porteira.core.errors import PorteiraError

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
        raise PorteiraError(f"{vintage!r} is no vintage name. Write the year and month: 2027_09.")


def require_vintage(project: Path, vintage: str) -> None:
    if vintage not in (known := known_vintages(project)):
        raise PorteiraError(
            f"There is no vintage {vintage!r}; there are {', '.join(known)}. "
            "To add one, run: porteira gta new-vintage YYYY_MM"
        )


def add_vintage(project: Path, vintage: str) -> Path:
    """Write the next vintage's models, with the newest one's parsing rules."""
    earlier = known_vintages(project)
    newest = earlier[-1]
    _check_new_name(project, vintage, earlier)
    gta = project / "models" / "gta"
    # The project file comes last, so a run that was killed can be repeated.
    edits = {
        path: _with_vintage(path, newest, vintage)
        for path in (
            gta / "_sources.yml",
            gta / "_models.yml",
            *sorted((project / "models" / "athena").glob("*.yml")),
            project / "dbt_project.yml",
        )
    }
    for model in (gta / newest).rglob("*.sql"):
        name = str(model.relative_to(gta)).replace(newest, vintage)
        text = _model_text(model, [*earlier, vintage])
        if (gta / name).exists() and (gta / name).read_text(encoding="utf-8") != text:
            raise PorteiraError(f"{gta / name} already exists. Move its folder away first.")
        edits = {gta / name: text, **edits}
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


def _model_text(model: Path, vintages: list[str]) -> str:
    *earlier, vintage = vintages
    by_priority = [vintage, HISTORICAL, *reversed(earlier)]
    if model.name.startswith("gtas_consolidated_"):
        return _call(
            "consolidate_gtas",
            by_priority=_clean_tables(by_priority),
            first_seen_in=_clean_tables([HISTORICAL, *vintages]),
            backfill="true",
        )
    if model.name.startswith("gta_quality_"):
        return _call("vintage_quality", vintage=repr(vintage), used=repr(by_priority))
    # The year alone labels a download, unless another has that year.
    label = vintage if earlier[-1][:4] == vintage[:4] else vintage[:4]
    text = model.read_text(encoding="utf-8").replace(earlier[-1], vintage)
    return re.sub(r"gta_source_year='\w+'", f"gta_source_year='{label}'", text)


def _call(macro: str, **arguments: str) -> str:
    lines = ",\n".join(f"    {name}={value}" for name, value in arguments.items())
    return f"{{{{ {macro}(\n{lines}\n) }}}}\n"


def _clean_tables(sources: list[str]) -> str:
    return "[\n" + "".join(f"        ref('clean_gtas_{name}'),\n" for name in sources) + "    ]"


def _with_vintage(path: Path, newest: str, vintage: str) -> str:
    """The YAML with the newest vintage's block repeated, and each list that ends in it extended."""
    text = path.read_text(encoding="utf-8")
    if f"# Vintage {vintage}\n" in text:
        return text
    block = re.search(rf"^ *# Vintage {newest}\n(.+\n)+", text, re.MULTILINE)
    if block is None:
        raise PorteiraError(f"{path} has no block under `# Vintage {newest}` to repeat.")

    def extended(part: str) -> str:
        part = part.replace(f"gta_{newest}]", f"gta_{newest}, gta_{vintage}]")
        return part.replace(f'"{newest}"]', f'"{newest}", "{vintage}"]')

    repeated = block[0].replace(newest, vintage)
    return f"{extended(text[: block.end()])}\n{repeated}{extended(text[block.end() :])}"
