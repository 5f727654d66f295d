"""What greedy builds and recruits, and where its workers harvest."""

from collections import Counter
from collections.abc import Iterator

from adjudicator.craft.bots.council import Council
from adjudicator.craft.bots.ferry import SHIPS
from adjudicator.craft.gamefile.maps import site_in_homeland
from adjudicator.craft.model.actions import Action, Auto, Build, Harvest, Heap, Idle, Recruit
from adjudicator.craft.model.catalogue import KINDS, TRAINS
from adjudicator.craft.model.ground import HIGHEST, LEVEL, WOODS, Cover
from adjudicator.craft.model.legality import in_training, site_problem
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import (
    BIT,
    Square,
    distance,
    grown,
    nearest_first,
    squares_of,
    union,
    within,
)

_LAST_HIRING = 14  # standard round: after it a worker would not repay his price
_WAR_CHEST = 2200  # gold that a siege keeps from new schools: pawns come first
_FEWEST = 6  # workers
_HOME = 10  # squares from the start

# Each kind with its site in the homeland at 8,8.
_HALLS = (("hall", (6, 7)), ("hall", (11, 10)), ("farm", (11, 14)))
_BY_LAND = (("camp", (13, 6)), ("mill", (7, 11)), ("farm", (3, 12)), ("smith", (14, 2)))
_BY_SEA = (("mill", (13, 6)), ("docks", (14, 14)), ("camp", (2, 4)), ("farm", (3, 12)))


def plan(council: Council, *, is_threatened: bool) -> None:
    is_besieged = is_threatened and council.view.rules.has_borders
    saved = _build(council, reserve=_WAR_CHEST * is_besieged)
    _harvest(council)
    _recruit(council, saved, is_threatened=is_threatened)


def _age(council: Council) -> int:
    return (council.view.round - 1) * council.haste + 1


def _missing(council: Council) -> Iterator[tuple[str, Square]]:
    have = Counter(piece.kind for piece in council.own if not piece.is_site)
    have.update(order.kind for order in _building(council))
    is_grown = len(council.all("worker")) >= council.doctrine.ready_to_arm
    is_grown |= _age(council) > _LAST_HIRING - 5
    schools = council.doctrine.schools
    sites = _BY_SEA if council.view.options.islands else _BY_LAND
    military = [each for each in sites if schools and each[0] in (*schools, "farm", "docks")]
    for kind, site in (*_HALLS, *(military if is_grown else ())):
        have[kind] -= 1
        if have[kind] < 0 and (
            kind != "smith" or council.nation.gold > KINDS[kind].gold * council.haste
        ):
            yield kind, site


def _building(council: Council) -> list[Build]:
    orders = (each for worker in council.all("worker") for each in council.orders_of(worker))
    return [order for order in orders if isinstance(order, Build)]


def _build(council: Council, reserve: int) -> tuple[int, int]:
    """Returns the gold and wood to save for the next building."""
    gold, wood = council.nation.gold, council.nation.wood
    unpaid = [w.action for w in council.all("worker") if isinstance(w.action, Build) and not w.job]
    saved = [sum(KINDS[o.kind].gold for o in unpaid), sum(KINDS[o.kind].wood for o in unpaid)]
    for kind, preferred in list(_missing(council)):
        price = KINDS[kind]
        saved = [saved[0] + price.gold, saved[1] + price.wood]
        is_due = (
            gold + 500 * council.haste >= saved[0] + reserve * (kind in TRAINS and kind != "hall")
            and wood >= saved[1]
        )
        if not is_due or not _send_builder(council, kind, preferred):
            break
    return saved[0], saved[1]


def _send_builder(council: Council, kind: str, preferred: Square) -> bool:
    site = site_for(council, kind, preferred)
    free = [
        worker
        for worker in council.all("worker")
        if not any(isinstance(each, Build) for each in council.orders_of(worker))
    ]
    if site is None or not free:
        return False
    middle = council.at_home(preferred)
    builder = min(free, key=lambda each: (each.load is not None, distance(each.at, middle)))
    council.order(
        [builder], *_hill(council, builder), Build(site, kind), _job_for(council, builder)
    )
    return True


def _hill(council: Council, builder: Piece) -> list[Action]:
    """In the opening, a hill under the king keeps pawns off him, and a fortification arrows."""
    king = next(iter(council.all("king")), None)
    is_due = king and council.view.ground.height(king.at) == LEVEL and builder.label == "worker2"
    heaps = HIGHEST - LEVEL if council.view.rules.footing == "firm" else 1
    return [Heap(king.at)] * heaps if king and is_due else []


