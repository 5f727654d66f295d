"""Craft's ground, pieces and blows as tiles, tokens and trails."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from adjudicator.base import resources
from adjudicator.core.events import Event
from adjudicator.core.scenes import Figure, Tile, Token, Trail
from adjudicator.craft.model import events
from adjudicator.craft.model.borders import BORDERS
from adjudicator.craft.model.catalogue import FULL_HEALTH, KINDS
from adjudicator.craft.model.events import Glimpse
from adjudicator.craft.model.ground import Ground
from adjudicator.craft.model.pieces import kind_of
from adjudicator.craft.model.squares import BIT, SIZE, Square, squares_of, within, written
from adjudicator.craft.position import Position
from adjudicator.craft.presentation.text_map import terrain

WORDS = resources.wording("pictures/craft")

_LOOKS: dict[str, Any] = {
    **dict.fromkeys(("wall", "fortification"), "solid"),
    **dict.fromkeys(("hole", "moat"), "pit"),
    **dict.fromkeys(("water", "sea"), "water"),
    **dict.fromkeys(("mine", "gold point", "wood point"), "spotlight"),
    "tree": "growth",
    "bush": "scrub",
    "field": "field",
    "hill": "rough",
    "unknown": "unknown",
}
_LABELS = {"mine": "$", "gold point": "G", "wood point": "W", "fortification": "4", "moat": "-"}


@lru_cache(maxsize=256)  # a judge's site draws many nations' maps in turn
def tiles(ground: Ground) -> list[Tile]:
    names = ((square, terrain(ground, square)) for square in BIT)
    return [_tile(square, name) for square, name in names if name in _LOOKS]


@cache
def _tile(square: Square, name: str) -> Tile:
    return Tile(square, _LOOKS[name], WORDS["terrain"].get(name, name), label=_LABELS.get(name, ""))


def borders(position: Position) -> Iterator[Trail]:
    """Everyone knows the starts, so these show through the fog."""
    for seat in position.seats.values() if position.rules.has_borders else ():
        x, y = seat.start
        for reach in () if seat.out else BORDERS:
            north_west = max(x - reach, 0), max(y - reach, 0)
            south_east = min(x + reach, SIZE - 1), min(y + reach, SIZE - 1)
            yield Trail((north_west, south_east), "border", WORDS["key"]["border"], seat.player)


def glimpses(position: Position) -> list[Glimpse]:
    """With the foreign buildings that a nation remembers."""
    present = position.pieces.values()
    seen = {each.name: Glimpse(each.name, each.at, 0) for each in position.memories()}
    seen |= {p.name: Glimpse(p.name, p.at, p.health, bool(p.aboard)) for p in present}
    return list(seen.values())


def pieces(position: Position, seen: Iterable[Glimpse]) -> Iterator[Figure]:
    for each in seen:
        if each.is_aboard:
            continue
        kind, owner = KINDS[kind_of(each.piece)], position.seats[each.piece[0]].player
        for square in squares_of(within(each.at, 0, kind.size)) if kind.is_building else ():
            yield Tile(square, "built", WORDS["key"]["building"], owner)
        state = "piece" if each.health == FULL_HEALTH else "hurt" if each.health else "remembered"
        words = WORDS["descriptions"][state].format(
            name=each.piece, at=written(each.at), health=each.health
        )
        names = (each.piece,) if each.health else ()  # nothing can be told of a remembered one
        look: Any = "piece" if each.health else "ghost"
        question, icon = "".join(names), kind.name
        yield Token(
            each.at, look, kind.name, owner, kind.symbol, None, question, words, names, icon
        )


def stocks(position: Position) -> list[str]:
    """Of the nations in this view."""
    return [
        WORDS["notes"]["stocks"].format(
            player=position.seats[letter].player, gold=each.gold, wood=each.wood, food=each.food
        )
        for letter, each in position.nations.items()
    ]


def traces(position: Position, happened: Iterable[Event]) -> Iterator[Figure]:
    fallen: dict[Square, Figure] = {}
    for event in happened:
        if not isinstance(event, events.Deed) or event.at is None:
            continue
        owner = position.seats[event.piece[0]].player
        if isinstance(event, events.Struck):
            yield Trail((event.at, event.square), "shot", WORDS["key"]["blow"], owner)
        elif isinstance(event, events.Fell):
            symbol = KINDS[kind_of(event.piece)].symbol
            words = WORDS["descriptions"]["fallen"].format(name=event.piece, at=written(event.at))
            meaning = WORDS["key"]["fallen"]
            fallen[event.at] = Token(
                event.at, "fallen", meaning, owner, symbol, None, event.piece, words, (event.piece,)
            )
    yield from fallen.values()
