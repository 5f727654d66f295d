"""Moving, raising and losing fleets, and losing the sectors under them."""

from collections.abc import Sequence

from adjudicator.housewar.model import events
from adjudicator.housewar.model.events import FallCause, Line, LossCause, MoveCause
from adjudicator.housewar.model.orders import Split
from adjudicator.housewar.model.sectors import CAPITAL, DISTANCE, Sector, adjacent, step_towards
from adjudicator.housewar.model.state import Fleet
from adjudicator.housewar.rules.empire import Empire

LEVY = 2


class EmpireFell(Exception):  # noqa: N818 - an ending, not an error
    """The last sector is lost, which ends play at once (section 1)."""


def move(
    empire: Empire,
    ruling: str,
    numbers: Sequence[int],
    to: Sector,
    cause: MoveCause,
    *,
    lines: tuple[Line, ...] = (),
) -> None:
    """Fleets of one house, from one sector."""
    start = empire.fleets[numbers[0]]
    empire.fleets.update(dict.fromkeys(numbers, Fleet(start.owner, to)))
    empire.tell(events.FleetsMoved(ruling, start.owner, tuple(numbers), start.at, to, cause), lines)


def follow_orders(empire: Empire) -> None:
    ruling = "6.3" if empire.war else "4.2"
    cause: MoveCause = "movement" if empire.war else "redeployment"
    for house, plan in empire.plans.items():
        orders = plan.moves(empire.turn)
        convoys: dict[tuple[Sector, Sector], list[int]] = {}
        for number in empire.fleets_of(house):
            at, order = empire.fleets[number].at, orders.get(number)
            if empire.war:
                to = step_towards(at, order.to if order else CAPITAL, empire.sectors)
            else:
                to = order.to if order else at
            if to != at:
                convoys.setdefault((at, to), []).append(number)
        for (_, to), numbers in convoys.items():
            move(empire, ruling, numbers, to, cause, lines=plan.lines(*map(orders.get, numbers)))


def levy(empire: Empire, house: str, lines: tuple[Line, ...]) -> None:
    """The Military benefit (4.6)."""
    numbers = sorted(empire.pool)[:LEVY]
    at = _muster(empire, house) if numbers else None
    if at:
        empire.pool.difference_update(numbers)
        empire.fleets.update(dict.fromkeys(numbers, Fleet(house, at)))
    empire.tell(events.FleetsRaised("4.6", house, tuple(numbers), at), lines)


def _muster(empire: Empire, house: str) -> Sector:
    if own := empire.fleets_of(house):
        return empire.fleets[own[0]].at
    return empire.stream.choice([each for each in empire.sectors if each != CAPITAL] or [CAPITAL])


def split(empire: Empire) -> None:
    """10.6. Only the Emperor's house can have the order."""
    for house, plan in empire.plans.items():
        if not (order := plan.order(Split)):
            continue
        lines, whole = plan.lines(order), empire.fleets[order.fleet]
        if not empire.pool:
            empire.confide(house, events.OrderLapsed("10.6", house, "empty-pool"), lines)
            continue
        new = min(empire.pool)
        empire.pool.remove(new)
        empire.fleets[new] = Fleet(house, whole.at)
        empire.halved |= {order.fleet, new}
        empire.tell(
            events.FleetSplit("10.6", house, whole.owner, order.fleet, new, whole.at), lines
        )


def lose(empire: Empire, ruling: str, eligible: Sequence[int], cause: LossCause) -> None:
    number = max(eligible)
    fleet = empire.fleets.pop(number)
    empire.pool.add(number)
    empire.tell(events.FleetLost(ruling, fleet.owner, number, fleet.at, cause))


def lose_sector(empire: Empire, ruling: str, cause: FallCause) -> None:
    """The farthest, then the most troubled (section 3). Raises EmpireFell."""
    peril = {sector: (DISTANCE[sector], markers) for sector, markers in empire.sectors.items()}
    worst = max(peril.values())
    candidates = tuple(sector for sector in peril if peril[sector] == worst)
    sector = empire.stream.choice(candidates)
    empire.tell(events.SectorLost(ruling, sector, empire.sectors.pop(sector), candidates, cause))
    empire.crises = [crisis for crisis in empire.crises if crisis.at != sector]
    if not empire.sectors:
        empire.pool.update(empire.fleets)
        empire.fleets.clear()
        raise EmpireFell
    stranded = [numbers for house in empire.houses if (numbers := empire.fleets_of(house, sector))]
    if stranded:
        refuge = empire.stream.choice(adjacent(sector, empire.sectors))
        for numbers in stranded:
            move(empire, "3", numbers, refuge, "sector-lost")
