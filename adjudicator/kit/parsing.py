"""Building the parsers of the grammars in grammar/."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache, partial, wraps
from typing import Any, TypeVar

import lark
from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken
from lark.common import LexerConf
from lark.lexer import Lexer, TerminalDef

from adjudicator.base import patterns, resources

T = TypeVar("T")

# Together these bound the memory that a long batch, or a judge that runs for months, keeps.
REMEMBERED = 4096  # parts of each kind
SHORT = 48  # characters: longer parts seldom come again

NEWEST = 999  # later than any rules version
_SINCE = re.compile(r"^.*// since (\d+)\n", re.MULTILINE)
_RECOVERY = "// ---- Recovery"  # the heading of what no correct line needs


class _Terminal:
    def __init__(self, defined: TerminalDef) -> None:
        self.name, self._source = defined.name, defined.pattern.to_regexp()

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return patterns.compiled(self._source, re.IGNORECASE)


def _precedence(terminal: TerminalDef) -> tuple[int, int, int, str]:
    """As Lark's grammar reference gives it."""
    pattern = terminal.pattern
    return -terminal.priority, -pattern.max_width, -len(pattern.value), terminal.name


class _NoLexer(Lexer):
    def __init__(self, options: LexerConf) -> None:
        sorted(options.terminals, key=_precedence)  # so that their widths are saved with it

    def lex(self, *_: Any) -> Iterator[Token]:
        raise TypeError("the tokens come from Grammar.parse")


def _built(name: str, source: str, starts: list[str], values: Transformer[Any, Any]) -> Lark:
    """Lark's own `cache=` has no checksum, and a damaged parser may misread in silence."""
    pickled = lark.__version__, type(values), _NoLexer
    made_from = f"{pickled} {starts} {source} {resources.grammar('sheet')}"
    path = str(resources.folder("grammar") / f"{name}.lark")  # for `%import .sheet`
    build = partial(
        Lark,
        source,
        parser="lalr",
        lexer=_NoLexer,
        start=starts,
        transformer=values,
        source_path=path,
    )
    return resources.kept_as_file(name, made_from, build, Lark.save, Lark.load)


class Grammar:
    """A LALR parser that ignores letter case and builds its values as it goes.

    It is fed the tokens that Lark's contextual lexer would find. That lexer compiles a terminal
    again for each state of the parser, which would take a third of a cold start. Unlike it, this
    never takes a pattern's match for a keyword of the same priority: no state may expect both.
    """

    def __init__(
        self, name: str, starts: list[str], values: Transformer[Any, Any], version: int = NEWEST
    ) -> None:
        source = as_of(resources.grammar(name), version)
        if starts == ["line"]:
            source = source.partition(_RECOVERY)[0]
        self.lark = _built(name, source, starts, values)
        ranked = sorted(self.lark.terminals, key=_precedence)
        self.terminals = {each.name: _Terminal(each) for each in ranked}
        self._ignored = self.lark.lexer_conf.ignore
        self._expected = cache(self._among)

    def parse(self, text: str, start: str) -> Any:
        """Raises UnexpectedToken."""
        parser = self.lark.parse_interactive(start=start)
        for token in self._tokens(text, parser.choices):
            parser.feed_token(token)
        return parser.feed_token(Token("$END", ""))

    def first_token(self, text: str, start: str) -> Token:
        return next(self._tokens(text, self.lark.parse_interactive(start=start).choices))

    def _tokens(self, text: str, choices: Callable[[], Iterable[str]]) -> Iterator[Token]:
        at = 0
        while at < len(text):
            for terminal in self._expected(*choices()):
                if found := terminal.pattern.match(text, at):
                    break
            else:
                yield Token("UNREADABLE", text[at], at)  # which the parser refuses
                return
            if terminal.name not in self._ignored:
                yield Token(terminal.name, found[0], at)
            at = found.end()

    def _among(self, *names: str) -> list[_Terminal]:
        wanted = {*names, *self._ignored}
        return [each for name, each in self.terminals.items() if name in wanted]


def as_of(grammar: str, version: int) -> str:
    """Without the lines that `// since N` gives to later rules versions."""
    return _SINCE.sub(lambda line: line[0] if version >= int(line[1]) else "", grammar)


def failed_at(error: UnexpectedInput, text: str) -> int:
    """The offset at which reading failed, which is the text's end if it only stops too soon."""
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return len(text.rstrip())
    return error.pos_in_stream or 0


def remembering(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Parses each short text only once."""
    cached = lru_cache(REMEMBERED)(parse)

    @wraps(parse)
    def parse_once(text: str) -> T:
        return cached(text) if len(text) <= SHORT else parse(text)

    return parse_once
