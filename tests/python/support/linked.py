"""A small invented registry and some lists, in which each rule of linking has a case."""

import pyarrow as pa

from benchmarks.raw_rows import land_rows
from porteira.warehouse.duck import scratch_connection

LONG_AGO = "2023-01-14"
JUNE, JULY = "2026-06-13", "2026-07-11"


def with_check_digits(base):
    top_weight = 11 if len(base) == 9 else 9
    for _ in range(2):
        total = sum((ord(c) - 48) * (2 + at % (top_weight - 1)) for at, c in enumerate(base[::-1]))
        base += str(total * 10 % 11 % 10)
    return base


def cnpj(root):
    return with_check_digits(f"{root}0001")


def mask(cpf):
    return f"***{cpf[3:9]}**"


BARRED = with_check_digits("012345670")
NAMESAKE = with_check_digits("222333444")
SAME_MASK = with_check_digits("999345670")
TWIN, OTHER_TWIN = with_check_digits("101555666"), with_check_digits("202555666")
MAYOR = with_check_digits("303777888")
DEPARTED = with_check_digits("404121212")
DEBARRED = with_check_digits("707414141")
HONEST = with_check_digits("505909091")

FARM, HOLDING, GROUP = "01000001", "10000002", "10000003"
CLEAN, OF_NAMESAKE, OF_TWIN = "10000004", "10000005", "10000006"
LISTED, FUND, MIXED = "10000007", "10000008", "10000009"
LOOP_A, LOOP_B, SOLD, TRADER = "10000010", "10000011", "10000012", "10000013"
BUILDER, OF_BUILDER, SHIPPER, ABSENT = "ZZ000014", "10000015", "10000016", "10000017"
SOLD_LONG_AGO, OF_FOREIGNER, OF_BANK = "10000018", "10000019", "10000020"
# Its CNPJ, less the zeros, is also a valid CPF.
BANK = "00000000"
# This root is also the valid CNPJ 00.000.011/0001-71, less its zeros.
LOOKALIKE = "11000171"
OF_OFFICER, OF_AGENT, ONLY_DIRECTOR, DISSOLVED = "10000021", "10000022", "10000023", "10000024"
UNNUMBERED_TRADER, OF_TRADER, FINED, NO_TERM = "10000025", "10000026", "10000027", "10000028"
LISTED_TRADER, TRADERS_CPF = "10000029", with_check_digits("808151515")
TOWER = [f"200000{floor:02}" for floor in range(13)]

COMPANIES = {
    FARM: "FAZENDA IMAGINARIA LTDA",
    HOLDING: "HOLDING IMAGINARIA LTDA",
    GROUP: "GRUPO IMAGINARIO LTDA",
    CLEAN: "SITIO LIMPO LTDA",
    OF_NAMESAKE: "EMPRESA DO XARA LTDA",
    OF_TWIN: "EMPRESA DO GEMEO LTDA",
    LISTED: "ABERTA INVENTADA S.A.",
    FUND: "FUNDO INVENTADO",
    MIXED: "MISTA INVENTADA LTDA",
    LOOP_A: "CIRCULO A LTDA",
    LOOP_B: "CIRCULO B LTDA",
    SOLD: "VENDIDA INVENTADA LTDA",
    TRADER: f"BELTRANO INVENTADO BARRADO {BARRED}",
    BUILDER: "=OBRAS INVENTADAS LTDA",
    OF_BUILDER: "FILHA DAS OBRAS LTDA",
    SHIPPER: "NAVEGACAO HIPOTETICA S/A",
    BANK: "BANCO INVENTADO",
    LOOKALIKE: "SOSIA INVENTADA LTDA",
    SOLD_LONG_AGO: "VENDIDA HA ANOS LTDA",
    OF_FOREIGNER: "FILHA DO EXTERIOR LTDA",
    OF_BANK: "FILHA DO BANCO LTDA",
    OF_OFFICER: "ADMINISTRADA LTDA",
    OF_AGENT: "REPRESENTADA LTDA",
    ONLY_DIRECTOR: "FECHADA INVENTADA S.A.",
    DISSOLVED: "EXTINTA INVENTADA LTDA",
    UNNUMBERED_TRADER: "10.000.025 BELTRANO INVENTADO BARRADO",
    OF_TRADER: "SOCIEDADE DA COSTUREIRA LTDA",
    **{root: f"ANDAR {root} LTDA" for root in TOWER},
}
NATURES = {ONLY_DIRECTOR: "2054", UNNUMBERED_TRADER: "2135"}


