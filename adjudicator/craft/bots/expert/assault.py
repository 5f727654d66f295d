"""`expert`'s assault: each archer takes a stand at bowshot, and sappers heap the ground under him.

From a hill an arrow clears any wall (7.3), and a blow from below does the archer 1 (7.2). On a
tower nothing on level ground can touch him. But a friend in the way spoils the timing, so several
ways of going in are drawn, and each is played out.
"""

from itertools import islice

from msgspec import Struct

from adjudicator.craft.bots.expert.court import Court, crow, shooters
from adjudicator.craft.bots.expert.quarry import Quarry
from adjudicator.craft.bots.expert.wargame import Orders, Wargame
from adjudicator.craft.model.actions import (
    LONGEST_QUEUE,
    Action,
    Attack,
    CastAll,
    Concentrate,
    Dig,
    Follow,
    Heap,
    Hide,
    Idle,
    Land,
    Move,
    Wait,
)
from adjudicator.craft.model.catalogue import KINDS
from adjudicator.craft.model.ground import DEEPEST, HIGHEST, LEVEL
from adjudicator.craft.model.legality import excavation_problem
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import (
    BIT,
    Square,
    distance,
    mask_of,
    nearest_first,
    squares_of,
    within,
)
from adjudicator.craft.rules.ticks.excavation import EXCAVATING

BOWSHOT = KINDS["archer"].reach[1]
_TRIALS = 16
_PLAYED_OUT = 80 * _TRIALS  # pieces in all the trials, so that a crowded field has fewer
_HEAPS = 4  # for one sapper
_LANDING = 2  # ticks


class _Tactic(Struct, frozen=True):
    towers: int  # for so many archers, before any other gets a hill
    spread: int  # each archer draws his stand from so many of the nearest
    slack: int  # ticks allowed for being held up
    delay: int  # ticks for which pawns and knights leave the way clear
    lag: int  # ticks for which all others leave a beach to the shooters
    lead: int  # squares ahead of the archers at which they then fight
    undermines: bool  # whether the sappers dig under the king instead (6.3)
    snipes: bool  # whether the archers ignore all but the king

    @classmethod
    def drawn(cls, court: Court) -> "_Tactic":
        chance = court.chance
        return cls(
            towers=chance.below(4) * ("tower" not in court.without),
            undermines=court.view.rules.footing == "loose" and chance.happens(0.4),
            spread=chance.choice((1, 3, 6)),
            slack=chance.choice((0, 3, 6)),
            delay=chance.choice((0, 0, 8)),
            lag=chance.choice((1, 3, 9)),
            lead=chance.choice((0, 2, BOWSHOT)),
            snipes=chance.happens(0.8),
        )


