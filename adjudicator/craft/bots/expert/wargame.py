"""An assault played out by the real rules, on what `expert` sees and what it supposes."""

from msgspec.structs import replace

from adjudicator.core.rounds import NO_DIRECTIVES, Reading
from adjudicator.craft.bots.expert.court import Court, price_of
from adjudicator.craft.bots.expert.quarry import Quarry
from adjudicator.craft.model.actions import Action, Guard, Queued
from adjudicator.craft.model.catalogue import FIGHTERS, FULL_HEALTH
from adjudicator.craft.model.events import Fell
from adjudicator.craft.model.ground import LEVEL, Cover
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import BIT, distance, nearest_first, union, within
from adjudicator.craft.position import Position
from adjudicator.craft.rules.rehearsal import imagine
from adjudicator.craft.rules.resolution import resolve

Orders = dict[str, list[Action]]  # by the name of a piece

_THEATRE = 16  # squares from the king, within which foes count
_KING = 20_000  # his worth in gold
_TICK = 100  # what it is worth that he falls one sooner, before the unforeseen can happen
_ROUT = 20  # ticks
_GUARDS = ("archer", "knight") * 5  # who are supposed to stand round a king that is out of sight
_FIRST_GUARD = 480  # the tick
_RECRUITING = 40  # ticks for each after that


class Wargame:
    def __init__(self, court: Court, strikers: list[Piece], quarry: Quarry) -> None:
        self._court = court
        self._king = quarry.piece.name if quarry.piece else f"{quarry.seat.letter}.king"
        ships = [each for each in court.all("ship") if any(e.name in each.crew for e in strikers)]
        crews = [court.view.pieces[name] for ship in ships for name in ship.crew]
        self._ours = [*court.all("king"), *strikers, *ships, *crews]
        self._position = _supposed(court, self._ours, quarry)

    @property
    def size(self) -> int:
        return len(self._position.pieces)

    def score(self, orders: Orders) -> float:
        """In gold: the harm done, less that suffered."""
        court, before = self._court, self._position
        pieces = dict(before.pieces)
        for each in self._ours:
            actions = orders.get(each.name, court.orders_of(each))
            pieces[each.name] = replace(each, queue=tuple(map(Queued, actions)), job=None)
            pieces[each.name].forget_progress()
        silence = {player: Reading(player, (), (), ()) for player in before.players}
        result = resolve(replace(before, pieces=pieces), silence, NO_DIRECTIVES, 0)
        after, letter = result.position.pieces, court.seat.letter
        if self._king not in after:
            falls = (e.tick for e in result.events if isinstance(e, Fell) and e.piece == self._king)
            return 2 * _KING - _TICK * next(falls, _ROUT)
        citizens = [each for each in after.values() if not each.is_building]
        ours = price_of(each for each in citizens if each.nation == letter)
        theirs = price_of(each for each in citizens if each.nation != letter)
        return ours - theirs - _KING * after[self._king].health / FULL_HEALTH / 4

    def is_rout(self, score: float) -> bool:
        return score >= 2 * _KING - _TICK * _ROUT


def _supposed(court: Court, ours: list[Piece], quarry: Quarry) -> Position:
    """Only those who take part, for one steady round. Foes on level ground are on guard."""
    view, ground = court.view, court.ground
    near = [each for each in court.foes if distance(each.at, quarry.at) <= _THEATRE]
    if quarry.piece is None:
        # A building that was only partly seen covers squares that the chart does not show.
        built = union(each.squares for each in court.nation.memories())
        near += [each for each in _unseen(court, quarry) if not each.squares & built]
        ground = ground.with_tiles({quarry.at: (Cover.MUD, quarry.height)})
    pieces = {each.name: replace(each, locked="") for each in [*ours, *near]}
    for each in near:
        if each.kind in FIGHTERS - {"king"} and ground.height(each.at) == LEVEL:
            pieces[each.name].queue = (Queued(Guard()),)
    rules = replace(view.rules, pace="steady")
    last_round = view.last_round + 1
    return imagine(
        replace(view, pieces=pieces, ground=ground, rules=rules, last_round=last_round), 0
    )


def _unseen(court: Court, quarry: Quarry) -> list[Piece]:
    """The king, and as many guards as a nation might have by now, if they could be out of sight."""
    letter = quarry.seat.letter
    hidden = within(quarry.at, 3) & court.level & ~court.view.sight(court.seat.letter).seen
    posts = nearest_first(hidden & ~BIT[quarry.at], quarry.at, court.start)
    guards = _GUARDS[: max(court.view.tick - _FIRST_GUARD, 0) // _RECRUITING]
    names = [f"{letter}.{kind}{number}" for number, kind in enumerate(guards, 900)]
    return [Piece.named(f"{letter}.king", quarry.at), *map(Piece.named, names, posts)]
