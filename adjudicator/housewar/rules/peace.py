"""A peace round (section 4)."""

from adjudicator.housewar.model import events
from adjudicator.housewar.model.leaders import TRACKS, Leader
from adjudicator.housewar.model.state import War
from adjudicator.housewar.rules import (
    auction,
    blame,
    confidence,
    conspiracies,
    crises,
    fleets,
    ledger,
    troubles,
)
from adjudicator.housewar.rules.empire import Empire

REIGN_POWER = 5


def play(empire: Empire) -> None:
    govern(empire)
    _glory(empire)
    if empire.rules.has_auctions:
        auction.hold(empire)
    ledger.note_empty_bank(empire)
    results = crises.roll_all(empire)
    conspiracies.spring(empire)
    _outbreak(empire, rolled="war" in results)


def govern(empire: Empire) -> None:
    """The steps before Glory."""
    conspiracies.lay(empire)
    fleets.follow_orders(empire)
    fleets.split(empire)
    _sinecures(empire)
    blame.accrue(empire, "4.4")
    blame.shift(empire, "4.5")
    confidence.adjust(empire)
    if empire.rules.has_crisis_orders:
        troubles.tackle(empire)


def _sinecures(empire: Empire) -> None:
    rate = 1 + empire.wars
    empire.tell(events.SinecuresPaid("4.3", rate))
    for house in empire.precedence:
        ledger.gain(empire, "4.3", house, rate, "sinecure")


def _glory(empire: Empire) -> None:
    for house in empire.precedence:
        if empire.emperor and empire.reigns(house):
            _reign(empire, empire.emperor)
        else:
            indulge(empire, house)


def indulge(empire: Empire, house: str) -> None:
    glory = empire.rules.glory_for(empire.houses[house].loose)
    ledger.score(empire, "4.7", house, glory, "decadence")


def _reign(empire: Empire, emperor: Leader) -> None:
    (die,), rating = empire.stream.dice(1), emperor.ratings.glory
    empire.tell(events.Reigned("4.7", emperor.house, emperor.number, die, rating))
    ledger.score(empire, "4.7", emperor.house, die, "reign")
    if die <= rating:
        ledger.gain(empire, "4.7", emperor.house, REIGN_POWER, "reign")


def _outbreak(empire: Empire, *, rolled: bool) -> None:
    causes = [track.value for track in TRACKS if not empire.tracks[track]]
    causes += ["crisis"] * rolled + ["bank"] * (not empire.bank)
    if not causes:
        return
    empire.tell(events.WarBrokeOut("4.10", tuple(causes)))
    if empire.emperor:
        ledger.kill(empire, "4.10", empire.emperor.house, empire.emperor.number, "outbreak")
    empire.emperor, empire.war = None, War()
