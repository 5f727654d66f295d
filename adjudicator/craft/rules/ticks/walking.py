"""Choosing a step toward a goal (9.3)."""

from enum import Enum, auto

from adjudicator.craft.model.actions import Guard, Hold
from adjudicator.craft.model.borders import BORDERS
from adjudicator.craft.model.catalogue import KINDS
from adjudicator.craft.model.legality import approach, ways_for
from adjudicator.craft.model.pieces import Jam, Piece
from adjudicator.craft.model.routes import Route, compass
from adjudicator.craft.model.squares import (
    BIT,
    Mask,
    Square,
    flips,
    nearest_first,
    squares_of,
    within,
)
from adjudicator.craft.rules.ticks.places import Spot
from adjudicator.craft.rules.ticks.world import ImpossibleError, Step, WaitingError, World

PATIENCE = 3  # ticks behind a friend who may yet move on
GIVING_UP = 60
DETOUR_SIGHT = 5
_DETOUR_GAIN = 6  # a detour must lead this much nearer, which is beyond the crowd that it avoids
_LONGEST_DETOUR = 18
_GATHERED = 4  # steps from its goal, within which a piece settles for what it can reach


class Going(Enum):
    ARRIVED = auto()
    WALKING = auto()
    BLOCKED = auto()


def route_to(world: World, piece: Piece, goal: Mask, barred: Mask = 0) -> Route:
    """Round the nation's own traps, unless the goal is one or there is no other way."""
    knowledge = world.knowledge[piece.nation]
    ways = ways_for(piece.kind, knowledge.chart)
    if traps := knowledge.traps & ~BIT[piece.at]:
        wary = ways.route(goal, barred | (traps & ~goal if goal == goal & traps else traps))
        if wary.steps_from(piece.at) is not None:
            return wary
    return ways.route(goal, barred)


def can_reach(world: World, piece: Piece, goal: Mask, barred: Mask = 0) -> bool:
    return bool(goal) and route_to(world, piece, goal, barred).steps_from(piece.at) is not None


def go(world: World, piece: Piece, goal: Mask, towards: Spot, *, gives_up: bool = True) -> bool:
    """Whether the piece stands in the goal. If not, it steps that way or waits."""
    going = walk(world, piece, goal, towards)
    if going is Going.BLOCKED and piece.jam:
        if gives_up and world.tick - piece.jam.since >= GIVING_UP:
            raise ImpossibleError("blocked")
        if world.tick - piece.jam.since >= GIVING_UP // 2:
            raise WaitingError("way")
    return going is Going.ARRIVED


def walk(
    world: World, piece: Piece, goal: Mask, towards: Spot, *, pushes: bool = True, barred: Mask = 0
) -> Going:
    if piece.aboard:
        raise ImpossibleError("aboard")
    if goal & BIT[piece.at]:
        piece.jam = None
        return Going.ARRIVED
    route = route_to(world, piece, goal, barred)
    steps = route.steps_from(piece.at)
    if steps is None:
        raise ImpossibleError("no-route")
    if piece.kind == "ship" and (piece.locked or not piece.crew):
        raise WaitingError("grapple" if piece.locked else "rower")
    ahead = route.next_squares(piece.at, steps)
    closed = world.borders.closed_to(piece)
    free = _open_squares(world, piece, route, steps, ahead)
    if choices := free & ~closed:
        world.steps[piece.name] = Step(_best(world, piece, choices, towards))
        return Going.WALKING
    if closed and (free or ahead & closed or _is_behind_the_halted(world, piece, ahead)):
        piece.jam, piece.near_since = None, 0
        raise WaitingError("border")
    idlers = sum(BIT[s] for s in squares_of(ahead) if gives_way(world.standing[s], to=piece))
    is_pushing = pushes and idlers and _is_detouring(world, piece)
    square = _best(world, piece, idlers if is_pushing else ahead, towards)
    world.steps[piece.name] = Step(square, "push" if is_pushing else "swap")
    return Going.BLOCKED


def _is_behind_the_halted(world: World, piece: Piece, ahead: Mask) -> bool:
    others = (world.standing[square] for square in squares_of(ahead))
    return any(each.nation == piece.nation and each.waiting == "border" for each in others)


def halt_short_of(world: World, piece: Piece, spot: Spot) -> bool:
    """Whether a border keeps the piece from that place this round. If so, it goes up to it."""
    if not is_beyond(world, piece, spot):
        return False
    ways = ways_for(piece.kind, world.knowledge[piece.nation].chart)
    rings = (spot.within(reach) & ways.passable for reach in range(1, BORDERS[0] + 1))
    goal = 0 if piece.aboard else next((g for g in rings if can_reach(world, piece, g)), 0)
    if not goal or go(world, piece, goal, spot, gives_up=False):
        raise WaitingError("border")
    return True


