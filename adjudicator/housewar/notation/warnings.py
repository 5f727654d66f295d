"""Warnings of what is legal but likely unmeant, from the sheet and what its writer can see."""

from collections.abc import Iterator

from adjudicator.core.notices import Fault
from adjudicator.core.rounds import Order
from adjudicator.housewar.model import leaders, orders
from adjudicator.housewar.model.cards import MAX_PLOTS
from adjudicator.housewar.model.sectors import CAPITAL
from adjudicator.housewar.notation import faults, statecraft
from adjudicator.housewar.notation.lookups import listed
from adjudicator.housewar.notation.sheet import HousewarSheetReader
from adjudicator.kit.reading import Located

Doubt = tuple[Fault, dict[str, object]]
_FOR_CLAIMANTS = (orders.Accept, orders.Yield, orders.Share, orders.Scapegoat, orders.Spare)


def warn(sheet: HousewarSheetReader) -> None:
    _warn_of_idle_nones(sheet)
    _warn_of_empty_boxes(sheet)
    at_war = sheet.position.at_war
    claimant = _claimant(sheet) if at_war else None
    for each in sheet.standing.values():
        if not isinstance(each.order, orders.Move):
            found = _in_war(sheet, each.order, claimant) if at_war else _in_peace(sheet, each.order)
            for fault, details in found:
                sheet.note_on(each.line, fault, each.at, **details)
    if at_war:
        _warn_of_early_leaving(sheet)
    else:
        statecraft.warn(sheet)
    if sheet.first_turn == 1 and claimant and "CLAIM" not in sheet.standing:
        sheet.note(faults.DEFAULT_CLAIM, leader=claimant)


def _warn_of_idle_nones(sheet: HousewarSheetReader) -> None:
    """They may be aimed at a stored sheet, though "PLOT: none" on a whole form is an answer."""
    is_whole = any(not each.order.afterthought for each in sheet.standing.values())
    fault = faults.NOTHING_TAKEN_BACK if sheet.standing else faults.ONLY_TAKES_BACK
    for line, found, fills_form in sheet.idle:
        if not (is_whole and fills_form):
            sheet.note_on(line, fault, found.at, **found.details)


def _warn_of_empty_boxes(sheet: HousewarSheetReader) -> None:
    lines = {each.line.number: each.line for each in sheet.standing.values()}.values()
    if any("[x]" in line.body.lower() for line in lines):
        for line in lines:
            if (at := line.body.find("[ ]")) >= 0:
                sheet.note_on(line, faults.UNTICKED, at)


def _given(sheet: HousewarSheetReader, subject: str) -> Order | None:
    return located.order if (located := sheet.standing.get(subject)) else None


def _claimant(sheet: HousewarSheetReader) -> int | None:
    claim = _given(sheet, "CLAIM")
    return sheet.position.claimant(sheet.player, claim if isinstance(claim, orders.Claim) else None)


def _in_peace(sheet: HousewarSheetReader, order: Order) -> Iterator[Doubt]:
    position = sheet.position
    if isinstance(order, orders.Plot) and position.plots_against[order.target] >= MAX_PLOTS:
        yield faults.PLOTS_FULL, {"house": order.target, "most": MAX_PLOTS}
    if isinstance(order, orders.Track):
        value = position.tracks[leaders.Track(order.track)]
        if order.track == "military" and not position.pool:
            yield faults.EMPTY_POOL, {}
        if sheet.reigns and value >= position.maximum:
            yield faults.TRACK_AT_MAXIMUM, {"track": order.track.title(), "value": value}
        if not sheet.reigns and value <= 1:
            yield faults.TRACK_TO_ZERO, {"track": order.track.title(), "value": value}


def _in_war(sheet: HousewarSheetReader, order: Order, claimant: int | None) -> Iterator[Doubt]:
    if isinstance(order, orders.Admiral) and claimant in order.leaders:
        yield faults.ADMIRAL_CLAIMS, {"leader": claimant}
    if isinstance(order, _FOR_CLAIMANTS) and not claimant:
        yield faults.NEEDS_CLAIMANT, {}
    if isinstance(order, orders.Attack) and isinstance(ally := _given(sheet, "ALLY"), orders.Ally):
        both = [house for house in order.houses if house in ally.houses]
        if both and len(order.houses) < len(sheet.position.players) - 1:
            yield faults.ATTACKS_ALLY, {"houses": listed(both)}


def _warn_of_early_leaving(sheet: HousewarSheetReader) -> None:
    """A fleet with only a later order does not wait for it."""
    early: dict[int, Located[Order]] = {}
    for each in sheet.standing.values():
        if isinstance(move := each.order, orders.Move) and move.turn > sheet.first_turn:
            is_away = sheet.position.fleets[move.fleet].at != CAPITAL
            if is_away and f"MOVE {move.fleet}" not in sheet.standing:
                early.setdefault(move.fleet, each)
    if early:
        fleet, first = next(iter(early.items()))
        at = sheet.position.fleets[fleet].at
        details = {"fleets": listed(sorted(early)), "fleet": fleet, "sector": at}
        sheet.note_on(first.line, faults.LEAVES_EARLY, first.at, **details)
