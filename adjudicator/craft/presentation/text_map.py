"""The strategic map and the tactical maps, in ASCII (10.2)."""

from collections.abc import Iterator

from adjudicator.craft.model.actions import spelt
from adjudicator.craft.model.catalogue import KINDS
from adjudicator.craft.model.ground import Cover, Ground
from adjudicator.craft.model.squares import BIT, SIZE, Square, squares_of
from adjudicator.craft.position import Position
from adjudicator.kit.grids import framed

_WINDOW = 21
_SOIL = {4: "@", 3: "#", 2: "^", 0: "o", -1: "_", -2: "_"}
_SOIL_NAMES = {"@": "fortification", "#": "wall", "^": "hill", "o": "hole", "_": "moat"}


def _symbol(ground: Ground, square: Square) -> str:
    cover, height = ground.tile(square)
    if cover in (Cover.GRASS, Cover.MUD, Cover.BUILT):
        return _SOIL.get(height, Cover.MUD if cover == Cover.BUILT else cover)
    return '"' if cover == Cover.FIELD else cover


def terrain(ground: Ground, square: Square) -> str:
    """The rulebook's word for it."""
    cover = Cover(ground.cover(square))
    if cover is Cover.BUILT:
        return "built-on ground"
    return _SOIL_NAMES.get(_symbol(ground, square), cover.word)


def _pieces(view: Position) -> Iterator[tuple[Square, str, str]]:
    """Each square that one stands on, with its nation and its kind's symbol."""
    for piece in [*view.memories(), *view.pieces.values()]:
        for square in () if piece.aboard else squares_of(piece.squares):
            yield square, piece.nation, KINDS[piece.kind].symbol


def _traps(view: Position) -> list[Square]:
    return [at for nation in view.nations.values() for at, there in nation.traps.items() if there]


def strategic(view: Position, letter: str) -> str:
    """Capitals are the pieces of nation `letter`. With none, a piece shows its nation's letter."""
    cells = {square: _symbol(view.ground, square) for square in BIT}
    cells |= dict.fromkeys(_traps(view), "!")
    for square, nation, symbol in _pieces(view):
        is_capital = nation == letter if letter else symbol == "R"
        shown = symbol if letter else nation
        cells[square] = shown.upper() if is_capital else shown.lower()
    tens = "".join(f"{x:<10}" for x in range(0, SIZE, 10)).rstrip()
    ones = "".join(str(x % 10) for x in range(SIZE))
    rows = (f"{y:>4} {''.join(cells[x, y] for x in range(SIZE))} {y}" for y in range(SIZE))
    return "\n".join([f"     {tens}", f"     {ones}", *rows, f"     {ones}", f"     {tens}"])


def windows(
    view: Position, letter: str, *, with_king: bool = True
) -> list[tuple[str, Square | None]]:
    """What each tactical map is around, and where that is. None if it is out of sight."""
    own, nation = view.pieces_of(letter), view.nations[letter]
    places = [*[own[0].label] * with_king, *nation.views] if own else []
    return list({spelt(place): view.square_of(letter, place) for place in places}.items())


def tactical(view: Position, letter: str, middle: Square) -> str:
    """The window slides to stay on the map. Level ground with nobody on it shows no height."""
    left, top = (min(max(each - _WINDOW // 2, 0), SIZE - _WINDOW) for each in middle)
    columns, rows = range(left, left + _WINDOW), range(top, top + _WINDOW)
    seen, ground = view.sight(letter).seen, view.ground
    marks = dict.fromkeys(_traps(view), " !") | {at: who + kind for at, who, kind in _pieces(view)}
    cells = {}
    for square in ((x, y) for y in rows for x in columns):
        height = ground.height(square)
        if BIT[square] & seen:
            is_plain = (height == 1 or ground.cover(square) == Cover.SEA) and square not in marks
            level = "" if is_plain else str(height) if height >= 0 else "-"
            cells[square] = marks.get(square, f" {_symbol(ground, square)}") + level
        elif ground.cover(square) == Cover.MINE:
            cells[square] = " $"
    return framed(cells, columns, rows, blank=" ?")
