"""A round's events, looked up by piece and by square."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar, cast

from msgspec import Struct

from adjudicator.core.events import Event
from adjudicator.core.explaining import SheetLine
from adjudicator.core.rounds import Order, Result
from adjudicator.order.model import events, orders
from adjudicator.order.model.board import STEP, Square
from adjudicator.order.model.events import PieceId
from adjudicator.order.position import Position
from adjudicator.order.presentation import piece_names

E = TypeVar("E", bound=Event)
K = TypeVar("K")
V = TypeVar("V")

SiteEvent = events.Transformed | events.Contested


class Turn(Struct, frozen=True):
    """A piece's sequence, and the beat that it had."""

    began: events.BeatBegan
    actor: events.Actor


class Chronicle:
    def __init__(self, result: Result[Position]) -> None:
        self.result = result
        self.turns: dict[PieceId, Turn] = {}
        self.beats = 0
        self._own: dict[PieceId, list[Event]] = defaultdict(list)
        self._aimed: dict[PieceId, list[Event]] = defaultdict(list)
        self._sites: dict[Square, list[SiteEvent]] = defaultdict(list)
        self._order = {id(event): index for index, event in enumerate(result.events)}
        for event in result.events:
            self._file(event)
        standing = [PieceId(p.owner, p.rank, at) for at, p in sorted(result.before.pieces.items())]
        # In round 1 the position has no pieces, but each has a beat or is removed.
        self.pieces = list(dict.fromkeys([*self.turns, *standing, *self._own]))
        # A replay asks about every piece, so no question may go through them all.
        self._paths = {
            piece: tuple(at for move in self.own(piece, events.Moved) for at in move.path)
            for piece in self.pieces
        }
        self._places = {piece: place for place, piece in enumerate(self.pieces)}
        created = (event.piece for event in self._all(events.Created))
        self.named = {piece_names.name(p, result.round): p for p in (*self.pieces, *created)}
        self._starts = _by_key((piece.start, piece) for piece in self.pieces)
        self._passes = _by_key((at, piece) for piece in self.turns for at in self.path(piece))
        self._routes = _by_key((at, p) for p, turn in self.turns.items() for at in turn.actor.route)
        self._rays = _by_key((at, p) for p, turn in self.turns.items() for at in turn.actor.ray)
        self._watched = _by_key((at, e.piece) for e in self._all(events.Watching) for at in e.ray)
        self._barriers = _by_key(
            (e.at, e.piece) for e in self._all(events.Shot) if e.leaves_barrier
        )
        self._sides = _by_key((piece.owner, piece) for piece in self.turns)
        self._missed = _by_key((each.piece.owner, each) for each in self._all(events.MissedBeat))
        self._captures = _by_key(
            ((player, order.at), order)
            for player, given in result.orders.items()
            for order in given
            if isinstance(order, orders.Capture)
        )
        readings = result.readings.items()
        self._said = _by_key(((p, o.line), o) for p, each in readings for o in each.orders)
        self._noted = _by_key(((p, n.line), n) for p, each in readings for n in each.notices)

    def _all(self, kind: type[E]) -> Iterator[E]:
        return (event for event in self.result.events if isinstance(event, kind))

    def _file(self, event: Event) -> None:
        if isinstance(event, events.BeatBegan):
            self.beats = event.beat
            self.turns |= {actor.piece: Turn(event, actor) for actor in event.actors}
        elif isinstance(event, SiteEvent):
            self._sites[event.at].append(event)
        elif isinstance(event, events.Grouped):
            for member in event.members:
                self._own[member].append(event)
        elif piece := getattr(event, "piece", None):
            self._own[piece].append(event)
            for firer in firers(event):
                self._aimed[firer].append(event)

    def index(self, event: Event) -> int:
        return self._order[id(event)]

    def beat(self, event: Event) -> int:
        """What follows the beats counts as one more."""
        return event.beat if isinstance(event, events.InBeat) else self.beats + 1

    def own(self, piece: PieceId, kind: type[E]) -> list[E]:
        """What the piece did and what befell it, up to the transformations."""
        return [event for event in self._own.get(piece, ()) if isinstance(event, kind)]

    def own_kinds(self, piece: PieceId) -> set[str]:
        return {event.kind for event in self.own(piece, Event)}

    def aimed(self, piece: PieceId, kind: type[E]) -> list[E]:
        """What its F did to others, or failed to do."""
        return [event for event in self._aimed.get(piece, ()) if isinstance(event, kind)]

    def transformations(self, at: Square) -> list[SiteEvent]:
        return self._sites.get(at, [])

    def barrier_made(self, at: Square) -> list[PieceId]:
        """The piece that became this barrier, unless the barrier is older than the round."""
        return self._barriers.get(at, [])

    def path(self, piece: PieceId) -> events.Path:
        return self._paths.get(piece, ())

    def end(self, piece: PieceId) -> Square:
        """Where it stood after the beats, or died."""
        return (piece.start, *self.path(piece))[-1]

    def visitors(self, at: Square) -> list[PieceId]:
        """Those that started on the square, then those that ended there, then those that passed."""
        passed = self._passes.get(at, [])
        ended = (piece for piece in passed if self.end(piece) == at)
        return list(dict.fromkeys([*self._starts.get(at, ()), *ended, *passed]))

    def on(self, squares: Iterable[Square]) -> list[PieceId]:
        """Those that were ever on any of them."""
        return self._found(squares, self._starts, self._passes)

    def bound_for(self, at: Square) -> list[PieceId]:
        """Those whose sequences would have crossed the square, or aimed at it."""
        return self._found([at], self._routes, self._rays)

    def aiming_at(self, squares: Iterable[Square]) -> list[PieceId]:
        """As ordered, or in fact."""
        return self._found(squares, self._rays, self._watched)

    def _found(
        self, squares: Iterable[Square], *indexes: dict[Square, list[PieceId]]
    ) -> list[PieceId]:
        found = {piece for at in squares for index in indexes for piece in index.get(at, ())}
        return sorted(found, key=self._places.__getitem__)

    def order(self, piece: PieceId) -> orders.Sequence | orders.Capture | None:
        given = self.result.readings[piece.owner].orders
        if turn := self.turns.get(piece):
            sequence = given[turn.actor.order]
            assert isinstance(sequence, orders.Sequence)
            return sequence
        for struck in self.own(piece, events.Struck):
            return cast("orders.Sequence", given[struck.order])
        return next(iter(self._captures.get((piece.owner, piece.start), ())), None)

    def line(self, player: str, order: Order) -> SheetLine | None:
        """None where the sheet is another's secret."""
        if not order.line:
            return None
        key, text = (player, order.line), self.result.readings[player].lines[order.line - 1]
        return SheetLine(*key, text, self._said[key], self._noted.get(key, []))

    def classmates_ahead(self, piece: PieceId) -> list[PieceId]:
        """Those of its class that hold the earlier places."""
        side, beats = self._sides.get(piece.owner, []), self._beats_ahead(piece)
        first, end = (
            bisect_left(side, beat, key=lambda other: self.turns[other].began.beat)
            for beat in (beats.start, beats.stop)
        )
        return side[first:end]

    def missed_ahead(self, piece: PieceId) -> list[events.MissedBeat]:
        """The places that they held though they could not act."""
        beats, missed = self._beats_ahead(piece), self._missed.get(piece.owner, ())
        return [each for each in missed if self.turns[each.piece].began.beat in beats]

    def _beats_ahead(self, piece: PieceId) -> range:
        if not (turn := self.turns.get(piece)):
            return range(0)
        return range(turn.began.beat - turn.began.place + 1, turn.began.beat)


_latest: list[Chronicle] = []


def chronicle_of(result: Result[Position]) -> Chronicle:
    """The same one for many questions in a row."""
    known = next((each for each in _latest if each.result is result), None) or Chronicle(result)
    _latest[:] = [known]
    return known


def around(squares: Iterable[Square]) -> list[Square]:
    """With their neighbours."""
    return [(x + east, y + north) for x, y in squares for east, north in ((0, 0), *STEP.values())]


def _by_key(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    found: dict[K, list[V]] = {}
    for key, value in pairs:
        found.setdefault(key, []).append(value)
    return found


def firers(event: Event) -> list[PieceId]:
    """Those whose F the event is about, when it befalls another piece."""
    match event:
        case events.Shot() | events.VirtuallyKilled():
            return [firer.piece for firer in event.by]
        case events.VirtuallyShot():
            return [event.by.piece]
        case events.Shielded():
            return [event.watcher.piece]
        case events.SlippedPast():
            return [event.firer.piece]
    return []
