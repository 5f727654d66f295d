"""Craft as an agent sees it. docs/agents.md says what the names mean."""

from collections.abc import Iterator

from adjudicator.core.observing import Layout, Observer, Quantity, names
from adjudicator.core.players import seats_from
from adjudicator.craft.model import actions
from adjudicator.craft.model.catalogue import (
    BUILDINGS,
    FULL_HEALTH,
    KINDS,
    TRAINS,
    UPGRADES,
    plural,
)
from adjudicator.craft.model.ground import Cover
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import BIT, SIZE, squares_of
from adjudicator.craft.position import Position
from adjudicator.craft.presentation.steps.draft import Draft
from adjudicator.craft.presentation.steps.hands import INSTEAD, THEN, Focus, take_up
from adjudicator.craft.presentation.steps.plans import budgets

Quantities = Iterator[Quantity]

_BUILDINGS = [kind for kind in KINDS if kind in BUILDINGS]
_RECRUITS = [kind for kinds in TRAINS.values() for kind in kinds]
_PLURALS = [plural(kind) for kind in KINDS if kind != "king"]
_MENUS = (  # the buttons that open one
    *("build", "search", "follow", "breach", "cast all", "heal", "hide", "home", "dig", "heap"),
    *("ditch", "wall", "trap", "fall back", "refuge", "more"),
)
_BUTTONS = (
    *("opening", "back", "chosen", "gold", "wood", "auto", "guard", "hold", "wait"),
    *("when-hurt", "when-badly-hurt", "when-outnumbered", "when-either", "never"),
    *("then", "instead", "take-back", "cancel", "stop", "idle", "army", "crew", "group"),
)
_WORK = {  # what a piece may be busy with first
    "marching": actions.Move | actions.Concentrate | actions.Board | actions.Land,
    "fighting": actions.Attack | actions.Search | actions.Follow | actions.Enter,
    "guarding": actions.Guard | actions.Hold,
    "earning": actions.Harvest | actions.Trade,
    "building": actions.Build | actions.Excavate | actions.Trap,
    "recruiting": actions.Recruit | actions.Auto,
}


class CraftObserver(Observer[Position]):
    def layout(self, view: Position) -> Layout:
        seats = range(len(view.players))
        return Layout(
            columns=range(SIZE),
            rows=range(SIZE),
            numbers=(
                *("rounds left", "islands", "global sight", "no king"),
                *("gold", "wood", "food", "worth", *names(["out"], seats)),
                *("gold left", "wood left", "room", *names(["own", "coming", "rally"], KINDS)),
                *(*names(["held"], KINDS), "future", "appends", THEN, INSTEAD),
                *names(["menu"], [*_MENUS, *_BUILDINGS]),
            ),
            planes=(
                *(*(cover.name.lower() for cover in Cover), "height", "in sight", "gold", "trap"),
                *(*names(["nation", "start"], seats), *KINDS),
                *("health", "site", "remembered", "load"),
                *("ordered", "queue", *_WORK, "falls back", "goal", "corner"),
            ),
            buttons=(
                *(*_BUTTONS, *_MENUS, *names(["building"], _BUILDINGS)),
                *(*names(["recruit"], _RECRUITS), *names(["batch"], map(plural, _RECRUITS))),
                *(*names(["upgrade"], UPGRADES.values()), *names(["all", "future"], _PLURALS)),
            ),
            layers=("pick", "move", "attack", "grapple", "act"),
        )

    def position(self, view: Position, player: str) -> Quantities:
        by_name, letter = seats_from(player, view.players), view.letter_of(player)
        seats = {each.letter: by_name[each.player] for each in view.seats.values()}
        nation, options = view.nations[letter], view.options
        yield from (("rounds left", view.last_round + 1 - view.round), ("islands", options.islands))
        yield from (("global sight", options.global_sight), ("no king", options.no_king))
        yield from (("gold", nation.gold), ("wood", nation.wood), ("food", nation.food))
        yield "worth", view.scores()[player]["worth"]
        for each in view.seats.values():
            yield f"out {seats[each.letter]}", each.out is not None
            yield f"start {seats[each.letter]}", 1, each.start
        yield from _ground(view, letter)
        yield from (("trap", 1, at) for at in nation.traps)
        for piece in view.pieces.values():
            yield f"own {piece.kind}", piece.nation == letter
            yield from _piece(piece, seats[piece.nation])
        for name in sorted(nation.remembered.keys() - view.pieces.keys()):
            piece = Piece.named(name, nation.remembered[name])
            planes = piece.kind, f"nation {seats[piece.nation]}", "remembered"
            yield from ((each, 1, at) for at in squares_of(piece.squares) for each in planes)

    def draft(self, view: Position, player: str, sheet: str, focus: str) -> Quantities:
        draft = Draft(view, player, sheet)
        gold, wood, _, room = budgets(draft)
        yield from (("gold left", gold.left), ("wood left", wood.left), ("room", room.left))
        yield from ((f"coming {kind}", kind in draft.coming) for kind in KINDS)
        yield from ((f"rally {kind}", kind in draft.nation.rallies) for kind in KINDS)
        ordered = {name for _, holders in draft.given for name in holders}
        for label, piece in draft.own.items():
            yield "ordered", label in ordered, piece.at
            yield from _orders(piece)
        if hand := take_up(draft, Focus.read(focus)):
            yield from ((f"held {each.kind}", 1) for each in hand.pieces)
            yield from [(f"held {hand.future}", 1), ("future", 1)] * bool(hand.future)
            yield "appends", hand.appends
            yield from _choices(hand.focus)


def _ground(view: Position, letter: str) -> Quantities:
    chart = view.ground
    for cover in Cover:
        name = cover.name.lower()
        yield from ((name, 1, at) for at in squares_of(chart.covered_by(cover)))
    yield from (("height", chart.height(at), at) for at in BIT)
    yield from (("in sight", 1, at) for at in squares_of(view.sight(letter).seen))
    yield from (("gold", gold, at) for at, gold in view.mines.items() if gold)


def _piece(piece: Piece, seat: int) -> Quantities:
    for at in squares_of(piece.squares):
        yield from ((piece.kind, 1, at), (f"nation {seat}", 1, at), ("site", piece.is_site, at))
        yield "health", piece.health / FULL_HEALTH, at
    yield "load", piece.load.amount if piece.load else 0, piece.at


def _orders(piece: Piece) -> Quantities:
    yield "queue", len(piece.queue), piece.at
    yield "falls back", bool(piece.conditions), piece.at
    yield from ((name, 1, piece.at) for name, of in _WORK.items() if isinstance(piece.action, of))
    for action in (each.action for each in piece.queue):
        if isinstance(action, actions.Aimed) and action.place in BIT:
            yield "goal", 1, action.place


def _choices(focus: Focus) -> Quantities:
    if focus.mode:
        yield focus.mode, 1
    if focus.aim:
        yield f"menu {focus.aim}", 1
    if focus.corner:
        x, y = map(int, focus.corner.split(","))
        yield "corner", 1, (x, y)


OBSERVER = CraftObserver()
