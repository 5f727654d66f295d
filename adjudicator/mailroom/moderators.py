"""A moderator's commands by mail, which always need their password."""

import re
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from adjudicator.base.errors import InputError
from adjudicator.judge import starting
from adjudicator.judge.campaign import Campaign, untagged
from adjudicator.judge.commands import Command, Request
from adjudicator.judge.home import Judge
from adjudicator.judge.moderator import (
    actions,
    changes,
    everywhere,
    exporting,
    quarantine,
    reopening,
    seats,
    views,
    voting,
)
from adjudicator.judge.moderator.guard import Moderation, is_owner, session
from adjudicator.judge.moderator.quarantine import Retry
from adjudicator.judge.moderator.releasing import release
from adjudicator.judge.moderator.telling import tell
from adjudicator.judge.option_lines import changes_in, plan_from
from adjudicator.judge.passwords import is_among
from adjudicator.judge.people import moderator_lock
from adjudicator.judge.starting import unlinked
from adjudicator.judge.store.rows import Token
from adjudicator.judge.tokens import scrubbed
from adjudicator.mail.message import Incoming
from adjudicator.mailroom import proposals, trail, undelivered
from adjudicator.mailroom.erasing.addresses import forget
from adjudicator.mailroom.erasing.games import delete
from adjudicator.mailroom.health import health
from adjudicator.mailroom.letters import post
from adjudicator.text.spelling import fold

_MOST = 20  # commands in one message

_ON_A_GAME: dict[str, Callable[[Moderation, Command], views.Outcome]] = {
    "gm_submit": lambda by, command: actions.submit(by, command.get("TEXT"), command.body),
    "gm_preview": lambda by, _: actions.preview(by),
    "gm_process": lambda by, command: actions.process(by, command.number or 0),
    "gm_extend": lambda by, command: actions.extend(by, command.get("TEXT")),
    "gm_shorten": lambda by, command: actions.shorten(by, command.get("TEXT")),
    "gm_release": lambda by, command: release(by, *_seat_and_number(by.game, command.get("TEXT"))),
    "gm_pause": lambda by, _: actions.pause(by),
    "gm_resume": lambda by, _: actions.resume(by),
    "gm_replace": lambda by, command: actions.replace(by, command.get("TEXT")),
    "gm_announce": lambda by, command: actions.announce(by, command.body),
    "gm_tell": lambda by, command: tell(by, command.get("TEXT"), command.body),
    "gm_end": lambda by, command: actions.end(by, command.number),
    "gm_change": lambda by, command: changes.change(by, changes_in(command.get("TEXT"))),
    "gm_approve": lambda by, command: seats.approve(by, unlinked(command.get("TEXT"))),
    "gm_decline": lambda by, command: seats.decline(by, unlinked(command.get("TEXT"))),
    "gm_fill": lambda by, command: seats.fill(by, command.get("TEXT")),
    "gm_start": lambda by, _: seats.start(by),
    "gm_resend": lambda by, _: undelivered.resend(by),
    "gm_reopen": lambda by, _: reopening.reopen(by),
    "gm_vote": lambda by, command: (
        voting.close(by)
        if command.get("CLOSE")
        else voting.call(by, command.get("TEXT"), command.number)
    ),
}
_EVERYWHERE: dict[str, everywhere.Verb] = {
    "gm_pause": "pause",
    "gm_resume": "resume",
    "gm_announce": "announce",
}


class _Reply(Struct):
    """What the commands have added to the one letter that answers them."""

    attachments: dict[str, bytes] = {}
    token: str = ""  # under which it asks to confirm a correction


