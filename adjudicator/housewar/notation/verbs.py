"""One function to a verb: it gives the sheet its orders, or raises VoidError."""

from collections import Counter
from collections.abc import Callable
from typing import cast, get_args

from adjudicator.housewar import faults, orders
from adjudicator.housewar.faults import clipped
from adjudicator.housewar.notation import lookups
from adjudicator.housewar.notation.clauses import Clause
from adjudicator.housewar.notation.lookups import EVERYBODY, NOBODY, is_keyword, listed
from adjudicator.housewar.notation.parser import Word
from adjudicator.housewar.notation.sheet import Sheet, VoidError
from adjudicator.housewar.orders import CritName, TrackName, timed_subject

TIMED = frozenset({"MOVE", "SHIFT", "ATTACK", "ACCEPT", "YIELD"})
_IN_PEACE = frozenset({"MOVE", "SHIFT", "TRACK", "PLOT"})
_ONLY_IN_PEACE = frozenset({"TRACK", "PLOT"})
_TRACKS, _EFFECTS = get_args(TrackName), get_args(CritName)


def follow(sheet: Sheet, clause: Clause) -> None:
    at_war = sheet.position.at_war
    if clause.verb in _ONLY_IN_PEACE if at_war else clause.verb not in _IN_PEACE:
        _unless_prose(sheet, clause)
        raise VoidError(faults.ONLY_IN_PEACE if at_war else faults.ONLY_IN_WAR, clause.at)
    _VERBS[clause.verb](sheet, clause, _turn(sheet, clause))


def _unless_prose(sheet: Sheet, clause: Clause) -> None:
    """ "Share and enjoy" is no order of the wrong phase."""
    names = [word for word in clause.words if word.kind in ("NAME", "WORD")]
    if clause.is_formal or not names or len(names) < len(clause.words):
        return
    if clause.verb not in ("TRACK", "CRITS"):
        if not all(sheet.names.meant_by(word.text, is_formal=False) for word in names):
            raise VoidError(faults.REMARK, clause.at)
    elif names[0].text.lower() not in _TRACKS and names[0].text.upper() not in _EFFECTS:
        raise VoidError(faults.REMARK, clause.at)


def turns_named(clause: Clause) -> tuple[Word, ...]:
    """The number in "YIELD: 3" is a turn too."""
    numbers = [word for word in clause.words if clause.verb == "YIELD" and word.kind == "NUMBER"]
    return (*clause.turns, *numbers)


def _turn(sheet: Sheet, clause: Clause) -> int:
    if not (named := turns_named(clause)):
        return sheet.first_turn
    turns, turn, at = sheet.position.turns, named[0].numbers[0], named[0].at
    if not turns:
        raise VoidError(faults.TURN_IN_PEACE, at)
    if other := next((each for each in named if each.numbers[0] != turn), None):
        raise VoidError(faults.TWO_TURNS, other.at)
    if clause.verb not in TIMED and turn != turns[0]:
        raise VoidError(faults.NOT_TIMED, at)
    if turn not in turns:
        meant = {"meant": turn + len(turns)} if turn + len(turns) in turns else {}
        raise VoidError(faults.NO_SUCH_TURN, at, turn=turn, first=turns[0], last=turns[-1], **meant)
    return turn


def _is_none(clause: Clause) -> bool:
    return bool(clause.words) and clause.words[0].kind == "NONE"


def _move(sheet: Sheet, clause: Clause, turn: int) -> None:
    if _is_none(clause):
        if sheet.position.at_war:  # where it could be taken to mean "stay"
            raise VoidError(faults.NO_NONE, clause.words[0].at, staying="")
        sheet.withdraw([f"MOVE {fleet}" for fleet in sheet.fleets], clause.at)
        return
    moves: list[orders.Move] = []
    fleets: list[int] = []
    foreign: list[Word] = []
    for word in clause.words:
        if word.kind == "SECTOR":
            to = lookups.sector(sheet, word)
            moves += [orders.Move(sheet.line.number, turn, fleet, to) for fleet in fleets]
            fleets = []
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


def _tell_of_repeats(sheet: Sheet, moves: list[orders.Move], at: int) -> None:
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


def _shift(sheet: Sheet, clause: Clause, turn: int) -> None:
    if _is_none(clause):
        sheet.withdraw([timed_subject("SHIFT", turn)], clause.at)
        return
    source, to = (lookups.house(sheet, clause, word) for word in clause.words)
    if source == sheet.player:
        raise VoidError(faults.OWN_BLAME, clause.words[0].at)
    if source == to:
        raise VoidError(faults.SHIFT_TO_SOURCE, clause.words[1].at, house=to)
    sheet.give([orders.Shift(sheet.line.number, turn, source, to)], clause.at)


def _track(sheet: Sheet, clause: Clause, _: int) -> None:
    word, *named = clause.words
    if word.text.lower() in NOBODY and clause.is_formal:
        raise VoidError(faults.NO_NONE, word.at)
    track = cast(TrackName, lookups.one_of(clause, word, _TRACKS, faults.UNKNOWN_TRACK))
    target = None
    if named and track == "military":
        lookups.house(sheet, clause, named[0])  # any other word may be a condition
        sheet.note(faults.NEEDLESS_TARGET, named[0].at)
    elif named and not is_keyword(sheet, named[0], frozenset({"rival"})):
        target = lookups.other_house(sheet, clause, named[0])
    sheet.give([orders.Track(sheet.line.number, track, target)], clause.at)


