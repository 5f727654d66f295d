"""Which fleets a MOVE or a HOLD means, and where it sends them."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from adjudicator.core.notices import Finding, VoidError, clipped
from adjudicator.housewar.model import orders
from adjudicator.housewar.notation import faults, lookups
from adjudicator.housewar.notation.lookups import listed
from adjudicator.housewar.notation.parser import Clause, Word
from adjudicator.housewar.notation.sheet import HousewarSheetReader

_FLEETS = re.compile(r"\d+(?: *- *\d+)?")
_COUNTED = re.compile(r"\d fleet", re.IGNORECASE)  # "HOLD 6 fleets" is not fleet 6
_NEEDS_PLACE = re.compile("defend|guard|stop|wait", re.IGNORECASE)  # "Guard 5" may mean another


def move(sheet: HousewarSheetReader, clause: Clause, turn: int) -> None:
    moves: list[orders.Move] = []
    fleets: list[int] = []
    foreign: list[Word] = []
    for before, word in pairwise([Word("SECTOR", 0, ""), *clause.words]):
        if word.kind == "SECTOR":
            to = lookups.sector(sheet, word)
            moves += [orders.Move(sheet.line.number, turn, fleet, to) for fleet in fleets]
            fleets = []
        elif word.kind == "ORIGIN":
            fleets = _leaving(sheet, word, turn, fleets, before)
        elif own := own_fleets(sheet.fleets, word):
            fleets = list(dict.fromkeys(fleets + own))
        else:
            foreign.append(word)
    if foreign:
        details = {"fleets": listed(sheet.fleets)} if sheet.fleets else {"fleetless": ""}
        details["text"] = clipped(listed(word.text for word in foreign))
        if not moves:
            raise VoidError(faults.NO_FLEET, foreign[0].at, **details)
        sheet.note(faults.FLEETS_SKIPPED, foreign[0].at, **details)
    if len({move.fleet for move in moves}) < len(set(moves)):
        _tell_of_repeats(sheet, moves, clause.at)
    sheet.give(moves, clause.at)


def _tell_of_repeats(sheet: HousewarSheetReader, moves: list[orders.Move], at: int) -> None:
    counts = Counter(move.fleet for move in moves)
    repeated = listed(fleet for fleet, count in counts.items() if count > 1)
    sheet.note(faults.REDIRECTED, at, fleets=repeated, other=sheet.line.number)


def own_fleets(fleets: list[int], word: Word) -> list[int]:
    """A range means those of the house's fleets that lie within it."""
    if word.kind == "NUMBER":
        return [number] if (number := int(word.text)) in fleets else []
    if word.kind == "ALL":
        return fleets
    low, high = sorted(word.numbers)
    return [fleet for fleet in fleets if low <= fleet <= high]


def _leaving(
    sheet: HousewarSheetReader, origin: Word, turn: int, named: list[int], before: Word
) -> list[int]:
    """The fleets meant by "5 6 FROM C2", "ALL FROM C2" or just "C2"."""
    sector, is_numbered = lookups.sector_name(origin.text), before.kind in ("NUMBER", "RANGE")
    if turn > sheet.first_turn:
        if is_numbered:
            return named
        raise VoidError(faults.LATER_ORIGIN, origin.at, sector=sector)
    stations = sheet.position.stations(sheet.fleets)
    there = stations.get(sector, [])
    if set(named) <= set(there) if is_numbered else there:
        return named if is_numbered else there
    told = "; ".join(f"{listed(fleets)} at {at}" for at, fleets in stations.items())
    raise VoidError(
        faults.NOT_THERE, origin.at, sector=sector, **{"stations": told} if told else {}
    )


def written(moves: Iterable[orders.Move]) -> str:
    return "; ".join(orders.spelt_moves(moves))


def _staying(sheet: HousewarSheetReader, fleets: list[int]) -> list[orders.Move]:
    stations, line = sheet.position.stations(fleets or sheet.fleets).items(), sheet.line.number
    return [orders.Move(line, sheet.first_turn, each, at) for at, own in stations for each in own]


def unclear_hold(sheet: HousewarSheetReader, at: int, fleets: Iterable[int] = ()) -> Finding:
    line = written(_staying(sheet, list(fleets)))
    details = faults.about("MOVE") | ({"line": line} if line else {})
    return Finding(faults.UNCLEAR_HOLD, at, details)


def hold(sheet: HousewarSheetReader, clause: Clause, *, is_qualified: bool) -> None:
    """Followed only if it is plain which fleets stay, and that they stay where they now are."""
    held = " ".join(word.text for word in clause.words if word.kind == "HELD")
    words = [Word("RANGE" if "-" in each else "NUMBER", 0, each) for each in _FLEETS.findall(held)]
    each_word = [own_fleets(sheet.fleets, word) for word in words]
    named = list(dict.fromkeys(fleet for own in each_word for fleet in own))
    named = named if words or "all" not in held.lower() else sheet.fleets
    moves, verb = _staying(sheet, named), sheet.line.body[clause.at :].partition(";")[0]
    if clause.has("STATION"):
        is_plain = {each.to for each in moves} == {lookups.sector_name(clause.words[-1].text[-2:])}
    else:
        is_plain = bool(named) and not _NEEDS_PLACE.search(verb)
    is_counted = sheet.since(2) and _COUNTED.search(held)
    if is_plain and not is_counted and all(each_word) and not is_qualified:
        sheet.give(moves, clause.at)
    else:
        sheet.note_finding(unclear_hold(sheet, clause.at, () if is_counted else named))
