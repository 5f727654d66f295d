"""Positions written as one line, as in the casebook."""

import re

from adjudicator import order

NAMES = {"A": "Alice", "B": "Bob", "C": "Carol"}
CORNERS = "A*(1,1) B*(15,15) C*(1,15)"

_THING = re.compile(r"([ABC#])(\*|\d*)\((\d+),(\d+)\)([NESW]?)")


def game(board, homes=CORNERS, **keys):
    """`A2(5,8)E` is a piece, `A*(8,5)` a home, `#(6,8)` a barrier and `A+B` an alliance."""
    found = {"homes": [], "pieces": [], "barriers": [], "alliances": []}
    for thing in f"{board} {homes}".split():
        if "+" in thing:
            found["alliances"].append([NAMES[letter] for letter in thing.split("+")])
            continue
        who, rank, x, y, facing = _THING.fullmatch(thing).groups()
        at = [int(x), int(y)]
        if who == "#":
            found["barriers"].append(at)
        elif rank == "*":
            found["homes"].append({"owner": NAMES[who], "at": at})
        else:
            piece = {"owner": NAMES[who], "rank": int(rank), "at": at, "facing": facing}
            found["pieces"].append(piece)
    return {"ruleset": "order", "players": list(NAMES.values()), "round": 2, **found, **keys}


def position(board, **keys):
    return order.Position.from_dict(game(board, **keys))


def opening(*players):
    return order.Position.from_dict({"players": list(players or ("Alice", "Bob"))})


def things(keys):
    """The contents of a game file as a set, so that two can be compared."""
    return (
        {"{owner} {rank} {at} {facing}".format(**piece) for piece in keys["pieces"]}
        | {"{owner} home {at}".format(**home) for home in keys["homes"]}
        | {f"barrier {at}" for at in keys["barriers"]}
        | {"+".join(sorted(pair)) for pair in keys["alliances"]}
    )
