"""Everything while a round is played: the pieces, the ground and what each piece means to do."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.core.chance import derived_seed
from adjudicator.craft.model.borders import Borders, watched_by
from adjudicator.craft.model.events import Deed, Failed, Finished, Timed, Waited
from adjudicator.craft.model.legality import Lack, Problem
from adjudicator.craft.model.nations import Nation
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.sight import sight_of, survey
from adjudicator.craft.model.squares import BIT, Square, squares_of
from adjudicator.craft.position import Position
from adjudicator.craft.rules.ticks.knowledge import Knowledge

# The ruling behind each reason, where it is not simply that of the queue.
_RULINGS = {
    **dict.fromkeys(("no-route", "blocked", "occupied", "way"), "9.3"),
    **dict.fromkeys(("gone", "lost", "piece"), "8.3"),
    **dict.fromkeys(("limit", "support", "hall"), "4.1"),
    **dict.fromkeys(("nation-full", "room"), "1.2"),
    **dict.fromkeys(("off-map", "not-clear", "not-level", "no-water", "site"), "4.2"),
    **dict.fromkeys(("solid", "by-sea", "too-steep", "too-far-below"), "6.2"),
    **dict.fromkeys(("too-high", "too-deep", "tower"), "6.2"),
    **dict.fromkeys(("aboard", "not-a-ship", "ship-full", "ship-manned", "rower"), "7.8"),
    **dict.fromkeys(("ship", "shore", "beach", "passengers", "no-weapons"), "7.8"),
    **dict.fromkeys(("own-citizen", "nothing-to-attack"), "7.6"),
    "not-castable": "7.7",
    "own-ship": "7.9",
    "border": "11.1",
    "underfoot": "11.3",
}


class ImpossibleError(Exception):
    """The piece's first order is reported and skipped (8.4)."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class WaitingError(Exception):
    """The piece's first order stays, and does nothing this tick (8.4)."""

    def __init__(self, lack: Lack) -> None:
        self.lack = lack


class Step(Struct, frozen=True, gc=False):
    to: Square
    # Into a friend's square: "swap" if he wants ours, "push" also if he has nothing to do.
    manner: Literal["free", "swap", "push", "board"] = "free"


class World:
    def __init__(self, position: Position, seed: int) -> None:
        self.options = position.options
        self.rules = position.rules
        self.round = position.round
        self.tick = self.first_tick = position.tick
        self.seats = dict(position.seats)
        self.nations = {letter: nation.copy() for letter, nation in position.nations.items()}
        # A rehearsal is played on one nation's view, which lacks the others.
        self.strangers = [letter for letter in self.seats if letter not in self.nations]
        self.nations |= {
            each: Nation(letter=each, chart=position.ground) for each in self.strangers
        }
        self.pieces = {name: replace(piece) for name, piece in position.pieces.items()}
        self.borders = Borders(self.seats.values() if self.rules.has_borders else (), self.pieces)
        self.ground = position.ground
        self.mines = {at: gold or 0 for at, gold in position.mines.items()}
        self.standing: dict[Square, Piece] = {
            square: piece
            for piece in self.pieces.values()
            if not piece.aboard
            for square in squares_of(piece.squares)
        }
        self.knowledge: dict[str, Knowledge] = {}
        self.events: list[Timed] = []
        self.accounts: dict[str, Counter[str]] = {letter: Counter() for letter in self.nations}
        self.starving: dict[str, int] = {}  # the most that have starved at once, by nation
        self.seen_to_go: set[tuple[str, str]] = set()  # by nation and piece
        # What the pieces chose in this tick's first phase, by name.
        self.steps: dict[str, Step] = {}
        self.blows: dict[str, Piece | Square] = {}
        self.grapples: dict[str, str] = {}
        self.requests: dict[str, Callable[[], None]] = {}  # work to start once it is paid for
        self._seed = seed

    @property
    def living(self) -> list[str]:
        return [letter for letter, seat in self.seats.items() if not seat.out]

    def pieces_of(self, letter: str) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.nation == letter]

    def look_around(self) -> None:
        for letter, nation in self.nations.items():
            own = self.pieces_of(letter)
            if not own and letter in self.strangers and letter in self.knowledge:
                continue  # nobody acts on what it sees
            watched = watched_by(self.seats[letter]) if self.rules.has_borders else 0
            sight = sight_of(letter, own, is_global=self.options.global_sight, watched=watched)
            survey(nation, sight, self.ground, self.pieces)
            start = self.seats[letter].start
            self.knowledge[letter] = Knowledge(nation, start, sight, own, self.pieces)

    # Lots (9.2)

    def lot(self, purpose: str, *concerned: str) -> int:
        return derived_seed(self._seed, self.tick, purpose, *concerned)

    def by_lot(self, purpose: str, names: Iterable[str], *concerned: str) -> list[str]:
        names = list(names)
        if len(names) < 2:
            return names
        return sorted(names, key=lambda name: self.lot(purpose, name, *concerned))

    # Events

    def tell(self, event: Timed, audience: Iterable[str] | None) -> None:
        """To the players of these nations, or to everybody."""
        players = None
        if audience is not None:
            players = tuple(sorted({self.seats[letter].player for letter in audience}))
        self.events.append(replace(event, tick=self.tick - self.first_tick, audience=players))

    def record(self, piece: Piece, deed: Deed, *others: str) -> None:
        """What a piece did, for its own nation and any `others`."""
        order = piece.queue[0] if piece.queue else None
        given = (order.round, order.line) if order and order.line else None
        self.tell(
            replace(deed, piece=piece.name, at=piece.at, given=given), (piece.nation, *others)
        )

    def witnesses(self, piece: Piece) -> list[str]:
        return [letter for letter, each in self.knowledge.items() if each.sight.shows(piece)]

    def witnesses_at(self, square: Square) -> list[str]:
        return [letter for letter, each in self.knowledge.items() if each.sight.seen & BIT[square]]

    # Queues (8.4)

    def finish(self, piece: Piece) -> None:
        self.record(piece, Finished("8.5", piece.queue[0].action))
        self.next_order(piece)

    def fail(self, piece: Piece, problem: Problem) -> None:
        self.report_failure(piece, problem)
        self.next_order(piece)

    def report_failure(self, piece: Piece, problem: Problem, square: Square | None = None) -> None:
        ruling = _RULINGS.get(problem, "8.4")
        self.record(piece, Failed(ruling, piece.queue[0].action, problem, square))

    def next_order(self, piece: Piece) -> None:
        piece.queue = piece.queue[1:]
        piece.forget_progress()

    def wait(self, piece: Piece, lack: Lack) -> None:
        if piece.waiting != lack:
            piece.waiting = lack
            self.record(piece, Waited(_RULINGS.get(lack, "8.4"), piece.queue[0].action, lack))

    def spend(self, piece: Piece, gold: int, wood: int) -> None:
        """Raises WaitingError if the nation cannot pay."""
        nation = self.nations[piece.nation]
        if nation.gold < gold or nation.wood < wood:
            raise WaitingError("gold" if nation.gold < gold else "wood")
        nation.gold -= gold
        nation.wood -= wood
        self.accounts[piece.nation].update(gold=gold, wood=wood)
