"""Two runs of one round: where they part, and how their boards differ."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.core.events import Event
from adjudicator.core.explaining import Comparison
from adjudicator.core.rounds import Result
from adjudicator.order.model import events
from adjudicator.order.model.board import Square
from adjudicator.order.model.state import Alliance, Piece
from adjudicator.order.position import Position
from adjudicator.order.presentation.explaining.maps import MapPair, two_boards
from adjudicator.order.presentation.story import WORKINGS

# A beat's number shifts when another is added before it, so beats are matched by what orders
# them: priority, rank (negated) and place.
Moment = tuple[float, int, int]
_AFTERWARDS: Moment = (float("inf"), 0, 0)


class Contents(Struct, frozen=True):
    piece: Piece | None
    barrier: bool
    home: str | None

    @classmethod
    def of(cls, position: Position, at: Square) -> "Contents":
        return cls(position.pieces.get(at), at in position.barriers, position.homes.get(at))


class Difference(Struct, frozen=True):
    at: Square
    played: Contents
    imagined: Contents


class Divergence(Comparison, frozen=True):
    """They part in a beat, which one of them may lack, or else after the beats."""

    played_beat: events.BeatBegan | None
    imagined_beat: events.BeatBegan | None
    squares: list[Difference]
    alliances: list[Alliance]  # those that only one of them has
    maps: list[MapPair]


class _Run:
    def __init__(self, result: Result[Position]) -> None:
        self.beats: dict[Moment, events.BeatBegan] = {}
        self.told: dict[Moment, list[Event]] = defaultdict(list)
        moment = _AFTERWARDS
        for event in result.events:
            if isinstance(event, events.BeatBegan):
                moment = (event.priority, -event.rank, event.place)
                self.beats[moment] = event
            elif not isinstance(event, WORKINGS):
                self.told[moment if isinstance(event, events.InBeat) else _AFTERWARDS].append(event)

    def unlike(self, other: "_Run", moment: Moment) -> list[Event]:
        unmatched = [_outcome(event) for event in other.told[moment]]
        unlike = []
        for event in self.told[moment]:
            if (outcome := _outcome(event)) in unmatched:
                unmatched.remove(outcome)
            else:
                unlike.append(event)
        return unlike


def _outcome(event: Event) -> Event:
    """The event without its beat's number, or the ruling by which the same thing came about."""
    bare = replace(event, ruling="", close=())
    return replace(bare, beat=0) if isinstance(bare, events.InBeat) else bare


def compare(played: Result[Position], imagined: Result[Position]) -> Divergence:
    one, other = _Run(played), _Run(imagined)
    moments = sorted({*one.told, *other.told})
    parting = next(
        (each for each in moments if one.unlike(other, each) or other.unlike(one, each)),
        _AFTERWARDS,
    )
    only_played, only_imagined = one.unlike(other, parting), other.unlike(one, parting)
    squares = _differences(played.position, imagined.position)
    shown = [*(each.at for each in squares), *_squares_of([*only_played, *only_imagined])]
    return Divergence(
        only_played,
        only_imagined,
        one.beats.get(parting),
        other.beats.get(parting),
        squares,
        sorted(played.position.alliances ^ imagined.position.alliances),
        two_boards(played.position, imagined.position, shown),
    )


def _differences(played: Position, imagined: Position) -> list[Difference]:
    used = {at for each in (played, imagined) for at in (*each.pieces, *each.barriers, *each.homes)}
    pairs = (Difference(at, Contents.of(played, at), Contents.of(imagined, at)) for at in used)
    return sorted((pair for pair in pairs if pair.played != pair.imagined), key=lambda d: d.at)


def _squares_of(told: Sequence[Event]) -> list[Square]:
    return [at for event in told if (at := getattr(event, "at", None))]
