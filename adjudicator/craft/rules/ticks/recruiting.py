"""Training citizens, and upgrading them (3.1 and 3.2)."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from adjudicator.craft.model.actions import Auto, Recruit, Upgrade
from adjudicator.craft.model.catalogue import KINDS, TRAINS, UPGRADES
from adjudicator.craft.model.events import Began, Recruited, Upgraded
from adjudicator.craft.model.legality import Lack, free_support, room_left, upgraded_at, ways_for
from adjudicator.craft.model.pieces import Job, Piece
from adjudicator.craft.model.squares import Square, grown, mask_of, nearest_first
from adjudicator.craft.rules.ticks.excavation import spring_trap
from adjudicator.craft.rules.ticks.lives import appear, become
from adjudicator.craft.rules.ticks.places import Spot
from adjudicator.craft.rules.ticks.walking import buildings_of, can_reach, go
from adjudicator.craft.rules.ticks.world import ImpossibleError, WaitingError, World

TRAINING = 40  # ticks
_FURTHEST = 6  # steps from its building at which a recruit may appear


def recruit(world: World, piece: Piece, order: Recruit) -> bool:
    world.requests[piece.name] = partial(_begin_one_of, world, piece, order)
    return False


def _begin_one_of(world: World, piece: Piece, order: Recruit) -> None:
    _begin(world, piece, order.kind, order.group)
    piece.progress += 1
    if piece.progress >= order.count:
        world.finish(piece)


def auto(world: World, piece: Piece, order: Auto) -> bool:
    world.requests[piece.name] = partial(_begin_if_rich, world, piece, order)
    return False


def _begin_if_rich(world: World, piece: Piece, order: Auto) -> None:
    nation, (kind,) = world.nations[piece.nation], TRAINS[piece.kind]
    if nation.gold < order.gold or nation.wood < order.wood:
        raise WaitingError("levels")
    if not KINDS[kind].upgrades and room_left(world.pieces_of(piece.nation)) < 1:
        raise WaitingError("room")
    _begin(world, piece, kind, order.group)


def _begin(world: World, building: Piece, kind: str, group: str) -> None:
    own, price = world.pieces_of(building.nation), KINDS[kind]
    if not price.upgrades and room_left(own) < 1:
        raise ImpossibleError("nation-full")
    _check_support(own, kind)
    if price.upgrades:
        _summon(world, building, own, kind, group)
        return
    world.spend(building, price.gold, price.wood)
    building.job = Job("train", world.tick + TRAINING - 1, building.at, kind, group)
    world.record(building, Began("3.1", "train", kind, price.gold, price.wood))


def _check_support(own: list[Piece], kind: str) -> None:
    free = free_support(own, kind)
    if free is not None and free < 1:
        raise WaitingError("support")


def _summon(world: World, building: Piece, own: list[Piece], kind: str, group: str) -> None:
    """A fort or market calls the nearest idle candidate, who then pays as for `upgrade`."""
    nation, price = world.nations[building.nation], KINDS[kind]
    candidates = [each for each in own if each.kind == price.upgrades and not each.aboard]
    called = sum(isinstance(each.action, Upgrade) for each in candidates)
    if called >= sum(each.kind == building.kind and not each.is_site for each in own):
        raise WaitingError("turn")
    if nation.gold < price.gold or nation.wood < price.wood:
        raise WaitingError("gold" if nation.gold < price.gold else "wood")
    reaching = ways_for(kind, nation.chart).route(Spot.of(building).beside).everywhere
    idle = [each for each in candidates if not each.queue and each.squares & reaching]
    if not idle:
        raise WaitingError("candidate")
    candidate = min(idle, key=lambda each: building.distance_to(each.at))
    candidate.forget_progress()
    candidate.queue = (replace(building.queue[0], action=Upgrade(group)),)


def end_training(world: World, building: Piece, job: Job) -> None:
    square = _free_square(world, building, job.subject)
    if square is None:
        building.job = job  # until there is room outside
        return
    newcomer = appear(world, building.nation, job.subject, square, job.group)
    newcomer.ready = world.tick + 1
    if newcomer.kind == "worker":
        newcomer.home = building.name
    world.record(building, Recruited("3.1", newcomer.name))
    spring_trap(world, newcomer)


def _free_square(world: World, building: Piece, kind: str) -> Square | None:
    """The nearest to which he could have walked or sailed, sparing his own nation's traps."""
    ground, start = world.ground, world.seats[building.nation].start
    doors = grown(building.squares)
    if kind != "ship":
        height = ground.height(building.at)
        doors &= ground.between(height - 1, height + 1)
    route = ways_for(kind, ground).route(doors)
    taken = mask_of([*world.standing, *world.nations[building.nation].traps])
    taken |= world.borders.closed_to_recruits(building)
    rings = [route.within(steps) & ~taken for steps in range(_FURTHEST)]
    if kind == "ship":  # where it can be boarded, or nobody could ever move it
        alongside = grown(ground.level)
        rings = [ring & alongside for ring in rings] + rings
    free = next(filter(None, rings), 0)
    return next(nearest_first(free, building.at, start, building.size), None)


def upgrade(world: World, piece: Piece, order: Upgrade) -> bool:
    source = upgraded_at(piece.kind, world.rules)
    own = world.knowledge[piece.nation].own
    buildings = buildings_of(world, piece, source)
    if not buildings:
        raise WaitingError(cast(Lack, source))
    free = (
        b for b in buildings if not _is_busy(own, b) and can_reach(world, piece, Spot.of(b).beside)
    )
    building = next(free, buildings[0])
    spot = Spot.of(building)
    if go(world, piece, spot.beside, spot, gives_up=False):
        world.requests[piece.name] = partial(_begin_upgrade, world, piece, building, order.group)
    return False


def _is_busy(own: Sequence[Piece], building: Piece) -> bool:
    return any(p.job and p.job.task == "upgrade" and p.job.subject == building.name for p in own)


def _begin_upgrade(world: World, piece: Piece, building: Piece, group: str) -> None:
    own, price = world.pieces_of(piece.nation), KINDS[UPGRADES[piece.kind]]
    if building.name not in world.pieces or _is_busy(own, building):
        raise WaitingError("turn")
    if building.kind == price.source:  # a hall supports any number
        _check_support(own, price.name)
    world.spend(piece, price.gold, price.wood)
    piece.job = Job("upgrade", world.tick + TRAINING - 1, building.at, building.name, group)
    world.record(piece, Began("3.2", "upgrade", price.name, price.gold, price.wood))


def end_upgrade(world: World, piece: Piece, job: Job) -> None:
    order, piece.queue = piece.queue[:1], piece.queue[1:]
    successor = become(world, piece, piece.nation, UPGRADES[piece.kind], job.group)
    piece.queue = order  # so that the event names it
    world.record(piece, Upgraded("3.2", successor.name))
