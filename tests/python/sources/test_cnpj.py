"""Three monthly releases, loaded out of order, with the faults that real ones have."""

import csv
import io
import re
from datetime import date
from decimal import Decimal

import pytest

from porteira.builds.dbt import build
from porteira.sample.world import UNLISTED_FARM
from porteira.sources.declarations.catalog import find_sources
from porteira.sources.steps import Job, accept_unchecked
from support.declared import write, zipped
from support.home import PROJECT, Home

pytestmark = pytest.mark.xdist_group("cnpj")

[CNPJ] = find_sources(PROJECT, ["cnpj"])
COLUMNS = {
    table.name.removeprefix("cnpj_"): [c for c in table.columns if c not in table.optional_columns]
    for table in CNPJ.tables
}
ENTRIES = {
    "companies": "EMPRECSV",
    "establishments": "ESTABELE",
    "partners": "SOCIOCSV",
    "simples": "SIMPLES",
    "municipalities": "MUNICCSV",
    "legal_natures": "NATJUCSV",
    "countries": "PAISCSV",
    "roles": "QUALSCSV",
    "status_reasons": "MOTICSV",
}
AWKWARD = 'A;B\n"C" LOTE 5\\'


def office(cnpj, kind="1", **fields):
    keys = {"cnpj_basico": cnpj[:8], "cnpj_ordem": cnpj[8:12], "cnpj_dv": cnpj[12:]}
    usual = {"identificador_matriz_filial": kind, "situacao_cadastral": "02"}
    return [(keys | usual | fields).get(column, "") for column in COLUMNS["establishments"]]


def person(name, role="49", age="5"):
    return [
        "11111111",
        "2",
        name,
        "***123456**",
        role,
        "20200102",
        "",
        "***000000**",
        "",
        "00",
        age,
    ]


def parent(document):
    return ["11111111", "1", "BANCO", document, "22", "20200102", "", "***000000**", "", "00", "0"]


def near_empty(root):
    return [root, "", "0000", "00", "0,00", "", ""]


def full(root, name):
    return [root, name, "2062", "49", "1234,50", "03", ""]


TABLES = {
    "companies": [
        *[full("00000000", "BANCO")] * 2,
        near_empty("11111111"),
        full("11111111", "AÇÚCAR\x8f LTDA"),
        full("22222222", "B"),
        near_empty("22222222"),
    ],
    "establishments": [
        office("00000000000191", "2", data_inicio_atividade="0", complemento="SALA\x00 1"),
        office("00000000E08G12", "2", data_inicio_atividade="00000000", complemento="\x00"),
        office(
            "11111111000272",
            data_inicio_atividade="19990405",
            complemento=AWKWARD,
            logradouro="  DAS FLORES ",
            cep="1310100",
            municipio="0583",
            uf="PA",
            motivo_situacao_cadastral="01",
        ),
        office("11111111000191", "2", data_inicio_atividade="20210230", pais="249", uf="EX"),
        office("11111111000353", "2", data_inicio_atividade="2021011", pais="150"),
        office("99999999000191", data_inicio_atividade="29250101", motivo_situacao_cadastral="32"),
    ],
    "simples": [["11111111", "S", "20180101", "00000000", "N", "00000000", "00000000"]],
    "municipalities": [["0583", "REDENCAO"]],
    "legal_natures": [["2062", "Sociedade Empresária Limitada"]],
    "countries": [["249", "ESTADOS UNIDOS"]],
    "roles": [["22", "Sócio"], ["49", "Sócio-Administrador"]],
    "status_reasons": [["01", "EXTINCAO"]],
}
PARTNERS = {
    "D60711": [parent("00000000000191"), person("FICA"), person("SAI"), person("VOLTA")],
    "D60808": [parent("00000000"), person("FICA"), person("SAI"), person("MUDA")],
    "D60912": [
        parent("00000000"),
        *[person("FICA", age="6")] * 2,
        person("VOLTA"),
        person("MUDA", role="36"),
    ],
}


def release(folder, stamp, **replaced):
    def text(rows):
        lines = (";".join('"' + value.replace('"', '""') + '"' for value in row) for row in rows)
        return "".join(f"{line}\n" for line in lines).encode("latin-1")

    tables = TABLES | {"partners": PARTNERS[stamp]} | replaced
    return write(
        folder / stamp,
        {
            f"{name}.zip": zipped({f"K3241.{stamp}.{ENTRIES[name]}": text(rows)})
            for name, rows in tables.items()
        },
    )


