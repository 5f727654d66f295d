"""Lines drawn at random from a grammar's own rules and terminals."""

import random
import re
from re import _parser as regexes

from lark import UnexpectedInput

_SAMPLES = "abcdefghijklmnopqrstuvwxyz0123456789 ,.:-!"
_DEEP = 6  # rules, past which each takes its shortest way


def sentences(grammar, start, count, *, seed=0, terminals=None):
    """Up to `count` distinct lines of the language, each of which the grammar parses.

    `terminals` gives texts to choose from for those, such as names, that should not be random.
    Blanks stand between tokens or not, by chance. As lookarounds are not followed, a draft may
    be no sentence and is drawn again; fewer than `count` lines come if hardly any draft is one.
    """
    rules = {}
    for rule in grammar.lark.rules:
        rules.setdefault(rule.origin.name, []).append(rule.expansion)
    patterns = {
        name: regexes.parse(each.pattern.pattern) for name, each in grammar.terminals.items()
    }
    chance, given = random.Random(seed), terminals or {}

    def tokens(name, depth):
        if name in given:
            return [chance.choice(given[name])]
        if name in patterns:
            return [_text(patterns[name], chance)]
        ways = rules[name]
        way = min(ways, key=len) if depth > _DEEP else chance.choice(ways)
        return [text for symbol in way for text in tokens(symbol.name, depth + 1)]

    found = {}
    for _ in range(20 * count):
        line = "".join(f"{text}{' ' * (chance.random() < 0.9)}" for text in tokens(start, 0))
        if line.strip() and _parses(grammar, line.strip(), start):
            found[line.strip()] = None
        if len(found) == count:
            break
    return list(found)


def _parses(grammar, line, start):
    try:
        grammar.parse(line, start)
    except UnexpectedInput:
        return False
    return True


def _text(pattern, chance):
    return "".join(_piece(str(kind), value, chance) for kind, value in pattern)


def _piece(kind, value, chance):
    if kind == "LITERAL":
        return chr(value)
    if kind in ("ANY", "NOT_LITERAL"):
        return chance.choice("abcde")
    if kind == "IN":
        return _one_of(value, chance)
    if kind == "BRANCH":
        return _text(chance.choice(value[1]), chance)
    if kind.endswith("REPEAT"):
        least, most, inner = value
        times = chance.choice([least, least, min(most, least + 1)])
        return "".join(_text(inner, chance) for _ in range(times))
    if kind in ("SUBPATTERN", "ATOMIC_GROUP"):
        return _text(value[-1] if kind == "SUBPATTERN" else value, chance)
    return ""  # an anchor or a lookaround


def _one_of(members, chance):
    parts = [_member(str(kind), value) for kind, value in members]
    fits = re.compile(f"[{''.join(parts)}]").match
    named = [chr(value) for kind, value in members if str(kind) == "LITERAL"]
    named += [chr(value[0]) for kind, value in members if str(kind) == "RANGE"]
    return chance.choice([char for char in [*named, *_SAMPLES] if fits(char)] or ["é"])


def _member(kind, value):
    if kind == "CATEGORY":
        letter = str(value).rpartition("_")[2][0]
        return f"\\{letter if '_NOT_' in str(value) else letter.lower()}"
    if kind == "RANGE":
        return f"\\U{value[0]:08x}-\\U{value[1]:08x}"
    return "^" if kind == "NEGATE" else f"\\U{value:08x}"
