"""A player's answer to what the others may write, found by changing one order at a time."""

from collections.abc import Sequence

from adjudicator.core.chance import Chance
from adjudicator.order.bots.drafts import Draft
from adjudicator.order.bots.expert.table import Plan, Table
from adjudicator.order.bots.greedy import aimed, greedy_draft
from adjudicator.order.bots.heuristics import Heuristics
from adjudicator.order.bots.moves import Move
from adjudicator.order.model.board import CLOCKWISE, Facing, Square, turned

Others = Sequence[Plan]  # a sheet for each of the other players

_WHIMS = (0.4, 0.4, 1.5)


class Side:
    """One player at the table: the expert itself, or a rival as it imagines them."""

    def __init__(self, table: Table, player: str, chance: Chance) -> None:
        self._table, self._chance = table, chance
        self._seat = table.board.players.index(player)
        self._outlook = Heuristics(table.position, player, chance)
        self._liked: dict[Square, list[Move]] = {}  # each piece's moves, best first
        self._quickest: dict[Square, list[Move]] = {}  # and its walks, shortest first
        self._arrivals: dict[tuple[Square, Facing], list[Move]] = {}
        for options in self._outlook.options:
            moves = [move for _, move in options]
            walks = [move for move in moves if not move.ray and not move.captures]
            self._liked[moves[0].piece.at] = moves
            self._quickest[moves[0].piece.at] = sorted(walks, key=lambda move: move.units)
            for move in walks:
                self._arrivals.setdefault((move.end, move.facing), []).append(move)
        self._shots: dict[Square, list[tuple[Move, int]]] = {}

    def obvious(self) -> Plan:
        """What the rules of thumb suggest."""
        draft = greedy_draft(self._outlook, self._chance, self._chance.choice(_WHIMS))
        return self._table.plan(self._seat, draft)

    def answer(self, plan: Plan, samples: Sequence[Others], work: int) -> Plan:
        """Each change is meant for one sample, and is dropped at once if it fails even there."""
        table, chance, count = self._table, self._chance, len(samples)
        if work <= 2 * count:  # too little to try one change
            return plan
        until = table.work + work
        prospects = [table.prospects(plan, others) for others in samples]
        while table.work < until:
            first = min(chance.below(count), chance.below(count), key=prospects.__getitem__)
            draft = self._changed(plan.draft, samples[first])
            if draft is None:
                table.work += 1
                continue
            candidate, gain, found = table.plan(self._seat, draft), 0, prospects.copy()
            for index in range(first - count, first):
                found[index] = table.prospects(candidate, samples[index])
                gain += found[index] - prospects[index]
                if gain <= 0:
                    break
            else:
                plan, prospects = candidate, found
        return plan

    def _changed(self, draft: Draft, others: Others) -> Draft | None:
        """None if the change that it drew does not fit."""
        hostile, draw = self._table.board.hostile[self._seat], self._chance.fraction()
        enemies = [move for plan in others if hostile[plan.seat] for move in plan.draft.moves]
        if draw < 0.18 or not draft.moves:
            return self._with_transformation(draft, enemies)
        if draw < 0.5 and enemies:
            return self._with_move(draft, self._shot_at(self._weighty(enemies)))
        return self._with_move(draft, self._other_move(self._weighty(draft.moves)))

    def _weighty(self, moves: Sequence[Move]) -> Move:
        """More often that of a high rank."""
        one, other = self._chance.choice(moves), self._chance.choice(moves)
        return one if one.piece.rank >= other.piece.rank else other

    def _early(self, length: int) -> int:
        fraction = self._chance.fraction()
        return int(length * fraction * fraction)

    def _other_move(self, old: Move) -> Move:
        """One that the rules of thumb like, or a quick dodge, and perhaps a watch after it."""
        chance = self._chance
        moves = (self._liked if chance.happens(0.4) else self._quickest)[old.piece.at]
        move = moves[self._early(len(moves))]
        if move.ray or move.captures or chance.happens(0.6):
            return move
        reach = min(move.spare, len(self._outlook.sight(move.end, move.facing)))
        return move.firing(1 + self._early(reach), self._table.position.size) if reach else move

    def _shot_at(self, enemy: Move) -> Move | None:
        """At where it starts, passes or ends; more often a quick one."""
        square = self._chance.choice((enemy.piece.at, enemy.end, *enemy.path[:2]))
        if square not in self._shots:
            shots = [
                (move, reach)
                for away in CLOCKWISE
                for reach, at in enumerate(self._outlook.sight(square, away), 1)
                for move in self._arrivals.get((at, turned(away, 2)), ())
                if reach <= move.spare
            ]
            self._shots[square] = sorted(shots, key=lambda shot: shot[0].priority + shot[1])
        if not (shots := self._shots[square]):
            return None
        move, reach = shots[self._early(len(shots))]
        return move.firing(reach, self._table.position.size)

    def _with_move(self, draft: Draft, new: Move | None) -> Draft | None:
        if new is None or new in draft.moves:
            return None
        old = next(move for move in draft.moves if move.piece is new.piece)
        changed = Draft([move for move in draft.moves if move is not old], draft.transformations)
        if not changed.admits(new):
            return None
        changed.add(new)
        changed.moves.insert(0, changed.moves.pop())  # first in its class (4.7)
        if self._outlook.may_transform(new.end):
            changed.transformations = [  # a promotion follows its piece
                aimed(self._outlook, new.end) if each.at == old.end else each
                for each in draft.transformations
            ]
        return changed

    def _with_transformation(self, draft: Draft, enemies: Sequence[Move]) -> Draft | None:
        chance, orders = self._chance, list(draft.transformations)
        if not orders:
            return None
        if enemies and chance.happens(0.5):
            square = self._weighty(enemies).end
        else:
            square = chance.choice([*self._outlook.homes, *(move.end for move in draft.moves)])
        if not self._outlook.may_transform(square):
            return None
        orders[chance.below(len(orders))] = aimed(self._outlook, square)
        return Draft(draft.moves, orders)
