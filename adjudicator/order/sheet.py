"""A sheet while it is being read: the orders that count so far, and the notices."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from adjudicator.notices import Effect, Fault, Notice
from adjudicator.order.board import Square
from adjudicator.order.faults import Finding
from adjudicator.order.orders import Statement, Transformation
from adjudicator.order.position import Position
from adjudicator.order.schedule import Turn
from adjudicator.rounds import Order

T = TypeVar("T")

# Each notice repeats its line. After this many, a line earns only one of each effect, so that a
# report grows in step with its sheet.
MANY_NOTICES = 200


class Line(Struct, frozen=True, gc=False):
    number: int
    text: str
    columns: Sequence[int]  # of each offset into the normalised text


WHOLE_SHEET = Line(0, "", (0,))


class Located(Struct, Generic[T], frozen=True, gc=False):
    """An order and where it was written, for notices that can only be given at the end."""

    order: T
    line: Line
    at: int


class Sheet:
    def __init__(self, position: Position, player: str) -> None:
        self.position = position
        self.player = player
        self.notices: list[Notice] = []
        self.left_out = 0  # notices
        self._noted: set[tuple[int, Effect]] = set()
        self.for_pieces: list[Order] = []  # sequences and captures
        self.first_lines: dict[Square, int] = {}
        self.turns: list[Located[Turn]] = []
        self.offsets: dict[int, tuple[int, ...]] = {}  # of each turn's commands, by its order
        self.misstated: set[int] = set()  # indexes into `for_pieces`
        self.transformations: list[Located[Transformation]] = []
        self.verbs: list[str] = []  # the word used for each transformation
        self.barred: list[Square] = []
        self.statements: list[Located[Statement]] = []
        self.homes = position.homes_of(player)
        self.pieces = {at: each for at, each in position.pieces.items() if each.owner == player}

    def note(
        self, fault: Fault, line: Line = WHOLE_SHEET, at: int = 0, /, **details: object
    ) -> None:
        self.note_finding(Finding(fault, at, details), line)

    def note_finding(self, finding: Finding, line: Line, offset: int = 0) -> None:
        key = (line.number, finding.fault.effect)
        if len(self.notices) >= MANY_NOTICES and line.number and key in self._noted:
            self.left_out += 1
            return
        self._noted.add(key)
        column = line.columns[offset + finding.at]
        notice = Notice(self.player, finding.fault, line.number, column, line.text, finding.details)
        self.notices.append(notice)
