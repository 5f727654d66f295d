"""The order of action: classes, places and beats (rulings 4.7 and 4.8)."""

from collections import deque
from collections.abc import Iterable

from msgspec import Struct

from adjudicator.order.events import PieceId
from adjudicator.order.orders import Sequence
from adjudicator.order.routes import Route


class Turn(Struct, frozen=True):
    """One piece's part in the schedule."""

    piece: PieceId
    sequence: Sequence
    order: int  # the sequence's index among its player's orders
    route: Route


class Slot(Struct, frozen=True):
    priority: int
    rank: int
    place: int


Beats = list[tuple[Slot, list[Turn]]]


def beats_of(sheets: Iterable[Iterable[Turn]]) -> Beats:
    """4.8: by priority ascending, rank descending, place ascending, from each player's turns."""
    beats: dict[tuple[int, int, int], list[Turn]] = {}
    for turns in sheets:
        classes: dict[tuple[int, int], list[Turn]] = {}
        for turn in turns:
            classes.setdefault((turn.sequence.priority, turn.piece.rank), []).append(turn)
        for (priority, rank), members in classes.items():
            for place, turn in enumerate(_in_places(members), 1):
                beats.setdefault((priority, -rank, place), []).append(turn)
    return [(Slot(key[0], -key[1], key[2]), beats[key]) for key in sorted(beats)]


def _in_places(members: list[Turn]) -> list[Turn]:
    """4.7: one class, given in sheet order, in the order that it acts."""
    if len(members) == 1:
        return members
    unlabelled = deque(turn for turn in members if turn.sequence.label is None)
    last = [turn for turn in members if turn.sequence.label == "Last"]
    numbered = deque(
        sorted(
            (turn.sequence.label, turn.order, turn)
            for turn in members
            if isinstance(turn.sequence.label, int)
        )
    )
    placed: list[Turn] = []
    while numbered:
        is_due = numbered[0][0] <= len(placed) + 1 or not unlabelled
        placed.append(numbered.popleft()[2] if is_due else unlabelled.popleft())
    return [*placed, *unlabelled, *last]
