"""Calling a secret vote, and closing it."""

from adjudicator.base.errors import InputError
from adjudicator.judge import ballots, calendar, rounds, sheets
from adjudicator.judge.campaign import Ballot
from adjudicator.judge.moderator.guard import Moderation, intervention
from adjudicator.judge.notes import Note

_LONGEST = 300  # characters in a question


class VoteCalled(Note):
    ballot: Ballot


@intervention
def call(by: Moderation, question: str, last: int | None = None) -> Note:
    """On a question, or on whether round `last` is to be the last. It is open for one interval."""
    judge, game = by.judge, by.game
    game.open_position()
    if game.ballot:
        raise InputError(f"a vote is open in {game.name} already; close it first")
    question = " ".join(by.hidden(sheets.storable(question)).split())
    if bool(question) == (last is not None):
        raise InputError("a vote needs either a question or a last round")
    if len(question) > _LONGEST:
        raise InputError(f"a question has {_LONGEST} characters at most; `announce` the rest")
    if last is not None and last < game.round:
        raise InputError(f"round {last} is past: {game.name} is in round {game.round}")
    if last and game.last_round and last >= game.last_round:
        raise InputError(f"round {game.last_round} is the last already")
    if last == game.round:
        rounds.allow_time_to_answer(judge, game)
    closes = calendar.next_deadline(judge.now(), game.options, game.absences)
    game.ballot = Ballot(question, last, closes)
    for seat in game.seats:
        seat.ballot = None
    return by.announce("vote", VoteCalled(game.ballot))


@intervention
def close(by: Moderation) -> Note:
    by.game.open_position()
    if by.game.ballot is None:
        raise InputError(f"no vote is open in {by.game.name}")
    return ballots.close(by.judge, by.game, by.game.ballot, by.actor)
