"""The `diplomacy` package's side of the race, run by the benchmark's own Python.

Each command is one process: `deal FILE`, then `race FILE`, `race-canonical FILE` or `turn`.
"""

import json
import random
import sys
import time

from diplomacy import Game

GAMES, PHASES = 20, 30
OPENING = {
    "AUSTRIA": ["A VIE - GAL", "A BUD - SER", "F TRI - ALB"],
    "ENGLAND": ["F LON - NTH", "F EDI - NWG", "A LVP - YOR"],
    "FRANCE": ["A PAR - BUR", "A MAR S A PAR - BUR", "F BRE - MAO"],
    "GERMANY": ["A MUN - BUR", "A BER - KIE", "F KIE - DEN"],
}


def deal(file: str) -> None:
    """Standard games, with a legal order at random for every unit."""
    games = []
    for seed in range(GAMES + 1):
        chance, game, phases = random.Random(seed), Game(), []
        while len(phases) < PHASES and not game.is_game_done:
            legal = game.get_all_possible_orders()
            sheets = {
                power: [chance.choice(sorted(legal[at])) for at in sorted(places) if legal[at]]
                for power, places in game.get_orderable_locations().items()
            }
            phases.append(sheets)
            play_phase(game, sheets)
        games.append(phases)
    with open(file, "w") as out:  # noqa: PTH123
        json.dump(games, out)


def play_phase(game: Game, sheets: dict[str, list[str]], *, expand: bool = True) -> None:
    for power, orders in sheets.items():
        if orders:
            game.set_orders(power, orders, expand=expand)
    game.process()


def play(phases: list[dict[str, list[str]]], *, expand: bool) -> tuple[int, float]:
    """Only movement phases are timed: retreats and builds have few orders, and would slow it."""
    game, orders, seconds = Game(), 0, 0.0
    for sheets in phases:
        is_movement, began = game.phase_type == "M", time.process_time()
        play_phase(game, sheets, expand=expand)
        if is_movement:
            seconds += time.process_time() - began
            orders += sum(map(len, sheets.values()))
    return orders, seconds


def race(file: str, *, expand: bool) -> None:
    with open(file) as dealt:  # noqa: PTH123
        warm_up, *games = json.load(dealt)
    play(warm_up, expand=expand)
    print(json.dumps([play(game, expand=expand) for game in games]))


if __name__ == "__main__":
    if sys.argv[1] == "deal":
        deal(sys.argv[2])
    elif sys.argv[1] == "turn":
        play_phase(Game(), OPENING)
    else:
        race(sys.argv[2], expand=sys.argv[1] == "race")
