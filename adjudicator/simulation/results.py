"""What a tournament's games add up to."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from adjudicator.core.rounds import JSON_FORMAT
from adjudicator.simulation.ratings import Outcome, fitted
from adjudicator.simulation.summary import Record
from adjudicator.simulation.tournament import Encounter, ForfeitedSheet, Tournament


class Standing(Struct, frozen=True):
    bot: str
    rating: float
    margin: float
    games: int  # a player with two seats at a table has two games
    wins: int
    ties: int
    forfeits: int
    faulty_sheets: int


class Results:
    """Of the games that were finished. A player who was in none of them has no standing."""

    def __init__(self, tournament: Tournament, games: Sequence[Encounter]) -> None:
        self.tournament, self.games = tournament, games
        self.stopped_early = len(games) < tournament.games
        self.by_seat = [Record() for _ in range(tournament.seats)]
        records = {bot: Record() for bot in sorted({b for game in games for b in game.bots})}
        faulty = dict.fromkeys(records, 0)
        for game in games:
            for seat, bot in enumerate(game.bots):
                faulty[bot] += game.faulty_sheets[seat]
                for record in (records[bot], self.by_seat[seat]):
                    record.add(seat in game.winners, len(game.winners) > 1)
        ratings = fitted(list(records), map(_outcome, games))
        standings = (
            Standing(
                bot,
                round(ratings[bot].points, 1) or 0.0,  # never -0.0
                round(ratings[bot].margin, 1),
                record.games,
                record.wins,
                record.ties,
                sum(each.bot == bot for game in games for each in game.forfeits),
                faulty[bot],
            )
            for bot, record in records.items()
        )
        self.standings = sorted(standings, key=lambda each: -each.rating)

    def forfeits(self) -> list[tuple[int, ForfeitedSheet, int]]:
        """For each player and cause: the game of the first, that forfeit, and how many in all."""
        alike: dict[tuple[str, str], list[tuple[int, ForfeitedSheet]]] = {}
        for game in self.games:
            for each in game.forfeits:
                alike.setdefault((each.bot, each.cause), []).append((game.game, each))
        return [(*alike[key][0], len(alike[key])) for key in sorted(alike)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": JSON_FORMAT,
            "ruleset": self.tournament.ruleset,
            "seed": self.tournament.seed,
            **({"stopped_early": True} if self.stopped_early else {}),
            "ratings": msgspec.to_builtins(self.standings),
            "games": msgspec.to_builtins(self.games),
        }


def _outcome(game: Encounter) -> Outcome:
    return tuple(sorted(game.bots)), tuple(sorted(game.bots[seat] for seat in game.winners))
