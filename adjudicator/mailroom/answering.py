"""A seat's YES or NO to what a letter asked."""

from msgspec.structs import replace

from adjudicator.judge import admissions
from adjudicator.judge.commands import Command, Request
from adjudicator.judge.players import confirming, submitting
from adjudicator.judge.players.acting import Player
from adjudicator.judge.questions import (
    Admission,
    Drop,
    Held,
    held_for,
    questions_of,
)
from adjudicator.judge.readiness import standing
from adjudicator.judge.store.rows import Token
from adjudicator.mailroom.claims import Claim
from adjudicator.mailroom.exchange import Exchange
from adjudicator.mailroom.ordering import act_or_hold


def take_answer(by: Player, exchange: Exchange, claim: Claim, *, is_yes: bool) -> None:
    """Only a reply to the very letter that asked can confirm: nobody else has its token."""
    token = claim.token
    if claim.doubt not in (None, "earlier-round"):
        exchange.tell("yes_unproven", doubt=claim.doubt)
    elif token and token.status == "asking":
        by.judge.store.tokens.update(token, status="confirmed" if is_yes else "declined")
        if is_yes:
            _confirm(by, exchange, token)
        elif Drop(by.seat.sheet or 0) in questions_of(token):
            exchange.add(submitting.change(by, Request(commands=(Command("undo", 0),))))
        else:
            exchange.tell("declined")
        by.stir()
    elif token and token.status != "plain":
        exchange.tell("answered_already")
    else:
        _ask_again(by, exchange, is_yes=is_yes)


def _confirm(by: Player, exchange: Exchange, token: Token) -> None:
    for question in questions_of(token):
        if isinstance(question, Admission):
            with exchange.refusing(None):
                game = by.judge.store.games.get(question.game)
                if admitted := admissions.admit(by.judge, game, question, token.address):
                    said = by.judge.wording.say(admitted, game)
                    exchange.tell("elsewhere", game_name=game.name, said=said)
                else:
                    exchange.tell("welcome_follows", game_name=game.name)
        elif not isinstance(question, Held):
            exchange.notes.append(confirming.confirm(by, question, token.round))
        elif token.edition != by.game.edition and by.game.phase == "running":
            # They have not seen what these orders mean on the new board.
            missed = question.meant_for or (token.round if token.round < by.game.round else None)
            again = replace(question, doubt="earlier-round", meant_for=missed)
            exchange.add(submitting.hold(by, again))
        else:
            exchange.tell("confirmed")
            act_or_hold(confirming.as_writer_of(by, question), exchange, question.request, None)


def _ask_again(by: Player, exchange: Exchange, *, is_yes: bool) -> None:
    """The answer came in reply to a letter that asked nothing, such as a reminder."""
    waiting, stands = held_for(by.judge, by.game, by.seat), standing(by.judge, by.game, by.seat)
    for token, _ in waiting[-1:] if is_yes else waiting:
        by.judge.store.tokens.update(token, status="lapsed" if is_yes else "declined")
    if waiting and is_yes:
        exchange.add(submitting.hold(by, waiting[-1][1]))
    elif waiting:
        exchange.tell("declined")
        by.stir()
    elif is_yes and (stands.needs_confirming or stands.drops):
        exchange.add(submitting.ask_about_loss(by))
    else:
        exchange.tell("nothing_to_confirm")
