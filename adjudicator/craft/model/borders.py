"""The three borders round each start (11.1 and 11.2)."""

from collections.abc import Iterable, Mapping

from adjudicator.craft.model.nations import Seat
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import BIT, Mask, Square, distance, union, within

BORDERS = (14, 11, 8)  # squares from the start. The last is the edge of the homeland


def crossed(start: Square, at: Square) -> int:
    """How many of its borders a square lies inside."""
    away = distance(start, at)
    return sum(away <= border for border in BORDERS)


def watched_by(seat: Seat) -> Mask:
    return 0 if seat.out else within(seat.start, BORDERS[0])


class Borders:
    """What is closed to whom in one round. With no `seats`, all is open."""

    def __init__(self, seats: Iterable[Seat], pieces: Mapping[str, Piece]) -> None:
        self.starts = {seat.letter: seat.start for seat in seats if not seat.out}
        self._pieces = pieces
        self._began = {name: piece.at for name, piece in pieces.items()}
        self._closed: dict[tuple[object, ...], Mask] = {}  # every blow and step asks

    def closed_to(self, piece: Piece) -> Mask:
        """A ship and its crew go only where all of them may."""
        if not self.starts or piece.is_building:
            return 0
        vessel = self._pieces.get(piece.aboard, piece)
        party = vessel.name, *vessel.crew
        key = piece.nation, piece.at, party, len(self.starts)  # a nation's go when it is out
        if key not in self._closed:
            self._closed[key] = self._closed_to(piece.nation, piece.at, party)
        return self._closed[key]

    def _closed_to(self, nation: str, at: Square, party: tuple[str, ...]) -> Mask:
        closed = 0
        for letter, start in self.starts.items():
            if letter != nation:
                earned = min(self._crossed_before(start, name) for name in party)
                allowed = max(earned + 1, crossed(start, at))
                closed |= within(start, BORDERS[allowed]) if allowed < len(BORDERS) else 0
        return closed

    def closed_to_recruits(self, building: Piece) -> Mask:
        """They appear no further in than their building stands, and in no rival's homeland."""
        foreign = [start for letter, start in self.starts.items() if letter != building.nation]
        rings = (within(start, border) for start in foreign for border in BORDERS)
        homelands = union(within(start, BORDERS[-1]) for start in foreign)
        return homelands | union(ring for ring in rings if not ring & building.squares)

    def has_advanced(self, piece: Piece) -> bool:
        """Whether it stands a rival's border further in than it began the round."""
        foreign = (start for letter, start in self.starts.items() if letter != piece.nation)
        return any(crossed(s, piece.at) > self._crossed_before(s, piece.name) for s in foreign)

    def _crossed_before(self, start: Square, name: str) -> int:
        return crossed(start, self._began[name]) if name in self._began else 0

    def part(self, one: Piece, other: Piece) -> bool:
        """Whether either stands where the other may not go."""
        return bool(self.starts) and not (
            other.squares & ~self.closed_to(one) and BIT[one.at] & ~self.closed_to(other)
        )
