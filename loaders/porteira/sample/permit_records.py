"""The JSON text of an invented permit, as SQL over a row of `permits.py`'s movements.

A field is an expression for its JSON text; a null leaves the key out. The row has `n`, `day`,
`purpose`, `head`, `more_head`, `band`, `oddity`, `copy`, `source`, and `origin` and `dest`.
"""

from collections.abc import Mapping

from porteira.sample.world import STATES
from porteira.warehouse.sql_text import literal

MACROS = """
    create or replace macro quoted(text) as '"' || text || '"';
    create or replace macro shouted(text) as upper(strip_accents(text));
    create or replace macro series(n) as chr(65 + (n % 23)::int);
    create or replace macro ages(band) as
        ['0 A 12 MESES', '13 A 24 MESES', '25 A 36 MESES', 'ACIMA DE 36 MESES'][band + 1];
    create or replace macro misspelt(city, n) as
        city[:pick(length(city) - 2, 60, n) + 1] || city[pick(length(city) - 2, 60, n) + 3:];
"""

_STRATA = (
    "concat('BOVINO MACHO ', ages(band), ' ', head, "
    "' BOVINO FÊMEA ' || ages(band) || ' ' || nullif(more_head, 0))"
)
_TOTAL = "(head + more_head)"
_PLANT_TYPE = "'ABATEDOURO - SIF - ' || dest.sif"
_EPOCH = "epoch(day + interval 15 hour)::bigint"


def _text(constant: str) -> str:
    return literal(f'"{constant}"')


def _label(label: str) -> dict[str, str]:
    return {"estratificacao": f"quoted({literal(label + ' ')} || {_TOTAL})"}


def _only_before_2026(value: str) -> str:
    return f"if(source = '2026_09', 'null', quoted({value}))"


def _download_fields(misspelt: float) -> dict[str, str]:
    fields = {
        "uf": "quoted(origin.state)",
        "serie": "quoted(series(n))",
        "num": "quoted((n + 1)::text)",
        "dataEmissao": "quoted(if(n % 4 = 0, day::text, strftime(day, '%d/%m/%Y')))",
        "status": "quoted(one_of(['Emitida', 'Transitada', 'Paga'], 61, n))",
        "especie": _text("Bovino"),
        "finalidade": "quoted(purpose)",
        "estratificacao": f"quoted({_STRATA})",
        "totalAnimais": f"{_TOTAL}::text",
    }
    for salt, key, end in ((62, "origem", "origin"), (64, "dest", "dest")):
        wrong = f"not is_planted and chance({salt}, n) < {misspelt}"
        fields |= {
            f"{key}_id": f"quoted(if(n % 3 = 0, {end}.punctuated, {end}.tax_number))",
            f"{key}_nome": f"quoted(if(n % 5 = 0, {end}.owner, {end}.plain_owner))",
            f"{key}_estabelecimento": f"quoted(if(n % 5 = 0, {end}.name, {end}.plain_name))",
            f"{key}_mun": f"quoted(if({wrong}, misspelt({end}.plain_city, n), {end}.city))",
            f"{key}_uf": f"quoted({end}.state)",
            f"{key}_mun_id": f"if(chance({salt + 1}, n) < 0.07, {end}.geocode, null)",
        }
    return fields | {
        "codigoOrigem": "if(n % 10 < 7, quoted(origin.code), null)",
        "origem_cod_estab": "if(n % 10 in (7, 8), quoted(origin.code), null)",
        "origem_cod": "if(n % 10 = 9, quoted(origin.code), null)",
        "origem_tipo": "if(origin.kind = 'auction', '\"Aglomeração\"', null)",
        "dest_cod_estab": (
            f"quoted(if(dest.kind = 'plant' and n % 13 > 0, {_PLANT_TYPE}, dest.code))"
        ),
        "codigoDestino": "if(dest.kind = 'plant' and n % 13 > 6, quoted(dest.code), null)",
        "dest_tipo": "if(dest.kind = 'auction', '\"Aglomeração\"', null)",
        "qrCode": "quoted(hex(hash(n)))",
        "qrcode": "if(n % 2 = 0, 'null', null)",
    }