def person(root, name, cpf, entered="20150301", role="22", agent=(None, None)):
    return root, "2", name, mask(cpf), role, entered, *agent


def company(root, owner, entered="20100101"):
    return root, "1", COMPANIES.get(owner, "AUSENTE LTDA"), owner, "22", entered, None, None


PARTNERS = [
    company(FARM, HOLDING, "20180601"),
    company(HOLDING, GROUP),
    person(GROUP, "BELTRANO INVENTADO BARRADO", BARRED),
    person(CLEAN, "HONESTA INVENTADA", HONEST),
    person(CLEAN, "OUTRO INVENTADO MASCARADO", SAME_MASK),
    person(OF_NAMESAKE, "BELTRANO INVENTADO BARRADO", NAMESAKE),
    person(OF_TWIN, "GEMEO INVENTADO", TWIN),
    person(LISTED, "BELTRANO INVENTADO BARRADO", BARRED),
    *(company(MIXED, owner) for owner in (LISTED, FUND, ABSENT, CLEAN, BANK)),
    (MIXED, "3", "IMAGINARY OVERSEAS LLC", None, "37", "20200101", None, None),
    person(MIXED, "PREFEITA INVENTADA SILVA", MAYOR),
    (OF_FOREIGNER, "3", "FARAWAY INVENTED GMBH", None, "37", "20200101", None, None),
    company(OF_BANK, BANK),
    company(LOOP_A, LOOP_B),
    company(LOOP_B, LOOP_A),
    company(OF_BUILDER, BUILDER),
    person(SHIPPER, "ACUSADO INVENTADO PEREIRA", with_check_digits("606131313")),
    person(OF_OFFICER, "BELTRANO INVENTADO BARRADO", BARRED, role="05"),
    person(OF_OFFICER, "HONESTA INVENTADA", HONEST),
    person(
        OF_AGENT, "HONESTA INVENTADA", HONEST, agent=(mask(BARRED), "BELTRANO INVENTADO BARRADO")
    ),
    person(ONLY_DIRECTOR, "HONESTA INVENTADA", HONEST, role="10"),
    person(DISSOLVED, "HONESTA INVENTADA", HONEST),
    person(OF_TRADER, "COSTUREIRA FICTICIA ZULMA", TRADERS_CPF),
    *map(company, TOWER, TOWER[1:]),
    person(TOWER[-1], "BELTRANO INVENTADO BARRADO", BARRED),
]
PARTNERS_BY_RELEASE = {
    LONG_AGO: [*PARTNERS, person(SOLD_LONG_AGO, "ANTIGO INVENTADO DONO", DEPARTED)],
    JUNE: [*PARTNERS, person(SOLD, "ANTIGO INVENTADO DONO", DEPARTED)],
    JULY: [*PARTNERS, person(SOLD, "HONESTA INVENTADA", HONEST, "20260701")],
}

