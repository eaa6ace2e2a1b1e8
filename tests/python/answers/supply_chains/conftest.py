import json

import pytest

from porteira.builds.dbt import run_dbt
from porteira.permits.landing.gta import land_vintage
from porteira.sample.lists import layouts
from porteira.sample.lists.folders import write_files
from porteira.sources.declarations.catalog import find_sources
from porteira.sources.steps import Job, accept_unchecked
from support import chain_scenarios, destination_scenarios, lead_scenarios
from support.chain_scenarios import REGISTERED_PLANT
from support.chains import PERMIT_FILE
from support.home import Home

NETWORKS = [*chain_scenarios.NETWORKS, *lead_scenarios.NETWORKS, *destination_scenarios.NETWORKS]


def _build_scenarios(folder):
    settings = Home.create(folder / "home").settings
    permits = folder / "download" / PERMIT_FILE
    permits.parent.mkdir(parents=True)
    permits.write_text(json.dumps([move.record for each in NETWORKS for move in each.moves]))
    land_vintage(settings, "2026_09", [folder / "download"])

    plant = {
        "CPF_CNPJ": REGISTERED_PLANT.plant,
        "RAZAO_SOCIAL": "REGISTRADO LTDA",
        "NR_SIF": "9000",
    }
    lists = {
        "ibama_embargoes": layouts.EMBARGOES.file(
            row for each in NETWORKS for row in each.embargoes
        ),
        "forced_labour": layouts.FORCED_LABOUR.file(
            row for each in NETWORKS for row in each.employers
        ),
        "sif": layouts.SIF.file([plant]),
    }
    for source in find_sources(settings.project, list(lists)):
        files = write_files(folder / source.name, lists[source.name])
        accept_unchecked(settings.home, Job(source, files, {"release": "2026-09-30"}))
    # What these tables read has tests of its own.
    folders = ("gta", "companies", "lists", "linking")
    excluded = [
        f"resource_type:{kind},path:models/{name}"
        for kind in ("test", "unit_test")
        for name in folders
    ]
    run_dbt(settings, "build", "--select", "+tag:supply_chains", "--exclude", *excluded)


@pytest.fixture(scope="session")
def chains(build_once):
    """A home with every scenario built. Tests share it: to change it, take a `copy_to`."""
    return Home(build_once("chains", _build_scenarios) / "home")
