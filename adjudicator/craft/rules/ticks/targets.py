"""Who can strike whom (7.2 and 7.3), and whom a fighter picks for himself (7.6)."""

from collections.abc import Iterator
from functools import lru_cache

from adjudicator.craft.model.catalogue import KINDS
from adjudicator.craft.model.ground import DEEPEST, HIGHEST, Ground
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import (
    BIT,
    EVERYWHERE,
    Mask,
    Square,
    distance,
    line_of_fire,
    mask_of,
    nearest_of,
    squares_of,
    within,
)
from adjudicator.craft.rules.ticks.places import Spot
from adjudicator.craft.rules.ticks.walking import can_reach, is_beyond
from adjudicator.craft.rules.ticks.world import World

_CLEARS = 2  # levels above the shooter that a shot still passes


def what_stops(ground: Ground, shooter: Square, target: Square) -> Square | None:
    too_high = ground.between(ground.surface(shooter) + _CLEARS + 1, HIGHEST)
    if not too_high:
        return None
    return next((each for each in line_of_fire(shooter, target) if BIT[each] & too_high), None)


def in_range(kind: str, spot: Spot) -> Mask:
    least, greatest = KINDS[kind].reach
    return spot.within(greatest) ^ spot.within(least - 1)


def safe_from(world: World, spot: Spot) -> Mask:
    """Nobody strikes from where his target could not follow (11.1)."""
    return world.borders.closed_to(spot.piece) if spot.piece else 0


def can_strike(world: World, piece: Piece, spot: Spot) -> bool:
    chart, kind = world.knowledge[piece.nation].chart, KINDS[piece.kind]
    aim = nearest_of(spot.at, spot.size, piece.at)
    if not kind.reach[0] <= distance(piece.at, aim) <= kind.reach[1]:
        return False
    if is_beyond(world, piece, spot) or BIT[piece.at] & safe_from(world, spot):
        return False
    if kind.shoots:
        return what_stops(chart, piece.at, aim) is None
    if piece.aboard:  # from a deck, only at the ship that it is locked to (7.9)
        return spot.piece is not None and world.pieces[piece.aboard].locked == spot.piece.name
    return abs(chart.surface(piece.at) - chart.surface(aim)) < 2


def stands(world: World, piece: Piece, spot: Spot) -> Mask:
    """The squares from which the piece could strike."""
    chart = world.knowledge[piece.nation].chart
    ring = in_range(piece.kind, spot)
    if spot.piece and spot.piece.nation != piece.nation:
        ring &= ~safe_from(world, spot)
    if not KINDS[piece.kind].shoots:
        height = chart.surface(spot.at)
        return ring & chart.between(height - 1, height + 1)
    ashore = ring & chart.walkable
    lowest = next(h for h in range(DEEPEST, HIGHEST + 1) if h > 0 or ashore & chart.between(h, h))
    if not spot.within(KINDS[piece.kind].reach[1]) & chart.between(lowest + _CLEARS + 1, HIGHEST):
        return ring
    return with_clear_lines(chart, ashore, spot.at, spot.size)


@lru_cache(maxsize=512)
def with_clear_lines(chart: Ground, ring: Mask, at: Square, size: int) -> Mask:
    return mask_of(
        square
        for square in squares_of(ring)
        if what_stops(chart, square, nearest_of(at, size, square)) is None
    )


def choose(
    world: World, piece: Piece, zone: Mask, *, walks_in: Mask = 0, sorts: int = 3
) -> Piece | None:
    """The best target in a zone that it can strike now, or from a square of `walks_in`.

    `sorts` is 1 for fighters alone.
    """
    # No citizen beyond a border can be struck, and a whole army may wait there to be looked over.
    near = zone & ~world.borders.closed_to(piece)
    fighters, others, buildings = world.knowledge[piece.nation].foes
    for foes in (fighters & near, others & near, buildings & zone)[:sorts]:
        for nearest in _by_distance(world, piece.at, foes):
            ranked = sorted(nearest, key=lambda each: each.health)
            if len(ranked) > 1 and ranked[0].health == ranked[1].health:
                ranked.sort(key=lambda e: (e.health, world.lot("target", piece.name, e.name)))
            for target in ranked:
                spot = Spot.of(target)
                if can_strike(world, piece, spot) or _can_close_in(world, piece, spot, walks_in):
                    return target
    return None


def barred_from(piece: Piece, walks_in: Mask) -> Mask:
    """Once inside the squares that he may pursue in, he does not leave them."""
    return EVERYWHERE ^ walks_in if walks_in & BIT[piece.at] else 0


def _can_close_in(world: World, piece: Piece, spot: Spot, walks_in: Mask) -> bool:
    if walks_in and is_beyond(world, piece, spot):
        return False
    goal = walks_in and stands(world, piece, spot) & walks_in
    return can_reach(world, piece, goal, barred_from(piece, walks_in))


def _by_distance(world: World, at: Square, foes: Mask) -> Iterator[list[Piece]]:
    reach = 1
    while foes:
        if ring := foes & within(at, reach):
            found = {each.name: each for each in map(world.standing.__getitem__, squares_of(ring))}
            yield list(found.values())
            foes &= EVERYWHERE ^ sum(each.squares for each in found.values())
        reach += 1
