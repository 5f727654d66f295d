"""From text to syntax, by grammar/craft.lark."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from lark import Token, Transformer, UnexpectedInput
from msgspec import Struct

from adjudicator.craft.model import actions
from adjudicator.craft.model.actions import Action, Place
from adjudicator.craft.model.catalogue import FULL_HEALTH, KINDS
from adjudicator.craft.model.orders import Who
from adjudicator.craft.notation.syntax import (
    START,
    Addressed,
    Clause,
    Clauses,
    Entry,
    Head,
    Statement,
    one_by_one,
)
from adjudicator.kit import parsing
from adjudicator.kit.sheets import square_of

VERSION = "2"  # of the rules
LONGEST_NAME = 20

_TURKISH = str.maketrans("İı", "Ii")  # patterns take these for an i, and casefold does not
_NUMERALS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RESOURCES = {"mine": "gold", "gold": "gold", "harvest": ""}  # any other word is for wood
_TOKEN = re.compile(r"\d+,\d+|[^\W_]+|\S")  # roughly
_FAILURE = 3  # tokens that would take as long
_HEALTHS = {"HURT": FULL_HEALTH, "BADLY_HURT": FULL_HEALTH // 2}
_PARTS = ["head", "orders", "statement", "after_bullets", "opening", "verbs", "kinds"]

# The notation's own words, and those with which a line would be one of the judge's commands.
_RESERVED = re.compile(
    "all|and|my|the|for|of|none|nobody|then|into|crew|captain|group|rally|views?|pause|resume"
    "|resign|address|amend|broadcast|game|password|press"
)

_BY_PLACE: dict[str, Callable[..., Action]] = {
    "MOVE": actions.Move,
    "CONCENTRATE": actions.Concentrate,
    "ATTACK": actions.Attack,
    "SEARCH": actions.Search,
    "FOLLOW": actions.Follow,
    "TRAP": actions.Trap,
    "HARVEST": actions.Harvest,
    "HOME": actions.Home,
    "CAST_ALL": actions.CastAll,
    "CAST": actions.Cast,
    "TRADE": actions.Trade,
    "HIDE": actions.Hide,
    "BOARD": actions.Board,
    "LAND": actions.Land,
    "ENTER": actions.Enter,
    "DIG": actions.Dig,
    "HEAP": actions.Heap,
}
_BY_VALUES: dict[str, Callable[..., Action]] = {
    **_BY_PLACE,
    "IDLE": actions.Idle,
    "GUARD": actions.Guard,
    "WAIT": actions.Wait,
    "UPGRADE": actions.Upgrade,
    "BUILD": lambda kind, place: actions.Build(place, kind),
    "RECRUIT": lambda *v: actions.Recruit(*v) if isinstance(v[0], int) else actions.Recruit(1, *v),
    "AUTO": lambda *values: actions.Auto(*values) if values else actions.AutoOff(),
}
VERBS = tuple(_BY_VALUES)


def kind_named(word: str) -> str:
    """The kind of which a match of KIND is one spelling."""
    word = word.casefold().removeprefix("town").strip()
    return next(kind for kind in KINDS if word.startswith(kind[:4]))


def _piece_named(text: str) -> str:
    nation, _, name = text.casefold().rpartition(".")
    figures = name[len(name.rstrip("0123456789")) :]
    label = kind_named(name) + (str(int(figures)) if figures else "")
    return f"{nation}.{label}" if nation else label


def _value(token: Token) -> Any:
    if token.type == "SQUARE":
        return square_of(token)
    if token.type == "NUMERAL":
        return _NUMERALS.index(token.casefold()) + 2
    if token.type in ("NUMBER", "AMOUNT"):
        return int(token.replace(",", ""))
    readers: dict[str, Callable[[str], str]] = {"KIND": kind_named, "PIECE": _piece_named}
    return readers.get(token.type, str.casefold)(token)


def _at(token: Token) -> int:
    return token.start_pos or 0


def _clause(verb: Token, rest: list[Token], at: int, **marks: Any) -> Clause:
    place = next((each for each in rest if each.type in ("SQUARE", "PIECE")), [verb, *rest][-1])
    return Clause(_BY_VALUES[verb.type](*map(_value, rest)), at, _at(place), **marks)


class _Syntax(Transformer[Token, Any]):
    """A method for each rule of the grammar. An action gives a list, as it may be several."""

    def line(self, parts: list[Addressed | Statement]) -> tuple[Addressed | Statement, ...]:
        return tuple(parts)

    def command(self, parts: list[Any]) -> Addressed:
        head, colon, orders = parts
        return Addressed(head, orders, head.at, has_colon=colon.type == "COLON")

    def sequel(self, parts: list[Any]) -> Addressed:
        return Addressed(None, self.orders(parts), _at(parts[0]))

    def label(self, parts: list[Any]) -> Addressed:
        head = parts[0]
        is_view = isinstance(head, Token)
        return Addressed(None, None, _at(head)) if is_view else Addressed(head, None, head.at)

    def group(self, parts: list[Any]) -> Statement:
        word, name, *who = parts
        entry = Entry(Who("group", _value(name)), _at(name))
        return Statement("group", _at(word), entry, who[0] if who else ())

    def view(self, parts: list[Any]) -> Statement:
        places = () if isinstance(parts[-1], Token) else parts[-1]
        return Statement("view", _at(parts[0]), places=places)

    def declaration(self, tokens: list[Token]) -> Statement:
        return Statement(_value(tokens[0]), _at(tokens[0]))

    def head(self, who: list[tuple[Entry, ...]]) -> Head:
        return Head(who[0], who[0][0].at)

    def rally(self, parts: list[Any]) -> Head:
        return Head((parts[1],), _at(parts[0]), is_rally=True)

    def who(self, entries: list[Entry]) -> tuple[Entry, ...]:
        return tuple(entries)

    def entry(self, tokens: list[Token]) -> Entry:
        first, name = tokens[0], _value(tokens[0])
        if first.type in ("CREW", "CAPTAIN"):
            return Entry(Who(name, _value(tokens[1])), _at(first))
        if len(tokens) > 1:
            return Entry(Who("piece", name), _at(first), str(tokens[1]))
        if first.type == "NAME":
            return Entry(Who("group", name), _at(first))
        return Entry(Who("kind" if first.type == "KIND" else "piece", name), _at(first))

    def orders(self, parts: list[Token | list[Clause]]) -> Clauses:
        clauses = tuple(each for part in parts if isinstance(part, list) for each in part)
        return Clauses(clauses, isinstance(parts[0], Token) and "then" in parts[0].casefold())

    def action(self, tokens: list[Token]) -> list[Clause]:
        return [_clause(tokens[0], tokens[1:], _at(tokens[0]))]

    def guard_at(self, tokens: list[Token]) -> list[Clause]:
        return [*self.go_there(tokens), Clause(actions.Guard(), _at(tokens[0]), _at(tokens[0]))]

    def harvest(self, tokens: list[Token]) -> list[Clause]:
        said = tokens[1] if tokens[1].type == "RESOURCE" else tokens[0]
        resource, last = _RESOURCES.get(said.casefold(), "wood"), tokens[-1]
        place = resource if last is said else _value(last)
        return [Clause(actions.Harvest(place), _at(tokens[0]), _at(last), resource)]

    def hold(self, tokens: list[Token]) -> list[Clause]:
        there = self.go_there(tokens) if tokens[1:] else []
        return [*there, Clause(actions.Hold(), _at(tokens[0]), _at(tokens[0]))]

    def go_there(self, tokens: list[Token]) -> list[Clause]:
        verb, place = tokens
        return [Clause(actions.Concentrate(_value(place)), _at(verb), _at(place))]

    def go_home(self, tokens: list[Token]) -> list[Clause]:
        return [Clause(actions.Concentrate(START), _at(tokens[0]), _at(tokens[0]))]

    def fall_back(self, parts: list[Any]) -> list[Clause]:
        verb, *place = (each for each in parts if isinstance(each, Token) and each.type != "THEN")
        triggers = [each for each in parts if isinstance(each, actions.FallBack)]
        action = actions.FallBack(
            _value(place[0]) if place else None,
            max((each.below for each in triggers), default=0),
            any(each.outnumbered for each in triggers),
        )
        return [Clause(action, _at(verb), _at([verb, *place][-1]))]

    def trigger(self, tokens: list[Token]) -> actions.FallBack:
        if tokens[0].type == "OUTNUMBERED":
            return actions.FallBack(outnumbered=True)
        # "below 0" must not pass for no trigger at all, so it is left for the reader to refuse.
        below = _HEALTHS.get(tokens[0].type) or int(tokens[1]) or FULL_HEALTH + 1
        return actions.FallBack(below=below)

    def refuge(self, nothing: list[Token]) -> None:
        return None

    def each(self, parts: list[Any]) -> list[Clause]:
        verb, *items = parts
        return [
            _clause(
                verb,
                item,
                _at(item[0] if index else verb),
                lacks_number=verb.type == "RECRUIT" and item[0].casefold().endswith("s"),
                shares_verb=index > 0,
            )
            for index, item in enumerate(items)
        ]

    def repeated(self, parts: list[Any]) -> list[Clause]:
        verb, plot, times = parts
        word = times.casefold().removesuffix("times").strip("x× ").replace("twice", "two")
        count = int(word) if word.isdigit() else _NUMERALS.index(word) + 2
        return self.each([verb, plot]) * count

    def found(self, tokens: list[Token]) -> list[Token]:
        return tokens

    plot = spot = site = batch = found

    def first(self, tokens: list[Token]) -> Token | None:
        return tokens[0] if tokens else None

    def places(self, parts: list[Any]) -> tuple[tuple[Place, int], ...]:
        return (*(parts[0] if parts[1:] else ()), (_value(parts[-1]), _at(parts[-1])))


@cache
def grammar(version: int = int(VERSION), *, of_parts: bool = False) -> parsing.Grammar:
    """The parts are kept from `line`, whose tokens would otherwise be looked for after each."""
    return parsing.Grammar("craft", _PARTS if of_parts else ["line"], _Syntax(), version)


@cache
def _rule(start: str, version: int) -> Callable[[str], Any]:
    lark = grammar(version, of_parts=True) if start in _PARTS else grammar(version)

    @parsing.remembering
    def parse(text: str) -> Any:
        try:
            return lark.parse(text.translate(_TURKISH), start)
        except UnexpectedInput as error:
            return parsing.failed_at(error, text)

    return parse


class Parser(Struct, frozen=True):
    """The grammar's rules as of a version. An `int` is the offset at which reading failed."""

    version: int = int(VERSION)
    work: Callable[[int], None] = lambda tokens: None  # is told what each parse took

    def _parse(self, start: str, text: str) -> Any:
        parsed = _rule(start, self.version)(text)
        if isinstance(parsed, int):
            self.work(_FAILURE + len(_TOKEN.findall(text, 0, parsed)))
        elif isinstance(parsed, list):
            self.work(1 + 2 * len(parsed))
        else:
            self.work(1 if start in ("opening", "after_bullets") else len(_TOKEN.findall(text)))
        return parsed

    def line(self, text: str) -> tuple[Addressed | Statement, ...] | int:
        return cast("tuple[Addressed | Statement, ...] | int", self._parse("line", text))

    def head(self, text: str) -> Head | int:
        return cast("Head | int", self._parse("head", text))

    def orders(self, text: str) -> Clauses | int:
        return cast("Clauses | int", self._parse("orders", text))

    def statement(self, text: str) -> Statement | int:
        return cast("Statement | int", self._parse("statement", text))

    def verbs(self, text: str) -> list[Token]:
        return cast("list[Token]", self._parse("verbs", text))

    def kinds(self, text: str) -> list[Token]:
        return cast("list[Token]", self._parse("kinds", text))

    def after_bullets(self, text: str) -> int:
        token = self._parse("after_bullets", text)
        at = _at(token) if token else len(text)
        self.work(at)
        return at

    def opening(self, text: str) -> str:
        """The terminal with which it begins, if that is KEYWORD, THEN, VERB, KIND or PIECE."""
        token = self._parse("opening", text)
        return token.type if token else ""

    def verb(self, text: str) -> str:
        """Which of VERBS it begins with."""
        return grammar(self.version, of_parts=True).first_token(text, "orders").type

    def piece(self, text: str) -> str | None:
        """The name of the first that the text lists, if that is a single piece."""
        head = self.head(text)
        who = None if isinstance(head, int) else next(one_by_one(head.entries)).who
        return who.name if who and who.sort == "piece" else None


PARSER = Parser()


def parse_orders(text: str) -> Clauses | int:
    """Of a game file, in which every harvest names its place."""
    parsed = PARSER.orders(text)
    clauses = () if isinstance(parsed, int) else parsed.clauses
    return next((len(text) for each in clauses if each.lacks_place), parsed)


@parsing.remembering
def can_name_a_group(name: str) -> bool:
    parsed = PARSER.statement(f"group {name} = none")
    is_a_word = isinstance(parsed, Statement) and parsed.name and parsed.name.who.name == name
    is_taken = PARSER.opening(name) in ("KIND", "PIECE") or _RESERVED.fullmatch(name)
    return bool(is_a_word) and not is_taken and len(name) <= LONGEST_NAME
