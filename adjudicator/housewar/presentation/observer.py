"""Housewar as an agent sees it. docs/agents.md says what the names mean."""

from collections.abc import Iterator, Mapping
from typing import get_args

from adjudicator.core.observing import Layout, Observer, Quantity, names
from adjudicator.core.players import seats_from
from adjudicator.core.rounds import Order
from adjudicator.housewar.model import orders
from adjudicator.housewar.model.cards import HAND_SIZE, Card, Scheme
from adjudicator.housewar.model.crises import MOST_SPENT
from adjudicator.housewar.model.leaders import ROSTER, TRACKS
from adjudicator.housewar.model.sectors import COLUMNS, ROWS
from adjudicator.housewar.model.state import FLEETS, LAST_TURN
from adjudicator.housewar.notation.reading import read_sheet
from adjudicator.housewar.position import Position
from adjudicator.housewar.presentation.scenes.figures import cell

Quantities = Iterator[Quantity]

_TOPICS = (
    *("track", "crisis", "bid", "plot", "shift", "split", "claim", "ally", "attack", "admiral"),
    *("crits", "accept", "yield", "share", "scapegoat", "spare"),
)
_STANDING = ("glory", "loose", "pinned", "power", "emperor", "claimant", "plots against")
_NAMING = ("track", "plot", "shift from", "shift", "ally", "attack", "accept", "share")
_CARDS = [f"card {number}" for number in range(1, HAND_SIZE + 1)]
_FACES = (*Scheme, *TRACKS, "version 1", "version 2", "version 3")
_EFFECTS = [each.lower() for each in get_args(orders.CritName)]
_TURNS = range(1, LAST_TURN + 1)


class HousewarObserver(Observer[Position]):
    def layout(self, view: Position) -> Layout:
        seats = range(len(view.players))
        return Layout(
            columns=range(1, len(COLUMNS) + 1),
            rows=range(1, len(ROWS) + 1),
            numbers=(
                *("rounds left", "wars", "turn", "pool", "bank", "bank is empty"),
                *(*names(["confidence"], TRACKS), *names(["emperor's"], [*TRACKS, "glory"])),
                *names(_STANDING, seats),
                *names(names(["leader"], ROSTER), seats),
                *names([*_CARDS, *names(["own plots"], seats[1:])], _FACES),
                *names(["menu"], [*_TOPICS, "fleets"]),
                *("menu turn", "has choice", "fleets in hand"),
                *names(["chosen"], [*TRACKS, *_CARDS, *names(["house"], seats)]),
                *names(["written"], _TOPICS),
                *names([*_NAMING, "scapegoat", "spare"], names(["house"], seats)),
                *(*names(["track"], TRACKS), *names(["plot"], [*_CARDS, "major"])),
                *names(["claim leader", "admiral leader"], ROSTER),
                *(*names(["crits"], _EFFECTS), *names(["yield turn"], _TURNS)),
                *("bid", "bid all", "spend"),
            ),
            planes=(
                *("sector", "markers", *names(["crisis"], TRACKS)),
                *names(["fleets", "halves"], seats),
                *("leaving", "arriving", "resolve", "exploit", "split"),
            ),
            buttons=(
                *(*_TOPICS, "erase", "none", "rival", *map(str, TRACKS), *_CARDS, *_EFFECTS),
                *(*names(["leader"], ROSTER), *names(["turn"], _TURNS)),
                *(*names(["resolve"], range(MOST_SPENT + 1)), "exploit", "reinforce"),
                *names(["bid"], [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, "all", "-1", "+1", "+10"]),
                *("all fleets", *names(["only"], range(1, 5)), "all but one"),
                *names(["sent"], range(1, FLEETS + 1)),
                *(*names(["house"], seats), *names(["major"], seats[1:])),
            ),
            layers=("pick", "move", "tackle", *names(["split"], seats)),
        )

    def position(self, view: Position, player: str) -> Quantities:
        seats = seats_from(player, view.players)
        yield from _empire(view)
        for name, seat in seats.items():
            yield from _house(view, name, seat)
        for number, fleet in view.fleets.items():
            yield f"fleets {seats[fleet.owner]}", 1, cell(fleet.at)
            yield f"halves {seats[fleet.owner]}", number in view.halved, cell(fleet.at)
        for name, card in zip(_CARDS, view.houses[player].hand, strict=False):
            yield from _card(name, card)
        for plot in view.plots:
            yield from _card(f"own plots {seats[plot.target]}", plot.card)

    def draft(self, view: Position, player: str, sheet: str, focus: str) -> Quantities:
        houses = {name: f"house {seat}" for name, seat in seats_from(player, view.players).items()}
        if focus:
            yield from _menu(view, houses, *focus.split())
        for order in read_sheet(view, player, sheet).orders:
            yield from _on_the_map(view, order)
            if not isinstance(order, orders.Move):
                is_crisis = isinstance(order, orders.Resolve | orders.Exploit)
                topic = "crisis" if is_crisis else type(order).__name__.lower()
                yield f"written {topic}", 1
                listed = [*(houses[each] for each in _houses_in(order)), *_items_in(order)]
                yield from ((f"{topic} {each}", place) for place, each in enumerate(listed, 1))
                yield from _details(order, houses)


