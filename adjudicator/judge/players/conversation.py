"""Acting on a message from a seat, and writing its one receipt."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from adjudicator.errors import InputError
from adjudicator.judge import deadlines
from adjudicator.judge.desk import JUDGE
from adjudicator.judge.language import Command, Request
from adjudicator.judge.letters import post
from adjudicator.judge.letters.budgets import Budget
from adjudicator.judge.players import arrangements, confirming, enquiries, press, submitting
from adjudicator.judge.players.exchange import Exchange, Submission
from adjudicator.judge.players.identity import Claim
from adjudicator.judge.questions import Doubt, Held, held_for, issue, questions_of
from adjudicator.judge.readiness import standing
from adjudicator.judge.store.rows import Token
from adjudicator.mail.incoming import Incoming
from adjudicator.notices import Kind

_ACTIONS: dict[str, Callable[[Exchange, Command], None]] = {
    "wait": arrangements.wait,
    "nowait": arrangements.wait,
    "vote": arrangements.vote,
    "unvote": arrangements.vote,
    "absence": arrangements.absence,
    "presence": arrangements.absence,
    "address": arrangements.address,
    "password": arrangements.password,
    "new_password": arrangements.password,
    "resign": arrangements.resign,
    "press": press.send,
    "broadcast": press.send,
}
_MOST_COMMANDS = 100


def converse(exchange: Exchange, claim: Claim, request: Request, message: Incoming) -> None:
    seat, token = exchange.seat, claim.token
    if not claim.doubt:
        seat.bouncing = False
    if len(request.commands) > _MOST_COMMANDS:
        exchange.tell("too_many_commands", most=_MOST_COMMANDS)
        request = replace(request, commands=request.commands[:_MOST_COMMANDS])
    for command in request.having("yes", "no")[:1]:
        _answer(exchange, claim, is_yes=command.verb == "yes")
    if lines := [command.line for command in request.having("unclear")]:
        exchange.tell("unclear", lines=lines)
    _act_or_hold(exchange, request, claim.doubt)
    for command in request.having(*enquiries.VERBS)[: enquiries.MOST]:
        with exchange.refusing(command):
            exchange.answers.append(
                enquiries.answer(exchange, command, token.round - 1 if token else None)
            )
    if not claim.doubt and any(each.kind is not Kind.WARNING for each in exchange.omissions):
        seat.unsettled = True
    send_receipt(exchange, _budget(exchange, claim, request), message)
    for deed in exchange.afterwards:
        deed()
    _run_practice(exchange)


def _act_or_hold(exchange: Exchange, request: Request, doubt: Doubt | None) -> None:
    orders = Request(request.sheet, tuple(request.having(*submitting.VERBS)))
    actions = request.having(*_ACTIONS)
    if not submitting.concerns_sheet(exchange, orders):
        _tell_of_remarks(exchange, orders)
        orders = Request()
    elif exchange.game.phase != "running":
        exchange.tell("no_open_round")
        orders = Request()
    elif orders.having("check"):
        submitting.check(exchange, orders)
        orders = Request()
    if doubt:
        held = Request(orders.sheet, (*orders.commands, *actions)).without("password")
        if held != Request():
            hold(exchange, Held(doubt, held, exchange.stamp, exchange.message))
        return
    _act(exchange, orders, actions)


def _tell_of_remarks(exchange: Exchange, request: Request) -> None:
    """A message with no orders leaves the sheet alone, but a line that looked like one is shown."""
    if exchange.game.phase == "running":
        notices = submitting.read_safely(exchange, request.sheet).notices
        exchange.remarks = [notice for notice in notices if notice.line]


def _act(exchange: Exchange, orders: Request, actions: list[Command]) -> None:
    judge, game = exchange.judge, exchange.game
    if orders != Request():
        if deadlines.is_too_late(judge, game, exchange.arrived):
            hold(exchange, Held("late", orders, exchange.stamp, exchange.message))
        else:
            with exchange.refusing(None):
                submitting.submit(exchange, orders)
    for command in actions:
        with exchange.refusing(command):
            _ACTIONS[command.verb](exchange, command)
    if orders != Request() or any(command.verb == "nowait" for command in actions):
        game.quiet_since = max(game.quiet_since, exchange.arrived)


def hold(exchange: Exchange, held: Held) -> None:
    """Shows the seat's own address how the orders would be read, and asks."""
    exchange.questions.append(held)
    if exchange.game.phase == "running" and submitting.concerns_sheet(exchange, held.request):
        with suppress(InputError):  # over the limits once amended, which YES will say
            trial = submitting.tried(exchange, held.request)
            exchange.submissions.append(
                Submission("held", trial.reading, trial.dropped, trial.not_taken)
            )


