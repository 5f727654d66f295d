"""Refusing a game file whose position could never arise, or could not be played on."""

from collections.abc import Iterable, Mapping
from typing import get_args

from adjudicator.base.errors import PositionError
from adjudicator.craft.model import actions
from adjudicator.craft.model.actions import Action, Place
from adjudicator.craft.model.catalogue import BUILDINGS, KINDS, TRAINS, UPGRADES
from adjudicator.craft.model.ground import SOIL, WATERS, Cover, Ground
from adjudicator.craft.model.legality import Lack
from adjudicator.craft.model.orders import MOST_VIEWS
from adjudicator.craft.model.pieces import CREW, Job, Piece, kind_of
from adjudicator.craft.model.squares import BIT, SIZE, Square, distance, squares_of, written
from adjudicator.craft.model.state import State
from adjudicator.craft.notation.parser import can_name_a_group
from adjudicator.text.display import shortened


def check_placing(pieces: Mapping[str, Piece], ground: Ground) -> Ground:
    """The ground with the buildings on it. `pieces` are in the file's order."""
    ground = ground.with_cover(squares_of(ground.covered_by(Cover.BUILT)), Cover.MUD)
    taken: dict[Square, Piece] = {}
    for index, piece in enumerate(pieces.values()):
        field = f"pieces[{index}].at"
        if max(piece.at) + piece.size > SIZE:
            raise PositionError(field, f"a {piece.kind} there would run off the map")
        for square in () if piece.aboard else squares_of(piece.squares):
            if ground.cover(square) not in (WATERS if piece.kind == "ship" else SOIL):
                where = f"{Cover(ground.cover(square)).word} at {written(square)}"
                raise PositionError(field, f"no {piece.kind} can stand on {where}")
            if taken.setdefault(square, piece) is not piece:
                raise PositionError(field, f"{taken[square].name} is already on {written(square)}")
    return ground.with_cover((at for at, piece in taken.items() if piece.is_building), Cover.BUILT)


def check_possible(position: State) -> None:
    if position.ground.afloat & position.ground.between(1, 4):
        raise PositionError("terrain", "water lies at height 0 or less")
    for piece in position.pieces.values():
        if problem := _piece_problem(position, piece):
            raise PositionError(f"pieces ({piece.name})", problem)
    for letter, seat in position.seats.items():
        if problem := _seat_problem(position, letter) or _nation_problem(position, letter):
            raise PositionError(f"nations ({seat.player})", problem)
    if position.ending and position.ending.winner not in position.players:
        raise PositionError("ending.winner", "this is none of the players")
    if not position.ending and position.round > position.last_round:
        raise PositionError("round", f"the last round is {position.last_round}")
    if not position.ending and sum(not seat.out for seat in position.seats.values()) < 2:
        raise PositionError("nations", "fewer than two are left, so the game needs an ending")


def _seat_problem(position: State, letter: str) -> str:
    own = position.pieces_of(letter)
    if position.seats[letter].out:
        return "a nation that is out has no pieces" if own else ""
    if position.options.no_king:
        return "" if any(not each.is_building for each in own) else "it has no citizen"
    return "" if f"{letter}.king" in position.pieces else "it has no king among the pieces"


def _nation_problem(position: State, letter: str) -> str:
    nation = position.nations[letter]
    members = [label for each in nation.groups.values() for label in each]
    queues = [*nation.rallies.values(), *nation.awaited.values()]
    unusable = [
        *(name for name in nation.numbers if name not in KINDS),
        *(name for name in nation.groups if not can_name_a_group(name)),
        *(name for name in nation.rallies if name not in KINDS and not can_name_a_group(name)),
        *(name for name in [*members, *nation.awaited] if "." in name or not _is_place(name)),
        *(name for name in nation.remembered if kind_of(name) not in BUILDINGS),
        *(name for name in nation.remembered if name.partition(".")[0] not in position.seats),
        *(str(place) for place in nation.views if not _is_place(place)),
    ]
    if unusable:
        return f"{shortened(unusable[0], 40)!r} is no usable name here"
    if len(nation.views) > MOST_VIEWS:
        return f"it has more than {MOST_VIEWS} views"
    return _orders_problem(each.action for queue in queues for each in queue)


def _is_place(place: Place) -> bool:
    return bool(kind_of(place)) if isinstance(place, str) else place in BIT


def _orders_problem(orders: Iterable[Action]) -> str:
    for order in orders:
        places = [getattr(order, key, None) for key in ("place", "to")]
        is_sound = all(_is_place(each) for each in places if each is not None)
        if isinstance(order, actions.Build | actions.Recruit):
            is_sound &= (order.kind in BUILDINGS) == isinstance(order, actions.Build)
        if group := getattr(order, "group", ""):
            is_sound &= can_name_a_group(group)
        if not is_sound:
            return f"{str(order)!r} is no possible order"
    return ""


def _piece_problem(position: State, piece: Piece) -> str:
    other = position.pieces.get(piece.locked)
    is_locked = other and other.locked == piece.name and distance(other.at, piece.at) == 1
    builders = (each.job for each in position.pieces_of(piece.nation) if piece.is_site and each.job)
    problems = {
        f"a ship carries {CREW} at most": len(piece.crew) > CREW,
        "locked ships lie side by side, and name each other": bool(piece.locked)
        and not (is_locked and piece.kind == "ship"),
        "a site is a building with a worker building it": piece.is_site
        and not any(job.task == "build" and job.subject == piece.name for job in builders),
        "only a scout on land can be hidden": piece.is_hidden
        and (piece.kind != "scout" or bool(piece.aboard)),
        "its home is no hall": bool(piece.home) and kind_of(piece.home) != "hall",
        "it waits for nothing known": piece.waiting not in ("", *get_args(Lack)),
        "its load is not from 1 to 300": piece.load is not None
        and not 0 < piece.load.amount <= 300,
        "its job does not fit it or its first order": piece.job is not None
        and not _fits(position, piece, piece.job),
    }
    found = next((problem for problem, holds in problems.items() if holds), "")
    return found or _orders_problem(each.action for each in piece.conditions + piece.queue)


def _fits(position: State, piece: Piece, job: Job) -> bool:
    subject = position.pieces.get(job.subject)
    if job.at not in BIT or (job.group and not can_name_a_group(job.group)):
        return False
    if job.task == "train":
        return job.subject in TRAINS.get(piece.kind, ()) and not KINDS[job.subject].upgrades
    if job.task == "cast":
        return piece.kind == "scientist"
    if job.task == "build" and not (subject and subject.is_site):
        return False
    kinds = {"upgrade": tuple(UPGRADES), "trade": ("merchant",), "deliver": ("worker", "merchant")}
    return bool(piece.queue) and not piece.aboard and piece.kind in kinds.get(job.task, ("worker",))
