"""What each list's published rows come to mean, on the demo's invented files."""

from decimal import Decimal

import pytest

from porteira.builds.dbt import artifacts_folder
from porteira.sample.lists.cast import CONTRACTOR, SANCTIONED_OWNER
from porteira.sample.world import EMBARGOED_FARM, UNLISTED_FARM
from support.lists import demo_cast, select

DATES = "starts_on, ends_on, in_force_from, in_force_until, has_unknown_dates"
RELEASE = "2026-09-30"


@pytest.fixture
def entries(demo_home):
    def of(name, columns, condition="true"):
        return select(demo_home, columns, "lists.entries", f"list = '{name}' and {condition}")

    return of


def test_every_published_row_is_an_entry_or_a_counted_duplicate(demo_home):
    assert select(
        demo_home, "list, entries, adverse_entries, duplicate_rows", "lists.coverage"
    ) == [
        ("bcb", 8, 6, 0),
        ("ceaf", 1, 1, 0),
        ("ceis", 4, 4, 0),
        ("cepim", 2, 2, 1),
        ("cnep", 1, 1, 0),
        ("eu", 2, 2, 0),
        ("forced_labour", 6, 6, 0),
        ("ibama_embargoes", 9, 8, 0),
        ("icmbio_embargoes", 3, 3, 0),
        ("leniency", 2, 2, 0),
        ("ofac", 4, 4, 0),
        ("ofac_non_sdn", 2, 2, 0),
        ("para_ldi", 4, 4, 0),
        ("pep", 4, 0, 0),
        ("sema_mt_embargoes", 4, 4, 0),
        ("tcu", 4, 4, 0),
        ("uk", 3, 3, 0),
        ("un", 2, 2, 0),
        ("world_bank", 2, 2, 0),
    ]


def test_the_planted_farm_is_embargoed_where_it_lies_and_its_buyer_is_on_no_list(demo_home):
    planted = f"document in ('{EMBARGOED_FARM.tax_number}', '{UNLISTED_FARM.tax_number}')"
    columns = "list, document, geocode, in_force_from, in_force_until, area_hectares, latitude"
    assert select(demo_home, columns, "lists.entries", planted) == [
        ("ibama_embargoes", "12345678909", "1507300", "2012-06-15", None, 71.999, -6.6447)
    ]


@pytest.mark.parametrize(
    ("entry_id", "expected"),
    [
        (
            "1900001",
            ("lifted", True, "2016-03-01", "2021-08-20", "2016-03-01", "2021-08-20", False),
        ),
        ("1900002", ("cancelled", False, "2017-05-10", None, "2017-05-10", None, False)),
        ("1900003", ("lifted", True, "2018-07-04", "2025-01-23", "2018-07-04", "2018-07-04", True)),
        ("INV00005", ("active", True, "2026-09-21", None, "2026-09-21", None, False)),
    ],
    ids=["lifted", "cancelled", "lifted with no date", "no sequence number"],
)
def test_an_embargo_is_in_force_only_on_the_days_that_are_known(entries, entry_id, expected):
    found = entries("ibama_embargoes", f"status, is_adverse, {DATES}", f"entry_id = '{entry_id}'")
    assert found == [expected]


def test_two_embargoes_with_one_notice_number_stay_two(entries):
    found = entries("ibama_embargoes", "entry_id, starts_on", "entry_id in ('1900006', '1900007')")
    assert found == [("1900006", "2020-02-11"), ("1900007", "2023-10-02")]


def test_separators_quotes_and_line_breaks_inside_a_value_survive(entries):
    assert entries("ibama_embargoes", "distinct description") == [
        ('Fica embargada a área; ver "polígono".\nDados inventados \\',)
    ]
    assert entries("cnep", "description, fine") == [
        ('LEI INVENTADA - ART. 1º;;ART. 2º \N{EN DASH} "EXEMPLO"\r\nFIM', Decimal("517662.90"))
    ]


def test_an_employer_has_a_row_for_each_period_on_the_list(entries):
    farm = demo_cast().person_farms[12]
    condition = f"document = '{farm.tax_number}'"
    assert entries("forced_labour", "starts_on, ends_on, geocode", condition) == [
        ("2024-04-05", "2024-05-10", farm.geocode),
        ("2025-04-09", None, farm.geocode),
    ]
    assert len(entries("forced_labour", "distinct entry_id", condition)) == 1


