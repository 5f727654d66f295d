"""What every player needs in order to write a legal sheet."""

from collections.abc import Iterable, Mapping, Sequence

from adjudicator.housewar.model.cards import MAX_PLOTS
from adjudicator.housewar.model.orders import places_to_share
from adjudicator.housewar.model.sectors import Sector
from adjudicator.housewar.position import Position


def open_to_plots(view: Position, house: str) -> list[str]:
    return [each for each in view.others(house) if view.plots_against[each] < MAX_PLOTS]


def is_claiming(view: Position) -> bool:
    return view.turns[0] == 1


def listing(verb: str, items: Iterable[object]) -> list[str]:
    """No line at all for an empty list. Commas keep apart names of several words."""
    text = ", ".join(map(str, items))
    return [f"{verb} {text}"] if text else []


def moves(destinations: Mapping[int, Sector]) -> list[str]:
    """A line for each sector."""
    fleets: dict[Sector, list[str]] = {}
    for fleet, sector in destinations.items():
        fleets.setdefault(sector, []).append(str(fleet))
    return [f"MOVE {' '.join(numbers)} TO {sector}" for sector, numbers in fleets.items()]


def judgement(view: Position, friends: Sequence[str], scapegoat: str, spared: str) -> list[str]:
    """The first friends share, as many as there are places."""
    sharers = friends[: places_to_share(len(view.players))]
    return [*listing("SHARE", sharers), f"SCAPEGOAT {scapegoat}", f"SPARE {spared}"]


def timed(view: Position, turn: int, line: str) -> str:
    return line if turn == view.turns[0] else f"TURN {turn} {line}"


def as_sheet(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
