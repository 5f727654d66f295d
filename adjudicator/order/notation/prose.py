"""Telling talk about a square from an order for it, so that talk never uses up a line."""

import re

from adjudicator.order.notation.parser import Act, Lead, Noise, Pointer, Script, parse_aim
from adjudicator.order.notation.remarks import HEDGE

# Ruling 4.5 would read these letter by letter.
_SHORT_WORD = re.compile(r"\b(?:I|a|am|as|be|by|do|he|if|in|is|it|me|my|no|of|or|so|us|we)\b")
_VERB = re.compile(r"\b(?:is|was|are|were|would|could|should|seems?|looks?)\b", re.IGNORECASE)
_SURE_COMMAND = re.compile(
    r"[←-↓^<>©]|(?<![a-zA-Z'])(?:[A-Zv]*[MLRDFCNESWVv][A-Zv]*(?![a-zA-Z'])|[mlrdfneswv]+\d)"
    r"|(?i:(?:move|forward|advance|fire|shoot|range|delay|wait|hold)s? ?\d|turn (?:left|right))"
)
_QUOTED_THEN_WORDS = re.compile(r'[^"]*+" ++[^\W\d_]')


def is_talk_of_piece(before: str, lead: Lead, script: Script) -> bool:
    """ "(5,8) is a good square" and "(5,8) left me exposed" are talk."""
    if not script.items:
        return not script.colon and lead.rank is None
    if before.count('"') == 1 and _QUOTED_THEN_WORDS.match(script.text):
        return True
    opens_well, is_formal = opens_with_command(script), ":" in script.colon
    if opens_well and is_formal:
        return False
    if not opens_well and not is_formal and (not script.colon or lead.rank is None):
        return True
    words, text = _talk(script)
    if not is_formal and _VERB.search(text):
        return True
    # The more a line is shaped as an order, the more talk it takes to make it a remark.
    enough = 1 + bool(script.colon) + (lead.rank is not None)
    return words >= enough and not _SURE_COMMAND.search(text)


def opens_with_command(script: Script) -> bool:
    first = script.items[0] if script.items else None
    if (isinstance(first, Act) and first.letter) or isinstance(first, Pointer):
        return not _SHORT_WORD.match(script.text, first.at)
    return False


def _talk(script: Script) -> tuple[int, str]:
    """How many ordinary words stand before any priority or place, and the text up to there."""
    words, end = 0, len(script.text)
    for item in script.items:
        if isinstance(item, Noise):
            words += item.is_word
        elif not words and not isinstance(item, Act | Pointer):
            end = item.at
            break
    text = script.text[:end]
    return words + len(_SHORT_WORD.findall(text)), text


def is_talk_of_transformation(verb: str, rest: str) -> bool:
    """ "Promote (5,8) next round" is talk. `T` is no English, so it always opens an order."""
    if verb == "t" or not HEDGE.search(rest):
        return False
    aim = parse_aim(rest)
    return aim is None or not aim.pointers
