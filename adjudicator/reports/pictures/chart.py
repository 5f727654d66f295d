"""One score of every player over the rounds, as a line chart."""

import math
from collections.abc import Iterator, Mapping, Sequence

from adjudicator.reports.pictures.layout import emblem
from adjudicator.reports.pictures.palette import QUIET, RULE, Livery
from adjudicator.reports.pictures.shapes import Disc, Line, Point, Shape, Sprite, Text

WIDTH, HEIGHT = 400, 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 350, 14, 172
_DASHES = (None, (7, 5), (0.5, 5), (12, 5), (3, 6))  # so that colour is not the only cue


class Chart:
    def __init__(self, rounds: Sequence[int], values: Mapping[str, Mapping[int, int]]) -> None:
        """`values` has each player's score in those rounds for which it is known."""
        self.rounds = rounds
        self.values = {player: scores for player, scores in values.items() if scores}
        self.slot = (_RIGHT - _LEFT) / len(rounds)
        known = [0, *(value for scores in values.values() for value in scores.values())]
        step = _round_step((max(known) - min(known)) / 5)
        lowest, highest = min(known) // step * step, max(-(-max(known) // step), 1) * step
        self.levels = range(lowest, highest + 1, step)

    def x(self, number: int) -> float:
        return _LEFT + (number - self.rounds[0] + 0.5) * self.slot

    def y(self, value: int) -> float:
        share = (value - self.levels[0]) / (self.levels[-1] - self.levels[0])
        return _BOTTOM - share * (_BOTTOM - _TOP)

    def sprites(self, liveries: Mapping[str, Livery]) -> list[Sprite]:
        shapes = list(self._axes())
        ends = {}
        for seat, (player, scores) in enumerate(self.values.items()):
            points = tuple(self._point(player, number) for number in scores)
            colour = liveries[player].line
            shapes += [Line(points, colour, 2.2, _DASHES[seat % len(_DASHES)])]
            shapes += [Disc(points[-1], 3, colour)]
            ends[player] = points[-1]
        labels = []
        for player, y in _spread({player: y for player, (_, y) in ends.items()}).items():
            shapes.append(Line((ends[player], (WIDTH - 24, y)), liveries[player].line, 0.5))
            labels.append(Sprite(emblem(liveries[player]).shapes, (WIDTH - 16, y), 0.66))
        return [Sprite(tuple(shapes)), *labels]

    def _point(self, player: str, number: int) -> Point:
        """Level players are drawn a little apart, or one would hide the rest."""
        value = self.values[player][number]
        level = [name for name, scores in self.values.items() if scores.get(number) == value]
        nudge = (level.index(player) - (len(level) - 1) / 2) * min(3, 12 / len(level))
        return self.x(number), self.y(value) + nudge

    def _axes(self) -> Iterator[Shape]:
        for level in self.levels:
            y = self.y(level)
            yield Line(((_LEFT, y), (_RIGHT, y)), RULE, 1)
            yield Text((_LEFT / 2, y), str(level), 11, QUIET)
        every = _round_step(len(self.rounds) / 12)
        for number in self.rounds:
            if number % every == 0:
                yield Text((self.x(number), _BOTTOM + 17), str(number), 11, QUIET)


def _round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that is large enough."""
    power: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least)


def _spread(wanted: Mapping[str, float]) -> dict[str, float]:
    """Heights near those wanted, at which labels do not cover each other."""
    gap = min(21, (HEIGHT - 24) / max(len(wanted), 1))
    heights, y = {}, _TOP - gap
    for above, player in enumerate(sorted(wanted, key=wanted.__getitem__)):
        lowest = HEIGHT - 12 - gap * (len(wanted) - above - 1)
        heights[player] = y = min(max(wanted[player], y + gap), lowest)
    return heights
