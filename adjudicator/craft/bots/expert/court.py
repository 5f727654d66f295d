"""What every part of `expert` needs to know of its nation."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from adjudicator.core.chance import Chance
from adjudicator.craft.bots.council import Council
from adjudicator.craft.gamefile.maps import HOMELAND
from adjudicator.craft.model.actions import Action, Excavate, Harvest, Home, Upgrade, chained
from adjudicator.craft.model.borders import BORDERS
from adjudicator.craft.model.catalogue import FIGHTERS, KINDS
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import Mask, Square, distance, within
from adjudicator.craft.position import Position

A = TypeVar("A", bound=Action)

# In the homeland at 8,8. Each is two squares from a mine, so that three miners need not walk.
HALLS = ((6, 7), (11, 10), (7, 11))
HOST = "host"  # the group that is at war. A computer player has no memory but its orders


def price_of(pieces: Iterable[Piece]) -> int:
    """In gold, less the share that wounds have taken."""
    return sum(KINDS[each.kind].gold * each.health // 100 for each in pieces)


def shooters(pieces: Iterable[Piece]) -> list[Piece]:
    """Catapults first."""
    return sorted((e for e in pieces if KINDS[e.kind].shoots), key=lambda e: e.kind != "catapult")


def crow(one: Square, other: Square) -> int:
    """The square of the distance as the crow flies."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


class Court(Council):
    def __init__(
        self, view: Position, player: str, chance: Chance, without: frozenset[str]
    ) -> None:
        super().__init__(view, player, chance)
        self.without = without | ({"tower"} if view.rules.towers == "none" else set())
        self._rallied: set[str] = set()
        self.ground, self.level = view.ground, view.ground.level
        self.start = self.seat.start
        self.ticks_left = (view.last_round - view.round + 1) * view.rules.ticks
        self.host = [each for each in self.own if each.label in self.nation.groups.get(HOST, ())]

    @cached_property
    def land(self) -> Mask:
        """All that can be walked to from home."""
        return self.reach_of(
            "worker", within(self.start, HOMELAND) & ~within(self.start, 6) & self.level
        )

    @cached_property
    def intruders(self) -> list[Piece]:
        """Foreign fighters near home, the nearest first, but for those whom a trap holds."""
        near = [
            each
            for each in self.foes
            if each.kind in FIGHTERS
            and distance(each.at, self.start) <= BORDERS[0]
            and (each.aboard or self.ground.height(each.at) >= 0)
        ]
        return sorted(near, key=lambda each: crow(each.at, self.start))

    @property
    def garrison(self) -> list[Piece]:
        return [
            each
            for each in self.army
            if each not in self.host and not each.aboard and each.action != Upgrade()
        ]

    def standing(self, kind: str) -> list[Piece]:
        return [each for each in self.all(kind) if not each.is_site]

    def hands(self) -> list[Piece]:
        """The workers who have nothing to do but harvest."""
        return [
            each
            for each in self.all("worker")
            if each not in self.host
            and not each.aboard
            and all(isinstance(order, Harvest | Home) for order in self.orders_of(each))
        ]

    def send_hand(self, to: Square, *errand: Action) -> bool:
        """Whether there was one to send."""
        hands = [each for each in self.hands() if each.squares & self.land]
        if hands:
            hand = min(hands, key=lambda each: distance(each.at, to) + 3 * bool(each.load))
            job = [each for each in self.orders_of(hand) if isinstance(each, Harvest)]
            self.order([hand], *errand, *job)
        return bool(hands)

    def ordered(self, sort: type[A]) -> list[A]:
        """All such orders that its workers at home have yet to finish."""
        workers = (each for each in self.all("worker") if each not in self.host)
        return [o for each in workers for o in self.orders_of(each) if isinstance(o, sort)]

    def is_worked(self, square: Square) -> bool:
        """Whether a worker at home is to dig or heap it."""
        return any(order.place == square for order in self.ordered(Excavate))

    def rally(self, name: str, *actions: Action) -> None:
        """The first that is asked for on a sheet stands."""
        standing = tuple(each.action for each in self.nation.rallies.get(name, ()))
        if name not in self._rallied and actions != standing:
            self.lines.append(f"rally {name}: {chained(actions)}")
        self._rallied.add(name)
