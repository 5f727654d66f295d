"""A sheet of Housewar while it is being read: the orders that stand so far."""

from collections.abc import Iterable

from msgspec.structs import replace

from adjudicator.core.notices import Fault, Finding
from adjudicator.core.rounds import Order
from adjudicator.housewar.model import orders
from adjudicator.housewar.notation import faults
from adjudicator.housewar.notation.names import names_of
from adjudicator.housewar.position import Position
from adjudicator.kit.reading import Located, Sheet
from adjudicator.kit.sheets import Line

VERSION = "2"

_LISTS = (orders.Ally, orders.Attack, orders.Share, orders.Admiral, orders.Crits)


class HousewarSheetReader(Sheet[Position]):
    """Of the position it may use only what is public, and its own house."""

    def __init__(self, position: Position, player: str, text: str | None, version: str) -> None:
        super().__init__(position, player, text, version)
        self.names = names_of(position.players, self.version)
        self.fleets = position.fleets_of(player)
        self.first_turn = position.war.turn if position.war else 0
        self.span = position.rules.turns_a_round
        self.reigns = position.reigns(player)
        self.standing: dict[str, Located[Order]] = {}  # by subject
        self.idle: list[tuple[Line, Finding, bool]] = []  # NONEs, and whether each fills a form
        self._left: dict[tuple[int, int], int] = {}  # standing orders, by line and offset

    def lacks(self, verb: object) -> bool:
        """Whether this game is played without that order."""
        rules = self.position.rules
        crises, auctions = rules.has_crisis_orders, rules.has_auctions
        has = {"RESOLVE": crises, "EXPLOIT": crises, "BID": auctions, "SPLIT": rules.has_splitting}
        return not has.get(str(verb), True)

    def _spanned(self, order: Order) -> Order:
        is_off = isinstance(order, orders.Timed) and order.span != self.span
        return replace(order, span=self.span) if is_off else order

    def give(self, orders: Iterable[Order], at: int) -> None:
        """Each takes the place of any earlier order with its subject."""
        given = {
            order.subject: Located(order, self.line, at) for order in map(self._spanned, orders)
        }
        if not self.standing.keys().isdisjoint(given):
            self.withdraw(given, at)
        self.standing.update(given)
        self._left[self.line.number, at] = len(given)

    def withdraw(self, subjects: Iterable[str], at: int) -> None:
        """An order of which nothing is left is void, lest deleting the later one revive it."""
        gone = [self.standing.pop(each) for each in subjects if each in self.standing]
        for each in gone:
            self._left[each.line.number, each.at] -= 1
            if not self._left[each.line.number, each.at]:
                listing = {"listing": ""} if isinstance(each.order, _LISTS) else {}
                details = {"by": self.line.number, **listing}
                self.note_on(each.line, faults.REPLACED, each.at, **details)
        if taken := [each for each in gone if self._left[each.line.number, each.at]]:
            fleets = ", ".join(each.order.subject.rpartition(" ")[2] for each in taken)
            self.note(faults.REDIRECTED, at, fleets=fleets, other=taken[0].line.number)

    def note_on(self, line: Line, fault: Fault, at: int = 0, /, **details: object) -> None:
        """A notice about a verb also says what happens without its order."""
        if self.lacks(details.get("verb")):  # so that no advice teaches it
            fault = faults.NOT_IN_GAME
        elif "verb" in details:
            instead = faults.default_of(str(details["verb"]), self.position)
            details["instead"] = f" {instead}".rstrip()
        super().note_on(line, fault, at, **details)
