"""Building the parsers of the grammars in grammar/."""

import re
from typing import Any

from lark import Lark, Transformer

from adjudicator import resources


def parser(name: str, starts: list[str], transformer: Transformer[Any, Any]) -> Lark:
    """A LALR parser that ignores letter case and builds its values as it goes."""
    return Lark(
        resources.grammar(name),
        parser="lalr",
        start=starts,
        transformer=transformer,
        g_regex_flags=re.IGNORECASE,
    )


def terminal(grammar: Lark, name: str) -> re.Pattern[str]:
    """One of a grammar's terminals, to search a line for it."""
    return re.compile(grammar.get_terminal(name).pattern.to_regexp(), re.IGNORECASE)
