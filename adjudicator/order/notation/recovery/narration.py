"""Whether a line of a report would give an order. Most show at a glance that they only narrate."""

import re

from adjudicator.kit.names import Roster
from adjudicator.order.notation.parser import MAY_HAVE_STANCE, grammar, parse_line
from adjudicator.order.notation.recovery import prose
from adjudicator.order.notation.syntax import Addressed, Declaration, Saying

_STANCE = re.compile(rf"(?i)(?<![a-z])(?:{MAY_HAVE_STANCE})")
_RANK = re.compile(r"(?i)\d|(?<![a-z])(?:rank|infantry|cavalry|artillery)")
# No command is such a word, nor is anything that an order has before its square.
_PAST = re.compile(r" (?:[a-z]{2,}ed|was|had|took|stood|shot|never)(?= |$)")
_NO_COMMAND = re.compile(rf"(?:,| and)*+{_PAST.pattern}|(?: \(\d++[,.]\d++\))++\.?$")


def has_order(line: str, roster: Roster) -> bool:
    """On anybody's sheet."""
    return not only_narrates(line, roster) and is_read_as_order(line, roster)


def is_read_as_order(line: str, roster: Roster) -> bool:
    from adjudicator.order.notation.recovery.clauses import clauses  # slow to import
    from adjudicator.order.notation.recovery.parts import Parts

    found = parse_line(line) or clauses(line, Parts(roster, prose.ANYBODY))
    return any(isinstance(each, Addressed | Saying | Declaration) for each in found)


def only_narrates(line: str, roster: Roster) -> bool:
    """False if in doubt. Without a semicolon or a stance, only the first square has an order."""
    terminals = grammar().terminals
    if ";" in line:
        return False
    if not (square := terminals["SQUARE"].pattern.search(line)):
        return not _STANCE.search(line.replace(" no alliance ", " "))
    if _STANCE.search(line):
        return False
    before, after = line[: square.start()], line[square.end() :]
    if _PAST.search(before) and not prose.only_introduces(before, roster, prose.ANYBODY):
        return True  # "Bob's rank 2 moved from (5,7)"
    return not terminals["TRANSFORM"].pattern.search(before) and bool(
        _NO_COMMAND.match(after)  # "Bob's rank 2 at (5,7) turned"
        or (after == "." and prose.CITATION.match(line, square.start()))  # "range 1 (5.4)."
        or not (after or _RANK.search(before))  # "B = Bob, home (11,6)"
    )
