"""A house's orders for one round, arranged for the rules to look up."""

from collections.abc import Sequence
from typing import TypeVar

from adjudicator.core.rounds import Order
from adjudicator.housewar.model.events import Line
from adjudicator.housewar.model.orders import Move, Timed

AnOrder = TypeVar("AnOrder", bound=Order)
ATimed = TypeVar("ATimed", bound=Timed)


class Plan:
    """Where a look-up gives None, the default of section 9 applies."""

    def __init__(self, house: str, orders: Sequence[Order]) -> None:
        self._house = house
        self._orders = orders

    def all(self, kind: type[AnOrder]) -> list[AnOrder]:
        return [order for order in self._orders if isinstance(order, kind)]

    def order(self, kind: type[AnOrder]) -> AnOrder | None:
        return next(iter(self.all(kind)), None)

    def on(self, kind: type[ATimed], turn: int) -> ATimed | None:
        """The order for that turn only."""
        return next((order for order in self.all(kind) if order.turn == turn), None)

    def standing(self, kind: type[ATimed], turn: int) -> ATimed | None:
        """The order that came into force last."""
        return next(reversed(self._in_force(kind, turn)), None)

    def moves(self, turn: int) -> dict[int, Move]:
        """The order in force for each fleet that has one."""
        return {order.fleet: order for order in self._in_force(Move, turn)}

    def _in_force(self, kind: type[ATimed], turn: int) -> list[ATimed]:
        begun = [order for order in self.all(kind) if order.turn <= turn]
        return sorted(begun, key=lambda order: order.turn)

    def lines(self, *orders: Order | None) -> tuple[Line, ...]:
        numbers = {order.line for order in orders if order is not None}
        return tuple([(self._house, number) for number in sorted(numbers)])
