"""The squares at which an order for what is in hand would earn no doubt from the sheet's reader."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property, lru_cache, reduce
from operator import and_

from adjudicator.craft.model import actions
from adjudicator.craft.model.catalogue import KINDS, limit_of
from adjudicator.craft.model.ground import DEEPEST, HIGHEST, SOIL, WALL, WOODS, Cover, Ground
from adjudicator.craft.model.legality import (
    excavation_problem,
    site_problem,
    trap_problem,
    ways_for,
)
from adjudicator.craft.model.routes import Ways
from adjudicator.craft.model.squares import (
    BIT,
    COMPASS,
    STRIDE,
    Mask,
    Square,
    grown,
    mask_of,
    squares_of,
    union,
    within,
)
from adjudicator.craft.presentation.steps.draft import Draft
from adjudicator.craft.presentation.steps.hands import Hand

LONGEST_LINE = 12  # squares of a wall or a ditch


class Places:
    def __init__(self, hand: Hand, base: Draft) -> None:
        self.hand, self.base, self.chart = hand, base, base.nation.chart
        self._pieces = union(each.squares for each in base.view.pieces.values())

    @cached_property
    def afloat(self) -> list[bool]:
        """Whether each is a passenger by the time of the next order."""
        now = [bool(each.aboard) for each in self.hand.pieces] or [False]
        return [
            reduce(_is_aboard_after, kept, aboard)
            for kept, aboard in zip(self.hand.kept, now, strict=True)
        ]

    @cached_property
    def reach(self) -> Mask:
        """Where all of them can get to: from a ship, any land."""
        if any(self.afloat):
            return self.chart.walkable if all(self.afloat) else 0
        hand = self.hand
        if not hand.pieces:
            return self._from_source(hand.future)
        regions: list[tuple[Ways, Mask]] = []
        for piece, kept in zip(hand.pieces, hand.kept, strict=True):
            landings = [each.place for each in kept if isinstance(each, actions.Land)]
            at = landings[-1] if landings and not isinstance(landings[-1], str) else piece.at
            # A first order is also judged on the ground as the sheet's earthworks leave it.
            for chart in {self.chart, self.chart if kept else self.base.groundwork.chart}:
                ways = ways_for(piece.kind, chart)
                if not any(way is ways and each & BIT[at] for way, each in regions):
                    regions.append((ways, ways.route(BIT[at]).everywhere))
        return reduce(and_, (each for _, each in regions))

    def _from_source(self, kind: str) -> Mask:
        ways = ways_for(kind, self.chart)
        sources = [
            each.squares for each in self.base.own.values() if each.kind == KINDS[kind].source
        ]
        return ways.route(grown(sum(sources))).everywhere if sources else ways.passable

    @property
    def free(self) -> Mask:
        return self.reach & ~self._pieces & ~self.base.groundwork.sites

    @property
    def near(self) -> Mask:
        return grown(self.reach)

    @property
    def crops(self) -> Mask:
        """A tree is cut only from a square beside it, so the heart of a wood must wait."""
        return self.chart.covered_by(WOODS + Cover.MINE) & self.near

    @property
    def walls(self) -> Mask:
        return self.chart.between(WALL, HIGHEST) & ~self._pieces

    def may_build(self, kind: str) -> bool:
        limit = limit_of(kind, islands=self.base.view.options.islands)
        has_room = limit is None or self.base.groundwork.buildings[kind] < limit
        return has_room and (kind == "hall" or self.base.will_have("hall"))

    def sites(self, kind: str) -> Mask:
        """North-west squares. No site is proposed on ground that nobody has seen."""
        ground, size = self.base.groundwork, KINDS[kind].size
        kings = (each.squares for each in self.base.own.values() if each.kind == "king")
        taken = ground.sites | sum(kings)
        shifted = (taken >> y * STRIDE + x for x in range(size) for y in range(size))
        sound = _sites(ground.chart, "docks" if kind == "docks" else "hall")
        return sound & self.reach & ~union(shifted)

    def traps(self) -> Mask:
        chart = self.base.groundwork.chart
        soil = chart.covered_by(SOIL) & self.free & ~mask_of(self.base.nation.traps)
        return mask_of(each for each in squares_of(soil) if not trap_problem(chart, each))

    def excavations(self, work: type[actions.Excavate]) -> Mask:
        chart = self.base.groundwork.chart
        foreign = mask_of(each.at for each in self.base.foreign)
        able = _excavations(chart, work.change) & self.near & ~foreign & ~self.base.groundwork.sites
        # Only work on low ground or by water can let water in, and only that is played through.
        low = chart.between(DEEPEST, 0)
        risky = able & (low | grown(chart.afloat) if work.change < 0 else 0)
        return able & ~mask_of(each for each in squares_of(risky) if self._is_doubted(work(each)))

    def line_ends(self, work: type[actions.Excavate], corner: Square) -> Iterator[Square]:
        """Along its row and its column, as far as every square can be worked."""
        able = self.excavations(work)
        for across, down in COMPASS[::2] if able & BIT[corner] else ():
            for length in range(1, LONGEST_LINE):
                end = corner[0] + across * length, corner[1] + down * length
                if not able & BIT.get(end, 0) or self._is_doubted(work(corner, end)):
                    break
                yield end

    def _is_doubted(self, work: actions.Excavate) -> bool:
        return copy(self.base.groundwork).doubt_about(work) is not None


def _is_aboard_after(was: bool, action: actions.Action) -> bool:
    return isinstance(action, actions.Board) or (was and not isinstance(action, actions.Land))


@lru_cache(maxsize=128)
def _sites(chart: Ground, kind: str) -> Mask:
    unknown, size = chart.covered_by(Cover.UNKNOWN), KINDS[kind].size
    return mask_of(
        each
        for each in squares_of(chart.covered_by(SOIL))
        if not (within(each, 0, size) & unknown or site_problem(chart, kind, each))
    )


@lru_cache(maxsize=128)
def _excavations(chart: Ground, change: int) -> Mask:
    known = squares_of(chart.covered_by(SOIL + Cover.WATER))
    return mask_of(each for each in known if not excavation_problem(chart, each, change))
