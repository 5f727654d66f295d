"""Fleets, leaders and orders, gathered so that they take few words."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from adjudicator.core.rounds import Order
from adjudicator.housewar.model.orders import Move, spelt_moves
from adjudicator.housewar.model.sectors import Sector
from adjudicator.housewar.model.stream import odds_of
from adjudicator.housewar.position import Position

_LINE = attrgetter("line")


def runs(numbers: Iterable[int]) -> str:
    """`1-4, 7, 8`."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)


def odds(needed: int) -> str:
    """Of three dice. Only the least chance is under 1%, and it must not read as none."""
    chance = odds_of(needed)
    return f"{chance:.0%}" if 0.01 < chance < 0.99 or chance in (0, 1) else f"{chance:.1%}"


def stations(position: Position, house: str) -> dict[Sector, list[int]]:
    """Where a house's fleets are, starting with its lowest-numbered."""
    return position.stations(position.fleets_of(house))


def spelt_orders(orders: Sequence[Order]) -> list[tuple[int, str]]:
    """Each order after its line's number, with the fleets that one line moves together again."""
    spelt: list[tuple[int, str]] = []
    for line, run in groupby(sorted(orders, key=_LINE), _LINE):
        given = list(run)
        spelt += ((line, each.canonical) for each in given if not isinstance(each, Move))
        spelt += ((line, text) for text in spelt_moves(e for e in given if isinstance(e, Move)))
    return spelt
