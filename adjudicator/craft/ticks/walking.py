"""Choosing a step toward a goal (9.3)."""

from enum import Enum, auto

from adjudicator.craft.legality import approach, ways_for
from adjudicator.craft.pieces import Jam, Piece
from adjudicator.craft.routes import Route, compass
from adjudicator.craft.squares import BIT, Mask, Square, flips, squares_of, within
from adjudicator.craft.ticks.places import Spot
from adjudicator.craft.ticks.world import ImpossibleError, Step, WaitingError, World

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


def route_to(world: World, piece: Piece, goal: Mask) -> Route:
    return ways_for(piece.kind, world.outlooks[piece.nation].chart).route(goal)


def can_reach(world: World, piece: Piece, goal: Mask) -> bool:
    return bool(goal) and route_to(world, piece, goal).steps_from(piece.at) is not None


def go(world: World, piece: Piece, goal: Mask, towards: Spot, *, gives_up: bool = True) -> bool:
    """Whether the piece stands in the goal. If not, it steps that way or waits."""
    going = walk(world, piece, goal, towards)
    if going is Going.BLOCKED and piece.jam:
        if gives_up and world.tick - piece.jam.since >= GIVING_UP:
            raise ImpossibleError("blocked")
        if world.tick - piece.jam.since >= GIVING_UP // 2:
            raise WaitingError("way")
    return going is Going.ARRIVED


def walk(world: World, piece: Piece, goal: Mask, towards: Spot, *, pushes: bool = True) -> Going:
    if piece.aboard:
        raise ImpossibleError("aboard")
    if goal & BIT[piece.at]:
        piece.jam = None
        return Going.ARRIVED
    route = route_to(world, piece, goal)
    steps = route.steps_from(piece.at)
    if steps is None:
        raise ImpossibleError("no-route")
    if piece.kind == "ship" and (piece.locked or not piece.crew):
        raise WaitingError("grapple" if piece.locked else "rower")
    ahead = route.next_squares(piece.at, steps)
    if choices := _open_squares(world, piece, route, steps, ahead):
        world.steps[piece.name] = Step(_best(world, piece, choices, towards))
        return Going.WALKING
    idlers = sum(BIT[s] for s in squares_of(ahead) if gives_way(world.standing[s], to=piece))
    is_pushing = pushes and idlers and _is_detouring(world, piece)
    square = _best(world, piece, idlers if is_pushing else ahead, towards)
    world.steps[piece.name] = Step(square, "push" if is_pushing else "swap")
    return Going.BLOCKED


def gives_way(other: Piece, *, to: Piece) -> bool:
    """An idle or guarding friend does, but never the king."""
    if other.nation != to.nation or other.kind == "king" or other.job or other.is_building:
        return False
    if other.kind == "ship" and (other.locked or not other.crew):
        return False
    return other.action is None or other.action.verb == "guard"


def _is_detouring(world: World, piece: Piece) -> bool:
    return piece.jam is not None and world.tick - piece.jam.since >= PATIENCE


def _open_squares(world: World, piece: Piece, route: Route, steps: int, ahead: Mask) -> Mask:
    crowd = world.outlooks[piece.nation].crowd
    if piece.jam and steps < piece.jam.steps:
        piece.jam = None
    free = ahead & ~crowd
    if not free and piece.jam is None:
        may_move_on = any(_is_passing(world, world.standing[s], piece) for s in squares_of(ahead))
        piece.jam = Jam(world.tick - (0 if may_move_on else PATIENCE), steps)
    if not _is_detouring(world, piece):
        return free
    avoided = crowd & within(piece.at, DETOUR_SIGHT) & ~BIT[piece.at]
    ways = ways_for(piece.kind, world.outlooks[piece.nation].chart)
    detour = Route(ways, route.within(steps - _DETOUR_GAIN), avoided)
    around = detour.steps_from(piece.at, _LONGEST_DETOUR)
    return detour.next_squares(piece.at, around) if around else free


def _is_passing(world: World, other: Piece, piece: Piece) -> bool:
    """A friend who has only just stepped or struck. A foreigner's orders are unknown."""
    return other.nation == piece.nation and not other.job and other.ready + 1 >= world.tick


def _best(world: World, piece: Piece, choices: Mask, towards: Spot) -> Square:
    """Nearest to the goal as the crow flies, then by the compass of the piece's homeland."""
    ranks = compass(*flips(world.outlooks[piece.nation].start))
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
    outlook = world.outlooks[piece.nation]
    ways = ways_for(piece.kind, outlook.chart)
    goal = approach(ways, spot.at, spot.size)
    route = ways.route(goal)
    steps = route.steps_from(piece.at)
    if steps is None or steps > 2 * _GATHERED:
        return go(world, piece, goal, spot)
    others = outlook.crowd & ~BIT[piece.at]
    free = ~others
    if steps <= _GATHERED and _is_detouring(world, piece):  # a gap in the crowd may be walled in
        free = Route(ways, BIT[piece.at], others).within(_LONGEST_DETOUR - _DETOUR_GAIN)
    goal = next(ring for each in range(steps + 1) if (ring := route.within(each) & free))
    if steps > _GATHERED:
        return go(world, piece, goal, spot)
    if piece.jam and world.tick - piece.jam.since >= GIVING_UP // 2:
        return True
    return walk(world, piece, goal, spot, pushes=False) is Going.ARRIVED
