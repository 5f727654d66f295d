"""One function to a verb: it gives the sheet its orders, or raises VoidError."""

from collections.abc import Callable, Sequence
from typing import cast, get_args

from adjudicator.core.notices import Fault, Finding, VoidError, clipped
from adjudicator.housewar.model import orders
from adjudicator.housewar.model.orders import CritName, TrackName, timed_subject
from adjudicator.housewar.notation import faults, lookups, movement, statecraft
from adjudicator.housewar.notation.lookups import EVERYBODY, NOBODY, is_keyword, listed
from adjudicator.housewar.notation.parser import Clause, Word, loose_words
from adjudicator.housewar.notation.sheet import HousewarSheetReader

TIMED = frozenset({"MOVE", "SHIFT", "ATTACK", "ACCEPT", "YIELD"})
ON_CRISES = frozenset({"RESOLVE", "EXPLOIT"})
_ONLY_IN_PEACE = ON_CRISES | {"TRACK", "PLOT", "BID", "SPLIT"}
_IN_PEACE = _ONLY_IN_PEACE | {"MOVE", "SHIFT"}
_TAKEN_BACK = ON_CRISES | {"MOVE", "SHIFT", "PLOT", "YIELD", "BID", "SPLIT"}
_TRACKS, _EFFECTS = get_args(TrackName), get_args(CritName)


def follow(sheet: HousewarSheetReader, clause: Clause) -> None:
    if sheet.lacks(clause.verb):
        raise VoidError(faults.NOT_IN_GAME, clause.at)
    if fault := out_of_phase(sheet, clause.verb):
        _unless_prose(sheet, clause)
        raise VoidError(fault, clause.at)
    obey = _take_back if takes_back(clause) else _VERBS[clause.verb]
    obey(sheet, clause, _turn(sheet, clause))


def out_of_phase(sheet: HousewarSheetReader, verb: str) -> Fault | None:
    if sheet.position.at_war:
        return faults.ONLY_IN_PEACE if verb in _ONLY_IN_PEACE else None
    return None if verb in _IN_PEACE else faults.ONLY_IN_WAR


def _unless_prose(sheet: HousewarSheetReader, clause: Clause) -> None:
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


def _turn(sheet: HousewarSheetReader, clause: Clause) -> int:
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
    return clause.has("NONE", "NO")


def takes_back(clause: Clause) -> bool:
    return _is_none(clause) and clause.verb in _TAKEN_BACK


def _take_back(sheet: HousewarSheetReader, clause: Clause, turn: int) -> None:
    """With no turn named, it takes back every turn's."""
    subject = f"TURN {turn} {clause.verb}" if clause.turns else clause.verb
    if clause.verb in ON_CRISES:  # on the form, "EXPLOIT: none" follows a RESOLVE
        given = sheet.standing.get("CRISIS")
        subjects = ["CRISIS"] if given and given.order.canonical.startswith(clause.verb) else []
    elif clause.verb != "MOVE":
        turns = [turn] if clause.turns else sheet.position.turns or [0]
        subjects = [timed_subject(clause.verb, each, sheet.span) for each in turns]
    elif sheet.position.at_war:  # where it could be taken to mean "stay"
        raise VoidError(faults.NO_NONE, clause.words[0].at, staying="")
    else:
        subjects = [f"MOVE {fleet}" for fleet in sheet.fleets]
    if sheet.standing.keys().isdisjoint(subjects):
        details = {"verb": clause.verb, "subject": subject}
        found = Finding(faults.NOTHING_TAKEN_BACK, clause.at, details)
        sheet.idle.append((sheet.line, found, clause.has_colon or clause.has("NO")))
    sheet.withdraw(subjects, clause.at)


def _shift(sheet: HousewarSheetReader, clause: Clause, turn: int) -> None:
    words = clause.words[:0:-1] if clause.words[0].kind == "TO_FIRST" else clause.words
    source, to = (lookups.house(sheet, clause, word) for word in words)
    if source == sheet.player:
        raise VoidError(faults.OWN_BLAME, words[0].at)
    if source == to:
        raise VoidError(faults.SHIFT_TO_SOURCE, words[1].at, house=to)
    sheet.give([orders.Shift(sheet.line.number, turn, source, to)], clause.at)


