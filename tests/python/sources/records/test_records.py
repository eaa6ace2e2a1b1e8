"""The records of the sources' invented samples, as the demo builds them."""

from decimal import Decimal

import pytest

from porteira.sample.lists.cast import POLITICIAN, SANCTIONED_OWNER
from porteira.sample.world import EMBARGOED_FARM, PLANT, UNLISTED_FARM
from porteira.sources.declarations.catalog import find_samples, load_sources
from porteira.sources.steps import Job, land_only
from support.home import PROJECT

SAMPLES = find_samples(PROJECT)


@pytest.fixture(scope="module")
def sources():
    return load_sources(PROJECT)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_fills_every_table_of_its_source_with_no_warning(name, sources, tmp_path, capsys):
    release = land_only(tmp_path, Job(sources[name], SAMPLES[name], {"release": "2026-09-30"}))
    assert release.total_rows > 0
    if sources[name].records:
        assert {t for t, rows in release.rows.items() if rows} == {
            table.name for table in sources[name].tables
        }
    assert "Warning" not in capsys.readouterr().err


def test_every_shipped_source_states_its_evidence_as_the_manual_does(sources):
    page = (PROJECT / "docs" / "reference" / "sources.md").read_text(encoding="utf-8")
    rows = [line for line in page.splitlines() if line.startswith("| `")]
    for name, source in sources.items():
        assert source.evidence, name
        if source.records:
            assert any(f"`{name}`" in row and f"| {source.evidence} |" in row for row in rows), name


def test_every_source_of_records_has_a_sample_that_reads_without_fault(sources, demo_home):
    assert sorted(
        demo_home.rows("select source, is_loaded, records_with_fault from public_records.coverage")
    ) == [(name, True, 0) for name, source in sources.items() if source.records]


@pytest.mark.parametrize(
    ("source", "records", "total"),
    [
        # Not the cruzeiros, the cancelled notice, or the earlier copy of a changed one.
        ("ibama_notices", 4, "150500.50"),
        # Two borrowers and two properties share a contract of two operations.
        ("sicor", 7, "1151000.50"),
        ("bndes", 4, "21990000.50"),
        # A co-debtor repeats 250,000.75, and a debt of 1993 is stated in today's reais.
        ("pgfn", 5, "1265001.00"),
        ("tax_waivers", 3, "699050.00"),
        ("federal_contracts", 2, "120800.00"),
        ("amendments", 1, "250000.00"),
        # Two equal purchases are both real.
        ("payment_cards", 3, "1424.80"),
        # Neither the national file nor the run-off doubles them.
        ("tse_assets", 2, "3200000.00"),
        # Not the copied row, the filler row, or the two original donors.
        ("tse_donations", 5, "350900.00"),
        ("camara_expenses", 2, "4000.50"),
        ("senado_expenses", 1, "6000.20"),
    ],
)
def test_amounts_add_up_once(demo_home, source, records, total):
    assert demo_home.rows(
        "select count(*), sum(amount) from public_records.records where source = $source",
        {"source": source},
    ) == [(records, Decimal(total))]


def test_the_main_borrower_carries_the_loan_and_the_other_is_still_named(demo_home):
    assert demo_home.rows(
        "select document, amount, stated_amount, not_counted from public_records.records "
        "where reference = '900000001/1' order by document"
    ) == [
        (POLITICIAN.tax_number, None, 300_000, "co_debtor"),
        (EMBARGOED_FARM.tax_number, 300_000, 300_000, None),
    ]


def test_a_withheld_cpf_comes_only_from_the_same_voter(demo_home):
    assert demo_home.rows(
        "select period, document, status from public_records.records "
        "where source = 'tse_candidates' order by all"
    ) == [
        ("2022", POLITICIAN.tax_number, "NÃO ELEITO"),
        ("2024", POLITICIAN.tax_number, "ELEITO"),
        ("2024", None, "SUPLENTE"),
    ]


def test_personal_details_that_no_question_needs_do_not_land(demo_home):
    for table, details in {
        "tse_candidates": ["@", "'INVENTADA'", "'000000000191'"],
        "tse_donations": ["'INVENTADA'"],
        "payment_cards": ["PORTADOR", "000.037"],
    }.items():
        landed = repr(demo_home.rows(f"from raw.{table}"))
        assert "INVENTAD" in landed.upper()
        assert [each for each in details if each in landed] == []


def test_a_record_links_only_as_surely_as_it_names_someone(demo_home):
    def links(condition):
        return set(
            demo_home.rows(
                "select links.party, tier from public_records.records "
                f"join public_records.record_links as links using (subject_id) where {condition} "
                "and party_kind != 'partner'"
            )
        )

    assert links("source = 'bndes'") == {
        (PLANT.tax_number[:8], "exact"),
        (UNLISTED_FARM.tax_number[:8], "probable"),
    }
    assert links("source = 'pgfn' and document_kind = 'masked_cpf'") == {
        (EMBARGOED_FARM.tax_number, "probable"),
        (SANCTIONED_OWNER.tax_number, "probable"),
    }
    assert links("source = 'ibama_notices' and document is null") == {
        (POLITICIAN.tax_number, "candidate")
    }


def test_the_graph_leads_from_a_donor_to_a_candidate_and_a_name_alone_draws_nothing(demo_home):
    assert demo_home.rows(
        "select amount, other.cpf from graph.graph_named_in as named "
        "join graph.graph_records using (total_id) join graph.graph_other_party as other "
        "using (total_id) where named.cpf = $donor and kind = 'donation'",
        {"donor": EMBARGOED_FARM.tax_number},
    ) == [(50_000, POLITICIAN.tax_number)]
    assert demo_home.rows("from graph.graph_records where document is null") == []


def test_coverage_says_that_sicor_does_not_name_everyone(demo_home):
    coverage = {row["source"]: row for row in demo_home.records("from public_records.coverage")}
    sicor = coverage["sicor"]
    assert not sicor["nothing_found_means_none"]
    assert (sicor["periods"], sicor["records_naming_nobody"]) == ("2024", 1)
    assert coverage["camara_expenses"]["nothing_found_means_none"]


def test_credit_ties_an_owner_to_a_property(demo_home):
    assert demo_home.rows(
        "select document, car_code, geocode, operations from public_records.sicor_properties "
        "order by document"
    ) == [
        ("11222333", f"PA-1508407-{'A2':0>32}", "1508407", 1),
        ("12345678909", f"PA-1507300-{'A1':0>32}", "1507300", 2),
    ]
