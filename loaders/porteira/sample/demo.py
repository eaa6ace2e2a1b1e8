"""The steps of the demo. All the inputs come first, so that one dbt run can build everything."""

import os
import shutil
import sys
import sysconfig
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from pathlib import Path

from porteira.answers.plant_choice import Question
from porteira.answers.watchlist import start_watchlist
from porteira.builds.dbt import build
from porteira.core import files, shell
from porteira.core.language import _
from porteira.core.progress import log
from porteira.core.settings import Settings
from porteira.permits.landing.gta import land_vintage
from porteira.present.plant import write_plant_report
from porteira.present.terminal import print_table
from porteira.present.vintage import write_vintage_report
from porteira.sample.herd_permits import write_herds
from porteira.sample.herds import Herds
from porteira.sample.land import write_land
from porteira.sample.lists.cast import RELEASE
from porteira.sample.lists.folders import write_lists
from porteira.sample.permits import SOURCES, write_permits
from porteira.sample.registry import write_registry
from porteira.sample.state_export import write_state_export
from porteira.sample.world import DEMO_WORLD, EMBARGOED_FARM, PLANT, UNLISTED_FARM
from porteira.sources.declarations.catalog import find_samples, load_sources
from porteira.sources.steps import Job, accept_unchecked
from porteira.warehouse.reader import open_warehouse

_HERDS = Herds(first_day=date(2019, 7, 1), years=7)
_FARMS_WITH_HERDS = 50


def invented_files(settings: Settings) -> Path:
    return settings.home / "invented"


def land_permits(settings: Settings) -> None:
    log("Writing and landing invented permits")
    for vintage, folder in write_permits(invented_files(settings) / "gta").items():
        land_vintage(settings, vintage, [folder])
    state_export = write_state_export(invented_files(settings) / "state")
    herds = write_herds(invented_files(settings) / "herds", DEMO_WORLD, _HERDS, _FARMS_WITH_HERDS)
    land_vintage(settings, SOURCES[-1], [state_export, herds.folder])


def land_open_data(settings: Settings) -> None:
    log("Writing and landing an invented company registry, and invented lists, records and land")
    folder = invented_files(settings) / "open_data"
    sources = load_sources(settings.project)
    for month in write_registry(folder / "cnpj"):
        accept_unchecked(settings.home, Job(sources["cnpj"], month))
    samples = find_samples(settings.project)
    samples |= write_land(folder, DEMO_WORLD, samples)
    for name, path in (write_lists(folder) | samples).items():
        accept_unchecked(settings.home, Job(sources[name], path, {"release": str(RELEASE)}))


def land_watchlist(settings: Settings) -> None:
    given = [EMBARGOED_FARM.tax_number, UNLISTED_FARM.tax_number, PLANT.tax_number]
    start_watchlist(settings, given)


def build_everything(settings: Settings) -> None:
    for warning in build(settings, "package:porteira"):
        log(f"Warning: {warning}")


def show_vintages(settings: Settings) -> None:
    rows = []
    with open_warehouse(settings) as warehouse:
        for vintage in SOURCES[1:]:
            [(permits, head, slaughtered, located)] = warehouse.rows(
                "select count(*), sum(num_animals), sum(if(final_movement, num_animals, 0)), "
                "count(origin_geocode) / count(*) "
                f"from {warehouse.relation('gtas', f'gtas_consolidated_{vintage}')}"
            )
            rows.append(
                (vintage, f"{permits:,}", f"{head:,}", f"{slaughtered:,}", f"{located:.1%}")
            )
    header = ("Vintage", "Permits", "Head", "Head to slaughter", "Origin geocoded")
    print_table(header, rows, "\nConsolidated permits, all invented")


def suggest_commands(settings: Settings) -> None:
    print("\nTo look around:")
    # `make demo` runs this from an environment that the user's shell has not activated.
    activate = Path(sys.prefix, "bin", "activate")
    if activate.exists() and os.environ.get("VIRTUAL_ENV") != sys.prefix:
        print(f"  source {shell.quoted(activate)}")
    print(
        f"  {shell.setting_line('PORTEIRA_HOME', settings.home)}\n"
        "  porteira status\n"
        f"  porteira trace {PLANT.tax_number} --year 2025 --depth 3\n"
        "  porteira changes\n"
        f"  porteira export eudr {PLANT.tax_number} --since 2025-01-01 --until 2025-03-31\n"
        '  porteira sql "select * from gtas.gtas_consolidated_2026_09 limit 5"\n'
        "Leave that shell before you load real data: the next demo empties this home."
    )


def write_reports(settings: Settings) -> None:
    notice = _("Every farm, person, company, permit, listing and piece of land here is invented.")
    vintage = write_vintage_report(settings, SOURCES[-1], notice=notice)
    print(f"\nThe newest vintage's report:\n  {vintage}")
    plant = write_plant_report(settings, Question(PLANT.tax_number), notice=notice)
    print(f"A plant's report, with the embargoed {EMBARGOED_FARM.name} two steps back:\n  {plant}")


def suggest_web_app(settings: Settings) -> None:
    program = shutil.which("porteira", path=sysconfig.get_path("scripts")) or "porteira"
    line = shell.command_with_setting("PORTEIRA_HOME", settings.home, program, "serve")
    print(f"\nTo open it all in a browser:\n  {line}")


STEPS: tuple[Callable[[Settings], None], ...] = (
    land_permits,
    land_open_data,
    land_watchlist,
    build_everything,
    show_vintages,
    suggest_commands,
    write_reports,
    suggest_web_app,
)


def run_demo(real: Settings) -> None:
    settings = replace(real, home=real.home / "demo")
    lock_file = settings.home / ".lock"
    with files.exclusively(lock_file, f"The demo is already running in {settings.home}."):
        # All starts over but dbt's parse of the project, which takes seconds to make.
        for path in set(settings.home.iterdir()) - {lock_file, settings.home / "dbt"}:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        for step in STEPS:
            step(settings)
