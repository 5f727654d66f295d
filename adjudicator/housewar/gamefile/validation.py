"""Refusing a position whose parts contradict one another or the rules."""

from collections.abc import Iterator

from adjudicator.base.errors import PositionError
from adjudicator.housewar.model.cards import HAND_SIZE, MAX_PLOTS
from adjudicator.housewar.model.sectors import DISTANCE, SECTORS
from adjudicator.housewar.model.state import (
    FLEETS,
    LAST_TURN,
    LAST_WAR,
    WINNING_GLORY,
    Ending,
    State,
    winners_of,
)

_Problems = Iterator[tuple[str, str]]  # a field, and what is wrong with it


def check_possible(position: State) -> None:
    """Raises PositionError for the first problem."""
    for check in (_map, _decline, _throne, _hands, _plots, _end):
        for field, problem in check(position):
            raise PositionError(field, problem)


def _map(position: State) -> _Problems:
    rim = max(position.sectors, key=DISTANCE.__getitem__, default=None)
    for sector in SECTORS:
        if rim and sector not in position.sectors and DISTANCE[sector] < DISTANCE[rim]:
            yield "lost_sectors", f"{sector} cannot be lost while {rim}, farther out, survives"


def _decline(position: State) -> _Problems:
    if not position.sectors:
        return  # the last may have fallen midway through an aftermath
    wars = position.wars
    for track, value in position.tracks.items():
        if value > position.maximum:
            yield f"tracks.{track}", f"with wars = {wars}, the maximum is {position.maximum}"
    if len(position.fleets) + len(position.pool) > FLEETS - wars:
        yield "fleets", f"with wars = {wars}, only {FLEETS - wars} are left, counting the pool"
    for number in sorted(position.halved - {*position.fleets, *position.pool}):
        yield "halved", f"fleet {number} has left the game"


def _throne(position: State) -> _Problems:
    emperor, war = position.emperor, position.war
    if emperor and war:
        yield "emperor", "there is no Emperor during a war"
    if emperor and emperor.number in position.houses[emperor.house].dead:
        yield "emperor", f"leader {emperor.number} of {emperor.house} is dead"
    *firsts, last = range(1, LAST_TURN, position.rules.turns_a_round)
    if war and war.turn not in (*firsts, last):
        turns = f"{', '.join(map(str, firsts))} or {last}"
        yield "war.turn", f"a round of war starts with turn {turns}, not {war.turn}"
    if war and not position.is_over:
        if war.turn == 1 and war.claims:
            yield "war.claims", "claims are made on the war's first sheet, so turn 1 has none"
        if war.turn > 1 and len(position.claimants) <= 1:
            problem = f"a war reaches turn {war.turn} only with two or more living claimants"
            yield "war.claims", problem


def _hands(position: State) -> _Problems:
    for name, house in position.houses.items():
        if house.hand and position.at_war:
            yield "houses", f"{name} has a hand, but no cards are dealt in a war"
        if len(house.hand) not in (0, HAND_SIZE):
            yield "houses", f"a hand has {HAND_SIZE} cards, and {name}'s has {len(house.hand)}"


def _plots(position: State) -> _Problems:
    for plot in position.plots:
        if plot.plotter == plot.target:
            yield "plots", f"{plot.plotter} cannot plot against itself"
        if plot.round >= position.round:
            yield "plots", f"a plot is dated round {plot.round}, which has not been played"
    for name, count in position.plots_against.items():
        if count > MAX_PLOTS:
            yield "plots", f"{name} is the target of {count}, and the most is {MAX_PLOTS}"


def _end(position: State) -> _Problems:
    last = position.last_round
    if last is not None and position.round > last + position.is_over:
        yield "last_round", f"a game that ends with round {last} has no round {position.round}"
    if position.ending:
        yield from _verdict(position, position.ending)
    elif not position.sectors:
        yield "lost_sectors", "with every sector lost the game is over, but it has no ending"
    elif position.wars == LAST_WAR:
        yield "wars", "after the twelfth war the game is over, but it has no ending"


def _verdict(position: State, ending: Ending) -> _Problems:
    houses = position.houses
    holds = {
        "sectors": not position.sectors,
        "glory": any(house.glory >= WINNING_GLORY for house in houses.values()),
        "leaders": position.at_war and not position.claimants,
        "power": not (position.bank or any(house.power for house in houses.values())),
        "wars": position.wars == LAST_WAR,
        "last-round": position.last_round == position.round - 1,
    }
    if not holds[ending.reason]:
        yield "ending", f"the game has not ended on {ending.reason}; to play on, remove this key"
    blames = {name: (house.pinned, house.loose) for name, house in houses.items()}
    if blames[ending.loser] < max(blames.values()):
        yield "ending.loser", f"{ending.loser} does not have the most Blame"
    if ending.winners != (winners := winners_of(houses, ending.loser)):
        yield "ending.winners", f"by Glory and Blame, these are {', '.join(winners)}"
