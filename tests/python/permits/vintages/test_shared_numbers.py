"""Records that share a number, and impossible values: each case has a number of its own."""

import json
import os
import random
from datetime import UTC, date, datetime

import pytest

from support.home import Home

pytestmark = pytest.mark.xdist_group("shared_numbers")
ALVA, BENTO, PLANT = "00011122285", "12345678909", "11444777000161"
STEERS, COWS, CALVES = (
    "Bovino,Macho,25 a 36 meses",
    "Bovino,Fêmea,25 a 36 meses",
    "Bovino,Macho,0 a 12 meses",
)
ONE_INSTANT = [
    "2026-01-01T01:30:00Z",
    "2026-01-01T01:30:00.123+00:00",
    "2026-01-01 01:30:00 UTC",
    "2026-01-01 01:30:00+00",
    "01/01/2026 01:30 +0000",
    "2026-01-01T07:00:00+05:30",
    "2025-12-31T22:30:00-03:00",
    "2025-12-31T21:30:00-0400",
    "2025-12-31T22:30:00",
    1767231000,
    "1767231000000",
]


def permit(number, **fields):
    usual = {"dataEmissao": "15/03/2025", "status": "Emitida", "especie": "Bovino"}
    parties = {"origem_id": ALVA, "dest_id": PLANT, "finalidade": "Abate", "totalAnimais": 10}
    return {"uf": "PA", "serie": "A", "num": number, **usual, **parties, **fields}


def stratum(number, label, head, **fields):
    return permit(number, **{"estratificacao": f"{label}: {head}", "totalAnimais": head, **fields})


def historical(number, day, owner, status="VALID"):
    fields = {"TRANSPORT_DATE": day, "ORIGIN_TAX_NUMBER": owner, "INFO_STATUS": status}
    return {"ID": f"PA_A_{number}", "SPECIES": "BOVINO", "NUM_ANIMALS_ASSUMED": 5, **fields}


# The owner in the newest copy, in an older one, and in the result.
OWNERS = [
    ((ALVA, None), (BENTO, "Bento Lima"), (ALVA, None)),
    ((None, "Alva Brumeiro"), (BENTO, "Bento Lima"), (None, "ALVA BRUMEIRO")),
    (("***.111.222-**", None), (BENTO, "Bento Lima"), ("***111222**", None)),
    ((ALVA, None), ("***.456.789-**", "Bento Lima"), (ALVA, None)),
    ((ALVA, None), ("***.111.222-**", "Alva Brumeiro"), (ALVA, "ALVA BRUMEIRO")),
    ((None, "Alva Brumeiro"), (ALVA, "Alva de Brumeiro Neta"), (ALVA, "ALVA BRUMEIRO")),
    ((None, "Alva Brumeiro"), (ALVA, "Alba Brumeiro"), (ALVA, "ALVA BRUMEIRO")),
]


def owned(first_number, side):
    return [
        permit(first_number + n, origem_id=owners[side][0], origem_nome=owners[side][1])
        for n, owners in enumerate(OWNERS)
    ]


def herds(seed=11):
    """{number: [(day, species, owner, head)]}: numbers that are used again and again."""
    chance = random.Random(seed)
    uses = [
        (date(year, 6, 1), species, owner)
        for year, owner in [(2019, ALVA), (2021, BENTO), (2023, ALVA)]
        for species in ("BOVINO", "EQUINO")
    ]
    # One owner's permits of two years are one permit, unless the other's lies between them.
    return {
        number: [
            (*use, chance.randrange(1, 99)) for use in chance.sample(pool, chance.randint(1, 4))
        ]
        for number in range(1000, 1100)
        for pool in [chance.choice([uses[:4], uses[2:]])]
    }


def scattered(source):
    """Each of `herds()` is in one source or both, whichever others of its number are."""
    return [
        permit(number, dataEmissao=str(day), especie=species, origem_id=owner, totalAnimais=head)
        for number, uses in herds().items()
        for day, species, owner, head in uses
        if head % 3 != {"2025_02": 0, "2026_09": 1}[source]
    ]


