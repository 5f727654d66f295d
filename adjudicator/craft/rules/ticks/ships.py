"""Boarding, landing and entering (7.8 and 7.9)."""

from adjudicator.craft.model.actions import Board, Enter, Land
from adjudicator.craft.model.catalogue import FIGHTERS, KINDS
from adjudicator.craft.model.events import Boarded, Grappled, Parted, ShipTaken
from adjudicator.craft.model.ground import LEVEL
from adjudicator.craft.model.legality import approach, room_left, ways_for
from adjudicator.craft.model.pieces import CREW, Piece
from adjudicator.craft.model.squares import beside, distance, mask_of, nearest_first
from adjudicator.craft.rules.ticks.lives import become, join_ship
from adjudicator.craft.rules.ticks.places import Spot, locate, occupant, was_seen_to_go
from adjudicator.craft.rules.ticks.walking import can_reach, gather, go, halt_short_of, make_room
from adjudicator.craft.rules.ticks.world import ImpossibleError, Step, WaitingError, World

_BOARDERS = frozenset(kind for kind in FIGHTERS if KINDS[kind].reach[0] == 1)


def _ship_named(world: World, piece: Piece, order: Board | Enter) -> Piece:
    ship = occupant(world, piece, locate(world, piece, order.place))
    if ship is None or ship.kind != "ship":
        raise ImpossibleError("not-a-ship")
    return ship


def board(world: World, piece: Piece, order: Board) -> bool:
    ship = _ship_named(world, piece, order)
    if piece.aboard == ship.name:
        return True
    _check_berth(world, piece, ship)
    spot, chart = Spot.of(ship), world.knowledge[piece.nation].chart
    shore = spot.beside & chart.between(LEVEL, LEVEL)
    is_near = distance(piece.at, ship.at) <= 1 if piece.aboard else can_reach(world, piece, shore)
    if not is_near:
        raise WaitingError("ship")
    if halt_short_of(world, piece, spot):
        return False
    if piece.aboard or go(world, piece, shore, spot, gives_up=False):
        world.steps[piece.name] = Step(ship.at, "board")
    return False


def steer(captain: Piece, ship: Piece) -> bool:
    """The ship takes his order, which is finished for him once the ship is done with it."""
    if not captain.progress:
        ship.queue, captain.progress = captain.queue[:1], 1
        ship.forget_progress()
    return ship.queue[:1] != captain.queue[:1]


def awaits_passengers(world: World, ship: Piece) -> bool:
    """Whether a friend who can get there is on his way to board."""
    knowledge = world.knowledge[ship.nation]
    shore = beside(ship.at) & knowledge.chart.between(LEVEL, LEVEL)
    coming = (
        each for each in knowledge.own if each.action == Board(ship.label) and not each.aboard
    )
    return len(ship.crew) < CREW and any(can_reach(world, each, shore) for each in coming)


def _check_berth(world: World, piece: Piece, ship: Piece) -> None:
    if ship.nation != piece.nation and ship.crew:
        raise ImpossibleError("ship-manned")
    if ship.nation != piece.nation and room_left(world.pieces_of(piece.nation)) < 1:
        raise ImpossibleError("nation-full")
    if len(ship.crew) >= CREW:
        raise ImpossibleError("ship-full")


def embark(world: World, piece: Piece, ship: Piece) -> None:
    """Another may have had the last berth, or the empty ship, by lot."""
    try:
        _check_berth(world, piece, ship)
    except ImpossibleError as refusal:
        world.fail(piece, refusal.problem)
        return
    if ship.nation != piece.nation:
        ship = _take(world, piece, ship, "7.8")
    join_ship(world, piece, ship)
    piece.ready = world.tick + KINDS[piece.kind].step
    world.record(piece, Boarded("7.8", ship.name))
    world.finish(piece)


def _take(world: World, taker: Piece, ship: Piece, ruling: str) -> Piece:
    """Shipmates who were making for it go on to its new name."""
    prize = become(world, ship, taker.nation, "ship")
    world.record(taker, ShipTaken(ruling, ship.name, prize.name), ship.nation)
    for other in world.pieces_of(taker.nation):
        if other is not taker and other.action == Board(ship.name):
            other.reword(place=prize.label)
    return prize


def land(world: World, piece: Piece, order: Land) -> bool:
    """Once ashore he goes on to the place, which clears the beach for the rest."""
    spot = locate(world, piece, order.place)
    if not piece.aboard:
        return gather(world, piece, spot)
    knowledge = world.knowledge[piece.nation]
    ways = ways_for(piece.kind, knowledge.chart)
    shore = beside(piece.at) & knowledge.chart.between(LEVEL, LEVEL) & ways.passable
    if shore:
        shore &= ways.route(approach(ways, spot.at, spot.size)).everywhere
    shore = shore & ~knowledge.traps or shore
    if not shore:
        raise WaitingError("shore")
    shore &= ~world.borders.closed_to(piece)
    if not shore:
        raise WaitingError("border")
    if not shore & ~knowledge.crowd:
        make_room(world, piece, shore)
        raise WaitingError("beach")
    claimed = mask_of(step.to for name, step in world.steps.items() if name[0] == piece.nation)
    free = shore & ~knowledge.crowd & ~claimed
    if square := next(nearest_first(free, spot.at, knowledge.start), None):
        world.steps[piece.name] = Step(square)
    return False


def enter(world: World, piece: Piece, order: Enter) -> bool:
    """`progress` is 1 once the ships have been locked."""
    if piece.locked:
        return False
    if piece.progress or was_seen_to_go(world, piece, order.place):
        return True
    other = _ship_named(world, piece, order)
    if other.nation == piece.nation:
        raise ImpossibleError("own-ship")
    if not piece.crew:
        raise WaitingError("rower")
    if go(world, piece, Spot.of(other).beside, Spot.of(other), gives_up=False):
        if world.borders.part(piece, other):
            raise WaitingError("border")
        world.grapples[piece.name] = other.name
    return False


def grapple(world: World) -> None:
    """Locks the ships that have been entered, and parts those whose fight is over."""
    for name in world.by_lot("grapple", world.grapples):
        ship, other = world.pieces.get(name), world.pieces.get(world.grapples[name])
        if ship and other and not ship.locked and not other.locked:
            ship.locked, other.locked, ship.progress = other.name, ship.name, 1
            world.record(ship, Grappled("7.9", other.name), other.nation)
    for ship in [each for each in world.pieces.values() if each.locked]:
        if ship.locked:  # unless it was settled with its opponent
            _settle(world, ship, world.pieces[ship.locked])


def _settle(world: World, ship: Piece, other: Piece) -> None:
    victor, loser = (ship, other) if ship.crew else (other, ship)
    can_fight = any(world.pieces[name].kind in _BOARDERS for name in ship.crew + other.crew)
    if loser.crew and can_fight:
        return
    ship.locked = other.locked = ""
    if not loser.crew and len(victor.crew) > 1 and room_left(world.pieces_of(victor.nation)) > 0:
        sailor = world.pieces[victor.crew[-1]]
        join_ship(world, sailor, _take(world, sailor, loser, "7.9"))
    else:
        world.record(victor, Parted("7.9", loser.name), loser.nation)
