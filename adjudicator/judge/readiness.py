"""Where each seat stands in the open round, and so when the round may run."""

from msgspec import Struct

from adjudicator.judge import sheets
from adjudicator.judge.campaign import Campaign, Seat, Timing
from adjudicator.judge.home import Judge, News
from adjudicator.judge.questions import held_for


class Standing(Struct, frozen=True):
    """All that a moderator may know of a seat's orders."""

    seat: Seat
    has_sheet: bool
    is_clean: bool
    needs_confirming: bool
    held: int
    quarantined: list[int]
    drops: bool = False  # its sheet lacks orders sent before, and that is unconfirmed

    @property
    def is_ready(self) -> bool:
        doubts = self.held or self.quarantined or self.seat.unsettled or self.seat.waits
        return self.is_clean and not (doubts or self.drops)

    @property
    def needs_reminding(self) -> bool:
        return not self.has_sheet or self.needs_confirming or self.drops or bool(self.held)


class Readiness(Struct, frozen=True):
    standings: list[Standing]  # of the people
    early: int | None  # when the round runs early, if it may
    closes: int | None  # the deadline, with any grace; None while a report has yet to leave
    waiting_for: list[Seat]  # without whom no deadline runs the round

    @property
    def is_silent(self) -> bool:
        return not any(each.has_sheet for each in self.standings)

    def is_closed_at(self, moment: int) -> bool:
        """Whether the deadline would run the round, had the judge looked at that moment."""
        is_stalled = self.waiting_for or self.is_silent
        return self.closes is not None and moment > self.closes and not is_stalled


def standing(judge: Judge, game: Campaign, seat: Seat) -> Standing:
    sheet = sheets.current(judge, seat)
    blocks = judge.store.blocks.where("game = ? AND seat = ?", game.name, seat.name)
    return Standing(
        seat,
        has_sheet=sheet is not None,
        is_clean=bool(sheet and sheet.is_clean),
        needs_confirming=bool(sheet and sheet.needs_confirming),
        held=len(held_for(judge, game, seat)),
        quarantined=[block.message for block in blocks],
        drops=sheet is not None and seat.before_drop is not None,
    )


def readiness(judge: Judge, game: Campaign) -> Readiness:
    standings = [standing(judge, game, seat) for seat in game.contenders]
    missing = [each.seat for each in standings if not each.has_sheet]
    vacant = [seat for seat in game.open_seats if seat.sheet is None]
    waiting = [each.seat for each in standings if each.needs_confirming or each.quarantined]
    if (missing or vacant) and game.ruleset.features.needs_every_sheet(game.current()):
        waiting += [*missing, *vacant]
    elif game.options.missing == "wait":
        waiting += [*missing, *(seat for seat in vacant if not seat.resigned)]
    early = None
    # Running early would end the chance of taking over a seat that it eliminates.
    can_go_on = all(
        seat.resigned and not game.ruleset.features.resigning_eliminates for seat in vacant
    )
    is_full = standings and not waiting and can_go_on
    if is_full and all(each.is_ready for each in standings):
        early = _soonest(game)
    elif game.people and not (standings or vacant or game.is_firm):  # only computers are left in it
        early = max(game.opened, game.not_before)
    waiting_for = [seat for seat in game.seats if seat in waiting]
    closes = _closing(judge, game, standings)
    if game.last_round == game.round:
        known = _answerable(judge, game, game.contenders, "last round")
        early, closes = (
            None if t is None or known is None else max(t, known) for t in (early, closes)
        )
    return Readiness(standings, early, closes, waiting_for)


def _soonest(game: Campaign) -> int | None:
    if game.options.early is None or game.is_firm:
        return None
    return max(game.quiet_since + game.options.early, game.not_before)


def timing(judge: Judge, game: Campaign) -> Timing | None:
    """None if no deadline is running."""
    if game.phase != "running" or game.hold or game.deadline is None:
        return None
    ready, now, soonest = readiness(judge, game), judge.now(), _soonest(game)
    is_full = all(seat.sheet or seat.resigned for seat in (*game.contenders, *game.open_seats))
    if ready.early is not None:
        soonest = max(ready.early if soonest is None else soonest, now)
    may_run_early = soonest is not None and soonest < game.deadline
    # Whether another's sheet is faultless is their secret, so a full round is timed either way.
    usual = now + (0 if is_full else game.options.early or 0)
    is_known = ready.early is not None or (soonest or 0) > usual
    is_open = ready.closes is not None and ready.closes > now and not ready.waiting_for
    is_overdue, closes = now >= game.deadline, ready.closes if is_open else None
    return Timing(
        is_overdue=is_overdue,
        closes=closes,
        last_call=closes if is_overdue else game.deadline,
        may_run_early=may_run_early,
        soonest=soonest if is_known else None,
        is_full=is_full,
    )


def _closing(judge: Judge, game: Campaign, standings: list[Standing]) -> int | None:
    """Nobody is passed by before they have had time to answer a report or a nearer deadline."""
    missing = [each.seat for each in standings if not each.has_sheet]
    answerable = _answerable(judge, game, missing, "opening")
    warned = _answerable(judge, game, game.contenders, "sooner deadline")
    if game.deadline is None or answerable is None or warned is None:
        return None
    # A missing sheet has its grace from the deadline, and a held one from when the moderator heard.
    reported = [min(each.seat.reported_at, game.deadline) for each in standings if each.held]
    graced = (game.deadline if missing else max(reported, default=0)) + game.options.grace
    return max(game.deadline, graced, answerable, warned)


def _answerable(judge: Judge, game: Campaign, seats: list[Seat], news: News) -> int | None:
    """When these seats will have had time to answer it. None while it is still on its way."""
    informed = judge.courier.informed(judge, game, seats, news)
    return informed and informed + game.options.time_to_answer
