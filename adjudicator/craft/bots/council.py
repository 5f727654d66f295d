"""What a computer player knows of its nation, and the sheet that it is writing."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from adjudicator.core.chance import Chance
from adjudicator.craft.gamefile.maps import in_homeland
from adjudicator.craft.model.actions import Action, chained
from adjudicator.craft.model.catalogue import FIGHTERS
from adjudicator.craft.model.legality import ways_for
from adjudicator.craft.model.nations import Seat
from adjudicator.craft.model.options import Rules
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import Mask, Square, nearest_first
from adjudicator.craft.notation.reading import read_sheet
from adjudicator.craft.position import Position


class Doctrine(Struct, frozen=True):
    """How a nation is run. The defaults are greedy's."""

    workers: int = 11
    ready_to_arm: int = 8  # workers
    schools: tuple[str, ...] = ("camp", "mill", "smith")  # the buildings that train its army
    host: int = 0  # the fighters with which it marches at once; 0 to wait for a full army


GREEDY = Doctrine()


class Council:
    def __init__(
        self, view: Position, player: str, chance: Chance, doctrine: Doctrine = GREEDY
    ) -> None:
        self.view = view
        self.doctrine = doctrine
        self.haste = view.rules.ticks // Rules().ticks  # standard rounds to one of this game's
        self.chance = chance
        self.seat = view.seats[view.letter_of(player)]
        self.nation = view.nations[self.seat.letter]
        self.own = view.pieces_of(self.seat.letter)
        self.foes = [each for each in view.pieces.values() if each.nation != self.seat.letter]
        self.army = [each for each in self.own if each.kind in FIGHTERS and each.kind != "king"]
        self.lines: list[str] = []
        self._orders: dict[str, tuple[Action, ...]] = {}

    @cached_property
    def rivals(self) -> list[Seat]:
        """By lot, so that no seat has more enemies than another."""
        seats = self.view.seats.values()
        return self.chance.shuffled(each for each in seats if not each.out and each != self.seat)

    def all(self, kind: str) -> list[Piece]:
        return [piece for piece in self.own if piece.kind == kind]

    def at_home(self, square: Square) -> Square:
        """The square that is to this nation what `square` is to the one that starts at 8,8."""
        return in_homeland(self.seat.start, square)

    def nearest(self, mask: Mask, to: Square) -> Square | None:
        return next(nearest_first(mask, to, self.seat.start), None)

    def reach_of(self, kind: str, origins: Mask) -> Mask:
        """Where one of that kind could get to, as far as the chart tells."""
        return ways_for(kind, self.view.ground).route(origins).everywhere

    def order(self, pieces: Iterable[Piece], *actions: Action) -> None:
        for piece in pieces:
            self._orders[piece.name] = actions

    def orders_of(self, piece: Piece) -> tuple[Action, ...]:
        """Those given on this sheet, or else those that stand."""
        return self._orders.get(piece.name) or tuple(each.action for each in piece.queue)

    def sheet(self) -> str:
        """Only what changes, with a line for all who get the same, and no line that is void."""
        alike: dict[tuple[Action, ...], list[str]] = {}
        for piece in self.own:
            if (actions := self.orders_of(piece)) != tuple(each.action for each in piece.queue):
                alike.setdefault(actions, []).append(piece.label)
        lines = [f"{' '.join(who)}: {chained(actions)}" for actions, who in alike.items()]
        reading = read_sheet(self.view, self.seat.player, "\n".join([*lines, *self.lines]))
        return "".join(f"{order.canonical}\n" for order in reading.orders)
