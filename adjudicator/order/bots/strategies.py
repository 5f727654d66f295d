"""One-track players, for asking whether some simple strategy dominates the game."""

from adjudicator.core.bots import Bot
from adjudicator.core.chance import Chance
from adjudicator.order.bots.drafts import Draft
from adjudicator.order.bots.greedy import greedy_moves, spent_on
from adjudicator.order.bots.heuristics import Heuristics
from adjudicator.order.bots.moves import Move, distance
from adjudicator.order.bots.opening import deployment
from adjudicator.order.model.board import Square
from adjudicator.order.position import Position


class Turtle(Bot[Position]):
    """Sits at home, shoots at what comes into range, and promotes the piece on its home."""

    def sheet(self, view: Position, player: str, chance: Chance) -> str:
        heuristics = Heuristics(view, player, chance)
        draft = self.moves(heuristics, chance)
        draft.transformations = spent_on(heuristics, self.squares(heuristics, draft, chance))
        return draft.text

    def moves(self, heuristics: Heuristics, chance: Chance) -> Draft:
        def nearness(move: Move) -> float:
            return chance.fraction() - len(move.path)

        if heuristics.position.is_first_round:
            return deployment(heuristics.position, heuristics.player, nearness)
        heuristics.options = [
            [each for each in rated if not each[1].path] for rated in heuristics.options
        ]
        return greedy_moves(heuristics, chance)

    def squares(self, heuristics: Heuristics, draft: Draft, chance: Chance) -> list[Square]:
        """To transform, best first."""
        return heuristics.homes


class Sapper(Turtle):
    """Sits at home, and spends its transformations on halving and destroying the enemy."""

    def squares(self, heuristics: Heuristics, draft: Draft, chance: Chance) -> list[Square]:
        targets = chance.shuffled(filter(heuristics.may_transform, heuristics.enemies))
        return sorted(targets, key=lambda at: -heuristics.enemies[at].rank) + heuristics.homes


class Rush(Turtle):
    """Sends every piece at the nearest hostile home, and promotes whichever is nearest."""

    def moves(self, heuristics: Heuristics, chance: Chance) -> Draft:
        if not heuristics.position.is_first_round:
            heuristics.options = [
                sorted(
                    ((_ardour(heuristics, move), move) for _, move in rated),
                    key=lambda each: -each[0],
                )
                for rated in heuristics.options
            ]
        return greedy_moves(heuristics, chance)

    def squares(self, heuristics: Heuristics, draft: Draft, chance: Chance) -> list[Square]:
        ends = [move.end for move in draft.moves if move.end not in heuristics.position.homes]
        return (
            sorted(ends, key=lambda at: distance(at, heuristics.nearest_goal(at)))
            + heuristics.homes
        )


def _ardour(heuristics: Heuristics, move: Move) -> float:
    shoots = bool(move.ray) and move.ray[-1] in heuristics.enemies
    at_garrison = shoots and move.ray[-1] in heuristics.position.homes
    left = distance(move.end, heuristics.nearest_goal(move.piece.at))
    return 100 * move.captures + 1.5 * shoots + 3 * at_garrison - left - 0.1 * move.units
