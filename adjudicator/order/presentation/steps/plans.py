"""A piece's orders so far, and the cheapest ways for it to go on."""

import heapq
from collections.abc import Collection, Iterator
from itertools import count

from msgspec import Struct

from adjudicator.order.model.board import CLOCKWISE, Facing, Square, written
from adjudicator.order.model.events import PieceId
from adjudicator.order.model.orders import (
    Arrow,
    Capture,
    Command,
    Commands,
    Label,
    Sequence,
    allowance,
    ordinal,
    spelt,
)
from adjudicator.order.position import Position
from adjudicator.order.presentation.steps.draft import Draft
from adjudicator.order.rules.field import starting_pieces
from adjudicator.order.rules.routes import Route, route_of

_FURTHEST = 30  # that one click spends, so that a great piece on a vast board is quick too
ARROWS = tuple(map(Arrow, CLOCKWISE))
_UNITS: Commands = (Command("M", 1), Command("L", 1), Command("R", 1), *ARROWS)


class Plan(Struct, frozen=True):
    piece: PieceId
    order: Sequence | Capture | None
    route: Route

    @property
    def name(self) -> str:
        """As a focus."""
        return f"piece {self.piece.number or written(self.piece.start)}"

    @property
    def commands(self) -> Commands:
        return self.order.commands if isinstance(self.order, Sequence) else ()

    @property
    def label(self) -> Label:
        return self.order.label if isinstance(self.order, Sequence) else None

    @property
    def left(self) -> int:
        return allowance(self.piece.rank) - sum(each.magnitude for each in self.commands)

    @property
    def is_closed(self) -> bool:
        """Whether no further command would count."""
        return bool(isinstance(self.order, Capture) or self.route.fire or self.route.stopped_by)

    @property
    def needs_arrow(self) -> bool:
        return bool(self.piece.number) and not self.commands

    def line(self, commands: Commands, label: Label) -> str:
        """Without its priority, which would be wrong as soon as its writer typed more."""
        place = "" if label is None else f" {ordinal(label)}"
        start = written(self.piece.start)
        return f"{self.piece.rank} {start}: {spelt(commands)}{place}" if commands else ""


def plans(draft: Draft) -> list[Plan]:
    """In round 1, only the first of each rank that waits: the next line is always for that one."""
    position, player = draft.position, draft.player
    turns = {turn.piece: turn for turn in draft.reading.turns}
    captures = {each.at: each for each in draft.reading.orders if isinstance(each, Capture)}
    facings: dict[PieceId, Facing] = {
        PieceId(player, each.rank, each.at): each.facing for each in position.pieces_of(player)
    }
    if position.is_first_round:
        five = starting_pieces(player, position.homes_of(player)[0])
        firsts = {each.rank: each for each in reversed(five) if each not in turns}
        facings = {each: "N" for each in five if each in turns or firsts[each.rank] == each}
    return [
        Plan(piece, turns[piece].sequence, turns[piece].route)
        if piece in turns
        else Plan(piece, captures.get(piece.start), Route(piece.start, (), facing))
        for piece, facing in facings.items()
    ]


def extended(commands: Commands, command: Command | Arrow) -> Commands:
    """M and M make M2, and of two arrows only the second matters."""
    last = commands[-1] if commands else None
    if isinstance(last, Arrow) and isinstance(command, Arrow):
        return (*commands[:-1], command)
    if isinstance(last, Command) and isinstance(command, Command) and last.letter == command.letter:
        return (*commands[:-1], Command(command.letter, last.magnitude + command.magnitude))
    return (*commands, command)


class Way(Struct, frozen=True):
    cost: int
    at: Square
    facing: Facing
    commands: Commands  # the whole sequence


def ways(plan: Plan, position: Position, blocked: Collection[Square]) -> Iterator[Way]:
    """To every square and facing within its means: cheapest first, then shortest to write."""
    start, tie = Way(0, plan.route.end, plan.route.facing, plan.commands), count()
    firsts = [Way(0, start.at, each.facing, (each,)) for each in ARROWS]
    queue = [(0, 0, next(tie), way) for way in (firsts if plan.needs_arrow else [start])]
    seen: set[tuple[Square, Facing]] = set()
    while queue:
        *_, way = heapq.heappop(queue)
        if (way.at, way.facing) in seen:
            continue
        seen.add((way.at, way.facing))
        yield way
        for unit in _UNITS:
            route = route_of((unit,), plan.piece.owner, way.at, way.facing, position)
            cost = way.cost + unit.magnitude
            is_stopped = route.stopped_by or (route.squares and route.end in blocked)
            if not is_stopped and cost <= min(plan.left, _FURTHEST):
                then = Way(cost, route.end, route.facing, extended(way.commands, unit))
                heapq.heappush(queue, (cost, len(then.commands), next(tie), then))
