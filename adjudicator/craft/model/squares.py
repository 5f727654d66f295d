"""Squares, and sets of them.

A set is a `Mask`: an integer with one bit a square, so that a nation's sight or one ring of a
route takes a few operations. Each row has a spare bit, which keeps a shift from wrapping round.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_

Square = tuple[int, int]
Mask = int

SIZE = 49
STRIDE = SIZE + 1
MIDDLE = SIZE // 2
AREA = 5  # squares from the middle of an area to its edge

BIT: dict[Square, Mask] = {(x, y): 1 << y * STRIDE + x for y in range(SIZE) for x in range(SIZE)}
COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def written(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def distance(one: Square, other: Square) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def flips(start: Square) -> tuple[int, int]:
    """How a homeland is mirrored: -1 along each axis on which it is (2.2)."""
    return -1 if start[0] > MIDDLE else 1, -1 if start[1] > MIDDLE else 1


@lru_cache(maxsize=16384)
def rectangle(corner: Square, opposite: Square) -> Mask:
    """As much of it as lies on the map."""
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    left, right = max(left, 0), min(right, SIZE - 1)
    row = (1 << right + 1) - (1 << left) if left <= right else 0
    return sum(row << y * STRIDE for y in range(max(top, 0), min(bottom, SIZE - 1) + 1))


EVERYWHERE = rectangle((0, 0), (SIZE - 1, SIZE - 1))


@lru_cache(maxsize=32768)
def within(at: Square, reach: int, size: int = 1) -> Mask:
    """Every square that near to a block whose north-west square is `at`, the block included."""
    x, y = at
    return rectangle((x - reach, y - reach), (x + size - 1 + reach, y + size - 1 + reach))


def beside(at: Square, size: int = 1) -> Mask:
    return within(at, 1, size) ^ within(at, 0, size)


def grown(mask: Mask) -> Mask:
    """With every neighbour added."""
    wide = (mask | mask << 1 | mask >> 1) & EVERYWHERE
    return (wide | wide << STRIDE | wide >> STRIDE) & EVERYWHERE


def mask_of(squares: Iterable[Square]) -> Mask:
    return sum({BIT[square] for square in squares})


def union(masks: Iterable[Mask]) -> Mask:
    return reduce(or_, masks, 0)


def squares_of(mask: Mask) -> Iterator[Square]:
    """Row by row from the north-west."""
    while mask:
        lowest = mask & -mask
        y, x = divmod(lowest.bit_length() - 1, STRIDE)
        yield x, y
        mask ^= lowest


def nearest_of(block: Square, size: int, to: Square) -> Square:
    """The square of a block that is nearest to another square."""
    x, y = block
    return min(max(to[0], x), x + size - 1), min(max(to[1], y), y + size - 1)


def nearest_first(mask: Mask, at: Square, start: Square, size: int = 1) -> Iterator[Square]:
    """Outwards from a block. Ties go as the crow flies, then by the homeland at `start` (9.3)."""
    across, down = flips(start)
    x, y = 2 * at[0] + size - 1, 2 * at[1] + size - 1  # doubled, for a block's middle
    reach = 0
    while mask:
        ring = mask & within(at, reach, size)
        yield from sorted(
            squares_of(ring),
            key=lambda s: ((2 * s[0] - x) ** 2 + (2 * s[1] - y) ** 2, s[1] * down, -s[0] * across),
        )
        mask ^= ring
        reach += 1


@lru_cache(maxsize=512)
def _line(across: int, down: int) -> tuple[Square, ...]:
    length = max(abs(across), abs(down))

    def part(whole: int, step: int) -> int:
        rounded = (2 * abs(whole) * step + length - 1) // (2 * length)
        return rounded if whole > 0 else -rounded

    return tuple((part(across, step), part(down, step)) for step in range(1, length + 1))


def line_of_fire(shooter: Square, target: Square) -> list[Square]:
    """The nearest squares, the target's included. Halves round toward the shooter (7.3)."""
    x, y = shooter
    return [(x + across, y + down) for across, down in _line(target[0] - x, target[1] - y)]