CEIS = [
    ("1", BARRED, "Beltrano Inventado Barrado", None),
    ("2", TWIN, "Gêmeo Inventado", None),
    ("3", DEPARTED, "Antigo Inventado Dono", None),
    ("4", cnpj(BUILDER), "Obras Inventadas", None),
    ("5", cnpj(BANK), "Banco Inventado", "01/01/2021"),
    ("6", None, "Reu Inventado Sem Documento", None),
    ("7", cnpj(FINED), "Multada Hipotetica", None),
    ("8", cnpj(NO_TERM), "Inidonea Suposta", "01/01/2021"),
    ("9", cnpj(LISTED_TRADER), f"COSTUREIRA FICTICIA ZULMA {TRADERS_CPF}", None),
]
CATEGORIES = {"7": "Multa", "8": "Declaração de Inidoneidade sem prazo determinado"}
QUENTINS_REMARKS = "DOB 31 Aug 1960; nationality Lebanon; Passport XK123456 (Lebanon)."
# Table: its columns, and its rows in July.
SOURCES = {
    "cnpj": {
        "cnpj_companies": (
            "cnpj_basico razao_social natureza_juridica",
            [(root, name, NATURES.get(root)) for root, name in COMPANIES.items()],
        ),
        "cnpj_establishments": (
            "cnpj_basico cnpj_ordem cnpj_dv identificador_matriz_filial situacao_cadastral "
            "nome_fantasia",
            [(DISSOLVED, "0001", cnpj(DISSOLVED)[-2:], "1", "08", "ARMAZEM QUIMERICO")],
        ),
        "cnpj_roles": ("codigo descricao", [("22", "Sócio"), ("37", "Sócio no Exterior")]),
        "cnpj_partners": (
            "cnpj_basico identificador_de_socio nome_socio cnpj_cpf_do_socio "
            "qualificacao_do_socio data_entrada_sociedade representante_legal "
            "nome_do_representante release_date",
            [(*row, release) for release, rows in PARTNERS_BY_RELEASE.items() for row in rows],
        ),
    },
    "ceis": {
        "ceis": (
            "codigo_da_sancao cpf_ou_cnpj_do_sancionado nome_do_sancionado data_final_sancao "
            "data_inicio_sancao categoria_da_sancao",
            [(*row, "10/01/2020", CATEGORIES.get(row[0], "Impedimento")) for row in CEIS],
        )
    },
    # Its other two files are missing.
    "tcu": {
        "tcu_debarred": (
            "nome cpf_cnpj processo transito_em_julgado",
            [("Inidoneo Inventado", DEBARRED, "001.001/2020-1", "10/01/2021")],
        )
    },
    "pep": {
        "pep": (
            "cpf nome_pep descricao_funcao data_inicio_exercicio",
            [("***.777.888-**", "Prefeita Inventada Silva", "Prefeito", "01/01/2025")],
        )
    },
    "ofac": {
        "ofac_parties": (
            "entity_number name party_type programmes remarks",
            [
                ("71", "NAVEGACAO HIPOTETICA SA", None, "TEST", None),
                ("72", "NOBODY, Imaginary Quentin", "individual", "TEST", QUENTINS_REMARKS),
                ("73", "IMAGINARY OVERSEES LLC", None, "TEST", None),
                ("74", "PHANTOM ZEPHYRINE", "vessel", "TEST", None),
            ],
        ),
        "ofac_aliases": ("entity_number name", [("72", "NOBODY, Quentin the Unseen")]),
        "ofac_addresses": ("entity_number country", [("72", "Nowhere")]),
    },
    "un": {
        "un_parties": (
            "element dataid reference_number first_name second_name third_name listed_on",
            [("INDIVIDUAL", "1", "XXi.001", "IMAGINARY", "QUENTIN", "NOBODY", "2020-01-01")],
        )
    },
    "cvm_proceedings": {
        "cvm_proceedings": ("nup", [("1995700000120260",)]),
        "cvm_defendants": (
            "nup nome_acusado situacao data_situacao",
            [
                ("1995700000120260", name, "Condenado", "2024-01-01")
                for name in ("Acusado Inventado Pereira", "Reu Inventado Sem Documento")
            ],
        ),
    },
    "cvm_companies": {
        "cvm_companies": (
            "cnpj_cia denom_social cd_cvm sit",
            [(cnpj(LISTED), COMPANIES[LISTED], "99001", "ATIVO")],
        )
    },
    "cvm_funds": {
        "cvm_legacy_funds": (
            "cnpj_fundo denom_social cd_cvm sit admin gestor cpf_cnpj_gestor",
            [(cnpj(FUND), "FUNDO", "1", "NORMAL", "ADM FICTICIA", "GESTORA X", cnpj(BUILDER))],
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
        land_rows(settings, connection, queries, JULY)
