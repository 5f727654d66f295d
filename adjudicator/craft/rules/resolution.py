"""A round: the sheets are taken, and then its ticks are played unless somebody pauses."""

from collections.abc import Mapping

from msgspec.structs import replace

from adjudicator.core.rounds import Directives, Reading, Result
from adjudicator.craft.model.actions import Idle, Queue, Recruit, Wait
from adjudicator.craft.model.borders import BORDERS, crossed
from adjudicator.craft.model.events import Accounts, Alarm, Paused, PauseRefused
from adjudicator.craft.model.nations import Downfall
from adjudicator.craft.model.orders import Command, Declaration
from adjudicator.craft.model.pieces import Piece, ranked
from adjudicator.craft.model.state import Ending
from adjudicator.craft.position import Position
from adjudicator.craft.rules import endings
from adjudicator.craft.rules.glances import EVERY, Glances
from adjudicator.craft.rules.queues import Queues
from adjudicator.craft.rules.ticks.lives import abandon_job
from adjudicator.craft.rules.ticks.phases import play_tick
from adjudicator.craft.rules.ticks.world import World


def resolve(
    position: Position, readings: Mapping[str, Reading], directives: Directives, seed: int
) -> Result[Position]:
    world = World(position, seed)
    glances = Glances(world, {letter: each.chart for letter, each in world.nations.items()})
    world.look_around()
    sheets = {letter: readings[world.seats[letter].player] for letter in world.living}
    for letter, reading in sheets.items():
        _take_sheet(world, letter, reading)
    resigning: dict[str, Downfall] = {
        letter: "resigned"
        for letter, reading in sheets.items()
        if reading.player in directives.resigned or "resign" in _declared(reading)
    }
    ending = endings.eliminate(world, resigning)
    is_paused = ending is None and _pause(world, sheets, directives)
    world.look_around()
    if ending is None and not is_paused:
        ending = _play(world, glances)
        if ending is None and position.round >= position.last_round and not world.strangers:
            ending = endings.after_the_last_round(world)
    if ending is None:
        _raise_alarms(world)
    after = replace(
        position,
        seats=world.seats,
        nations=world.nations,
        pieces=ranked(world.pieces),
        ground=world.ground,
        mines=world.mines,
        round=position.round + 1,
        tick=world.tick,
        last_round=position.last_round + is_paused,
        ending=ending,
    )
    winners = (ending.winner,) if ending else ()
    return Result(position, after, readings, world.events, after.scores(), bool(ending), winners)


def _declared(reading: Reading) -> list[str]:
    return [order.word for order in reading.orders if isinstance(order, Declaration)]


def _take_sheet(world: World, letter: str, reading: Reading) -> None:
    queues = Queues(world.nations[letter], world.pieces, world.round)
    old = {label: piece.queue for label, piece in queues.own.items()}
    reordered: set[str] = set()
    for order in reading.orders:
        if isinstance(order, Command) and order.replaces:
            reordered.update(queues.labels(order.who))
        queues.take(order)
    for label, piece in queues.own.items():
        if label in reordered and piece.name in world.pieces:
            _interrupt(world, piece, old[label])
        elif piece.queue and not old[label]:
            piece.forget_progress()


def _interrupt(world: World, piece: Piece, old: Queue) -> None:
    """Ruling 8.4: work goes on if its order is given again, and a recruit's unless told `idle`."""
    action = piece.action
    if old and old[0].action == action and not isinstance(action, Recruit | Wait):
        return
    ship = world.pieces.get(piece.aboard)
    if ship and piece.progress and old[:1] == ship.queue[:1]:  # he was steering it
        world.next_order(ship)
    piece.forget_progress()
    piece.is_hidden = False
    if not piece.is_building or isinstance(action, Idle):
        abandon_job(world, piece)


def _pause(world: World, sheets: Mapping[str, Reading], directives: Directives) -> bool:
    """Ruling 1.5. Of `pause` and `resume` on a sheet, the later counts."""
    is_paused = False
    for letter in world.living:
        seat, words = world.seats[letter], _declared(sheets[letter])
        if not (words[-1] == "pause" if words else seat.player in directives.paused):
            continue
        is_last = (directives.last_round or world.round + 1) <= world.round
        if not seat.pauses or is_last:
            world.tell(PauseRefused("1.5", letter), [letter])
            continue
        world.seats[letter] = replace(seat, pauses=seat.pauses - 1)
        world.tell(Paused("1.5", letter, seat.pauses - 1), None)
        is_paused = True
    return is_paused


def _raise_alarms(world: World) -> None:
    """Ruling 11.2."""
    citizens = [each for each in ranked(world.pieces).values() if not each.is_building]
    for letter, start in world.borders.starts.items():
        sight = world.knowledge[letter].sight
        foreign = [each for each in citizens if each.nation != letter and sight.shows(each)]
        for borders in range(len(BORDERS), 0, -1):
            if names := tuple(each.name for each in foreign if crossed(start, each.at) == borders):
                world.tell(Alarm("11.2", letter, borders, names), [letter])


def _play(world: World, glances: Glances) -> Ending | None:
    ending, playing = None, world.living
    for tick in range(1, world.rules.ticks + 1):
        play_tick(world)
        if downfalls := endings.fallen(world):
            ending = endings.eliminate(world, downfalls)
        world.look_around()
        if ending or tick % EVERY == 0:
            glances.take()
        if ending:
            break
    for letter in playing:
        tally = world.accounts[letter]
        figures = (tally[each] for each in ("gold", "wood", "grown", "eaten"))
        world.tell(Accounts("10.2", letter, *figures), [letter])
    return ending
