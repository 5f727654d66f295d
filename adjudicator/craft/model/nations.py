"""What is public of a nation, and what is its own secret."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.craft.model.actions import Place, Queue
from adjudicator.craft.model.ground import Ground
from adjudicator.craft.model.pieces import Piece, kind_and_number
from adjudicator.craft.model.squares import Square

LETTERS = "abcd"
PAUSES = 2
FOOD_STORE = 1000

Downfall = Literal["king", "citizens", "resigned"]


class Seat(Struct, frozen=True):
    player: str
    letter: str
    start: Square
    pauses: int = PAUSES  # that are left
    out: Downfall | None = None


class Nation(Struct, kw_only=True):
    """A round changes a copy. Its own pieces go by their labels here, without its letter."""

    letter: str
    chart: Ground  # the ground as last seen
    gold: int = 1000
    wood: int = 1000
    food: int = 250
    numbers: dict[str, int] = {}  # the last given to each kind
    groups: dict[str, tuple[str, ...]] = {}
    rallies: dict[str, Queue] = {}  # by group or kind
    awaited: dict[str, Queue] = {}  # orders for pieces yet to appear
    traps: dict[Square, bool] = {}  # False for one that went while out of sight
    remembered: dict[str, Square] = {}  # foreign buildings, as last seen
    views: tuple[Place, ...] = ()

    def copy(self) -> "Nation":
        return replace(
            self,
            numbers=dict(self.numbers),
            groups=dict(self.groups),
            rallies=dict(self.rallies),
            awaited=dict(self.awaited),
            traps=dict(self.traps),
            remembered=dict(self.remembered),
        )

    def memories(self) -> list[Piece]:
        """The foreign buildings that it remembers."""
        return [Piece.named(name, at) for name, at in self.remembered.items()]

    def is_yet_to_appear(self, label: str) -> bool:
        kind, number = kind_and_number(label)
        return kind != "king" and number > self.numbers.get(kind, 0)
