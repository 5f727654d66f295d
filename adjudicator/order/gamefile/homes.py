"""Homes that the players agree on (ruling 1.2): the fair ones, or a square for each seat."""

import re

from adjudicator.base.errors import PositionError
from adjudicator.order.gamefile.validation import check_square
from adjudicator.order.model import board
from adjudicator.order.model.board import Square
from adjudicator.order.model.state import State
from adjudicator.text.display import shortened
from adjudicator.text.spelling import fold

# On the standard board. benchmarks/homes.py measures them for docs/order/playtesting.md.
FAIR: dict[int, list[Square]] = {
    3: [(11, 7), (5, 5), (7, 11)],
    5: [(11, 13), (13, 7), (9, 3), (3, 5), (6, 10)],
    6: [(10, 14), (14, 10), (11, 5), (6, 2), (2, 6), (5, 11)],
}
_SYMMETRIC = (2, 4)  # so many players' default homes are all alike


def agreed_homes(text: str, players: int, size: int) -> list[Square]:
    """In seat order."""
    if fold(text) == "fair":
        return _fair_homes(players, size)
    words = re.findall(r"[^\s,;()\[\]]+", text)
    if len(words) % 2 or not words or not all(re.fullmatch(r"-?\d{1,9}", each) for each in words):
        problem = f"write fair, or squares like '8,12 11,6 5,6', not {shortened(text, 40)!r}"
        raise PositionError("homes", problem)
    squares = [(int(x), int(y)) for x, y in zip(words[::2], words[1::2], strict=True)]
    if len(squares) != players:
        problem = f"{players} players need {players} squares, not {len(squares)}"
        hint = "; on a command line, put them all in one pair of quotes" * (len(squares) == 1)
        raise PositionError("homes", problem + hint)
    for seat, at in enumerate(squares):
        check_square("homes", at, size, {"another home": squares[:seat]})
    return squares


def _fair_homes(players: int, size: int) -> list[Square]:
    """A larger board has them at the same distances from its centre."""
    if players in _SYMMETRIC:
        return board.default_homes(players, size)
    if players not in FAIR:
        problem = f"fair ones are known for two to six players, not {players}; give their squares"
        raise PositionError("homes", problem)
    shift = (size - board.STANDARD_SIZE) // 2
    return [(x + shift, y + shift) for x, y in FAIR[players]]


def has_fairer_homes(position: State) -> bool:
    players = len(position.players)
    return players in FAIR and set(position.homes) == set(
        board.default_homes(players, position.size)
    )
