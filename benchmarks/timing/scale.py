"""One round on a large board: `scale.py LAYOUT PIECES` prints its CPU seconds an order."""

import math
import random
import sys
import time
from collections.abc import Iterator
from itertools import combinations

from adjudicator import order

PLAYERS = ["Alice", "Bob", "Carol", "Dave"]
SIZE = 999
ORDERS = 10_000  # at every size, so that small rounds are timed as exactly as large ones

# Squares to a piece, the share of the pieces that only keep watch, and the ranks.
# Among allies nobody is shot, so the watchers last, and their zones link up in long chains.
LAYOUTS = {
    "sparse": (100, 0.2, [1, 1, 2]),
    "dense": (3, 0.5, [1, 1, 2]),
    "allied": (3, 0.5, [1, 2, 4]),
}


def sequence(chance: random.Random, rank: int, watchers: float) -> str:
    if chance.random() < watchers:
        return f"F{chance.randint(1, 3 * rank)}"
    moves = "".join(chance.choices("MMMLR", k=chance.randint(1, 3 * rank - 1)))
    return moves + chance.choice(["", "F"])


def rounds(layout: str, pieces: int) -> Iterator[tuple[order.Position, dict[str, str]]]:
    room, watchers, ranks = LAYOUTS[layout]
    chance, side = random.Random(pieces), math.isqrt(room * pieces) + 1
    for _ in range(max(ORDERS // pieces, 1)):
        placed, lines = [], {player: [] for player in PLAYERS}
        for index, square in enumerate(chance.sample(range(side * side), pieces)):
            x, y = square % side + 1, square // side + 1
            owner, rank = PLAYERS[index % len(PLAYERS)], chance.choice(ranks)
            facing = chance.choice("NESW")
            placed.append({"owner": owner, "rank": rank, "at": [x, y], "facing": facing})
            lines[owner].append(f"{rank} ({x},{y}): {sequence(chance, rank, watchers)}")
        game = {"players": PLAYERS, "size": SIZE, "round": 2, "pieces": placed}
        if layout == "allied":
            game["alliances"] = [list(pair) for pair in combinations(PLAYERS, 2)]
        sheets = {player: "\n".join(each) for player, each in lines.items()}
        yield order.Position.from_dict(game), sheets


def seconds_an_order(layout: str, pieces: int) -> float:
    order.adjudicate(*next(rounds(layout, 20)))  # loads the parser
    orders, seconds = 0, 0.0
    for position, sheets in rounds(layout, pieces):
        began = time.process_time()
        result = order.adjudicate(position, sheets)
        seconds += time.process_time() - began
        orders += sum(map(len, result.orders.values()))
    return seconds / orders


if __name__ == "__main__":
    print(seconds_an_order(sys.argv[1], int(sys.argv[2])))
