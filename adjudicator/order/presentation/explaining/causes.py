"""From the pieces asked about to all those that had a part in their fate."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from adjudicator.core.events import Event
from adjudicator.order.model import events
from adjudicator.order.model.board import Square
from adjudicator.order.model.events import PieceId
from adjudicator.order.presentation.explaining.chronicle import Chronicle, firers

Role = Literal[
    "shot", "froze", "aimed", "blocked", "barrier", "crossed", "covered", "shielded", "kept",
    "target", "escaped", "ahead",
]  # fmt: skip


class Link(Struct, frozen=True):
    """`piece` matters because of its `role` in what happened to `of`."""

    piece: PieceId
    role: Role
    of: PieceId


class Thread(Struct, frozen=True):
    """One piece's share of the story. A piece that was asked about has no link."""

    piece: PieceId
    link: Link | None
    steps: list[Event]


def follow(chronicle: Chronicle, subjects: Sequence[PieceId]) -> list[Thread]:
    """The subjects, then their causes, nearest first. Each piece and each event comes once.

    A cause is followed only as far as the last beat in which it mattered.
    """
    steps = {piece: _whole_story(chronicle, piece) for piece in subjects}
    links: dict[PieceId, Link] = {}
    waiting = deque(steps)
    while waiting:
        piece = waiting.popleft()
        leads = [(link, step) for step in steps[piece] for link in _links(chronicle, step, piece)]
        if piece not in links:
            leads += (
                (Link(move.piece, "escaped", piece), move) for move in _escapes(chronicle, piece)
            )
        leads.sort(key=lambda lead: lead[0].role in ("target", "escaped"))  # culprits come first
        for link, event in leads:
            story = _story_until(chronicle, link.piece, chronicle.beat(event))
            if link.piece not in steps:
                links[link.piece] = link
            elif link.piece not in links or len(story) <= len(steps[link.piece]):
                continue
            steps[link.piece] = story
            waiting.append(link.piece)
    return list(_told_once(chronicle, steps, links))


def _told_once(
    chronicle: Chronicle, steps: dict[PieceId, list[Event]], links: dict[PieceId, Link]
) -> Iterator[Thread]:
    told: set[int] = set()
    for piece, story in steps.items():
        fresh = {chronicle.index(event): event for event in story}
        yield Thread(piece, links.get(piece), [fresh[at] for at in sorted(fresh.keys() - told)])
        told.update(fresh)


def _whole_story(chronicle: Chronicle, piece: PieceId) -> list[Event]:
    own = [event for event in chronicle.own(piece, Event) if _adds(chronicle, piece, event)]
    held_places = chronicle.missed_ahead(piece)
    return sorted([*own, *chronicle.aimed(piece, Event), *held_places], key=chronicle.index)


def _story_until(chronicle: Chronicle, piece: PieceId, beat: int) -> list[Event]:
    """How it came to be where it was, and able to do what it did."""
    return [
        event
        for event in chronicle.own(piece, events.InBeat)
        if event.beat <= beat
        and not isinstance(event, events.Grouped | events.SlippedPast)
        and _adds(chronicle, piece, event)
    ]


def _adds(chronicle: Chronicle, piece: PieceId, event: Event) -> bool:
    """Whether the event says anything that the piece's others do not."""
    if isinstance(event, events.Grouped):
        return len(event.members) > 1
    if isinstance(event, events.MovedVirtually):
        return bool(event.close)
    if isinstance(event, events.Moved):
        only_aimed = not (event.path or event.turned) and "watching" in chronicle.own_kinds(piece)
        return not (only_aimed or chronicle.own(piece, events.Stopped))
    return True


def _links(chronicle: Chronicle, event: Event, teller: PieceId) -> Iterator[Link]:
    """The other pieces that an event names as its causes."""
    piece: PieceId = getattr(event, "piece", teller)
    if teller in firers(event):
        is_hit = not isinstance(event, events.Shielded | events.SlippedPast)
        yield Link(piece, "target" if is_hit else "escaped", teller)
    elif isinstance(event, events.MissedBeat) and piece != teller:
        yield Link(piece, "ahead", teller)
    for role, others in _causes(chronicle, event):
        yield from (Link(other, role, piece) for other in others)


def _causes(chronicle: Chronicle, event: Event) -> Iterator[tuple[Role, Sequence[PieceId]]]:
    match event:
        case events.Shot():
            yield "shot", firers(event)
            yield "covered", event.cover
        case events.VirtuallyShot():
            yield "froze", firers(event)
        case events.Shielded():
            yield "shielded", [event.by]
            yield "aimed", firers(event)
        case events.VirtuallyKilled() | events.SlippedPast():
            is_real = not chronicle.own(event.piece, events.Stayed)
            is_kill = isinstance(event, events.VirtuallyKilled)
            yield "shot" if is_real and is_kill else "aimed", firers(event)
        case events.Crossed():
            yield "crossed", event.others
        case events.Blocked(by=PieceId() as by) | events.WatchLapsed(friend=PieceId() as by):
            yield "blocked", [by]
        case events.Blocked(square=square) | events.WatchLapsed(square=tuple() as square):
            yield "barrier", chronicle.barrier_made(square)
        case events.Removed(kept=PieceId() as kept):
            yield "kept", [kept]


def _escapes(chronicle: Chronicle, piece: PieceId) -> Iterator[events.Moved]:
    """Why a shot missed: the enemies that moved on its ray, and yet never met its F."""
    ray: set[Square] = {at for watch in chronicle.own(piece, events.Watching) for at in watch.ray}
    met = {getattr(event, "piece", None) for event in chronicle.aimed(piece, Event)}
    for other in chronicle.on(ray):
        if other not in met and not chronicle.result.before.are_friendly(piece.owner, other.owner):
            for move in chronicle.own(other, events.Moved):
                if move.path and not ray.isdisjoint((other.start, *move.path)):
                    yield move
