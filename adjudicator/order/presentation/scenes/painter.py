"""A round of Order as one scene, or as a scene for each beat."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from adjudicator.core.events import Event
from adjudicator.core.rounds import Result
from adjudicator.core.scenes import Figure, Grid, Scene, Step, Token
from adjudicator.order.model import events
from adjudicator.order.position import Position
from adjudicator.order.presentation import piece_names, story
from adjudicator.order.presentation.scenes import figures
from adjudicator.order.presentation.scenes.replay_state import ReplayState

_TITLES: dict[str, str] = figures.WORDS["titles"]
_MOST_BEATS = 100  # steps in a round, since each draws every piece
_VIRTUAL = (
    events.Grouped,
    events.MovedVirtually,
    events.VirtuallyKilled,
    events.Shielded,
    events.SlippedPast,
    events.VirtuallyShot,
    events.Disarmed,
)
_UPSHOT = (*story.LOSSES, *story.HEADLINES, events.GameEnded)


class OrderPainter:
    def scene(self, position: Position, result: Result[Position] | None = None) -> Scene:
        if result is None:
            kind, number = ("final", -1) if position.is_over else ("board", 0)
            title = _TITLES[kind].format(round=position.round + number)
            return _scene(title, position, ReplayState(position))
        state = ReplayState(result.before)
        for event in result.events:
            state.apply(event)
        told = result.events
        title = _TITLES["final" if result.over else "after"].format(round=result.round)
        shown = [*figures.lapsed_aims(told), *figures.frozen(state), *figures.traces(told)]
        scene = _scene(title, position, ReplayState(position), shown)
        # The position names its pieces for the next round, and this is a picture of the last.
        names = {later: earlier for earlier, later in _renamed(state).items()}
        named = [
            replace(each, pieces=tuple(names.get(name, name) for name in each.pieces))
            if isinstance(each, Token) and each.look == "piece"
            else each
            for each in scene.figures
        ]
        return replace(scene, figures=named)

    def steps(self, result: Result[Position]) -> Iterator[Step]:
        position, state = result.before, ReplayState(result.before)
        misstated = [event for event in result.events if isinstance(event, events.Misstated)]
        yield Step("start", _scene(_TITLES["start"], position, state), misstated)
        in_beats = (event for event in result.events if isinstance(event, events.InBeat))
        beats = [list(beat) for _, beat in groupby(in_beats, lambda event: event.beat)]
        stride = len(beats) // _MOST_BEATS + 1
        for first in range(0, len(beats), stride):
            some = beats[first : first + stride]
            yield from _beats(result, state, some) if some[1:] else _beat(result, state, some[0])
        rest = [e for e in result.events if not isinstance(e, events.InBeat | events.Misstated)]
        for event in rest:
            state.apply(event)
        if rest:
            shown = figures.traces(rest)
            yield Step("end", _scene(_TITLES["end"], position, state, shown), rest)
        upshot = [event for event in result.events if isinstance(event, _UPSHOT)]
        orders = [(name, each.canonical) for name, given in result.orders.items() for each in given]
        yield Step("result", self.scene(result.position, result), upshot, orders, _renamed(state))


def _renamed(state: ReplayState) -> dict[str, str]:
    """What the next round calls each piece, which is named after the square that it starts on."""
    return {
        piece_names.name(piece, state.round): piece_names.old_name(
            events.PieceId(piece.owner, standing.rank, standing.at)
        )
        for piece, standing in state.pieces.items()
    }


def _beat(result: Result[Position], state: ReplayState, beat: Sequence[Event]) -> Iterator[Step]:
    """A beat with a group takes two steps: the virtual moves on the frozen board, then the real."""
    began, *told = beat
    assert isinstance(began, events.BeatBegan)
    name = f"beat-{began.beat}"
    title = _TITLES["beat"].format(beat=began.beat, priority=began.priority, rank=began.rank)
    title += _TITLES["place"].format(place=began.place) if began.place > 1 else ""
    orders = _orders(result, began)
    virtual, real = _parted(told)
    if virtual:
        for event in virtual:
            state.apply(event)
        shown = [*figures.spotlights(state, began), *figures.ghosts(virtual)]
        scene = _scene(title + _TITLES["virtual"], result.before, state, shown)
        yield Step(f"{name}-virtual", scene, virtual, orders)
        title += _TITLES["real"]
    for event in real:
        state.apply(event)
    shown = [*figures.spotlights(state, began), *figures.traces(real)]
    yield Step(name, _scene(title, result.before, state, shown), real, orders)


def _beats(
    result: Result[Position], state: ReplayState, beats: Sequence[Sequence[Event]]
) -> Iterator[Step]:
    """Several in one step."""
    begun = [event for event, *_ in beats if isinstance(event, events.BeatBegan)]
    for event in (told := [event for beat in beats for event in beat[1:]]):
        state.apply(event)
    first, last = begun[0].beat, begun[-1].beat
    title, orders = _TITLES["beats"].format(first=first, last=last), _orders(result, *begun)
    real = [event for beat in beats for event in _parted(beat[1:])[1]]
    yield Step(
        f"beat-{first}", _scene(title, result.before, state, figures.traces(real)), told, orders
    )


def _orders(result: Result[Position], *begun: events.BeatBegan) -> list[tuple[str, str]]:
    return [
        (actor.piece.owner, result.readings[actor.piece.owner].orders[actor.order].canonical)
        for began in begun
        for actor in began.actors
    ]


def _parted(told: Sequence[Event]) -> tuple[list[Event], list[Event]]:
    """One beat's virtual events, and its real ones."""
    members = {piece for e in told if isinstance(e, events.Grouped) for piece in e.members}
    virtual = [event for event in told if _is_virtual(event, members)]
    return virtual, [event for event in told if not _is_virtual(event, members)]


def _is_virtual(event: Event, members: set[events.PieceId]) -> bool:
    is_member_stopped = isinstance(event, events.Stopped) and event.piece in members
    return is_member_stopped or isinstance(event, _VIRTUAL)


def _scene(
    title: str, position: Position, state: ReplayState, more: Iterable[Figure] = ()
) -> Scene:
    side = range(1, position.size + 1)
    shown = [
        *figures.board(state),
        *figures.aims(state.watches.values()),
        *figures.frozen(state),
        *more,
    ]
    return Scene(title, Grid(side, side, rows_run_up=True), position.players, shown)


PAINTER = OrderPainter()
