import csv
import io
import json
import zipfile
from datetime import date

import pytest

from porteira.answers.watchlist import watch
from porteira.sample.lists import farms, layouts
from porteira.sample.lists.cast import Party
from porteira.sample.lists.folders import write_files
from porteira.sample.world import EMBARGOED_FARM, UNLISTED_FARM
from porteira.sources.declarations.catalog import load_sources
from porteira.sources.landing.accepted import withdraw
from porteira.sources.steps import Job, accept_unchecked
from support.home import Home

OCTOBER = date(2026, 10, 15)
ROWS = """Fornecedores monitorados

CPF/CNPJ;SIF;CAR;Nome
123.456.789-09;;;
11222333;;;
;9000;;
;;PA-1507300-000000000000000000000000000000A1;
ZZOBRAS1000180;;;
;;;Beltrano Inventado de Tal
123.456.789-00;;;
;4321;;
"""


def _embargoes(old, folder):
    """The embargoed farm is dropped, and its buyer is embargoed."""
    [file] = old.iterdir()
    rows = csv.DictReader(io.StringIO(file.read_text("utf-8-sig")), delimiter=";")
    csv.field_size_limit(10**7)
    kept = [
        row | {"ULTIMA_ATUALIZACAO_RELATORIO": f"{OCTOBER} 00:54:47"}
        for row in rows
        if row["NOME_EMBARGADO"] != EMBARGOED_FARM.owner.upper()
    ]
    buyer = Party(UNLISTED_FARM.tax_number, UNLISTED_FARM.owner, "", "1508407", "Xinguara", "PA")
    added = farms.embargo(77, buyer, "2024-01-10", OCTOBER)
    return write_files(folder, layouts.EMBARGOES.file([*kept, added]), OCTOBER)


def _registry(old, folder):
    """The holding company changes hands, and a partner of the plant has her surname corrected."""
    folder.mkdir()
    for path in old.glob("*.zip"):
        with zipfile.ZipFile(path) as source, zipfile.ZipFile(folder / path.name, "w") as copy:
            [name] = source.namelist()
            text = source.read(name).replace(
                b'"ZZHOLD01";"2";"JOANA INVENTADA FAZENDEIRA";"***333444**";"22";"20050904"',
                b'"ZZHOLD01";"2";"NOVO DONO INVENTADO";"***909808**";"22";"20261001"',
            )
            text = text.replace(b"SICRANA INVENTADA DE TAL", b"SICRANA INVENTADA TAL")
            copy.writestr(name.replace("D60912", "D61015"), text)
    return folder


def _clearing(old, folder):
    """Every polygon has a new id, and the first has been cleared in 2026 too."""
    [file] = old.iterdir()
    collection = json.loads(file.read_text())
    first = collection["features"][0]
    year = {"year": 2026, "class_name": "d2026", "image_date": "2026-07-20", "uuid": "new"}
    collection["features"].append(first | {"properties": first["properties"] | year})
    for feature in collection["features"]:
        feature["properties"]["uuid"] += "-again"
    return write_files(folder, {file.name: json.dumps(collection).encode()}, OCTOBER)


@pytest.fixture(scope="session")
def watching(build_once, demo_home):
    """The demo with a watchlist and its first look. To change it, take a `copy_to`."""

    def fill(folder):
        home = demo_home.copy_to(folder / "home")
        (folder / "rows.csv").write_text(ROWS)
        watch(home.settings, [folder / "rows.csv"], replacing=True)

    return Home(build_once("watching", fill) / "home")


@pytest.fixture(scope="session")
def a_month_later(build_once, watching):
    """The same after new releases, with CEIS withdrawn, and after `porteira changes`."""

    def fill(folder):
        home = watching.copy_to(folder / "home")
        sources, old = load_sources(home.settings.project), home.path / "invented" / "open_data"
        for name, path in {
            "ibama_embargoes": _embargoes(old / "ibama_embargoes", folder / "ibama"),
            "cnpj": _registry(old / "cnpj" / "2026-09", folder / "2026-10"),
            "prodes": _clearing(old / "prodes", folder / "prodes"),
        }.items():
            given = {"release": str(OCTOBER), "allow_shrink": "true"} if name == "prodes" else {}
            accept_unchecked(home.path, Job(sources[name], path, given))
        withdraw(home.path, sources["ceis"], date(2026, 9, 30))
        home.run("changes")

    return Home(build_once("a_month_later", fill) / "home")
