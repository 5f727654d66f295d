"""A round as one player can foresee it, for a preview or a sandbox."""

from msgspec.structs import replace

from adjudicator.core.rounds import NO_DIRECTIVES, Reading, Result
from adjudicator.craft.gamefile.maps import GOLD_IN_A_MINE
from adjudicator.craft.model.ground import SOIL, Cover
from adjudicator.craft.model.nations import Nation
from adjudicator.craft.model.pieces import Piece, kind_and_number, ranked
from adjudicator.craft.model.sight import survey
from adjudicator.craft.model.squares import mask_of, nearest_first, squares_of
from adjudicator.craft.position import Position
from adjudicator.craft.rules.resolution import resolve

_SEED = 0  # its lots have nothing to do with the game's


def rehearse(view: Position, reading: Reading) -> Result[Position]:
    """Foreigners in sight have no orders."""
    readings = {name: Reading(name, (), (), ()) for name in view.players}
    result = resolve(_guessed(view), readings | {reading.player: reading}, NO_DIRECTIVES, _SEED)
    return replace(result, before=view)


def imagine(view: Position, seed: int) -> Position:
    """A foreign nation has what is seen or remembered of it, a king, and its opening stocks."""
    guessed, pieces, nations = _guessed(view), dict(view.pieces), {}
    for letter, nation in view.nations.items():
        nations[letter] = nation.copy()
        pieces = {each.name: each for each in nation.memories()} | pieces
    built = (at for each in pieces.values() if each.is_building for at in squares_of(each.squares))
    ground = guessed.ground.with_cover(built, Cover.BUILT)
    for letter, seat in view.seats.items():
        if letter in view.nations:
            continue
        if not seat.out and (king := f"{letter}.king") not in pieces:
            free = ground.covered_by(SOIL) & ~mask_of(each.at for each in pieces.values())
            at = next(nearest_first(free, seat.start, seat.start))
            pieces[king] = Piece.named(king, at)
        numbers = dict(sorted(kind_and_number(name) for name in pieces if name[0] == letter))
        nations[letter] = Nation(letter=letter, chart=ground, numbers=numbers)
    nations = dict(sorted(nations.items()))
    whole = replace(guessed, nations=nations, pieces=ranked(pieces), ground=ground, seed=seed)
    for letter, nation in nations.items():
        survey(nation, whole.sight(letter), ground, whole.pieces)
    return whole


def _guessed(view: Position) -> Position:
    """Unknown ground is grass, and unseen mines are full."""
    unknown = squares_of(view.ground.covered_by(Cover.UNKNOWN))
    return replace(
        view,
        ground=view.ground.with_cover(unknown, Cover.GRASS),
        mines={at: gold or GOLD_IN_A_MINE for at, gold in view.mines.items()},
    )
