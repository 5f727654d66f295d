"""`expert`'s ships fetch those of the host who cannot walk to the quarry, and take them there."""

from adjudicator.craft.bots.expert.court import Court, crow
from adjudicator.craft.bots.expert.quarry import Quarry
from adjudicator.craft.model.actions import Board, Concentrate, Idle
from adjudicator.craft.model.borders import BORDERS, crossed
from adjudicator.craft.model.pieces import CREW, Piece
from adjudicator.craft.model.squares import BIT, Mask, Square, distance, grown, squares_of, within

_OFFSHORE = 5  # squares from its beach, within which a ship lands its men in the same round


def is_rowing(court: Court, piece: Piece) -> bool:
    return bool(piece.aboard) and len(court.view.pieces[piece.aboard].crew) == 1


def is_lost(court: Court, ship: Piece) -> bool:
    """Empty, on a shore where the nation has nobody."""
    shore = court.reach_of("knight", within(ship.at, 1) & court.level)
    return not ship.crew and not any(each.squares & shore for each in court.own if each != ship)


def berths_at_home(court: Court) -> int:
    moored = [each for each in court.all("ship") if within(each.at, 1) & court.land]
    waiting = sum(bool(each.squares & court.land) for each in court.host if not each.aboard)
    return max(sum(CREW - len(each.crew) for each in moored) - waiting, 0)


def plan(court: Court, quarry: Quarry) -> None:
    ashore = [each for each in court.host if not each.aboard]
    stranded = [each for each in ashore if not each.squares & grown(quarry.land)]
    for ship in sorted(court.all("ship"), key=lambda each: -len(each.crew)):
        berth = grown(court.reach_of("knight", within(ship.at, 1) & court.level))
        boarding = [each for each in stranded if each.squares & berth][: CREW - len(ship.crew)]
        stranded = [each for each in stranded if each not in boarding]
        court.order(boarding, Board(ship.label))
        crew = [court.view.pieces[name] for name in ship.crew]
        court.order([each for each in crew if each.queue], Idle())
        if boarding or len(crew) > 1:
            _sail(court, ship, _landfall(court, ship, quarry.land, quarry.at))
        elif crew and not _is_awaited(court, ship, ashore):
            fetched = stranded[0].at if stranded else court.start
            land = court.reach_of("knight", within(fetched, 1))
            _sail(court, ship, _landfall(court, ship, land, fetched))


def landing_party(court: Court, quarry: Quarry) -> list[Piece]:
    """Those who can go ashore in this round. One stays to row, a pawn if there is one."""
    party = []
    for ship in court.all("ship"):
        beach = _landfall(court, ship, quarry.land, quarry.at)
        is_open = crossed(quarry.seat.start, ship.at) >= len(BORDERS) - 1
        is_open |= not court.view.rules.has_borders
        if beach and is_open and distance(ship.at, beach) <= _OFFSHORE:
            crew = [court.view.pieces[name] for name in ship.crew]
            crew.sort(key=lambda each: (each.kind != "pawn", each.kind == "worker", each.health))
            party += crew[1:]
    return party


def _is_awaited(court: Court, ship: Piece, ashore: list[Piece]) -> bool:
    """A party that can still win will need its ship for the next rival."""
    berth = court.reach_of("knight", within(ship.at, 1) & court.level)
    archers = [each for each in ashore if each.kind == "archer" and each.squares & berth]
    return len(court.rivals) > 1 and len(archers) > 2


def _landfall(court: Court, ship: Piece, land: Mask, goal: Square) -> Square | None:
    """The water from which the goal is soonest reached. Nobody shoots back during a walk."""
    others = sum({BIT[e.at] for e in court.view.pieces.values() if e.kind == "ship" and e != ship})
    coast = grown(land & court.level) & court.reach_of("ship", BIT[ship.at]) & ~others
    return min(
        squares_of(coast),
        key=lambda at: (2 * distance(at, goal) + distance(at, ship.at), crow(at, goal)),
        default=None,
    )


def _sail(court: Court, ship: Piece, to: Square | None) -> None:
    if to and to != ship.at:
        court.order([ship], Concentrate(to))
    elif ship.queue:
        court.order([ship], Idle())
