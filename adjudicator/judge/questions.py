"""What the judge may ask someone to confirm with YES, and the tokens that carry the asking."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from adjudicator.judge.campaign import Campaign, Seat, Stamp
from adjudicator.judge.commands import SHEET_VERBS, Request
from adjudicator.judge.home import Judge
from adjudicator.judge.passwords import chosen_lock
from adjudicator.judge.store.rows import Token
from adjudicator.judge.tokens import new_token, scrubbed

Doubt = Literal[
    "no-token",
    "other-address",
    "earlier-round",
    "password",
    "dmarc",
    "late",
    "correction",
    "garbled",
    "press",
    "which-game",
]


class _Question(Struct, frozen=True, tag=True):
    @property
    def kind(self) -> str:
        return type(self).__name__


class Held(_Question, frozen=True):
    """A doubtful message, which is neither run nor dropped."""

    doubt: Doubt
    request: Request
    stamp: Stamp
    message: int | None
    meant_for: int | None = None  # the round that it was written for, if it missed that
    shown_over: int | None = None  # the sheet against which its writer saw what it would drop

    @property
    def has_orders(self) -> bool:
        request = self.request
        return bool(request.is_whole or request.sheet.strip() or request.having(*SHEET_VERBS))


class Drop(_Question, frozen=True):
    """Whether this sheet is meant to lack orders that were sent before it."""

    sheet: int


class Loss(_Question, frozen=True):
    sheet: int


class NewAddress(_Question, frozen=True):
    """Asked of the old address and of the new, each under its own token."""

    address: str
    other_token: str = ""  # in the question to the old address, that of the one to the new


class NewPassword(_Question, frozen=True):
    password: str  # the new lock
    is_chosen: bool


class Resign(_Question, frozen=True):
    pass


class Admission(_Question, frozen=True):
    verb: Literal["join", "takeover", "observe", "unobserve"]
    name: str = ""
    game: str = ""  # if it is asked in another game's receipt


class Option(Struct, frozen=True):
    game: str
    seat: str
    holder: int
    edition: int  # of the round for which the message could count
    held: str  # the token under which its orders wait in that game, if it has any


class WhichGame(_Question, frozen=True):
    """A message that could be for any of several seats."""

    request: Request
    stamp: Stamp
    message: int
    options: list[Option]
    signature_line: int | None


class Correspondent(_Question, frozen=True):
    """The player to whom a moderator's reply goes."""

    player: str
    holder: int


class Proposal(_Question, frozen=True):
    """A correction that a moderator has been shown. With no `sheets`, it is a rollback."""

    round: int
    sheets: dict[str, str]
    reason: str
    digest: str


Question = (
    Held
    | Drop
    | Loss
    | NewAddress
    | NewPassword
    | Resign
    | Admission
    | WhichGame
    | Correspondent
    | Proposal
)
_QUESTIONS = msgspec.json.Decoder(list[Question])


def issue(
    judge: Judge,
    game: Campaign,
    seat: Seat | None,
    address: str,
    questions: Sequence[Question] = (),
) -> Token:
    row = Token(
        token=new_token(),
        game=game.name,
        seat=seat.name if seat else "",
        holder=seat.holder if seat else 0,
        edition=game.edition,
        round=game.round,
        address=address,
        status="asking" if questions else "plain",
        questions=msgspec.json.encode([_fit_to_store(judge, q, game, seat) for q in questions]),
    )
    return judge.store.tokens.add(row)


def _fit_to_store(judge: Judge, question: Question, game: Campaign, seat: Seat | None) -> Question:
    if not isinstance(question, Held | WhichGame):
        return question
    places = [(game, seat)] if seat else []
    for option in question.options if isinstance(question, WhichGame) else []:
        other = judge.store.games.get(option.game)
        places.append((other, other.seat(option.seat)))
    request = without_secrets(question.request, [each.password for _, each in places])
    plain = scrubbed(question.request.sheet)
    if plain != request.sheet and any(
        _orders(*place, plain) != _orders(*place, request.sheet) for place in places
    ):
        request = replace(request, sheet=plain)  # the password is a word of the game
    return replace(question, request=request)


def _orders(game: Campaign, seat: Seat, text: str) -> Sequence[object]:
    is_open = game.phase == "running"
    return game.ruleset.read(game.current(), seat.name, text).orders if is_open else ()


def without_secrets(request: Request, locks: Sequence[str]) -> Request:
    """A new password that it asks for is hashed already, as its `LOCK`."""
    commands = [
        replace(each, text="NEW PASSWORD", words=(("LOCK", chosen_lock(each.get("TEXT"))),))
        if each.verb == "new_password" and each.get("TEXT")
        else replace(each, body=scrubbed(each.body, locks))
        for each in request.commands
    ]
    return replace(request, sheet=scrubbed(request.sheet, locks), commands=tuple(commands))


def questions_of(token: Token) -> list[Question]:
    return _QUESTIONS.decode(token.questions)


def held_for(judge: Judge, game: Campaign, seat: Seat) -> list[tuple[Token, Held]]:
    """This round's messages that wait for the seat's YES, unless a newer sheet overtook them."""
    asking = judge.store.tokens.where(
        "game = ? AND status = 'asking' AND seat = ? AND holder = ? AND edition = ? ORDER BY id",
        *(game.name, seat.name, seat.holder, game.edition),
    )
    return [
        (token, question)
        for token in asking
        for question in questions_of(token)
        if isinstance(question, Held) and question.stamp > seat.stamp
    ]


def held_orders(judge: Judge, game: Campaign, seat: Seat) -> list[tuple[Token, Held]]:
    """Those of them that concern the sheet, oldest first."""
    waiting = (each for each in held_for(judge, game, seat) if each[1].has_orders)
    return sorted(waiting, key=lambda each: each[1].stamp)
