"""Refusing a board that cannot seat its players, and a thing on a square that cannot hold it."""

from collections.abc import Container, Mapping

from adjudicator.base.errors import PositionError
from adjudicator.order.model import board
from adjudicator.order.model.board import Square, written


def check_seats(players: int, size: int, *, has_homes: bool) -> None:
    if size % 2 == 0 or not board.STANDARD_SIZE <= size <= board.MAX_SIZE:
        limits = f"from {board.STANDARD_SIZE} to {board.MAX_SIZE}"
        raise PositionError("size", f"the board's size is an odd number {limits}, not {size}")
    if players < 2:
        raise PositionError("players", "a game needs at least two")
    if has_homes and size > board.STANDARD_SIZE:
        return  # agreed homes need no room for the circle
    if (needed := board.size_to_seat(players)) > board.MAX_SIZE:
        raise PositionError("players", f"no board seats {players} players")
    if size < needed:
        raise PositionError("players", f"{players} players need size = {needed} or more")


def check_square(field: str, at: Square, size: int, taken: Mapping[str, Container[Square]]) -> None:
    if not board.is_on_board(at, size):
        raise PositionError(field, f"{written(at)} is off the board, which runs from 1 to {size}")
    for thing, squares in taken.items():
        if at in squares:
            raise PositionError(field, f"{written(at)} already holds {thing}")
