"""Tables of permits are mapped by the seed of layouts. All the rows here are invented."""

import csv
import io
import json
import re
from datetime import date, datetime

import duckdb
import pytest

from porteira.builds.dbt import artifacts_folder, build
from porteira.builds.project import copy_project
from porteira.core.settings import Settings
from porteira.permits.landing.gta import LandingOptions, land_vintage
from porteira.warehouse.duck import CATALOG
from porteira.warehouse.file_views import all_file_views, create_views
from support.home import PROJECT, Home
from support.permit_files import write_files
from support.workbooks import workbook_bytes

CPF, CNPJ, CAR = "01234567890", "11222333000181", "PA-1508407-" + "AB" * 16
PUBLIC = {
    "finalidade": "ABATE",
    "data_emissao": datetime(2026, 5, 3),
    "gta_numero": "PA000100O",
    "total_animais": 22,
    "situacao_gta": "BAIXADA",
    "origem_codigo_estabelecimento": 15084070001,
    "origem_estado_nome": "PA",
    "origem_cidade_nome": "XINGUARA",
    "origem_cidade_id": 1508407,
    "destinatario_codigo_estabelecimento": 1500000048,
    "destinatario_estado_nome": "PA",
    "destinatario_cidade_nome": "MARABÁ",
    "taxonomia": "BOVINO",
    "BOVINO, MACHO, ACIMA DE 36 MESES": 20,
    "BOVINO, FÊMEA, 13 A 24 MESES": 2,
    "GALINHA, ADULTO": 0,
}
STRATA = [("BOVINO FEMEA 13 A 24 MESES", 2), ("BOVINO MACHO ACIMA DE 36 MESES", 20)]
INTERNAL = PUBLIC | {
    "gta_numero": "PA000200O",
    "origem_identificacao": int(CPF),
    "origem_codigo_car": CAR,
    "destinatario_identificacao": int(CNPJ),
}
OF_2024 = {
    "gta": 300,
    "Data Emissão da GTA": "03/05/2024",
    "Nome Municipio Origem": "Xinguara",
    "CNPJ/CPF Produtor Origem": "012.345.678-90",
    "Nome Municipio Destino": "Marabá",
    "UF Destino": 15,
    "NomeFinalidade": "Abate",
    "DescEspAnimal": "Bovino",
    "Bovinos Machos acima 36": 20,
    "Bovinos Femeas 13 a 24": 2,
    "Total Bovinos Machos": 20,
    "Total Bovinos": 22,
}
OF_2010 = {
    "Número da GTA": 400,
    "Data de emissão da GTA": "03/05/2018",
    "Nome do município de origem": "Xinguara",
    "nome do município destino": "Marabá",
    "UF destino": "PA",
    "Finalidade do transporte": "Abate",
    "Espécie": "Bovino",
    "Nº de bovinos machos com mais de 36 meses": 20,
    "N° de bovinos fêmeas de 13 a 24 meses": 2,
    "Total de Bovinos": 22,
}
IAGRO = {
    "Número": 500,
    "": None,
    "Série": "Q ",
    "Data Emissão": datetime(2026, 7, 20, 23, 32, 35),
    "Unidade IAGRO": "BONITO",
    "Município Origem": "BONITO",
    "UF Destino": "MS",
    "Município Destino": "DOURADOS",
    "Espécie": "BOVINO",
    "Finalidade": "ABATE",
    "FÊMEA 13 A 24 MESES": 2,
    "MACHO ACIMA DE 36 MESES": 20,
}
# A state that the project does not ship. Its seed rows are those that the docs show.
GOIAS = """Guia;Emissão;Situação;Animal;Motivo;Saída;Chegada;UF Chegada;Sexo;Idade;Cabeças
B-600;03/05/2026;Emitida;Bovino;Abate;Jataí;Mineiros;GO;F;13 a 24 meses;2
B-600;03/05/2026;Emitida;Bovino;Abate;Jataí;Mineiros;GO;M;acima de 36 meses;20
"""
SPELLINGS = {
    "15073000123.0": "15073000123",
    "15.000.123.000": "15000123000",
    "15,000,123,456.00": "15000123456",
    "15\u00a0000\u00a0123\u00a0456": "15000123456",
    "1,5073000123E+10": "15073000123",
    "1,5073E+10": None,
    "150730000000000": None,
    "15.0730": "15.0730",
    "01507300": "01507300",
    "NA": None,
}


