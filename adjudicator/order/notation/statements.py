"""Reading a statement and its list of names out of prose."""

import re
from typing import Literal

from msgspec import Struct

from adjudicator.order import faults
from adjudicator.order.notation.addressees import Addressee, Roster
from adjudicator.order.notation.parser import landmark, parse_lead, parse_statement

_GAP = re.compile(r"(?:[ ,&+/*_`\"'@]|(?:and|also|both|with|player)\b)*+", re.IGNORECASE)
_COURTESY = re.compile(
    r"(?:please|thanks|thank you|now|too|again|as well|as agreed|of course|sorry|"
    r"none|nobody|no[ -]one|n/a|this (?:round|turn|time))\b|[^\w\s.!?]++|[DP]\b(?<=:.)",
    re.IGNORECASE,
)
_SHORTHAND = re.compile(r"(?:(?! (?:and|please|now|too|this)\b)[^,&+/.!?*_`\"()])++", re.IGNORECASE)
_HEDGE = re.compile(
    r"\b(?:no|not|never|nor|or|if|unless|until|when|except|maybe|perhaps|later|next|would|"
    r"is|was|cancel\w*)\b|n't|\?",
    re.IGNORECASE,
)
SENTENCE_END = re.compile(r"[.!?]++(?: |$)")
_LOOK_AHEAD = 80  # characters: more than any order needs to show what it is


class Declaration(Struct, frozen=True):
    """A statement that ends at `end`, where another order or sentence may follow."""

    stance: Literal["ally", "war"]
    addressees: list[Addressee]
    end: int


def declaration_at(text: str, start: int, roster: Roster) -> Declaration | None:
    """None for anything but a plain statement: a hedged, negated or asked one is a remark."""
    opening = parse_statement(text[start:])
    if opening is None or opening.names_at is None:
        return None
    addressees, end = _names(text, start + opening.names_at, roster)
    unknown = [each for each in addressees if each.player is None]
    if text.startswith("?", end) or text.startswith("!?", end):
        return None
    if any(_HEDGE.search(text, each.at, each.end) for each in unknown):
        return None
    if not addressees or not (opening.is_linked or _is_name(addressees[0])):
        return None
    return Declaration(opening.stance, addressees, end)


def _is_name(addressee: Addressee) -> bool:
    """ "War Bbo" is a slip, and "War stories" is prose."""
    doubt = addressee.doubt
    return doubt is None or doubt.fault is not faults.UNKNOWN_PLAYER or "meant" in doubt.details


def _names(text: str, at: int, roster: Roster) -> tuple[list[Addressee], int]:
    names: list[Addressee] = []
    while True:
        name = roster.full_name_at(text, at)
        gap = _GAP.match(text, at)
        if not name and gap and gap.end() > at:
            at = gap.end()
        elif at == len(text) or text[at] in ".!?" or (names and _starts_order(text, at, name)):
            return names, at
        elif name:
            names.append(name)
            at = name.end
        elif courtesy := _COURTESY.match(text, at):
            at = courtesy.end()
        elif words := _SHORTHAND.match(text, at):
            end = at + len(words[0].rstrip())
            if names and _runs_on(text, names[-1].end, at, end, roster):
                return [], end
            names.append(roster.shorthand(text, at, end))
            at = words.end()
        else:
            at += 1


def _runs_on(text: str, after_name: int, at: int, end: int, roster: Roster) -> bool:
    """Whether the sentence goes on past a name, as in "War with Bob seems unwise"."""
    joined = not text[after_name:at].strip(" '")
    return joined and roster.shorthand(text, at, end).player is None


def _starts_order(text: str, at: int, name: Addressee | None) -> bool:
    ahead = text[at : at + _LOOK_AHEAD]
    square = landmark("SQUARE").search(ahead)
    if square and parse_lead(ahead[: square.start()]):
        return True
    opening = parse_statement(ahead) if landmark("STANCE").search(ahead) else None
    return bool(opening and (opening.is_linked or not name))
