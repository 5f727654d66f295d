"""Small maps in pairs: planned beside actual, or played beside imagined."""

from collections.abc import Collection, Iterable, Iterator
from itertools import zip_longest

from adjudicator.display import WIDTH
from adjudicator.order import events
from adjudicator.order.board import STANDARD_SIZE, Square
from adjudicator.order.events import PieceId
from adjudicator.order.explaining.chronicle import Chronicle
from adjudicator.order.position import Position
from adjudicator.order.presentation.grid import grid, traces

Window = tuple[Square, Square]

_ABREAST = 7  # the columns of a map that leaves room for another beside it
_GAP = 2


class MapPair:
    def __init__(self, left: str, right: str) -> None:
        self._maps = left, right

    def titled(self, *titles: str) -> str:
        """Side by side if they fit, else one above the other."""
        left, right = (
            [f"   {title}", *drawn.splitlines()]
            for title, drawn in zip(titles, self._maps, strict=True)
        )
        indent, rest = max(map(len, left)), max(map(len, right))
        if indent + _GAP + rest > WIDTH:
            return "\n".join([*left, "", *right])
        indent = min(indent + 2 * _GAP, WIDTH - rest)
        rows = zip_longest(left, right, fillvalue="")
        return "\n".join(f"{one:<{indent}}{other}".rstrip() for one, other in rows)


def planned_and_actual(chronicle: Chronicle, pieces: Collection[PieceId]) -> list[MapPair]:
    result = chronicle.result
    actors = [chronicle.turns[piece].actor for piece in pieces if piece in chronicle.turns]
    planned = {square: "x" for actor in actors for square in actor.ray}
    planned |= {square: "+" for actor in actors for square in actor.route}
    actual = traces(event for piece in pieces for event in chronicle.own(piece, events.InBeat))
    stops = [stop.square for piece in pieces for stop in chronicle.own(piece, events.Blocked)]
    squares = [*(piece.start for piece in pieces), *planned, *actual, *stops]
    return [
        MapPair(grid(result.before, planned, window), grid(result.position, actual, window))
        for window in _windows(squares, result.before.size, STANDARD_SIZE)
    ]


def two_boards(left: Position, right: Position, squares: Iterable[Square]) -> list[MapPair]:
    """As many pairs as it takes to show all the squares."""
    return [
        MapPair(grid(left, window=window), grid(right, window=window))
        for window in _windows(squares, left.size, _ABREAST if left.size < 100 else _ABREAST - 1)
    ]


def _windows(squares: Iterable[Square], size: int, columns: int) -> Iterator[Window]:
    left = sorted({(x, y) for x, y in squares if 0 < x <= size and 0 < y <= size})
    while left:
        strip = [(x, y) for x, y in left if x < left[0][0] + columns]
        top = max(y for _, y in strip)
        xs, ys = zip(*((x, y) for x, y in strip if y > top - STANDARD_SIZE), strict=True)
        x1, x2 = _with_margins(min(xs), max(xs), size, min(columns, _ABREAST))
        y1, y2 = _with_margins(min(ys), max(ys), size, STANDARD_SIZE)
        yield (x1, y1), (x2, y2)
        left = [(x, y) for x, y in left if not (x1 <= x <= x2 and y1 <= y <= y2)]


def _with_margins(low: int, high: int, size: int, most: int) -> tuple[int, int]:
    """One more square on each side, where the board and the room allow."""
    if low > 1 and high - low + 1 < most:
        low -= 1
    if high < size and high - low + 1 < most:
        high += 1
    return low, high