FILES = {
    ("historical", "old", 1): [
        historical(30, "2019-05-10", BENTO),
        historical(32, "2025-03-15", ALVA),
        historical(33, "2025-03-15", ALVA, "CANCELADA"),
        historical(34, "2025-03-15", ALVA),
        {**historical(35, None, BENTO), "TRANSPORT_YEAR": 2015},
        {**historical(0, "2025-03-15", ALVA), "ID": "PA664258O"},
    ],
    ("2023", "old", 1): [permit(34, status="GTA anulada")],
    ("2025_02", "old", 1): [
        permit(31, especie="Equino", totalAnimais=2, origem_nome="Alva"),
        permit(36, serie=None),
        permit(32, status="Substituída", dest_id=None),
        *scattered("2025_02"),
        *owned(500, 1),
    ],
    ("2026_09", "old", 1): [
        permit(6, status="Cancelada"),
        permit(7, totalAnimais=99),
        permit(8, origem_id=BENTO, origem_nome="Bento"),
        permit("PA664258O", serie=None, origem_nome="Alva"),
        *(stratum(12, label, 50) for label in (STEERS, COWS)),
        *owned(600, 1),
    ],
    ("2026_09", "new", 2): [
        permit(1, totalAnimais=44),
        permit(1, especie="Equino", totalAnimais=2),
        permit(2, dataEmissao="10/05/2019", origem_id=BENTO, totalAnimais=50),
        permit(2),
        permit(2, dataEmissao=None, status="Cancelada"),
        permit(3),
        permit(3, dataEmissao="15/03/2024", especie="Bovinos"),
        *(permit(5, status=status) for status in ("Emitida", "Cancelada", "Gravada")),
        *(permit(number) for number in (6, 7, 8, 30, 31, 33, 35)),
        permit(31, especie="Equino", totalAnimais=2),
        permit(664258, serie="O", origem_id="***.111.222-**", codigoOrigem="150001"),
        permit("pa-o-0664258", uf=None, serie=None, origem_id=None),
        *(stratum(10, *each) for each in [(STEERS, 70), (COWS, 20), (CALVES, 10)]),
        *(stratum(11, *each, totalAnimais=100) for each in [(STEERS, 70), (COWS, 30)]),
        permit(12, estratificacao=f"{COWS}: 50; {STEERS}: 50", totalAnimais=100),
        *(stratum(13, STEERS, head) for head in (30, 40)),
        *(permit(number) for number in (14, 15, 36)),
        permit(14, serie=None, origem_nome="Alva"),
        permit(15, serie=None, origem_id=BENTO),
        permit(20, totalAnimais=12345678909),
        permit(21, totalAnimais=-4),
        permit(22, dataEmissao="15/03/2052"),
        permit(23, estratificacao=f"{STEERS}: -5; {COWS}: 3", totalAnimais=None),
        permit(24, estratificacao=f"{STEERS}: 100"),
        permit(25, especie="Galinha", totalAnimais=115200),
        permit(26, estratificacao="Macho 0 a 12 meses 500000", totalAnimais=500000),
        *(permit(100 + n, dataEmissao=instant) for n, instant in enumerate(ONE_INSTANT)),
        *(permit(40 + n, dest_id=None, codigoDestino=f"150000000{n % 2}") for n in range(3)),
        *scattered("2026_09"),
        *owned(500, 0),
        *owned(600, 0),
    ],
}


@pytest.fixture(scope="module")
def built(build_once):
    def fill(folder):
        home = Home.create(folder / "home")
        for (source, name, day), records in FILES.items():
            file = folder / source / f"{name}.json"
            file.parent.mkdir(exist_ok=True)
            file.write_text(json.dumps(records))
            os.utime(file, (0, datetime(2026, 9, day, tzinfo=UTC).timestamp()))
        for source in {source for source, _, _ in FILES}:
            home.run("gta", "land", source, folder / source)
        selection = ["tag:gta_2026_09", "+gtas_consolidated_2025_02"]
        result = home.run("dbt", "build", "-s", *selection, "--exclude-resource-type", "unit_test")
        (folder / "build.log").write_text(result.stdout, "utf-8")

    return build_once("shared_numbers", fill)


@pytest.fixture
def rows(built):
    def of_number(number, columns, table="gtas_consolidated_2026_09"):
        return Home(built / "home").rows(
            f"select {columns} from gtas.{table} where regexp_matches(id, $number) order by id",
            {"number": f"-{number}(~|$)"},
        )

    return of_number


def test_another_species_is_another_permit(rows):
    assert rows(1, "id, num_animals") == [("PA-A-1", 44), ("PA-A-1~2025-03-15-EQUI", 2)]


def test_other_parties_months_apart_are_another_permit(rows):
    assert rows(2, "id, num_animals, info_status") == [
        ("PA-A-2", 50, "VALID"),
        ("PA-A-2~2025-03-15-BOVI", 10, "CANCELLED"),
    ]


def test_the_same_parties_are_one_permit_whatever_its_date(rows):
    assert rows(3, "id") == [("PA-A-3",)]


@pytest.mark.parametrize("number", [30, 35])
def test_sources_that_reuse_a_number_keep_both_permits(rows, number):
    assert rows(number, "id, origin_tax_number, row_source") == [
        (f"PA-A-{number}", BENTO, "historical"),
        (f"PA-A-{number}~2025-03-15-BOVI", ALVA, "2026_09"),
    ]


