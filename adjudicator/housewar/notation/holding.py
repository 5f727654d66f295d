"""Lines that tell fleets to stay. The game has no such order, but a MOVE does the same."""

import re

from msgspec import Struct

from adjudicator.housewar.notation.parser import Word, fleets_in, landmark

_VERB = r"(?:hold|stay|remain|keep|wait|defend|guard|halt|stop|(?:don't|do not) move)s?\b"
_FLEETS = r"(?:(?:all|my|the(?= fleet)|fleets?|and|\d{1,9}+)\b|[ ,&:-])*+"
_HOLDING = re.compile(
    rf"(?P<before>{_FLEETS})(?P<verb>{_VERB})(?P<after>{_FLEETS})"
    r"(?P<still>(?:put|still|(?:in )?(?:positions?|place)|where (?:they|you) are)\b *+)?"
    r"(?:(?:(?:at|in|on) ++)?(?P<sector>[a-e][1-5]|(?:the )?capital)\b)?[ .!]*+",
    re.IGNORECASE,
)
_ABOUT_FLEETS = re.compile(r"\d|\b(?:all|fleets?)\b", re.IGNORECASE)
_PLACE = re.compile(r"\b(?:[a-e][1-5]|fleets?|capital|turn)\b", re.IGNORECASE)
_NEEDS_PLACE = re.compile("defend|guard|stop|wait", re.IGNORECASE)  # "Guard 5" may mean another
_ALL = re.compile(r"\ball\b", re.IGNORECASE)
MENTION = re.compile(rf"\b{_VERB}.{{0,20}}\b[a-e][1-5]\b|\bfleets?\b.{{0,20}}\b{_VERB}", re.I)


class Holding(Struct, frozen=True):
    at: int
    fleets: tuple[Word, ...]
    sector: str | None
    turn: int | None
    is_bare: bool  # nothing else in it may change its meaning


def holding_in(text: str, start: int) -> Holding | None:
    """None for prose such as "Stay safe" or "Wait 2 days"."""
    head = landmark("HEAD").match(text)
    at = head.end() if head else 0
    if not (found := _HOLDING.match(text, at)):
        return None
    named, rest = f"{found['before']} {found['after']}", text[found.end() :]
    verb, has_fleets = found["verb"], bool(_ABOUT_FLEETS.search(named))
    if rest:
        is_meant = found["sector"] or _PLACE.search(named) or (has_fleets and verb.isupper())
        is_meant = is_meant or (has_fleets and (rest[0] in "([" or _PLACE.search(rest)))
    else:
        is_meant = has_fleets or found["sector"] or found["still"]
        is_meant = is_meant or verb.lower() in ("hold", "stay")
    if not is_meant:
        return None
    fleets = fleets_in(named) or ([Word("ALL", 0, "ALL")] if _ALL.search(named) else [])
    timed = landmark("TURN").search(text, 0, at)
    turn = Word("TURN", 0, timed[0]).numbers[0] if timed else None
    is_bare = not rest and bool(found["sector"] or not _NEEDS_PLACE.match(verb))
    return Holding(start + at, tuple(fleets), found["sector"], turn, is_bare)
