"""`random`: any legal orders, with no plan."""

from collections.abc import Iterable, Iterator
from typing import TypeVar, get_args

from adjudicator.core.bots import Bot
from adjudicator.core.chance import Chance
from adjudicator.housewar.bots import lines
from adjudicator.housewar.model.crises import MOST_SPENT
from adjudicator.housewar.model.leaders import TRACKS, Track
from adjudicator.housewar.model.orders import CritName, places_to_share
from adjudicator.housewar.model.sectors import CAPITAL
from adjudicator.housewar.position import Position

T = TypeVar("T")


class RandomBot(Bot[Position]):
    def sheet(self, view: Position, player: str, chance: Chance) -> str:
        return lines.as_sheet((_war if view.at_war else _peace)(view, player, chance))


def _peace(view: Position, house: str, chance: Chance) -> Iterator[str]:
    track, target = chance.choice(TRACKS), chance.choice(view.others(house))
    yield "TRACK MILITARY" if track is Track.MILITARY else f"TRACK {track.upper()} {target}"
    if chance.happens(0.7):
        yield _shift(view, house, chance)
    hand, targets = view.houses[house].hand, lines.open_to_plots(view, house)
    if hand and targets and chance.happens(0.7):
        plot = f"PLOT {1 + chance.below(len(hand))} ON {chance.choice(targets)}"
        yield f"{plot} MAJOR" if chance.happens(0.25) else plot
    if sectors := [sector for sector in sorted(view.sectors) if sector != CAPITAL]:
        yield from _move(view, house, sectors, chance)
    yield from _statecraft(view, house, chance)


def _statecraft(view: Position, house: str, chance: Chance) -> Iterator[str]:
    if view.rules.has_crisis_orders and view.crises and chance.happens(0.9):
        at, spend = chance.choice(view.crises).at, 1 + chance.below(MOST_SPENT)
        yield chance.choice([f"EXPLOIT {at}", f"RESOLVE {at}", f"RESOLVE {at} SPEND {spend}"])
    if view.rules.has_auctions and chance.happens(0.9):
        yield f"BID {1 + chance.below(8)}"
    if view.may_split(house) and view.whole_fleets:
        yield f"SPLIT {chance.choice(view.whole_fleets)}"


def _war(view: Position, house: str, chance: Chance) -> Iterator[str]:
    leaders, is_claimant = chance.shuffled(view.available(house)), house in view.claimants
    if lines.is_claiming(view):
        is_claimant = bool(leaders) and chance.happens(0.9)
        heirs = [each for each in leaders if is_claimant and each in view.heirs(house)]
        leaders = [each for each in leaders if each not in heirs[-1:]]
        yield f"CLAIM {heirs[-1] if heirs else 'NONE'}"
    yield from lines.listing("ADMIRAL", _some(leaders, 2, chance))
    houses = chance.shuffled(view.others(house))
    friends = chance.below(3)
    yield from lines.listing("ALLY", houses[:friends])
    attack = lines.listing("ATTACK", _some(houses[friends:], 2, chance)) or ["ATTACK NONE"]
    yield _sometime(view, attack[0], chance)
    yield from lines.listing("CRITS", _some(get_args(CritName), 2, chance))
    yield _sometime(view, _shift(view, house, chance), chance)
    for move in _move(view, house, sorted(view.sectors), chance):
        yield _sometime(view, move, chance)
    if is_claimant:
        yield from _as_claimant(view, house, chance)


def _as_claimant(view: Position, house: str, chance: Chance) -> Iterator[str]:
    houses = view.others(house)
    rivals = [each for each in houses if lines.is_claiming(view) or each in view.claimants]
    if rivals and chance.happens(0.3):
        yield _sometime(view, f"ACCEPT {chance.choice(rivals)}", chance)
    if chance.happens(0.1):
        yield _sometime(view, "YIELD", chance)
    friends = _some(houses, places_to_share(len(view.players)), chance)
    scapegoat, spared, *_ = chance.shuffled(houses)
    yield from lines.judgement(view, friends, scapegoat, spared)


def _shift(view: Position, house: str, chance: Chance) -> str:
    source = chance.choice(view.others(house))
    return f"SHIFT {source} TO {chance.choice(view.others(source))}"


def _move(view: Position, house: str, sectors: list[str], chance: Chance) -> list[str]:
    fleets = sorted(_some(view.fleets_of(house), 3, chance))
    return lines.moves(dict.fromkeys(fleets, chance.choice(sectors)))


def _sometime(view: Position, line: str, chance: Chance) -> str:
    return lines.timed(view, chance.choice(view.turns), line)


def _some(items: Iterable[T], most: int, chance: Chance) -> list[T]:
    return chance.shuffled(items)[: chance.below(most + 1)]