def site_for(council: Council, kind: str, preferred: Square) -> Square | None:
    """The nearest to its usual place that leaves a way round it."""
    size, chart = KINDS[kind].size, council.view.ground
    usual = site_in_homeland(council.seat.start, preferred, size)
    ordered = union(order.squares for order in _building(council))
    taken = chart.covered_by(Cover.BUILT + Cover.MINE) | ordered
    crowded = grown(taken) | sum({each.squares for each in council.all("king")})
    for square in nearest_first(within(usual, 6), usual, council.seat.start):
        if not within(square, 0, size) & crowded and not site_problem(chart, kind, square):
            return square
    return None


def _harvest(council: Council) -> None:
    workers = council.all("worker")
    for worker in workers:
        if not council.orders_of(worker):
            council.order([worker], _job_for(council, worker))
    cutters = [each for each in workers if _harvests(council, each, gold=False)]
    miners = [each for each in workers if _harvests(council, each, gold=True)]
    wanted = _cutters_wanted(council)
    spare = cutters[wanted:] or miners[::-1][: max(wanted - len(cutters), 0)]
    for worker in spare:
        council.order([worker], Idle())
        council.order([worker], _job_for(council, worker))


def _cutters_wanted(council: Council) -> int:
    most = 5 if council.view.options.islands else 4
    if council.nation.wood > 1400:
        return 0
    spare = max(len(council.all("worker")) - 4, 0)
    return min(spare, 2 if council.nation.wood > 1100 else most)


def _harvests(council: Council, worker: Piece, *, gold: bool) -> bool:
    order = council.orders_of(worker)[0]
    return isinstance(order, Harvest) and (order.place in council.view.mines) == gold


def _job_for(council: Council, worker: Piece) -> Action:
    view, start = council.view, council.seat.start
    reach = grown(council.reach_of("worker", BIT[worker.at]))
    others = [each for each in council.all("worker") if each is not worker]
    places = Counter(
        o.place for w in others for o in council.orders_of(w) if isinstance(o, Harvest)
    )
    mines = list(squares_of(view.ground.covered_by(Cover.MINE) & reach))
    rivals = [seat.start for seat in view.seats.values() if not seat.out and seat.start != start]
    mines = [at for at in mines if all(distance(at, rival) > _HOME for rival in rivals)]
    cutters = sum(count for place, count in places.items() if place not in view.mines)
    tree = council.nearest(view.ground.covered_by(WOODS) & reach, council.at_home((7, 4)))
    if tree and (cutters < _cutters_wanted(council) or not mines):
        return Harvest(tree)

    def toil(mine: Square) -> tuple[int, int, int]:
        far = max(distance(mine, start), _HOME)
        return far + places[mine], distance(mine, worker.at), distance(mine, start)

    return Harvest(min(mines, key=toil)) if mines else Idle()


def _is_destitute(council: Council, training: Counter[str]) -> bool:
    """Behind borders a siege can last, and somebody has to pay for the pawns."""
    return (
        council.view.rules.has_borders and len(council.all("worker")) + training["worker"] < _FEWEST
    )


def _recruit(council: Council, saved: tuple[int, int], *, is_threatened: bool) -> None:
    training = Counter(map(in_training, council.own))
    short = council.doctrine.workers - len(council.all("worker")) - training["worker"]
    wants_ship = bool(council.all("docks")) and len(council.all("ship")) + training["ship"] < SHIPS
    if wants_ship:
        council.order(council.all("docks")[:1], Recruit(1, "ship"))
        saved = saved[0] + KINDS["ship"].gold, saved[1] + KINDS["ship"].wood
    rowers = len(council.all("pawn")) + training["pawn"]
    needs_rower = bool(council.all("docks")) and rowers < SHIPS
    batch = 1 + council.haste  # as many as a hall can begin in a round
    for hall in council.all("hall"):
        hires = _is_destitute(council, training) and hall is not council.all("hall")[0]
        if (is_threatened and not hires) or needs_rower:
            council.order([hall], Recruit(batch if is_threatened else 1, "pawn"))
            needs_rower = False
        elif short > 0 and (_age(council) <= _LAST_HIRING or _is_destitute(council, training)):
            council.order([hall], Recruit(min(short, batch), "worker"))
            short -= batch
        elif hall.queue and not hall.job:
            council.order([hall], Idle())
    for building in council.own:
        if building.kind in ("camp", "mill", "smith"):
            price = KINDS[TRAINS[building.kind][0]]
            gold, wood = (0, 0) if is_threatened else saved
            council.order([building], Auto(gold + price.gold, wood + price.wood))
