"""What `expert` does in a civil war. Its fleets head for the capital unbidden."""

from collections.abc import Iterator
from itertools import permutations

from adjudicator.core.chance import Chance
from adjudicator.housewar.bots import lines
from adjudicator.housewar.bots.expert.outlook import Outlook
from adjudicator.housewar.model.leaders import ROSTER
from adjudicator.housewar.model.sectors import CAPITAL
from adjudicator.housewar.rules.blame import half

_ADMIRALS = 4  # in case some are killed


def war_orders(outlook: Outlook, chance: Chance) -> Iterator[str]:
    view, house = outlook.view, outlook.house
    leaders, is_claimant = view.available(house), house in view.claimants
    leaders.sort(key=lambda each: -ROSTER[each].military - ROSTER[each].glory)
    if lines.is_claiming(view) and leaders:
        claimant = max(
            view.heirs(house), key=lambda e: (e != leaders[0], ROSTER[e].glory - ROSTER[e].military)
        )
        leaders.remove(claimant)
        is_claimant = True
        yield f"CLAIM {claimant}"
    yield from lines.listing("ADMIRAL", leaders[:_ADMIRALS])
    yield "CRITS GLORY, WRECK, STEAL"
    yield from lines.listing("ATTACK", _targets(outlook, is_claimant=is_claimant))
    for turn in view.turns:
        yield lines.timed(view, turn, outlook.shift(chance, is_first_turn=turn == view.turns[0]))
    if is_claimant:
        yield from _judgement(outlook)


def _targets(outlook: Outlook, *, is_claimant: bool) -> list[str]:
    holder = outlook.view.controller(CAPITAL)
    if is_claimant and holder and holder != outlook.house and holder in outlook.view.claimants:
        return [holder]  # who otherwise pays no upkeep
    if outlook.lead > 0:
        return ["NONE"]  # the capital is its own by numbers, and a battle could only lose it
    return sorted(outlook.others, key=lambda each: -outlook.strength[each])


def _judgement(outlook: Outlook) -> list[str]:
    def pinning(house: str, blame: int) -> float:
        """Instead of the half that is pinned on the rest."""
        return outlook.pinning(house, blame) - outlook.pinning(house, half(outlook.piles[house]))

    scapegoat, spared = max(
        permutations(outlook.others, 2),
        key=lambda pair: pinning(pair[0], outlook.piles[pair[0]] - 1) + pinning(pair[1], 1),
    )
    harmless = sorted(outlook.others, key=lambda each: -outlook.stakes.glory[each])
    return lines.judgement(outlook.view, harmless, scapegoat, spared)
