"""What each nation sees every ten ticks (10.2), for sightings and replays."""

from collections.abc import Iterable

from adjudicator.craft.model.events import Glance, Glimpse
from adjudicator.craft.model.ground import Ground, differences
from adjudicator.craft.model.pieces import Piece, ranked
from adjudicator.craft.model.squares import squares_of
from adjudicator.craft.rules.ticks.world import World

EVERY = 10  # ticks
_REFEREE = ""


class Glances:
    def __init__(self, world: World, charts: dict[str, Ground]) -> None:
        self._world = world
        self._last = {**charts, _REFEREE: world.ground}

    def take(self) -> None:
        world = self._world
        pieces = ranked(world.pieces).values()
        for letter, knowledge in world.knowledge.items():
            self._tell(letter, filter(knowledge.sight.shows, pieces), knowledge.chart)
        self._tell(_REFEREE, pieces, world.ground)

    def _tell(self, letter: str, pieces: Iterable[Piece], ground: Ground) -> None:
        changed = squares_of(differences(self._last[letter], ground))
        glance = Glance(
            "10.2",
            letter,
            tuple(Glimpse(each.name, each.at, each.health, bool(each.aboard)) for each in pieces),
            tuple((square, *ground.tile(square)) for square in changed),
        )
        self._last[letter] = ground
        self._world.tell(glance, [letter] if letter else [])
