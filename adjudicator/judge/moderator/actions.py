"""A moderator's interventions. Each is audited."""

import re
from copy import copy
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from adjudicator.base.errors import InputError
from adjudicator.core.rounds import Result
from adjudicator.judge import (
    calendar,
    deadlines,
    notes,
    notifications,
    rounds,
    seating,
    sheets,
    starting,
)
from adjudicator.judge.campaign import Campaign
from adjudicator.judge.commands import Request
from adjudicator.judge.durations import MINUTE, parse_duration, spoken
from adjudicator.judge.moderator.guard import Moderation, Sight, intervention, look
from adjudicator.judge.notes import Note, Plain
from adjudicator.judge.players import submitting
from adjudicator.judge.players.acting import Player
from adjudicator.judge.receipts import Receipt, Submission
from adjudicator.kit.sheets import lines_of

__all__ = ["Moderation"]

NEVER_PLAYED = "never played: the game was ended"  # a sheet's fate
# Whatever looks like a date or a time of day, so that a misspelt one is told the format.
_DATED = (
    r"(?i)\d{4}-|.*(?:\d[-/:]\d|\d\.\d+\.|\d *[ap]m\b|\b(?:jan|feb|mar|apr|may|ju[nl]|aug|sep"
    r"|oct|nov|dec|mon(?!th)|tue|wed|thu|fri|sat|sun|tom))"
)


@intervention
def submit(by: Moderation, player: str, text: str) -> Submission | Note:
    """The whole sheet, even after the deadline. Its player gets the receipt, and may replace it."""
    seated = Player.now(by.judge, by.game, player, f"submitted by {by.actor}")
    by.game.open_position()
    if seated.seat.resigned:
        raise InputError(f"{seated.seat.name} has resigned; fill the seat with `replace` first")
    receipt = Receipt([Plain("submitted_for_you")])
    receipt.add(submitting.store(seated, Request(text, is_whole=True)))
    by.game.quiet_since = by.judge.now()
    if seated.seat.address:
        seated.notify(receipt)
    by.intervene("submit", notes.Submitted(seated.seat.name), but=seated.seat)
    return receipt.submissions[0]


@look(Sight.OPEN_ROUND)
def preview(by: Moderation) -> Result[Any]:
    """The open round as it would run now. That shows its orders, so the players are told."""
    judge, game = by.judge, by.game
    position = game.open_position()
    texts = {seat.name: kept.text for seat in game.seats if (kept := sheets.current(judge, seat))}
    return game.ruleset.adjudicate(position, texts, rounds.directives_for(game))


@intervention
def process(by: Moderation, number: int) -> Note:
    game = by.game
    game.open_position()
    if number != game.round:
        raise InputError(f"round {number} is not open: {game.name} is in round {game.round}")
    by.record("process", notes.Processed(number=number))  # the report tells of it
    deadlines.adjudicate(by.judge, game, by.actor)
    return notes.Adjudicated(number=number)


@intervention
def extend(by: Moderation, until: str) -> Note:
    """By a length of time, or to a date and time in the game's zone."""
    game, now = by.game, by.judge.now()
    game.open_position()
    if game.deadline is None:
        raise InputError(f"{game.name} has no deadlines")
    if re.match(_DATED, until):
        deadline = _moment(until, game)
    else:
        more = parse_duration(until)
        deadline = calendar.put_off(max(game.deadline, now), game.options, game.absences, more)
    if deadline <= max(game.deadline, now):
        raise InputError(
            f"that is no later than {calendar.shown(max(game.deadline, now), game.options)}; "
            "`shorten` brings a deadline forward"
        )
    rounds.put_off(by.judge, game, deadline)
    if game.hold != "paused":
        game.hold = None
    return by.announce("extend", Plain("extended"))


@intervention
def shorten(by: Moderation, until: str) -> Note:
    """By a length of time, or to a date and time, which must leave the players time to answer."""
    game, options = by.game, by.game.options
    game.open_position()
    if game.deadline is None or game.hold:
        raise InputError(f"{game.name} has no deadline running")
    is_dated = re.match(_DATED, until)
    deadline = _moment(until, game) if is_dated else game.deadline - parse_duration(until)
    soonest = by.judge.now() + options.time_to_answer
    if deadline >= game.deadline:
        raise InputError(f"that is no sooner than {calendar.shown(game.deadline, options)}")
    if deadline < soonest:
        raise InputError(
            f"the players need {spoken(options.time_to_answer)} of notice, so the deadline can be "
            f"no sooner than {calendar.shown(soonest + -soonest % MINUTE, options)}"
        )
    rounds.set_deadline(by.judge, game, deadline)
    away = [
        s.name for s in game.contenders if s.absence and s.absence[0] <= deadline < s.absence[1]
    ]
    return by.announce("shorten", notes.Shortened(away))


