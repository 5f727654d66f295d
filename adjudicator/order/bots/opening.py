"""Leaving home in the first round without losing a piece (3.4)."""

from collections.abc import Callable

from adjudicator.order.bots.drafts import Draft
from adjudicator.order.bots.moves import Move, walks
from adjudicator.order.position import STARTING_RANKS, Piece, Position


def deployment(position: Position, player: str, worth: Callable[[Move], float]) -> Draft:
    (home,) = position.homes_of(player)
    draft = Draft()
    for rank in sorted(STARTING_RANKS, reverse=True):
        options = walks(position, Piece(player, rank, home, "N"), position.homes, 3)
        options = [each for each in options if bool(each.path) == (rank == 1)]
        options.sort(key=lambda each: (-len(each.path), -worth(each)))
        move = next((each for each in options if draft.ends.isdisjoint(each.path)), options[0])
        draft.add(move.delayed(3 - move.units))
    return draft
