"""Who meets whom in a tournament, and one of its games, which depends only on its own number."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from adjudicator.base.errors import InputError
from adjudicator.base.limits import BOT_SECONDS
from adjudicator.core import registry
from adjudicator.core.chance import Chance
from adjudicator.core.readings import reading_once
from adjudicator.core.rounds import Position
from adjudicator.simulation.computers import Computers
from adjudicator.simulation.forfeits import Cause, Forfeit
from adjudicator.simulation.games import Terms, play_game
from adjudicator.simulation.keeping import claim
from adjudicator.text.spelling import fold

Table = tuple[str, ...]


class ForfeitedSheet(Struct, frozen=True):
    bot: str
    player: str
    round: int
    cause: Cause
    detail: str
    words: str


class Encounter(Struct, frozen=True):
    """One of the `games` of `tournament --json`. Every list is in the order of the seats."""

    game: int
    seed: int
    bots: list[str]
    players: list[str]
    winners: list[int]
    scores: list[dict[str, int]]
    faulty_sheets: list[int]
    rounds: int
    forfeits: list[ForfeitedSheet]
    folder: str | None


class Tournament(Struct, frozen=True):
    """Each table plays a game for each seat, moving on one between them. Games count from 1."""

    ruleset: str
    tables: tuple[Table, ...]
    cycles: int  # how often each table meets
    seed: int
    keys: Mapping[str, Any] = {}  # of the game file
    out: Path | None = None
    time_limit: float | None = None  # with one, the package's own players are timed too

    @classmethod
    def among(cls, ruleset: str, bots: Sequence[str], seats: int, games: int, **rest: Any) -> Self:
        """With enough whole cycles for so many games."""
        tables = _tables([fold(each) for each in bots], seats)
        if not tables:
            raise InputError("a tournament needs at least two different players, each by a --bot")
        return cls(ruleset, tables, -(-games // (len(tables) * seats)), **rest)

    @property
    def bots(self) -> list[str]:
        return sorted({name for table in self.tables for name in table})

    @property
    def seats(self) -> int:
        return len(self.tables[0])

    @property
    def games(self) -> int:
        return self.cycles * len(self.tables) * self.seats

    @property
    def seconds(self) -> float:
        return self.time_limit or BOT_SECONDS

    def prepare(self) -> None:
        """Raises InputError for whatever would make every game fail."""
        ruleset = registry.find(self.ruleset)
        if not self.seconds > 0:
            raise InputError(f"--time-limit must be a number of seconds, not {self.seconds}")
        for name in self.bots:
            registry.require_bot(ruleset, name)
        self.terms(1).start(1)
        for name in self.bots:
            with self._computers() as computers:
                if failure := computers.load(name):
                    why = failure.words or f"{failure.cause} {failure.detail}".strip()
                    raise InputError(f"the computer player {name!r} cannot be loaded: {why}")
        if self.out:
            claim(self.out)

    def terms(self, number: int) -> Terms:
        """Of that game. A table's order is drawn anew for each meeting, to vary the neighbours."""
        meeting = (number - 1) // self.seats
        table = self.tables[meeting % len(self.tables)]
        bots = tuple(Chance("table", self.seed, meeting).shuffled(table))
        return Terms(self.ruleset, bots, self.games, self.seed, self.keys, self.out)

    def play(self, number: int) -> Encounter:
        """No player's process outlasts a game, so nothing that it keeps can reach another."""
        terms = self.terms(number)
        forfeits: list[ForfeitedSheet] = []

        def write(bot: str, position: Position, player: str, seed: int) -> str:
            sheet = computers.sheet(bot, position, player, seed)
            if not isinstance(sheet, Forfeit):
                return sheet
            why = sheet.cause, sheet.detail, sheet.words
            forfeits.append(ForfeitedSheet(bot, player, position.round, *why))
            return ""

        with reading_once(), self._computers() as computers:
            game = play_game(terms, number, write)
        seated = sorted(range(self.seats), key=game.seats.__getitem__)
        return Encounter(
            game=number,
            seed=game.seed,
            bots=[game.bots[index] for index in seated],
            players=[game.players[index] for index in seated],
            winners=sorted(game.seats[index] for index in game.winners),
            scores=[game.scores[index] for index in seated],
            faulty_sheets=[game.faulty_sheets[index] for index in seated],
            rounds=game.rounds,
            forfeits=forfeits,
            folder=game.folder,
        )

    def _computers(self) -> Computers:
        ruleset, times_all = registry.find(self.ruleset), self.time_limit is not None
        return Computers(ruleset, self.seconds, times_all=times_all, is_heard=True)


def _tables(bots: Sequence[str], seats: int) -> tuple[Table, ...]:
    """All take as many seats as all can, and the rest are filled in every way."""
    each, spare = divmod(seats, len(bots))
    found = {tuple(sorted([*bots] * each + [*extra])) for extra in combinations(bots, spare)}
    return tuple(sorted(table for table in found if len(set(table)) > 1))
