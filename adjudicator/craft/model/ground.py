"""The ground (section 6): what covers each square and how high it is."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache

from msgspec import Struct

from adjudicator.craft.model.squares import EVERYWHERE, SIZE, STRIDE, Mask, Square

DEEPEST = -2
LEVEL = 1
WALL = 3
HIGHEST = 4
STEEPEST = 3  # between squares that share a side

HEIGHTS = "=-01234"  # how each is stored, from the deepest up
_HEIGHT_OF = {char: height for height, char in enumerate(HEIGHTS, DEEPEST)}


class Cover(StrEnum):
    GRASS = "."
    MUD = ","
    FIELD = ":"
    TREE = "&"
    BUSH = "%"
    WATER = "~"
    SEA = "="
    MINE = "$"
    GOLD_POINT = "+"
    WOOD_POINT = "*"
    BUILT = "B"
    UNKNOWN = "?"

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")


SOIL = Cover.GRASS + Cover.MUD + Cover.FIELD
WOODS = Cover.TREE + Cover.BUSH
WATERS = Cover.WATER + Cover.SEA
TRADING_POINTS = Cover.GOLD_POINT + Cover.WOOD_POINT
ALWAYS_KNOWN = Cover.SEA + Cover.MINE + TRADING_POINTS

Tile = tuple[str, int]  # a cover and a height


class Ground(Struct, frozen=True, dict=True):
    """The true ground, or a nation's chart of it. A layer has a character for each bit of a mask.

    An unknown square has the height of level ground.
    """

    covers: str
    heights: str

    @classmethod
    def from_rows(cls, covers: Sequence[str], heights: Sequence[str]) -> "Ground":
        return cls(" ".join(covers), " ".join(heights))

    @classmethod
    def all(cls, cover: Cover, height: int = LEVEL) -> "Ground":
        return cls.from_rows([cover * SIZE] * SIZE, [HEIGHTS[height - DEEPEST] * SIZE] * SIZE)

    def cover(self, square: Square) -> str:
        return self.covers[square[1] * STRIDE + square[0]]

    def height(self, square: Square) -> int:
        return _HEIGHT_OF[self.heights[square[1] * STRIDE + square[0]]]

    def tile(self, square: Square) -> Tile:
        return self.cover(square), self.height(square)

    def surface(self, square: Square) -> int:
        """The height for fighting, at which water counts as 0 (7.3)."""
        return 0 if self.cover(square) in WATERS else self.height(square)

    def covered_by(self, covers: str) -> Mask:
        return _mask(self.covers, covers)

    def between(self, lowest: int, highest: int) -> Mask:
        return _mask(self.heights, HEIGHTS[max(lowest - DEEPEST, 0) : highest - DEEPEST + 1])

    @cached_property
    def walkable(self) -> Mask:
        """Routes hope for the best of an unknown square (9.3)."""
        return self.covered_by(SOIL + Cover.UNKNOWN)

    @cached_property
    def level(self) -> Mask:
        """As much of it as can be walked on."""
        return self.walkable & self.between(LEVEL, LEVEL)

    @cached_property
    def afloat(self) -> Mask:
        return self.covered_by(WATERS)

    def with_tiles(self, tiles: Mapping[Square, Tile]) -> "Ground":
        if not tiles:
            return self
        covers, heights = bytearray(self.covers, "ascii"), bytearray(self.heights, "ascii")
        for (x, y), (cover, height) in tiles.items():
            covers[y * STRIDE + x] = ord(cover)
            heights[y * STRIDE + x] = ord(HEIGHTS[height - DEEPEST])
        return Ground(covers.decode(), heights.decode())

    def with_cover(self, squares: Iterable[Square], cover: Cover) -> "Ground":
        return self.with_tiles({square: (cover, self.height(square)) for square in squares})


@lru_cache(maxsize=512)
def _mask(layer: str, wanted: str) -> Mask:
    return int(layer.encode().translate(_bits_for(wanted))[::-1], 2)


@lru_cache(maxsize=64)
def _bits_for(wanted: str) -> bytes:
    return bytes(ord("1" if chr(code) in wanted else "0") for code in range(256))


@lru_cache(maxsize=32)
def differences(one: Ground, other: Ground) -> Mask:
    def unlike(first: str, second: str) -> int:
        return int.from_bytes(first.encode()) ^ int.from_bytes(second.encode())

    changed = unlike(one.covers, other.covers) | unlike(one.heights, other.heights)
    same = changed.to_bytes(len(one.covers)).translate(_bits_for("\0"))
    return EVERYWHERE & ~int(same[::-1], 2)