def _empire(view: Position) -> Quantities:
    yield "rounds left", view.last_round + 1 - view.round if view.last_round else 0
    yield from (("wars", view.wars), ("turn", view.war.turn if view.war else 0))
    yield from (("pool", len(view.pool)), ("bank is empty", view.bank_is_empty))
    yield "bank", -1 if view.bank is None else view.bank
    yield from ((f"confidence {track}", value) for track, value in view.tracks.items())
    if view.emperor:
        yield from ((f"emperor's {each}", view.emperor.ratings.of(each)) for each in TRACKS)
        yield "emperor's glory", view.emperor.ratings.glory
    for sector, markers in view.sectors.items():
        yield from (("sector", 1, cell(sector)), ("markers", markers, cell(sector)))
    yield from ((f"crisis {each.flavour}", 1, cell(each.at)) for each in view.crises)


def _house(view: Position, name: str, seat: int) -> Quantities:
    house, reigns = view.houses[name], view.reigns(name)
    power, claimant = -1 if house.power is None else house.power, view.claimants.get(name, 0)
    amounts = house.glory, house.loose, house.pinned, power, reigns, claimant
    yield from zip(names(_STANDING, [seat]), (*amounts, view.plots_against[name]), strict=True)
    yield from ((f"leader {number} {seat}", 1) for number in view.available(name))


def _card(name: str, card: Card) -> Quantities:
    return ((f"{name} {each}", 1) for each in (card.type, card.flavour, f"version {card.version}"))


def _menu(
    view: Position, houses: Mapping[str, str], topic: str, turn: str, choice: str = ""
) -> Quantities:
    yield from ((f"menu {topic}", 1), ("menu turn", int(turn)), ("has choice", bool(choice)))
    match topic if choice else "":
        case "fleets":
            yield "fleets in hand", len(choice.split(","))
        case "track":
            yield f"chosen {choice}", 1
        case "plot":
            yield f"chosen card {choice}", 1
        case "shift":
            yield f"chosen {houses[view.players[int(choice)]]}", 1


def _on_the_map(view: Position, order: Order) -> Quantities:
    match order:
        case orders.Move(fleet=fleet, to=to):
            yield from (("leaving", 1, cell(view.fleets[fleet].at)), ("arriving", 1, cell(to)))
        case orders.Resolve(sector=at):
            yield "resolve", 1, cell(at)
        case orders.Exploit(sector=at):
            yield "exploit", 1, cell(at)
        case orders.Split(fleet=fleet):
            yield "split", 1, cell(view.fleets[fleet].at)


def _houses_in(order: Order) -> tuple[str, ...]:
    match order:
        case orders.Ally() | orders.Attack() | orders.Share():
            return order.houses
        case orders.Accept() | orders.Scapegoat() | orders.Spare():
            return (order.house,)
        case orders.Track(target=str(house)) | orders.Plot(target=house) | orders.Shift(to=house):
            return (house,)
    return ()


def _items_in(order: Order) -> list[str]:
    match order:
        case orders.Claim(leader=int(leader)):
            return [f"leader {leader}"]
        case orders.Admiral():
            return names(["leader"], order.leaders)
        case orders.Crits():
            return [each.lower() for each in order.effects]
        case orders.Yield():
            return [f"turn {order.turn}"]
    return []


def _details(order: Order, houses: Mapping[str, str]) -> Quantities:
    match order:
        case orders.Track():
            yield f"track {order.track}", 1
        case orders.Plot():
            yield from ((f"plot card {order.card}", 1), ("plot major", order.major))
        case orders.Shift():
            yield f"shift from {houses[order.source]}", 1
        case orders.Bid():
            yield ("bid all", 1) if order.power is None else ("bid", order.power)
        case orders.Resolve():
            yield "spend", order.spend


OBSERVER = HousewarObserver()