def plan(court: Court, strikers: list[Piece], quarry: Quarry) -> None:
    if not strikers:
        return
    wargame = Wargame(court, strikers, quarry)
    tried: list[tuple[float, Orders]] = []
    trials = _TRIALS if any(each.kind != "pawn" for each in strikers) else 1
    for _ in range(min(trials, max(_PLAYED_OUT // wargame.size, 1))):
        tactic = _Tactic.drawn(court)
        orders = _Assault(court, strikers, quarry, tactic).orders()
        tried.append((wargame.score(orders), orders))
        if wargame.is_rout(tried[-1][0]):
            break
    _, best = max(tried, key=lambda each: each[0])
    for each in strikers:
        court.order([each], *best[each.name][:LONGEST_QUEUE])


class _Assault:
    def __init__(self, court: Court, strikers: list[Piece], quarry: Quarry, tactic: _Tactic):
        self._court, self._strikers, self._quarry, self._tactic = court, strikers, quarry, tactic
        self._shooters = shooters(strikers)
        self._stands = self._draw_stands()
        self._front = next(iter(self._stands.values()), quarry.at)
        self._arrivals = {
            at: distance(each.at, at) * KINDS[each.kind].step + _LANDING * bool(each.aboard)
            for each in self._shooters
            if (at := self._stands.get(each.name))
        }
        self._heaped: dict[Square, int] = {}  # the tick at which a stand is first raised

    def orders(self) -> Orders:
        orders = self._of_sappers([each for each in self._strikers if each.kind == "worker"])
        for each in self._strikers:
            if each in self._shooters:
                orders[each.name] = self._of_shooter(each)
            elif each.kind != "worker":
                orders[each.name] = self._of_escort(each)
        return orders

    def _draw_stands(self) -> dict[str, Square]:
        """By name: catapults, and then the nearest. A hill that is there already is best."""
        court, ground, king = self._court, self._court.ground, self._quarry.at
        others = mask_of(e.at for e in court.view.pieces.values() if e not in self._shooters)
        high = ground.between(LEVEL + 1, HIGHEST)
        free = self._quarry.land & (high | court.level) & ~others & ~within(king, 1)
        free &= ~mask_of(each.at for each in self._shooters if BIT[each.at] & high)
        stands = {}
        for each in sorted(self._shooters, key=lambda e: (e.kind == "archer", crow(e.at, king))):
            shot = within(king, KINDS[each.kind].reach[1])
            hills = shot & high & (BIT[each.at] | free & within(each.at, 3))
            sites = nearest_first(free & shot, each.at, court.start)
            sound = (at for at in sites if not excavation_problem(ground, at, 1))
            near = islice(nearest_first(hills, each.at, court.start), 1) if hills else sound
            if choices := list(islice(near, self._tactic.spread)):
                stands[each.name] = court.chance.choice(choices)
                free &= ~BIT[stands[each.name]]
        return stands

    def _of_sappers(self, sappers: list[Piece]) -> Orders:
        """Each heap goes to the one who can begin it soonest."""
        ground, arrivals = self._court.ground, self._arrivals
        if self._tactic.undermines:
            digs = [Dig(self._quarry.at)] * (self._quarry.height - DEEPEST)
            return {each.name: [*self._landing(each), *digs] for each in sappers}
        stands = sorted(arrivals, key=lambda at: (-ground.height(at), arrivals[at]))
        tops = zip(
            stands, [HIGHEST] * self._tactic.towers + [LEVEL + 1] * len(stands), strict=False
        )
        heaps = [at for at, top in tops for _ in range(top - ground.height(at))]
        orders = {each.name: self._landing(each) for each in sappers}
        places = {each.name: each.at for each in sappers}
        clocks = {each.name: (self._tactic.lag + 3) * bool(each.aboard) for each in sappers}
        for at in heaps[: _HEAPS * len(sappers)]:
            walks = {name: max(distance(place, at) - 1, 0) for name, place in places.items()}
            there = {name: clocks[name] + walks[name] * KINDS["worker"].step for name in orders}
            name = min(there, key=there.__getitem__)
            # The archer must be on it before it is too high to climb.
            early = max(arrivals[at] + self._tactic.slack - EXCAVATING - there[name], 0)
            orders[name] += [*_wait(early), Heap(at)]
            places[name], clocks[name] = at, there[name] + early + EXCAVATING
            self._heaped.setdefault(at, clocks[name])
        return {name: actions or [Idle()] for name, actions in orders.items()}

    def _of_shooter(self, piece: Piece) -> list[Action]:
        quarry, stand = self._quarry, self._stands.get(piece.name)
        aim: list[Action] = [Attack(quarry.piece.name if quarry.piece else quarry.at)]
        if stand is None:
            return [*self._landing(piece), Follow(quarry.at)]
        is_too_low = quarry.height == HIGHEST and self._court.ground.height(stand) == LEVEL
        if self._tactic.undermines:
            aim = []
        elif is_too_low and stand in self._heaped:
            aim = _wait(self._heaped[stand] - self._arrivals[stand]) + aim
        elif is_too_low and piece.kind == "archer":
            aim = []
        going = self._landing(piece) + [Move(stand)] * (piece.at != stand)
        return [*going, *aim * self._tactic.snipes, Follow(quarry.at)]

    def _of_escort(self, piece: Piece) -> list[Action]:
        court, quarry = self._court, self._quarry
        going = _wait(self._tactic.delay) + self._landing(piece)
        if piece.kind == "scout":
            return [Hide(piece.at)]
        if piece.kind == "scientist":
            return [*going, CastAll(self._front)]
        ahead = within(self._front, self._tactic.lead) & quarry.land & court.level
        return [*going, Follow(court.nearest(ahead, quarry.at) or quarry.at)]

    def _landing(self, piece: Piece) -> list[Action]:
        """Shooters first: one who finds the beach full shoots instead, and misses his next turn."""
        if not piece.aboard:
            return []
        court, ship = self._court, self._court.view.pieces[piece.aboard]
        course = next((o.place for o in court.orders_of(ship) if isinstance(o, Concentrate)), None)
        berth = course if isinstance(course, tuple) else ship.at
        beach = within(berth, 1) & self._quarry.land & court.level
        shore = list(squares_of(beach)) or [self._front]
        is_shooter = piece in self._shooters
        turn = (self._shooters if is_shooter else self._strikers).index(piece)
        sailing = distance(berth, ship.at) * KINDS["ship"].step
        return [
            *_wait(0 if is_shooter else sailing + self._tactic.lag),
            Land(shore[turn % len(shore)]),
        ]


def _wait(ticks: int) -> list[Action]:
    return [Wait(ticks)] * (ticks > 0)
