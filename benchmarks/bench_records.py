"""`porteira run sicor` and `porteira run pgfn`, each beside a bare unpack, transcode and copy."""

import shutil
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import duckdb

from benchmarks.measure import Figure, measure, porteira
from porteira.sample.world import World, create_world
from porteira.warehouse.sql_text import literal

DEBTS = 45_000_000
BORROWERS = 18_000_000
PROPERTIES = 27_000_000
OPERATIONS_A_YEAR = 2_000_000
YEARS = range(2013, 2027)
_DEBT_FILES = 6

_BARE = """
import gzip, sys, zipfile, duckdb
from pathlib import Path

folder, out = map(Path, sys.argv[1:])
out.mkdir()

def entries(path):
    if path.suffix == ".gz":
        return [gzip.open(path)]
    archive = zipfile.ZipFile(path)
    return map(archive.open, archive.namelist())

for n, entry in enumerate(each for path in sorted(folder.iterdir()) for each in entries(path)):
    with open(out / "text.csv", "wb") as text:
        while block := entry.read(1 << 22):
            text.write(block.decode("latin-1").encode())
    duckdb.execute(f'''
        copy (from read_csv('{out}/text.csv', header = true, delim = ';', all_varchar = true))
        to '{out}/{n}.parquet' (compression zstd)
    ''')
"""

_DAY = "strftime(date '{year}-01-01' + pick({days}, 1, i)::int, '%d/%m/%Y')"
_AMOUNT = "(pick(100000000, {salt}, i) / 100)::decimal(12, 2)"
_CPF = "cpf(lpad(({person} * 97 + 1000)::text, 9, '0'))"


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    for name, invent in (("pgfn", _invent_debts), ("sicor", _invent_credit)):
        files, home = folder / name, folder / f"{name}_home"
        files.mkdir()
        with duckdb.connect() as connection:
            create_world(connection, World(seed=seed))
            invent(connection, files, scale)
        bare = measure([sys.executable, "-c", _BARE, files, folder / "bare"])
        shutil.rmtree(folder / "bare")
        yield Figure(f"{name}: bare unpack, transcode and copy to Parquet", bare.seconds, "s")
        whole = porteira(home, "run", name, "--from", files)
        yield Figure(f"porteira run {name}, in a new home", whole.seconds, "s")
        yield Figure("  against bare", whole.seconds / bare.seconds, "x", at_most=3)
        yield Figure("  peak memory", whole.peak_gb, "GB")
        shutil.rmtree(home)


def _write(connection: duckdb.DuckDBPyConnection, query: str, path: Path) -> None:
    connection.execute(f"copy ({query}) to {literal(path)} (format csv, delimiter ';', quote '')")


