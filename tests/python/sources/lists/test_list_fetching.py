"""Each declaration against a loopback server laid out as its publisher is reported to be."""

from datetime import date

import pytest

from porteira.core.errors import PorteiraError
from porteira.sample.lists.folders import SOURCES
from porteira.sources.declarations.catalog import find_samples, load_sources
from porteira.sources.steps import Job, fetch_only, land_only
from support.home import PROJECT
from support.layers import as_geojson, as_zipped_shapefile
from support.lists import demo_cast
from support.publisher import Reply

OLINDA = "/Gepad_QuadrosGeraisInternet/versao/v1/odata/QuadroGeral"
SIF = "/dataset/062166e3-b515-4274-8e7d-68aadd64b820/resource/97277e92-264a-4dc0-9aea-f87b8ea93798"
# By source: how many rows its files hold, and their addresses, in the order they are invented.
PUBLISHED = {
    "bcb": (
        8,
        "/Gepad_QuadroPenalidades/versao/v1/odata/QuadroGeralProcessoAdministrativoSancionador",
        f"{OLINDA}Inabilitados",
        f"{OLINDA}Proibidos",
    ),
    "cvm_companies": (3, "/CIA_ABERTA/CAD/DADOS/cad_cia_aberta.csv"),
    "cvm_funds": (5, "/FI/CAD/DADOS/cad_fi.csv", "/FI/CAD/DADOS/registro_fundo_classe.zip"),
    "cvm_proceedings": (6, "/PROCESSO/SANCIONADOR/DADOS/processo_sancionador.zip"),
    "eu": (4, "/fsd/fsf/public/files/csvFullSanctionsList_1_1/content"),
    "forced_labour": (
        5,
        "/trabalho-e-emprego/pt-br/assuntos/inspecao-do-trabalho/areas-de-atuacao"
        "/cadastro_de_empregadores.csv",
    ),
    "ibama_embargoes": (
        9,
        "/dados-abertos/dados/TERMOS_DE_EMBARGO/TERMO_EMBARGO/termo_de_embargo.csv",
    ),
    "ofac": (
        8,
        *(
            f"/api/publicationpreview/exports/{n}.csv"
            for n in ("sdn", "alt", "add", "sdn_comments")
        ),
    ),
    "sif": (33, f"{SIF}/download/sigsifestabelecimentosregistradosnosif.csv"),
    "tcu": (
        4,
        *(
            f"/responsaveis-{name}/exportar-para-csv"
            for name in ("inidoneos", "inabilitados", "contas-irregulares")
        ),
    ),
    "un": (6, "/resources/xml/en/consolidated.xml"),
}
REQUESTS = {
    "bcb": ("GET", {"$format": "json", "$top": "200000"}, b""),
    "eu": ("GET", {"token": "dG9rZW4tMjAxNw"}, b""),
    "tcu": ("POST", {"paginaAtual": "1", "tamanhoPagina": "100000"}, b"{}"),
}


@pytest.fixture(scope="module")
def sources():
    return load_sources(PROJECT)


@pytest.fixture
def fetched(sources, publisher, tmp_path):
    def fetch_and_land(name):
        job = Job(sources[name], params={"base_url": publisher.url})
        fetch_only(tmp_path, job)
        return land_only(tmp_path, job)

    return fetch_and_land


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_source_asks_for_its_files_as_its_publisher_expects(publisher, fetched, name):
    rows, *paths = PUBLISHED[name]
    publisher.routes.update(zip(paths, SOURCES[name](demo_cast()).values(), strict=True))

    release = fetched(name)

    assert (release.day, release.total_rows) == (date(2026, 9, 30), rows)
    for asked in publisher.asked:
        assert (asked.method, asked.query, asked.body) == REQUESTS.get(name, ("GET", {}, b""))


@pytest.mark.parametrize(
    ("name", "slug", "stamp", "rows"),
    [
        ("ceaf", "ceaf", "20260930", 1),
        ("ceis", "ceis", "20260930", 4),
        ("cepim", "cepim", "20260930", 3),
        ("cnep", "cnep", "20260930", 1),
        ("leniency", "acordos-leniencia", "20260930", 4),
        ("pep", "pep", "202609", 4),
    ],
)
def test_the_portal_is_asked_for_the_newest_date_on_its_page(
    publisher, fetched, name, slug, stamp, rows
):
    [(file_name, content)] = SOURCES[name](demo_cast()).items()
    offers = [("09", stamp[6:]), ("08", stamp[6:])]
    script = "".join(
        f'arquivos.push({{"ano" : "2026", "mes" : "{month}", "dia" : "{day}", "origem" : "X"}});'
        for month, day in offers
    )
    page, stored = f"/download-de-dados/{slug}", f"/saida/{slug}/{file_name}"
    publisher.routes[page] = Reply(f"<html><script>{script}</script></html>")
    publisher.routes[f"{page}/{stamp}"] = Reply(status=302, headers={"Location": stored})
    publisher.routes[stored] = content

    release = fetched(name)

    assert f"{release.day:%Y%m%d}".startswith(stamp)
    assert release.total_rows == rows


@pytest.mark.parametrize(
    ("name", "path", "rows"),
    [
        ("ofac_non_sdn", "/api/PublicationPreview/exports/{file}", 6),
        ("para_ldi", "/ldi/regioesdesmatamento/downloadcsvareasfile", 3),
        ("uk", "/docs/{file}", 5),
        ("world_bank", "/dvsvc/v1.0/json/APPLICATION/ADOBE_EXPRNCE_MGR/FIRM/SANCTIONED_FIRM", 2),
    ],
)
def test_a_list_is_fetched_as_its_sample(publisher, fetched, monkeypatch, name, path, rows):
    monkeypatch.setenv("WORLD_BANK_API_KEY", "open-sesame")
    for file in find_samples(PROJECT)[name].iterdir():
        publisher.routes[path.format(file=file.name)] = file.read_bytes()
    assert fetched(name).total_rows == rows


def test_icmbios_layer_is_refused_unless_every_feature_came(publisher, fetched):
    layer = as_geojson(find_samples(PROJECT)["icmbio_embargoes"] / "embargos_icmbio.csv")

    def serve(count):
        publisher.routes["/geoserver/ICMBio/ows"] = lambda asked: Reply(
            f'<r numberMatched="{count}"/>'
            if "resultType" in asked.query
            else b'{"features": []}'
            if "CQL_FILTER" in asked.query
            else layer
        )

    serve(5)
    with pytest.raises(PorteiraError, match="sent 4 of 5 features"):
        fetched("icmbio_embargoes")
    serve(4)
    assert fetched("icmbio_embargoes").total_rows == 4


def test_mato_grosso_is_asked_for_each_layer_with_the_users_key(
    publisher, fetched, monkeypatch, tmp_path
):
    monkeypatch.setenv("SEMA_MT_API_KEY", "open-sesame")
    layers = {
        f"Geoportal:{file.stem}": as_zipped_shapefile(file, tmp_path / "served").read_bytes()
        for file in find_samples(PROJECT)["sema_mt_embargoes"].iterdir()
    }
    publisher.routes["/geoserver/wfs"] = lambda asked: Reply(layers[asked.query["typeName"]])
    assert sorted(fetched("sema_mt_embargoes").rows.values()) == [1, 1, 2, 2]
    assert {asked.query["authkey"] for asked in publisher.asked} == {"open-sesame"}


def test_every_source_that_builds_the_lists_is_in_them(sources, demo_home):
    declared = [(name,) for name, source in sources.items() if source.list]
    assert demo_home.rows("select list from lists.coverage where is_loaded order by 1") == declared
