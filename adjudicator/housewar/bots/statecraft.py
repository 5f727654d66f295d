"""What `greedy` does about crises, auctions and splitting, in games that have them."""

from collections.abc import Iterator

from adjudicator.core.chance import Chance
from adjudicator.housewar.bots.heuristics import Heuristics
from adjudicator.housewar.model import crises
from adjudicator.housewar.model.crises import Crisis
from adjudicator.housewar.model.sectors import CAPITAL, DISTANCE, Sector
from adjudicator.housewar.model.stream import odds_of
from adjudicator.housewar.position import Position

# Worths are in Glory.
_RESOLVED = 3.8  # a first die is higher than most, given that the roll succeeded
_EXPLOITED = 1.7  # its spoils, and fleets that stay by the capital
_POWER = 0.2
_STEP_AWAY = 0.15  # for fleets that stand off from the capital
_STEP_AWAY_ON_THE_EVE = 0.7
_HASTENING = 0.5  # a war, for any house but the Emperor's
_WHIM = 0.5
_EVE_OF_WAR = 4  # the lowest track


def crisis_plan(heuristics: Heuristics, chance: Chance) -> tuple[str, Sector | None]:
    """Its order, and the sector in which that wants its fleets."""
    view, lowest = heuristics.view, min(heuristics.view.tracks.values())
    step = _STEP_AWAY_ON_THE_EVE if lowest <= _EVE_OF_WAR else _STEP_AWAY
    hastening = -_HASTENING if heuristics.reigns else _HASTENING
    worths: dict[tuple[str, Sector | None], float] = {}
    for at, crisis in {each.at: each for each in reversed(view.crises)}.items():
        whim, post = _WHIM * chance.fraction(), None if at == CAPITAL else at
        for spend, words in ((0, ""), (crises.MOST_SPENT, f" SPEND {crises.MOST_SPENT}")):
            cost = _POWER * spend + step * max(DISTANCE[at] - 1, 0)
            hope = _RESOLVED * odds(view, heuristics.house, crisis, spend)
            worths[f"RESOLVE {at}{words}", post] = hope - cost + whim
        hastens = view.tracks[crisis.flavour] == lowest
        worths[f"EXPLOIT {at}", None] = _EXPLOITED + hastening * hastens + whim
    return max(worths, key=worths.__getitem__)


def odds(view: Position, house: str, crisis: Crisis, spend: int) -> float:
    """Of resolving it, with all the house's fleets."""
    fleets = [] if crisis.at == CAPITAL else view.fleets_of(house)
    strength = view.rules.strength_of(len(fleets), len(view.halved.intersection(fleets)))
    bonus = view.best_rating(house, crisis.flavour) + strength + spend
    return odds_of(crises.difficulty(len(view.players)) - bonus)


def bid(heuristics: Heuristics, chance: Chance) -> str:
    """The prize grows with each house ahead of it, and a bid that can be foreseen is beaten."""
    return f"BID {1 + chance.below(highest_bid(heuristics))}"


def highest_bid(heuristics: Heuristics) -> int:
    return 4 + 5 * heuristics.by_glory.index(heuristics.house)


def split(heuristics: Heuristics) -> Iterator[str]:
    """A fleet of the strongest other house."""
    view = heuristics.view
    whole = [each for each in view.whole_fleets if view.fleets[each].owner != heuristics.house]
    if whole and view.pool:
        yield f"SPLIT {max(whole, key=lambda each: heuristics.strength[view.fleets[each].owner])}"