@pytest.fixture(scope="module")
def registry(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cnpj")
    home = Home.create(folder / "home")
    for stamp in ("D60912", "D60711"):
        accept_unchecked(home.path, Job(CNPJ, release(folder, stamp)))
    (folder / "log").write_text(home.run("run", "cnpj", "--from", release(folder, "D60808")).stderr)
    return home


def test_a_root_given_twice_is_one_company_with_its_full_row(registry):
    assert registry.rows(
        "select cnpj_root, name, legal_nature, share_capital, size "
        "from companies.companies order by 1"
    ) == [
        (root, name, "Sociedade Empresária Limitada", Decimal("1234.50"), "small")
        for root, name in [
            ("00000000", "BANCO"),
            ("11111111", "AÇÚCAR\x8f LTDA"),
            ("22222222", "B"),
        ]
    ]


def test_a_company_has_its_real_head_office_or_none(registry):
    assert registry.rows(
        "select cnpj, status, state, geocode, is_in_simples from companies.companies "
        "order by cnpj_root"
    ) == [(None,) * 5, ("11111111000272", "active", "PA", "1506138", True), (None,) * 5]


def test_odd_cnpjs_and_values_are_kept_and_impossible_dates_are_null(registry):
    assert registry.rows(
        "select cnpj, opened_on, complement, street, postal_code from companies.establishments "
        "order by 1"
    ) == [
        ("00000000000191", None, "SALA 1", None, None),
        ("00000000E08G12", None, None, None, None),
        ("11111111000191", None, None, None, None),
        ("11111111000272", date(1999, 4, 5), AWKWARD, "DAS FLORES", "01310100"),
        ("11111111000353", None, None, None, None),
        ("99999999000191", None, None, None, None),
    ]


def test_an_awkward_value_is_intact_in_an_export(registry):
    query = "select complement from companies.establishments where cnpj = '11111111000272'"
    exported = registry.run("sql", query, "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(exported))) == [["complement"], [AWKWARD]]


def test_a_code_that_its_table_lacks_stays_with_no_label_and_one_warning(registry):
    assert registry.rows(
        "select status_reason_code, status_reason from companies.establishments "
        "union select country_code, country from companies.establishments "
        "union select role_code, role from companies.partners order by 1"
    ) == [
        ("01", "EXTINCAO"),
        ("150", None),
        ("22", "Sócio"),
        ("249", "ESTADOS UNIDOS"),
        ("32", None),
        ("36", None),
        ("49", "Sócio-Administrador"),
        (None, None),
    ]
    assert (registry.path.parent / "log").read_text().count("Warning:") == 1


def test_every_row_is_accounted_for(registry):
    counted = registry.rows(
        "select trim(table_name || ' ' || measure || ' ' || detail), amount "
        "from companies.registry_quality"
    )
    assert dict(counted) == {
        "companies rows_in": 6,
        "companies rows_out": 3,
        "companies duplicates": 3,
        "companies no_head_office": 2,
        "establishments rows_in": 6,
        "establishments rows_out": 6,
        "establishments duplicates": 0,
        "establishments orphans": 1,
        "establishments unknown_code country_code 150": 1,
        "establishments unknown_code status_reason_code 32": 1,
        "partners rows_in": 5,
        "partners rows_out": 4,
        "partners duplicates": 1,
        "partners unknown_code role_code 36": 1,
        "simples rows_in": 1,
        "simples rows_out": 1,
        "simples duplicates": 0,
    }


@pytest.mark.parametrize(
    ("day", "partners"),
    [
        ("2026-07-10", ""),
        ("2026-07-11", "BANCO FICA SAI VOLTA"),
        ("2026-08-07", "BANCO FICA SAI VOLTA"),
        ("2026-08-08", "BANCO FICA MUDA SAI"),
        ("2026-09-12", "BANCO FICA MUDA VOLTA"),
    ],
)
def test_the_partners_on_any_day_are_known(registry, day, partners):
    assert registry.rows(
        "select partner_name from companies.partner_history "
        "where valid_from <= $day and (valid_to is null or $day < valid_to) order by 1",
        {"day": date.fromisoformat(day)},
    ) == [(name,) for name in partners.split()]


def test_only_the_newest_partners_are_current(registry):
    assert registry.rows(
        "select partner_name, age_band, representative_document, load_version[:10] "
        "from companies.partners order by 1"
    ) == [
        (name, age, None, "2026-09-12")
        for name, age in [("BANCO", None), ("FICA", "51-60"), ("MUDA", "41-50"), ("VOLTA", "41-50")]
    ]


def test_a_company_partner_is_the_same_by_its_cnpj_and_by_its_root(registry):
    assert registry.rows(
        "select partner_cnpj_root, valid_from, valid_to from companies.partner_history "
        "where partner_kind = 'company'"
    ) == [("00000000", date(2026, 7, 11), None)]


def test_a_release_with_broken_keys_or_dates_is_not_accepted(registry, tmp_path):
    home = registry.copy_to(tmp_path / "home")
    broken = release(
        tmp_path,
        "D60912",
        companies=[full("SEM RAIZ?", "X")],
        establishments=[office("1111111100027X")] + [office("11111111000272")] * 200,
        partners=[[value.replace("20200102", "07/20/2026") for value in person("X")]] * 3,
    )
    failure = home.run("run", "cnpj", "--from", broken, fails=True).stderr
    assert set(re.findall(r"cnpj_(\w+): Got", failure)) == {
        "company_roots_have_8_characters",
        "establishments_have_a_whole_cnpj",
        "establishments_seldom_repeat",
        "entry_dates_are_readable",
    }
    for query in ("from raw.landings order by all", "from audit.builds order by all"):
        assert home.rows(query) == registry.rows(query)


def test_exports_with_a_header_give_what_receitas_files_do(registry, tmp_path):
    exports = {
        "br_me_cnpj_empresas.csv": "ano,mes,data,cnpj_basico,razao_social,natureza_juridica,"
        "qualificacao_responsavel,capital_social,porte,ente_federativo\n"
        "2026,10,2026-10-10,11111111,AÇÚCAR\x8f LTDA,2062,49,1234.5,3,\n",
        "estabelecimentos.csv": "data_referencia,cnpj,cnpj_basico,cnpj_ordem,cnpj_dv,"
        "identificador_matriz_filial,nome_fantasia,situacao_cadastral,data_situacao_cadastral,"
        "motivo_situacao_cadastral,nome_cidade_exterior,id_pais,data_inicio_atividade,"
        "cnae_fiscal_principal,cnae_fiscal_secundaria,sigla_uf,id_municipio,id_municipio_rf,"
        "tipo_logradouro,logradouro,numero,complemento,bairro,cep,ddd_1,telefone_1,ddd_2,"
        "telefone_2,ddd_fax,fax,email,situacao_especial,data_situacao_especial\n"
        "2026-10-10,11111111000272,11111111,0002,72,1,,2,,1,,,1999-04-05,,,PA,1506138,583,"
        ',DAS FLORES,,"A;B\n""C"" LOTE 5\\",,01310100,,,,,,,,,\n',
        # As a spreadsheet saves it, with the leading zeros gone.
        "Sócios.csv": "CNPJ Básico;Tipo;Nome;Documento;Qualificação;Data entrada sociedade;ID país;"
        "CPF representante legal;Nome representante legal;Qualificação representante legal;"
        "Faixa etária\r\n"
        "11.111.111;2;FICA;***.123.456-**;49;02/01/2020;;***000000**;;0;6\r\n",
        "simples.csv": "cnpj_basico,opcao_simples,data_opcao_simples,data_exclusao_simples,"
        "opcao_mei,data_opcao_mei,data_exclusao_mei\n11111111,1,2018-01-01,,0,,\n",
    }
    home = registry.copy_to(tmp_path / "home")
    accept_unchecked(home.path, Job(CNPJ, write(tmp_path / "exports", exports)))
    build(home.settings, "file:companies.sql", "establishments", "partner_history", "partners")
    for table, row in [
        ("companies", "cnpj_root = '11111111'"),
        ("establishments", "cnpj = '11111111000272'"),
        ("partners", "partner_name = 'FICA'"),
    ]:
        query = f"select * exclude (release_date, load_version) from companies.{table}"
        assert home.records(query) == registry.records(f"{query} where {row}")
        assert home.rows(f"select release_date from companies.{table}") == [(date(2026, 10, 10),)]


def test_receitas_share_is_fetched_and_landed_as_declared(home, publisher, tmp_path):
    write(tmp_path / "share" / "2026-07", {"Empresas0.zip": "an older release"})
    release(tmp_path / "share", "D60808").rename(tmp_path / "share" / "2026-08")
    publisher.share("/public.php/webdav/", tmp_path / "share", user="YggdBLfdninEJX9")
    home.run("fetch", "cnpj", "--param", f"base_url={publisher.url}")
    assert "release 2026-08-08, with 23 rows" in home.run("land", "cnpj").stdout


def test_the_demos_registry_joins_to_its_permits(demo_home):
    assert demo_home.rows(
        """
        select companies.name, partners.partner_name
        from companies.companies join companies.partners using (cnpj_root)
        where cnpj in (select origin_tax_number from gtas.gtas_consolidated_2026_09)
            and cnpj = $farm
        """,
        {"farm": UNLISTED_FARM.tax_number},
    ) == [("AGROPECUARIA IMAGINARIA LTDA", "PARTICIPACOES HIPOTETICAS LTDA")]
    assert (
        demo_home.rows(
            "select measure from companies.registry_quality "
            "where amount > 0 and measure not like 'rows%'"
        )
        == []
    )
