"""Playing on from a view: a preview of one house's sheet with no dice, or a sandbox."""

from collections.abc import Iterator

from msgspec.structs import replace

from adjudicator.core.rounds import Reading, Result
from adjudicator.housewar.gamefile.schema import STARTING_POWER
from adjudicator.housewar.model import events
from adjudicator.housewar.model.cards import DECK, hand_from
from adjudicator.housewar.model.orders import Yield
from adjudicator.housewar.model.state import Plot, War
from adjudicator.housewar.model.stream import Stream
from adjudicator.housewar.position import Position
from adjudicator.housewar.rules import auction, blame, fleets, ledger, peace, war
from adjudicator.housewar.rules.empire import Empire

_AMPLE = 1000  # a bank of which the house knows only that it is not empty


class _Blank(Stream):
    """Every die shows 0, so a total is what the house adds to its roll."""

    def fraction(self) -> float:
        return 0

    def dice(self, count: int) -> tuple[int, ...]:
        return (0,) * count


def imagine(view: Position, seed: int) -> Position:
    """The other hands and plots are dealt from a stream that has nothing to do with the game's."""
    stream, houses = Stream(-1), {}
    for name, house in sorted(view.houses.items()):
        hand = house.hand or (() if view.war else hand_from(stream))
        power = STARTING_POWER if house.power is None else house.power
        houses[name] = replace(house, hand=hand, power=power)
    plots = (*view.plots, *_hidden_plots(view, stream))
    whole = replace(view, houses=houses, plots=plots, bank=_bank(view), viewer=None)
    return replace(whole, seed=seed, draws=0)


def _hidden_plots(view: Position, stream: Stream) -> Iterator[Plot]:
    """As many as each house is known to face."""
    for target, count in sorted(view.plots_against.items()):
        suspects = sorted(set(view.players) - {target, view.viewer})
        for _ in range(count - sum(plot.target == target for plot in view.plots)):
            yield Plot(stream.choice(suspects), target, stream.choice(DECK), False, view.round - 1)


def _bank(view: Position) -> int:
    return _AMPLE * (not view.bank_is_empty) if view.bank is None else view.bank


def rehearse(view: Position, reading: Reading) -> Result[Position]:
    house = reading.player
    empire = Empire(replace(view, bank=_bank(view)), {house: reading.orders}, _Blank(0))
    empire.plans = {house: empire.plans[house]}
    if view.war:
        _war(empire, house, view.war)
    else:
        peace.govern(empire)
        if not empire.reigns(house):
            peace.indulge(empire, house)
        if empire.rules.has_auctions:
            ledger.spend(empire, "10.5", house, auction.bid_of(empire, house), "auction")
    after = empire.position(None)
    return Result(view, after, {house: reading}, empire.events, after.scores(), False, [])


def _war(empire: Empire, house: str, fought: War) -> None:
    if fought.turn == 1:
        war.claim(empire)
    for turn in empire.before.turns:
        empire.turn = turn
        blame.accrue(empire, "6.2")
        blame.shift(empire, "6.2")
        fleets.follow_orders(empire)
        if house in empire.claimants:
            _upkeep(empire, house)


def _upkeep(empire: Empire, house: str) -> None:
    """As if it were never exempt, which hangs on the other houses."""
    cost, power = empire.rules.cost_on(empire.turn), empire.houses[house].power
    yields = empire.plans[house].on(Yield, empire.turn)
    if yields or power < cost:
        empire.tell(
            events.UpkeepUnpaid("6.5", house, cost, power, "yield" if yields else "poverty")
        )
        del empire.claimants[house]
    else:
        ledger.spend(empire, "6.5", house, cost, "upkeep")
