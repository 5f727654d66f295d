"""Where greedy's army stands, and when it goes for a king."""

from adjudicator.craft.bots import ferry, siege
from adjudicator.craft.bots.council import Council
from adjudicator.craft.gamefile.maps import HOMELAND
from adjudicator.craft.model.actions import Action, Attack, Concentrate, Follow, Guard, Search
from adjudicator.craft.model.borders import BORDERS
from adjudicator.craft.model.catalogue import FIGHTERS, KINDS
from adjudicator.craft.model.ground import Cover
from adjudicator.craft.model.nations import Seat
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import BIT, EVERYWHERE, Square, distance, squares_of, within

_HOME = 11  # squares from the start
_MUSTER = (10, 8)  # in the homeland at 8,8
_STAGING = 14  # squares short of the target, out of its archers' range
_SMALLEST_HOST = 4
_BOLDNESS = 0.4  # a round. Two of these players would otherwise always march together


def _intruders(council: Council) -> list[Piece]:
    """Behind borders it looks further, as there is time to match them."""
    reach = BORDERS[0] if council.view.rules.has_borders else _HOME
    near = (each for each in council.foes if distance(each.at, council.seat.start) <= reach)
    return [each for each in near if each.kind in FIGHTERS]


def is_threatened(council: Council) -> bool:
    defenders = sum(distance(each.at, council.seat.start) <= _HOME for each in council.army)
    return 2 * len(_intruders(council)) > defenders


def plan(council: Council) -> None:
    start, target = council.seat.start, _target(council)
    region = council.reach_of("knight", within(target, 1))
    ashore = [each for each in council.army if not each.aboard]
    at_home = [each for each in ashore if distance(each.at, start) <= _HOME]
    abroad = [each for each in ashore if distance(each.at, start) > _HOME]
    intruder = min(_intruders(council), key=lambda each: distance(each.at, start), default=None)
    is_ready = not intruder and len(at_home) >= _host_wanted(council)
    is_ready = is_ready and bool(
        council.doctrine.host or council.chance.happens(_BOLDNESS * council.haste)
    )
    host = abroad + at_home * is_ready
    if intruder and not intruder.aboard and not _stays_inside(council):
        council.order(at_home, Search(intruder.at))
    else:
        waiting = [each for each in at_home if each.action != Guard() or intruder]
        council.order(waiting, Concentrate(council.at_home(_MUSTER)), Guard())
    if _stays_inside(council):
        siege.man_the_hills(council, at_home, _intruders(council))
    _advance(council, [each for each in host if each.squares & region], target)
    stranded = [each for each in host if not each.squares & region]
    sappers = siege.sappers(council, host)
    stranded += [each for each in sappers if not each.aboard and not each.squares & region]
    ferry.plan(council, stranded, target, region)
    siege.plan(council, [each for each in sappers if each.squares & region], target)


def _stays_inside(council: Council) -> bool:
    """Behind a border it lets a crowd come, unless its own fighters cost half as much again."""
    foes = _intruders(council)
    at_home = [each for each in council.army if distance(each.at, council.seat.start) <= _HOME]
    ours, theirs = (sum(KINDS[each.kind].gold for each in side) for side in (at_home, foes))
    return council.view.rules.has_borders and len(foes) >= _SMALLEST_HOST and 2 * ours < 3 * theirs


def _host_wanted(council: Council) -> int:
    """Fewer as time runs out."""
    if council.doctrine.host:
        return council.doctrine.host
    rounds_left = council.view.last_round - council.view.round
    most = 16 if council.view.options.islands else 12
    return min(most, _SMALLEST_HOST + 2 * max(rounds_left - 7, 0))


def _target(council: Council) -> Square:
    """A rival's king if in sight, or else its start, or else somewhere unseen near that."""
    view, army = council.view, council.army or council.own
    head = max(army, key=lambda each: distance(each.at, council.seat.start)).at
    rival = _rival(council)
    theirs = [each for each in council.foes if each.nation == rival.letter and not each.aboard]
    prey = [each for each in theirs if each.kind == "king" or view.options.no_king]
    if prey:
        return min(prey, key=lambda each: (each.is_building, distance(each.at, head))).at
    if (
        distance(head, rival.start) > 2 * HOMELAND
        or view.ground.cover(rival.start) == Cover.UNKNOWN
    ):
        return rival.start
    land = (
        council.reach_of("knight", within(rival.start, 2)) & ~view.sight(council.seat.letter).seen
    )
    for zone in (within(rival.start, HOMELAND), within(rival.start, 2 * HOMELAND), EVERYWHERE):
        unknown = land & zone & view.ground.covered_by(Cover.UNKNOWN)
        if unknown or (land & zone and council.chance.happens(0.6)):
            return council.chance.choice(list(squares_of(unknown or land & zone)))
    return rival.start


def _rival(council: Council) -> Seat:
    """The one that its army is making for, or else any."""
    rivals = council.rivals
    orders = (each.action for piece in council.army for each in piece.queue)
    goals = [each.place for each in orders if isinstance(each, Follow)]
    goal = next((each for each in goals if not isinstance(each, str)), None)
    return min(rivals, key=lambda seat: distance(seat.start, goal)) if goal else rivals[0]


def _advance(council: Council, host: list[Piece], target: Square) -> None:
    """They close ranks short of the target, since archers outwalk knights. A border does that."""
    if not host:
        return
    distances = sorted(distance(each.at, target) for each in host)
    if distances[len(host) // 2] > _STAGING + 6 and not council.view.rules.has_borders:
        foremost = min(host, key=lambda each: distance(each.at, target))
        ring = within(target, _STAGING) & council.reach_of("knight", BIT[foremost.at])
        if staging := council.nearest(ring, foremost.at):
            council.order(host, Follow(staging))
            return
    king = next((p for p in council.foes if p.at == target and p.kind == "king"), None)
    on_a_hill = king and council.view.ground.height(king.at) > 1
    for piece in host:
        shoots = piece.kind in ("archer", "catapult")
        first: list[Action] = [Attack(king.name)] if king and (shoots or not on_a_hill) else []
        if king and piece.kind == "archer" and siege.is_out_of_shot(council, king):
            first = []
        council.order([piece], *first, Follow(target))
