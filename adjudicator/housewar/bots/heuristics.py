"""How `greedy` sizes up a position.

Greedy players cannot talk, so whatever they must agree on is worked out from what is public.
"""

from collections import Counter

from msgspec import Struct

from adjudicator.housewar.model.sectors import CAPITAL, Sector, adjacent, steps_between
from adjudicator.housewar.position import Position

_FEWEST_TO_BLOCKADE = 2  # fleets


class Temper(Struct, frozen=True):
    safe_margin: int  # of Blame, below the house that has most
    enough_fleets: int
    levy: int  # what new fleets are worth, in power
    pride: float  # how often it fights to the last, so that nobody can count on its giving way
    blockades: bool
    besieges: bool  # it attacks the strongest house, or none if that is itself; else the weakest


_PLAIN = Temper(safe_margin=2, enough_fleets=7, levy=2, pride=0.3, blockades=True, besieges=False)
# Where fleets resolve crises, they are worth more, and too scattered to ring the capital.
_AMID_CRISES = Temper(
    safe_margin=9, enough_fleets=12, levy=10, pride=0.8, blockades=False, besieges=True
)


class Heuristics:
    def __init__(self, view: Position, house: str) -> None:
        self.view, self.house = view, house
        self.temper = _AMID_CRISES if view.rules.has_crisis_orders else _PLAIN
        self.power = view.houses[house].power or 0
        self.reigns = view.reigns(house)
        self.strength = Counter(fleet.owner for fleet in view.fleets.values())
        # Ties go round the table, so that no seat has the better of them.
        first = view.round % len(view.players)
        seats = [*view.players[first:], *view.players[:first]]
        self.by_glory = sorted(seats, key=lambda each: -view.houses[each].glory)
        self.others = [each for each in self.by_glory if each != house]
        self.rival = self.others[0]
        self.most_blamed = max(self.others, key=self.blame)
        margin = self.blame(self.most_blamed) - self.blame(house)
        self.is_in_danger = margin < self.temper.safe_margin
        self.ring = adjacent(CAPITAL, view.sectors)
        self.blockaders = self._blockaders() if self.temper.blockades else []

    def blame(self, house: str) -> float:
        """What it will have pinned after a war in which it is neither spared nor scapegoat."""
        return self.view.houses[house].pinned + self.view.houses[house].loose / 2

    def _blockaders(self) -> list[str]:
        """The two with least Glory, of those who could not take the capital but can ring it."""
        most = max(self.strength.values(), default=0)
        able = [each for each in self.by_glory if _FEWEST_TO_BLOCKADE <= self.strength[each] < most]
        return able[-2:] if len(able) >= 2 and self.ring else []

    @property
    def partners(self) -> list[str]:
        is_blockading = self.house in self.blockaders
        return [each for each in self.blockaders if is_blockading and each != self.house]

    def blockade(self) -> dict[int, Sector]:
        """Its fleets spread over its half of the ring, each post taking the nearest in turn."""
        posts = self.ring[self.blockaders.index(self.house) :: 2] or self.ring
        free, destinations = self.view.fleets_of(self.house), {}
        for index in range(len(free)):
            post = posts[index % len(posts)]
            _, fleet = min((steps_between(self.view.fleets[each].at, post), each) for each in free)
            free.remove(fleet)
            destinations[fleet] = post
        return dict(sorted(destinations.items()))

    def shift(self) -> str:
        return "SHIFT {} TO {}".format(*self.way())

    def way(self) -> tuple[str, str]:
        """Loose Blame is Glory, so it takes some while another house is set to lose."""
        recipient = self.most_blamed if self.is_in_danger else self.house
        source = max(self.others, key=lambda e: (e != recipient, self.view.houses[e].loose))
        return source, recipient
