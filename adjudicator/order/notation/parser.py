"""From the rules of grammar/order.lark to typed orders."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, cast

from lark import Token, Transformer, UnexpectedInput
from msgspec.structs import replace

from adjudicator.kit import parsing
from adjudicator.kit.sheets import square_of
from adjudicator.order.model.board import Facing
from adjudicator.order.model.orders import Letter
from adjudicator.order.notation.syntax import (
    Act,
    Addressed,
    Aim,
    Item,
    Lead,
    Marker,
    Noise,
    Pointer,
    Saying,
    Script,
    Span,
)

Clauses = tuple[Addressed | Saying, ...]

LONGEST = 72  # characters: a longer line is not remembered. Words take more than `parsing.SHORT`

_LETTERS = {"FORWARD": "M", "ABOUT": "R", "©": "C"}  # any other command's is its initial
_SPELLINGS: dict[Facing, str] = {
    "N": "north up n u ↑ ^ á é",
    "E": "east right e r → > à è",
    "S": "south down s v d ↓ â ê",
    "W": "west left w l ← < ß ç",
}
_FACINGS = {word: facing for facing, words in _SPELLINGS.items() for word in words.split()}
_WAY = re.compile(r"(north|east|south|west|up|down|left|right|[^-=])(?:wards?|[-=]*)$")
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_NUMBERS = {
    word: number
    for words in (_CARDINALS, _ORDINALS, "once twice", "infantry cavalry artillery")
    for number, word in enumerate(words.split(), 1)
}
_FIGURES = re.compile(r"(?:(?<![kK])-)?\d+")  # the dash of "rank-2" is no sign
_DOTTED_I = str.maketrans("İı", "ii")  # which the grammar, ignoring case, takes for an i
_PLAIN_SQUARE = re.compile(r"\((\d++,\d++)\)")
_TERSE_STEP = re.compile(r"(\D)(\d*)")
_PLAIN_RANKS = {f"{rank} ": Lead(None, rank, 0, False) for rank in range(1, 10)}
# Chat seldom has either, and that is far quicker to see than that the grammar rejects it.
MAY_HAVE_SQUARE = r"\d[^a-z\d]++(?:y\W*+)?\d"
MAY_HAVE_STANCE = "all[iy]|war|peace|truce"
MAY_BE_ORDER = re.compile(f"{MAY_HAVE_SQUARE}|{MAY_HAVE_STANCE}", re.IGNORECASE)
_RECOVERY = (
    "find_square find_stance find_order find_statement "
    "loose_lead loose_sequence loose_aim loose_statement"
)


def _lower(token: str) -> str:
    return token.lower() if token.isascii() else token.translate(_DOTTED_I).lower()


def _value(token: str) -> int | None:
    """The number in a token, in figures or in words."""
    if token.isdecimal():
        return int(token)
    if figures := _FIGURES.search(token):
        return int(figures[0])
    words = re.findall(r"[a-z]+", _lower(token))
    return next((_NUMBERS[word] for word in words if word in _NUMBERS), None)


def _span(token: Token) -> Span:
    return Span(at := token.start_pos or 0, at + len(token))


def _item(tokens: Sequence[Token], start: int) -> Item:
    """One token, or a command and its magnitude. Its offset counts from `start`."""
    first = tokens[0]
    at, text, kind = (first.start_pos or 0) - start, str(first), first.type
    if kind in ("ARROW", "COMPASS_LETTER", "AIM_LETTER"):
        return Pointer(at, text, _FACINGS[_WAY.findall(_lower(text))[0].replace("ſ", "s")])
    if kind in ("NUMBER", "PRIORITY", "PLACE"):
        return Marker(at, text, cast("Any", kind.lower()), _value(text))
    if kind in ("WORD", "REASON", "GOAL", "MARK", "STOP", "PROSE", "ANYTHING"):
        return Noise(at, text, "word" if kind == "REASON" else kind.lower())
    name = text.upper() if kind == "LETTER" else kind
    letter = None if kind == "STRAY" else cast("Letter", _LETTERS.get(name, name[0]))
    if len(tokens) == 1:
        return Act(at, text, letter, 2 if kind == "ABOUT" else None)
    number = tokens[1]
    return Act(at, text, letter, _value(number), "" if number.type == "MAGNITUDE" else str(number))


def _terse(tokens: list[Token], start: int) -> Script:
    steps, *ending = tokens
    items: list[Item] = []
    at = (steps.start_pos or 0) - start
    for letter, figures in _TERSE_STEP.findall(steps):
        if letter in "MLRDFC":
            items.append(Act(at, letter, letter, int(figures) if figures else None))
        else:
            items.append(Pointer(at, letter, _FACINGS[letter.lower()]))
        at += 1 + len(figures)
    for token in ending:
        if token.type == "TERSE_NUMBER":  # with the blank before it
            items.append(Marker(at + 1, token[1:], "number", int(token)))
        else:
            items.append(_item([token], start))
    return Script(":", tuple(items))


def _script(parts: list[Any], start: int) -> Script:
    colon, rank = "", None
    if parts and isinstance(parts[0], Token) and parts[0].type in ("COLON", "RANK_AFTER"):
        colon, rank = str(parts[0]), _value(parts[0].lstrip("-"))
        parts = parts[1:]
    items: list[Item] = []
    prose_follows = False
    for part in reversed(parts):
        tokens = [part] if isinstance(part, Token) else part
        if len(tokens) == 2 and tokens[1].type == "NUMBER":  # its meaning depends on the rank
            items.append(_item(tokens[1:], start))
            tokens, prose_follows = tokens[:1], False
        item = _item(tokens, start)
        if isinstance(item, Marker | Noise) and item.text != ".":
            prose_follows = isinstance(item, Noise)
        # A full stop only separates commands, unless a sentence such as "Left is weak" follows.
        if prose_follows or tokens[0].type != "STOP":
            items.append(item)
    return Script(colon, tuple(reversed(items)), rank=rank)


def _aim(parts: list[Any], start: int) -> Aim:
    items = [_item([part] if isinstance(part, Token) else part, start) for part in parts]
    pointers = tuple(each for each in items if isinstance(each, Pointer))
    return Aim(pointers, next((each for each in items if isinstance(each, Noise)), None))


class _Orders(Transformer[Token, Any]):
    def line(self, clauses: list[Addressed | Saying]) -> Clauses:
        return tuple(clauses)

    def piece_order(self, parts: list[Any]) -> Addressed:
        lead, square, rest = parts
        end = square.start_pos + len(square)
        after = _aim(rest, end) if lead.verb else _script(rest, end)
        return Addressed(0, lead, square.start_pos, square_of(square), end, after)

    def terse_order(self, parts: list[Any]) -> Addressed:
        lead, square, *rest = parts
        end = square.start_pos + len(square.removesuffix(": "))
        return Addressed(0, lead, square.start_pos, square_of(square), end, _terse(rest, end))

    def piece(self, tokens: list[Token]) -> Lead:
        last = {token.type: token for token in tokens}
        verb, owner = last.get("TRANSFORM"), last.get("OWNER")
        # In "Infantry 2" and "3 cavalry" the bare number only counts the pieces.
        rank = last.get("NAMED_RANK") or last.get("RANK")
        return Lead(
            _lower(verb).removeprefix("my ") if verb else None,
            _value(rank) if rank else None,
            _span(rank).at if rank else 0,
            "ITEM" in last or "LISTED" in last,
            _lower(owner).removesuffix("'s") if owner else None,
        )

    def plain_piece(self, tokens: list[Token]) -> Lead:
        return Lead(None, int(tokens[0]), 0, False)

    def statement(self, tokens: list[Token]) -> Saying:
        found = {token.type: token for token in tokens}
        names = tuple(_span(each) for each in tokens if each.type in ("NAME", "ANYTHING"))
        word = found.get("WAR") or found.get("ALLY") or found["OFFER"]
        return Saying("war" if "WAR" in found else "ally", _span(word).at, "LINK" in found, names)

    def loose_sequence(self, parts: list[Any]) -> Script:
        return _script(parts, 0)

    def loose_aim(self, parts: list[Any]) -> Aim:
        return _aim(parts, 0)

    def find_square(self, tokens: list[Token]) -> Span:
        return _span(tokens[0])

    def sequence(self, parts: list[Any]) -> list[Any]:
        return parts

    aim = command = stray = arrow = direction = sequence
    transformation = piece_order
    transforming = loose_lead = piece
    loose_statement = statement
    find_stance = find_order = find_statement = find_square


@cache
def grammar() -> parsing.Grammar:
    return parsing.Grammar("order", ["line"], _Orders())


@cache
def _recovery(version: int) -> parsing.Grammar:
    """A parser of its own, which a sheet of correct lines never loads."""
    return parsing.Grammar("order", _RECOVERY.split(), _Orders(), version)


def parse_line(text: str) -> Clauses | None:
    """None for a line that is not correct.

    Lines repeat but for their rank and square, so a plain one is remembered as "1 (0,0)".
    """
    if len(text) > LONGEST:
        return _line(text) if MAY_BE_ORDER.search(text) else None
    if len(parts := _PLAIN_SQUARE.split(text, 1)) > 1:
        before, square, after = parts
        is_correct, one = _around_square(before, after)
        if one:
            end = len(text) - len(after)
            return (Addressed(0, one.lead, one.square_at, _square(square), end, one.rest),)
        if not is_correct:
            return None
    return _short_line(text) if MAY_BE_ORDER.search(text) else None


@lru_cache(parsing.REMEMBERED)
def _around_square(before: str, after: str) -> tuple[bool, Addressed | None]:
    """Whether the line is correct, and its order if it has just one, at this square."""
    lead = _PLAIN_RANKS.get(before)
    clauses = _short_line(f"{'1 ' if lead else before}(0,0){after}")
    if not clauses:
        return False, None
    one = clauses[0]
    if len(clauses) == 1 and isinstance(one, Addressed) and one.square_at == len(before):
        return True, replace(one, lead=lead) if lead else one
    return True, None


def _line(text: str) -> Clauses | None:
    try:
        clauses: Any = grammar().parse(text, "line")
    except UnexpectedInput:
        return None
    return tuple([_with_text(each, text) for each in clauses])


_short_line = lru_cache(parsing.REMEMBERED)(_line)
_square = lru_cache(parsing.REMEMBERED)(square_of)


def parsed(text: str, rule: str, version: int) -> Any:
    """The value of a rule of recovery, or None if it rejects the text."""
    return (_remembered if len(text) <= parsing.SHORT else _parsed)(text, rule, version)


def _parsed(text: str, rule: str, version: int) -> Any:
    try:
        value: Any = _recovery(version).parse(text, rule)
    except UnexpectedInput:
        return None
    return replace(value, text=text) if isinstance(value, Script | Aim) else value


_remembered = lru_cache(parsing.REMEMBERED)(_parsed)


def _with_text(clause: Addressed | Saying, line: str) -> Addressed | Saying:
    if isinstance(clause, Saying):
        return clause
    rest, text = clause.rest, line[clause.rest_at :]
    if isinstance(rest, Aim) or not rest.items:
        text = text.partition(";")[0].rstrip()
    elif isinstance(reason := rest.items[-1], Noise):
        text = text[: reason.at + len(reason.text)]
    return replace(clause, rest=replace(rest, text=text))
