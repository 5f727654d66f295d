"""The board at any moment of a round, rebuilt by doing what the events say."""

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.core.events import Event
from adjudicator.order.model import events
from adjudicator.order.model.board import Facing, Square
from adjudicator.order.model.events import PieceId
from adjudicator.order.position import Position
from adjudicator.order.rules.field import starting_pieces


class Standing(Struct, frozen=True, cache_hash=True, gc=False):
    at: Square
    rank: int
    facing: Facing | None  # in round 1, none until its first arrow


class ReplayState:
    def __init__(self, position: Position) -> None:
        self.round = position.round
        self.homes = dict(position.homes)
        self.barriers = set(position.barriers)
        self.pieces = {
            PieceId(piece.owner, piece.rank, at): Standing(at, piece.rank, piece.facing)
            for at, piece in sorted(position.pieces.items())
        }
        if position.is_first_round:
            for home, owner in sorted(position.homes.items()):
                for piece in starting_pieces(owner, home):
                    self.pieces[piece] = Standing(home, piece.rank, None)
        self.watches: dict[PieceId, events.Watching] = {}
        self.frozen: set[PieceId] = set()

    def apply(self, event: Event) -> None:
        self._change_pieces(event)
        self._change_squares(event)
        self._change_aims(event)

    def _change_pieces(self, event: Event) -> None:
        match event:
            case events.Moved() | events.Created():
                self.pieces[event.piece] = Standing(event.at, event.piece.rank, event.facing)
            case events.Promoted() | events.Demoted():
                self.pieces[event.piece] = replace(self.pieces[event.piece], rank=event.rank)
            case events.Shot() | events.Removed() | events.Destroyed():
                del self.pieces[event.piece]

    def _change_squares(self, event: Event) -> None:
        match event:
            case events.Shot(leaves_barrier=True):
                self.barriers.add(event.at)
            case events.Cleared():
                self.barriers.remove(event.at)
            case events.Captured():
                self.homes[event.at] = event.piece.owner

    def _change_aims(self, event: Event) -> None:
        if isinstance(event, events.Watching):
            self.watches[event.piece] = event
        if isinstance(event, events.VirtuallyShot):
            self.frozen.add(event.piece)
        if isinstance(event, events.Shot | events.VirtuallyKilled):
            for firer in event.by:
                self.watches.pop(firer.piece, None)
        if isinstance(event, events.Shot | events.WatchLapsed | events.Disarmed):
            self.watches.pop(event.piece, None)
