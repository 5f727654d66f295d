"""The orders that one piece can hold in its queue (8.5)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.craft.model.catalogue import (
    CITIZENS,
    FIGHTERS,
    FULL_HEALTH,
    KINDS,
    TRAINS,
    UPGRADES,
    WALKERS,
    plural,
)
from adjudicator.craft.model.squares import Mask, Square, rectangle, within, written

# A square, one of the nation's own pieces ("hall1") or a foreign one ("b.knight2").
Place = Square | str

LONGEST_QUEUE = 12

_WORKERS = frozenset({"worker"})
_SCIENTISTS = frozenset({"scientist"})


def spelt(place: Place) -> str:
    return place if isinstance(place, str) else written(place)


def _into(group: str) -> str:
    return f" into {group}" if group else ""


class Action(Struct, frozen=True, tag_field="order", tag=str.lower):
    """`str` of one reads back as the same."""

    who: ClassVar[frozenset[str]]  # the kinds that can carry it out
    is_endless: ClassVar[bool] = False

    @property
    def verb(self) -> str:
        return str(self.__struct_config__.tag).replace("-", " ")

    def suits(self, kind: str) -> bool:
        return kind in self.who

    def __str__(self) -> str:
        return self.verb


class Aimed(Action, frozen=True):
    place: Place

    def __str__(self) -> str:
        return f"{self.verb} {spelt(self.place)}"


class Idle(Action, frozen=True):
    who = frozenset(KINDS)


class Wait(Action, frozen=True):
    who = frozenset(KINDS)
    ticks: int

    def __str__(self) -> str:
        return f"wait {self.ticks}"


class Move(Aimed, frozen=True):
    who = CITIZENS


class Concentrate(Aimed, frozen=True):
    who = CITIZENS


class Guard(Action, frozen=True):
    who = FIGHTERS
    is_endless = True


class Attack(Aimed, frozen=True):
    who = FIGHTERS | {"ship"}


class Search(Aimed, frozen=True):
    who = FIGHTERS


class Follow(Aimed, frozen=True):
    who = FIGHTERS


class Recruit(Action, frozen=True):
    who = frozenset(TRAINS)
    count: int
    kind: str
    group: str = ""

    def suits(self, kind: str) -> bool:
        return kind == KINDS[self.kind].source

    def __str__(self) -> str:
        kind = self.kind if self.count == 1 else plural(self.kind)
        return f"recruit {self.count} {kind}{_into(self.group)}"


class Auto(Action, frozen=True):
    who = frozenset(TRAINS) - {"hall"}
    is_endless = True
    gold: int
    wood: int
    group: str = ""

    def __str__(self) -> str:
        return f"auto {self.gold} {self.wood}{_into(self.group)}"


class AutoOff(Action, frozen=True, tag="auto-off"):
    who = Auto.who


class Build(Aimed, frozen=True):
    who = _WORKERS
    kind: str

    @property
    def squares(self) -> Mask:
        """The site. Empty while the order names a piece."""
        return 0 if isinstance(self.place, str) else within(self.place, 0, KINDS[self.kind].size)

    def __str__(self) -> str:
        return f"build {self.kind} {spelt(self.place)}"


class Excavate(Aimed, frozen=True):
    who = _WORKERS
    change: ClassVar[int]
    to: Place | None = None  # the opposite corner of a rectangle

    @property
    def squares(self) -> Mask:
        """As far as the order names squares."""
        if isinstance(self.place, str):
            return 0
        return rectangle(self.place, self.to if isinstance(self.to, tuple) else self.place)

    def __str__(self) -> str:
        return f"{self.verb} {spelt(self.place)}" + (f" to {spelt(self.to)}" if self.to else "")


class Dig(Excavate, frozen=True):
    change = -1


class Heap(Excavate, frozen=True):
    change = 1


class Trap(Aimed, frozen=True):
    who = _WORKERS


class Harvest(Aimed, frozen=True):
    who = _WORKERS


class Home(Aimed, frozen=True):
    who = _WORKERS


class Cast(Aimed, frozen=True):
    who = _SCIENTISTS


class CastAll(Aimed, frozen=True, tag="cast-all"):
    who = _SCIENTISTS


class Upgrade(Action, frozen=True):
    who = frozenset(UPGRADES)
    group: str = ""

    def __str__(self) -> str:
        return f"upgrade{_into(self.group)}"


class Trade(Aimed, frozen=True):
    who = frozenset({"merchant"})
    is_endless = True


class Hide(Aimed, frozen=True):
    who = frozenset({"scout"})
    is_endless = True


class Board(Aimed, frozen=True):
    who = WALKERS


class Land(Aimed, frozen=True):
    who = WALKERS


class Enter(Aimed, frozen=True):
    who = frozenset({"ship"})


class Hold(Action, frozen=True):
    who = FIGHTERS

    def __str__(self) -> str:
        return "hold unless attacked"


class FallBack(Action, frozen=True, tag="fall-back"):
    """A condition, which stands beside the queue (11.4). With no trigger, it ends all others."""

    who = WALKERS
    place: Place | None = None  # None is the nation's start
    below: int = 0  # the health under which a blow must leave him
    outnumbered: bool = False

    @property
    def is_ever(self) -> bool:
        return bool(self.below or self.outnumbered)

    def __str__(self) -> str:
        hurt = "hurt" if self.below == FULL_HEALTH else f"health below {self.below}"
        when = " or ".join([hurt] * bool(self.below) + ["outnumbered"] * self.outnumbered)
        to = f" to {spelt(self.place)}" if self.place else ""
        return f"fall back{to} when {when}" if when else "never fall back"


class Queued(Struct, frozen=True):
    """An order in a queue, with the round and line of the sheet that gave it."""

    action: Action
    round: int = 0
    line: int = 0


Queue = tuple[Queued, ...]


def parted(queue: Queue) -> tuple[Queue, Queue]:
    """Its conditions, each without the triggers that a later one has, and its other orders."""
    conditions: list[tuple[FallBack, Queued]] = []
    for given in queue:
        if isinstance(new := given.action, FallBack):
            older = [(_without(old, new), each) for old, each in conditions if new.is_ever]
            conditions = [pair for pair in (*older, (new, given)) if pair[0].is_ever]
    orders = tuple(each for each in queue if not isinstance(each.action, FallBack))
    return tuple(replace(given, action=action) for action, given in conditions), orders


def _without(old: FallBack, new: FallBack) -> FallBack:
    below = 0 if new.below else old.below
    return replace(old, below=below, outnumbered=old.outnumbered and not new.outnumbered)


def chained(actions: Iterable[Action]) -> str:
    """A condition does not wait its turn, so no "then" leads to it."""
    words = (("and" if isinstance(each, FallBack) else "then", str(each)) for each in actions)
    return " ".join([word for pair in words for word in pair][1:])
