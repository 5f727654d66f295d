"""Deciding whose a message is: a robot's, a moderator's, a player's or a stranger's."""

from functools import partial

from msgspec.structs import replace

from adjudicator.base.errors import TooLargeError
from adjudicator.judge import commands
from adjudicator.judge.campaign import address_key, untagged
from adjudicator.judge.commands import Request
from adjudicator.judge.home import Judge
from adjudicator.judge.joined import Writer
from adjudicator.judge.moderator.quarantine import Retry
from adjudicator.judge.people import seats_of
from adjudicator.judge.questions import Admission, NewAddress, questions_of
from adjudicator.judge.store.rows import Message
from adjudicator.mail.message import Incoming, Kind
from adjudicator.mail.message.omissions import omissions
from adjudicator.mail.message.outgoing import OWN_HEADER
from adjudicator.mail.message.robots import wants_no_answer
from adjudicator.mailroom import (
    choosing,
    identity,
    moderators,
    newcomers,
    pleas,
    roles,
    undelivered,
)
from adjudicator.mailroom.claims import PIPE, Claim, Undecided
from adjudicator.mailroom.concealing import fit_to_echo
from adjudicator.mailroom.conversation import converse
from adjudicator.mailroom.exchange import Exchange
from adjudicator.mailroom.tokens import known_tokens, tokens_of
from adjudicator.mailroom.writers import read_from, writer_of
from adjudicator.text.addresses import AddressError, wire_address


def route(
    judge: Judge, row: Message, raw: bytes, message: Incoming, refusal: str, retry: Retry
) -> str:
    """Acts on a message, and says in a word what it was. Only `raw` still has its password."""
    if OWN_HEADER in message.headers or address_key(message.sender) == address_key(
        judge.settings.address
    ):
        return "our own"
    if message.kind is not Kind.PERSON:
        if message.kind is Kind.BOUNCE:
            undelivered.bounced(judge, message)
        return message.kind.value
    writer = writer_of(judge, message)
    if not refusal:
        message = read_from(writer, raw)  # anew, if its token adds to its sender's games
    try:
        request = _request(message, writer)
    except TooLargeError as error:
        request, refusal = Request(), str(error)
    if pleas.pass_on_reply(judge, message, request):
        return "a moderator's reply"
    if roles.is_for_moderator(judge, message, request):
        moderators.answer(judge, message, request, retry)
        return "from a moderator"
    return _route_request(judge, row, message, request, refusal)


def _route_request(
    judge: Judge, row: Message, message: Incoming, request: Request, refusal: str
) -> str:
    if not refusal and choosing.take_answer(judge, row, message, request):
        return "a choice of game"
    if _is_confirmation_from_outside(judge, message, request):
        request = request.without("yes", "no")
        if not _has_more(judge, message, request):
            return "a confirmation"
    is_newcomers = bool(request.having(*newcomers.VERBS))
    rest = request.without(*newcomers.VERBS)
    is_players = not is_newcomers or _has_more(judge, message, rest)
    claims = identity.claims(judge, message, rest, row.arrived) if is_players else []
    offered = claims.claims if isinstance(claims, Undecided) else claims
    if offered and all(each.seat.may_write_from(message.sender) for each in offered):
        rest = request  # one letter answers all of it
    elif (is_newcomers or not claims) and _deserves_answer(judge, row, message, request):
        newcomers.answer(judge, message, request)
    if isinstance(claims, Undecided):
        if not refusal:
            choosing.ask(judge, row, message, rest, claims)
            return "held, as its game is in doubt"
        claims = [replace(claims.claims[0], doubt="which-game")]
    return _route_to_seats(judge, row, message, rest, claims, refusal) or "from a stranger"


def _has_more(judge: Judge, message: Incoming, request: Request) -> bool:
    """Whether a player has added anything but greetings to a newcomer's command or answer."""
    own = seats_of(judge, message.sender)
    has_commands = own and request.without("password", "game", "help", "rules").commands
    return bool(has_commands) or any(identity.orders_for(*each, request) for each in own)


def _route_to_seats(
    judge: Judge,
    row: Message,
    message: Incoming,
    request: Request,
    claims: list[Claim],
    refusal: str,
) -> str:
    for claim in claims:
        seat = claim.seat
        hide = partial(fit_to_echo, judge, seat.address or "")
        exchange = Exchange(seat=seat, omissions=list(omissions(message, seat.name, hide)))
        if refusal:
            exchange.tell("too_large", reason=refusal)
            seat.unsettled |= claim.token is not None
        converse(claim.player(judge, row), exchange, claim, request, message)
    return ", ".join(f"{c.game.name} {c.seat.name} ({c.doubt or 'proven'})" for c in claims)


def _request(message: Incoming, writer: Writer) -> Request:
    """An empty message may have its command in the subject."""
    request = commands.parse(message.text, message.signature_line, message.added, writer)
    is_empty = not request.commands and not message.written.splitlines()[: message.signature_line]
    command = commands.command_on(message.subject, 0) if is_empty else None
    if command and command.verb in ("help", "rules", "status", "map", *newcomers.VERBS):
        return replace(request, commands=(command,))
    return request


def _is_confirmation_from_outside(judge: Judge, message: Incoming, request: Request) -> bool:
    for command in request.having("yes", "no")[:1]:
        for token, game, seat in known_tokens(judge, tokens_of(message)[:1]):
            is_outside = seat is None or not seat.is_at(token.address)
            is_theirs = untagged(token.address) == untagged(message.sender)
            is_asking = token.status == "asking" and isinstance(
                questions_of(token)[0], Admission | NewAddress
            )
            if is_outside and is_theirs and is_asking:
                newcomers.confirm(judge, message, token, game, seat, is_yes=command.verb == "yes")
                return True
    return False


def _deserves_answer(judge: Judge, row: Message, message: Incoming, request: Request) -> bool:
    """Not spam, nor what lay in the mailbox before the judge was set up."""
    try:
        wire_address(message.sender)
    except AddressError:
        return False
    is_junk = row.source not in (PIPE, "INBOX") and not request.commands
    is_old = row.source != PIPE and row.arrived < (judge.store.recall("first fetch", int) or 0)
    return not (is_junk or (is_old and not request.commands) or wants_no_answer(message.headers))
