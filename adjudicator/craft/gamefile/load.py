"""From the keys of a game file to a position. What the file leaves out is set up by section 2."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from adjudicator.base.errors import PositionError
from adjudicator.core.chance import Chance
from adjudicator.core.players import checked_names
from adjudicator.craft.gamefile import maps
from adjudicator.craft.gamefile.schema import (
    EXAMPLES,
    GameKeys,
    LayerKeys,
    NationKeys,
    PieceKeys,
    QueueKeys,
)
from adjudicator.craft.gamefile.validation import check_placing, check_possible
from adjudicator.craft.model.actions import LONGEST_QUEUE, FallBack, Queue, Queued, parted
from adjudicator.craft.model.catalogue import KINDS, WALKERS
from adjudicator.craft.model.ground import DEEPEST, HEIGHTS, LEVEL, Cover, Ground
from adjudicator.craft.model.nations import LETTERS, Nation, Seat
from adjudicator.craft.model.options import Rules
from adjudicator.craft.model.pieces import Piece, label_for, ranked
from adjudicator.craft.model.sight import blank_chart, survey
from adjudicator.craft.model.squares import SIZE, Square, rectangle, squares_of
from adjudicator.craft.model.state import Options, State
from adjudicator.craft.notation.parser import parse_orders
from adjudicator.kit import gamefile
from adjudicator.text.display import shortened
from adjudicator.text.spelling import fold, suggestion

FEWEST_PLAYERS = 2

_COVERS = {each.word: each for each in Cover if each not in (Cover.BUILT, Cover.UNKNOWN)}
_DEPTHS = {Cover.WATER: -1, Cover.SEA: DEEPEST}

S = TypeVar("S", bound=State)


def position_from(keys: Mapping[str, Any], kind: type[S]) -> S:
    gamefile.check_not_a_view(keys)
    game = gamefile.parse(keys, GameKeys, EXAMPLES)
    gamefile.check_ruleset(game.ruleset, "craft")
    players = checked_names(game.players)
    if not FEWEST_PLAYERS <= len(players) <= len(LETTERS):
        raise PositionError("players", f"Craft is for 2 to 4 players, not {len(players)}")
    position = _position(game, players, kind)
    check_possible(position)
    for letter, nation in position.nations.items():
        survey(nation, position.sight(letter), position.ground, position.pieces)
    return position


def _position(game: GameKeys, players: tuple[str, ...], kind: type[S]) -> S:
    letters = dict(zip(_seating(game, players), LETTERS, strict=False))
    given = _by_letter(game.nations, letters)
    seats = {
        letter: Seat(player, letter, start, given[letter].pauses, given[letter].out)
        for (player, letter), start in zip(
            letters.items(), maps.starts_for(len(players)), strict=True
        )
    }
    ground = _ground(game, len(players))
    nations = {letter: _nation(letter, keys, ground) for letter, keys in given.items()}
    pieces = _pieces(_opening(seats) if game.pieces is None else game.pieces, letters, nations)
    ground = check_placing(pieces, ground)
    gold = {mine.at: mine.gold for mine in game.mines}
    rules = Rules.from_keys(game.rules)
    return kind(
        players=players,
        seats=seats,
        nations=nations,
        pieces=ranked(pieces),
        ground=ground,
        mines={
            at: gold.get(at) or maps.GOLD_IN_A_MINE
            for at in sorted(squares_of(ground.covered_by(Cover.MINE)))
        },
        options=Options(game.islands, game.global_sight, game.no_king),
        seed=game.seed,
        round=game.round,
        tick=(game.round - 1) * rules.ticks if game.tick is None else game.tick,
        last_round=game.last_round or rules.rounds,
        ending=game.ending,
        rules=rules,
    )


def _seating(game: GameKeys, players: tuple[str, ...]) -> list[str]:
    """By lot over the sorted names, so that the order of `players` never matters (2.1)."""
    if game.seats is None:
        return Chance("craft seats", game.seed).shuffled(sorted(players))
    seating = [
        gamefile.player_at(f"seats[{i}]", name, players) for i, name in enumerate(game.seats)
    ]
    if sorted(seating) != sorted(players):
        raise PositionError("seats", "name each of the players once")
    return seating


def _by_letter(nations: list[NationKeys], letters: dict[str, str]) -> dict[str, NationKeys]:
    given: dict[str, NationKeys] = {}
    for index, keys in enumerate(nations):
        letter = letters[gamefile.player_at(f"nations[{index}].owner", keys.owner, list(letters))]
        if given.setdefault(letter, keys) is not keys:
            raise PositionError(f"nations[{index}].owner", f"{keys.owner!r} is listed twice")
    return {letter: given.get(letter) or NationKeys(player) for player, letter in letters.items()}


def _layers(keys: LayerKeys, field: str, covers: str) -> Ground:
    for name, rows, allowed in (
        ("covers", keys.covers, covers),
        ("heights", keys.heights, HEIGHTS),
    ):
        if len(rows) != SIZE:
            raise PositionError(f"{field}.{name}", f"there must be {SIZE} rows, not {len(rows)}")
        for y, row in enumerate(rows):
            if len(row) != SIZE or not set(row) <= set(allowed):
                problem = f"a row is {SIZE} of these characters: {allowed}"
                raise PositionError(f"{field}.{name}[{y}]", problem)
    return Ground.from_rows(keys.covers, keys.heights)


def _ground(game: GameKeys, players: int) -> Ground:
    if game.ground:
        ground = _layers(game.ground, "ground", "".join(_COVERS.values()) + Cover.BUILT)
    else:
        ground = maps.opening_ground(players, game.seed, islands=game.islands)
    for index, patch in enumerate(game.terrain):
        cover = _COVERS.get(fold(patch.cover))
        if cover is None:
            hint = suggestion(patch.cover, _COVERS) or f" (there are {', '.join(_COVERS)})"
            raise PositionError(f"terrain[{index}].cover", f"unknown cover{hint}")
        height = _DEPTHS.get(cover, LEVEL) if patch.height is None else patch.height
        squares = squares_of(rectangle(patch.at, patch.to or patch.at))
        ground = ground.with_tiles(dict.fromkeys(squares, (cover, height)))
    return ground.with_cover([mine.at for mine in game.mines], Cover.MINE)


def _queue(keys: QueueKeys, field: str) -> Queue:
    actions = []
    for index, text in enumerate(keys.orders):
        parsed = parse_orders(text)
        if isinstance(parsed, int):
            problem = f"{shortened(text, 40)!r} cannot be read from character {parsed + 1}"
            raise PositionError(f"{field}.orders[{index}]", problem)
        actions += [each.action for each in parsed.clauses]
    if sum(not isinstance(each, FallBack) for each in actions) > LONGEST_QUEUE:
        raise PositionError(f"{field}.orders", f"a queue holds at most {LONGEST_QUEUE} orders")
    given = [*keys.given, *[(0, 0)] * len(actions)]
    return tuple(Queued(action, *each) for action, each in zip(actions, given, strict=False))


def _nation(letter: str, keys: NationKeys, ground: Ground) -> Nation:
    field = f"nations ({keys.owner})"
    return Nation(
        letter=letter,
        chart=_layers(keys.chart, f"{field}.chart", "".join(Cover))
        if keys.chart
        else blank_chart(ground),
        gold=keys.gold,
        wood=keys.wood,
        food=keys.food,
        numbers=dict(keys.numbers),
        groups={name: tuple(members) for name, members in keys.groups.items()},
        rallies={name: _queue(q, f"{field}.rallies.{name}") for name, q in keys.rallies.items()},
        awaited={name: _queue(q, f"{field}.awaited.{name}") for name, q in keys.awaited.items()},
        traps=dict.fromkeys(keys.lost_traps, False) | dict.fromkeys(keys.traps, True),
        remembered=dict(keys.remembered),
        views=tuple(keys.views),
    )


def _opening(seats: Mapping[str, Seat]) -> list[PieceKeys]:
    def company(start: Square) -> list[tuple[str, Square]]:
        return [("king", start), *(("worker", maps.in_homeland(start, at)) for at in maps.WORKERS)]

    playing = [seat for seat in seats.values() if not seat.out]
    return [PieceKeys(seat.player, *each) for seat in playing for each in company(seat.start)]


def _pieces(
    listed: list[PieceKeys], letters: dict[str, str], nations: Mapping[str, Nation]
) -> dict[str, Piece]:
    """In the file's order. One without a number takes the next after all that are given."""
    pieces: dict[str, Piece] = {}
    owners = [
        letters[gamefile.player_at(f"pieces[{index}].owner", keys.owner, list(letters))]
        for index, keys in enumerate(listed)
    ]
    kinds = [_kind(keys.kind, f"pieces[{index}].kind") for index, keys in enumerate(listed)]
    for letter, kind, keys in zip(owners, kinds, listed, strict=True):
        if keys.number:
            numbers = nations[letter].numbers
            numbers[kind] = max(numbers.get(kind, 0), keys.number)
    for index, (letter, kind, keys) in enumerate(zip(owners, kinds, listed, strict=True)):
        numbers = nations[letter].numbers
        if not keys.number:
            numbers[kind] = numbers.get(kind, 0) + 1
        name = f"{letter}.{label_for(kind, keys.number or numbers[kind])}"
        if name in pieces:
            raise PositionError(f"pieces[{index}]", f"{keys.owner} has another {name[2:]}")
        pieces[name] = _piece(name, replace(keys, kind=kind), f"pieces[{index}]")
    _put_aboard(pieces)
    return pieces


