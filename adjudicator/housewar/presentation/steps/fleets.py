"""Picking fleets up, sending them to a sector, and drawing their routes."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from adjudicator.core.scenes import Figure, Trail
from adjudicator.core.steps import NextStep
from adjudicator.housewar.model.orders import Move
from adjudicator.housewar.model.sectors import CAPITAL, Sector, step_towards, steps_between
from adjudicator.housewar.presentation.lists import runs
from adjudicator.housewar.presentation.scenes.figures import cell
from adjudicator.housewar.presentation.steps.draft import Draft, say
from adjudicator.housewar.presentation.steps.menus import TICK, Hand, Menu, eraser, timed

_MOST_DETACHED = 4  # by one click


def _route(draft: Draft, fleet: int) -> tuple[Sector, ...]:
    """Where it starts, and where it is after each turn if nobody drives it off."""
    position = draft.position
    route = [position.fleets[fleet].at]
    for turn in draft.turns:
        order = draft.plan.moves(turn).get(fleet)
        if position.at_war:
            route.append(step_towards(route[-1], order.to if order else CAPITAL, position.sectors))
        else:
            route.append(order.to if order else route[-1])
    return tuple(route)


def _moves(draft: Draft, fleet: int) -> tuple[tuple[int, Sector], ...]:
    moves = draft.plan.all(Move)
    return tuple(sorted((each.turn, each.to) for each in moves if each.fleet == fleet))


def _squadrons(draft: Draft) -> list[list[int]]:
    """Fleets that start together and have the same orders."""
    found: dict[object, list[int]] = {}
    for fleet in draft.position.fleets_of(draft.player):
        found.setdefault((draft.position.fleets[fleet].at, _moves(draft, fleet)), []).append(fleet)
    return list(found.values())


def _named(fleets: Sequence[int]) -> str:
    return say("fleets.many" if fleets[1:] else "fleets.one", numbers=runs(fleets))


def _choice(fleets: Sequence[int]) -> str:
    return ",".join(map(str, fleets))


def picks(draft: Draft) -> Iterator[NextStep]:
    """Fleets can be picked up where they start, or where they are sent."""
    if not draft.position.at_war and set(draft.position.sectors) == {CAPITAL}:
        return
    hand, group, squadrons = Hand("fleets", draft.turns[0]), say("group.fleets"), _squadrons(draft)
    sent = [fleets for fleets in squadrons if _moves(draft, fleets[0])]
    for fleets in squadrons:
        route, moves = _route(draft, fleets[0]), _moves(draft, fleets[0])
        label = say("fleets.pick", fleets=_named(fleets), at=route[0])
        legs = [
            say("fleets.leg" if turn else "fleets.sent", turn=turn, to=to) for turn, to in moves
        ]
        note = "\n".join(legs) or say("fleets.marching" if hand.turn else "fleets.staying")
        focus, sign = hand.choosing(_choice(fleets)), TICK if moves else ""
        key = f"sent {sent.index(fleets) + 1}" if moves else ""
        for at in dict.fromkeys([route[0], route[-1]] if moves else route[:1]):
            yield NextStep(label, draft.text, focus, cell(at), "pick", group, sign, note, key)
    if squadrons[1:]:
        focus = hand.choosing(_choice(draft.position.fleets_of(draft.player)))
        yield NextStep(say("fleets.all"), draft.text, focus, None, "pick", group, key="all fleets")


def menu(draft: Draft, hand: Hand) -> Menu | None:
    position = draft.position
    named = hand.choice.split(",")
    fleets = [each for each in position.fleets_of(draft.player) if str(each) in named]
    if not fleets or _choice(fleets) != hand.choice:
        return None
    starts = {_route(draft, each)[draft.turns.index(hand.turn)] for each in fleets}
    start = starts.pop() if len(starts) == 1 else None
    onward = range(hand.turn, draft.turns.stop)
    subjects = [draft.subject(f"MOVE {each}", turn) for each in fleets for turn in onward]
    steps = [*_detachments(draft, hand, fleets), *_sendings(draft, hand, fleets, start)]
    prompt = say("fleets.war" if position.at_war else "fleets.peace", fleets=_named(fleets).lower())
    steps += eraser(draft, *subjects)
    return Menu(timed(hand, "from-turn", prompt), steps, cell(start) if start else None)


def _detachments(draft: Draft, hand: Hand, fleets: list[int]) -> Iterator[NextStep]:
    """Whole fleets go first."""
    ranked, group = sorted(fleets, key=draft.position.halved.__contains__), say("fleets.fewer")
    for count in range(1, len(fleets)):
        if count <= _MOST_DETACHED or count == len(fleets) - 1:
            focus = hand.choosing(_choice(sorted(ranked[:count])))
            label = say("fleets.only", count=count)
            key = f"only {count}" if count <= _MOST_DETACHED else "all but one"
            yield NextStep(label, draft.text, focus, None, "pick", group, key=key)


def _sendings(
    draft: Draft, hand: Hand, fleets: list[int], start: Sector | None
) -> Iterator[NextStep]:
    position, group = draft.position, say("fleets.sectors")
    for to in sorted(position.sectors):
        if to == CAPITAL and not position.at_war:
            continue
        sheet = draft.writing(*(Move(0, hand.turn, each, to) for each in fleets))
        label = say("fleets.stay" if to == start else "fleets.move", to=to)
        way = steps_between(start, to) if start and position.at_war else 0
        note = say("fleets.arrival", turn=hand.turn + way - 1) if way else ""
        yield NextStep(label, sheet, "", cell(to), "move", group, note=note)


def routes(draft: Draft) -> Iterator[Figure]:
    """The preview draws a redeployment, but no march."""
    for fleets in _squadrons(draft) if draft.position.at_war else ():
        route = list(_route(draft, fleets[0]))
        marched, moves = len(route), _moves(draft, fleets[0])
        while moves and route[-1] != moves[-1][1]:
            route.append(step_towards(route[-1], moves[-1][1], draft.position.sectors))
        yield from _trail(draft, route[:marched], "path")
        yield from _trail(draft, route[marched - 1 :], "plan")


def _trail(draft: Draft, route: list[Sector], look: Literal["path", "plan"]) -> Iterator[Trail]:
    cells = tuple(cell(at) for at, _ in groupby(route))
    if cells[1:]:
        yield Trail(cells, look, say(f"fleets.{look}"), draft.player)