def test_a_permit_keeps_its_id_when_a_later_download_adds_a_namesake(rows):
    assert rows(31, "id, species", "gtas_consolidated_2025_02") == [("PA-A-31", "EQUINO")]
    assert rows(31, "id, species, origin_farmer") == [
        ("PA-A-31", "EQUINO", "ALVA"),
        ("PA-A-31~2025-03-15-BOVI", "BOVINO", None),
    ]


def test_scattered_permits_are_neither_lost_nor_doubled(rows):
    columns = "transport_date, species, origin_tax_number, num_animals"
    expected = [use for uses in herds().values() for use in uses]
    assert sorted(rows(r"10\d\d", columns)) == sorted(expected)


@pytest.mark.parametrize(
    ("number", "note"),
    [(5, None), (6, None), (32, "2025_02"), (33, "historical"), (34, "2023")],
)
def test_a_cancelled_permit_stays_so(rows, number, note):
    notes = [f"info_status:{note}"] if note else []
    assert rows(number, "info_status, backfilled") == [("CANCELLED", notes)]


def test_an_old_vintage_takes_no_cancellation_from_a_source_that_lost(rows):
    assert rows(32, "info_status", "gtas_consolidated_2025_02") == [("VALID",)]


@pytest.mark.parametrize(
    ("number", "strata"), [(10, [10, 20, 70]), (11, [30, 70]), (12, [50, 50]), (13, [40])]
)
def test_the_rows_of_a_permits_strata_add_up_once(rows, number, strata):
    amounts = "list_sort([stratum.amount_sent for stratum in animals])"
    assert rows(number, f"num_animals, {amounts}") == [(sum(strata), strata)]


def test_spellings_of_one_number_fill_each_others_gaps(rows):
    assert rows("(PA)?664258O?", "id, origin_tax_number, origin_farmer, origin_code") == [
        ("PA-O-664258", ALVA, "ALVA", "150001")
    ]


def test_a_copy_that_lacks_the_series_is_the_same_permit(rows):
    assert rows("(14|15|36)", "id, origin_tax_number, origin_farmer") == [
        ("PA--15", BENTO, None),
        ("PA-A-14", ALVA, "ALVA"),
        ("PA-A-15", ALVA, None),
        ("PA-A-36", ALVA, None),
    ]


def test_a_copy_with_another_owner_lends_no_name(rows):
    assert rows(8, "origin_tax_number, origin_farmer") == [(ALVA, None)]


@pytest.mark.parametrize("numbers", [r"50\d", r"60\d"], ids=["two sources", "one source"])
def test_a_name_is_never_paired_with_anothers_cpf(rows, numbers):
    assert rows(numbers, "origin_tax_number, origin_farmer") == [each[2] for each in OWNERS]


def test_copies_that_lost_and_differed_are_kept(rows):
    assert rows(r"([6-8]|1\d|664258)", "id, differs_in, num_animals", "losing_copies_2026_09") == [
        ("PA-A-13", ["num_animals", "animals"], 30),
        ("PA-A-6", ["info_status"], 10),
        ("PA-A-7", ["num_animals"], 99),
        ("PA-A-8", ["origin_tax_number", "origin_farmer"], 10),
        ("PA-O-664258", ["origin_tax_number"], 10),
    ]
    assert sorted(rows(33, "row_source, differs_in", "superseded_gtas_2026_09")) == [
        ("2026_09", ["info_status"]),
        ("historical", ["num_animals"]),
    ]


def test_impossible_values_become_unknown_and_are_reported(rows, built):
    day = date(2025, 3, 15)
    assert rows("2[0-6]", "transport_date, num_animals, animals[1].amount_sent") == [
        (day, None, None),
        (day, None, None),
        (None, 10, None),
        (day, None, None),
        (day, 10, 100),
        (day, 115200, None),
        (day, None, None),
    ]
    reported = "select permit_number, written, reason from gtas.suspect_values_2026_09 order by all"
    assert Home(built / "home").rows(reported) == [
        ("PA-A-20", "12345678909", "too many"),
        ("PA-A-21", "-4", "negative"),
        ("PA-A-22", "2052-03-15", "after the file was made"),
        ("PA-A-23", "-5", "negative"),
        ("PA-A-24", "10 / 100", "far from its strata"),
        ("PA-A-26", "500000", "too many"),
        ("PA-A-26", "500000", "too many"),
    ]
    assert "WARN 7 values_are_possible" in (built / "build.log").read_text("utf-8")


def test_one_instant_is_one_day_in_brasilia(rows):
    assert rows(r"1[01]\d", "transport_date") == [(date(2025, 12, 31),)] * len(ONE_INSTANT)


def test_plants_with_no_tax_number_stay_apart_by_their_codes(built):
    assert Home(built / "home").rows(
        "select slaughterhouse_code, head from gtas.tier1_suppliers_2026_09 "
        "where slaughterhouse_code is not null order by 1"
    ) == [("1500000000", 20), ("1500000001", 10)]
