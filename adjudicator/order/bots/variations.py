"""Sheets that differ from a given one in a single order."""

from adjudicator.core.chance import Chance
from adjudicator.order.bots.drafts import Draft
from adjudicator.order.bots.greedy import aimed, towards
from adjudicator.order.bots.heuristics import Heuristics
from adjudicator.order.bots.moves import Move
from adjudicator.order.model.board import CLOCKWISE, Square, ray
from adjudicator.order.model.orders import Transformation


class Variations:
    def __init__(self, heuristics: Heuristics, chance: Chance) -> None:
        self._outlook = heuristics
        self._chance = chance
        self._options = {each[0][1].piece.at: each for each in heuristics.options}

    def of(self, draft: Draft, enemy_squares: list[Square]) -> Draft:
        """May be the draft itself, if the change that it drew does not fit."""
        share = 2 * len(draft.transformations)
        if self._chance.below(share + len(draft.moves)) < share:
            return self._with_other_transformation(draft, enemy_squares)
        return self._with_other_move(draft)

    def _with_other_move(self, draft: Draft) -> Draft:
        old = self._chance.choice(draft.moves)
        new = self._other_move(old)
        varied = Draft(move for move in draft.moves if move is not old)
        if not varied.admits(new):
            return draft
        varied.add(new)
        outlook = self._outlook
        follows = old.end not in outlook.position.homes and outlook.may_transform(new.end)
        varied.transformations = [  # a promotion follows its piece
            aimed(outlook, new.end) if follows and each.at == old.end else each
            for each in draft.transformations
        ]
        return varied

    def _other_move(self, old: Move) -> Move:
        """More often one that the rules of thumb like, and sometimes with an ambush added."""
        options, fraction = self._options[old.piece.at], self._chance.fraction()
        _, move = options[int(len(options) * fraction * fraction * fraction)]
        if move.spare and not move.ray and not move.captures and self._chance.happens(0.4):
            size = self._outlook.position.size
            if ray(move.end, move.facing, 1, size):
                return move.firing(1 + self._chance.below(min(move.spare, 5)), size)
        return move

    def _with_other_transformation(self, draft: Draft, enemy_squares: list[Square]) -> Draft:
        new = self._other_transformation(draft, enemy_squares)
        if not self._outlook.may_transform(new.at):
            return draft
        transformations = list(draft.transformations)
        transformations[self._chance.below(len(transformations))] = new
        return Draft(draft.moves, transformations)

    def _other_transformation(self, draft: Draft, enemy_squares: list[Square]) -> Transformation:
        heuristics, chance = self._outlook, self._chance
        if heuristics.goals and chance.happens(0.25):  # a new piece at the door of a hostile home
            goal = chance.choice(heuristics.goals)
            doors = ray(goal, chance.choice(CLOCKWISE), 1, heuristics.position.size) or [goal]
            return Transformation(0, doors[0], towards(doors[0], goal))
        own = [*heuristics.homes, *(move.end for move in draft.moves)]
        squares = enemy_squares if enemy_squares and chance.happens(0.6) else own
        return aimed(heuristics, chance.choice(squares))
