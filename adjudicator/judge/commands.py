"""Parting what someone has written into the judge's commands and the sheet that is left."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from typing import cast

from lark import Token, Transformer, Tree, UnexpectedInput
from msgspec import Struct
from msgspec.structs import replace

from adjudicator.judge import slips
from adjudicator.judge.joined import Parter, Writer
from adjudicator.kit import parsing
from adjudicator.kit.sheets import lines_of
from adjudicator.text.normalising import normalise
from adjudicator.text.prose import runs_on

EDITS = ("amend", "delete", "delete_line", "line")
SHEET_VERBS = (*EDITS, "clear", "pass", "undo", "check")

_BLOCKS = frozenset(
    {"press", "broadcast", "gm_new", "gm_submit", "gm_announce", "gm_tell", "gm_correct"}
)
_PASSWORDS = frozenset({"password", "new_password"})
_UNKNOWN = Writer()


class Command(Struct, frozen=True):
    """`words` has its arguments by the grammar's names for them; a repeated one is listed twice."""

    verb: str
    line: int
    words: tuple[tuple[str, str], ...] = ()
    body: str = ""  # the lines below it, for a command that takes them
    last_line: int = 0  # of those
    is_ended: bool = True  # whether END closed them
    text: str = ""  # its line

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.words if key == name]

    def get(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    @property
    def number(self) -> int | None:
        digits = self.get("NUMBER") or self.get("ROUND")
        return int(digits) if digits else None


class Request(Struct, frozen=True, omit_defaults=True):
    """In `sheet` the commands' lines are blank, so that its lines keep their numbers."""

    sheet: str = ""
    commands: tuple[Command, ...] = ()
    is_whole: bool = False  # a new sheet, even if it is empty or has only afterthoughts

    def having(self, *verbs: str) -> list[Command]:
        return [command for command in self.commands if command.verb in verbs]

    def without(self, *verbs: str) -> "Request":
        return replace(self, commands=tuple(c for c in self.commands if c.verb not in verbs))

    @property
    def passwords(self) -> list[str]:
        return [command.get("TEXT") for command in self.having("password") if command.words]


class _Commands(Transformer[Token, Command]):
    """A rule's name is the verb, and its named terminals are the arguments."""

    def command(self, children: list[Tree[Token]]) -> Command:
        (tree,) = children
        tokens = [token for token in tree.children if isinstance(token, Token)]
        return Command(str(tree.data), 0, tuple((token.type, token.strip()) for token in tokens))


@cache
def grammar() -> parsing.Grammar:
    return parsing.Grammar("commands", ["command"], _Commands())


def _parsed(text: str) -> Command | None:
    try:
        return cast(Command, grammar().parse(text, "command"))
    except UnexpectedInput:
        return None


def command_on(line: str, number: int) -> Command | None:
    """The line's command, or what recovery makes of it. None for prose, and for an order."""
    command = _command_in(line)
    return command and replace(command, line=number)


@lru_cache(256)  # each line is asked about several times, and our own come back quoted
def _command_in(line: str) -> Command | None:
    text = normalise(line)[0].strip().strip("*")
    if not text[:1].isalpha():
        return None
    # A full stop is cut only afterwards, since it may be part of free text or of a password.
    if command := _parsed(text) or _parsed(slips.undecorated(text)):
        return replace(command, text=text)
    return Command(slip, 0) if (slip := slips.kind_of_slip(text)) else None


def opens_block(line: str) -> bool:
    command = command_on(line, 0)
    return command is not None and command.verb in _BLOCKS


class _Line(Struct, frozen=True):
    typed: str
    commands: list[Command]
    rest: str  # what it leaves for the sheet

    def has(self, verbs: Collection[str]) -> bool:
        return any(each.verb in verbs for each in self.commands)


def parse(
    text: str,
    signature_line: int | None = None,
    added: Collection[int] = (),
    writer: Writer = _UNKNOWN,
) -> Request:
    """Raises TooLargeError. Orders run on past a signature; press ends there, commands too.

    `added` has the indexes of lines that are not the writer's own. Only press can hold them.
    """
    typed = lines_of(text)
    signature = len(typed) if signature_line is None else signature_line
    lines = [
        _Line(line, [], "") if index in added else _line(typed, index, writer)
        for index, line in enumerate(typed)
    ]
    sheet = [line.typed if line.commands else line.rest for line in lines]
    commands = tuple(_commands(lines, signature))
    for command in commands:
        sheet[command.line - 1] = lines[command.line - 1].rest if command.text else ""
        if command.last_line:
            sheet[command.line : command.last_line] = [""] * (command.last_line - command.line)
    return Request("\n".join(sheet).rstrip(), commands)


def _line(typed: list[str], index: int, writer: Writer) -> _Line:
    line, number = typed[index], index + 1
    whole = command_on(line, number)
    is_secret = whole and whole.verb in _PASSWORDS and len(whole.get("TEXT").split()) == 1
    if whole and not is_secret and index and runs_on(typed[index - 1], line):
        return _Line(line, [], line)
    parted = Parter(writer, _is_command).parted(line)
    if whole and (whole.verb in _BLOCKS or not parted.commands):
        return _Line(line, [whole], "")
    commands = [each for text in parted.commands if (each := command_on(text, number))]
    orders = [*(each.get("ORDER") for each in commands if each.verb == "amend"), parted.rest]
    return _Line(line, commands, "; ".join(filter(None, orders)) if commands else line)


def _is_command(text: str) -> bool:
    command = command_on(text, 0)
    return command is not None and bool(command.text)


def _commands(lines: list[_Line], signature: int) -> Iterator[Command]:
    last_end = max((n for n, line in enumerate(lines, 1) if line.has(["end"])), default=0)
    index = 0
    while index < len(lines):
        line, index = lines[index], index + 1
        if not line.commands and index < last_end and slips.may_open_press(line.rest):
            yield Command("garbled", index)
        for command in line.commands:
            if command.verb in _BLOCKS:
                block, passwords = _block(command, lines, signature)
                index = block.last_line
                yield from (*passwords, block)
            elif index <= signature or _survives_signature(command):
                yield command


def _survives_signature(command: Command) -> bool:
    """No signature shouts a command, and a password must never be left in the sheet."""
    return command.verb in _PASSWORDS or command.text.partition(" ")[0].isupper()


def _block(command: Command, lines: list[_Line], signature: int) -> tuple[Command, list[Command]]:
    """The command with its body, and any password given in there."""
    first, stop, is_ended = command.line, len(lines), False
    for index in range(first, len(lines)):
        is_ended = lines[index].has(["end"])
        if is_ended or lines[index].has(_BLOCKS):  # so that no press goes to the wrong reader
            stop = index
            break
    if not is_ended:
        stop = _own_end(lines, first, signature if first <= signature < stop else stop)
    passwords = {
        each.line: each
        for line in lines[first:stop]
        for each in line.commands
        if each.verb in _PASSWORDS and each.words
        if " " not in each.get("TEXT") or "PASSWORD" in each.text
    }
    body = [
        line.rest if number in passwords else line.typed
        for number, line in enumerate(lines[first:stop], first + 1)
        if number not in passwords or line.rest
    ]
    block = replace(
        command, body="\n".join(body).strip("\n"), last_line=stop + is_ended, is_ended=is_ended
    )
    return block, list(passwords.values())


def _own_end(lines: list[_Line], first: int, stop: int) -> int:
    """Where a block without END stops: above any last paragraphs that were added to it."""
    for index in range(stop - 1, first, -1):
        if lines[index].commands or lines[index].rest.strip():
            break
        if not lines[index].typed.strip():
            stop = index
    return stop