def as_csv(row, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([row, row.values()])
    return text.getvalue()


def as_workbook(row, title=()):
    return workbook_bytes({"GTAs": [*title, list(row), list(row.values())]})


def good_files():
    resaved = dict(reversed(PUBLIC.items())) | {"data_emissao": "03/05/2026"}
    twice = [[*INTERNAL, "data_emissao"], [*INTERNAL.values(), datetime(2026, 5, 3, 9)]]
    codes = "".join(f"PA;A;{n};{code};{CNPJ},00\n" for n, code in enumerate(SPELLINGS, start=1))
    sound = "".join(f"PA;B;{n};15000000001;\n" for n in range(200))
    return {
        "public.xlsx": as_workbook(PUBLIC),
        "resaved.csv": (
            "GTAs de maio\n\n" + as_csv(resaved | {"gta_numero": "PA101O"}, ";")
        ).encode("cp1252"),
        "internal.xlsx": workbook_bytes({"2026": twice}),
        "2024.xlsx": as_workbook(OF_2024),
        "2018.csv": as_csv(OF_2010, ";").encode("latin-1"),
        "iagro.xlsx": as_workbook(IAGRO, title=[["Relatório"], [], ["Espécie: BOVINO"]]),
        "goias.csv": GOIAS.encode(),
        "codes.csv": f"uf;serie;num;codigoOrigem;dest_id\n{codes}{sound}".encode(),
        "api.json": b'[{"uf": "PA", "serie": "C", "num": 1, "codigoOrigem": "1.000"}]',
    }


@pytest.fixture(scope="module")
def built(build_once):
    def fill(folder):
        copy_project(folder / "project")
        page = (PROJECT / "docs/reference/state-exports.md").read_text(encoding="utf-8")
        with (folder / "project/seeds/gta/gta_layouts.csv").open("a", encoding="utf-8") as seed:
            seed.writelines(re.findall(r"(?m)^go_agrodefesa,.*\n", page))
        settings = Settings(folder / "home", folder / "project")
        land_vintage(settings, "2026_09", [write_files(folder / "in", good_files())])
        old = b'id,animals\nPAQ1,"[{""DESCRIPTION"":""BOVINO"",""AMOUNT_SENT"":2}]"\n'
        land_vintage(settings, "historical", [write_files(folder / "old", {"old.csv": old})])
        build(settings, "+clean_gtas_2026_09", "+clean_gtas_historical")

    return Home(build_once("state_exports", fill) / "home")


def permit(home, permit_id):
    [found] = home.records("from gtas.clean_gtas_2026_09 where id = ?", [permit_id])
    return found


@pytest.mark.parametrize(
    ("permit_id", "day", "origin", "destination", "agency"),
    [
        ("PA-O-100", date(2026, 5, 3), "1508407", "1504208", "ADEPARA"),
        ("PA-O-200", date(2026, 5, 3), "1508407", "1504208", "ADEPARA"),
        ("PA--300", date(2024, 5, 3), "1508407", "1504208", "ADEPARA"),
        ("PA--400", date(2018, 5, 3), "1508407", "1504208", "ADEPARA"),
        ("MS-Q-500", date(2026, 7, 20), "5002209", "5003702", "IAGRO"),
        pytest.param("GO-B-600", date(2026, 5, 3), "5211909", "5213103", "AGRODEFESA", id="added"),
    ],
)
def test_each_layout_gives_its_permit(built, permit_id, day, origin, destination, agency):
    found = permit(built, permit_id)
    assert (found["transport_date"], found["gta_source"]) == (day, agency)
    assert (found["origin_geocode"], found["destination_geocode"]) == (origin, destination)
    assert (found["species"], found["num_animals"], found["final_movement"]) == ("BOVINO", 22, True)
    assert sorted((a["description"], a["amount_sent"]) for a in found["animals"]) == STRATA


def test_ids_in_number_cells_are_whole(built):
    found = permit(built, "PA-O-200")
    assert (found["origin_tax_number"], found["destination_tax_number"]) == (CPF, CNPJ)
    assert (found["origin_code"], found["destination_code"]) == ("15084070001", "1500000048")
    assert (found["origin_car_code"], found["info_status"]) == (CAR, "VALID")


def test_a_file_saved_anew_gives_the_same_permit(built):
    elsewhere = {"id": "PA-O-101", "source_file": "resaved.csv"}
    assert permit(built, "PA-O-101") == permit(built, "PA-O-100") | elsewhere


def test_a_code_that_passed_through_a_spreadsheet_is_itself_or_unknown(built):
    found = [permit(built, f"PA-A-{n}") for n in range(1, len(SPELLINGS) + 1)]
    assert [each["origin_code"] for each in found] == list(SPELLINGS.values())
    assert {each["destination_tax_number"] for each in found} == {CNPJ}
    reported = "select count(*) from gtas.parsed_gtas_2026_09 where ? in unread_keys"
    assert built.rows(reported, ["codigoOrigem (rounded)"]) == [(2,)]


def test_a_json_record_is_no_spreadsheet(built):
    found = permit(built, "PA-C-1")
    assert (found["origin_code"], found["gta_source"]) == ("1.000", "API 2026")


def test_a_historical_csv_keeps_its_list_of_animals(built):
    assert built.rows("select id, num_animals from gtas.clean_gtas_historical") == [("PA-Q-1", 2)]


def compiled_sql(built):
    [model] = (artifacts_folder(built.settings) / "compiled").rglob("parsed_gtas_2026_09.sql")
    return model.read_text(encoding="utf-8")


def parse(built, tmp_path, name, content):
    """Land one file in place of the others, and run the parsed model's SQL as dbt compiled it."""
    home = built.copy_to(tmp_path / "home")
    folder = write_files(tmp_path / "in", {name: content.encode()})
    land_vintage(home.settings, "2026_09", [folder], LandingOptions(fresh=True))
    with duckdb.connect(home.settings.warehouse_file) as connection:
        create_views(connection, CATALOG, all_file_views(home.path))
        return connection.sql(compiled_sql(built)).to_arrow_table().to_pylist()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("num,dataEmissao\n1,3/4/2026\n2,7/20/2026\n", "`dataEmissao` holds"),
        ("num,dataEmissao\n1,3/4/2026\n2,11/12/2026\n", "3/4/2026; no date shows"),
        ("num,dataEmissao\n1,46223\n", "holds 46223; write the dates"),
        ("num,dataEmissao\n1,20/jul/26\n", "day/month/year"),
        ("num;dest_id\n1;1,14448E+13\n", "holds 1,14448E+13; a spreadsheet"),
        ("num,situacao_gta\n1,X\n", "its status would go unread"),
        ("num,fase\n1,Cancelada\n2,\n3,\n", "its status would go unread"),
        ("num,machos 0 a 4\n1,30\n", "its animals would go unread"),
        ("num,bicho\n1,Galinha\n", "its species would go unread"),
        ("num,origem_mun,para\n1,Xinguara,Marabá\n", "its destination would go unread"),
    ],
)
def test_a_file_that_would_be_misread_stops_the_build(built, tmp_path, content, message):
    with pytest.raises(duckdb.Error, match=rf"a\.csv: .*{re.escape(message)}"):
        parse(built, tmp_path, "a.csv", content)


