"""A player's operations on the game's pace and their own seat."""

from datetime import date, timedelta

from msgspec.structs import replace

from adjudicator.base.errors import InputError
from adjudicator.judge import calendar, notes, people, rounds, seating
from adjudicator.judge.calendar import Span
from adjudicator.judge.durations import spoken
from adjudicator.judge.notifications import AddressQuery, announce
from adjudicator.judge.passwords import chosen_lock, new_lock
from adjudicator.judge.players.acting import Player
from adjudicator.judge.players.press import may_speak
from adjudicator.judge.questions import NewAddress, NewPassword, Resign, issue
from adjudicator.judge.readiness import timing
from adjudicator.judge.starting import checked_address
from adjudicator.judge.tokens import HIDDEN, scrubbed

SHORTEST_PASSWORD, LONGEST_PASSWORD = 6, 60


def wait(by: Player, *, waits: bool) -> notes.Plain:
    """Keeps the open round from running early, or lets it again."""
    by.game.open_position()
    by.seat.waits = waits
    if not waits:
        by.stir()
    return notes.Plain("wait" if waits else "nowait")


def vote(by: Player, last: int | None) -> notes.Voted:
    """For that round to be the last. None withdraws a vote."""
    game, seat = by.game, by.seat
    game.open_position()
    if last is not None and last < game.round:
        raise InputError(
            f"name the last round, which is {game.round} or later: VOTE END {game.round}"
        )
    if last and game.last_round and last >= game.last_round:
        raise InputError(
            f"round {game.last_round} is the last already; a vote can only end it sooner"
        )
    is_news, seat.vote = seat.vote != last, last
    seating.count_votes(by.judge, game, seat)
    is_agreed = seat.vote != last  # which has been announced, and has cleared the votes
    if is_news and not is_agreed and may_speak(seat):
        announce(by.judge, game, notes.Vote(seat.name, last), but=seat)
    return notes.Voted(last, is_news, is_agreed)


def absence(by: Player, span: Span | None) -> notes.AbsenceNoted:
    """In place of any booked before. None cancels it, and gives back the time that it took."""
    game, seat = by.game, by.seat
    game.open_position()
    booked = seat.absence if _still_to_come(seat.absence, by.arrived) else None
    if not (span or booked):
        return notes.AbsenceNoted(None)
    if span and span[1] <= span[0]:
        raise InputError("that absence is over before it begins")
    # What the deadline still stays away from its usual time is not given back.
    without = _deadline_if(by, None)
    is_spent = seat.absence_is_used and without != game.usual_deadline
    used = seat.time_absent - _still_to_come(booked, without if is_spent else by.arrived)
    if span and span[1] - span[0] > game.options.absence - used:
        left = spoken(max(game.options.absence - used, 0))
        raise InputError(
            f"you have {left} of absence left in this game; ask the moderator for more"
        )
    if span and game.deadline is not None and game.deadline < by.arrived:
        raise InputError("the deadline has passed, so only the moderator can put it off")
    if not may_speak(seat):
        raise InputError("you have made the judge write to the others too often this round")
    was, deadline = game.deadline or 0, _deadline_if(by, span)
    seat.absence, seat.time_absent = span, used + (span[1] - span[0] if span else 0)
    seat.absence_is_used = bool(span and span[0] < deadline and deadline > without)
    if deadline > was:
        rounds.put_off(by.judge, game, deadline, game.usual_deadline or was)
    elif deadline < was:
        rounds.set_deadline(by.judge, game, deadline, game.usual_deadline)
        game.not_before = max(game.not_before, by.judge.now() + game.options.time_to_answer)
    announce(by.judge, game, notes.Absence(seat.name, span, deadline < was), but=seat)
    return notes.AbsenceNoted(span, booked)


def _deadline_if(by: Player, span: Span | None) -> int:
    """With this as the seat's absence; 0 in a game without deadlines. Everyone gets fair notice."""
    game, options, deadline = by.game, by.game.options, by.game.deadline
    if deadline is None:
        return 0
    away = [each.absence for each in game.contenders if each.absence and each is not by.seat]
    away += [span] if span else []
    if by.seat.absence and game.usual_deadline:
        soonest = by.judge.now() + options.time_to_answer
        usual = game.usual_deadline if options.at else max(game.usual_deadline, soonest)
        deadline = min(deadline, calendar.put_off(usual, options, [*away, (0, soonest)]))
    is_inside = span is not None and span[0] <= deadline < span[1]
    return calendar.put_off(deadline, options, away) if is_inside else deadline


def absence_elsewhere(by: Player, span: Span | None) -> list[notes.AbsenceElsewhere]:
    """The same in the player's other games, each of which has its own allowance."""
    told = []
    for game, seat in people.elsewhere(by.judge, by.game, by.seat):
        is_waited_for = game.deadline is not None and game.phase == "running" and not seat.is_out
        if is_waited_for and seat.absence != span:
            try:
                absence(replace(by, game=game, seat=seat), span)
                told.append(notes.AbsenceElsewhere(game, timing=timing(by.judge, game)))
            except InputError as error:
                told.append(notes.AbsenceElsewhere(game, str(error)))
    return told


def _still_to_come(span: Span | None, now: int) -> int:
    return max(span[1] - max(span[0], now), 0) if span else 0


def span_of_days(by: Player, days: list[str]) -> Span:
    """From the first, or from now, to the end of the last, in the game's zone."""
    options = by.game.options
    try:
        *first, last = map(date.fromisoformat, days)
        start = max([by.arrived, *(calendar.midnight(day, options) for day in first)])
        end = calendar.midnight(last + timedelta(days=1), options)
    except (ValueError, OverflowError):
        raise InputError("there is no such date; write year-month-day, like 2030-08-14") from None
    if end <= start:
        raise InputError("that absence is over before it begins")
    return start, end


def new_address(by: Player, address: str) -> NewAddress:
    """Both addresses must agree: the old, lest a forwarded report be enough to steal the seat."""
    if by.seat.is_at(checked_address(by.judge, address)):
        raise InputError("that is your address already")
    token = issue(by.judge, by.game, by.seat, address, [NewAddress(address)]).token
    by.judge.notify(AddressQuery(by.game, by.seat, address, token))
    return NewAddress(address, token)


def change_password(chosen: str) -> NewPassword:
    """With none chosen, the judge makes one."""
    if HIDDEN in scrubbed(chosen):  # copied from a letter, or taken out of a quarantined message
        raise InputError("that is not your password. To change yours, send the new one again")
    if chosen and not (
        SHORTEST_PASSWORD <= len(chosen) <= LONGEST_PASSWORD and chosen.isprintable()
    ):
        limits = f"{SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters"
        raise InputError(f"that is not your password, and a new one needs {limits}")
    return NewPassword(chosen_lock(chosen) if chosen else new_lock(), is_chosen=bool(chosen))


def resign(by: Player) -> Resign:
    by.game.check_not_over()
    return Resign()
