"""The judge's notifications as letters."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, singledispatch

from msgspec.structs import replace

from adjudicator.core.events import PUBLIC, Reader
from adjudicator.judge import notifications as told
from adjudicator.judge.campaign import Campaign, Seat
from adjudicator.judge.home import Judge, News, Notification
from adjudicator.judge.moderator.corrections import CorrectedReport
from adjudicator.judge.moderator.voting import VoteCalled
from adjudicator.judge.notes import Absence, EndAgreed, EndDeclared, Shortened, TakenOver
from adjudicator.judge.passwords import hashes_of, name_of
from adjudicator.judge.people import moderator_lock
from adjudicator.judge.questions import Correspondent, issue
from adjudicator.judge.readiness import standing, timing
from adjudicator.judge.store import rows
from adjudicator.mail.message import Incoming
from adjudicator.mailroom.exchange import Exchange
from adjudicator.mailroom.letters import post
from adjudicator.mailroom.letters.budgets import Budget
from adjudicator.mailroom.letters.post import Envelope
from adjudicator.text import marks


class MailCourier:
    def notify(self, judge: Judge, notification: Notification) -> None:
        _write(notification, judge)

    def informed(self, judge: Judge, game: Campaign, seats: Sequence[Seat], of: News) -> int | None:
        kinds = post.KINDS_OF_NEWS[of]
        letters = judge.store.connection.execute(
            "SELECT seat, status, written, done FROM letters WHERE game = ? AND edition = ?"
            f" AND seat != '' AND kind IN ({', '.join('?' * len(kinds))})",
            [game.name, game.edition, *kinds],
        ).fetchall()
        if any(status == "queued" for _, status, _, _ in letters):
            return None
        held_since, sent = {seat.name: seat.held_since for seat in seats}, defaultdict(list)
        for name, status, written, at in letters:
            if status == "sent" and name in held_since and written >= held_since[name]:
                sent[name].append(at)
        # A second welcome, as after a change of address, is no news and gains no time.
        return int(max(map(min if of == "opening" else max, sent.values()), default=0))


@singledispatch
def _write(news: Notification, judge: Judge) -> None:
    raise TypeError(f"no letter tells of {type(news).__name__}")


@_write.register
def _welcome(news: told.Welcome, judge: Judge) -> None:
    game, reader = news.game, Reader(news.seat.name)
    envelope = replace(post.to_seat(judge, game, news.seat), picture=_picture(game, reader))
    lock = news.seat.password
    password = None if hashes_of(lock) else name_of(lock)  # one that has been told is known no more
    context = {"position": game.current(), "reader": reader, "is_renewal": news.is_renewal}
    post.send(judge, "welcome", envelope, password=password, **context)


@_write.register
def _appointment(news: told.Appointment, judge: Judge) -> None:
    envelope = Envelope(to=news.moderator, game=news.game)
    is_deputy = news.game.is_deputy(news.moderator)
    has_password = bool(hashes_of(moderator_lock(judge, news.moderator)))
    context = {"is_deputy": is_deputy, "has_password": has_password}
    post.send(judge, "moderating", envelope, password=news.password, **context)


@_write.register
def _announcement(news: told.Announcement, judge: Judge) -> None:
    kind = "last-round" if isinstance(news.note, EndAgreed | EndDeclared) else "announcement"
    if isinstance(news.note, Shortened) or (isinstance(news.note, Absence) and news.note.is_sooner):
        kind = "sooner-deadline"
    if isinstance(news.note, VoteCalled):
        kind = "vote"
    for envelope in _envelopes(judge, news.game, news.audience):
        # Of a takeover, the moderator has an alert with the address.
        is_alerted = isinstance(news.note, TakenOver) and news.game.is_moderated_by(envelope.to)
        if envelope.seat or not is_alerted:
            post.send(judge, kind, envelope, note=news.note, text=news.text)


@_write.register
def _bulletin(news: told.Bulletin, judge: Judge) -> None:
    post.send(
        judge,
        "bulletin",
        Envelope(to=news.address),
        games=news.games,
        note=news.note,
        text=news.text,
        timings={game.name: timing(judge, game) for game in news.games},
        seats={game.name: next(iter(game.seats_at(news.address)), None) for game in news.games},
    )


@_write.register
def _alert(news: told.Alert, judge: Judge) -> None:
    anyone_can_cause = news.game is None and news.note.name == "quarantined"
    budget: Budget | None = "alerts" if anyone_can_cause else None
    envelope = Envelope(to=news.moderator, game=news.game, budget=budget)
    post.send(judge, "alert", envelope, note=news.note)


@_write.register
def _reminder(news: told.Reminder, judge: Judge) -> None:
    envelope, position = post.to_seat(judge, news.game, news.standing.seat), news.game.current()
    post.send(
        judge, "reminder", envelope, standing=news.standing, closes=news.closes, position=position
    )


@_write.register
def _reminders_lapsed(news: told.RemindersLapsed, judge: Judge) -> None:
    game, queued = news.game, "game = ? AND edition = ? AND kind = 'reminder' AND status = 'queued'"
    judge.store.letters.update_where(queued, game.name, game.edition, status="cancelled")


@_write.register
def _clock_accepted(news: told.ClockAccepted, judge: Judge) -> None:
    now = judge.now()
    judge.store.letters.update_where("game = ? AND done > ?", news.game.name, now, done=now)


@_write.register
def _report(report: told.Report, judge: Judge) -> None:
    _send_reports(judge, "report", report, news=report.news)


@_write.register
def _correction(report: CorrectedReport, judge: Judge) -> None:
    _send_reports(judge, "correction", report, correction=report.correction, held=report.held)


@_write.register
def _press(news: told.Press, judge: Judge) -> None:
    game = news.game
    for envelope in _envelopes(judge, game, news.audience):
        is_answerable = news.writer and not envelope.seat and game.is_moderated_by(envelope.to)
        if news.writer and is_answerable:
            envelope = _answerable(judge, game, game.seat(news.writer), envelope.to)
        post.send(
            judge,
            "press",
            envelope,
            writer=news.writer,
            to=news.to,
            text=news.text,
            is_answerable=is_answerable,
        )


@_write.register
def _plea(news: told.Plea, judge: Judge) -> None:
    envelope = _answerable(judge, news.game, news.seat, news.moderator)
    envelope = replace(envelope, budget=None if news.is_proven else "alerts")
    post.send(
        judge, "plea", envelope, writer=news.seat.name, text=news.text, is_proven=news.is_proven
    )


@_write.register
def _private_word(news: told.PrivateWord, judge: Judge) -> None:
    envelope = post.to_seat(judge, news.game, news.seat)
    post.send(judge, "private-word", envelope, text=news.text, is_deputy=news.is_deputy)


@_write.register
def _unasked_receipt(news: told.UnaskedReceipt, judge: Judge) -> None:
    exchange = Exchange(seat=news.seat, token=news.receipt.token)
    exchange.add(news.receipt)
    send_receipt(judge, news.game, exchange, None, None)


@_write.register
def _receipt_copy(news: told.ReceiptCopy, judge: Judge) -> None:
    exchange = Exchange(seat=news.seat, token=news.receipt.token)
    exchange.add(news.receipt)
    exchange.tell("from_the_board")
    budget: Budget = "orders" if exchange.submissions else "commands"
    letter = send_receipt(judge, news.game, exchange, budget, None)
    news.words = marks.below_opening(letter.text) if letter else ""


@_write.register
def _address_query(news: told.AddressQuery, judge: Judge) -> None:
    envelope = Envelope(
        to=news.address, game=news.game, seat=news.seat, token=news.token, budget="newcomer"
    )
    post.send(judge, "new-address", envelope)


@_write.register
def _fresh_link(news: told.FreshLink, judge: Judge) -> None:
    game, seat = news.game, news.seat
    envelope = post.to_seat(judge, game, seat) if game and seat else Envelope(to=news.address)
    news.is_sent = post.send(judge, "link", replace(envelope, budget="links")) is not None


def send_receipt(
    judge: Judge,
    game: Campaign,
    exchange: Exchange,
    budget: Budget | None,
    answering: Incoming | None,
) -> rows.Letter | None:
    """None if its budget is spent."""
    usual = post.to_seat(judge, game, exchange.seat)
    is_shown = any(each.sheet for each in exchange.submissions)
    if is_shown or any(each.name == "status" for each in exchange.answers):
        usual = replace(usual, sheet=exchange.seat.sheet)
    letter = post.send(
        judge,
        "receipt",
        replace(usual, answering=answering, budget=budget, token=exchange.token or usual.token),
        exchange=exchange,
        position=game.current() if game.position else None,
        standing=standing(judge, game, exchange.seat),
    )
    for each in exchange.submissions:
        if letter and each.sheet and each.how != "unchanged":
            judge.store.sheets.update(each.sheet, receipt=letter.id)
    return letter


def _envelopes(judge: Judge, game: Campaign, audience: told.Audience) -> list[Envelope]:
    seated = [post.to_seat(judge, game, seat) for seat in audience.seats]
    return seated + [Envelope(to=address, game=game) for address in audience.onlookers]


def _answerable(judge: Judge, game: Campaign, writer: Seat, moderator: str) -> Envelope:
    """For a letter whose reply goes to that player."""
    token = issue(judge, game, None, moderator, [Correspondent(writer.name, writer.holder)])
    return Envelope(to=moderator, game=game, token=token.token)


def _send_reports(judge: Judge, kind: str, report: told.Report, **context: object) -> None:
    game, picture = report.game, cache(lambda viewer: _picture(report.game, viewer, report))
    context |= {"results": report.results, "position": game.current()}
    for envelope in _envelopes(judge, game, report.audience):
        reader = Reader(envelope.seat.name) if envelope.seat else PUBLIC
        drawn = picture(reader if game.ruleset.has_secrets else PUBLIC)
        post.send(judge, kind, replace(envelope, picture=drawn), reader=reader, **context)


def _picture(game: Campaign, reader: Reader, report: told.Report | None = None) -> bytes | None:
    """Of the open round's position, if the game has pictures."""
    from adjudicator.reports.pictures import png  # Pillow is slow to import

    last = report.results[-1] if report and report.results else None
    return (
        png(game.ruleset, game.current(), reader, last) if game.ruleset.features.painter() else None
    )