def _seat_and_number(game: Campaign, text: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(.+) ([0-9]{1,3})", text)
    is_name = any(fold(seat.name) == fold(text) for seat in game.seats)
    return (found[1], int(found[2])) if found and not is_name else (text, None)


def _commands(request: Request) -> list[Command]:
    return [command for command in request.commands if command.verb.startswith("gm_")]


def answer(judge: Judge, message: Incoming, request: Request, retry: Retry) -> None:
    sender, commands = message.sender, _commands(request)[:_MOST]
    password = moderator_lock(judge, sender)
    is_proven = is_among(password, request.passwords)
    outcomes: list[tuple[Command, bool, str]] = []
    reply, proposed = _Reply(), proposals.answered(judge, message)
    # The token proves who answers: it went only to the address that gave the password.
    if proposed and (answers := request.having("yes", "no")):
        confirm = partial(_confirm, judge, proposed, answers[0])
        outcomes.append(_outcome(judge, answers[0], password, confirm))
    if commands and not is_proven:
        judge.audit(None, sender, "refused", "a moderator's message without the password")
    for command in commands if is_proven else []:
        obey = partial(_obey, judge, sender, command, reply, retry)
        outcomes.append(_outcome(judge, command, password, obey))
    post.send(
        judge,
        "moderator-receipt",
        post.Envelope(
            to=sender,
            answering=message,
            budget="orders" if is_proven or outcomes else "doubtful" if commands else "idle",
            attachments=reply.attachments,
            token=reply.token,
        ),
        outcomes=outcomes,
        is_asking=bool(reply.token),
        is_refused=bool(commands) and not is_proven,
        unread=[command.line for command in request.having("unclear", "garbled")],
        has_other_text=bool(commands and request.sheet.strip()),
        # Its first letter to the owner of a judge that has no game yet.
        new_password=None if password else starting.moderator_password(judge, sender),
    )


def _outcome(
    judge: Judge, command: Command, password: str, obey: Callable[[], str]
) -> tuple[Command, bool, str]:
    try:
        with judge.store.transaction():
            return command, True, obey()
    except InputError as error:
        return command, False, scrubbed(str(error), [password])


def _confirm(judge: Judge, token: Token, command: Command) -> str:
    with session(judge, _own_game(judge, token.address, token.game).name, token.address) as by:
        return proposals.settle(by, token, is_yes=command.verb == "yes")


def _obey(judge: Judge, sender: str, command: Command, reply: _Reply, retry: Retry) -> str:
    if not command.is_ended:
        raise InputError("its lines must be followed by a line END")
    if command.verb == "gm_help":
        return judge.wording.render("judge/help.txt.j2", None)
    if command.verb == "gm_list":
        games = map(judge.store.games.get, judge.store.games.names())
        return views.listing(judge, [game for game in games if game.is_run_by(sender)])
    if command.verb == "gm_new":
        return _new(judge, sender, command)
    if command.verb == "gm_delete":
        name = _own_game(judge, sender, command.get("GAME")).name
        return delete(judge, name, sender, force=bool(command.get("FORCE")))
    if command.verb in ("gm_forget", "gm_resend") and not command.get("GAME"):
        return _on_the_judge(judge, sender, command)
    if command.verb in ("gm_retry", "gm_dismiss"):
        again = retry if command.verb == "gm_retry" else None
        return quarantine.settle(judge, sender, command.number or 0, again, of=sender)
    if command.verb in _EVERYWHERE and _means_all(judge, sender, command):
        verb = _EVERYWHERE[command.verb]
        told = everywhere.in_all_games(judge, sender, verb, command.body, of=sender)
        return judge.wording.say(told, None)
    with session(judge, _own_game(judge, sender, command.get("GAME")).name, sender) as by:
        return _on_a_game(by, command, reply)


def _on_the_judge(judge: Judge, sender: str, command: Command) -> str:
    if not is_owner(judge, sender):
        raise InputError("only the moderator named in judge.toml may do that for all games")
    if command.verb == "gm_resend":
        return undelivered.resend_all(judge, sender)
    address = unlinked(command.get("ADDRESS")).strip("<>").rstrip(".")
    if untagged(address) == untagged(sender):
        raise InputError("the answer would store your address again; use the command line")
    return forget(judge, address, sender, keep_digests=bool(command.get("KEEP")))


def _means_all(judge: Judge, sender: str, command: Command) -> bool:
    named = judge.store.games.find("all")
    is_named = named is not None and named.is_run_by(sender) and not command.get("GAMES")
    return command.get("GAME").lower() == "all" and not is_named


def _on_a_game(by: Moderation, command: Command, reply: _Reply) -> str:
    if command.verb in ("gm_correct", "gm_rollback"):
        if reply.token:
            raise InputError("one message can propose only one correction")
        shown, reply.token = proposals.propose(by, command)
        return shown
    if command.verb == "gm_trail":
        return _trail(by, command, reply)
    if command.verb == "gm_export":
        reply.attachments[f"{by.game.name}.zip"] = exporting.zipped(by)
        return f"{by.game.name}.zip is attached."
    if command.verb == "gm_status":
        return f"{views.standing(by)}\n{health(by.judge, of=by.actor)}"
    if command.verb == "gm_audit":
        return views.log(by)
    return views.outcome(by, _ON_A_GAME[command.verb](by, command))


def _trail(by: Moderation, command: Command, reply: _Reply) -> str:
    player, number = command.get("PLAYER"), int(command.get("ROUND") or 0) or None
    if not (raw := command.get("NUMBER")):
        return trail.trail(by, player, number)
    name = f"message-{int(raw)}.eml"
    reply.attachments[name] = trail.raw_message(by, player, number, int(raw))
    return f"{name} is attached."


def _own_game(judge: Judge, sender: str, name: str) -> Campaign:
    game = judge.store.games.find(name)
    if game is None or not game.is_run_by(sender):
        raise InputError(f"you moderate no game {name!r}")
    return game


def _new(judge: Judge, sender: str, command: Command) -> str:
    if not is_owner(judge, sender):
        raise InputError("only the moderator named in judge.toml may start games")
    game = starting.create(judge, plan_from(command.get("GAME"), command.body), sender)
    return views.status(judge, game) + starting.advice(judge, game, by_mail=True)
