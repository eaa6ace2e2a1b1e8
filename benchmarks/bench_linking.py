"""Linking, `owners` and `screen` on an invented registry, and how right the links are.

The labels are generated: every invented partner and list entry is a known member of a population.
"""

from collections.abc import Iterator
from pathlib import Path

from duckdb import DuckDBPyConnection
from openpyxl import Workbook

from benchmarks import bench_full_registry
from benchmarks.measure import Figure, porteira
from benchmarks.raw_rows import land_rows
from porteira.core.settings import Settings, shipped_project
from porteira.formats.spreadsheet import write_table
from porteira.sample.world import World, create_world
from porteira.warehouse.duck import open_duckdb, scratch_connection
from porteira.warehouse.sql_text import literal

_COMPANIES = 6_000_000
_SECONDS_AT_FULL_SIZE = 600
_SCREENED_ROWS = 100_000
_BUILD = ("dbt", "build", "--exclude-resource-type", "unit_test", "--select")


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    settings = Settings(folder / "home", shipped_project())
    home, companies = settings.home, int(_COMPANIES * scale)
    with scratch_connection(settings) as connection:
        _invent(connection, companies, seed)
        land_rows(settings, connection, _raw_tables(companies), "2026-07-11")
        connection.execute(f"copy partnerships to {literal(folder / 'truth.parquet')}")
        suppliers = connection.execute(f"""
            select
                if(range % 2 = 0, cpf_of(range), cnpj(root_of(range) || '0001')),
                if(range % 2 = 0, name_of(range), company_name(range))
            from range({int(_SCREENED_ROWS * min(scale, 1))})
        """).fetchall()
        [(group,), (ordinary,)] = connection.execute(
            "select cnpj(root_of(unnest([0, ?])) || '0001')", [companies // 8]
        ).fetchall()
    porteira(home, *_BUILD, "+tag:linking", "--exclude", "tag:linking+")

    linking = porteira(home, *_BUILD, "+tag:linking")
    aim = max(60, _SECONDS_AT_FULL_SIZE * companies / bench_full_registry.COMPANIES)
    yield Figure(f"link {companies:,} companies, all tiers", linking.seconds, "s", at_most=aim)
    yield Figure("  peak memory", linking.peak_gb, "GB")
    yield Figure("owners", porteira(home, "owners", group).seconds, "s", at_most=2)
    index = porteira(home, *_BUILD, "+tag:search")
    yield Figure("building the tables of find and show", index.seconds, "s")
    for name, command in {
        "find": ("find", suppliers[0][1]),
        "show, the most owned company": ("show", group),
        "show, an ordinary company": ("show", ordinary),
    }.items():
        seconds = min(porteira(home, *command).seconds for _ in range(2))
        yield Figure(name, seconds, "s", at_most=2)
    for file in _saved(folder, suppliers):
        seconds = porteira(home, "screen", file).seconds
        yield Figure(f"screen {len(suppliers):,} rows of {file.suffix}", seconds, "s", at_most=30)

    yield from _accuracy(settings, folder, "probable", "ceis", "link_tier = 'probable'")
    yield from _accuracy(settings, folder, "probable, both masked", "pep", "link_tier = 'probable'")
    yield from _accuracy(settings, folder, "mask and any like name", "ceis", "true")
    yield from _accuracy(settings, folder, "equal names", "ofac", "evidence like 'same name%'")
    yield from _accuracy(settings, folder, "equal and near names", "ofac", "true")


def _saved(folder: Path, suppliers: list[tuple[str, str]]) -> Iterator[Path]:
    """As text, and as a workbook whose ids are numbers that have lost their zeros."""
    header = ("cpf_cnpj", "nome")
    write_table(folder / "suppliers.csv", [header, *suppliers])
    yield folder / "suppliers.csv"
    workbook = Workbook()
    workbook.worksheets[0].append(header)
    for number, name in suppliers:
        workbook.worksheets[0].append([int(number), name])
    workbook.save(folder / "suppliers.xlsx")
    yield folder / "suppliers.xlsx"


def _invent(connection: DuckDBPyConnection, companies: int, seed: int) -> None:
    create_world(connection, World(seed=seed))
    connection.execute(f"""
        -- Cubing a chance makes a few names very common, as Maria and Silva are.
        create macro common(size, salt, n) as floor(size * chance(salt, n) ** 3)::bigint;
        create table words as
        select range as word_id, upper(strip_accents(surname(500, range))) as word from range(3000);
        create macro word(size, salt, n) as (
            select word from words where word_id = common(size, salt, n)
        );
        create macro name_of(n) as word(600, 510, n)
            || if(chance(511, n) < 0.8, ' ' || word(3000, 512, n), '')
            || if(chance(513, n) < 0.3, ' DA ', ' ') || word(3000, 514, n);
        -- One name in ten is written otherwise: a letter wrong or missing, or no middle name.
        create macro as_listed(name, n) as case pick(30, 515, n)
            when 0 then name[:len(name) - 4] || 'K' || name[len(name) - 2:]
            when 1 then name[:3] || name[5:]
            when 2 then regexp_replace(name, ' .* ', ' ')
            else name
        end;
        create macro digits_of(n) as lpad((((n + 1) * 738219461) % 1000000000)::text, 9, '0');
        create macro cpf_of(n) as cpf(digits_of(n));
        create macro mask_of(n) as '***' || digits_of(n)[4:] || '**';
        create macro root_of(n) as (10000000 + n)::text;
        create macro company_name(n) as 'EMPRESA ' || upper(surname(520, n)) || ' ' || n || ' LTDA';

        -- As in the real registry, four partners for ten companies, and few of them companies.
        create table partnerships as
        select distinct root_of(pick({companies // 4}, 530, range)) as cnpj_root,
            pick({companies // 2}, 531, range) as person
        from range({companies * 39 // 100});
    """)


def _raw_tables(companies: int) -> dict[str, dict[str, str]]:
    def listed(share: int) -> str:
        """Half of them may be partners. The lists stop growing at about their real size."""
        return f"(select range * {share} as n from range({min(companies, _COMPANIES) // share}))"

    return {
        "cnpj": {
            # A sixth are sole traders, with the CPF in the name.
            "cnpj_companies": f"""
                select root_of(range) as cnpj_basico, company_name(range) as razao_social
                from range({companies * 5 // 6})
                union all
                select root_of(range), name_of(range) || ' ' || cpf_of(range)
                from range({companies * 5 // 6}, {companies})
            """,
            # Each of the first companies has two others as partners, which makes deep trees.
            "cnpj_partners": f"""
                select cnpj_root as cnpj_basico, '2' as identificador_de_socio,
                    name_of(person) as nome_socio, mask_of(person) as cnpj_cpf_do_socio
                from partnerships
                union all
                select root_of((range - 1) // 2), '1', company_name(range), root_of(range)
                from range(1, {companies // 100})
            """,
        },
        "ceis": {
            "ceis": "select n::text as codigo_da_sancao, cpf_of(n) as cpf_ou_cnpj_do_sancionado, "
            f"as_listed(name_of(n), n) as nome_do_sancionado from {listed(50)}"
        },
        "pep": {
            "pep": "select mask_of(n) as cpf, as_listed(name_of(n), n) as nome_pep, "
            f"n::text as descricao_funcao from {listed(47)}"
        },
        "ofac": {
            "ofac_parties": "select n::text as entity_number, as_listed(name_of(n), n) as name "
            f"from {listed(301)}"
        },
    }


def _accuracy(
    settings: Settings, folder: Path, title: str, list_name: str, condition: str
) -> Iterator[Figure]:
    """Of the pairs of a company and a listed person who is its partner."""
    with open_duckdb(settings) as warehouse:
        [(precision, recall, pairs)] = warehouse.rows(f"""
            with listed as (
                select entry_key, if(list = 'pep', category, entry_id)::bigint as person
                from linking.listings where list = '{list_name}'
            ),
            truth as (
                from read_parquet({literal(folder / "truth.parquet")})
                semi join listed using (person)
            ),
            found as (
                select distinct party as cnpj_root, person
                from linking.party_listings join listed using (entry_key)
                where depth = 1 and owner_id like '*%' and {condition}
            )
            select
                count(*) / (select count(*) from found),
                count(*) / (select count(*) from truth),
                (select count(*) from truth)
            from found join truth using (cnpj_root, person)
        """)
    yield Figure(f"{title}: precision", 100 * precision, "%")
    yield Figure(f"{title}: recall of {pairs:,} pairs", 100 * recall, "%")