def _kind(word: str, field: str) -> str:
    if fold(word) not in KINDS:
        hint = suggestion(word, KINDS) or f" (the kinds are {', '.join(KINDS)})"
        raise PositionError(field, f"unknown kind{hint}")
    return fold(word)


def _piece(name: str, keys: PieceKeys, field: str) -> Piece:
    letter = name[0]
    standing = _queue(keys.conditions, f"{field}.conditions") if keys.conditions else ()
    conditions, queue = parted(standing + _queue(keys, field))
    return Piece(
        name=name,
        nation=letter,
        kind=keys.kind,
        at=keys.at,
        health=keys.health,
        is_site=keys.site,
        crew=tuple(f"{letter}.{label}" for label in keys.crew),
        locked=keys.locked,
        queue=queue,
        conditions=conditions,
        has_fallen_back=keys.fallen_back,
        job=keys.job,
        ready=keys.ready,
        load=keys.load,
        home=keys.home and f"{letter}.{keys.home}",
        fields=tuple(keys.fields),
        is_hidden=keys.hidden,
        waiting=keys.waiting,
        progress=keys.progress,
        worked=tuple(keys.worked),
        post=keys.post,
        quarry=keys.quarry,
        near_since=keys.near_since,
        jam=keys.jam,
    )


def _put_aboard(pieces: dict[str, Piece]) -> None:
    for index, ship in enumerate(pieces.values()):
        for name in ship.crew:
            sailor = pieces.get(name)
            is_able = sailor and sailor.kind in WALKERS and not sailor.aboard
            if not (sailor and is_able and ship.kind == "ship" and sailor.at == ship.at):
                problem = "only a ship has a crew: citizens of its nation, on its square, once each"
                raise PositionError(f"pieces[{index}].crew", problem)
            sailor.aboard = ship.name
