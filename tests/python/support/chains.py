"""Invented permits between lettered holdings, and the possible links worked out pair by pair."""

import itertools
from dataclasses import dataclass, field
from datetime import date, timedelta

from porteira.sample.lists import farms
from porteira.sample.lists.cast import Party

DAY_ZERO = date(2022, 1, 1)
TOWNS = {"ALTAMIRA": "1500602", "MARABA": "1504208", "XINGUARA": "1508407"}
PLANTS = "PQ"
# In months: the first, and the first of the next band.
AGES = {"0 a 12": (0, 13), "13 a 24": (13, 25), "25 a 36": (25, 37), "acima de 36": (37, 1201)}
# Named for a CPF that has lost its zeros.
PERMIT_FILE = "farms/gtas/123456797.json"
_numbers = itertools.count(1)


def on(day):
    return DAY_ZERO + timedelta(day)


def _with_check_digits(digits, top_weight):
    for _ in range(2):
        total = sum(int(d) * (2 + at % (top_weight - 1)) for at, d in enumerate(digits[::-1]))
        digits += str(10 * total % 11 % 10)
    return digits


def cpf(number):
    return _with_check_digits(f"{number:09}", 11)


def cnpj(root, branch=1):
    return _with_check_digits(f"{root:08}{branch:04}", 9)


def _stratum(animal_class, head):
    sex = "Macho" if animal_class[0] == "M" else "Fêmea"
    return f"{sex} {list(AGES)[int(animal_class[1])]} meses: {head}"


@dataclass(frozen=True)
class Move:
    origin: str
    destination: str
    day: int | None
    head: int | None
    permit_id: str
    record: dict
    strata: dict


@dataclass
class Network:
    """Each letter is a farm with an owner of its own, named for it; P and Q are plants."""

    root: int = field(default_factory=lambda: 70_000_000 + next(_numbers))
    moves: list = field(default_factory=list)
    embargoes: list = field(default_factory=list)
    employers: list = field(default_factory=list)
    ends: dict = field(default_factory=dict)

    @property
    def plant(self):
        return self.end("P")["id"]

    def end(self, letter, **changes):
        """The keys that permits write for a holding; `changes` are kept for later permits."""
        if letter not in self.ends:
            number = next(_numbers)
            is_plant = letter in PLANTS
            self.ends[letter] = {
                "id": cnpj(self.root, 1 + PLANTS.index(letter))
                if is_plant
                else cpf(700_000_000 + number),
                "nome": letter,
                "estabelecimento": f"{'FRIGORIFICO' if is_plant else 'FAZENDA'} {letter}",
                "cod_estab": None if is_plant else str(15_000_000_000 + number),
                "mun": "XINGUARA" if is_plant else "ALTAMIRA",
                "uf": "PA",
            }
        self.ends[letter].update(changes)
        return self.ends[letter]

    def move(self, origin, destination, day, head, strata=None, **changes):
        """`strata` has head by class, as in `M1`: a male of the second age band."""
        number = next(_numbers)
        record = {
            "uf": "PA",
            "serie": "T",
            "num": number,
            "dataEmissao": None if day is None else f"{on(day):%d/%m/%Y}",
            "status": "Emitida",
            "especie": "Bovino",
            "finalidade": "Abate" if destination in PLANTS else "Engorda",
            "totalAnimais": head,
            "estratificacao": strata and " ".join(_stratum(*each) for each in strata.items()),
            **{f"origem_{key}": value for key, value in self.end(origin).items()},
            **{f"dest_{key}": value for key, value in self.end(destination).items()},
            **changes,
        }
        permit_id = f"PA-T-{number}"
        self.moves.append(Move(origin, destination, day, head, permit_id, record, strata or {}))
        return self

    def moving(self, moves):
        """`A>B 10 60, …`: A sends B 60 head on day 10. A class and a purpose may follow."""
        for move in moves.split(","):
            route, day, head, *more = move.split()
            strata = {more.pop(0): int(head)} if more and len(more[0]) == 2 else None
            purpose = {"finalidade": " ".join(more)} if more else {}
            self.move(*route.split(">"), int(day), int(head), strata, **purpose)
        return self

    def embargo(self, letter, starts=-100, lifted=None, town="ALTAMIRA", **changes):
        if lifted is not None:
            changes |= {"SIT_DESEMBARGO": "S", "DAT_DESEMBARGO": f"{on(lifted)} 00:00:00"}
        party = self._party(letter, town)
        self.embargoes.append(farms.embargo(next(_numbers), party, str(on(starts)), **changes))
        return self

    def forced_labour(self, letter, starts=-100):
        party = self._party(letter, "ALTAMIRA")
        self.employers.append(farms.employer(next(_numbers), party, f"{on(starts):%d/%m/%Y}"))
        return self

    def _party(self, letter, town):
        return Party(self.end(letter)["id"], letter, "", TOWNS[town], town, "PA")


def possible_suppliers(moves, depth, window=1461):
    """{(tier, year, supplier)} of plant P, from each pair of permits. L is an auction."""

    def ages(animal_class):
        months = list(AGES.values())[int(animal_class[1])] if animal_class else (0, 1201)
        return [int(month * 30.4375) for month in months]

    def fits(came, went, stay):
        if came and went and came[0] != went[0]:
            return False
        (youngest, oldest), (from_age, to_age) = ages(came), ages(went)
        return youngest + stay <= to_age + 122 and oldest + stay >= from_age - 122

    lots = [
        (move, animal_class)
        for move in moves
        if (move.record["status"], move.record["especie"]) == ("Emitida", "Bovino")
        and move.origin != move.destination
        for animal_class in move.strata or [None]
    ]

    def behind(reached):
        return {
            (year, number)
            for year, later in reached
            for departure, went in [lots[later]]
            for number, (arrival, came) in enumerate(lots)
            if arrival.destination == departure.origin
            and 0 <= departure.day - arrival.day <= (15 if departure.origin == "L" else window)
            and fits(came, went, departure.day - arrival.day)
        }

    found = set()
    reached = {
        (on(move.day).year, n) for n, (move, _) in enumerate(lots) if move.destination == "P"
    }
    for tier in range(1, depth + 1):
        auctioned = {(year, n) for year, n in reached if lots[n][0].origin == "L"}
        reached = (reached - auctioned) | behind(auctioned)
        found |= {(tier, year, lots[n][0].origin) for year, n in reached}
        reached = behind(reached)
    return found
