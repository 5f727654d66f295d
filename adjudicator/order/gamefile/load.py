"""From the keys of a game file to a position, refusing what is malformed or impossible."""

from collections.abc import Mapping
from typing import Any, TypeVar

from adjudicator.base.errors import PositionError
from adjudicator.core.players import checked_names
from adjudicator.kit import gamefile
from adjudicator.order.gamefile.homes import agreed_homes
from adjudicator.order.gamefile.schema import EXAMPLES, GameKeys
from adjudicator.order.gamefile.validation import check_seats, check_square
from adjudicator.order.model import board
from adjudicator.order.model.board import Facing, Square
from adjudicator.order.model.options import Rules
from adjudicator.order.model.state import Alliance, Piece, State, alliance
from adjudicator.text.display import shortened
from adjudicator.text.spelling import fold

_FACINGS: dict[str, Facing] = {
    spelling: facing
    for facing, way, sign in zip(
        board.CLOCKWISE, ("up", "right", "down", "left"), "^>v<", strict=True
    )
    for spelling in (facing.lower(), board.COMPASS[facing], board.ARROW[facing], way, sign)
}


S = TypeVar("S", bound=State)


def position_from(keys: Mapping[str, Any], kind: type[S]) -> S:
    game = gamefile.parse(keys, GameKeys, EXAMPLES)
    gamefile.check_ruleset(game.ruleset, "order")
    players = checked_names(game.players)
    check_seats(len(players), game.size, has_homes=game.homes is not None)
    if game.last_round is not None and game.round > game.last_round + 1:
        problem = f"a game that ends with round {game.last_round} has no round {game.round}"
        raise PositionError("last_round", problem)
    homes = _homes(game, players)
    pieces = _pieces(game, players)
    barriers = _barriers(game, homes, pieces)
    alliances = _alliances(game, players)
    rules = Rules.from_keys(game.rules)
    return kind(
        players, homes, pieces, barriers, alliances, game.round, game.size, game.last_round, rules
    )


def _homes(game: GameKeys, players: tuple[str, ...]) -> dict[Square, str]:
    if game.homes is None:
        return dict(zip(board.default_homes(len(players), game.size), players, strict=True))
    if isinstance(game.homes, str):
        return dict(zip(agreed_homes(game.homes, len(players), game.size), players, strict=True))
    homes: dict[Square, str] = {}
    for index, home in enumerate(game.homes):
        check_square(f"homes[{index}].at", home.at, game.size, {"another home": homes})
        homes[home.at] = gamefile.player_at(f"homes[{index}].owner", home.owner, players)
    if game.round == 1:
        owners = list(homes.values())
        for player in players:
            if (count := owners.count(player)) != 1:
                problem = f"in round 1 each player has one home, and {player} has {count}"
                raise PositionError("homes", problem)
    return homes


def _pieces(game: GameKeys, players: tuple[str, ...]) -> dict[Square, Piece]:
    if game.pieces and game.round == 1:
        problem = "round 1 starts with every piece on its home; to place pieces, set round = 2"
        raise PositionError("pieces", problem)
    pieces: dict[Square, Piece] = {}
    for index, piece in enumerate(game.pieces):
        field = f"pieces[{index}]"
        check_square(f"{field}.at", piece.at, game.size, {"another piece": pieces})
        facing = _FACINGS.get(fold(piece.facing))
        if facing is None:
            problem = f"{shortened(piece.facing, 40)!r} is not N, E, S or W"
            raise PositionError(f"{field}.facing", problem)
        owner = gamefile.player_at(f"{field}.owner", piece.owner, players)
        pieces[piece.at] = Piece(owner, piece.rank, piece.at, facing)
    return pieces


def _barriers(
    game: GameKeys, homes: Mapping[Square, str], pieces: Mapping[Square, Piece]
) -> frozenset[Square]:
    barriers: set[Square] = set()
    for index, at in enumerate(game.barriers):
        taken = {"a piece": pieces, "a home": homes, "another barrier": barriers}
        check_square(f"barriers[{index}]", at, game.size, taken)
        barriers.add(at)
    return frozenset(barriers)


def _alliances(game: GameKeys, players: tuple[str, ...]) -> frozenset[Alliance]:
    alliances = set()
    for index, names in enumerate(game.alliances):
        one, other = (gamefile.player_at(f"alliances[{index}]", name, players) for name in names)
        if one == other:
            raise PositionError(f"alliances[{index}]", f"{one} cannot be their own ally")
        alliances.add(alliance(one, other))
    return frozenset(alliances)
