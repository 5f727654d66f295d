"""Telling plain prose from text that was probably meant as an order, so none is lost in silence."""

import re

from adjudicator.order import faults
from adjudicator.order.faults import Finding
from adjudicator.order.notation.parser import Item, Noise, landmark
from adjudicator.spelling import nearest

_COMMAND_WORDS = (
    "move forward advance left right turn fire shoot range delay wait hold capture "
    "north east south west face priority first second last"
)
_COMMANDS = (
    r"(?<!\w)(?:[NESWVneswv]?[MLRDFmlrdf]{0,9}[MFmf]\d{1,2}(?:[MLRDFmlrdf]\d?){0,9}"
    r"|(?i:(?:move|forward|advance|fire|shoot) \d|turn (?:left|right)))(?!\w)"
)
_HAS_COMMANDS = re.compile(_COMMANDS)
_COMMANDS_NEXT = re.compile(rf"[ :=-]*+(?:{_COMMANDS}|[←-↓^<>]|[MLRDFCNESW]++(?!\w))")
_ONLY_COMMANDS = re.compile(
    r"[ ,*-]*+(?:(?:[MLRDFC←-↓^<]|[mlrdf](?=\d)"
    r"|(?i:move|forward|fire|turn|left|right|capture|then))[\d ,>]*+)++"
)
_OPENS_LIKE_ORDER = re.compile(
    r"[ *•-]*+(?:(?:t|transform(?:ation)?|create|promote|demote|destroy)\W*+(?:[a-z]?\d|[←-↓^]|x,)"
    r"|(?:(?:r|rank ?)?\(?\d++\)?|infantry|cavalry|artillery)"
    r"(?: *+[(\[] *+\w{1,3}\W| [\w ,.]{0,12}: *+[mlrdfc←-↓^<>]\d*+(?![a-z]{2})))",
    re.IGNORECASE,
)
_CHANGES_TRANSFORMATION = re.compile(
    r"[\d←-↓^<>?]|north|south|east|west|\b(?:up|down|left|right|twice|again|if|not|unless)\b",
    re.IGNORECASE,
)
_RANK_MENTION = re.compile(r"rank \d+", re.IGNORECASE)
_WAYS = "north|south|east|west|up|down"

TWO_LETTER_WORD = re.compile(r"(?:we|so|no|me|my|do)\b")  # which would pass for commands
STANCE_OR_SLIP = re.compile(r"\b(?:all?(?:y|ie|ey|i?a?n[cs]e)|war[er]?\b|peace\b|truce\b)", re.I)

# Each group's name picks a fix in the notice's wording.
ONE_IN_ENGLISH = re.compile(
    rf"(?P<sideways>(?:move|advance) +(?:left|right|(?:\d+ +(?:squares? +)?)?(?:{_WAYS})))"
    rf"|(?P<aimed>(?:fire|shoot) +(?:\d+ +)?(?:left|right|{_WAYS}))|(?P<held>hold +fire)",
    re.IGNORECASE,
)


def doubt_about(remark: str, size: int) -> Finding | None:
    """The notice that a remark earns if it has coordinates or commands."""
    for square in landmark("SQUARE").finditer(remark):
        if square[0][0] in "([{" or all(int(n) <= size for n in re.findall(r"\d+", square[0])):
            is_order = _COMMANDS_NEXT.match(remark, square.end())
            return Finding(faults.UNREADABLE_LINE if is_order else faults.REMARK, 0)
    is_initial = len(remark.strip(" -")) == 1 and not remark.startswith(" ")  # as a signature
    if (_ONLY_COMMANDS.fullmatch(remark) and not is_initial) or _OPENS_LIKE_ORDER.match(remark):
        return Finding(faults.NO_SQUARE, 0)
    return Finding(faults.REMARK, 0) if _HAS_COMMANDS.search(remark) else None


def hides_commands(remark: tuple[Item, ...], text: str) -> bool:
    """Whether the remark after a priority or place seems to go on giving orders."""
    words = text[remark[0].at :]
    only_commands = not any(isinstance(item, Noise) for item in remark)
    return bool(
        (only_commands and len(remark[0].text) > 2)
        or _HAS_COMMANDS.search(words)
        or landmark("SQUARE").search(words)
        or landmark("STANCE").search(words)
    )


def changes_transformation(remark: str) -> bool:
    """Whether the remark after a transformation seems to qualify it, or to give another order."""
    words = _RANK_MENTION.sub("", remark)
    return bool(_CHANGES_TRANSFORMATION.search(words) or landmark("STANCE").search(words))


def command_word_like(word: str) -> str | None:
    meant = nearest(word, _COMMAND_WORDS.split())
    return None if meant == word.lower() else meant
