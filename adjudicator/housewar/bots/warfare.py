"""What `greedy` does in a civil war."""

from collections.abc import Iterator

from adjudicator.core.chance import Chance
from adjudicator.housewar.bots import lines
from adjudicator.housewar.bots.heuristics import Heuristics
from adjudicator.housewar.model.leaders import ROSTER
from adjudicator.housewar.model.sectors import CAPITAL


def war_orders(heuristics: Heuristics, chance: Chance) -> Iterator[str]:
    view, house = heuristics.view, heuristics.house
    leaders, is_claimant = view.available(house), house in view.claimants
    if lines.is_claiming(view) and leaders:
        # Most claimants die, so the good admirals stay behind.
        claimant = max(view.heirs(house), key=lambda e: ROSTER[e].glory - ROSTER[e].military)
        leaders.remove(claimant)
        is_claimant = True
        yield f"CLAIM {claimant}"
    leaders.sort(key=lambda each: -2 * ROSTER[each].military - ROSTER[each].glory)
    yield from lines.listing("ADMIRAL", leaders[:2])
    yield "CRITS GLORY, WRECK, STEAL"
    yield heuristics.shift()
    enemies = [each for each in heuristics.others if each not in heuristics.partners]
    yield from lines.listing("ALLY", heuristics.partners)
    yield from lines.listing("ATTACK", _targets(heuristics, enemies))
    if heuristics.partners:  # everyone else heads for the capital unbidden
        yield from lines.moves(heuristics.blockade())
        yield lines.timed(view, view.turns[-1], f"MOVE ALL TO {CAPITAL}")
    if is_claimant:
        if not chance.happens(heuristics.temper.pride):
            yield from _giving_way(heuristics)
        yield from _judgement(heuristics, enemies)


def _targets(heuristics: Heuristics, enemies: list[str]) -> list[str]:
    strength = heuristics.strength
    if not heuristics.temper.besieges:
        return sorted(enemies, key=lambda each: strength[each])[:2]
    if all(strength[heuristics.house] >= strength[each] for each in enemies):
        return ["NONE"]  # the capital is its own by numbers, and a battle could only lose it
    return sorted(enemies, key=lambda each: -strength[each])


def _giving_way(heuristics: Heuristics) -> Iterator[str]:
    """Once upkeep outruns its purse it backs the strongest, which may save its claimant's life."""
    view = heuristics.view
    claimants = [e for e in heuristics.by_glory if lines.is_claiming(view) or e in view.claimants]
    favourite = max(reversed(claimants), key=lambda each: heuristics.strength[each])
    if favourite == heuristics.house:
        return
    purse = heuristics.power
    for turn in view.turns:
        purse -= view.rules.cost_on(turn)
        if purse < 0:
            yield lines.timed(view, turn, f"ACCEPT {favourite}")
            return
        if not heuristics.strength[heuristics.house] and purse < view.rules.cost_on(turn + 1):
            yield lines.timed(view, turn, "YIELD")  # no fleet, and no means to outlast anyone
            return


def _judgement(heuristics: Heuristics, enemies: list[str]) -> list[str]:
    """The spoils go to its partner, and to those who are no threat."""
    friends = [*heuristics.partners, *reversed(enemies[1:])]
    return lines.judgement(heuristics.view, friends, enemies[0], friends[0])
