"""Building the parsers of the grammars in grammar/."""

import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from lark import Lark, Transformer

from adjudicator import resources

T = TypeVar("T")

# Together these bound the memory that a long batch, or a judge that runs for months, keeps.
REMEMBERED = 4096  # parts of each kind
SHORT = 48  # characters: longer parts seldom come again


def parser(name: str, starts: list[str], transformer: Transformer[Any, Any]) -> Lark:
    """A LALR parser that ignores letter case and builds its values as it goes."""
    return Lark(
        resources.grammar(name),
        parser="lalr",
        start=starts,
        transformer=transformer,
        g_regex_flags=re.IGNORECASE,
    )


def remembering(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Parses each short text only once."""
    cached = lru_cache(REMEMBERED)(parse)

    @wraps(parse)
    def parse_once(text: str) -> T:
        return cached(text) if len(text) <= SHORT else parse(text)

    return parse_once


def terminal(grammar: Lark, name: str) -> re.Pattern[str]:
    """One of a grammar's terminals, to search a line for it."""
    return re.compile(grammar.get_terminal(name).pattern.to_regexp(), re.IGNORECASE)