def _answer(exchange: Exchange, claim: Claim, *, is_yes: bool) -> None:
    """Only a reply to the very letter that asked can confirm: nobody else has its token."""
    token = claim.token
    if claim.doubt not in (None, "earlier-round"):
        exchange.tell("yes_unproven", doubt=claim.doubt)
    elif token and token.status == "asking":
        exchange.judge.store.tokens.update(token, status="confirmed" if is_yes else "declined")
        if is_yes:
            _confirm(exchange, token)
        else:
            exchange.tell("declined")
        exchange.game.quiet_since = max(exchange.game.quiet_since, exchange.arrived)
    elif token and token.status != "plain":
        exchange.tell("answered_already")
    else:
        _ask_again(exchange, is_yes=is_yes)


def _confirm(exchange: Exchange, token: Token) -> None:
    for question in questions_of(token):
        if not isinstance(question, Held):
            confirming.confirm(exchange, question, token)
        elif token.edition != exchange.game.edition and exchange.game.phase == "running":
            # They have not seen what these orders mean on the new board.
            hold(exchange, replace(question, doubt="earlier-round"))
        else:
            _release(exchange, question)


def _release(exchange: Exchange, held: Held) -> None:
    """As the held message: it takes its own place in the order of arrival."""
    exchange.tell("confirmed")
    own = exchange.stamp, exchange.message, exchange.proof
    proof = f"held ({held.doubt}), then confirmed by message {exchange.message} {exchange.proof}"
    exchange.stamp, exchange.message, exchange.proof = held.stamp, held.message, proof
    _act_or_hold(exchange, held.request, None)
    exchange.stamp, exchange.message, exchange.proof = own


def _ask_again(exchange: Exchange, *, is_yes: bool) -> None:
    """The answer came in reply to a letter that asked nothing, such as a reminder."""
    judge, game, seat = exchange.judge, exchange.game, exchange.seat
    waiting = held_for(judge, game, seat)
    for token, _ in waiting[-1:] if is_yes else waiting:
        judge.store.tokens.update(token, status="lapsed" if is_yes else "declined")
    if waiting and is_yes:
        hold(exchange, waiting[-1][1])
    elif waiting:
        exchange.tell("declined")
    elif is_yes and standing(judge, game, seat).needs_confirming:
        submitting.ask_about_loss(exchange)
    else:
        exchange.tell("nothing_to_confirm")


def _budget(exchange: Exchange, claim: Claim, request: Request) -> Budget:
    if claim.doubt and claim.token is None:
        return "doubtful"
    if exchange.submissions:
        return "orders"
    return "commands" if request.without("game", "unclear").commands else "idle"


def send_receipt(exchange: Exchange, budget: Budget | None, answering: Incoming | None) -> None:
    judge, game, seat = exchange.judge, exchange.game, exchange.seat
    envelope = replace(post.to_seat(judge, game, seat), answering=answering, budget=budget)
    if exchange.questions:
        token = issue(judge, game, seat, envelope.to, exchange.questions)
        envelope = replace(envelope, token=token.token)
    position = None if game.phase == "forming" else game.current()
    state = standing(judge, game, seat)
    letter = post.send(
        judge, "receipt", envelope, exchange=exchange, position=position, standing=state
    )
    for each in exchange.submissions:
        if letter and each.sheet and each.how != "unchanged":
            judge.store.sheets.update(each.sheet, receipt=letter.id)


def _run_practice(exchange: Exchange) -> None:
    """A practice round runs as soon as its one sheet stands."""
    judge, game = exchange.judge, exchange.game
    if game.is_practice and game.phase == "running":
        state = standing(judge, game, exchange.seat)
        if state.has_sheet and not (state.needs_confirming or exchange.seat.waits):
            deadlines.adjudicate(judge, game, JUDGE)
