"""What the judge knows of a message's writer that bears on how its text is read."""

from collections.abc import Iterable
from functools import cache, lru_cache

from adjudicator.base.limits import MAX_LINE_LENGTH
from adjudicator.judge.commands import opens_block
from adjudicator.judge.home import Judge
from adjudicator.judge.joined import Writer
from adjudicator.judge.people import Place, seats_of
from adjudicator.mail import message as incoming
from adjudicator.mail.message import Incoming
from adjudicator.mail.replies.shapes import IsOrder
from adjudicator.mailroom.tokens import known_tokens, tokens_of
from adjudicator.text.prose import may_be_order

_REMEMBERED = 1024  # lines


def writer_of(judge: Judge, message: Incoming) -> Writer:
    """Its game is not known yet, so a line looks like an order if it does in any that it may be."""
    answered = [(g, seat) for _, g, seat in known_tokens(judge, tokens_of(message)[:1]) if seat]
    return writer_in([*seats_of(judge, message.sender), *answered])


def writer_in(places: Iterable[Place]) -> Writer:
    places = list(places)
    games = [game for game, _ in places if game.is_installed]
    tests = {game.ruleset.features.looks_like_order for game in games} or {may_be_order}
    return Writer(_in_any(frozenset(tests)), {seat.password for _, seat in places})


def read_from(writer: Writer, raw: bytes) -> Incoming:
    """Press on one line may say what a disclaimer would, so it is protected as an order is."""
    return _read(raw, _or_block(writer.looks_like_order))


@lru_cache(1)
def _read(raw: bytes, is_order: IsOrder) -> Incoming:
    return incoming.read_message(raw, looks_like_order=is_order)


# The same games give the same function, so the mail reader can remember what it made of a text.
@cache
def _in_any(tests: frozenset[IsOrder]) -> IsOrder:
    def is_order(line: str) -> bool:
        return any(test(line) for test in tests)

    known = lru_cache(_REMEMBERED)(is_order)
    return lambda line: known(line) if len(line) <= MAX_LINE_LENGTH else is_order(line)


@cache
def _or_block(test: IsOrder) -> IsOrder:
    return lambda line: test(line) or opens_block(line)
