"""The figures that stand for Order's board, and for each kind of event."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from adjudicator.base import resources
from adjudicator.core.events import Event
from adjudicator.core.scenes import Badge, Figure, Tile, Token, Trail
from adjudicator.order.model import events
from adjudicator.order.model.board import CLOCKWISE, COMPASS, Facing, Square, written
from adjudicator.order.model.events import PieceId
from adjudicator.order.presentation.piece_names import name, old_name
from adjudicator.order.presentation.scenes.replay_state import ReplayState, Standing

WORDS: dict[str, Any] = resources.wording("pictures/order")
_KEY: dict[str, str] = WORDS["key"]


def board(state: ReplayState) -> Iterator[Figure]:
    for at, owner in sorted(state.homes.items()):
        yield Tile(at, "base", _KEY["home"], owner)
    for at in sorted(state.barriers):
        yield Tile(at, "solid", _KEY["barrier"])
    stacks: dict[Square, list[PieceId]] = {}
    for piece, standing in state.pieces.items():
        stacks.setdefault(standing.at, []).append(piece)
    for at, stack in stacks.items():
        piece = stack[0]
        yield _stack(stack, at) if stack[1:] else _piece(piece, state.pieces[piece], state.round)


@lru_cache(8192)  # most pieces stand still from one step to the next
def _piece(piece: PieceId, standing: Standing, round_number: int) -> Token:
    at, rank, facing = standing.at, standing.rank, standing.facing
    said = _described("piece" if facing else "waiting", piece, at, rank=rank, facing=facing)
    heading = _heading(facing) if facing else None
    words = written(piece.start), said, (name(piece, round_number),)
    return Token(at, "piece", _KEY["piece"], piece.owner, str(rank), heading, *words)


def _stack(pieces: Sequence[PieceId], at: Square) -> Token:
    said = _described("stack", pieces[0], at, count=len(pieces))
    words = written(at), said, tuple(map(old_name, pieces))
    return Token(at, "piece", _KEY["stack"], pieces[0].owner, f"×{len(pieces)}", None, *words)


def _fallen(piece: PieceId, at: Square) -> Token:
    said, label = _described("fallen", piece, at, rank=piece.rank), str(piece.rank)
    words = written(piece.start), said, (old_name(piece),)
    return Token(at, "fallen", _KEY["fallen"], piece.owner, label, None, *words)


def _described(
    kind: str, piece: PieceId, at: Square, facing: Facing | None = None, **more: int
) -> str:
    pattern: str = WORDS["descriptions"][kind]
    way = COMPASS[facing] if facing else ""
    return pattern.format(owner=piece.owner, at=written(at), facing=way, **more)


def _heading(facing: Facing) -> int:
    return 90 * CLOCKWISE.index(facing)


def aims(watches: Iterable[events.Watching]) -> Iterator[Figure]:
    for watch in watches:
        if watch.ray:
            yield Trail((watch.at, watch.ray[-1]), "aim", _KEY["aim"], watch.piece.owner)


def lapsed_aims(told: Sequence[Event]) -> Iterator[Figure]:
    """The shots never fired, each as far as what stood in its way."""
    watches = {event.piece: event for event in told if isinstance(event, events.Watching)}
    for event in told:
        if isinstance(event, events.WatchLapsed) and (ray := watches[event.piece].ray):
            yield Trail((event.at, event.square or ray[-1]), "aim", _KEY["aim"], event.piece.owner)


def frozen(state: ReplayState) -> Iterator[Figure]:
    for piece, standing in state.pieces.items():
        if piece in state.frozen:
            yield Badge(standing.at, "‖", _KEY["frozen"])


def spotlights(state: ReplayState, beat: events.BeatBegan) -> Iterator[Figure]:
    for actor in beat.actors:
        if standing := state.pieces.get(actor.piece):
            yield Tile(standing.at, "spotlight", _KEY["acting"])


def traces(told: Iterable[Event]) -> Iterator[Figure]:
    """What really happened."""
    for event in told:
        yield from _action(event)
        if badge := _change(event):
            yield badge


def _action(event: Event) -> Iterator[Figure]:
    match event:
        case events.Moved() if event.path:
            yield Trail((event.piece.start, *event.path), "path", _KEY["path"], event.piece.owner)
        case events.Blocked(virtual=False) | events.Crossed(virtual=False):
            yield Trail((event.at, event.square), "stop", _KEY["stop"], event.piece.owner)
        case events.Shot():
            yield _fallen(event.piece, event.at)
            yield from (Trail((by.at, event.at), "shot", _KEY["shot"]) for by in event.by)
        case events.Destroyed() | events.Removed(kept=None):
            yield _fallen(event.piece, event.at)
        case events.VirtuallyShot():
            yield Trail((event.by.at, event.at), "ghost-shot", _KEY["ghost-shot"])


def _change(event: Event) -> Badge | None:
    match event:
        case events.Captured():
            return Badge(event.at, "★", _KEY["captured"], event.piece.owner)
        case events.Created():
            return Badge(event.at, "+", _KEY["created"], event.player)
        case events.Promoted():
            return Badge(event.at, "▲", _KEY["promoted"], event.player)
        case events.Demoted():
            return Badge(event.at, "▼", _KEY["demoted"], event.player)
        case events.Cleared():
            return Badge(event.at, "−", _KEY["cleared"], event.player)
        case events.Contested(majority=None):
            return Badge(event.at, "?", _KEY["contested"])
    return None


def ghosts(told: Iterable[Event]) -> Iterator[Figure]:
    """What happened virtually (9.2 to 9.5)."""
    for event in told:
        match event:
            case events.MovedVirtually():
                yield from _ghost(event)
            case events.Blocked() | events.Crossed():
                yield Trail((event.at, event.square), "stop", _KEY["stop"], event.piece.owner)
            case events.VirtuallyKilled():
                for by in event.by:
                    yield Trail((by.at, event.at), "ghost-shot", _KEY["ghost-shot"])
            case events.VirtuallyShot():
                yield from _action(event)


def _ghost(move: events.MovedVirtually) -> Iterator[Figure]:
    piece, owner = move.piece, move.piece.owner
    if rest := move.plan[len(move.path) :]:
        yield Trail((move.at, *rest), "plan", _KEY["plan"], owner)
    if move.path:
        yield Trail((piece.start, *move.path), "ghost-path", _KEY["ghost-path"], owner)
    if move.at != piece.start:
        said = _described("ghost", piece, move.at, move.facing, rank=piece.rank)
        label, heading = str(piece.rank), _heading(move.facing)
        words = written(piece.start), said, (old_name(piece),)
        yield Token(move.at, "ghost", _KEY["ghost"], owner, label, heading, *words)
