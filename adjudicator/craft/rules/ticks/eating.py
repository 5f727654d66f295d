"""Farms and famine (5.5 and 5.6)."""

from adjudicator.craft.model.catalogue import WALKERS
from adjudicator.craft.model.events import Famine
from adjudicator.craft.model.ground import LEVEL, Cover
from adjudicator.craft.model.nations import FOOD_STORE, Nation
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import mask_of, nearest_first, within
from adjudicator.craft.rules.ticks.lives import destroy
from adjudicator.craft.rules.ticks.world import World

SOWING = 12  # ticks between yields
MEALS = 20  # ticks between meals
FIELDS = 20
FARMED = 5  # squares from the farm
SHORT_RATIONS = 70  # at or below it, knights and archers starve
STARVING = 2  # health a tick


def eat(world: World) -> None:
    if world.tick % SOWING == 0:
        for letter in world.by_lot("fields", world.living):
            for farm in world.pieces_of(letter):
                if farm.kind == "farm" and not farm.is_site:
                    _farm(world, farm)
    for letter in world.living:
        nation = world.nations[letter]
        if world.tick % MEALS == 0:
            _meal(world, nation)
        _starve(world, nation)


def _farm(world: World, farm: Piece) -> None:
    ground, nation = world.ground, world.nations[farm.nation]
    if len(farm.fields) < FIELDS:
        flat = ground.covered_by(Cover.GRASS + Cover.MUD) & ground.between(LEVEL, LEVEL)
        free = within(farm.at, FARMED, farm.size) & flat & ~mask_of(world.standing)
        start = world.seats[farm.nation].start
        if square := next(nearest_first(free, farm.at, start, farm.size), None):
            farm.fields += (square,)
            world.ground = ground.with_cover([square], Cover.FIELD)
    grown = min(len(farm.fields), FOOD_STORE - nation.food)
    nation.food += grown
    world.accounts[farm.nation]["grown"] += grown


def eats(piece: Piece) -> bool:
    return piece.kind in WALKERS


def starves(piece: Piece, food: int) -> bool:
    if not eats(piece) or piece.kind == "king":
        return False
    return food <= (SHORT_RATIONS if piece.kind in ("knight", "archer") else 0)


def _meal(world: World, nation: Nation) -> None:
    own = world.pieces_of(nation.letter)
    eaten = min(nation.food, sum(eats(each) and not starves(each, nation.food) for each in own))
    nation.food -= eaten
    world.accounts[nation.letter]["eaten"] += eaten


def _starve(world: World, nation: Nation) -> None:
    own = world.pieces_of(nation.letter) if nation.food <= SHORT_RATIONS else []
    starving = [piece for piece in own if starves(piece, nation.food)]
    if len(starving) > world.starving.get(nation.letter, 0):
        world.tell(Famine("5.6", nation.letter, nation.food), [nation.letter])
        world.starving[nation.letter] = len(starving)
    for piece in starving:
        piece.health = max(piece.health - STARVING, 0)
        if not piece.health:
            destroy(world, piece, "famine")
