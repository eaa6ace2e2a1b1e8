"""Writes the permits of simulated herds, between the farms of an invented world."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import duckdb

from porteira.sample.herds import Herds, simulate
from porteira.sample.world import PLANTED, World, create_world

_AGES = ("0 A 12 MESES", "13 A 24 MESES", "25 A 36 MESES", "ACIMA DE 36 MESES")
_END_KEYS = ("id", "nome", "estabelecimento", "cod_estab", "mun", "uf")


@dataclass(frozen=True)
class WrittenHerds:
    folder: Path
    true_head: Counter[tuple[str, int, int, str]]
    """Head by the plant's establishment code, the year, the tier and the supplier's code."""


def write_herds(folder: Path, world: World, herds: Herds, farms: int | None = None) -> WrittenHerds:
    """Simulate the first `farms` of the world, or all, and write their permits as a download."""
    with duckdb.connect() as connection:
        create_world(connection, world)
        rows = connection.execute(
            "select establishment_id, kind, tax_number, owner, name, code, city, state "
            "from world.establishments order by establishment_id"
        ).fetchall()
    ends = {row[0]: dict(zip(_END_KEYS, row[2:], strict=True)) for row in rows}
    planted = {each.code for each in PLANTED if each.kind == "farm"}

    def of_kind(kind: str) -> list[int]:
        return [
            row[0] for row in rows if row[1] == kind and ends[row[0]]["cod_estab"] not in planted
        ]

    simulation = simulate(herds, of_kind("farm")[:farms], of_kind("auction"), of_kind("plant"))
    records = [
        {
            "uf": ends[permit.origin]["uf"],
            "serie": "Z",
            "num": number,
            "dataEmissao": permit.day.isoformat(),
            "status": "Emitida",
            "especie": "Bovino",
            "finalidade": permit.purpose,
            "totalAnimais": permit.strata.total(),
            "estratificacao": " ".join(
                f"BOVINO {sex} {_AGES[band]} {head}"
                for (sex, band), head in sorted(permit.strata.items())
            ),
            **{f"origem_{key}": value for key, value in ends[permit.origin].items()},
            **{f"dest_{key}": value for key, value in ends[permit.destination].items()},
        }
        for number, permit in enumerate(simulation.permits, 1)
    ]
    path = folder / "herds.json"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(records), encoding="utf-8")
    true_head = {
        (ends[plant]["cod_estab"], year, tier, ends[farm]["cod_estab"]): head
        for (plant, year, tier, farm), head in simulation.true_head.items()
    }
    return WrittenHerds(folder, Counter(true_head))
