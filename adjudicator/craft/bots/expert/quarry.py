"""Which rival `expert` goes for, and where it believes his king to be."""

from msgspec import Struct

from adjudicator.craft.bots.expert.court import Court, crow, shooters
from adjudicator.craft.gamefile.maps import HOMELAND
from adjudicator.craft.model.catalogue import WALKERS
from adjudicator.craft.model.ground import HIGHEST, LEVEL, WALL, Cover
from adjudicator.craft.model.nations import Seat
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import (
    BIT,
    EVERYWHERE,
    Mask,
    Square,
    distance,
    squares_of,
    within,
)


class Quarry(Struct, frozen=True):
    seat: Seat
    at: Square
    piece: Piece | None  # if he is in sight
    height: int  # of his square
    land: Mask  # from which he can be walked up to

    @property
    def is_at_home(self) -> bool:
        return distance(self.at, self.seat.start) <= HOMELAND


def quarry_of(court: Court) -> Quarry:
    """The rival nearest to the host's foremost shooter, or else to home."""
    foremost = [each.at for each in shooters(court.host)]
    head = max(foremost, key=lambda at: crow(at, court.start), default=court.start)
    seat = min(court.rivals, key=lambda each: crow(each.start, head))
    land = court.reach_of("knight", within(seat.start, HOMELAND) & court.level)
    kinds = WALKERS if court.view.options.no_king else {"king"}
    prey = [each for each in court.foes if each.nation == seat.letter and each.kind in kinds]
    piece = min(prey, key=lambda each: crow(each.at, head), default=None)
    at = piece.at if piece else _likeliest(court, seat, land, head)
    height = court.ground.height(at)
    if court.ground.cover(at) == Cover.UNKNOWN:  # as the first order form would have him
        height = HIGHEST if court.view.rules.footing == "firm" else LEVEL + 1
    return Quarry(seat, at, piece, height, land)


def _likeliest(court: Court, seat: Seat, land: Mask, head: Square) -> Square:
    """A keep, his start, the back of his homeland, and then anywhere that is out of sight."""
    ground, unseen = court.ground, ~court.view.sight(court.seat.letter).seen
    homeland, unknown = within(seat.start, HOMELAND), ground.covered_by(Cover.UNKNOWN)
    if keep := court.nearest(homeland & unseen & ground.between(WALL, HIGHEST), seat.start):
        return keep
    if BIT[seat.start] & unknown or distance(head, seat.start) > 2 * HOMELAND:
        return seat.start
    inland = within(seat.start, HOMELAND - 3)
    for zone in (inland & unknown, homeland & unknown, homeland, unknown, EVERYWHERE):
        if squares := list(squares_of(zone & unseen & land)):
            return court.chance.choice(squares)
    return seat.start