def _moment(text: str, game: Campaign) -> int:
    try:
        wall = datetime.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"{text!r} is no date and time; write it like 2030-12-25 18:00") from None
    if ":" not in text:
        wall = datetime.combine(wall, calendar.local(game.deadline or 0, game.options).time())
    if wall.year > 9000:
        raise InputError(f"{text!r} is too far off")
    return int(wall.replace(tzinfo=wall.tzinfo or ZoneInfo(game.options.zone)).timestamp())


@intervention
def pause(by: Moderation) -> Note:
    by.game.open_position()
    if by.game.hold == "paused":
        raise InputError(f"{by.game.name} is paused already")
    by.game.hold = "paused"
    by.judge.notify(notifications.RemindersLapsed(by.game))
    return by.announce("pause", Plain("paused"))


@intervention
def resume(by: Moderation) -> Note:
    """After a pause or any hold, with a whole interval to the deadline."""
    game, now = by.game, by.judge.now()
    game.open_position()
    if game.hold is None:
        raise InputError(f"{game.name} is neither paused nor on hold")
    before = copy(game)
    rounds.restart_deadline(by.judge, game)
    rounds.keep_time_given(by.judge, game, before)
    game.hold, game.quiet_since, game.not_before = None, now, min(game.not_before, now)
    # What a wrong clock dated in the future must not keep the round from closing.
    by.judge.notify(notifications.ClockAccepted(game))
    for seat in game.seats:
        seat.stamp = min(seat.stamp, (now, seat.stamp[1]))
        seat.edits = [edit for edit in seat.edits if edit.stamp[0] <= now]
    game.opened = min(game.opened, now)
    return by.announce("resume", Plain("resumed"))


@intervention
def replace(by: Moderation, seat_text: str) -> Note:
    """`Bob <new@example.org>`, `Bob <bot:greedy>` or `Bob <open>`."""
    judge, game = by.judge, by.game
    game.check_not_over()
    successor = starting.seat_from(judge, game.ruleset_name, seat_text)
    seat = game.seat(successor.name)
    if successor.address and seat.is_at(successor.address):
        seating.renew(judge, game, seat, successor.password)
        return by.intervene("replace", notes.Renewed(player=seat.name), but=seat)
    if seat.is_out:
        raise InputError(f"{seat.name} is out of the game; only `rollback` could undo that")
    game.check_newcomer(seat, successor.address)
    told = notes.Replaced(player=seat.name, bot=successor.bot, is_open=successor.is_open)
    judge.audit(game, by.actor, "replace", f"{by.say(told)} {successor.address or ''}")
    seating.hand_over(judge, game, seat, successor, told)
    return told


@intervention
def announce(by: Moderation, text: str) -> Note:
    if not text.strip():
        raise InputError("there is nothing to announce")
    lines_of(text)  # within a sheet's limits
    text = sheets.storable(by.hidden(text))
    by.judge.audit(by.game, by.actor, "announce")
    notifications.announce(by.judge, by.game, Plain("moderator_says"), text, but=by.actor)
    return Plain("announced")


@intervention
def end(by: Moderation, after: int | None) -> Note:
    """With that round as the last, or else at once and with no winner."""
    judge, game = by.judge, by.game
    if after is not None:
        game.open_position()
        if after < game.round:
            raise InputError(f"round {after} is past: {game.name} is in round {game.round}")
        judge.audit(game, by.actor, "end", f"after round {after}")
        seating.declare_last_round(judge, game, after, notes.EndDeclared(last=after))
        return notes.EndDeclared(last=after)
    game.check_not_over()
    game.phase, game.hold, game.ballot = "finished", None, None
    rounds.set_deadline(judge, game, None)
    for seat in game.seats:
        sheets.withdraw(judge, seat, NEVER_PLAYED)
    return by.announce("end", Plain("ended"))
