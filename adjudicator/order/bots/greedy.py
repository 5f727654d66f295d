"""`greedy`: each piece and each transformation does what looks best by a rule of thumb."""

from collections.abc import Iterable, Iterator
from itertools import cycle, islice

from adjudicator.core.bots import Bot
from adjudicator.core.chance import Chance
from adjudicator.order.bots.drafts import MOST_ORDERS, Draft
from adjudicator.order.bots.heuristics import Heuristics
from adjudicator.order.bots.moves import Move, distance
from adjudicator.order.bots.opening import deployment
from adjudicator.order.model.board import Facing, Square
from adjudicator.order.model.orders import Transformation, bonus
from adjudicator.order.position import Position

WHIM = 0.4  # ranks' worth of chance in each choice, so that no two games are alike
_SHORTLIST = 8


class Greedy(Bot[Position]):
    def sheet(self, view: Position, player: str, chance: Chance) -> str:
        return greedy_draft(Heuristics(view, player, chance), chance).text


def greedy_draft(heuristics: Heuristics, chance: Chance, whim: float = WHIM) -> Draft:
    draft = greedy_moves(heuristics, chance, whim)
    rated = [(worth + whim * chance.fraction(), at) for worth, at in _squares(heuristics, draft)]
    draft.transformations = spent_on(heuristics, (at for _, at in sorted(rated, reverse=True)))
    return draft


def greedy_moves(heuristics: Heuristics, chance: Chance, whim: float = WHIM) -> Draft:
    """The pieces with most to gain choose first."""

    def advance(move: Move) -> float:
        return 5 * whim * chance.fraction() - distance(move.end, heuristics.nearest_goal(move.end))

    if heuristics.position.is_first_round:
        return deployment(heuristics.position, heuristics.player, advance)
    draft = Draft()
    for options in sorted(heuristics.options, key=lambda options: -options[0][0]):
        shortlist = islice((each for each in options if draft.admits(each[1])), _SHORTLIST)
        draft.add(max(shortlist, key=lambda each: each[0] + whim * chance.fraction())[1])
    return draft


def spent_on(heuristics: Heuristics, squares: Iterable[Square]) -> list[Transformation]:
    """All that are due, going round the squares again if these are too few."""
    due = min(len(heuristics.homes), MOST_ORDERS)
    return [aimed(heuristics, at) for at in islice(cycle(squares), due)]


def aimed(heuristics: Heuristics, at: Square) -> Transformation:
    """Always with an arrow, in case the square turns out to be clear."""
    return Transformation(0, at, towards(at, heuristics.nearest_goal(at)))


def towards(at: Square, goal: Square) -> Facing:
    east, north = goal[0] - at[0], goal[1] - at[1]
    if abs(east) > abs(north):
        return "E" if east > 0 else "W"
    return "S" if north < 0 else "N"


def _squares(heuristics: Heuristics, draft: Draft) -> Iterator[tuple[float, Square]]:
    """The squares worth transforming. 11.1 rules out other players' homes."""
    homes = heuristics.position.homes
    for home in heuristics.homes:
        if home not in draft.ends:  # this makes a guard, or strikes at an intruder
            yield 5.0, home
    for move in draft.moves:
        if heuristics.may_transform(move.end):
            quickens = bonus(move.piece.rank + 1) > bonus(move.piece.rank)
            is_safe = move.end in homes or move.end not in heuristics.danger
            yield 1.0 + 0.3 * quickens + 0.5 * is_safe, move.end
    for at, enemy in heuristics.enemies.items():
        if at not in homes:  # it may well have moved on
            yield 0.7 * min(enemy.rank // 2, 100), at
