"""The few shapes that both SVG and PNG can draw. Lengths are pixels, and y runs down."""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]


class Line(Struct, frozen=True):
    points: tuple[Point, ...]
    colour: str
    width: float
    dash: tuple[float, float] | None = None  # so much drawn, so much left out


class Polygon(Struct, frozen=True):
    points: tuple[Point, ...]
    fill: str


class Disc(Struct, frozen=True):
    at: Point
    radius: float
    fill: str


class Text(Struct, frozen=True):
    at: Point  # halfway up its capitals
    text: str
    size: float
    colour: str
    bold: bool = False
    anchor: Literal["start", "middle"] = "middle"

    @property
    def baseline(self) -> float:
        return self.at[1] + 0.36 * self.size


Shape = Line | Polygon | Disc | Text


class Sprite(Struct, frozen=True):
    """Shapes drawn around their own origin, then scaled and put in place."""

    shapes: tuple[Shape, ...]
    at: Point = (0, 0)
    scale: float = 1


class Picture(Struct, frozen=True):
    title: str
    width: int
    height: int
    sprites: list[Sprite]


def corners(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def square(reach: float, fill: str) -> Polygon:
    return Polygon(corners(-reach, -reach, reach, reach), fill)
