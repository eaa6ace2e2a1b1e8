"""Simulates single animals and the permits that they leave, so that their true routes are known."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count

DAYS_IN_MONTH = 30.4375
# Each role's share of the farms, and the range of its farms' usual stays in days.
_ROLES = {
    "breeder": (0.46, (210, 330)),
    "rearer": (0.24, (240, 480)),
    "finisher": (0.18, (180, 400)),
    "feedlot": (0.06, (80, 130)),
    "front": (0.06, (5, 30)),
}
_PURPOSES = {"rearer": "Recria", "auction": "Leilão", "plant": "Abate"}
_LARGEST_LOT = 120


@dataclass(frozen=True)
class Herds:
    """How the simulated farmers behave."""

    seed: int = 1
    first_day: date = date(2016, 1, 1)
    years: int = 8
    unrecorded_years: int = 2
    """No permit of the first years is kept, so farms start with animals of unknown origin."""
    calves: int = 60
    """A year, on the average breeder's farm."""
    stay_spread: float = 0.2
    """How far an animal's stay is from its farm's usual one, as a share of it."""
    age_slack: float = 2
    """The standard deviation, in months, of the error in the ages that a seller declares."""
    days_between_sales: int = 45
    auctioned: float = 0.2
    loyalty: float = 0.6
    """The share of lots that go to one of the seller's three regular buyers."""


@dataclass(frozen=True)
class Permit:
    origin: int
    destination: int
    day: date
    purpose: str
    strata: Counter[tuple[str, int]]
    """Head by sex and declared age band, 0 to 3."""


@dataclass(frozen=True)
class Simulation:
    permits: list[Permit]
    true_head: Counter[tuple[int, int, int, int]]
    """Head by plant, year, tier and supplier, as far back as recorded permits carried them."""


@dataclass
class _Animal:
    sex: str
    born: int
    ready: int = 0
    sellers: list[int] = field(default_factory=list)


def simulate(
    herds: Herds, farms: Sequence[int], auctions: Sequence[int], plants: Sequence[int]
) -> Simulation:
    """Return the permits between the numbered establishments, in date order, and the truth."""
    return _Country(herds, farms, auctions, plants).run()


