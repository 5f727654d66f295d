"""Finding the place that an order names, as far as the nation knows it (8.3)."""

from msgspec import Struct

from adjudicator.craft.model.actions import Place
from adjudicator.craft.model.catalogue import KINDS
from adjudicator.craft.model.pieces import Piece, full_name, kind_of
from adjudicator.craft.model.squares import Mask, Square, beside, within
from adjudicator.craft.rules.ticks.world import ImpossibleError, WaitingError, World


class Spot(Struct, frozen=True, gc=False):
    at: Square
    size: int = 1
    piece: Piece | None = None  # if it was named, and is in sight

    @classmethod
    def of(cls, piece: Piece) -> "Spot":
        return cls(piece.at, piece.size, piece)

    @property
    def beside(self) -> Mask:
        return beside(self.at, self.size)

    def within(self, reach: int) -> Mask:
        return within(self.at, reach, self.size)


def locate(world: World, piece: Piece, place: Place) -> Spot:
    """Waits for a piece that is yet to appear. Out of sight, only a building can be found."""
    if not isinstance(place, str):
        return Spot(place)
    nation, name = world.nations[piece.nation], full_name(piece.nation, place)
    found = world.pieces.get(name)
    if found and world.knowledge[piece.nation].sight.shows(found):
        return Spot.of(found)
    if name in nation.remembered:
        return Spot(nation.remembered[name], KINDS[kind_of(name)].size)
    if name[0] != piece.nation:
        raise ImpossibleError("gone" if was_seen_to_go(world, piece, place) else "lost")
    if nation.is_yet_to_appear(name):
        raise WaitingError("piece")
    raise ImpossibleError("gone")


def fixed_square(world: World, piece: Piece, place: Place, field: str = "place") -> Square:
    """An order about the ground keeps the square on which it first found the piece named."""
    if isinstance(place, str):
        place = locate(world, piece, place).at
        piece.reword(**{field: place})
    return place


def was_seen_to_go(world: World, piece: Piece, place: Place) -> bool:
    """Whether the place is a piece that, in this round, fell or changed in the nation's sight."""
    return isinstance(place, str) and (
        (piece.nation, full_name(piece.nation, place)) in world.seen_to_go
    )


def occupant(world: World, piece: Piece, spot: Spot) -> Piece | None:
    """The piece named, or else the one that the nation sees on the square named."""
    found = spot.piece or world.standing.get(spot.at)
    return found if found and world.knowledge[piece.nation].sight.shows(found) else None
