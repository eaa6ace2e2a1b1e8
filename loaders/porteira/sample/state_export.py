"""Writes an invented export of a state agency, in the layout of Pará's public workbook."""

import random
from pathlib import Path

from porteira.formats.spreadsheet import write_table

_TOWNS = {"1508407": "XINGUARA", "1504208": "MARABÁ", "1506138": "REDENÇÃO"}
_AGES = ("0 A 12", "13 A 24", "25 A 36", "ACIMA DE 36")
_STRATA = (
    *(f"BOVINO, {sex}, {age} MESES" for sex in ("MACHO", "FÊMEA") for age in _AGES),
    "GALINHA, ADULTO",
)
# As in the real one, an end is an establishment's code, with no name or tax number.
_HEADER = (
    *("finalidade", "data_emissao", "gta_numero", "total_animais", "situacao_gta", "taxonomia"),
    *(
        f"{end}_{name}"
        for end in ("origem", "destinatario")
        for name in ("codigo_estabelecimento", "estado_nome", "cidade_nome", "cidade_id")
    ),
    *_STRATA,
)


def write_state_export(folder: Path, permits: int = 60) -> Path:
    """Write the workbook, and return its folder."""
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(1)
    write_table(
        folder / "para-invented.xlsx", [_HEADER, *(_row(n, chance) for n in range(permits))]
    )
    return folder


def _row(number: int, chance: random.Random) -> list[str]:
    is_poultry = number % 10 == 9
    purpose = "ABATE" if number % 3 == 0 else "ENGORDA"
    stratum = len(_STRATA) - 1 if is_poultry else chance.randrange(len(_STRATA) - 1)
    head = str(chance.randint(5, 60) * (100 if is_poultry else 1))
    origin, destination = chance.sample(sorted(_TOWNS), 2)
    buyer = f"15999{destination[2:]}" if purpose == "ABATE" else f"{destination}98{number % 7:02}"
    return [
        purpose,
        f"2026-05-{number % 28 + 1:02}",
        f"PA{900_000 + number}O",
        head,
        "CANCELADA" if number % 20 == 6 else chance.choice(["BAIXADA", "EM TRANSITO"]),
        "GALINHA" if is_poultry else "BOVINO",
        *(f"{origin}99{number % 11:02}", "PA", _TOWNS[origin], origin),
        *(buyer, "PA", _TOWNS[destination], destination),
        *(head if at == stratum else "0" for at in range(len(_STRATA))),
    ]
