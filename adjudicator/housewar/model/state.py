"""What a position of Housewar holds: all that lasts between rounds, or one reader's view."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.core.events import Reader
from adjudicator.housewar.model.cards import Card
from adjudicator.housewar.model.crises import Crisis
from adjudicator.housewar.model.leaders import CLASSES, ROSTER, Leader, Track, best_of, rating_of
from adjudicator.housewar.model.options import Rules
from adjudicator.housewar.model.orders import Claim
from adjudicator.housewar.model.sectors import Sector

FLEETS = 40
FIRST_MAXIMUM = 12  # of the tracks
LAST_WAR = 12
WINNING_GLORY = 100
LAST_TURN = 8

Reason = Literal["sectors", "glory", "leaders", "power", "wars", "last-round"]


class House(Struct, frozen=True):
    power: int | None  # None in a view that hides it
    glory: int = 0
    loose: int = 0
    pinned: int = 0
    dead: tuple[int, ...] = ()  # leaders, in rising order
    hand: tuple[Card, ...] = ()  # card 1 is first; empty in war, and in a view that hides it


class Fleet(Struct, frozen=True, gc=False):
    owner: str
    at: Sector


class Plot(Struct, frozen=True):
    plotter: str
    target: str
    card: Card
    major_only: bool
    round: int  # in which it was laid


class War(Struct, frozen=True):
    turn: int = 1  # the next to be played: claims are made on turn 1
    claims: Mapping[str, int] = {}  # each house's claimant, living or dead


class Ending(Struct, frozen=True):
    reason: Reason
    loser: str
    winners: tuple[str, ...]


class State(Struct, frozen=True, kw_only=True):
    """In a view, hidden numbers are None, and hidden hands and plots are left out."""

    players: tuple[str, ...]
    houses: Mapping[str, House]
    sectors: Mapping[Sector, int]  # those that survive, each with its crisis markers
    fleets: Mapping[int, Fleet]  # those that are owned, by number
    pool: tuple[int, ...]  # in rising order
    tracks: Mapping[Track, int]
    plots: tuple[Plot, ...]  # oldest first
    plots_against: Mapping[str, int]  # every house has an entry, in every view
    bank: int | None
    bank_is_empty: bool
    seed: int | None
    draws: int | None  # how far the chance stream has been used
    round: int = 1
    wars: int = 0  # completed
    emperor: Leader | None = None  # None is the first Emperor, or the empty throne in a war
    war: War | None = None  # None in peace
    last_round: int | None = None
    ending: Ending | None = None
    rules: Rules = Rules()
    crises: tuple[Crisis, ...] = ()  # oldest first; each is also one of its sector's markers
    viewer: str | None = None  # the house whose view this is
    halved: frozenset[int] = frozenset()  # fleets, owned or in the pool

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def at_war(self) -> bool:
        return self.war is not None

    @property
    def turns(self) -> range:
        """The war turns that the next round may play; none in peace."""
        if not self.war:
            return range(0)
        return range(self.war.turn, min(self.war.turn + self.rules.turns_a_round, LAST_TURN + 1))

    @property
    def maximum(self) -> int:
        """Of the tracks (8.7)."""
        return FIRST_MAXIMUM - self.wars

    @property
    def claimants(self) -> dict[str, int]:
        """The living ones, by house."""
        claims = self.war.claims if self.war else {}
        return {name: each for name, each in claims.items() if each not in self.houses[name].dead}

    @property
    def whole_fleets(self) -> list[int]:
        """Those that are owned and not halved (10.6)."""
        return [number for number in self.fleets if number not in self.halved]

    def others(self, house: str) -> list[str]:
        return [name for name in self.players if name != house]

    def reigns(self, house: str) -> bool:
        return self.emperor is not None and self.emperor.house == house

    def available(self, house: str) -> list[int]:
        """Its leaders who are not dead, Emperor or claimant, in rising order."""
        busy = [*self.houses[house].dead, self.war and self.war.claims.get(house)]
        if self.emperor and self.emperor.house == house:
            busy.append(self.emperor.number)
        return [number for number in ROSTER if number not in busy]

    def heirs(self, house: str) -> list[int]:
        """Those of its available leaders who may claim (10.7)."""
        available = self.available(house)
        popular = [number for number in available if number in CLASSES[Track.POPULAR]]
        return popular if popular and self.rules.has_classes else available

    def claimant(self, house: str, claim: Claim | None) -> int | None:
        """Its own in a round of war, if its sheet has that claim."""
        if self.war and self.war.turn > 1:
            return self.claimants.get(house)
        return claim.leader if claim else max(self.heirs(house), default=None)

    def best_rating(self, house: str, flavour: Track) -> int:
        """What its leaders add to a plot or a crisis of that flavour."""
        leader = best_of(self.available(house), flavour, by_class=self.rules.has_classes)
        return rating_of(leader, flavour)

    def may_split(self, house: str) -> bool:
        return self.rules.has_splitting and self.reigns(house)

    def fleets_of(self, house: str) -> list[int]:
        return sorted([number for number, fleet in self.fleets.items() if fleet.owner == house])

    def stations(self, fleets: Iterable[int]) -> dict[Sector, list[int]]:
        """Those fleets, by where they are."""
        found: dict[Sector, list[int]] = {}
        for number in fleets:
            found.setdefault(self.fleets[number].at, []).append(number)
        return found

    def forces(self, sector: Sector) -> dict[str, int]:
        """How many fleets each house has there."""
        return forces_in(self.fleets, sector)

    def controller(self, sector: Sector) -> str | None:
        return controller_of(self.fleets, sector)

    def scores(self) -> dict[str, dict[str, int]]:
        """Only what is public."""
        return {
            name: {"glory": house.glory, "pinned": house.pinned, "loose": house.loose}
            for name, house in sorted(self.houses.items())
        }

    def view(self, reader: Reader) -> Self:
        """Without what section 2 hides. The end opens the seed and the bank, and nothing else."""
        if reader.referee:
            return self
        is_printed = self.rules.prints_power
        houses = {
            name: house
            if name == reader.player
            else replace(house, power=house.power if is_printed else None, hand=())
            for name, house in self.houses.items()
        }
        plots = tuple(plot for plot in self.plots if plot.plotter == reader.player)
        seen = replace(self, houses=houses, plots=plots, draws=None, viewer=reader.player)
        bank = self.bank if is_printed else None
        return seen if self.is_over else replace(seen, seed=None, bank=bank)


def plots_against(players: Sequence[str], plots: Sequence[Plot]) -> dict[str, int]:
    targets = [plot.target for plot in plots]
    return {name: targets.count(name) for name in players}


def forces_in(fleets: Mapping[int, Fleet], sector: Sector) -> dict[str, int]:
    owners = [fleet.owner for fleet in fleets.values() if fleet.at == sector]
    return {owner: owners.count(owner) for owner in sorted(set(owners))}


def controller_of(fleets: Mapping[int, Fleet], sector: Sector) -> str | None:
    """Section 3: the house with more fleets there than any other."""
    forces = forces_in(fleets, sector)
    most = max(forces.values(), default=0)
    strongest = [house for house, count in forces.items() if count == most]
    return strongest[0] if len(strongest) == 1 else None


class _Merits(Protocol):
    @property
    def glory(self) -> int: ...
    @property
    def pinned(self) -> int: ...


def winners_of(houses: Mapping[str, _Merits], loser: str) -> tuple[str, ...]:
    merits = {name: (each.glory, -each.pinned) for name, each in houses.items() if name != loser}
    return tuple(sorted(name for name in merits if merits[name] == max(merits.values())))
