"""Small maps in pairs: planned beside actual, or played beside imagined."""

from collections.abc import Collection, Iterable, Iterator
from itertools import zip_longest

from adjudicator.order.model import events
from adjudicator.order.model.board import STANDARD_SIZE, Square, is_on_board
from adjudicator.order.model.events import PieceId
from adjudicator.order.position import Position
from adjudicator.order.presentation.explaining.chronicle import Chronicle
from adjudicator.order.presentation.text_map import grid, traces
from adjudicator.text.display import WIDTH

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
    actual = {square: "x" for piece in pieces for square in _line_of_fire(chronicle, piece)}
    actual |= traces(move for piece in pieces for move in chronicle.own(piece, events.Moved))
    stops = [stop.square for piece in pieces for stop in chronicle.own(piece, events.Blocked)]
    squares = [*(piece.start for piece in pieces), *planned, *actual, *stops]
    return [
        MapPair(grid(result.before, planned, window), grid(result.position, actual, window))
        for window in _windows(squares, result.before.size, STANDARD_SIZE, margin=1)
    ]


def _line_of_fire(chronicle: Chronicle, piece: PieceId) -> Iterator[Square]:
    """A watcher's ray, as far as what it shot or what stood in its way."""
    ends: set[Square | None] = {shot.at for shot in chronicle.aimed(piece, events.Shot)}
    ends |= {lapse.square for lapse in chronicle.own(piece, events.WatchLapsed)}
    for watch in chronicle.own(piece, events.Watching):
        for square in watch.ray:
            yield square
            if square in ends:
                break


def two_boards(left: Position, right: Position, squares: Iterable[Square]) -> list[MapPair]:
    """As many pairs as it takes to show all the squares."""
    columns = _ABREAST if left.size < 100 else _ABREAST - 1  # the axes take more room
    return [
        MapPair(grid(left, window=window), grid(right, window=window))
        for window in _windows(squares, left.size, columns, margin=2)
    ]


def _windows(squares: Iterable[Square], size: int, columns: int, margin: int) -> Iterator[Window]:
    left = sorted({at for at in squares if is_on_board(at, size)})
    while left:
        strip = [(x, y) for x, y in left if x < left[0][0] + columns]
        top = max(y for _, y in strip)
        xs, ys = zip(*((x, y) for x, y in strip if y > top - STANDARD_SIZE), strict=True)
        x1, x2 = _with_margins(min(xs), max(xs), size, min(columns, _ABREAST), margin)
        y1, y2 = _with_margins(min(ys), max(ys), size, STANDARD_SIZE, margin)
        yield (x1, y1), (x2, y2)
        left = [(x, y) for x, y in left if not (x1 <= x <= x2 and y1 <= y <= y2)]


def _with_margins(low: int, high: int, size: int, most: int, margin: int) -> tuple[int, int]:
    """More squares on each side, as far as the board and the room allow."""
    for _ in range(margin):
        if low > 1 and high - low + 1 < most:
            low -= 1
        if high < size and high - low + 1 < most:
            high += 1
    return low, high
