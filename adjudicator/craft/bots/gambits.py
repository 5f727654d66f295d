"""Players with one idea each, against which the rules are tested (docs/craft/playtesting.md)."""

from abc import abstractmethod

from adjudicator.core.bots import Bot
from adjudicator.core.chance import Chance
from adjudicator.craft.bots.council import Council
from adjudicator.craft.gamefile.maps import site_in_homeland
from adjudicator.craft.gamefile.opening import opening
from adjudicator.craft.model.actions import (
    Action,
    Attack,
    Build,
    Concentrate,
    Dig,
    Follow,
    Harvest,
    Heap,
    Move,
    Recruit,
    Search,
    Trap,
)
from adjudicator.craft.model.catalogue import MOST_CITIZENS
from adjudicator.craft.model.ground import LEVEL
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import Square, beside, distance, nearest_first, within
from adjudicator.craft.position import Position

_WAVE = 4  # pawns
_MUSTER = 10  # squares from the target: just outside a homeland


class Gambit(Bot[Position]):
    def sheet(self, view: Position, player: str, chance: Chance) -> str:
        council = Council(view, player, chance)
        if council.seat.out:
            return ""
        rivals = (each for each in view.seats.values() if not each.out and each != council.seat)
        rival = min(rivals, key=lambda each: distance(each.start, council.seat.start))
        king = view.pieces.get(f"{rival.letter}.king")
        self.plan(council, king.at if king else rival.start, king)
        return council.sheet()

    @abstractmethod
    def plan(self, council: Council, target: Square, king: Piece | None) -> None:
        """`target` is where the nearest rival's king is seen, or else where he started."""


class Opening(Gambit):
    """The first form's opening, and never another order."""

    def plan(self, council: Council, target: Square, king: Piece | None) -> None:
        if not council.nation.numbers.get("hall"):
            council.lines += opening(council.seat.start, council.view.rules)


class Drown(Gambit):
    """Both workers dig under the king until the water comes."""

    def plan(self, council: Council, target: Square, king: Piece | None) -> None:
        council.order(council.all("worker"), *[Dig(target)] * 4)


class Moat(Gambit):
    """One worker floods the ground round the king, and the other lays traps in it."""

    def plan(self, council: Council, target: Square, king: Piece | None) -> None:
        x, y = target
        idle = [each for each in council.all("worker") if not each.queue]
        ring = [((x - 2, y + n), (x + 2, y + n)) for n in (-2, 2)]
        ring += [((x + n, y - 1), (x + n, y + 1)) for n in (-2, 2)]
        council.order(idle[:1], *(Dig(one, other) for one, other in ring * 3))
        near = nearest_first(beside(target), target, council.seat.start)
        council.order(idle[1:], *map(Trap, near))


class Duel(Gambit):
    """The king himself goes for the workers, before there is an army."""

    def plan(self, council: Council, target: Square, king: Piece | None) -> None:
        _two_halls(council)
        council.order(council.all("king"), Follow(target))


class Rush(Gambit):
    """Two halls, two miners and nothing but pawns, who leave in fours."""

    def plan(self, council: Council, target: Square, king: Piece | None) -> None:
        if _two_halls(council):
            council.lines.append(f"hall1 hall2: {Recruit(MOST_CITIZENS, 'pawn')}")
        waiting = [each for each in council.army if not each.queue]
        host = [each for each in council.army if each.queue or len(waiting) >= _WAVE]
        if king and council.view.ground.height(king.at) == LEVEL:
            council.order(host, Attack(king.name), Follow(target))
        else:
            council.order(host, Search(target))


class Ramp(Rush):
    """A rush with a worker, who lifts the pawns beside a king to his height."""

    def plan(self, council: Council, target: Square, king: Piece | None) -> None:
        super().plan(council, target, king)
        host = [each for each in council.army if council.orders_of(each)]
        ground, lifter = council.view.ground, council.all("worker")[-1:]
        free = beside(target) & ground.level
        stands = list(nearest_first(free, target, council.seat.start))
        there = [each for each in host if each.squares & within(target, 2)]
        if not king or not there:
            council.order(lifter if host else [], Concentrate(target))
            return
        heaps: list[Action] = []
        for pawn, stand in zip(there[:_WAVE], stands, strict=False):
            council.order([pawn], Move(stand))
            heaps += [Heap(stand)] * (ground.height(target) - LEVEL)
        council.order(lifter, *heaps)


class Storm(Gambit):
    """All the first gold goes on pawns, who gather with the king and go in together."""

    def plan(self, council: Council, target: Square, king: Piece | None) -> None:
        start = council.seat.start
        edge = council.view.ground.walkable & within(target, _MUSTER)
        muster = Concentrate(next(nearest_first(edge, start, target), target))
        if not council.nation.numbers.get("hall"):
            for worker, site in zip(council.all("worker"), ((9, 9), (11, 11)), strict=False):
                council.order([worker], Build(site_in_homeland(start, site, 2), "hall"))
            council.lines += [f"hall{n}: {Recruit(count, 'pawn')}" for n, count in ((1, 3), (2, 2))]
            council.lines.append(f"rally pawns: {muster}")
        host = [*council.all("pawn"), *council.all("king")]
        near = [each for each in host if distance(each.at, target) <= _MUSTER + 1]
        is_time = len(near) > _WAVE or any(each.action == Search(target) for each in host)
        council.order(host, Search(target) if is_time else muster)


def _two_halls(council: Council) -> bool:
    """Whether it is the opening, in which each worker builds one and goes mining."""
    if council.nation.numbers.get("hall"):
        return False
    jobs = (((6, 7), (4, 8)), ((12, 10), (14, 11)))
    farm = [Build(site_in_homeland(council.seat.start, (4, 11), 2), "farm")]
    farm *= council.view.rules.has_borders  # the pawns would starve as they wait
    for worker, (site, mine) in zip(council.all("worker"), jobs, strict=False):
        hall = Build(site_in_homeland(council.seat.start, site, 2), "hall")
        council.order([worker], hall, *farm, Harvest(council.at_home(mine)))
        farm = []
    return True
