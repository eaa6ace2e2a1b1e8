"""Small random permits that overlap and disagree, and the vintages' rules in plain Python."""

import json
import os
import random

SOURCES = ["historical", "2023", "2025_02", "2026_09"]
LABELS = {"2023": "API 2023", "2025_02": "API 2025_02", "2026_09": "API 2026"}
PRIORITY = {
    "2023": ["historical", "2023"],
    "2025_02": ["historical", "2025_02"],
    "2026_09": ["2026_09", "historical", "2025_02"],
}
CITIES = {"1500602": "ALTAMIRA", "1504208": "MARABA", None: None}
FIELDS = [
    f"{end}_{name}"
    for end in ("origin", "destination")
    for name in ("geocode", "tax_number", "farmer", "name")
]


def generate(seed, ids=600):
    """{source: {id: clean row}}: each id is in any subset of the sources."""
    chance = random.Random(seed)

    def value(field, source):
        if field.endswith("geocode"):
            return chance.choice(list(CITIES))
        if field.endswith("tax_number"):
            return chance.choice([None, "", "00011122285", "01535759000131"])
        if field.endswith("farmer"):
            return chance.choice([None, "", "ALVA BRUMEIRO", "CORVINA DELEITE"])
        return chance.choice([None, "", f"{source.upper()} {chance.randrange(99)}"])

    return {
        source: {
            f"PA-G-{number}": {
                **{field: value(field, source) for field in FIELDS},
                "num_animals": chance.randrange(1, 500),
                "gta_source": LABELS.get(source) or chance.choice(["FILES A", "FILES B", None]),
            }
            for number in range(ids)
            if chance.random() < 0.5
        }
        for source in SOURCES
    }


def write(folder, source, rows):
    """Every permit twice, and an outdated copy of it in an older file."""
    record = _historical if source == "historical" else _downloaded
    outdated = {id_: {**row, "num_animals": 999} for id_, row in rows.items()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, day, content in [("a", 1, outdated), ("b", 3, rows), ("c", 1, rows)]:
        file = folder / f"{name}.json"
        file.write_text(json.dumps([record(id_, row) for id_, row in content.items()]))
        os.utime(file, (0, 1_700_000_000 + day * 86_400))


def _historical(id_, row):
    record = {field.upper(): row[field] for field in [*FIELDS, "gta_source"]}
    return {**record, "ID": id_.replace("-G-", "_G_0"), "NUM_ANIMALS_ASSUMED": row["num_animals"]}


def _downloaded(id_, row):
    record = dict(zip(("uf", "serie", "num"), id_.split("-"), strict=True))
    for end, key in [("origin", "origem"), ("destination", "dest")]:
        record[f"{key}_uf"] = "PA"
        record[f"{key}_mun"] = CITIES[row[f"{end}_geocode"]]
        record[f"{key}_id"] = row[f"{end}_tax_number"]
        record[f"{key}_nome"] = row[f"{end}_farmer"]
        record[f"{key}_estabelecimento"] = row[f"{end}_name"]
    return {**record, "totalAnimais": row["num_animals"]}


def _with_first_owner(copies, end):
    owners = {
        name: (row[f"{end}_tax_number"], row[f"{end}_farmer"]) for name, row in copies.items()
    }
    first_number = next((number for number, _ in owners.values() if number), None)
    its_number, first_name = next((each for each in owners.values() if each[1]), (None, None))
    return [
        source
        for source, (number, name) in owners.items()
        if not number
        or (
            number == first_number
            and (len(number) > 11 or its_number or name in (None, "", first_name))
        )
    ]


def consolidate(sources, vintage, *, missing=(None,)):
    """{id: row} as the vintage should have it."""
    rows = {}
    for id_ in {id_ for name in PRIORITY[vintage] for id_ in sources[name]}:
        winner, *losers = [name for name in PRIORITY[vintage] if id_ in sources[name]]
        row = {**sources[winner][id_], "row_source": winner, "backfilled": []}
        so_far = SOURCES[: SOURCES.index(vintage) + 1]
        labels = [sources[name][id_]["gta_source"] for name in so_far if id_ in sources[name]]
        row["gta_source"] = next(filter(None, labels), "historical")
        for field in FIELDS if vintage == "2026_09" else []:
            copies = {name: sources[name][id_] for name in (winner, *losers)}
            alike = _with_first_owner(copies, field.split("_")[0])
            donors = [name for name in alike if copies[name][field] not in missing]
            if row[field] in missing and donors:
                row[field] = sources[donors[0]][id_][field]
                row["backfilled"].append(f"{field}:{donors[0]}")
        rows[id_] = row
    return rows
