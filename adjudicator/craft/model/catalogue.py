"""The kinds of citizen and building (sections 3 and 4)."""

from msgspec import Struct

FULL_HEALTH = 100
MOST_CITIZENS = 70


class Kind(Struct, frozen=True, kw_only=True):
    name: str
    symbol: str
    gold: int
    wood: int
    armour: int
    sight: int
    size: int = 1
    source: str = ""  # the building that trains and supports it
    upgrades: str = ""  # the kind that it is made from
    support: int | None = None  # how many each source supports; None is any number
    effect: int = 0
    reach: tuple[int, int] = (0, 0)  # the least and the greatest range
    step: int = 0  # ticks
    blow: int = 0  # ticks

    @property
    def is_building(self) -> bool:
        return self.size > 1

    @property
    def shoots(self) -> bool:
        return self.reach[1] > 1

    def damage_from(self, effect: int) -> int:
        """Ruling 7.1."""
        return max(1, effect - self.armour)


def _building(
    name: str, symbol: str, gold: int, wood: int, armour: int = 25, size: int = 2
) -> Kind:
    return Kind(name=name, symbol=symbol, gold=gold, wood=wood, armour=armour, sight=10, size=size)


# fmt: off
_KINDS = (
    Kind(name="king", symbol="R", gold=400, wood=5, armour=15, sight=7, step=3,
         effect=30, reach=(1, 1), blow=3),
    Kind(name="worker", symbol="W", gold=400, wood=0, armour=0, sight=7, step=3, source="hall"),
    Kind(name="pawn", symbol="P", gold=200, wood=1, armour=10, sight=7, step=2, source="hall",
         effect=25, reach=(1, 1), blow=3),
    Kind(name="knight", symbol="K", gold=400, wood=5, armour=15, sight=7, step=3, source="camp",
         support=10, effect=30, reach=(1, 1), blow=3),
    Kind(name="archer", symbol="A", gold=500, wood=60, armour=5, sight=7, step=2, source="mill",
         support=10, effect=30, reach=(1, 7), blow=7),
    Kind(name="catapult", symbol="C", gold=1000, wood=200, armour=20, sight=7, step=4,
         source="smith", support=2, effect=100, reach=(2, 8), blow=35),
    Kind(name="scientist", symbol="S", gold=400, wood=100, armour=0, sight=7, step=2,
         source="university", support=5, reach=(1, 1), blow=4),
    Kind(name="merchant", symbol="M", gold=400, wood=50, armour=20, sight=7, step=12,
         source="market", upgrades="worker", support=10),
    Kind(name="scout", symbol="E", gold=400, wood=1, armour=1, sight=14, step=2,
         source="fort", upgrades="pawn", support=4),
    Kind(name="ship", symbol="V", gold=600, wood=500, armour=98, sight=14, step=4, source="docks"),
    _building("hall", "H", 0, 0),
    _building("farm", "F", 100, 200),
    _building("camp", "B", 1000, 600),
    _building("mill", "L", 1500, 600),
    _building("smith", "I", 3000, 600),
    _building("university", "U", 800, 400),
    _building("fort", "T", 1000, 500),
    _building("market", "G", 1000, 500),
    _building("docks", "D", 1200, 600, armour=95, size=3),
)
# fmt: on

KINDS = {kind.name: kind for kind in _KINDS}
BUILDINGS = frozenset(kind.name for kind in _KINDS if kind.is_building)
CITIZENS = frozenset(KINDS) - BUILDINGS
WALKERS = CITIZENS - {"ship"}
FIGHTERS = frozenset(kind.name for kind in _KINDS if kind.effect)
UPGRADES = {kind.upgrades: kind.name for kind in _KINDS if kind.upgrades}
TRAINS = {
    source: tuple(kind.name for kind in _KINDS if kind.source == source)
    for source in KINDS
    if any(kind.source == source for kind in _KINDS)
}


def limit_of(kind: str, *, islands: bool) -> int | None:
    """How many buildings of a kind a nation may have, sites included."""
    return {"hall": 4 if islands else 2, "market": 1}.get(kind)


def plural(kind: str) -> str:
    return {"docks": "docks", "university": "universities"}.get(kind, f"{kind}s")
