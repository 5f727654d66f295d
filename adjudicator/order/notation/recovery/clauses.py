"""Cutting a rejected line into orders as written, and the remarks between them."""

import re
from collections.abc import Iterator

from adjudicator.core.notices import Finding
from adjudicator.core.players import CLOSING
from adjudicator.kit.sheets import parts_of, square_of
from adjudicator.order.notation import faults
from adjudicator.order.notation.parser import MAY_BE_ORDER, parse_line
from adjudicator.order.notation.recovery import prose
from adjudicator.order.notation.recovery.parts import Parts
from adjudicator.order.notation.recovery.statements import declaration_at
from adjudicator.order.notation.statements import SENTENCE_END
from adjudicator.order.notation.syntax import Addressed, Aim, Declaration, Lead, Noise, Script, Span

_BETWEEN_ORDERS = f"{CLOSING}/|&•"
_WORD_START = r"(?i)(?<= )(?!(?<=round )\d|(?<=turn )\d)\S"  # "round 3" gives no rank
_LONGEST_LEAD = 6  # words
_MOST_STEPS = 12  # that semicolons are taken to join

Clause = Addressed | Declaration | Span | Finding  # a span is a remark


def clauses(line: str, parts: Parts) -> Iterator[Clause]:
    if ";" not in line and not MAY_BE_ORDER.search(line):  # most chat
        if remark := line.rstrip(CLOSING):
            yield Span(0, len(remark))
        return
    pieces = [Span(at, at + len(text)) for at, text in parts_of(line)]
    while pieces:
        count = _one_sequence(line, pieces) if parts.since(2) else 1
        at, end = pieces[0].at, pieces[count - 1].end
        if count > 1:
            read = parse_line(" " * at + line[at:end]) or ()
            yield from (each for each in read if isinstance(each, Addressed))
        else:
            yield from _clauses_in(line[:end].rstrip(CLOSING), at, parts)
        del pieces[:count]


def _one_sequence(line: str, pieces: list[Span]) -> int:
    """How many pieces the grammar reads as one order, with semicolons between its commands."""
    for count, piece in enumerate(pieces[1:_MOST_STEPS], 1):
        read = parse_line(line[pieces[0].at : piece.end])
        is_one = read and len(read) == 1 and isinstance(read[0], Addressed)
        if not is_one or not line[piece.at : piece.end].strip(CLOSING):
            return count
    return min(len(pieces), _MOST_STEPS)


def _clauses_in(text: str, at: int, parts: Parts) -> Iterator[Clause]:
    """The clauses from an offset to the end of `text`: usually one."""
    square = parts.square(text, at)
    while at < len(text):
        if square and square.at < at:
            square = parts.square(text, at)
        lead = square and parts.lead(text[at : square.at])
        found = _addressed(text, at, lead, square, parts) if square and lead else None
        if square and lead and not found:
            square = None  # talk of one square is not tried again at each of its sentences
        if not found and (declaration := declaration_at(text, at, parts)):
            yield declaration
            stop = SENTENCE_END.match(text, declaration.end)
            at = stop.end() if stop else declaration.end
        elif order := found or _after_prose(text, at, square, parts):
            clause, start, end = order
            if start > at:
                yield Span(at, start)
            yield clause
            if (at := end) < len(text):
                yield Finding(faults.JOINED, at)
        else:
            yield (remark := Span(at, _end_of_remark(text, at, parts)))
            at = remark.end


def _end_of_remark(text: str, at: int, parts: Parts) -> int:
    """The start of the next sentence that may be a statement, or else the end."""
    stance = parts.stance(text, at)
    if not stance:
        return len(text)
    earlier = list(SENTENCE_END.finditer(text, at, stance.at))
    stop = earlier[-1] if earlier else SENTENCE_END.search(text, stance.end)
    return stop.end() if stop else len(text)


def _after_prose(
    text: str, at: int, square: Span | None, parts: Parts
) -> tuple[Addressed | Declaration, int, int] | None:
    """An order that a few words lead up to, with its start and end."""
    if not parts.since(2):
        return None
    stance = parts.stance(text, at)
    if stance and not (square and square.at < stance.at):
        return _statement_after_prose(text, at, stance, parts)
    if not square:
        return None
    words = re.finditer(_WORD_START, text[at : square.at + 1])
    for start in [at + word.start() for word in words][-_LONGEST_LEAD:]:
        if lead := parts.lead(text[start : square.at]):
            found = _addressed(text, start, lead, square, parts)
            is_meant = prose.only_introduces(text[at : square.at], parts.roster, parts.writer)
            return found if found and is_meant and prose.is_shaped_as_order(found[0]) else None
    return None


def _statement_after_prose(
    text: str, at: int, stance: Span, parts: Parts
) -> tuple[Declaration, int, int] | None:
    """As in "One more thing: war with Bob". The words must end in a mark of their own."""
    marks = list(re.finditer(r"(?:[:,]| -) ", text[at : stance.at]))
    start = at + marks[-1].end() if marks else at
    if start == at or SENTENCE_END.search(text, at, stance.at):
        return None
    found = declaration_at(text, start, parts)
    if not found or found.end < len(text) or any(each.doubt for each in found.addressees):
        return None
    is_meant = prose.only_introduces(text[at:start], parts.roster, parts.writer)
    return (found, start, found.end) if is_meant else None


def _addressed(
    text: str, at: int, lead: Lead, square: Span, parts: Parts
) -> tuple[Addressed, int, int] | None:
    """The order around a square, where it starts, and where the next one does."""
    before = text[at : square.at]
    end = _next_order(text, square.end, parts)
    after = text[square.end : end].rstrip(_BETWEEN_ORDERS if end < len(text) else CLOSING)
    if after.endswith((")", "]")) and _unclosed(before) > 0 > _unclosed(after):
        after = after[:-1].rstrip(CLOSING)
    rest: Aim | Script
    if lead.verb:
        is_talk = prose.is_talk_of_transformation(lead.verb, rest := parts.aim(after))
    else:
        is_talk = prose.is_talk_of_piece(before, lead, rest := parts.script(after)) or bool(
            prose.CITATION.match(text, square.at) and not prose.opens_with_command(rest)
        )
    where = square_of(text[square.at : square.end])
    return None if is_talk else (Addressed(at, lead, square.at, where, square.end, rest), at, end)


def _next_order(text: str, at: int, parts: Parts) -> int:
    """Where a second order follows without its semicolon, or else the end."""
    joined = parts.next_order(text, at)
    end = joined.at if joined else len(text)
    stop = parts.next_statement(text[:end], at)
    if stop and declaration_at(text, stop.end, parts):
        items = parts.script(text[at : stop.at]).items
        if not any(isinstance(item, Noise) and item.is_word for item in items):  # no remark's tail
            return stop.end
    return end


def _unclosed(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))
