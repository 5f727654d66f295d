"""Hills in a siege: for defenders to stand on, and for archers to hit a fortified king from."""

from itertools import count

from adjudicator.craft.bots.council import Council
from adjudicator.craft.model.actions import Build, Concentrate, Heap, Idle, Move, Wait
from adjudicator.craft.model.catalogue import KINDS
from adjudicator.craft.model.ground import HIGHEST, LEVEL, SOIL
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import Square, distance, nearest_first, within

_POSTS = ((12, 8), (10, 12), (9, 10), (10, 8), (10, 6), (13, 13))  # in the homeland at 8,8
_SAPPERS = 2
_RANGE = 5  # squares from the king
_HEAD_START = 25  # ticks that the fighters get


def man_the_hills(council: Council, defenders: list[Piece], foes: list[Piece]) -> None:
    """A blow from below does 1, so a few on hills are a match for a crowd that cannot shoot."""
    ground = council.view.ground
    posts = [at for at in map(council.at_home, _POSTS) if ground.cover(at) in SOIL]
    if any(KINDS[each.kind].shoots for each in foes):
        return
    workers = [
        w
        for w in council.all("worker")
        if not isinstance(next(iter(council.orders_of(w)), None), Build)
    ]
    flat = [at for at in posts if ground.height(at) == LEVEL]
    if flat and workers:
        digger = min(workers, key=lambda each: distance(each.at, flat[0]))
        job = [each for each in council.orders_of(digger) if not isinstance(each, Heap)]
        council.order([digger], *map(Heap, flat), *job)
    manned = {each.at for each in defenders}
    council.order([each for each in defenders if each.at in posts], Idle())
    below = [each for each in defenders if each.at not in posts]
    recruits = count(council.nation.numbers.get("pawn", 0) + 1)
    for post in (at for at in posts if at not in manned):
        if below:
            below.sort(key=lambda each: distance(each.at, post))
            council.order([below.pop(0)], Move(post))
        else:
            council.lines.append(f"pawn{next(recruits)}: {Move(post)}")


def sappers(council: Council, host: list[Piece]) -> list[Piece]:
    """Those who are furthest from home. Only on firm footing is a king likely to be that high."""
    marching = host + [each for each in council.army if each.aboard]
    if council.view.rules.footing != "firm" or all(each.kind != "archer" for each in marching):
        return []
    free = [each for each in council.all("worker") if not (each.job and each.job.task == "build")]
    return sorted(free, key=lambda each: -distance(each.at, council.seat.start))[:_SAPPERS]


def is_out_of_shot(council: Council, king: Piece) -> bool:
    ground = council.view.ground
    hills = within(king.at, _RANGE + 2) & ground.walkable & ground.between(LEVEL + 1, LEVEL + 1)
    return council.view.rules.footing == "firm" and ground.height(king.at) == HIGHEST and not hills


def plan(council: Council, sappers: list[Piece], target: Square) -> None:
    ground = council.view.ground
    flat = within(target, _RANGE) & ~within(target, 1) & ground.level
    for sapper in sappers:
        site = next(nearest_first(flat, sapper.at, council.seat.start), None)
        if site is None or distance(sapper.at, target) > 2 * _RANGE + 1:
            council.order([sapper], Concentrate(site or target))
        else:
            council.order([sapper], Wait(_HEAD_START), Heap(site))
            flat &= ~within(site, 1)
