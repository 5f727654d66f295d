"""Citizens and buildings, and their names."""

import re
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.craft.model.actions import Action, Queue
from adjudicator.craft.model.catalogue import BUILDINGS, FULL_HEALTH, KINDS
from adjudicator.craft.model.squares import Mask, Square, distance, nearest_of, within

CREW = 12

Resource = Literal["gold", "wood"]
# In the order in which they take effect when they end together (9.1).
Task = Literal[
    "cast", "mine", "fell", "deliver", "trade", "dig", "heap", "trap", "build", "train", "upgrade"
]

_NAME = re.compile(r"(?:[a-d]\.)?([a-z]+)(\d*)")
_RANKS = {kind: rank for rank, kind in enumerate(KINDS)}


class Job(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Work under way, which acts in the tick in which it `ends`."""

    task: Task
    ends: int
    at: Square
    subject: str = ""  # the piece worked on or at, or the kind in training
    group: str = ""  # that the recruit will join


class Load(Struct, frozen=True, forbid_unknown_fields=True):
    resource: Resource
    amount: int


class Jam(Struct, frozen=True, forbid_unknown_fields=True):
    """It lasts until the piece is nearer to its goal than it was when blocked (9.3)."""

    since: int
    steps: int


class Piece(Struct, kw_only=True):
    """A round changes copies of these, and never those of the position that it starts from."""

    name: str  # with its nation's letter: "a.knight2"
    nation: str
    kind: str
    at: Square  # a building's north-west square
    health: int = FULL_HEALTH
    is_site: bool = False
    aboard: str = ""
    crew: tuple[str, ...] = ()  # the captain first
    locked: str = ""  # the ship that this one is grappled to

    # What only its own nation knows.
    queue: Queue = ()
    conditions: Queue = ()  # when it falls back
    has_fallen_back: bool = False  # since its last orders
    job: Job | None = None
    ready: int = 0  # the first tick after its last step or blow
    load: Load | None = None
    home: str = ""
    fields: tuple[Square, ...] = ()
    is_hidden: bool = False

    # How far the first order has come.
    waiting: str = ""  # for what
    progress: int = 0  # recruits begun, the tick that ends a wait, or a stage that it reached
    worked: tuple[Square, ...] = ()  # of a rectangle
    post: Square | None = None  # where it guards, or stood before it gave way
    quarry: str = ""
    near_since: int = 0  # the tick at which it came near the place where it is to gather
    jam: Jam | None = None

    @classmethod
    def named(cls, name: str, at: Square) -> "Piece":
        """One of which nothing else is known."""
        return cls(name=name, nation=name[0], kind=kind_of(name), at=at)

    @property
    def label(self) -> str:
        """What its own nation calls it."""
        return self.name[2:]

    @property
    def size(self) -> int:
        return KINDS[self.kind].size

    @property
    def is_building(self) -> bool:
        return self.kind in BUILDINGS

    @property
    def squares(self) -> Mask:
        return within(self.at, 0, KINDS[self.kind].size)

    @property
    def action(self) -> Action | None:
        return self.queue[0].action if self.queue else None

    def distance_to(self, square: Square) -> int:
        return distance(nearest_of(self.at, self.size, square), square)

    def name_among(self, nation: str) -> str:
        return self.label if nation == self.nation else self.name

    def reword(self, **changes: object) -> None:
        """Writes what the first order has turned out to mean into the queue."""
        first = self.queue[0]
        self.queue = (replace(first, action=replace(first.action, **changes)), *self.queue[1:])

    def forget_progress(self) -> None:
        self.waiting = self.quarry = ""
        self.progress = self.near_since = 0
        self.worked = ()
        self.post = self.jam = None

    def as_foreigners_see_it(self, in_sight: Container[str]) -> "Piece":
        return Piece(
            name=self.name,
            nation=self.nation,
            kind=self.kind,
            at=self.at,
            health=self.health,
            is_site=self.is_site,
            aboard=self.aboard,
            crew=self.crew,
            locked=self.locked if self.locked in in_sight else "",
        )


def full_name(nation: str, name: str) -> str:
    return name if "." in name else f"{nation}.{name}"


def label_for(kind: str, number: int) -> str:
    return kind if kind == "king" else f"{kind}{number}"


@lru_cache(maxsize=4096)
def kind_and_number(name: str) -> tuple[str, int]:
    """Of a name with or without its letter. The king is number 1. No name gives no kind."""
    found = _NAME.fullmatch(name)
    if not found or found[1] not in KINDS or (found[1] == "king") == bool(found[2]):
        return "", 0
    return found[1], int(found[2][:9] or 1)


def kind_of(name: str) -> str:
    return kind_and_number(name)[0]


def rank_of(name: str) -> tuple[str, int, int]:
    """Sorts by nation, then as the rulebook lists the kinds, then by number."""
    kind, number = kind_and_number(name)
    return name.rpartition(".")[0], _RANKS[kind], number


def ranked(pieces: Mapping[str, Piece]) -> dict[str, Piece]:
    return {name: pieces[name] for name in sorted(pieces, key=rank_of)}
