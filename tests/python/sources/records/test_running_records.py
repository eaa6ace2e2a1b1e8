"""`porteira run` on records: one run of several sources, some of whose files are bad."""

from decimal import Decimal

from porteira.sources.declarations.catalog import load_sources
from porteira.sources.steps import Job, fetch_only
from support.declared import write, zipped
from support.home import PROJECT

DEBTS = (
    "CPF_CNPJ;TIPO_DEVEDOR;NOME_DEVEDOR;NUMERO_INSCRICAO;TIPO_SITUACAO_INSCRICAO;"
    "RECEITA_PRINCIPAL;DATA_INSCRICAO;VALOR_CONSOLIDADO\n"
    '11.222.333/0001-81;PRINCIPAL;SÍTIO "BOM";1;Em cobrança;ITR;01/02/2020;100.50\n'
    '11.222.333/0001-81;PRINCIPAL;SÍTIO "BOM";1;Em cobrança;ITR;01/02/2020;100.50\n'
    "11.444.777/0001-61;PRINCIPAL;UM; DOIS;2;Em cobrança;ITR;01/02/2020;7.00\n"
)
CARDS = (
    "NOME ÓRGÃO;CNPJ OU CPF FAVORECIDO;NOME FAVORECIDO;TRANSAÇÃO;DATA TRANSAÇÃO;VALOR TRANSAÇÃO\n"
)
EXPENSES = "txNomeParlamentar;txtDescricao;txtFornecedor;txtCNPJCPF;datEmissao;vlrLiquido\n"


def test_a_mangled_file_is_refused_with_its_cause_and_the_other_sources_load(home, tmp_path):
    entries = {"arquivo_lai_SIDA_1_202603.csv": DEBTS.encode("latin-1")}
    write(tmp_path / "pgfn", {"Dados_abertos_Nao_Previdenciario.zip": zipped(entries)})
    write(tmp_path / "payment_cards", {"202401_CPGF.csv": CARDS + "A;1,12223E+13;B;C;05/12/2023;1"})
    write(tmp_path / "camara_expenses", {"Ano-2024.csv": EXPENSES + "A;B;C;;2024-01-02;cem\n"})
    names = ("pgfn", "payment_cards", "camara_expenses")
    errors = home.run("run", *names, "--from", tmp_path, fails=True).stderr
    assert "rounded_document, such as 202401_CPGF.csv, row 1" in errors
    assert "unreadable_amount, such as Ano-2024.csv, row 1" in errors
    assert home.rows(
        "select name, amount, not_counted from public_records.records order by source_row"
    ) == [('SÍTIO "BOM"', Decimal("100.50"), None), ('SÍTIO "BOM"', None, "repeat")]
    assert home.rows(
        "select source, release_date::text, missing_tables, rejected_rows "
        "from public_records.coverage where is_loaded or nothing_found_means_none"
    ) == [("pgfn", "2026-03-01", "pgfn_fgts, pgfn_social_security", 1)]


def test_debts_come_from_the_newest_quarter(tmp_path, publisher):
    name = "Dados_abertos_FGTS.zip"
    publisher.routes |= {
        "/": b'<html><a href="2025_trimestre_04/">a</a><a href="2026_trimestre_01/">b</a>',
        "/2026_trimestre_01/": f'<html><a href="{name}">c</a>'.encode(),
        f"/2026_trimestre_01/{name}": zipped({"a.csv": "new"}),
    }
    job = Job(load_sources(PROJECT)["pgfn"], params={"base_url": publisher.url})
    assert (fetch_only(tmp_path, job) / name).read_bytes() == zipped({"a.csv": "new"})
