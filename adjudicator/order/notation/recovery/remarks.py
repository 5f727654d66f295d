"""Remarks that are orders gone wrong. For these there is better advice than the kit's."""

import re
from functools import lru_cache

from adjudicator.core.notices import Fault
from adjudicator.order.notation import faults
from adjudicator.order.notation.recovery.parts import Parts
from adjudicator.order.notation.syntax import Act, Marker, Pointer
from adjudicator.order.notation.vocabulary import commands_follow
from adjudicator.text.spelling import nearest

_OPENS_LIKE_ORDER = re.compile(
    r"[ *•-]*+(?:(?:t|transform(?:ation)?|create|promote|demote|destroy)[^\w+]*+"
    r"(?:[a-z]?[1-9]\d?(?!\d|[ .-]\d{3})|[←-↓^]|x,|(?<=\()[a-z]?[1-9])"
    r"|(?:(?:r|rank ?)?\(?\d++\)?|infantry|cavalry|artillery)"
    r"(?: *+[(\[] *+\w{1,3}(?!\.\d)\W| [\w ,.]{0,12}: *+[mlrdfc←-↓^<>]\d*+(?![a-z]{2})))",
    re.IGNORECASE,
)
_SHAPED_AS_STATEMENT = re.compile(r"\W*+(?:\w+ )?([a-z]{2,9}) (?:with|on) (\S+(?: \S+)?)$", re.I)
_STANCE_OR_SLIP = re.compile(r"\b(?:all?(?:y|ie|ey|i?a?n[cs]e)|war[ers]?\b|peace\b|truce\b)", re.I)
_MAY_OPEN_COMMANDS = re.compile(
    r"[^a-z]|[mlrdfcneswvp]++(?![a-z])|then|and|move|adv|for?w|fwd|turn|left|right|fire|shoot|"
    r"delay|wait|hold|capture|fac|north|south|east|west|prio|first|second|third|last|"
    r"rank|infantry|cavalry|artillery",
    re.IGNORECASE,
)
_NAME_ALONE = re.compile(r"[ *•-]*+(?:and ++)?", re.IGNORECASE)


def fault_of(remark: str, parts: Parts, *, follows_sequence: bool, follows: str) -> Fault | None:
    """`follows` is the text before the remark, from the start of the line above."""
    if _is_stray_name(remark, parts, follows):
        return faults.NEGATED
    return _fault_alone(remark, parts, follows_sequence)


@lru_cache(256)
def _fault_alone(remark: str, parts: Parts, follows_sequence: bool) -> Fault | None:
    if square := parts.square(remark):
        return faults.UNREADABLE_LINE if commands_follow(remark[square.end :]) else None
    if _OPENS_LIKE_ORDER.match(remark) or _is_only_commands(remark, parts, follows_sequence):
        return faults.NO_SQUARE
    return faults.NEGATED if _is_about_stance(remark, parts) else None


def _is_only_commands(remark: str, parts: Parts, follows_sequence: bool) -> bool:
    """Below a piece's order, a priority or a place will do. "Right, then" and "Ed" are chat."""
    text = remark.lstrip(" *•-")
    if not _MAY_OPEN_COMMANDS.match(text) or (len(text) == 1 and parts.roster.begins_a_name(text)):
        return False
    items = parts.script(f" {text}").items
    acts = [each for each in items if isinstance(each, Act | Pointer)]
    if not items or len(items) > len(acts) + sum(isinstance(each, Marker) for each in items):
        return False
    if any(isinstance(each, Act) and not each.letter for each in acts):
        return False
    is_sure = re.search(
        r"\d|[←-↓^<]|^[MLRDFC, ]+$|(?i:^left|move |forward|fire|turn |capture)", text
    )
    is_worded = all(len(each.text) > 1 for each in acts)
    return bool(acts and is_sure) or (follows_sequence and is_worded and "," not in text)


def _is_stray_name(remark: str, parts: Parts, follows: str) -> bool:
    """As in "Ally with Bob; Carol". The writer's own is a signature."""
    bullet = _NAME_ALONE.match(remark)
    name = parts.roster.full_name_at(remark, bullet.end() if bullet else 0)
    is_alone = name and name.end == len(remark) and name.player != parts.writer
    return bool(is_alone and parts.stance(follows))


def _is_about_stance(remark: str, parts: Parts) -> bool:
    """A word of war or alliance, or a slip of one, with another player's name."""
    roster = parts.roster
    shaped = _SHAPED_AS_STATEMENT.match(remark)
    if (
        shaped
        and roster.match(shaped[2]).players
        and nearest(shaped[1], ("ally", "alliance", "war"))
    ):
        return True
    # A player may be called Ally.
    stance = _STANCE_OR_SLIP.search(remark) and _STANCE_OR_SLIP.search(roster.masked(remark))
    if not stance:
        return False
    remark = remark[: stance.start()] + remark[stance.end() :]  # one word is not also the name
    linked = re.findall(r"(?i)\b(?:with|on|to):? (\w+)", remark)
    named = [each.player for each in roster.mentions(remark)]
    named += [
        player
        for word in re.findall(r"\w+", remark)
        if roster.has_word(word) or word in linked
        for player in roster.match(word).players
    ]
    return bool(linked and named) or any(player != parts.writer for player in named)
