"""A sheet while it is being read: the orders that stand so far, and its notices."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from adjudicator.housewar import faults, orders
from adjudicator.housewar.faults import Finding
from adjudicator.housewar.notation.names import roster
from adjudicator.housewar.position import Position
from adjudicator.notices import Effect, Fault, Notice
from adjudicator.rounds import Order

# Past this many, a line earns one notice of each effect, so that a report grows in step with it.
MANY_NOTICES = 200
_LISTS = (orders.Ally, orders.Attack, orders.Share, orders.Admiral, orders.Crits)


class Line(Struct, frozen=True, gc=False):
    number: int
    text: str
    columns: Sequence[int]  # of each offset into the normalised text


WHOLE_SHEET = Line(0, "", (0,))


class Located(Struct, frozen=True, gc=False):
    """An order and where it was written, for notices that can only be given at the end."""

    order: Order
    line: Line
    at: int


class VoidError(Exception):
    """The order being read is void."""

    def __init__(self, fault: Fault, at: int, /, **details: object) -> None:
        self.finding = Finding(fault, at, details)


class Sheet:
    """Of the position it may use only what is public, and its own house."""

    def __init__(self, position: Position, player: str) -> None:
        self.position = position
        self.player = player
        self.names = roster(position.players)
        self.fleets = position.fleets_of(player)
        self.first_turn = position.war.turn if position.war else 0
        self.reigns = bool(position.emperor and position.emperor.house == player)
        self.standing: dict[str, Located] = {}  # by subject
        self.notices: list[Notice] = []
        self.idle: list[tuple[Line, Finding, bool]] = []  # NONEs, and whether each fills a form
        self.left_out = 0  # notices
        self.line = WHOLE_SHEET  # the one being read
        self._left: dict[tuple[int, int], int] = {}  # standing orders, by line and offset
        self._noted: set[tuple[int, Effect]] = set()

    def give(self, orders: Iterable[Order], at: int) -> None:
        """Each takes the place of any earlier order with its subject."""
        given = {order.subject: Located(order, self.line, at) for order in orders}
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
                self.note_on(each.line, Finding(faults.REPLACED, each.at, details))
        if taken := [each for each in gone if self._left[each.line.number, each.at]]:
            fleets = ", ".join(each.order.subject.rpartition(" ")[2] for each in taken)
            self.note(faults.REDIRECTED, at, fleets=fleets, other=taken[0].line.number)

    def note(self, fault: Fault, at: int, /, **details: object) -> None:
        self.note_on(self.line, Finding(fault, at, details))

    def note_on(self, line: Line, finding: Finding) -> None:
        key = (line.number, finding.fault.effect)
        if len(self.notices) >= MANY_NOTICES and line.number and key in self._noted:
            self.left_out += 1
            return
        self._noted.add(key)
        details = finding.details
        if "verb" in details:
            instead = faults.default_of(str(details["verb"]), at_war=self.position.at_war)
            details = {**details, "instead": f" {instead}".rstrip()}
        column = line.columns[finding.at]
        self.notices.append(
            Notice(self.player, finding.fault, line.number, column, line.text, details)
        )
