"""The invented owners, farms, plants and auctions that all the invented files speak of.

`create_world` makes these DuckDB tables; the same `World` always gives the same rows.

    world.owners          owner_id, kind (cpf | cnpj), tax_number, name
    world.establishments  establishment_id, kind (farm | plant | auction), number (from 0 in its
                          kind), owner_id, tax_number, owner, name, code, sif, geocode, city, state
    world.farms, world.plants, world.auctions     the establishments of each kind

A company's `tax_number` in `owners` is its head office's; its other plants are its branches.
It also makes macros: `pick(size, salt, n)`, `chance(salt, n)`, `one_of(list, salt, n)`,
`cpf(nine_digits)`, `cnpj(twelve_characters)`, `person_name(n)` and `punctuated(tax_number)`.
"""

from dataclasses import astuple, dataclass

from duckdb import DuckDBPyConnection

from porteira.core.settings import shipped_project
from porteira.warehouse.sql_text import file_list


@dataclass(frozen=True)
class World:
    farms: int = 400
    seed: int = 1

    @property
    def plants(self) -> int:
        return max(8, self.farms // 60)

    @property
    def auctions(self) -> int:
        return max(2, self.farms // 2000)


@dataclass(frozen=True)
class Planted:
    """An establishment that every world has, whatever its size and seed."""

    kind: str
    number: int
    tax_number: str
    owner: str
    name: str
    code: str
    sif: str | None
    geocode: str


# In every vintage the first sells cattle to the second, which sends cattle to the third soon after.
# The first farm has no other buyer. The tax numbers are the ones that textbooks use as examples.
EMBARGOED_FARM = Planted(
    kind="farm",
    number=0,
    tax_number="12345678909",
    owner="Fulano Inventado de Tal",
    name="Fazenda Faz de Conta",
    code="15000000000",
    sif=None,
    geocode="1507300",
)
UNLISTED_FARM = Planted(
    kind="farm",
    number=1,
    tax_number="11222333000181",
    owner="Agropecuária Imaginária Ltda",
    name="Fazenda Meio do Caminho",
    code="15000000001",
    sif=None,
    geocode="1508407",
)
PLANT = Planted(
    kind="plant",
    number=0,
    tax_number="11444777000161",
    owner="Frigorífico Fictício S.A.",
    name="Frigorífico Fictício - Redenção",
    code="15100000000",
    sif="9000",
    geocode="1506138",
)
PLANTED = (EMBARGOED_FARM, UNLISTED_FARM, PLANT)
DEMO_WORLD = World()
STATES = ("GO", "MS", "MT", "PA", "RO", "TO")

_FIRST_NAMES = (
    "Ana Antônio Benedita Cícero Dalva Edson Fátima Geraldo Helena Irineu Joana José Lúcia Manoel "
    "Neide Otávio Raimunda Sebastião Teresa Valdir"
)
# Surnames are strung from syllables, so that they belong to nobody.
_SYLLABLES = "ba bu ca ço da fe gua ji la lú mo na pi qua ra ri sá ta tu va xi zo"
_FARM_NAMES = (
    "Água Boa,Bela Vista,Boa Esperança,Buriti,Dois Irmãos,Ipê,Jatobá,Olho d'Água,Primavera,"
    "Santa Fé,São João,Três Rios"
)


def create_world(connection: DuckDBPyConnection, world: World = DEMO_WORLD) -> None:
    _create_macros(connection, world.seed)
    connection.execute("create schema if not exists world")
    connection.execute(
        "create or replace table world.planted (kind text, number bigint, tax_number text, "
        "owner text, name text, code text, sif text, geocode text)"
    )
    rows = [astuple(planted) for planted in PLANTED]
    connection.executemany("insert into world.planted values (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    connection.execute(f"""
        create or replace table world.towns as
        select row_number() over (order by geocode) - 1 as town_id, geocode, name as city, state
        from {all_municipalities()} where state in {STATES};

        create or replace table world.establishments as {_establishments(world)};

        create or replace view world.owners as
        select
            owner_id,
            if(length(min(tax_number)) = 11, 'cpf', 'cnpj') as kind,
            min(tax_number) as tax_number,
            min(owner) as name
        from world.establishments group by owner_id;
    """)
    for kind in ("farm", "plant", "auction"):
        connection.execute(
            f"create or replace view world.{kind}s as "
            f"from world.establishments where kind = '{kind}'"
        )


def all_municipalities() -> str:
    """The project's seed, for a FROM clause."""
    seed_file = file_list([shipped_project() / "seeds" / "places" / "municipalities.csv"])
    return f"read_csv({seed_file}, all_varchar = true)"


def _create_macros(connection: DuckDBPyConnection, seed: int) -> None:
    # A hash of the row's number, where random() would depend on the order of threads.
    connection.execute(f"""
        create or replace macro pick(size, salt, n) as (
            hash(xor(hash(n::bigint), hash(({seed} * 1000 + salt)::bigint))) % size::ubigint
        )::bigint;
        create or replace macro chance(salt, n) as pick(1000000000, salt, n) / 1e9;
        create or replace macro one_of(choices, salt, n) as
            choices[1 + pick(len(choices), salt, n)];

        create or replace macro cpf(text) as {_with_check_digits(9, top_weight=11)};
        create or replace macro cnpj(text) as {_with_check_digits(12, top_weight=9)};
        create or replace macro punctuated(text) as if(
            length(text) = 11,
            text[:3] || '.' || text[4:6] || '.' || text[7:9] || '-' || text[10:],
            text[:2] || '.' || text[3:5] || '.' || text[6:8] || '/' || text[9:12]
                || '-' || text[13:]
        );

        create or replace macro surname(salt, n) as
            one_of({_SYLLABLES.replace("ço ", "").title().split()}, salt, n)
            || one_of({_SYLLABLES.split()}, salt + 1, n)
            || one_of({_SYLLABLES.split()}, salt + 2, n)
            || one_of(['rel', 'zim', 'ndor', 'lvo'], salt + 3, n);
        create or replace macro person_name(n) as one_of({_FIRST_NAMES.split()}, 1, n)
            || ' ' || surname(2, n) || ' ' || surname(6, n);
    """)


def _with_check_digits(length: int, top_weight: int) -> str:
    def digit(values: list[str]) -> str:
        terms = (f"{value} * {2 + at % (top_weight - 1)}" for at, value in enumerate(values[::-1]))
        return f"(10 * ({' + '.join(terms)}) % 11 % 10)"

    values = [f"(ascii(text[{place + 1}]) - 48)" for place in range(length)]
    first = digit(values)
    return f"text || {first}::text || {digit([*values, first])}::text"


def _establishments(world: World) -> str:
    farm_names = _FARM_NAMES.replace("'", "''")
    return f"""
        with numbered as (
            select 'farm' as kind, range as number, 0 as first_id from range({world.farms})
            union all select 'plant', range, {world.farms} from range({world.plants})
            union all select 'auction', range, {world.farms + world.plants}
            from range({world.auctions})
        ),
        owned as (
            select
                kind,
                number,
                first_id + number as establishment_id,
                -- Each fifth farm is its neighbour's second; each other packer has three plants.
                case
                    when kind = 'farm' and number % 5 = 4 then 1
                    when kind = 'plant' and number % 4 < 3 then number % 4
                    else 0
                end as branch,
                establishment_id - branch as owner_id,
                kind != 'farm' or pick(8, 10, owner_id) = 0 as is_company,
                -- Multiplying by a number prime to ten gives each owner different digits.
                lpad(((owner_id * 738219461 + 20571933) % 1000000000)::text, 9, '0') as digits,
                case
                    when kind = 'plant' and number < 3 then '{PLANT.tax_number[:8]}'
                    when owner_id % 97 = 50 then 'ZZ' || digits[4:]
                    else digits[2:]
                end as root,
                root || lpad((1 + if(kind = 'plant', branch, 0))::text, 4, '0') as root_and_branch,
                -- Neighbours by number share a town, and trade mostly with each other.
                (
                    (if(kind = 'farm', number // 8, pick({world.farms // 8 + 1}, 11, number)))
                    * 37 % (select count(*) from world.towns)
                ) as town_id
            from numbered
        ),
        named as (
            select
                *,
                if(is_company, cnpj(root_and_branch), cpf(digits)) as tax_number,
                surname(12, owner_id) as brand,
                case
                    when kind = 'plant' and number < 3 then '{PLANT.owner}'
                    when kind = 'plant' then 'Frigorífico ' || brand || ' S.A.'
                    when kind = 'auction' then brand || ' Leilões Ltda'
                    when is_company then 'Agropecuária ' || brand || ' Ltda'
                    else person_name(owner_id)
                end as owner
            from owned
        )
        select
            establishment_id,
            kind,
            number,
            owner_id,
            coalesce(planted.tax_number, named.tax_number) as tax_number,
            coalesce(planted.owner, named.owner) as owner,
            coalesce(planted.name, case kind
                when 'plant' then replace(named.owner, ' S.A.', ' - ') || towns.city
                when 'auction' then 'Recinto de Leilões ' || brand
                else one_of(['Fazenda ', 'Fazenda ', 'Sítio '], 16, establishment_id)
                    || one_of(string_split('{farm_names}', ','), 17, establishment_id)
            end) as name,
            coalesce(
                planted.code, towns.geocode[:2] || (200000000 + establishment_id)::text
            ) as code,
            if(kind = 'plant', (9000 + number)::text, null) as sif,
            towns.geocode,
            towns.city,
            towns.state
        from named
        left join world.planted using (kind, number)
        left join world.towns as planted_towns on planted_towns.geocode = planted.geocode
        join world.towns on towns.town_id = coalesce(planted_towns.town_id, named.town_id)
        order by establishment_id
    """
