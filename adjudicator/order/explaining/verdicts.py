"""The few events that sum up a piece's round."""

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.order import events
from adjudicator.order.events import PieceId
from adjudicator.order.explaining.chronicle import Chronicle


class Verdict(Struct, frozen=True):
    piece: PieceId
    decisive: Event | None  # None if it had no order and nothing befell it
    besides: list[Event]  # what else its owner would want to hear at once
    is_curtailed: bool  # by a fault in its line, as far as this reader may know


def verdict(chronicle: Chronicle, piece: PieceId, *, is_curtailed: bool) -> Verdict:
    """Its end if it met one; else what thwarted its order; else what it achieved."""
    own = chronicle.own
    changes = [
        event
        for event in chronicle.transformations(chronicle.end(piece))
        if getattr(event, "piece", None) == piece
    ]
    ranked: list[Event] = [
        *own(piece, events.Shot),
        *own(piece, events.Removed),
        *(event for event in changes if isinstance(event, events.Destroyed)),
        *own(piece, events.CaptureFailed),
        *own(piece, events.Captured),
        *own(piece, events.Stayed),
        *(stop for stop in own(piece, events.Stopped) if not stop.virtual),
        *chronicle.aimed(piece, events.Shot),
        *own(piece, events.WatchLapsed),
    ]
    decisive, *besides = ranked or own(piece, events.Moved) or [None]
    if isinstance(decisive, events.Shot):  # whose sentence says that it never acted
        besides = [event for event in besides if not isinstance(event, events.Stayed)]
    ranks = [event for event in changes if not isinstance(event, events.Destroyed)]
    return Verdict(piece, decisive, [*filter(None, besides), *ranks], is_curtailed)