def _invent_debts(connection: duckdb.DuckDBPyConnection, folder: Path, scale: float) -> None:
    """A debtor has about six rows. A third are people, and a third of the rows are co-debtors."""
    rows, text = int(DEBTS * scale / _DEBT_FILES), folder / "text.csv"
    company = "punctuated(cnpj(lpad((debtor + 100)::text, 8, '0') || '0001'))"
    with zipfile.ZipFile(folder / "debts.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as debts:
        for part in range(_DEBT_FILES):
            query = f"""
                select
                    if(debtor % 3 = 0, format('XXX{{:03d}}.{{:03d}}XX', debtor // 1000 % 1000,
                        debtor % 1000), {company}) as CPF_CNPJ,
                    if(debtor % 3 = 0, 'Pessoa física', 'Pessoa jurídica') as TIPO_PESSOA,
                    if(n % 3 = 2, 'CORRESPONSAVEL', 'PRINCIPAL') as TIPO_DEVEDOR,
                    upper(person_name(debtor)) as NOME_DEVEDOR,
                    one_of(['PA', 'MT', 'SP'], 2, debtor) as UF_DEVEDOR,
                    'UNIDADE INVENTADA' as UNIDADE_RESPONSAVEL,
                    1000000000000 + i as NUMERO_INSCRICAO,
                    'Em cobrança' as TIPO_SITUACAO_INSCRICAO,
                    'ATIVA AJUIZADA' as SITUACAO_INSCRICAO,
                    'Receita da dívida ativa - ' || pick(40, 3, i) as RECEITA_PRINCIPAL,
                    {_DAY.format(year=1995, days=11000)} as DATA_INSCRICAO,
                    'SIM' as INDICADOR_AJUIZADO,
                    {_AMOUNT.format(salt=20)} as VALOR_CONSOLIDADO
                from (
                    select n, n - (n % 3 = 2)::int as i, pick({rows}, 4, n) as debtor
                    from range({part * rows}, {(part + 1) * rows}) as numbers (n)
                )
            """
            _write(connection, query, text)
            name = f"arquivo_lai_SIDA_{part + 1}_202609.csv"
            with (
                text.open(encoding="utf-8") as lines,
                debts.open(name, "w", force_zip64=True) as entry,
            ):
                while block := lines.read(1 << 22):
                    entry.write(block.encode("latin-1"))
    text.unlink()


def _invent_credit(connection: duckdb.DuckDBPyConnection, folder: Path, scale: float) -> None:
    """A borrower has about three contracts, and one contract in twenty has two borrowers."""
    yearly, people = int(OPERATIONS_A_YEAR * scale), int(BORROWERS * scale / 3)
    contracts, borrowers = yearly * len(YEARS), int(BORROWERS * scale)
    # The 39 columns that Porteira does not read: short codes, amounts, and many empty ones.
    unread = ", ".join(
        [f"pick(20, {30 + n}, i) as CD_{n}" for n in range(14)]
        + [f"{_AMOUNT.format(salt=50 + n)} as VL_{n}" for n in range(3)]
        + [f"null as DT_{n}" for n in range(22)]
    )
    for at, year in enumerate(YEARS):
        operations = f"""
            select
                500000000 + i as "#REF_BACEN", 1 as NU_ORDEM,
                lpad(pick(600, 5, i)::text, 8, '1') as CNPJ_IF,
                {_DAY.format(year=year, days=365)} as DT_EMISSAO,
                one_of(['PA', 'MT', 'RS'], 2, i) as CD_ESTADO,
                12000000000000 + pick(3000, 6, i) as CD_EMPREENDIMENTO,
                '0001' as CD_PROGRAMA, {_AMOUNT.format(salt=21)} as VL_PARC_CREDITO, {unread}
            from range({at * yearly}, {(at + 1) * yearly}) as numbers (i)
        """
        _write(connection, operations, folder / f"SICOR_OPERACAO_BASICA_ESTADO_{year}.gz")
    mutuarios = f"""
        select
            1 as "#CD_SEXO", {_CPF.format(person=f"pick({people}, 7, i)")} as CD_CPF_CNPJ,
            1 as CD_TIPO_BENEFICIARIO, -1 as CD_DAP,
            500000000 + (i - (i % 20 = 19)::int) * {contracts} // {borrowers} as REF_BACEN,
            if(i % 20 = 19, 'N', 'S') as CD_PRIMEIRO
        from range({borrowers}) as numbers (i)
    """
    _write(connection, mutuarios, folder / "SICOR_MUTUARIOS.gz")
    properties = int(PROPERTIES * scale)
    propriedades = f"""
        select
            500000000 + i * {contracts} // {properties} as "#REF_BACEN", 1 as NU_ORDEM,
            {_CPF.format(person="owner")} as CD_CNPJ_CPF, -1 as CD_SNCR, -1 as CD_CIB,
            if(i < {properties // 3}, '-1', 'PA1507300' || upper(md5(owner::text))) as CD_CAR
        from (select i, pick({people}, 8, i) as owner from range({properties}) as numbers (i))
    """
    _write(connection, propriedades, folder / "SICOR_PROPRIEDADES.gz")
