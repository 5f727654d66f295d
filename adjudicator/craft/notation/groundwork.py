"""Foreseeing what the ground will make of a sheet's orders, from the nation's chart."""

from collections import Counter
from itertools import count

from adjudicator.core.notices import Finding
from adjudicator.craft.model import actions
from adjudicator.craft.model.actions import Action, Place
from adjudicator.craft.model.catalogue import KINDS, limit_of
from adjudicator.craft.model.ground import LEVEL, WALL, WATERS, WOODS, Cover, Ground
from adjudicator.craft.model.legality import (
    Problem,
    excavated,
    excavation_problem,
    makes_a_tower,
    next_to_flood,
    sides_of,
    site_problem,
    trap_problem,
    ways_for,
)
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import (
    AREA,
    BIT,
    Mask,
    Square,
    grown,
    nearest_first,
    squares_of,
    within,
    written,
)
from adjudicator.craft.notation import faults
from adjudicator.craft.notation.sheet import CraftSheetReader
from adjudicator.craft.rules.ticks.harvesting import CLEARING

_MOST_FORESEEN = 400  # squares excavated on one sheet
_PEN = 9  # squares: a piece that can reach no more is shut in

# How near to its place an order must be able to come.
_NEAR: dict[type[Action], int] = {
    **dict.fromkeys((actions.Search, actions.Follow), AREA),
    **dict.fromkeys((actions.Trap, actions.Hide, actions.Trade), 1),
    actions.Harvest: CLEARING + 1,
    actions.Build: KINDS["docks"].size,
}


class Groundwork:
    """It takes a sheet's orders in turn, each on the ground that those before would leave."""

    def __init__(self, sheet: CraftSheetReader) -> None:
        self._view = sheet.position
        self._own = sheet.position.pieces_of(sheet.letter)
        self._seen = sheet.position.sight(sheet.letter).seen
        self.chart = sheet.nation.chart
        self.buildings = Counter(piece.kind for piece in self._own)
        self.sites: Mask = 0
        self._foreseen = 0
        self._overlap: Problem = "site-taken" if sheet.since(2) else "not-clear"

    def doubt_about(self, action: Action) -> Finding | None:
        if not isinstance(action, actions.Aimed) or isinstance(action.place, str):
            return None
        square, chart = action.place, self.chart
        mines = within(square, CLEARING) & chart.covered_by(Cover.MINE)
        is_bare = chart.cover(square) not in WOODS + Cover.MINE
        if isinstance(action, actions.Harvest) and mines and is_bare:
            mine = written(next(squares_of(mines)))
            return Finding(faults.BESIDE_MINE, 0, {"order": action, "mine": mine})
        if problem := self._problem(action, square):
            return _failing(action, problem)
        if isinstance(action, actions.Excavate) and (victim := self._excavate(action)):
            return Finding(faults.FLOODS, 0, {"order": action, "name": victim.label})
        return None

    def doubt_about_way(self, piece: Piece) -> Finding | None:
        """Whether its first order lies where it cannot go."""
        action = piece.action
        if not isinstance(action, actions.Aimed) or isinstance(action.place, str) or piece.aboard:
            return None
        near = 1 if self.chart.cover(action.place) == Cover.MINE else _NEAR.get(type(action))
        if near is None or not action.suits(piece.kind):
            return None
        reach = ways_for(piece.kind, self.chart).route(BIT[piece.at]).everywhere
        return None if reach & within(action.place, near) else _failing(action, "no-route")

    def _problem(self, action: Action, square: Square) -> Problem | None:
        chart = self.chart
        if isinstance(action, actions.Build):
            return self._site_problem(action, square)
        if isinstance(action, actions.Excavate) and not action.to:
            foreign = (p for p in self._view.pieces.values() if p not in self._own)
            is_held = any(p.at == square and not p.is_building for p in foreign)
            if is_held and self._view.rules.footing == "firm":
                return "underfoot"
            heaped = (p for p in self._view.pieces.values() if p.at == square and action.change > 0)
            if any(makes_a_tower(chart, each, self._view.rules) for each in heaped):
                return "tower"
            return excavation_problem(chart, square, action.change)
        if isinstance(action, actions.Trap):
            return trap_problem(chart, square)
        if isinstance(action, actions.Attack) and self._seen & BIT[square]:
            is_held = any(each.squares & BIT[square] for each in self._view.pieces.values())
            return None if is_held or chart.height(square) >= WALL else "nothing-to-attack"
        hoped_for = chart.covered_by(WOODS + Cover.MINE + Cover.UNKNOWN)
        if isinstance(action, actions.Harvest) and not within(square, CLEARING) & hoped_for:
            return "nothing-to-harvest"
        return None

    def _site_problem(self, action: actions.Build, square: Square) -> Problem | None:
        if any(piece.job and piece.action == action for piece in self._own):
            return None  # it is under way, and goes on
        site, taken = action.squares, self.sites
        self.sites |= site
        if site & taken:
            return self._overlap
        self.buildings[action.kind] += 1
        limit = limit_of(action.kind, islands=self._view.options.islands)
        if limit is not None and self.buildings[action.kind] > limit:
            return "limit"
        if any(each.kind == "king" and each.squares & site for each in self._own):
            return "occupied"
        return site_problem(self.chart, action.kind, square)

    def _excavate(self, action: actions.Excavate) -> Piece | None:
        """Returns a piece of the nation's own that the water would reach."""
        for square in squares_of(action.squares):
            self._foreseen += 1
            if self._foreseen > _MOST_FORESEEN:
                return None
            if not excavation_problem(self.chart, square, action.change):
                tile = excavated(self.chart, square, action.change)
                self.chart = self.chart.with_tiles({square: tile})
        flooded = 0
        while ring := next_to_flood(self.chart):
            self.chart = self.chart.with_cover(squares_of(ring), Cover.WATER)
            flooded |= ring
        return next((each for each in self._own if each.squares & flooded), None)