def _plot(sheet: Sheet, clause: Clause, _: int) -> None:
    if _is_none(clause):
        sheet.withdraw(["PLOT"], clause.at)
        return
    card, target, *major = clause.words
    number, house = lookups.card(sheet, card), lookups.other_house(sheet, clause, target)
    sheet.give([orders.Plot(sheet.line.number, number, house, bool(major))], clause.at)


def _claim(sheet: Sheet, clause: Clause, _: int) -> None:
    if sheet.first_turn > 1:
        raise VoidError(faults.CLAIMS_CLOSED, clause.at)
    leader = None if _is_none(clause) else int(clause.words[0].text)
    if leader is not None and leader not in sheet.position.available(sheet.player):
        raise lookups.unavailable(sheet, clause.words[0])
    sheet.give([orders.Claim(sheet.line.number, leader)], clause.at)


def _admiral(sheet: Sheet, clause: Clause, _: int) -> None:
    words = () if _is_none(clause) else clause.words
    available = sheet.position.available(sheet.player)
    leaders = dict.fromkeys(int(word.text) for word in words if int(word.text) in available)
    if unfit := [word for word in words if int(word.text) not in available]:
        if not leaders:
            raise lookups.unavailable(sheet, unfit[0])
        text = clipped(listed(word.text for word in unfit))
        sheet.note(faults.LEADERS_SKIPPED, unfit[0].at, text=text, leaders=listed(available))
    sheet.give([orders.Admiral(sheet.line.number, tuple(leaders))], clause.at)


def _houses(sheet: Sheet, clause: Clause) -> tuple[str, ...]:
    """The other houses on a list. One unknown word voids it, since that may be "except"."""
    first = clause.words[0]
    if len(clause.words) == 1 and clause.verb != "SHARE":
        if is_keyword(sheet, first, NOBODY):
            return ()
        if is_keyword(sheet, first, EVERYBODY):
            return tuple(name for name in sheet.position.players if name != sheet.player)
    named = {lookups.house(sheet, clause, word): word for word in clause.words}
    if own := named.pop(sheet.player, None):
        if not named:
            lookups.other_house(sheet, clause, own)
        if clause.verb != "SHARE":  # the Emperor's house has its share in any case
            sheet.note(faults.SELF_SKIPPED, own.at)
    return tuple(named)


def _ally(sheet: Sheet, clause: Clause, _: int) -> None:
    sheet.give([orders.Ally(sheet.line.number, _houses(sheet, clause))], clause.at)


def _attack(sheet: Sheet, clause: Clause, turn: int) -> None:
    sheet.give([orders.Attack(sheet.line.number, turn, _houses(sheet, clause))], clause.at)


def _share(sheet: Sheet, clause: Clause, _: int) -> None:
    houses, places = _houses(sheet, clause), len(sheet.position.players) // 2 - 1
    if len(houses) > places:
        sheet.note(faults.TOO_MANY_SHARES, clause.at, places=places, houses=listed(houses[:places]))
    sheet.give([orders.Share(sheet.line.number, houses[:places])], clause.at)


def _crits(sheet: Sheet, clause: Clause, _: int) -> None:
    if clause.words[0].text.lower() in NOBODY and clause.is_formal:
        raise VoidError(faults.NO_NONE, clause.words[0].at)
    effects = dict.fromkeys(
        cast(CritName, lookups.one_of(clause, word, _EFFECTS, faults.UNKNOWN_EFFECT))
        for word in clause.words
    )
    sheet.give([orders.Crits(sheet.line.number, tuple(effects))], clause.at)


def _accept(sheet: Sheet, clause: Clause, turn: int) -> None:
    house, claimants = lookups.house(sheet, clause, clause.words[0]), sheet.position.claimants
    if sheet.first_turn > 1 and house not in claimants:
        at = clause.words[0].at
        raise VoidError(faults.NO_CLAIMANT, at, house=house, houses=listed(sorted(claimants)))
    sheet.give([orders.Accept(sheet.line.number, turn, house)], clause.at)


def _yield(sheet: Sheet, clause: Clause, turn: int) -> None:
    if _is_none(clause):
        sheet.withdraw([timed_subject("YIELD", turn)], clause.at)
    else:
        sheet.give([orders.Yield(sheet.line.number, turn)], clause.at)


def _judgement(sheet: Sheet, clause: Clause, _: int) -> None:
    """8.2: no house is both spared and the scapegoat, so the later line stands."""
    house = lookups.other_house(sheet, clause, clause.words[0])
    spare, blame = (kind(sheet.line.number, house) for kind in (orders.Spare, orders.Scapegoat))
    order, contrary = (spare, blame) if clause.verb == "SPARE" else (blame, spare)
    earlier = sheet.standing.get(contrary.subject)
    if earlier and earlier.order.canonical == contrary.canonical:
        sheet.withdraw([contrary.subject], clause.at)
    sheet.give([order], clause.at)


_VERBS: dict[str, Callable[[Sheet, Clause, int], None]] = {
    "MOVE": _move,
    "SHIFT": _shift,
    "TRACK": _track,
    "PLOT": _plot,
    "CLAIM": _claim,
    "ADMIRAL": _admiral,
    "ALLY": _ally,
    "ATTACK": _attack,
    "CRITS": _crits,
    "ACCEPT": _accept,
    "YIELD": _yield,
    "SHARE": _share,
    "SCAPEGOAT": _judgement,
    "SPARE": _judgement,
}