@pytest.mark.parametrize(
    "rows",
    [
        "1,20/07/26 14:03,x\n2,2026-07-20,x\n" * 30 + "3,7/20/2026,x\n",
        "1,3/4/2026,x\n2,20/7/2026,x\n",
        "1,03/04/2026,x\n2,11/12/2026,x\n",
    ],
)
def test_a_few_slips_and_an_extra_column_do_not(built, tmp_path, rows):
    parsed = parse(built, tmp_path, "a.csv", f"num,dataEmissao,obs\n{rows}")
    assert sum(each["copies"] for each in parsed) == rows.count("\n")
    assert parsed[0]["unread_keys"] == ["obs"]


def test_a_csv_that_the_first_release_landed_as_objects_still_builds(built):
    record = {"uf": "PA", "serie": "NA", "num": "007", "codigoOrigem": "15", "status": None}
    stored = (
        f"(select 1 as record_key, '{json.dumps(record)}' as record, 'x'::blob as content_hash, "
        "'old.csv' as source_path, now() as source_modified_at)"
    )
    [parsed] = built.records(re.sub(r'\S+"gtas_2026_09"', stored, compiled_sql(built)))
    assert (parsed["id"], parsed["origin_code"]) == ("PA-NA-7", "15")


def test_the_demo_has_a_states_export(demo_home):
    assert demo_home.rows(
        "select count(*), count(origin_geocode), countif(info_status = 'CANCELLED'), "
        "countif(species = 'GALINHA') from gtas.gtas_consolidated_2026_09 "
        "where gta_source = 'ADEPARA'"
    ) == [(60, 60, 3, 6)]
