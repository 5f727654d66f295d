"""A nation as it stands: its room, its food and what its pieces are about."""

from itertools import groupby

from adjudicator.craft.model.catalogue import KINDS, TRAINS, plural
from adjudicator.craft.model.ground import WALL
from adjudicator.craft.model.legality import free_support, room_left, ways_for
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.position import Position
from adjudicator.craft.presentation.lists import named
from adjudicator.craft.rules.ticks.eating import MEALS, SHORT_RATIONS, SOWING, eats

_STALLING = ("support", "hall", "market", "fort", "way", "rower", "ship", "range", "beach")
_FEW = 16  # pieces: a form has a line for each of so many


class Roster:
    def __init__(self, view: Position, letter: str) -> None:
        self.letter = letter
        self._unlimited = {"scout"} if view.rules.scouts == "hall" else set()
        self.nation = view.nations[letter]
        self.own = view.pieces_of(letter)
        self.foreign = [each for each in view.pieces.values() if each.nation != letter]
        self.remembered = sorted(self.nation.remembered.keys() - view.pieces.keys())
        self.stuck = [each.name for each in self.own if _is_stuck(view, each)]
        self.halted = [each.name for each in self.own if each.queue and each.waiting == "border"]
        self.room = room_left(self.own)
        self.eaten = sum(map(eats, self.own)) * view.rules.ticks // MEALS
        self.grown = sum(len(each.fields) for each in self.own) * view.rules.ticks // SOWING

    @property
    def rounds_of_food(self) -> int | None:
        """Until knights and archers would starve, at today's rates. None if they never would."""
        if self.eaten <= self.grown:
            return None
        return max(self.nation.food - SHORT_RATIONS - 1, 0) // (self.eaten - self.grown)

    @property
    def support(self) -> dict[str, int]:
        """What is free, of each kind that it has or has a building for."""
        kinds = {each.kind for each in self.own if not each.is_site}
        return {
            kind.name: free
            for kind in KINDS.values()
            if {kind.name, kind.source} & kinds
            and kind.name not in self._unlimited
            and (free := free_support(self.own, kind.name)) is not None
        }

    @property
    def idle(self) -> list[str]:
        """Citizens with nothing to do. A king seldom has anything."""
        return [each.name for each in self.own if _is_idle(each) and each.kind != "king"]

    @property
    def stalled(self) -> list[str]:
        """Those that wait for something that time alone is unlikely to bring."""
        return [each.name for each in self.own if each.queue and each.waiting in _STALLING]

    @property
    def blanks(self) -> list[str]:
        """Who gets a line on the form. Many stand above few, since a later line replaces."""
        able = [each for each in self.own if not each.is_building or each.kind in TRAINS]
        groups = sorted(name for name, members in self.nation.groups.items() if members)
        if len(able) <= _FEW:
            return groups + [each.label for each in able]
        kinds, lines = [], []
        for _, alike in groupby(able, lambda each: each.kind):
            pieces = list(alike)
            if pieces[0].is_building or len(pieces) == 1 or pieces[0].kind == "ship":
                lines += [each.label for each in pieces]
            else:
                kinds.append(plural(pieces[0].kind))
                lines += named((each.name for each in pieces if _is_idle(each)), self.letter)
        return kinds + groups + lines


def _is_stuck(view: Position, piece: Piece) -> bool:
    is_enthroned = piece.kind == "king" and not piece.queue and view.ground.height(piece.at) >= WALL
    if piece.is_building or piece.aboard or is_enthroned:
        return False
    return not ways_for(piece.kind, view.ground).after_a_step(piece.squares)


def _is_idle(piece: Piece) -> bool:
    return not piece.queue and not piece.is_building and not piece.aboard
