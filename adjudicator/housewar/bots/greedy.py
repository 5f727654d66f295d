"""`greedy`: takes what pays now, and keeps some other house ahead of it in Blame."""

from collections.abc import Iterator

from adjudicator.core.bots import Bot
from adjudicator.core.chance import Chance
from adjudicator.housewar.bots import lines, statecraft
from adjudicator.housewar.bots.heuristics import Heuristics
from adjudicator.housewar.bots.warfare import war_orders
from adjudicator.housewar.model.cards import Card, Scheme
from adjudicator.housewar.model.leaders import TRACKS, Track
from adjudicator.housewar.position import Position

# Worths are in power.
_WHIM = 2.0  # so that like players do not all rush the same track
_WAR_CHEST = 15  # the upkeep of two turns
_SCHEMES = {
    Scheme.EMBEZZLE: 3.0,
    Scheme.EXPOSE: 3.0,
    Scheme.PURGE: 2.0,
    Scheme.SLANDER: 1.0,
    Scheme.WHITEWASH: 1.0,
    Scheme.SECESSION: 0.5,
}
_HIGH_DECADENCE = 10  # the loose Blame that meets the second major trigger


class Greedy(Bot[Position]):
    def sheet(self, view: Position, player: str, chance: Chance) -> str:
        heuristics = Heuristics(view, player)
        return lines.as_sheet((war_orders if view.at_war else _peace)(heuristics, chance))


def _peace(heuristics: Heuristics, chance: Chance) -> Iterator[str]:
    target = heuristics.most_blamed if heuristics.is_in_danger else heuristics.rival
    track = max(
        TRACKS, key=lambda each: _worth(heuristics, each, target) + _WHIM * chance.fraction()
    )
    if track is Track.MILITARY:
        yield "TRACK MILITARY"
    else:
        yield f"TRACK {track.upper()} {heuristics.most_blamed if track is Track.ELITE else target}"
    yield heuristics.shift()
    yield from _plot(heuristics, target)
    view, post = heuristics.view, None
    if view.rules.has_crisis_orders and view.crises:
        order, post = statecraft.crisis_plan(heuristics, chance)
        yield order
    if view.rules.has_auctions:
        yield statecraft.bid(heuristics, chance)
    if view.may_split(heuristics.house):
        yield from statecraft.split(heuristics)
    if post:
        yield from lines.moves(dict.fromkeys(view.fleets_of(heuristics.house), post))
    else:
        yield from _deployment(heuristics, chance)


def _worth(heuristics: Heuristics, track: Track, target: str) -> float:
    view = heuristics.view
    if heuristics.reigns:
        return -view.tracks[track]  # the reign lasts as long as the lowest track
    temper = heuristics.temper
    is_short = heuristics.strength[heuristics.house] < temper.enough_fleets
    benefits = {
        Track.MILITARY: temper.levy * (bool(view.pool) and is_short),
        Track.ELITE: 2 * heuristics.is_in_danger,
        Track.POPULAR: 2 * (view.houses[target].loose > 0),
    }
    # With the price of a war in hand, it would rather topple the Emperor than be paid.
    is_ready = heuristics.power >= _WAR_CHEST
    return (-1 if is_ready else 1) * view.tracks[track] + benefits[track]


def _plot(heuristics: Heuristics, target: str) -> Iterator[str]:
    view = heuristics.view
    hand, targets = view.houses[heuristics.house].hand, lines.open_to_plots(view, heuristics.house)
    if not (hand and targets):
        return
    target = next(each for each in (target, *heuristics.others) if each in targets)

    def is_ripe(card: Card) -> bool:
        return card.version == 2 and view.houses[target].loose >= _HIGH_DECADENCE

    card = max(hand, key=lambda each: _SCHEMES[each.type] * (3 if is_ripe(each) else 1))
    yield f"PLOT {hand.index(card) + 1} ON {target}{' MAJOR' if is_ripe(card) else ''}"


def _deployment(heuristics: Heuristics, chance: Chance) -> list[str]:
    """Every fleet waits next to the capital, since war may come at any time."""
    view = heuristics.view
    fleets = {each: view.fleets[each].at for each in view.fleets_of(heuristics.house)}
    if not heuristics.ring:
        return []
    if heuristics.partners:
        posts = heuristics.blockade()
    else:
        held = [sector for sector in fleets.values() if sector in heuristics.ring]
        posts = dict.fromkeys(fleets, held[0] if held else chance.choice(heuristics.ring))
    return lines.moves({fleet: post for fleet, post in posts.items() if post != fleets[fleet]})
