import json

import pytest

from porteira.builds.dbt import run_dbt
from porteira.permits.landing.gta import land_vintage
from porteira.sample.lists import layouts
from porteira.sample.lists.folders import write_files
from porteira.sources.declarations.catalog import find_samples, load_sources
from porteira.sources.steps import Job, accept_unchecked
from support import land_scenarios as land
from support.chains import PERMIT_FILE
from support.home import Home


def _lines(header, rows):
    return "\n".join([header, *(";".join(row) for row in rows)]) + "\n"


def _invented_files():
    lent = [(str(at), "1", owner, "-1", "-1", code) for at, (owner, code) in enumerate(land.SICOR)]
    return {
        "car": {"BR--properties.geojson": land.geojson(land.CARS)},
        **{
            layer: {"BR--yearly_deforestation.geojson": land.geojson(features)}
            for layer, features in land.FEATURES.items()
        },
        "property_ties": {
            "mine.csv": _lines("Nº do CAR;CPF/CNPJ;Código do estabelecimento", land.USER_TIES)
        },
        "clearing_permits": {
            "BR--supressao.csv": _lines(
                "NRO_AUTORIZACAO;DATA_DE_EMISSAO;DATA_DE_VALIDADE;CPF_CNPJ_DETENTOR;"
                "NRO_CAR_IMOVEL_RURAL;UF",
                [(*row, "PA") for row in land.CLEARING_PERMITS],
            )
        },
        "sicor": {
            "SICOR_PROPRIEDADES.csv": _lines(
                "#REF_BACEN;NU_ORDEM;CD_CNPJ_CPF;CD_SNCR;CD_CIB;CD_CAR", lent
            )
        },
    }


def _build(folder):
    settings = Home.create(folder / "home").settings
    permits = folder / "download" / PERMIT_FILE
    permits.parent.mkdir(parents=True)
    permits.write_text(json.dumps([move.record for each in land.NETWORKS for move in each.moves]))
    land_vintage(settings, "2026_09", [folder / "download"])

    sources, samples = load_sources(settings.project), find_samples(settings.project)
    paths = {name: samples[name] for name in ("quilombola_lands", "public_forests")}
    embargoes = layouts.EMBARGOES.file(land.EMBARGO.embargoes)
    paths["ibama_embargoes"] = write_files(folder / "embargoes", embargoes)
    [ldi] = samples["para_ldi"].iterdir()
    paths["para_ldi"] = folder / ldi.name
    listed = ldi.read_text("utf-8").replace(f"PA-1507300-{'0' * 30}B1", land.IN_LDI)
    listed = listed.replace("000.555.005-01", land.TIES.end("G")["id"])
    paths["para_ldi"].write_text(listed, encoding="utf-8")
    for name, texts in _invented_files().items():
        paths[name] = folder / name
        paths[name].mkdir()
        if name == "sicor":
            texts = {path.name: path.read_text("utf-8") for path in samples[name].iterdir()} | texts
        for file_name, text in texts.items():
            (paths[name] / file_name).write_text(text, encoding="utf-8")
    for name, path in paths.items():
        accept_unchecked(settings.home, Job(sources[name], path, {"release": "2026-09-30"}))

    # What these tables read has tests of its own.
    folders = ("gta", "companies", "lists", "linking", "supply_chains", "public_records")
    excluded = [f"resource_type:test,path:models/{name}" for name in folders]
    wanted = ["+path:models/graph/land", "+exposure:land_in_commands", "+tag:supply_chains"]
    wanted += ["+exposure:owners_and_screen", "+name_queries"]
    run_dbt(
        settings, "build", "--select", *wanted, "--exclude", "resource_type:unit_test", *excluded
    )


@pytest.fixture(scope="session")
def farms(build_once):
    """A home with the land scenarios built. Tests share it: to change it, take a `copy_to`."""
    return Home(build_once("land_findings", _build) / "home")