def test_inspections_that_differ_in_one_value_are_not_duplicates(entries):
    assert entries("forced_labour", "description", "document_kind = 'cnpj'") == [
        ("Inspected in 2023; Workers: 12; CNAE 0151-2/01",),
        ("Inspected in 2023; Workers: 3; CNAE 0151-2/01",),
    ]


def test_a_footnote_mark_is_no_part_of_a_name(entries):
    assert entries("forced_labour", "name, description", "starts_on = '2025-11-04'") == [
        (demo_cast().person_farms[19].name.upper(), "Footnote (*1)")
    ]


def test_an_expired_sanction_stays_adverse_and_has_its_end(entries):
    assert entries("ceis", "is_adverse, ends_on", "entry_id = '900002'") == [(True, "2017-03-20")]


def test_a_foreign_number_is_not_padded_into_someones_cpf(entries):
    assert entries("ceis", "document, document_kind, cnpj_root", "entry_id != '900002'") == [
        ("1234552", "other", None),
        (SANCTIONED_OWNER.tax_number, "cpf", None),
        (CONTRACTOR.tax_number, "cnpj", "ZZOBRAS1"),
    ]


def test_a_politician_is_exposed_until_the_grace_period_ends(entries):
    columns = "document, document_kind, category, starts_on, ends_on"
    assert entries("pep", columns, "name like 'SICRANA%'") == [
        ("***444777**", "masked_cpf", "PREFEITO", "2025-01-01", None),
        ("***444777**", "masked_cpf", "VEREADOR", "2017-01-01", "2025-12-31"),
    ]


def test_the_appeal_decides_a_central_bank_penalty(entries):
    columns = "case_number, is_adverse, fine, starts_on, ends_on"
    assert entries("bcb", columns, "status is not null") == [
        ("90001", True, Decimal("25000.00"), "2016-05-30", "2016-05-30"),
        ("90002", False, None, "2016-05-30", None),
        ("90003", False, None, "2019-11-22", None),
        ("90004", True, Decimal("50000.50"), "2020-05-15", None),
        ("90005", True, None, "2024-04-27", "2027-04-27"),
    ]


def test_a_consolidated_term_ends_with_the_persons_other_term(entries):
    assert entries("bcb", "case_number, category, ends_on", "status is null") == [
        ("90005", "INABILITAÇÃO", "2030-05-20"),
        ("90006", "INABILITAÇÃO", "2030-05-20"),
        ("90007", "PROIBIÇÃO", "2028-03-10"),
    ]


def test_a_court_ruling_runs_from_the_day_it_became_final(entries):
    assert entries("tcu", "category, starts_on, ends_on, geocode") == [
        ("Contas julgadas irregulares", "2024-01-26", None, "1507300"),
        ("Contas julgadas irregulares", "2024-01-26", None, "1507300"),
        ("Inabilitado para função pública", "2024-01-26", "2029-01-26", "1507300"),
        ("Licitante inidôneo", "2024-01-26", "2029-01-26", "1507300"),
    ]


def test_each_company_in_a_leniency_agreement_is_an_entry(entries):
    effects = "Isenção da proibição de contratar; Redução da multa"
    assert entries("leniency", "entry_id, name, document_kind, description") == [
        ("900301", "CONSTRUÇÕES HIPOTÉTICAS LTDA", "cnpj", effects),
        ("900301", "IMAGINARY WORKS GMBH", "other", effects),
    ]


def test_a_list_with_no_dates_is_in_force_from_its_release(entries):
    assert entries("cepim", f"distinct {DATES}") == [(None, None, RELEASE, None, True)]


def test_the_international_lists_give_one_entry_for_each_party(entries):
    columns = "entry_id, name, party_kind, starts_on"
    assert entries("un", columns) + entries("eu", columns) + entries("ofac", columns) == [
        ("ZZe.001", "NOWHERE TRADING COMPANY", "organisation", "2014-06-30"),
        ("ZZi.001", "ZORBAN INVENTADOV", "person", "2016-10-13"),
        ("990001", "Zorban Inventadov", "person", "2016-10-20"),
        ("990002", "Nowhere Trading Company", "organisation", None),
        ("99001", "INVENTADOV, Zorban", "person", None),
        ("99002", "NOWHERE TRADING COMPANY", "organisation", None),
        ("99003", "GHOST OF THE SEAS", "vessel", None),
        ("99004", "CONSTRUCOES HIPOTETICAS LTDA", "organisation", None),
    ]


