"""What a nation sees (10.1), and how that keeps its chart."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from adjudicator.craft.model.catalogue import BUILDINGS, KINDS
from adjudicator.craft.model.ground import ALWAYS_KNOWN, Cover, Ground, differences
from adjudicator.craft.model.nations import Nation
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import BIT, EVERYWHERE, Mask, squares_of, within


class Sight(Struct, frozen=True):
    nation: str
    seen: Mask
    close: Mask  # within one square, where no scout can hide

    def shows(self, piece: Piece) -> bool:
        if piece.nation == self.nation:
            return True
        return bool(piece.squares & (self.close if piece.is_hidden else self.seen))


def sight_of(nation: str, own: Iterable[Piece], *, is_global: bool, watched: Mask = 0) -> Sight:
    """A site sees nothing: its builder does."""
    seen, close = watched, 0
    for piece in own:
        if not piece.is_site:
            kind = KINDS[piece.kind]
            seen |= within(piece.at, kind.sight, kind.size)
            close |= within(piece.at, 1, kind.size)
    return Sight(nation, EVERYWHERE if is_global else seen, close)


def blank_chart(ground: Ground) -> Ground:
    """What everybody knows: the sea, the mines and the trading points."""
    known = squares_of(ground.covered_by(ALWAYS_KNOWN))
    return Ground.all(Cover.UNKNOWN).with_tiles({square: ground.tile(square) for square in known})


def survey(nation: Nation, sight: Sight, ground: Ground, pieces: Mapping[str, Piece]) -> None:
    """Brings all that the nation remembers up to date with what it now sees."""
    bushes = []
    for piece in pieces.values():
        if piece.nation == nation.letter:
            continue
        if piece.kind in BUILDINGS:
            if sight.shows(piece):
                nation.remembered[piece.name] = piece.at
        elif piece.is_hidden and not sight.shows(piece):
            bushes.append(piece.at)
    apparent = ground.with_cover(bushes, Cover.BUSH)
    news = squares_of(differences(nation.chart, apparent) & sight.seen)
    nation.chart = nation.chart.with_tiles({square: apparent.tile(square) for square in news})
    _forget_what_is_gone(nation, sight, pieces)


def _forget_what_is_gone(nation: Nation, sight: Sight, pieces: Mapping[str, Piece]) -> None:
    for name in [name for name in nation.remembered if name not in pieces]:
        if Piece.named(name, nation.remembered[name]).squares & sight.seen:
            del nation.remembered[name]
    for square, is_there in list(nation.traps.items()):
        if not is_there and BIT[square] & sight.seen:
            del nation.traps[square]
