"""What a position of Craft holds: all that lasts between rounds, or one reader's view."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.core.events import Reader
from adjudicator.craft.model.actions import Place
from adjudicator.craft.model.borders import watched_by
from adjudicator.craft.model.catalogue import KINDS
from adjudicator.craft.model.ground import Ground
from adjudicator.craft.model.nations import Nation, Seat
from adjudicator.craft.model.options import Rules
from adjudicator.craft.model.pieces import Piece, full_name
from adjudicator.craft.model.sight import Sight, blank_chart, sight_of
from adjudicator.craft.model.squares import BIT, Square

Reason = Literal["last-standing", "fell-together", "last-round"]


class Options(Struct, frozen=True):
    islands: bool = False
    global_sight: bool = False
    no_king: bool = False


class Ending(Struct, frozen=True, forbid_unknown_fields=True):
    reason: Reason
    winner: str
    worths: dict[str, int] = {}  # by player, where they decided it


class State(Struct, frozen=True, kw_only=True):
    """In a view, the ground is the reader's chart, and only the reader's nation is present."""

    players: tuple[str, ...]
    seats: Mapping[str, Seat]  # by letter
    nations: Mapping[str, Nation]  # by letter
    pieces: Mapping[str, Piece]  # by name, in order of rank
    ground: Ground
    mines: Mapping[Square, int | None]  # the gold left; None in a view that does not see it
    options: Options
    seed: int | None  # None in a view
    round: int = 1
    tick: int = 0  # the last that was played
    last_round: int = Rules().rounds
    ending: Ending | None = None
    rules: Rules = Rules()

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    def seat_of(self, player: str | None) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.player == player), None)

    def letter_of(self, player: str) -> str:
        return next(seat.letter for seat in self.seats.values() if seat.player == player)

    def pieces_of(self, letter: str) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.nation == letter]

    def memories(self) -> list[Piece]:
        """What the one nation of a view remembers. The referee has no need to."""
        return next(iter(self.nations.values())).memories() if len(self.nations) == 1 else []

    def square_of(self, letter: str, place: Place) -> Square | None:
        """In that nation's view, where a place is or was last seen."""
        if not isinstance(place, str):
            return place
        piece = self.pieces.get(full_name(letter, place))
        return piece.at if piece else self.nations[letter].remembered.get(place)

    def sight(self, letter: str) -> Sight:
        watched = watched_by(self.seats[letter]) if self.rules.has_borders else 0
        own, is_global = self.pieces_of(letter), self.options.global_sight
        return sight_of(letter, own, is_global=is_global, watched=watched)

    def scores(self) -> dict[str, dict[str, int]]:
        """Of the nations that are present, and of any whose worth decided the game."""
        worths = {
            self.seats[letter].player: worth_of(nation, self.pieces_of(letter), self.rules)
            for letter, nation in self.nations.items()
        }
        worths.update(self.ending.worths if self.ending else {})
        return {player: {"worth": worth} for player, worth in sorted(worths.items())}

    def view(self, reader: Reader) -> Self:
        """Without what section 10 hides. Only a replay opens more, once the game is over."""
        if reader.referee:
            return self
        seat = self.seat_of(reader.player)
        if seat is None or seat.letter not in self.nations:
            ground, mines = blank_chart(self.ground), dict.fromkeys(self.mines)
            return replace(self, nations={}, pieces={}, ground=ground, mines=mines, seed=None)
        nation, sight = self.nations[seat.letter], self.sight(seat.letter)
        seen = {name: piece for name, piece in self.pieces.items() if sight.shows(piece)}
        return replace(
            self,
            nations={seat.letter: replace(nation, traps=dict.fromkeys(nation.traps, True))},
            pieces={
                name: piece if piece.nation == seat.letter else piece.as_foreigners_see_it(seen)
                for name, piece in seen.items()
            },
            ground=nation.chart,
            mines={at: gold if BIT[at] & sight.seen else None for at, gold in self.mines.items()},
            seed=None,
        )


def worth_of(nation: Nation, own: Iterable[Piece], rules: Rules) -> int:
    """Ruling 1.4."""
    kinds = [KINDS[piece.kind] for piece in own]
    wood = nation.wood + sum(kind.wood for kind in kinds) if rules.worth == "both" else 0
    return nation.gold + sum(kind.gold for kind in kinds) + wood