def test_ofac_remarks_yield_a_brazilian_tax_number(entries):
    found = entries("ofac", "entry_id, cnpj_root", "document is not null")
    assert found == [("99004", "ZZOBRAS1")]


def test_names_hold_every_alias_once_and_mark_the_weak_ones(demo_home):
    persons = "entry_id in ('ZZi.001', '99001', '990001', '900003')"
    assert select(demo_home, "list, name_kind, name, is_weak", "lists.names", persons) == [
        ("ceis", "alias", "HIPOTÉTICA OBRAS", False),
        ("ceis", "primary", "CONSTRUÇÕES HIPOTÉTICAS LTDA", False),
        ("eu", "alias", "Зорбан Инвентадов", False),
        ("eu", "primary", "Zorban Inventadov", False),
        ("ofac", "alias", "FICTIF, Zorban", False),
        ("ofac", "alias", "THE PHANTOM", True),
        ("ofac", "primary", "INVENTADOV, Zorban", False),
        ("ofac", "reordered", "Zorban FICTIF", False),
        ("ofac", "reordered", "Zorban INVENTADOV", False),
        ("un", "alias", "Zorbán Fictif", False),
        ("un", "alias", "Zorro", True),
        ("un", "original_script", "Зорбан Инвентадов", False),
        ("un", "primary", "ZORBAN INVENTADOV", False),
    ]


def test_only_a_list_that_keeps_ended_entries_speaks_for_the_past(demo_home):
    some = "list in ('ibama_embargoes', 'forced_labour', 'ceis')"
    columns = "list, covers_from, covers_until, missing_tables"
    assert select(demo_home, columns, "lists.coverage", some) == [
        ("ceis", RELEASE, RELEASE, None),
        ("forced_labour", RELEASE, RELEASE, None),
        ("ibama_embargoes", "2012-06-15", RELEASE, None),
    ]


def restaged(home, name, table, changes, columns):
    """A list's staging SQL, as the demo compiled it, on raw rows with some columns replaced."""
    [model] = artifacts_folder(home.settings).glob(f"compiled/**/stg_{name}__entries.sql")
    before, after = model.read_text().split(f'"porteira"."raw"."{table}"')
    query = f"({before} (select * replace ({changes}) from raw.{table}) {after})"
    return select(home, columns, query)


def test_a_retyped_central_bank_decision_keeps_its_key_and_its_date(demo_home, entries):
    changes = (
        "pas || '.0' as pas, "
        "replace(numero_decisao_1_instancia, ' ', '  ') || '.' as numero_decisao_1_instancia, "
        "lower(tipo_penalidade_1_instancia) as tipo_penalidade_1_instancia"
    )
    columns = "entry_key, case_number, starts_on"
    assert restaged(demo_home, "bcb", "bcb_penalties", changes, columns) == entries("bcb", columns)


@pytest.mark.parametrize(
    ("written", "latitude", "finding"),
    [
        ("(6,6447)", -6.6447, None),
        ("-6.644.722", None, "the coordinate -6.644.722 has lost its decimal point"),
        ("-6,64472E+11", None, "the coordinate -6,64472E+11 has lost its decimal point"),
        ("-66447", None, "the latitude -66447 is impossible"),
    ],
)
def test_a_reformatted_coordinate_is_read_or_reported(demo_home, written, latitude, finding):
    changes = f"'{written}' as num_latitude_tad"
    columns = "distinct latitude, coalesce(damage, fault)"
    found = restaged(demo_home, "ibama_embargoes", "ibama_embargoes", changes, columns)
    assert found == [(latitude, finding)]


def test_a_passport_is_told_from_the_uns_other_documents(entries):
    assert entries("un", "countries, birth_dates, passports", "party_kind = 'person'") == [
        ("ATLANTIS; UTOPIA", "1971", "ZZ 000123")
    ]
