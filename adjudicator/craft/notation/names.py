"""Looking up the pieces, groups and places that a line names, in the player's own view."""

import re
from collections.abc import Sequence

from adjudicator.core.notices import VoidError, clipped
from adjudicator.craft.model.actions import Place, spelt
from adjudicator.craft.model.catalogue import KINDS, plural
from adjudicator.craft.model.orders import Who, listed
from adjudicator.craft.model.pieces import kind_and_number, kind_of
from adjudicator.craft.model.squares import BIT
from adjudicator.craft.notation import faults
from adjudicator.craft.notation.parser import LONGEST_NAME, can_name_a_group
from adjudicator.craft.notation.sheet import CraftSheetReader
from adjudicator.craft.notation.syntax import Entry, Head, one_by_one
from adjudicator.text.spelling import nearest

MOST_GROUPS = 50
FURTHEST_NUMBER = 100  # beyond the last that a kind was given

_OWNS = re.compile(r"'s +", re.IGNORECASE)


def check_group_name(sheet: CraftSheetReader, name: str, at: int) -> None:
    if not can_name_a_group(name):
        raise VoidError(faults.BAD_GROUP_NAME, at, name=clipped(name), longest=LONGEST_NAME)
    known = sheet.nation.groups.keys() | sheet.nation.rallies.keys()
    if name not in known and len(known) >= MOST_GROUPS:
        raise VoidError(faults.TOO_MANY_GROUPS, at, most=MOST_GROUPS)


def is_known(sheet: CraftSheetReader, who: Who) -> bool:
    """Whether a word is certainly the game's, as opposed to the start of a remark."""
    if who.sort != "group" or who.name in sheet.nation.groups:
        return True
    sheet.work((len(sheet.queues.own) + len(sheet.nation.awaited)) // 3)
    return is_awaited(sheet, who.name)


def is_ours(sheet: CraftSheetReader, head: Head) -> bool:
    return head.is_rally or all(is_known(sheet, each.who) for each in head.entries)


def with_letters(sheet: CraftSheetReader, text: str) -> str:
    """With "b.king" for "Bob's king", padded so that no column changes."""
    for name in sheet.roster.mentions(text) if "'" in text else ():
        owns = _OWNS.match(text, name.end)
        if owns and sheet.parser.opening(text[owns.end() :]) == "PIECE":
            letter = f"{sheet.position.letter_of(name.player)}.".rjust(owns.end() - name.at)
            text = text[: name.at] + letter + text[owns.end() :]
    return text


def is_awaited(sheet: CraftSheetReader, group: str) -> bool:
    """Whether some order recruits into it."""
    in_training = (piece.job.group for piece in sheet.queues.own.values() if piece.job)
    ordered = (getattr(each.action, "group", "") for _, each in sheet.all_queued())
    return group in in_training or group in ordered


def meant_by(sheet: CraftSheetReader, word: str) -> str | None:
    if word in ("all", "everyone", "everybody"):
        return None
    known = [*sheet.queues.own, *sheet.nation.groups, *map(plural, KINDS)]
    stem, figures = word.rstrip("0123456789"), word[len(word.rstrip("0123456789")) :]
    kind = nearest(stem, KINDS.keys() - {"king"}) if figures else None
    return f"{kind}{figures}" if kind else nearest(word, known)


def who_of(sheet: CraftSheetReader, entries: Sequence[Entry], start: int) -> tuple[Who, ...]:
    """Pieces that are gone are left out with a notice, unless nobody else is named."""
    named = {}
    for entry in one_by_one(entries):
        sheet.work(1)
        named[_own(sheet, entry, start + entry.at)] = start + entry.at
    gone = [who for who in named if who.sort == "piece" and not sheet.queues.labels([who])]
    who = tuple(each for each in named if each not in gone)
    if not who:
        raise VoidError(faults.GONE, named[gone[0]], name=clipped(listed(tuple(gone)), 40))
    labels = sheet.queues.labels(who)
    sheet.work(len(labels) * len(who) // 20)
    if not labels:
        rally = {"rally": who[0]} if who[0].sort in ("kind", "group") else {}
        raise VoidError(faults.NOBODY, named[who[0]], name=clipped(listed(who), 40), **rally)
    if gone:
        sheet.note(faults.SOME_GONE, named[gone[0]], name=clipped(listed(tuple(gone)), 40))
    return who


def _own(sheet: CraftSheetReader, entry: Entry, at: int) -> Who:
    who = entry.who
    if who.sort == "group" and not is_known(sheet, who):
        meant = meant_by(sheet, who.name)
        hint = {"meant": meant} if meant else {}
        raise VoidError(faults.UNKNOWN_NAME, at, name=clipped(who.name), **hint)
    if who.sort in ("kind", "group"):
        return who
    label = who.name.removeprefix(f"{sheet.letter}.")
    if "." in label:
        raise VoidError(faults.FOREIGN, at, name=label, letter=sheet.letter)
    if who.sort != "piece" and kind_of(label) != "ship":
        raise VoidError(faults.NO_CREW, at, name=label)
    _check_number(sheet, label, at)
    return Who(who.sort, label)


def _check_number(sheet: CraftSheetReader, label: str, at: int) -> None:
    kind, number = kind_and_number(label)
    last = sheet.nation.numbers.get(kind, 0)
    if not 1 <= number <= last + FURTHEST_NUMBER:
        raise VoidError(faults.FAR_FUTURE, at, name=label, next=f"{kind}{last + 1}")


def place_of(sheet: CraftSheetReader, place: Place, at: int) -> Place:
    """A foreign piece out of sight earns the same notice whether or not it exists."""
    if not isinstance(place, str):
        if place not in BIT:
            raise VoidError(faults.OFF_MAP, at, place=spelt(place))
        return place
    name = place.removeprefix(f"{sheet.letter}.")
    if "." in name:
        if name not in sheet.position.pieces and name not in sheet.nation.remembered:
            raise VoidError(faults.NOT_IN_SIGHT, at, name=name)
        return name
    _check_number(sheet, name, at)
    if not sheet.queues.labels([Who("piece", name)]):
        raise VoidError(faults.GONE, at, name=name)
    return name
