"""CVM's and the SIF register's tables, on the demo's invented files."""

from decimal import Decimal

from porteira.sample.world import DEMO_WORLD, PLANT
from support.lists import select


def test_a_company_has_one_row_for_each_registration_with_its_markets(demo_home):
    columns = "cvm_code, cnpj_root, is_active, markets, published_rows"
    assert select(demo_home, columns, "securities.public_companies") == [
        ("90001", "ZZLISTED", False, [], 1),
        ("90002", "ZZLISTED", True, ["BALCÃO ORGANIZADO", "BOLSA"], 2),
    ]


def test_an_unquoted_value_that_starts_with_a_quote_is_intact(demo_home):
    addresses = select(demo_home, "distinct address", "securities.public_companies")
    assert addresses == [('"A" FRENTE, Rua Inventada',)]


def test_the_new_register_speaks_for_a_fund_that_is_in_both(demo_home):
    columns = "register, is_latest, administrator_cnpj_root, manager_document_kind, net_assets"
    debt = Decimal("-26577464.08")
    assert select(demo_home, columns, "securities.funds", "cnpj_root = 'ZZFUNDO1'") == [
        ("class", False, "ZZADMIN1", "cnpj", debt),
        ("class", False, "ZZADMIN1", "cpf", debt),
        ("fund", True, "ZZADMIN1", "cnpj", debt),
        ("fund", True, "ZZADMIN1", "cpf", debt),
        ("legacy", False, "ZZOBRAS1", None, Decimal("6916920.11")),
    ]


def test_only_a_convicted_defendant_is_adverse(demo_home):
    joined = "securities.defendants as d join securities.proceedings using (nup)"
    assert select(demo_home, "d.status, outcome, is_adverse, opened_on", joined) == [
        ("Absolvição da pena de multa", "acquitted", False, "2024-02-05"),
        ("Aguardando julgamento", "other", False, "2024-02-05"),
        ("Condenação - multa", "convicted", True, "2024-02-05"),
        ("Extinção de punibilidade", "extinguished", False, "2024-02-05"),
        ("Termo de Compromisso aceito", "settled", False, "2024-02-05"),
    ]


def test_a_plant_has_one_row_whatever_its_categories_and_events(demo_home):
    columns = "cnpj, geocode, categories, published_rows"
    assert select(demo_home, columns, "companies.slaughterhouses", "sif_number = '9000'") == [
        (
            PLANT.tax_number,
            PLANT.geocode,
            ["CARNE: ABATEDOURO FRIGORÍFICO - BOVINOS", "CARNE: UNIDADE DE BENEFICIAMENTO"],
            4,
        )
    ]


def test_a_dairy_is_in_the_register_but_does_not_slaughter(demo_home):
    counts = demo_home.rows(
        "select slaughters, count(*) from companies.slaughterhouses group by 1 order by 1"
    )
    assert counts == [(False, 1), (True, DEMO_WORLD.plants)]
