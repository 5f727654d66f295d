"""Cutting a normalised line into clauses: orders as written, and doubts about what is none."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.order import faults
from adjudicator.order.board import Square
from adjudicator.order.faults import Finding
from adjudicator.order.notation import remarks
from adjudicator.order.notation.addressees import Roster
from adjudicator.order.notation.parser import (
    Act,
    Lead,
    Pointer,
    Script,
    landmark,
    parse_lead,
    parse_sequence,
)
from adjudicator.order.notation.statements import SENTENCE_END, Declaration, declaration_at

_CLOSING = " .!,*_`\"'"
_NUMBER = re.compile(r"-?\d+")
_NUMBERED_WITH_HASH = re.compile(r" *#\d")


class Addressed(Struct, frozen=True):
    """A sequence or a transformation: its lead, its square and the rest, with their offsets."""

    at: int
    lead: Lead
    square_at: int
    square: Square
    rest_at: int
    rest: str


Clause = Addressed | Declaration | Finding


def clauses(line: str, roster: Roster, size: int) -> Iterator[Clause]:
    if comment := landmark("COMMENT").search(line):
        if _NUMBERED_WITH_HASH.match(line) and remarks.doubt_about(line, size):
            yield Finding(faults.COMMENTED, comment.start())
        line = line[: comment.start()]
    if line.lstrip().startswith(">"):
        quote = line.lstrip("> ")
        if _doubt(quote, roster, size) and not quote.rstrip().endswith(":"):
            yield Finding(faults.QUOTED, line.index(">"))
        return
    start = 0
    for separator in landmark("SEPARATOR").finditer(line) if ";" in line else ():
        yield from _clauses_in(line[: separator.start()], start, roster, size)
        start = separator.end()
    yield from _clauses_in(line, start, roster, size)


def _clauses_in(text: str, at: int, roster: Roster, size: int) -> Iterator[Clause]:
    """The clauses from an offset to the end of `text`: usually one."""
    text = text.rstrip(_CLOSING)
    while at < len(text):
        if addressed := _addressed(text, at):
            yield addressed
            joined = landmark("NEXT_ORDER").search(text, addressed.rest_at)
            if not joined:
                return
            at = joined.start()
            yield Finding(faults.JOINED, at)
        elif not landmark("STANCE").search(text, at):
            yield from _remark(text, at, len(text), roster, size)
            return
        elif declaration := declaration_at(text, at, roster):
            yield declaration
            stop = SENTENCE_END.match(text, declaration.end)
            at = stop.end() if stop else declaration.end
        else:  # a later sentence may still be a statement
            stop = SENTENCE_END.search(text, at)
            yield from _remark(text, at, stop.end() if stop else len(text), roster, size)
            at = stop.end() if stop else len(text)


def _addressed(text: str, at: int) -> Addressed | None:
    square = landmark("SQUARE").search(text, at)
    lead = square and parse_lead(text[at : square.start()])
    if not square or not lead:
        return None
    joined = landmark("NEXT_ORDER").search(text, square.end())
    rest = text[square.end() : joined.start() if joined else None].rstrip(_CLOSING)
    if not lead.verb and _is_prose(lead, parse_sequence(rest)):
        return None
    return Addressed(at, lead, square.start(), square_of(square[0]), square.end(), rest)


def square_of(written: str) -> Square:
    x, y = _NUMBER.findall(written)
    return int(x), int(y)


def _is_prose(lead: Lead, script: Script) -> bool:
    """ "(5,8) is a good square" must not use up that piece's one line."""
    if not script.items:
        return not script.colon and lead.rank is None
    first = script.items[0]
    if isinstance(first, Pointer) or (isinstance(first, Act) and first.letter):
        return not script.colon and bool(remarks.TWO_LETTER_WORD.match(script.text, first.at))
    return not script.colon or (lead.rank is None and ":" not in script.colon)


def _remark(text: str, at: int, end: int, roster: Roster, size: int) -> Iterator[Finding]:
    remark = text[at:end]
    if doubt := _doubt(remark, roster, size):
        yield replace(doubt, at=at + len(remark) - len(remark.lstrip()))


def _doubt(remark: str, roster: Roster, size: int) -> Finding | None:
    if doubt := remarks.doubt_about(remark, size):
        return doubt
    if remarks.STANCE_OR_SLIP.search(remark) and roster.is_named_in(remark):
        return Finding(faults.NEGATED, 0)
    return None
