"""Mail from people without a seat: finding a game, joining one, watching, and practising."""

from msgspec.structs import replace

from adjudicator.base.errors import InputError
from adjudicator.core import registry
from adjudicator.judge import admissions
from adjudicator.judge.campaign import Campaign, Seat
from adjudicator.judge.commands import Command, Request
from adjudicator.judge.home import Judge
from adjudicator.judge.notes import Note
from adjudicator.judge.players.acting import Player
from adjudicator.judge.players.confirming import confirm_new_address
from adjudicator.judge.questions import Admission, issue, questions_of
from adjudicator.judge.standings import standings
from adjudicator.judge.store.rows import Token
from adjudicator.judge.wording import note
from adjudicator.mail.message import Incoming
from adjudicator.mailroom.enquiries import MOST
from adjudicator.mailroom.exchange import Exchange
from adjudicator.mailroom.letters import budgets, post

VERBS = ("list", "standings", "join", "observe", "unobserve", "takeover", "practice")


def answer(judge: Judge, message: Incoming, request: Request) -> None:
    """One letter, for the first thing asked. Nothing changes until its address confirms."""
    command = next(iter(request.having(*VERBS) or request.having("rules", "help")), None)
    envelope = post.Envelope(
        to=message.sender, answering=message, budget="newcomer" if command else "stranger"
    )
    if command is None:
        post.send(judge, "stranger", envelope, note=note("unknown_sender"))
    elif budgets.allows(judge, "newcomer", message.sender):
        try:
            _serve(judge, message, command, envelope)
        except InputError as error:
            told = note("refused", line=command.line, reason=str(error))
            post.send(judge, "stranger", envelope, note=told)


def answer_in_receipt(by: Player, exchange: Exchange, message: Incoming, request: Request) -> None:
    """For a player who has sent one of these commands along with orders or others."""
    judge, address = by.judge, by.seat.address or ""
    for command in request.having(*VERBS)[:MOST]:
        with exchange.refusing(command):
            if command.verb == "list":
                found, practice = admissions.open_games(judge), judge.settings.practice
                exchange.answers.append(note("open_games", games=found, practice=practice))
            elif command.verb == "standings":
                exchange.answers.append(note("standings", **_standings(judge, command)))
            elif not budgets.allows(judge, "newcomer", address):
                raise InputError("too many such requests have come today; try tomorrow")
            elif command.verb == "practice":
                exchange.tell("welcome_follows", game_name=_practise(judge, address, command))
            else:
                game, question = _admission(judge, command, message)
                exchange.questions.append(replace(question, game=game.name))


def _standings(judge: Judge, command: Command) -> dict[str, object]:
    kind = command.get("GAME")
    return {"table": standings(judge, kind), "ruleset": kind and registry.find(kind).title}


def _practise(judge: Judge, address: str, command: Command) -> str:
    name = admissions.practise(judge, address, command.all("GAME")).name
    judge.store.letters.update_where("game = ?", name, budget="newcomer")
    return name


def _serve(judge: Judge, message: Incoming, command: Command, envelope: post.Envelope) -> None:
    if command.verb == "list":
        found = admissions.open_games(judge)
        post.send(judge, "open-games", envelope, games=found, practice=judge.settings.practice)
    elif command.verb == "standings":
        post.send(judge, "standings", envelope, **_standings(judge, command))
    elif command.verb == "practice":
        _practise(judge, message.sender, command)
    elif command.verb in VERBS:
        game, question = _admission(judge, command, message)
        token = issue(judge, game, None, message.sender, [question]).token
        asking = replace(envelope, game=game, token=token)
        post.send(judge, "stranger", asking, note=note("admission", question=question))
    elif command.verb == "help":
        told = note("newcomer_help", practice=judge.settings.practice)
        post.send(judge, "stranger", envelope, note=told)
    else:
        post.send(judge, "stranger", envelope, note=note("newcomer_rules"))


def _admission(judge: Judge, command: Command, message: Incoming) -> tuple[Campaign, Admission]:
    name = command.get("TEXT") or command.get("FEW_WORDS")
    if command.verb == "join":
        question = Admission(
            "join", name or (message.sender_name or message.sender).partition("@")[0]
        )
    elif command.verb == "takeover":
        question = Admission("takeover", name)
    else:
        question = Admission("observe" if command.verb == "observe" else "unobserve")
    game = judge.store.games.find(command.get("GAME"))
    question = admissions.checked(game, question, message.sender)
    assert game is not None  # or there would have been no admission
    return game, question


def confirm(
    judge: Judge,
    message: Incoming,
    token: Token,
    game: Campaign,
    seat: Seat | None,
    *,
    is_yes: bool,
) -> None:
    """YES or NO from an address that has no seat yet."""
    judge.store.tokens.update(token, status="confirmed" if is_yes else "declined")
    (question,) = questions_of(token)
    told: Note | None = note("declined")
    try:
        if is_yes and isinstance(question, Admission):
            told = admissions.admit(judge, game, question, token.address)
        elif is_yes and seat:
            told = confirm_new_address(judge, game, seat, token)
    except InputError as error:
        told = note("refused", line=0, reason=str(error))
    if told:
        post.send(
            judge,
            "stranger",
            post.Envelope(to=token.address, game=game, answering=message),
            note=told,
        )
