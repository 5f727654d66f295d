"""A round of civil war (section 6)."""

from itertools import combinations

from adjudicator.housewar.model import events
from adjudicator.housewar.model.events import Line, Victory
from adjudicator.housewar.model.orders import Accept, Ally, Claim
from adjudicator.housewar.model.state import LAST_TURN, War
from adjudicator.housewar.rules import (
    aftermath,
    battles,
    blame,
    conspiracies,
    fleets,
    ledger,
    upkeep,
)
from adjudicator.housewar.rules.empire import Empire


def play(empire: Empire, war: War) -> None:
    if war.turn == 1:
        empire.war = war = War(1, claim(empire))
    if not empire.claimants:
        return  # leaders have run out
    _ally(empire)
    victor = _win(empire, "6", "unopposed") if len(empire.claimants) == 1 else _play_turns(empire)
    empire.turn = 0
    conspiracies.spring(empire)
    if victor:
        aftermath.play(empire, victor, war.claims)
    else:
        empire.war = War(empire.before.turns.stop, war.claims)
    ledger.note_empty_bank(empire)


def claim(empire: Empire) -> dict[str, int]:
    for house, plan in empire.plans.items():
        order = plan.order(Claim)
        if leader := empire.before.claimant(house, order):
            empire.claimants[house] = leader
        empire.tell(events.Claimed("6", house, leader), plan.lines(order))
    return dict(empire.claimants)


def _ally(empire: Empire) -> None:
    offers = {house: order for house, plan in empire.plans.items() if (order := plan.order(Ally))}
    for one, other in combinations(offers, 2):
        if other in offers[one].houses and one in offers[other].houses:
            empire.allies[one].append(other)
            empire.allies[other].append(one)
            lines = (one, offers[one].line), (other, offers[other].line)
            empire.tell(events.Allied("6", (min(one, other), max(one, other))), lines)


def _play_turns(empire: Empire) -> str | None:
    """The victor, if the war is decided."""
    for turn in empire.before.turns:
        empire.turn = turn
        empire.tell(events.TurnBegan("6"))
        if victor := _agreement(empire):
            return victor
        blame.accrue(empire, "6.2")
        blame.shift(empire, "6.2")
        fleets.follow_orders(empire)
        battles.fight_all(empire)
        upkeep.collect(empire)
        if len(empire.claimants) == 1:
            return _win(empire, "6.5", "survival")
    return _outspend(empire) if empire.turn == LAST_TURN else None


def _agreement(empire: Empire) -> str | None:
    accepted = set()
    lines: tuple[Line, ...] = ()
    for house in empire.claimants:
        plan = empire.plans[house]
        order = plan.standing(Accept, empire.turn)
        if order and order.house not in empire.claimants:
            _lapse(empire, house, plan.lines(order))
            order = None
        accepted.add(order.house if order else house)
        lines += plan.lines(order)
    if len(accepted) > 1:
        return None
    (victor,) = accepted
    empire.claimants = {victor: empire.claimants[victor]}
    return _win(empire, "6.1", "agreement", lines)


def _lapse(empire: Empire, house: str, lines: tuple[Line, ...]) -> None:
    """Told once, though the order stands for several turns."""
    if not any(isinstance(e, events.OrderLapsed) and e.lines == lines for e in empire.events):
        empire.confide(house, events.OrderLapsed("6.1", house, "no-claimant"), lines)


def _outspend(empire: Empire) -> str:
    richest = max(empire.claimants, key=lambda house: empire.houses[house].power)
    for house, leader in list(empire.claimants.items()):
        if house != richest:
            ledger.kill(empire, "6", house, leader, "outspent")
    return _win(empire, "6", "wealth")


def _win(empire: Empire, ruling: str, cause: Victory, lines: tuple[Line, ...] = ()) -> str:
    ((house, leader),) = empire.claimants.items()
    empire.tell(events.WarWon(ruling, house, leader, cause), lines)
    return house