# What real exports do now and then: each oddity replaces some of a permit's fields.
DOWNLOAD_ODDITIES: Mapping[str, Mapping[str, str]] = {
    "untidy id": {
        "uf": "quoted(' ' || lower(origin.state))",
        "serie": "quoted(lower(series(n)) || ' ')",
        "num": "quoted('00' || (n + 1))",
    },
    "numbers and text swapped": {"num": "(n + 1)::text", "totalAnimais": f"quoted({_TOTAL}::text)"},
    "no series": {"serie": "'null'"},
    "no state": {"uf": "null"},
    "no number": {"num": _text("S/N")},
    "day first, with a time": {"dataEmissao": "quoted(strftime(day, '%d/%m/%Y 14:05:09'))"},
    "year first, with a time": {"dataEmissao": "quoted(strftime(day, '%Y-%m-%dT09:30:00'))"},
    "epoch seconds": {"dataEmissao": f"{_EPOCH}::text"},
    "epoch milliseconds": {"dataEmissao": f"({_EPOCH} * 1000)::text"},
    "impossible date": {"dataEmissao": "quoted('31/02/' || year(day))"},
    "unreadable date": {"dataEmissao": _text("sem data")},
    "cancelled": {"status": "quoted(one_of(['Cancelada', 'CANCELADO'], 66, n))"},
    "pending": {"status": "quoted(one_of(['Gravada', 'Aguardando Pagamento'], 66, n))"},
    "unknown status": {"status": _text("Em análise pelo fiscal")},
    "cancelled later": {"status": "if(source = '2026_09', '\"Cancelada\"', '\"Emitida\"')"},
    "copies disagree": {"status": "if(copy = 1, '\"Transitada\"', '\"Emitida\"')"},
    "no total": {"totalAnimais": "null"},
    "animals as a list": {
        "estratificacao": (
            "json_array({'descricao': 'BOVINO MACHO ' || ages(band), 'quantidade': "
            f"{_TOTAL}}})::text"
        )
    },
    "label with commas": _label("BOVINO, FÊMEA, ACIMA DE 36 MESES"),
    "label in short": _label("Bovinos Femeas acima 36"),
    "label with no spaces": _label("Bovino,Macho,0 a 12 meses"),
    "label with the sex last": _label("BOVINO 25 A 36 MESES FEMEA"),
    "label as a sentence": _label("N° de bovinos fêmeas com mais de 36 meses"),
    "pigs": _label("Suíno, sexo e idade não relevantes") | {"especie": _text("Suíno")},
    "unknown label": _label("Lote misto a conferir"),
    "lost zeros": {
        "origem_id": "if(origin.tax_number < 'A', ltrim(origin.tax_number, '0'), 'null')",
        "dest_id": "quoted(ltrim(dest.tax_number, '0'))",
    },
    "masked tax number": {
        "dest_id": "quoted(if(length(dest.tax_number) = 14, dest.file_id, dest.tax_number))"
    },
    "wrong check digit": {
        "origem_id": (
            "quoted(origin.tax_number[:-2] || ((origin.tax_number[-1]::int + 1) % 10)::text)"
        )
    },
    "untidy names": {"origem_nome": "quoted('  ' || replace(lower(origin.owner), ' ', '  '))"},
    "no state at the origin": {"origem_uf": "null"},
    "state by name": {
        "dest_uf": (
            "quoted(['Goiás', 'Mato Grosso do Sul', 'Mato Grosso', 'Pará', 'Rondônia', "
            f"'Tocantins'][list_position({list(STATES)}, dest.state)])"
        )
    },
    "geocode with a name": {
        "origem_mun_id": "null",
        "origem_mun_cod": "quoted(origin.geocode || ' - ' || origin.plain_city)",
    },
    "geocode that does not exist": {"dest_mun_id": "'9999999'"},
    "former town name": {"dest_mun": _text("Poxoréo"), "dest_uf": _text("MT")}
    | {"dest_mun_id": "null"},
    "placeholder town": {"origem_mun": _text("NÃO INFORMADO"), "origem_mun_id": "null"},
    "sanitary slaughter": {
        "finalidade": "if(dest.kind = 'plant', '\"Abate Sanitário\"', quoted(purpose))"
    },
    "back from a plant": {
        "finalidade": (
            "quoted(if(dest.kind = 'farm', one_of("
            "['Retorno de Frigorífico', 'Saída de Frigorífico/Abatedouro'], 66, n), purpose))"
        )
    },
    "slaughter known only by the type": {
        "finalidade": "if(dest.kind = 'plant', 'null', quoted(purpose))",
        "dest_tipo": "if(dest.kind = 'plant', '\"Frigorífico\"', null)",
    },
    "newest download lacks the origin": {
        "origem_id": _only_before_2026("origin.tax_number"),
        "origem_nome": _only_before_2026("origin.owner"),
        "origem_estabelecimento": _only_before_2026("origin.name"),
    },
    "newest download lacks the town": {
        "dest_mun": _only_before_2026("dest.city"),
        "dest_mun_id": "null",
    },
    "newest download has a blank": {
        "dest_estabelecimento": "quoted(if(source = '2026_09', '', dest.name))"
    },
}

