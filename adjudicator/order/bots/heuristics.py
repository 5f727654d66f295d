"""Rules of thumb for moves: capture, shoot, guard, advance, and keep out of the line of fire."""

from collections.abc import Iterator
from functools import cached_property

from adjudicator.core.chance import Chance
from adjudicator.order.bots.drafts import MOST_ORDERS
from adjudicator.order.bots.moves import FURTHEST, Move, capturing, distance, walks
from adjudicator.order.model.board import CLOCKWISE, Facing, Square, ray
from adjudicator.order.model.orders import allowance, bonus
from adjudicator.order.model.state import Piece
from adjudicator.order.position import Position

# What things are worth, roughly in ranks.
CAPTURING = 30.0
STOPPING_A_CAPTURE = 15.0
GUARDING = 8.0
INVADING = 6.0
A_STEP_NEARER = 0.3
A_UNIT_SLOWER = 0.03

_SIGHT = 14  # squares: the longest shot that is considered
_LARGE_ARMY = 60  # pieces: with more, each considers short walks only
_NEARBY = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if abs(x) + abs(y) <= 3]

Rated = tuple[float, Move]


def weight(piece: Piece) -> int:
    """Its rank, and one more for being a piece at all."""
    return min(piece.rank, 1_000) + 1


class Heuristics:
    """The board as one player sees it, and what each of their pieces might do, best first.

    Chance breaks every tie, or the players would all pick on the home with the lowest coordinates.
    """

    def __init__(self, position: Position, player: str, chance: Chance) -> None:
        self._chance = chance
        self.position = position
        self.player = player
        self.homes = position.homes_of(player)
        homes = chance.shuffled(sorted(position.homes))
        self.goals = [at for at in homes if position.is_hostile_home(at, player)]
        self.enemies = {
            at: piece
            for at, piece in sorted(position.pieces.items())
            if not position.are_friendly(player, piece.owner)
        }
        self.obstacles = {*position.barriers, *position.pieces}
        # A garrison may be shot, so that a slower piece can walk in after all.
        self._garrisons = {at for at in self.goals if at in self.enemies}
        self._closed = self.obstacles - self._garrisons
        self._sights: dict[tuple[Square, Facing], list[Square]] = {}

    @cached_property
    def options(self) -> list[list[Rated]]:
        pieces = self._chance.shuffled(self.position.pieces_of(self.player))[:MOST_ORDERS]
        furthest = FURTHEST if len(pieces) <= _LARGE_ARMY else 2
        rated = (self._chance.shuffled(self._rated(piece, furthest)) for piece in pieces)
        return [sorted(each, key=lambda pair: -pair[0]) for each in rated]

    @cached_property
    def danger(self) -> set[Square]:
        """Where an enemy can shoot without taking a step."""
        squares: set[Square] = set()
        for at, enemy in self.enemies.items():
            for facing in CLOCKWISE:
                turns = (CLOCKWISE.index(facing) - CLOCKWISE.index(enemy.facing)) % 4
                turns = 0 if self.position.homes.get(at) == enemy.owner else min(turns, 4 - turns)
                squares.update(self.sight(at, facing)[: allowance(enemy.rank) - turns])
        return squares

    def sight(self, at: Square, facing: Facing) -> list[Square]:
        """The squares ahead, up to and including the first obstacle."""
        if (at, facing) not in self._sights:
            squares = ray(at, facing, _SIGHT, self.position.size)
            blocked = (count for count, each in enumerate(squares, 1) if each in self.obstacles)
            self._sights[at, facing] = squares[: next(blocked, _SIGHT)]
        return self._sights[at, facing]

    def nearest_goal(self, at: Square) -> Square:
        """Its own square, once there is no home left to capture."""
        return min(self.goals, key=lambda goal: distance(at, goal), default=at)

    def may_transform(self, at: Square) -> bool:
        """11.1: not another player's home."""
        return self.position.homes.get(at, self.player) == self.player

    def _rated(self, piece: Piece, furthest: int) -> Iterator[Rated]:
        if self.position.is_hostile_home(piece.at, self.player):
            yield CAPTURING, capturing(piece)
        goal = self.nearest_goal(piece.at)
        for move in walks(self.position, piece, self._closed, furthest):
            if self._garrisons.isdisjoint(move.path[:-1]):
                worth = self._worth_of_square(move, goal) - A_UNIT_SLOWER * move.units
                yield worth, move
                if move.spare and move.end not in self._garrisons:
                    yield from ((worth + more, shot) for more, shot in self._shots(move))

    def _worth_of_square(self, move: Move, goal: Square) -> float:
        piece, end = move.piece, move.end
        worth = -A_STEP_NEARER * distance(end, goal)
        if end in self.danger:
            worth -= 0.3 * weight(piece)
        if self.position.homes.get(end) == self.player:
            worth += GUARDING
        elif end not in self._garrisons and self.position.is_hostile_home(end, self.player):
            worth += INVADING if piece.rank > 1 else INVADING / 3  # a transformation kills a 1
        return worth

    def _shots(self, move: Move) -> Iterator[Rated]:
        """At the enemy in its sights. With none, a piece that has not moved may keep watch."""
        seen = self.sight(move.end, move.facing)[: move.spare]
        if seen and seen[-1] in self.enemies:
            shot = move.firing(len(seen), self.position.size)
            yield self._worth_of_shot(shot, self.enemies[seen[-1]]), shot
        elif seen and not move.path:
            reach = min(len(seen), 3)
            x, y = seen[reach - 1]
            near = sum((x + east, y + north) in self.enemies for east, north in _NEARBY)
            yield 0.15 * min(near, 3), move.firing(reach, self.position.size)

    def _worth_of_shot(self, shot: Move, target: Piece) -> float:
        """The longer the target has to move or shoot first, the less."""
        if self.position.is_hostile_home(target.at, target.owner):
            is_ours = self.position.homes[target.at] == self.player
            return weight(target) + STOPPING_A_CAPTURE * is_ours  # it will stand still to capture
        head_start = max(shot.priority - (1 - bonus(target.rank)), 0)
        return weight(target) / (1 + 0.3 * head_start)