def resource_at(chart: Ground, place: Place) -> str:
    cover = Cover.BUILT if isinstance(place, str) else chart.cover(place)
    return "gold" if cover == Cover.MINE else "wood" if cover in WOODS else ""


def nearest(
    sheet: CraftSheetReader, resource: str, labels: list[str], before: list[Action]
) -> Square | None:
    """The mine, tree or bush that is the shortest walk away. Recruits set out from a hall."""
    own, chart = sheet.queues.own, sheet.nation.chart
    places = [each.place for each in reversed(before) if isinstance(each, actions.Aimed)]
    names = [*places, *labels, *(label for label in own if own[label].kind == "hall"), *own]
    start = next(
        (own[n].at if isinstance(n, str) else n for n in names if n in own or n in BIT), None
    )
    if start is None:
        return None
    wanted = chart.covered_by(Cover.MINE if resource == "gold" else WOODS)
    route = ways_for("worker", chart).route(within(start, 1))
    wanted &= grown(route.everywhere)
    rings = (wanted & grown(route.within(steps)) for steps in count())
    return (
        next(nearest_first(next(filter(None, rings)), start, sheet.seat.start)) if wanted else None
    )


def obstacle(sheet: CraftSheetReader, piece: Piece, given: Action, place: Place) -> dict[str, str]:
    """Why it cannot get there, as the blank that picks a fix of `cannot-arrive`.

    Nothing, if only its place in a formation is at fault.
    """
    chart, ship = sheet.nation.chart, sheet.position.pieces.get(piece.aboard)
    if ship and ship.crew[0] != piece.name:
        return {"aboard": ""}
    is_afloat = bool(ship) or piece.kind == "ship"
    ways = ways_for("ship" if is_afloat else piece.kind, chart)
    reach = ways.route(BIT[piece.at]).everywhere
    if not is_afloat and reach.bit_count() <= _PEN:
        ramps = (s for s in sides_of(piece.at) if not excavation_problem(chart, s, -1))
        ramp = next(
            (s for s in ramps if chart.height(s) == chart.height(piece.at) + 2 == LEVEL), None
        )
        return {"shut_in": written(piece.at)} | ({"ramp": written(ramp)} if ramp else {})
    named = given.place if isinstance(given, actions.Aimed) else place
    if isinstance(named, str):
        return {"no_route": ""}
    if reach & BIT[named]:
        return {}
    cover = chart.cover(named)
    if is_afloat != (cover in WATERS):
        return {"ashore" if is_afloat else "water": ""}
    if resource := resource_at(chart, named):
        return {resource: written(named)} | ({"worker": ""} if piece.kind == "worker" else {})
    if not is_afloat and reach & within(named, 1):
        return {"steep" if ways.passable & BIT[named] else "solid": written(named)}
    return {"no_route": ""}


def _failing(action: Action, problem: Problem) -> Finding:
    return Finding(faults.WILL_FAIL, 0, {"order": action, "reason": faults.reason(problem)})
