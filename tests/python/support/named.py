"""Invented lists and partners whose names, and whose details, are written in awkward ways."""

import pyarrow as pa

from benchmarks.raw_rows import land_rows
from porteira.warehouse.duck import scratch_connection
from support.linked import cnpj, mask, with_check_digits

BARRED = with_check_digits("011223344")
TRAVELLER = with_check_digits("055667788")
TRAVELLERS_FIRM, TRAVELLERS_OTHER_FIRM = "30000001", "30000002"
OF_VARIANT, OF_RELATIVE, OF_SHIPPER, OF_TRAVELLER = "30000003", "30000004", "30000005", "30000006"
TRADER, NUMBERED_TRADER, NOT_A_TRADER = "30000007", "30000008", "30000009"

# Each is an entry of its own, whose code is its position from 100.
NAMES = [
    "GALDURO PEMOROS, Nicomar",
    "VELTRANO SHIPPING LLC",
    "Q.Z.K. TRADING L.L.C.",
    "SA'IDOV, Ma'ruk",
    "Bjørnar Løvåsen",
    "Tarvin Olmeskovich Drubetsky",
    "Abd al-Rahim Zurqani",
    "Xu Wenzhao",
    "ZORVEX AKTIENGESELLSCHAFT",
    "Orlimex Bank (Hong Kong) Limited",
    "JOSE DA SILVA",
    "MARIA APARECIDA DOS SANTOS",
    "Helvio Brumado Silva e Silva",
    "Jean-Clovis Marbeuf",
    "Hamid Kartabi",
]
_REMARKS = (
    "DOB 03 Feb 1960; alt. DOB Mar 1961; alt. DOB 01 Jan 1970 to 31 Dec 1971; alt. DOB circa 1950; "
    "nationality Atlantis; citizen Utopia; Passport ZZ-001234 (Atlantis) issued 01 Jan 2010; "
    "alt. Passport 99887766; Identification Number V000001-K (Brazil); "
    f"alt. Identification Number {TRAVELLER} (Brazil); a.k.a. 'EL FANTASMON'."
)
_TWO_NUMBERS = (
    f"Tax ID No. {cnpj(TRAVELLERS_FIRM)} (Brazil); "
    f"alt. Tax ID No. {cnpj(TRAVELLERS_OTHER_FIRM)} (Brazil)."
)
PLACES = [
    "FAZENDA Z - ZONA RURAL - XINGUARA/PA",
    "FAZENDA Z, ZONA RURAL, XINGUARA-PA",
    "FAZENDA Z, MUNICÍPIO DE XINGUARA/PA",
    "Fazenda Z, zona rural de Xinguara - PA, CEP 68555-000",
    "FAZENDA Z, MUNICIPIO DE XINGUARA",
]

# Table: its columns and its rows.
SOURCES = {
    "cnpj": {
        "cnpj_companies": (
            "cnpj_basico razao_social natureza_juridica",
            [
                (TRADER, "MERVAL BRUMADO GRANITOSO", "2135"),
                (NUMBERED_TRADER, "30.000.008 MERVAL BRUMADO DE GRANITOSO", "2135"),
                (NOT_A_TRADER, "MERVAL BRUMADO DE GRANITOSO LTDA", "2062"),
            ],
        ),
        "cnpj_partners": (
            "cnpj_basico identificador_de_socio nome_socio cnpj_cpf_do_socio",
            [
                (OF_VARIANT, "2", "MERVAL BRUMADO GRANITOSO", mask(BARRED)),
                (OF_RELATIVE, "2", "MERVAL PEDROSO DE ALCANTIL", mask(BARRED)),
                (OF_SHIPPER, "3", "VELTRANO SHIPING PJSC", None),
                (OF_TRAVELLER, "2", "ORIM HELVANI", mask(TRAVELLER)),
            ],
        ),
    },
    "ceis": {
        "ceis": (
            "codigo_da_sancao cpf_ou_cnpj_do_sancionado nome_do_sancionado "
            "razao_social_cadastro_receita",
            [
                ("1", BARRED, "Merval Brumado de Granitoso", None),
                ("2", cnpj("30000010"), "30.000.010/0001-00", "ORVAMED INVENTADA LTDA"),
            ],
        )
    },
    "ofac": {
        "ofac_parties": (
            "entity_number name party_type remarks",
            [
                ("1", "HELVANI, Orim", "individual", _REMARKS),
                ("2", "DUAS CARAS INVENTADA", None, _TWO_NUMBERS),
                *((str(100 + at), name, None, None) for at, name in enumerate(NAMES)),
            ],
        ),
        "ofac_addresses": (
            "entity_number address_number country",
            [("1", "1", "Utopia"), ("1", "2", "Lemuria")],
        ),
    },
    "un": {
        "un_parties": (
            "element dataid reference_number first_name birth_from_year birth_to_year",
            [("INDIVIDUAL", "1", "ZZi.001", "DORVAN KESTRIL", "1965", "1967")],
        ),
        "un_aliases": (
            "reference_number quality alias_name",
            [
                ("ZZi.001", "Good", "Dorwan Kestryl; Durvan Kastril"),
                ("ZZi.001", "Good", "Sheikh Dorvan (original script: Шейх Дорван)"),
                ("ZZi.001", "Good", "Dorvan Malek, born 1 Jan. 1966 (passport no. 1)"),
                ("ZZi.001", "Good", "Kestril (Atlantis) Trading"),
            ],
        ),
    },
    "eu": {
        "eu_sanctions": (
            "entity_logicalid namealias_logicalid namealias_wholename namealias_remark "
            "birthdate_birthdate identification_typecode identification_number",
            [
                ("1", "1", "Orvan Teldik", None, None, None, None),
                ("1", "2", "Teldo", "lo quality alias", None, None, None),
                ("1", None, None, None, "1975-04-09", None, None),
                ("1", None, None, None, None, "passport", "X 123456 (passport-National passport)"),
                ("1", None, None, None, None, "id", "555666"),
            ],
        )
    },
    "forced_labour": {
        "forced_labour": (
            "id uf empregador estabelecimento inclusao_no_cadastro_de_empregadores",
            [
                ("II- SEGUNDA PARTE DO CADASTRO", None, None, None, None),
                *(
                    (str(at), "PA", f"EMPREGADOR INVENTADO {at}", place, "09/04/2025")
                    for at, place in enumerate(PLACES)
                ),
            ],
        )
    },
}


def land(settings):
    with scratch_connection(settings) as connection:
        for tables in SOURCES.values():
            for name, (columns, rows) in tables.items():
                values = [pa.array(column, pa.string()) for column in zip(*rows, strict=True)]
                connection.register(name, pa.table(values, columns.split()))
        queries = {name: {each: f"from {each}" for each in SOURCES[name]} for name in SOURCES}
        land_rows(settings, connection, queries, "2026-07-11")
