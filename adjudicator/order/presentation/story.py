"""A round's events, sorted into the parts of a report."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from adjudicator.core.events import Event
from adjudicator.core.rounds import Result
from adjudicator.kit.rulings import in_order
from adjudicator.order.model import events
from adjudicator.order.model.events import PieceId
from adjudicator.order.model.orders import Sequence
from adjudicator.order.position import Position

LOSSES = (events.Shot, events.Removed, events.Destroyed)
HEADLINES = (
    events.Captured,
    events.CaptureFailed,
    events.Demoted,
    events.Allied,
    events.AllianceEnded,
)
WORKINGS = (events.BeatBegan, events.Grouped, events.MovedVirtually, events.Misstated)


class Beat(Struct, frozen=True):
    began: events.BeatBegan
    sequences: list[tuple[PieceId, Sequence]]
    events: list[Event]

    def has_rehearsed_shot(self, piece: PieceId) -> bool:
        shots = (event for event in self.events if isinstance(event, events.VirtuallyShot))
        return any(shot.by.piece == piece for shot in shots)


class Story:
    """With `only`, it leaves out what does not concern that player's own moves."""

    def __init__(self, result: Result[Position], only: str | None = None) -> None:
        self._orders = result.orders
        told = [event for event in result.events if only is None or _concerns(event, only)]
        in_beats = (event for event in told if isinstance(event, events.InBeat))
        self.beats = [self._beat(list(beat)) for _, beat in groupby(in_beats, lambda e: e.beat)]
        self.afterwards = [e for e in told if not isinstance(e, (events.InBeat, *WORKINGS))]
        self.headlines = [event for event in told if isinstance(event, HEADLINES)]
        self.losses: dict[str, list[Event]] = {}
        for event in told:
            if isinstance(event, LOSSES):
                self.losses.setdefault(event.piece.owner, []).append(event)
        shown = [*(event for beat in self.beats for event in beat.events), *self.afterwards]
        self.rulings = in_order(
            event.ruling for event in shown if not isinstance(event, events.Moved)
        )
        self.close_points = in_order(point for event in told for point in event.close)

    def _beat(self, told: list[events.InBeat]) -> Beat:
        began = told[0]
        assert isinstance(began, events.BeatBegan)
        sequences = [
            (actor.piece, order)
            for actor in began.actors
            if isinstance(order := self._orders[actor.piece.owner][actor.order], Sequence)
        ]
        return Beat(began, sequences, list(_worth_telling(told)))


def _worth_telling(beat: list[events.InBeat]) -> Iterator[Event]:
    """Leaves out each event that another one of the beat tells better."""
    stopped = {event.piece for event in beat if isinstance(event, events.Stopped)}
    watching = {event.piece for event in beat if isinstance(event, events.Watching)}
    stayed = {event.piece for event in beat if isinstance(event, events.Stayed)}
    firers = {event.by.piece for event in beat if isinstance(event, events.VirtuallyShot)}
    ambushed = {
        each.piece for each in beat if isinstance(each, events.Shot) and each.how == "entering"
    }
    retold = stopped | ambushed
    for event in beat:
        if isinstance(event, events.Moved):
            if event.piece not in retold and (event.path or event.piece not in watching):
                yield event
        elif isinstance(event, events.Stopped):
            if _had_effect(event):
                yield event
        elif isinstance(event, events.Grouped) and not firers.isdisjoint(event.members):
            yield event  # a virtual shot makes no sense without the rehearsal
        elif isinstance(event, events.VirtuallyKilled):
            if event.piece in stayed:
                yield event
        elif event.close or not isinstance(event, WORKINGS):
            yield event


def _had_effect(stop: events.Stopped) -> bool:
    """A frozen piece stays put anyway, but its rehearsal may lose a shot or stop another piece."""
    return bool(
        not stop.virtual or stop.lost_shot or stop.close or isinstance(stop, events.Crossed)
    )


def _concerns(event: Event, player: str) -> bool:
    if isinstance(event, events.Removed):
        return event.piece.owner == player
    answers = (events.OfferUnanswered, events.GameEnded)  # which depend on the other sheets
    return not isinstance(event, answers)
