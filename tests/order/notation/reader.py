"""Alice's sheets, read on one board."""

from adjudicator import order
from tests.order import boards

BOARD = boards.position(
    "A2(5,8)E A1(8,8)N A1(8,5)N A*(8,5) A1(12,3)W B*(12,3) B1(7,11)S C1(13,13)S #(5,10) A+C"
)
OPENING = boards.opening()  # Alice's home is (8,11)


def among(*others):
    return order.Position.from_dict({"players": ["Alice", *others], "size": 41})


def read(sheet, position=BOARD):
    return order.RULESET.read(position, "Alice", sheet)


def orders(sheet, position=BOARD):
    return [each.canonical for each in read(sheet, position).orders]


def codes(sheet, position=BOARD):
    """Of the notices about lines, not those about the whole sheet."""
    return [notice.code for notice in read(sheet, position).notices if notice.line]