def _track(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    word, *named = (each for each in clause.words if each.kind != "ADJUST")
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
    first, way = clause.words[0], "raise" if sheet.reigns else "lower"
    if first.kind == "ADJUST" and not first.text.lower().startswith(way):
        sheet.note(faults.WRONG_WAY, first.at, way=way, track=track.title())
    remark = None if named or track == "military" else clause.remark
    if remark and any(each.kind == "HOUSE" for each in loose_words(remark.text, sheet.names)):
        text = clipped(remark.text)
        sheet.note(faults.TARGET_IN_REMARK, remark.at, text=text, track=track.upper())


def _plot(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    card, target, *major = clause.words
    number, house = lookups.card(sheet, card), lookups.other_house(sheet, clause, target)
    sheet.give([orders.Plot(sheet.line.number, number, house, bool(major))], clause.at)


def _claim(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    if sheet.first_turn > 1:
        raise VoidError(faults.CLAIMS_CLOSED, clause.at)
    leader = None if _is_none(clause) else int(clause.words[0].text)
    if leader is not None and leader not in sheet.position.available(sheet.player):
        raise lookups.unavailable(sheet, clause.words[0])
    if leader is not None and leader not in (heirs := sheet.position.heirs(sheet.player)):
        raise VoidError(
            faults.NOT_POPULAR, clause.words[0].at, leader=leader, leaders=listed(heirs)
        )
    sheet.give([orders.Claim(sheet.line.number, leader)], clause.at)


def _admiral(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    words = () if _is_none(clause) else clause.words
    available = sheet.position.available(sheet.player)
    leaders = dict.fromkeys(each for word in words for each in _leaders(available, word))
    if unfit := [word for word in words if not _leaders(available, word)]:
        if not leaders:
            raise lookups.unavailable(sheet, unfit[0])
        text = clipped(listed(word.text for word in unfit))
        sheet.note(faults.LEADERS_SKIPPED, unfit[0].at, text=text, leaders=listed(available))
    sheet.give([orders.Admiral(sheet.line.number, tuple(leaders))], clause.at)


def _leaders(available: Sequence[int], word: Word) -> list[int]:
    """A range means the available leaders within it, counting from its first end."""
    first, last = word.numbers[0], word.numbers[-1]
    within = (each for each in available if min(first, last) <= each <= max(first, last))
    return sorted(within, reverse=first > last)


def _houses(sheet: HousewarSheetReader, clause: Clause) -> tuple[str, ...]:
    """The other houses on a list. One unknown word voids it, since that may be "except"."""
    first = clause.words[0]
    if len(clause.words) == 1 and clause.verb != "SHARE":
        if is_keyword(sheet, first, NOBODY):
            return ()
        if is_keyword(sheet, first, EVERYBODY):
            return tuple(sheet.position.others(sheet.player))
    if clause.is_formal and len(clause.words) > 1 and is_keyword(sheet, first, EVERYBODY):
        raise VoidError(faults.CONDITIONAL, clause.words[1].at, listing="")
    named = {lookups.house(sheet, clause, word): word for word in clause.words}
    if own := named.pop(sheet.player, None):
        if not named:
            lookups.other_house(sheet, clause, own)
        if clause.verb != "SHARE":  # the Emperor's house has its share in any case
            sheet.note(faults.SELF_SKIPPED, own.at)
    return tuple(named)


def _ally(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    sheet.give([orders.Ally(sheet.line.number, _houses(sheet, clause))], clause.at)


def _attack(sheet: HousewarSheetReader, clause: Clause, turn: int) -> None:
    sheet.give([orders.Attack(sheet.line.number, turn, _houses(sheet, clause))], clause.at)


def _share(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    houses, places = _houses(sheet, clause), orders.places_to_share(len(sheet.position.players))
    if len(houses) > places:
        sheet.note(faults.TOO_MANY_SHARES, clause.at, places=places, houses=listed(houses[:places]))
    sheet.give([orders.Share(sheet.line.number, houses[:places])], clause.at)


def _crits(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    if clause.words[0].text.lower() in NOBODY and clause.is_formal:
        raise VoidError(faults.NO_NONE, clause.words[0].at)
    effects = dict.fromkeys(
        cast(CritName, lookups.one_of(clause, word, _EFFECTS, faults.UNKNOWN_EFFECT))
        for word in clause.words
    )
    sheet.give([orders.Crits(sheet.line.number, tuple(effects))], clause.at)


def _accept(sheet: HousewarSheetReader, clause: Clause, turn: int) -> None:
    house, claimants = lookups.house(sheet, clause, clause.words[0]), sheet.position.claimants
    if sheet.first_turn > 1 and house not in claimants:
        at = clause.words[0].at
        raise VoidError(faults.NO_CLAIMANT, at, house=house, houses=listed(sorted(claimants)))
    sheet.give([orders.Accept(sheet.line.number, turn, house)], clause.at)


def _yield(sheet: HousewarSheetReader, clause: Clause, turn: int) -> None:
    if clause.remark:  # it may be a condition, and a death cannot be undone
        raise VoidError(faults.YIELD_WITH_REMARK, clause.remark.at)
    sheet.give([orders.Yield(sheet.line.number, turn)], clause.at)


def _judgement(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    """8.2: no house is both spared and the scapegoat, so the later line stands."""
    house = lookups.other_house(sheet, clause, clause.words[0])
    spare, blame = (kind(sheet.line.number, house) for kind in (orders.Spare, orders.Scapegoat))
    order, contrary = (spare, blame) if clause.verb == "SPARE" else (blame, spare)
    earlier = sheet.standing.get(contrary.subject)
    if earlier and earlier.order.canonical == contrary.canonical:
        sheet.withdraw([contrary.subject], clause.at)
    sheet.give([order], clause.at)


_VERBS: dict[str, Callable[[HousewarSheetReader, Clause, int], None]] = {
    "MOVE": movement.move,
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
    "RESOLVE": statecraft.resolve,
    "EXPLOIT": statecraft.exploit,
    "BID": statecraft.bid,
    "SPLIT": statecraft.split,
}
