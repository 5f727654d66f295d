"""Greedy's ship: it fetches fighters who cannot walk to the target, and lands them there."""

from adjudicator.craft.actions import Board, Concentrate, Follow, Idle, Land
from adjudicator.craft.bots.council import Council
from adjudicator.craft.pieces import CREW, Piece
from adjudicator.craft.squares import BIT, Mask, Square, distance, grown, within


def plan(council: Council, stranded: list[Piece], target: Square, region: Mask) -> None:
    """`region` is the land from which the target can be reached. The captain stays aboard."""
    ship = max(council.all("ship"), key=lambda each: len(each.crew), default=None)
    if ship is None:
        return
    crew = [council.view.pieces[name] for name in ship.crew]
    berth = council.reach_of("knight", within(ship.at, 1))
    ashore = [each for each in council.army if not each.aboard and each.squares & berth]
    boarding = [each for each in ashore if isinstance(each.action, Board)]
    council.order([each for each in crew[:1] if each.queue], Idle())
    if not crew:
        rowers = sorted(ashore, key=lambda each: (each.kind != "pawn", distance(each.at, ship.at)))
        council.order(rowers[:1], Board(ship.label))
    elif boarding and len(crew) < CREW and not berth & region:
        council.order(boarding[: CREW - len(crew)], Board(ship.label))
    elif crew[1:]:
        council.order(crew[1:], Land(target), Follow(target))
        _sail(council, ship, region, target)
    elif here := [each for each in stranded if each.squares & berth]:
        here.sort(key=lambda each: each.kind != "archer")  # who alone can hurt a king on a hill
        council.order(here[: CREW - 1], Board(ship.label))
    else:
        fetched = stranded[0].at if stranded else council.seat.start
        _sail(council, ship, council.reach_of("knight", within(fetched, 1)), fetched)


def _sail(council: Council, ship: Piece, land: Mask, towards: Square) -> None:
    coast = grown(land) & council.reach_of("ship", BIT[ship.at])
    if not coast & BIT[ship.at]:
        near = coast & within(ship.at, distance(ship.at, towards))
        if square := council.nearest(near or coast, ship.at):
            council.order([ship], Concentrate(square))
