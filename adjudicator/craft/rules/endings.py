"""Elimination and victory (1.3 and 1.4)."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from adjudicator.craft.model.catalogue import WALKERS
from adjudicator.craft.model.events import Eliminated, Won
from adjudicator.craft.model.nations import Downfall
from adjudicator.craft.model.state import Ending, Reason, worth_of
from adjudicator.craft.rules.ticks.lives import vanish
from adjudicator.craft.rules.ticks.world import World


def fallen(world: World) -> dict[str, Downfall]:
    known = [letter for letter in world.living if letter not in world.strangers]
    if not world.options.no_king:
        return {letter: "king" for letter in known if f"{letter}.king" not in world.pieces}
    peopled = {p.nation for p in world.pieces.values() if p.kind in WALKERS}
    return {letter: "citizens" for letter in known if letter not in peopled}


def eliminate(world: World, downfalls: Mapping[str, Downfall]) -> Ending | None:
    """The end of the game, if this leaves one nation or none."""
    worths = _worths(world, downfalls)
    for letter, reason in downfalls.items():
        world.seats[letter] = replace(world.seats[letter], out=reason)
        world.borders.starts.pop(letter, None)
        world.tell(Eliminated("1.3", letter, reason), None)
        for piece in world.pieces_of(letter):
            vanish(world, piece)
        nation = world.nations[letter]
        nation.traps, nation.awaited, nation.rallies, nation.groups = {}, {}, {}, {}
        for other in world.nations.values():
            other.remembered = {k: at for k, at in other.remembered.items() if k[0] != letter}
    if len(world.living) > 1:
        return None
    if not world.living:
        return _by_worth(world, worths, "fell-together")
    world.tell(Won("1.3", world.living[0], "last-standing"), None)
    return Ending("last-standing", world.seats[world.living[0]].player)


def after_the_last_round(world: World) -> Ending:
    return _by_worth(world, _worths(world, world.living), "last-round")


def _worths(world: World, letters: Iterable[str]) -> dict[str, int]:
    return {
        each: worth_of(world.nations[each], world.pieces_of(each), world.rules) for each in letters
    }


def _by_worth(world: World, worths: dict[str, int], reason: Reason) -> Ending:
    richest = [letter for letter, worth in worths.items() if worth == max(worths.values())]
    winner = world.by_lot("victory", richest)[0]
    world.tell(Won("1.4", winner, reason, by_lot=len(richest) > 1), None)
    by_player = {world.seats[letter].player: worth for letter, worth in worths.items()}
    return Ending(reason, world.seats[winner].player, by_player)