def is_beyond(world: World, piece: Piece, spot: Spot) -> bool:
    closed = world.borders.closed_to(piece)
    return bool(closed) and not spot.within(0) & ~closed


def gives_way(other: Piece, *, to: Piece) -> bool:
    """An idle or guarding friend does, but never the king."""
    if other.nation != to.nation or other.kind == "king" or other.job or other.is_building:
        return False
    if other.kind == "ship" and (other.locked or not other.crew):
        return False
    return other.action is None or isinstance(other.action, (Guard, Hold))


def _is_detouring(world: World, piece: Piece) -> bool:
    return piece.jam is not None and world.tick - piece.jam.since >= PATIENCE


def _open_squares(world: World, piece: Piece, route: Route, steps: int, ahead: Mask) -> Mask:
    crowd = world.knowledge[piece.nation].crowd
    if piece.jam and steps < piece.jam.steps:
        piece.jam = None
    free = ahead & ~crowd
    if not free and piece.jam is None:
        may_move_on = any(_is_passing(world, world.standing[s], piece) for s in squares_of(ahead))
        piece.jam = Jam(world.tick - (0 if may_move_on else PATIENCE), steps)
    if not _is_detouring(world, piece):
        return free
    avoided = crowd & within(piece.at, DETOUR_SIGHT) & ~BIT[piece.at] | route.avoiding
    ways = ways_for(piece.kind, world.knowledge[piece.nation].chart)
    detour = Route(ways, route.within(steps - _DETOUR_GAIN), avoided)
    around = detour.steps_from(piece.at, _LONGEST_DETOUR)
    return detour.next_squares(piece.at, around) if around else free


def _is_passing(world: World, other: Piece, piece: Piece) -> bool:
    """A friend who has only just stepped or struck. A foreigner's orders are unknown."""
    return other.nation == piece.nation and not other.job and other.ready + 1 >= world.tick


def _best(world: World, piece: Piece, choices: Mask, towards: Spot) -> Square:
    """Nearest to the goal as the crow flies, then by the compass of the piece's homeland."""
    ranks = compass(*flips(world.knowledge[piece.nation].start))
    x, y = (2 * each + towards.size - 1 for each in towards.at)
    return min(
        squares_of(choices),
        key=lambda s: (
            (2 * s[0] - x) ** 2 + (2 * s[1] - y) ** 2,
            ranks[s[0] - piece.at[0], s[1] - piece.at[1]],
        ),
    )


def gather(world: World, piece: Piece, spot: Spot) -> bool:
    """Whether the piece has the nearest free square to a place. If not, it makes for one."""
    if piece.aboard:
        raise ImpossibleError("aboard")
    knowledge = world.knowledge[piece.nation]
    ways = ways_for(piece.kind, knowledge.chart)
    goal = approach(ways, spot.at, spot.size)
    route = ways.route(goal)
    steps = route.steps_from(piece.at)
    if steps is None or steps > 2 * _GATHERED:
        piece.near_since = 0
        return go(world, piece, goal, spot)
    others = (knowledge.crowd | knowledge.traps) & ~BIT[piece.at]
    free = ~others
    if steps <= _GATHERED and _is_detouring(world, piece):  # a gap in the crowd may be walled in
        free = Route(ways, BIT[piece.at], others).within(_LONGEST_DETOUR - _DETOUR_GAIN)
    goal = next(ring for each in range(steps + 1) if (ring := route.within(each) & free))
    piece.near_since = piece.near_since or world.tick
    has_circled = world.tick - piece.near_since > _LONGEST_DETOUR * KINDS[piece.kind].step
    if steps > _GATHERED and not (has_circled and piece.jam is None):
        is_there = go(world, piece, goal, spot)
    else:
        is_there = has_circled or walk(world, piece, goal, spot, pushes=False) is Going.ARRIVED
    if is_there:
        piece.near_since = 0
    return is_there


def make_room(world: World, piece: Piece, needed: Mask) -> None:
    """Friends who would give way step off those squares."""
    knowledge = world.knowledge[piece.nation]
    free = knowledge.chart.walkable & ~knowledge.crowd & ~knowledge.traps & ~needed
    for square in squares_of(needed):
        if (other := world.standing.get(square)) and gives_way(other, to=piece):
            near = nearest_first(free & within(square, 3), square, knowledge.start)
            other.post = next(near, other.post)


def buildings_of(world: World, piece: Piece, kind: str) -> list[Piece]:
    """The nation's finished ones: those that he can reach first, and of those the nearest."""
    own = world.knowledge[piece.nation].own
    return sorted(
        (each for each in own if each.kind == kind and not each.is_site),
        key=lambda b: (not can_reach(world, piece, Spot.of(b).beside), b.distance_to(piece.at)),
    )
