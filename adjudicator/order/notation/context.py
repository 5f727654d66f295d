"""What the text before a clause says about it. Mail programs break lines wherever they like."""

import re

from adjudicator.order.notation.parser import Act, Marker, Pointer, landmark, parse_sequence
from adjudicator.order.notation.remarks import HEDGE

_LAST_SENTENCE = re.compile(r"[^.!?:;]*+$")
_DANGLING = re.compile(r"\b(?:I|we|will|shall|would|to|not|never|then|declare|an?)$|[,']", re.I)
_WRAPPED = 50  # a line this long may have been broken by a mail program
_RANGE = re.compile(r"\brange\b", re.IGNORECASE)


def is_hedged_before(text: str, at: int) -> bool:
    """As the order is in "If he attacks me; war with Bob"."""
    semicolon = text.rfind(";", 0, at)
    return semicolon > 0 and _hedges(text[max(semicolon - 200, 0) : semicolon])


def is_hedged_above(above: str, text: str) -> bool:
    """As "war on Bob." is, below "I will not declare"."""
    above = above.strip()
    is_broken = len(above) >= _WRAPPED or _DANGLING.search(above[-8:])
    return bool(text.lstrip()[:1].islower() and is_broken and _hedges(above[-200:]))


def _hedges(text: str) -> bool:
    """Whether it ends in the middle of a sentence of prose with an "if" or a "not" in it."""
    if landmark("COMMENT").search(text):
        return False
    sentence = _LAST_SENTENCE.search(text)
    is_order = landmark("SQUARE").search(text.rpartition(";")[2])
    return bool(sentence and HEDGE.search(sentence[0]) and not is_order)


def could_continue_sequence(text: str) -> bool:
    """Whether a line under a piece's order is nothing but words and numbers of a sequence."""
    items = parse_sequence(f" {_RANGE.sub('', text).rstrip(' .!')}").items
    return bool(items) and all(
        isinstance(item, Marker) or (isinstance(item, Act | Pointer) and len(item.text) > 1)
        for item in items
    )