_TOPICS = "emissor lacre motorista pagamento rota taxa unidade vacina veiculo veterinario"
_DETAILS = "cod data desc id nome num obs sit tipo"


def _unread_fields() -> str:
    """Ninety keys that no model reads. Each state's system sends its own quarter of them."""
    keys = [f"{topic}_{detail}" for topic in _TOPICS.split() for detail in _DETAILS.split()]
    values = ("null", '""', "null", "0", '"N"', "null", "false")
    by_state = [
        "".join(
            f',"{key}":{values[at % len(values)]}'
            for at, key in enumerate(keys)
            if at % 4 == number % 4
        )
        for number in range(len(STATES))
    ]
    return f"[{', '.join(map(literal, by_state))}][list_position({list(STATES)}, origin.state)]"


def download_record(misspelt: float) -> str:
    fields = _download_fields(misspelt)
    for key in sorted({key for oddity in DOWNLOAD_ODDITIES.values() for key in oddity}):
        cases = " ".join(
            f"when {number} then {oddity[key]}"
            for number, oddity in enumerate(DOWNLOAD_ODDITIES.values())
            if key in oddity
        )
        fields[key] = f"case oddity {cases} else {fields.get(key, 'null')} end"
    return _json_object({"versao": "'1'", **fields}, _unread_fields())


def historical_record() -> str:
    separator = "one_of(['-', '_', '', ' '], 67, n)"
    animals = (
        """concat('[{"DESCRIPTION":"BOVINO MACHO ', ages(band), '","AMOUNT_SENT":', head, """
        """'},{"DESCRIPTION":"BOVINO FEMEA ' || ages(band) || '","AMOUNT_SENT":' """
        """|| nullif(more_head, 0), '}]')"""
    )
    pigs, cancelled = map(list(DOWNLOAD_ODDITIES).index, ("pigs", "cancelled"))
    fields = {
        "ID": (
            f"quoted(concat_ws({separator}, origin.state, series(n), "
            "if(n % 2 = 0, format('{:06d}', n + 1), (n + 1)::text)))"
        ),
        "INFO_STATUS": f"if(oddity = {cancelled}, '\"CANCELLED\"', '\"VALID\"')",
        "TRANSPORT_DATE": "if(oddity % 20 = 9, 'null', quoted(day::text))",
        "TRANSPORT_YEAR": "year(day)::text",
        "SPECIES": f"if(oddity = {pigs}, '\"SUINO\"', '\"BOVINO\"')",
        "SPECIES_PURPOSE": "quoted(shouted(purpose))",
        "SLAUGHTER_GTA": "(dest.kind = 'plant')::text",
        "NUM_ANIMALS_ASSUMED": f"{_TOTAL}::text",
        "GTA_SOURCE": "quoted('STATE AGENCY ' || origin.state)",
        "ANIMALS": animals,
    }
    for key, end in (("ORIGIN", "origin"), ("DESTINATION", "dest")):
        fields |= {
            f"{key}_GEOCODE": f"if(oddity % 20 = 3, 'null', quoted({end}.geocode))",
            f"{key}_CITY": f"quoted({end}.plain_city)",
            f"{key}_STATE": f"quoted({end}.state)",
            f"{key}_CODE": f"quoted({end}.code)",
            f"{key}_TAX_NUMBER": f"quoted({end}.tax_number)",
            f"{key}_NAME": f"quoted({end}.plain_name)",
            f"{key}_FARMER": f"quoted({end}.plain_owner)",
        }
    return _json_object(fields)


def _json_object(fields: Mapping[str, str], rest: str = "''") -> str:
    """Joining text is several times quicker than `json_object`. The first field is never null."""
    pairs = [
        f"""'{"," if at else "{"}"{key}":' || ({value})"""
        for at, (key, value) in enumerate(fields.items())
    ]
    return f"concat({', '.join(pairs)}, {rest}, '}}')"
