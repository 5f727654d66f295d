"""From the keys of a game file to a position. What the file leaves out is set up by section 3."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from adjudicator.base.errors import PositionError
from adjudicator.core.players import checked_names
from adjudicator.housewar.gamefile import schema
from adjudicator.housewar.gamefile.schema import GameKeys
from adjudicator.housewar.gamefile.validation import check_possible
from adjudicator.housewar.model.cards import DECK, Card, hand_from
from adjudicator.housewar.model.crises import Crisis, drawn
from adjudicator.housewar.model.leaders import TRACKS, Leader, Track
from adjudicator.housewar.model.options import Rules
from adjudicator.housewar.model.sectors import DISTANCE, SECTORS, Sector
from adjudicator.housewar.model.state import (
    FIRST_MAXIMUM,
    FLEETS,
    Ending,
    Fleet,
    House,
    Plot,
    State,
    War,
    plots_against,
)
from adjudicator.housewar.model.stream import Stream
from adjudicator.kit import gamefile
from adjudicator.kit.gamefile import player_at
from adjudicator.text.display import shortened
from adjudicator.text.spelling import fold

MIN_HOUSES = 4
MAX_HOUSES = 7
BANK_A_HOUSE = 250
STARTING_FLEETS = 4
STARTING_DISTANCE = 2
STARTING_CONFIDENCE = 9

_CARDS = {fold(str(card)): card for card in DECK}

S = TypeVar("S", bound=State)


def position_from(keys: Mapping[str, Any], kind: type[S]) -> S:
    gamefile.check_not_a_view(keys)
    game = gamefile.parse(keys, GameKeys, schema.EXAMPLES)
    gamefile.check_ruleset(game.ruleset, "housewar")
    players = checked_names(game.players)
    if not MIN_HOUSES <= len(players) <= MAX_HOUSES:
        problem = f"Housewar is for {MIN_HOUSES} to {MAX_HOUSES} houses, not {len(players)}"
        raise PositionError("players", problem)
    position = _position(game, players, kind)
    check_possible(position)
    return position


def _position(game: GameKeys, players: tuple[str, ...], kind: type[S]) -> S:
    stream = Stream(game.seed, game.draws)
    sectors = _sectors(game)
    fleets = _fleets(game, players, sectors, stream)
    houses = _houses(game, players, stream)
    plots = _plots(game, players)
    bank = BANK_A_HOUSE * len(players) if game.bank is None else game.bank
    rules = Rules.from_keys(game.rules)
    crises = _crises(game, sectors, stream) if rules.has_crisis_orders else ()
    marked = Counter(crisis.at for crisis in crises)
    return kind(
        players=players,
        houses=houses,
        sectors={at: max(markers, marked[at]) for at, markers in sectors.items()},
        fleets=fleets,
        pool=_pool(game, fleets),
        tracks={track: _confidence(game, track) for track in TRACKS},
        plots=plots,
        plots_against=plots_against(players, plots),
        bank=bank,
        bank_is_empty=not bank,
        seed=game.seed,
        draws=stream.draws,
        round=game.round,
        wars=game.wars,
        emperor=_emperor(game.emperor, players) if game.emperor else None,
        war=_war(game.war, players) if game.war else None,
        last_round=game.last_round,
        ending=_ending(game.ending, players) if game.ending else None,
        rules=rules,
        crises=crises,
        halved=frozenset(game.halved if rules.has_splitting else ()),
    )


def _confidence(game: GameKeys, track: Track) -> int:
    value: int | None = getattr(game.tracks, track, None)
    return min(STARTING_CONFIDENCE, FIRST_MAXIMUM - game.wars) if value is None else value


def _sectors(game: GameKeys) -> dict[Sector, int]:
    sectors = dict.fromkeys(SECTORS, 0)
    for index, name in enumerate(game.lost_sectors):
        del sectors[_sector(f"lost_sectors[{index}]", name, sectors)]
    for name, count in game.markers.items():
        sectors[_sector("markers", name, sectors)] += count
    return sectors


def _crises(game: GameKeys, sectors: Mapping[Sector, int], stream: Stream) -> tuple[Crisis, ...]:
    given = [
        Crisis(_sector(f"crises[{index}].at", keys.at, sectors), keys.flavour)
        for index, keys in enumerate(game.crises)
    ]
    is_due = sectors and not (game.war or game.ending)
    return (*given, *drawn(len(game.players) - len(given) if is_due else 0, list(sectors), stream))


def _fleets(
    game: GameKeys, players: Sequence[str], sectors: Mapping[Sector, int], stream: Stream
) -> dict[int, Fleet]:
    if game.fleets is None:
        return _starting_fleets(players, sectors, stream)
    fleets: dict[int, Fleet] = {}
    for index, group in enumerate(game.fleets):
        field = f"fleets[{index}]"
        owner = player_at(f"{field}.owner", group.owner, players)
        at = _sector(f"{field}.at", group.at, sectors)
        _check_once(f"{field}.numbers", "fleet", [*fleets, *group.numbers])
        fleets.update(dict.fromkeys(group.numbers, Fleet(owner, at)))
    return dict(sorted(fleets.items()))


def _starting_fleets(
    players: Sequence[str], sectors: Mapping[Sector, int], stream: Stream
) -> dict[int, Fleet]:
    ring = [sector for sector in sectors if DISTANCE[sector] == STARTING_DISTANCE]
    if len(ring) < len(players):
        raise PositionError("fleets", "too few starting sectors survive; say where the fleets are")
    homes = map(Fleet, sorted(players), stream.dealt(ring, len(players)))
    return dict(enumerate((fleet for fleet in homes for _ in range(STARTING_FLEETS)), 1))


def _pool(game: GameKeys, fleets: Mapping[int, Fleet]) -> tuple[int, ...]:
    if game.pool is None:
        unowned = [number for number in range(1, FLEETS + 1) if number not in fleets]
        return tuple(unowned[: max(len(unowned) - game.wars, 0)])  # each war removed one
    _check_once("pool", "fleet", [*fleets, *game.pool])
    return tuple(sorted(game.pool))


def _houses(game: GameKeys, players: Sequence[str], stream: Stream) -> dict[str, House]:
    houses = dict.fromkeys(players, House(schema.STARTING_POWER))
    names = [
        player_at(f"houses[{i}].name", each.name, players) for i, each in enumerate(game.houses)
    ]
    _check_once("houses", "house", names)
    for index, (name, keys) in enumerate(zip(names, game.houses, strict=True)):
        _check_once(f"houses[{index}].dead", "leader", keys.dead)
        hand = tuple(_card(f"houses[{index}].hand", card) for card in keys.hand)
        _check_once(f"houses[{index}].hand", "card", hand)
        dead = tuple(sorted(keys.dead))
        houses[name] = House(keys.power, keys.glory, keys.loose, keys.pinned, dead, hand)
    for name in sorted(players):
        if not (houses[name].hand or game.war or game.ending):
            houses[name] = replace(houses[name], hand=hand_from(stream))
    return houses


def _plots(game: GameKeys, players: Sequence[str]) -> tuple[Plot, ...]:
    plots = [
        Plot(
            player_at(f"plots[{index}].plotter", keys.plotter, players),
            player_at(f"plots[{index}].target", keys.target, players),
            _card(f"plots[{index}].card", keys.card),
            keys.major,
            keys.round,
        )
        for index, keys in enumerate(game.plots)
    ]
    return tuple(sorted(plots, key=lambda plot: plot.round))


def _emperor(keys: schema.LeaderKeys, players: Sequence[str]) -> Leader:
    return Leader(player_at("emperor.house", keys.house, players), keys.leader)


def _war(keys: schema.WarKeys, players: Sequence[str]) -> War:
    claims = [(player_at("war.claims", each.house, players), each.leader) for each in keys.claims]
    _check_once("war.claims", "house", [house for house, _ in claims])
    return War(keys.turn, dict(sorted(claims)))


def _ending(keys: schema.EndingKeys, players: Sequence[str]) -> Ending:
    winners = sorted({player_at("ending.winners", name, players) for name in keys.winners})
    loser = player_at("ending.loser", keys.loser, players)
    return Ending(keys.reason, loser, tuple(winners))


def _sector(field: str, name: str, surviving: Mapping[Sector, int]) -> Sector:
    sector = name.strip().upper()
    if sector not in SECTORS:
        raise PositionError(field, f"{shortened(name, 40)!r} is not a sector from A1 to E5")
    if sector not in surviving:
        raise PositionError(field, f"{sector} is already among the lost sectors")
    return sector


def _card(field: str, name: str) -> Card:
    if (card := _CARDS.get(fold(name).replace(" ", ""))) is None:
        raise PositionError(field, f"{shortened(name, 40)!r} is not a card such as {DECK[4]}")
    return card


def _check_once(field: str, noun: str, items: Sequence[object]) -> None:
    seen = set()
    for item in items:
        if item in seen:
            raise PositionError(field, f"{noun} {item} appears twice")
        seen.add(item)
