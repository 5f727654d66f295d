"""Compiling regular expressions once, and not in every process.

Python has no public way to keep one: a pickled pattern is compiled again. So this keeps what `re`
hands to its engine, and falls back on `re.compile` if a Python does that otherwise.
"""

import marshal
import re
from contextlib import suppress
from functools import cache
from importlib import import_module

from adjudicator.base import resources

_LONG = 16  # characters. A shorter one is compiled as soon as a file is read


@cache
def compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    if len(pattern) >= _LONG:
        with suppress(Exception):
            source = f"{flags} {pattern}"
            code = resources.kept("pattern", source, lambda: code_of(pattern, int(flags)))
            return from_code(pattern, code)
    return re.compile(pattern, flags)


def code_of(pattern: str, flags: int) -> bytes:
    tree = import_module("re._parser").parse(pattern, flags)
    code = [int(each) for each in import_module("re._compiler")._code(tree, flags)]
    state = tree.state
    names = {number: name for name, number in state.groupdict.items()}
    by_number = tuple(map(names.get, range(state.groups)))
    return marshal.dumps((flags | state.flags, code, state.groups - 1, state.groupdict, by_number))


def from_code(pattern: str, code: bytes) -> re.Pattern[str]:
    made: re.Pattern[str] = import_module("_sre").compile(pattern, *marshal.loads(code))
    return made