class _Country:
    def __init__(
        self, herds: Herds, farms: Sequence[int], auctions: Sequence[int], plants: Sequence[int]
    ) -> None:
        self.herds, self.chance = herds, random.Random(herds.seed)
        self.result = Simulation([], Counter())
        self.places = {"auction": list(auctions), "plant": list(plants)}
        shuffled, taken = self.chance.sample(list(farms), len(farms)), 0.0
        for role, (share, _) in _ROLES.items():
            first, taken = round(taken * len(farms)), taken + share
            self.places[role] = shuffled[first : round(taken * len(farms))]
        self.role = {place: role for role, places in self.places.items() for place in places}
        self.size = {place: self.chance.lognormvariate(-0.32, 0.8) for place in self.role}
        self.stay = {farm: self.chance.uniform(*_ROLES[self.role[farm]][1]) for farm in farms}
        self.stock: dict[int, list[_Animal]] = defaultdict(list)
        self.regulars: dict[tuple[int, str], list[int]] = {}
        self.sales = [(self.chance.randrange(60), farm) for farm in farms]
        self.farms = farms

    def run(self) -> Simulation:
        heapq.heapify(self.sales)
        for year in range(self.herds.years):
            self._calve(year)
            while self.sales[0][0] < (year + 1) * 365:
                self._sell(*heapq.heappop(self.sales))
        return self.result

    def _calve(self, year: int) -> None:
        """Breeders calve in a season of their own. Every fifth other farm breeds a few too."""
        for farm in self.farms:
            share = 1.0 if self.role[farm] == "breeder" else 0.3 * (farm % 5 == 0)
            for _ in range(round(self.herds.calves * self.size[farm] * share)):
                born = round(year * 365 + self.chance.gauss(200 + farm % 4 * 40, 50))
                calf = _Animal(self.chance.choice(("MACHO", "FÊMEA")), born)
                calf.ready = born + self._stay(farm) + (0 if share == 1 else 400)
                if calf.sex == "FÊMEA" and self.chance.random() < 0.4:
                    calf.ready += self.chance.randrange(900, 2000)  # Kept as a cow.
                self.stock[farm].append(calf)

    def _stay(self, farm: int) -> int:
        return round(self.stay[farm] * self.chance.lognormvariate(0, self.herds.stay_spread))

    def _sell(self, day: int, seller: int) -> None:
        leaving = [animal for animal in self.stock[seller] if animal.ready <= day]
        self.stock[seller] = [animal for animal in self.stock[seller] if animal.ready > day]
        if self.role[seller] != "auction":
            wait = min(self.herds.days_between_sales, self.stay[seller] / 3)
            heapq.heappush(self.sales, (day + 1 + int(self.chance.uniform(0, 2 * wait)), seller))
        for role, lot in self._lots(day, seller, leaving):
            self._move(day, seller, self._buyer(seller, role), lot)

    def _lots(
        self, day: int, seller: int, animals: list[_Animal]
    ) -> Iterator[tuple[str, list[_Animal]]]:
        """Sort the animals by who buys their kind. An auction sells small lots of one sex."""
        selling, groups = self.role[seller], defaultdict(list)
        self.chance.shuffle(animals)
        for animal in animals:
            months = (day - animal.born) / DAYS_IN_MONTH
            stage = 2 if months > 36 or selling in ("finisher", "feedlot") else int(months > 15)
            groups[stage, animal.sex if selling == "auction" else ""].append(animal)
        for (stage, _), group in sorted(groups.items()):
            size = 25 if selling == "auction" else _LARGEST_LOT
            for start in count(0, size):
                if not (lot := group[start : start + size]):
                    break
                yield self._next_role(selling, stage), lot

    def _next_role(self, selling: str, stage: int) -> str:
        luck, is_dealer = self.chance.random(), selling in ("auction", "front")
        if stage == 2:
            return "front" if not is_dealer and luck < 0.1 else "plant"
        if not is_dealer and luck < self.herds.auctioned:
            return "auction"
        if stage == 0:
            return "rearer" if self.chance.random() < 0.85 else "finisher"
        return self.chance.choice(("finisher", "feedlot"))

    def _buyer(self, seller: int, role: str) -> int:
        places = [place for place in self.places[role] if place != seller]
        drawn = self.chance.choices(places, [self.size[place] for place in places], k=3)
        regulars = self.regulars.setdefault((seller, role), drawn)
        return self.chance.choice(regulars if self.chance.random() < self.herds.loyalty else drawn)

    def _move(self, day: int, seller: int, buyer: int, lot: list[_Animal]) -> None:
        role, moved_on = self.role[buyer], self.herds.first_day + timedelta(day)
        if day >= self.herds.unrecorded_years * 365:
            error = self.chance.gauss(0, self.herds.age_slack)
            strata = Counter((each.sex, _band(day - each.born, error)) for each in lot)
            purpose = _PURPOSES.get(role, "Engorda")
            self.result.permits.append(Permit(seller, buyer, moved_on, purpose, strata))
            if self.role[seller] != "auction":
                for animal in lot:
                    animal.sellers.append(seller)
        if role == "plant":
            for animal in lot:
                for tier, farm in enumerate(reversed(animal.sellers), 1):
                    self.result.true_head[buyer, moved_on.year, tier, farm] += 1
        elif role == "auction":
            sale_day = day + 1 + (buyer - day - 1) % 7
            heapq.heappush(self.sales, (sale_day, buyer))
            for animal in lot:
                animal.ready = sale_day
            self.stock[buyer] += lot
        else:
            for animal in lot:
                animal.ready = day + self._stay(buyer)
            self.stock[buyer] += [animal for animal in lot if self.chance.random() > 0.02]


def _band(days_old: int, error: float) -> int:
    months = days_old / DAYS_IN_MONTH + error
    return sum(months >= limit for limit in (13, 25, 37))
