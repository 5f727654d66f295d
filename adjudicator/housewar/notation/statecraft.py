"""The orders of section 10, which only some games have, and the warnings that go with them."""

from adjudicator.core.notices import VoidError
from adjudicator.housewar.model import crises, orders
from adjudicator.housewar.model.sectors import Sector
from adjudicator.housewar.notation import faults, lookups
from adjudicator.housewar.notation.lookups import listed
from adjudicator.housewar.notation.parser import Clause
from adjudicator.housewar.notation.sheet import HousewarSheetReader


def resolve(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    at, spend = _crisis(sheet, clause), 0
    if offer := next((word for word in clause.words if word.kind == "NUMBER"), None):
        spend = min(offer.numbers[0], crises.MOST_SPENT)
        if spend < offer.numbers[0]:
            sheet.note(faults.SPENDS_TOO_MUCH, offer.at, most=spend)
    sheet.give([orders.Resolve(sheet.line.number, at, spend)], clause.at)


def exploit(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    sheet.give([orders.Exploit(sheet.line.number, _crisis(sheet, clause))], clause.at)


def _crisis(sheet: HousewarSheetReader, clause: Clause) -> Sector:
    """A flavour chooses nothing, but a wrong one shows that another crisis is meant."""
    word = next(each for each in clause.words if each.kind == "SECTOR")
    at, waiting = lookups.sector_name(word.text), sheet.position.crises
    if not (crisis := crises.oldest_at(waiting, at)):
        sectors = listed(sorted({each.at for each in waiting}))
        raise VoidError(faults.NO_CRISIS, word.at, sector=at, sectors=sectors)
    for each in clause.words:
        if each.kind == "FLAVOUR" and each.text.lower().strip("()") != crisis.flavour:
            raise VoidError(faults.OTHER_CRISIS, each.at, sector=at, track=crisis.flavour.title())
    return at


def bid(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    power = None if clause.has("ALL") else clause.words[0].numbers[0]
    sheet.give([orders.Bid(sheet.line.number, power)], clause.at)


def split(sheet: HousewarSheetReader, clause: Clause, _: int) -> None:
    whole, word = sheet.position.whole_fleets, clause.words[0]
    if not sheet.reigns:
        raise VoidError(faults.NOT_EMPEROR, clause.at)
    if (fleet := word.numbers[0]) not in whole:
        others = {"fleets": listed(whole)} if whole else {}
        raise VoidError(faults.NO_WHOLE_FLEET, word.at, fleet=fleet, **others)
    sheet.give([orders.Split(sheet.line.number, fleet)], clause.at)


def warn(sheet: HousewarSheetReader) -> None:
    position, standing = sheet.position, sheet.standing
    if position.rules.has_crisis_orders and position.crises and "CRISIS" not in standing:
        sheet.note(faults.NEGLECT, blame=crises.NEGLECT, sector=position.crises[0].at)
    is_bidding = "BID" in standing and standing["BID"].order.canonical != "BID 0"
    if position.rules.has_auctions and not is_bidding:
        sheet.note(faults.NO_BID)
    power = position.houses[sheet.player].power or 0
    for each in standing.values():
        if isinstance(each.order, orders.Bid) and (each.order.power or 0) > power:
            sheet.note_on(each.line, faults.BID_ABOVE_POWER, each.at, power=power)
        if isinstance(each.order, orders.Split) and not position.pool:
            sheet.note_on(each.line, faults.NOTHING_TO_SPLIT_INTO, each.at)
