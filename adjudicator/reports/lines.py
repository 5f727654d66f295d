"""What became of each line of a sheet."""

from collections.abc import Iterator

from msgspec import Struct

from adjudicator.notices import Effect
from adjudicator.rounds import Order, Reading


class LineAsRead(Struct, frozen=True):
    """A line with no orders that is not void is a remark."""

    number: int
    text: str
    orders: list[Order]
    is_void: bool  # wholly or in part
    is_curtailed: bool = False


def lines_as_read(reading: Reading) -> Iterator[LineAsRead]:
    """Every line but the blank ones and the comments."""
    orders: dict[int, list[Order]] = {}
    for order in reading.orders:
        orders.setdefault(order.line, []).append(order)
    void = {notice.line for notice in reading.notices if notice.effect is Effect.VOID}
    cut = {notice.line for notice in reading.notices if notice.effect is Effect.CURTAILED}
    for number, line in enumerate(reading.lines, 1):
        text = line.strip()
        if text and not text.startswith("#"):
            yield LineAsRead(number, text, orders.get(number, []), number in void, number in cut)
