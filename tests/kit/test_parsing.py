import random
import re

import pytest
from lark import Lark, Transformer, UnexpectedInput

from adjudicator.base import resources
from adjudicator.craft.notation import parser as craft
from adjudicator.housewar.notation import parser as housewar
from adjudicator.judge import commands
from adjudicator.kit import parsing
from adjudicator.order.notation import parser as order
from tests.grammars import sentences

PARSERS = [
    ("order", order.grammar),
    ("order", lambda: order._recovery(parsing.NEWEST)),
    ("housewar", housewar.grammar),
    ("housewar", lambda: housewar._recovery(parsing.NEWEST)),
    ("craft", craft.grammar),
    ("craft", lambda: craft.grammar(of_parts=True)),
    ("commands", commands.grammar),
]


def outcome(parser, line, start):
    try:
        tree = parser.parse(line, start)
    except UnexpectedInput as error:
        return parsing.failed_at(error, line)
    tokens = tree.scan_values(bool) if hasattr(tree, "children") else [tree]
    return tree, [each.start_pos for each in tokens]


def spliced(lines, chance):
    one, other = chance.choice(lines), chance.choice(lines)
    return one[: chance.randint(0, len(one))] + other[chance.randint(0, len(other)) :]


@pytest.mark.parametrize(("name", "in_use"), PARSERS)
def test_every_line_is_read_as_by_larks_own_lexer(name, in_use):
    starts, chance = in_use().lark.options.start, random.Random(1)
    ours = parsing.Grammar(name, starts, Transformer())
    path = str(resources.folder("grammar") / f"{name}.lark")
    own = Lark.open(path, parser="lalr", start=starts, g_regex_flags=re.IGNORECASE)
    drawn = [sentences(ours, start, 400 // len(starts)) for start in starts]
    lines = [line for each in drawn for line in each]
    lines += [spliced(lines, chance) for _ in range(400)]
    read = 0
    for start in starts:
        for line in lines:
            expected = outcome(own, line, start)
            assert outcome(ours, line, start) == expected, (start, line)
            read += not isinstance(expected, int)
    assert 100 < read < len(starts) * len(lines) - 100


def test_only_short_parts_are_remembered():
    parsed = []
    parse = parsing.remembering(parsed.append)
    short, long = "M" * parsing.SHORT, "M" * (parsing.SHORT + 1)
    for text in (short, long, short, long):
        parse(text)
    assert parsed == [short, long, long]


def test_an_earlier_version_lacks_the_lines_that_came_since():
    grammar = 'MOVE: "move"\n    | "fwd"  // since 2\n'
    assert parsing.as_of(grammar, 1) == 'MOVE: "move"\n'
    assert parsing.as_of(grammar, 2) == grammar
