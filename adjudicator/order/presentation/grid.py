"""The board in ASCII."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from adjudicator.display import WIDTH
from adjudicator.events import Event
from adjudicator.order import events
from adjudicator.order.board import Facing, Square
from adjudicator.order.position import Position
from adjudicator.players import map_letters

_FACING: dict[Facing, str] = {"N": "^", "E": ">", "S": "v", "W": "<"}
_CELL = 4  # a mark or a blank, then owner, rank and facing
VAST = 35  # from this size, a whole map would be pages of dots


def grid(
    position: Position,
    marks: Mapping[Square, str] | None = None,
    window: tuple[Square, Square] | None = None,
) -> str:
    """The board with its axes, or the `window` between two corners, with `marks` on clear squares.

    A column widens to fit its longest rank, and a board too wide for a letter is cut into strips.
    Of a vast board, only the strips and rows near something are shown.
    """
    (left, bottom), (right, top) = window or ((1, 1), (position.size, position.size))
    cells = {square: f"  {mark}" for square, mark in (marks or {}).items()} | _cells(position)
    widths = {x: max(_CELL, len(str(x)) + 1) for x in range(left, right + 1)}
    for (x, y), cell in cells.items():
        if x in widths and bottom <= y <= top:
            widths[x] = max(widths[x], len(cell))
    digits, rows = len(str(top)), range(top, bottom - 1, -1)
    drawn = []
    for strip in _strips(widths, WIDTH - digits - 1):
        is_cropped = position.size >= VAST and not window and cells
        if shown := _busy_rows(cells, strip, rows) if is_cropped else rows:
            drawn.append("\n".join(_rows(cells, strip, shown, digits)))
    return "\n\n".join(drawn)


def _cells(position: Position) -> dict[Square, str]:
    letters = map_letters(position.players)
    cells = dict.fromkeys(position.barriers, " ###")
    cells |= {at: f" [{letters[owner]}]" for at, owner in position.homes.items()}
    for at, piece in position.pieces.items():
        mark = "*" if at in position.homes else " "
        cells[at] = f"{mark}{letters[piece.owner]}{piece.rank}{_FACING[piece.facing]}"
    return cells


def _strips(widths: dict[int, int], room: int) -> Iterator[dict[int, int]]:
    """Of about equal width, so that no column is left on its own."""
    total = sum(widths.values())
    share = total / math.ceil(total / room)
    strip: dict[int, int] = {}
    for x, width in widths.items():
        used = sum(strip.values())
        if strip and (used >= share or used + width > room):
            yield strip
            strip = {}
        strip[x] = width
    yield strip


def _busy_rows(cells: Mapping[Square, str], strip: dict[int, int], rows: range) -> list[int]:
    near = {y + step for x, y in cells if x in strip for step in range(-2, 3)}
    return [y for y in rows if y in near]


def _rows(
    cells: Mapping[Square, str], widths: dict[int, int], rows: Sequence[int], digits: int
) -> Iterator[str]:
    axis = "".join(f"{x:>3}".ljust(width) for x, width in widths.items())
    axis = f"{'':>{digits}} {axis}".rstrip()
    yield axis
    for above, y in pairwise([rows[0] + 1, *rows]):
        if above > y + 1:
            yield f"{':':>{digits}}"
        row = "".join(cells.get((x, y), "  .").ljust(width) for x, width in widths.items())
        line = f"{y:>{digits}} {row} {y:>{digits}}"
        yield line if len(line) <= WIDTH else line[: -digits - 1].rstrip()
    yield axis


def traces(told: Iterable[Event]) -> dict[Square, str]:
    """Marks for a map: `o` where a piece started, `+` on its path, `x` on its ray."""
    rays: dict[Square, str] = {}
    paths: dict[Square, str] = {}
    for event in told:
        if isinstance(event, events.Watching):
            rays |= dict.fromkeys(event.ray, "x")
        elif isinstance(event, events.Moved) and event.path:
            paths |= dict.fromkeys(event.path, "+") | {event.piece.start: "o"}
    return rays | paths
