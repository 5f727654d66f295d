"""How `expert` sizes up a position, and follows the loose Blame through a round."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from math import fsum

from adjudicator.core.chance import Chance
from adjudicator.housewar.bots.expert.stakes import Stakes
from adjudicator.housewar.bots.heuristics import Heuristics
from adjudicator.housewar.position import Position
from adjudicator.housewar.rules.blame import half

Way = tuple[str, str]  # a shift's source and recipient

_POWER = 0.3  # in Glory: a full purse wins wars
_LATE = 0.2  # of the game: from then on, there may be no war to spend it on
IDLE = 0.3  # the share of its worth that is left to power which no war needs


class Outlook:
    """Worths are in its own Glory. It expects other houses to do as `greedy` would."""

    def __init__(self, view: Position, house: str) -> None:
        self.view, self.house, self.others = view, house, view.others(house)
        self.stakes = Stakes(view, house)
        self.rivals = [Heuristics(view, each) for each in self.others]
        self.strength = Counter(fleet.owner for fleet in view.fleets.values())
        self.most_fleets = max(self.strength[each] for each in self.others)
        self.lead = self.strength[house] - self.most_fleets
        self.power = view.houses[house].power or 0
        self.price_of_power = _POWER * (IDLE if self.stakes.left < _LATE else 1)
        self.piles = {name: each.loose for name, each in view.houses.items()}

    def adding(self, house: str, blame: int) -> float:
        pile = self.piles[house]
        return self.stakes.loose(house, max(pile + blame, 0)) - self.stakes.loose(house, pile)

    def pinning(self, house: str, blame: int) -> float:
        blame = max(min(blame, self.piles[house]), 0)
        return self.adding(house, -blame) + self.stakes.pinned[house] * blame

    def shift(self, chance: Chance, *, is_first_turn: bool = True) -> str:
        """The best from every place in precedence. It moves `piles` on by the turn."""
        piles = {name: pile + 1 for name, pile in self.piles.items()}
        theirs = [each.way() for each in self.rivals] if is_first_turn else []
        orders = [chance.shuffled(theirs) for _ in range(len(theirs) + 1)]
        cases = [(_shifted(piles, ways[:n]), ways[n:]) for n, ways in enumerate(orders)]
        worth = cache(self.stakes.loose)

        def outcomes(way: Way) -> list[dict[str, int]]:
            return [_shifted(before, [way, *later]) for before, later in cases]

        source, to = best = max(
            ((source, to) for source in self.others for to in piles if to != source),
            key=lambda way: fsum(worth(*pile) for each in outcomes(way) for pile in each.items()),
        )
        after = outcomes(best)
        self.piles = {name: round(sum(each[name] for each in after) / len(after)) for name in piles}
        return f"SHIFT {source} TO {to}"


def _shifted(piles: Mapping[str, int], ways: Iterable[Way]) -> dict[str, int]:
    after = dict(piles)
    for source, to in ways:
        moved = half(after[source])
        after[source] -= moved
        after[to] += moved
    return after
