"""Taking a message in. It, its effects and its answers are one transaction, and count once."""

import hashlib
import re
from functools import cache

from adjudicator.base.errors import TooLargeError
from adjudicator.base.limits import MAX_MESSAGE_BYTES
from adjudicator.core.readings import reading_once
from adjudicator.judge import arrivals
from adjudicator.judge.campaign import Campaign, Seat
from adjudicator.judge.crash_reports import described
from adjudicator.judge.home import Judge, log
from adjudicator.judge.notifications import alert
from adjudicator.judge.passwords import hint_of
from adjudicator.judge.people import seats_of
from adjudicator.judge.store import is_trouble
from adjudicator.judge.store.rows import Block, Message
from adjudicator.judge.tokens import scrubbed, tokens_in
from adjudicator.judge.wording import note
from adjudicator.mail import message as incoming
from adjudicator.mail.addresses import addresses_in
from adjudicator.mail.message import Incoming
from adjudicator.mailroom import routing
from adjudicator.mailroom.claims import PIPE
from adjudicator.mailroom.concealing import Keys, concealed
from adjudicator.mailroom.letters import post
from adjudicator.mailroom.tokens import known_tokens
from adjudicator.mailroom.writers import read_from, writer_in
from adjudicator.text.display import harmless, shortened

_HEAD_BYTES = 256 * 1024
_OVERSIZE = "the message is over the limit of 25 MiB"
_GIVES_PASSWORD = re.compile(rb"([Pp](?i:assword))[: ]+([^\n\0]+)")
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")


def receive(
    judge: Judge,
    raw: bytes,
    arrived: int | None = None,
    source: str = PIPE,
    *,
    is_oversize: bool = False,
) -> None:
    """Raises only if the store does. Of a message over a limit, only the headers are kept."""
    arrived = judge.now() if arrived is None else arrived
    if is_oversize or len(raw) > MAX_MESSAGE_BYTES:
        raw, is_oversize = _head(raw) + b"\r\n\r\n", True
    read = cache(lambda: _read(judge, raw))  # in the first draft, whose games it needs too

    def take() -> None:
        message, refusal = read()
        said = _said(raw, message)
        fingerprint, in_store_1 = _digest(_GIVES_PASSWORD.sub(_hint, said)), _digest(said)
        if known := judge.store.messages.ids("fingerprint IN (?, ?)", fingerprint, in_store_1):
            log.info("message %d came again, and counts once", known[0])
            return
        sender = message.sender if isinstance(message, Incoming) else _sender_in(raw)
        row = Message(
            fingerprint=fingerprint,
            arrived=arrived,
            source=source,
            sender=shortened(sender, 254),
            raw=concealed(judge, _head(raw) if refusal else raw, sender),
        )
        _handle(
            judge,
            judge.store.messages.add(row),
            raw,
            message,
            _OVERSIZE if is_oversize else refusal,
        )

    with arrivals.announced(judge, arrived), reading_once():
        judge.store.atomically(take)


def retry(judge: Judge, row: Message) -> None:
    """A quarantined message, in its old place in the order of arrival."""
    keys = Keys(judge)
    raw = keys.put_in(row.raw)  # for the password that it was stored without
    _handle(judge, row, raw, *_read(judge, raw))
    keys.take_back()


def _read(judge: Judge, raw: bytes) -> tuple[Incoming | Exception, str]:
    """With why it is refused, if it is over a limit. Its headers then tell whom to answer."""
    try:
        try:
            return read_from(writer_in(seats_of(judge, _sender_in(raw))), raw), ""
        except TooLargeError as error:
            return incoming.read_message(_head(raw) + b"\r\n\r\n"), str(error)
    except Exception as error:  # whatever it is, the message must still be kept
        return error, ""


def _head(raw: bytes) -> bytes:
    return _BLANK_LINE.split(raw[:_HEAD_BYTES], maxsplit=1)[0]


def _said(raw: bytes, message: Incoming | Exception) -> bytes:
    """Servers add headers on the way. A Message-ID alone will not do: some programs repeat one."""
    if isinstance(message, Incoming) and message.message_id:
        date = message.headers.get("Date")
        said = [
            message.message_id,
            date,
            message.sender,
            message.subject,
            message.text,
            message.quoted,
        ]
        raw = "\0".join(said).encode(errors="replace")
    return raw.replace(b"\r\n", b"\n")


def _hint(given: re.Match[bytes]) -> bytes:
    """Guesses could be tried on a digest, but a message with a mended password is a new one."""
    return given[1] + hint_of(given[2].decode(errors="replace")).encode()


def _digest(said: bytes) -> str:
    return hashlib.sha256(said).hexdigest()


def _handle(
    judge: Judge, row: Message, raw: bytes, message: Incoming | Exception, refusal: str
) -> None:
    try:
        if isinstance(message, Exception):
            raise message
        with judge.store.transaction():
            outcome = routing.route(judge, row, raw, message, refusal, retry)
        log.info("%s", harmless(scrubbed(f"message {row.id} from {row.sender}: {outcome}")))
    except Exception as error:  # one message must not stop the rest
        if is_trouble(error):
            raise
        _quarantine(judge, row, described(error))


def _quarantine(judge: Judge, row: Message, fault: str) -> None:
    log.error("message %d is quarantined: %s", row.id, fault)
    judge.store.messages.update(row, status="quarantined", fault=fault)
    seats = _possible_seats(judge, row)
    for game, seat in seats:
        judge.store.blocks.add(Block(message=row.id, game=game.name, seat=seat.name))
    try:
        with judge.store.transaction():
            _tell_of_quarantine(judge, row, seats)
    except Exception as error:  # writing letters may be the very thing that fails
        if is_trouble(error):
            raise
        log.error("nobody could be told of message %d: %s", row.id, described(error))


def _tell_of_quarantine(judge: Judge, row: Message, seats: list[tuple[Campaign, Seat]]) -> None:
    for game, seat in seats:
        envelope = post.Envelope(to=seat.address or "", game=game, budget="doubtful")
        if post.send(judge, "announcement", envelope, note=note("yours_quarantined"), text=""):
            alert(judge, game, note("quarantined", row=row, player=seat.name))
    if not seats:
        alert(judge, None, note("quarantined", row=row, player=None))


def _sender_in(raw: bytes) -> str:
    """Without the mail reader, which may be what failed."""
    line = re.search(
        r"(?im)^From:(.{0,998}(?:\n[ \t].{0,998})?)", _head(raw).decode(errors="replace")
    )
    return next(reversed(addresses_in(line[1])), "") if line else ""


def _possible_seats(judge: Judge, row: Message) -> list[tuple[Campaign, Seat]]:
    tokens = known_tokens(judge, tokens_in(row.raw[:_HEAD_BYTES].decode("latin-1")))
    seats = [(game, seat) for _, game, seat in tokens if seat][:1] or seats_of(judge, row.sender)
    return [(game, seat) for game, seat in seats if game.phase == "running"]
