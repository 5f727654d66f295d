"""Section 9's orders. A reading holds only legal ones, and at most one to a subject.

Houses are named as in the position, and sectors as "C3". Defaults are not filled in.
"""

from collections.abc import Iterable
from typing import ClassVar, Literal

from adjudicator.core.rounds import Order

TrackName = Literal["military", "elite", "popular"]
CritName = Literal["KILL", "GLORY", "WRECK", "HOLD", "STEAL", "LOOT"]


def _listed(items: Iterable[object], joint: str = " ") -> str:
    return joint.join(map(str, items)) or "NONE"


def _is_later(turn: int, span: int) -> bool:
    return bool(turn and (turn - 1) % span)


def timed_subject(subject: str, turn: int, span: int) -> str:
    return f"TURN {turn} {subject}" if _is_later(turn, span) else subject


class _Spanning(Order, frozen=True, kw_only=True, omit_defaults=True):
    span: int = 4  # the turns in a round of war, which tell a first turn from a later one


class Timed(_Spanning, frozen=True):
    """`turn` is 0 in peace. In war it is 1 to 8: the round's first, unless the line gave one."""

    turn: int

    @property
    def afterthought(self) -> bool:
        return _is_later(self.turn, self.span)

    @property
    def subject(self) -> str:
        return self._timed(type(self).__name__.upper())

    def _timed(self, text: str) -> str:
        return timed_subject(text, self.turn, self.span)


class Move(Timed, frozen=True):
    """One fleet's destination from `turn` onward. A line gives one of these for each fleet."""

    fleet: int
    to: str

    @property
    def canonical(self) -> str:
        return self._timed(f"MOVE {self.fleet} TO {self.to}")

    @property
    def subject(self) -> str:
        return self._timed(f"MOVE {self.fleet}")


def spelt_moves(moves: Iterable[Move]) -> list[str]:
    """As a player would write them, with the fleets for one sector together."""
    fleets: dict[tuple[int, int, str], list[int]] = {}
    for each in moves:
        fleets.setdefault((each.turn, each.span, each.to), []).append(each.fleet)
    return [
        timed_subject(f"MOVE {_listed(own)} TO {to}", turn, span)
        for (turn, span, to), own in fleets.items()
    ]


class Shift(Timed, frozen=True):
    """On `turn` only."""

    afterthought: ClassVar[bool] = True

    source: str
    to: str

    @property
    def canonical(self) -> str:
        return self._timed(f"SHIFT {self.source} TO {self.to}")


class Attack(Timed, frozen=True):
    """From `turn` onward. No houses is ATTACK NONE."""

    houses: tuple[str, ...]

    @property
    def canonical(self) -> str:
        return self._timed(f"ATTACK {_listed(self.houses, ', ')}")


class Accept(Timed, frozen=True):
    """From `turn` onward."""

    afterthought: ClassVar[bool] = True

    house: str

    @property
    def canonical(self) -> str:
        return self._timed(f"ACCEPT {self.house}")


class Yield(Timed, frozen=True):
    """On `turn` only."""

    afterthought: ClassVar[bool] = True

    @property
    def canonical(self) -> str:
        return self._timed("YIELD")


class _Single(Order, frozen=True):
    """An order of which a sheet holds one."""

    @property
    def subject(self) -> str:
        return type(self).__name__.upper()


class Track(_Single, frozen=True):
    """No target means the rival, and Military never has one."""

    track: TrackName
    target: str | None = None

    @property
    def canonical(self) -> str:
        return f"TRACK {self.track.upper()} {self.target or ''}".rstrip()


class Plot(_Single, frozen=True):
    """`card` is its number in the hand, from 1."""

    card: int
    target: str
    major: bool = False

    @property
    def canonical(self) -> str:
        return f"PLOT {self.card} ON {self.target}{' MAJOR' if self.major else ''}"


class _OnCrisis(Order, frozen=True):
    """A house resolves or exploits, and never both."""

    afterthought: ClassVar[bool] = True
    subject: ClassVar[str] = "CRISIS"

    sector: str


class Resolve(_OnCrisis, frozen=True):
    spend: int = 0

    @property
    def canonical(self) -> str:
        return f"RESOLVE {self.sector}{f' SPEND {self.spend}' if self.spend else ''}"


class Exploit(_OnCrisis, frozen=True):
    @property
    def canonical(self) -> str:
        return f"EXPLOIT {self.sector}"


class Bid(_Single, frozen=True):
    """No power is BID ALL."""

    afterthought: ClassVar[bool] = True

    power: int | None

    @property
    def canonical(self) -> str:
        return f"BID {'ALL' if self.power is None else self.power}"


class Split(_Single, frozen=True):
    """Only the Emperor's house, and only a whole fleet that some house owns."""

    afterthought: ClassVar[bool] = True

    fleet: int

    @property
    def canonical(self) -> str:
        return f"SPLIT {self.fleet}"


class Claim(_Single, frozen=True):
    """No leader is CLAIM NONE."""

    leader: int | None

    @property
    def canonical(self) -> str:
        return f"CLAIM {self.leader or 'NONE'}"


class Admiral(_Single, frozen=True):
    """No leaders is ADMIRAL NONE: the house fights without one."""

    afterthought: ClassVar[bool] = True

    leaders: tuple[int, ...]

    @property
    def canonical(self) -> str:
        return f"ADMIRAL {_listed(self.leaders)}"


class Ally(_Single, frozen=True):
    afterthought: ClassVar[bool] = True

    houses: tuple[str, ...]

    @property
    def canonical(self) -> str:
        return f"ALLY {_listed(self.houses, ', ')}"


class Crits(_Single, frozen=True):
    afterthought: ClassVar[bool] = True

    effects: tuple[CritName, ...]

    @property
    def canonical(self) -> str:
        return f"CRITS {_listed(self.effects)}"


def places_to_share(houses: int) -> int:
    """8.1: beside the Emperor's own."""
    return houses // 2 - 1


class Share(_Single, frozen=True):
    """Other houses, no more than there are places."""

    afterthought: ClassVar[bool] = True

    houses: tuple[str, ...]

    @property
    def canonical(self) -> str:
        return f"SHARE {_listed(self.houses, ', ')}"


class Scapegoat(_Single, frozen=True):
    afterthought: ClassVar[bool] = True

    house: str

    @property
    def canonical(self) -> str:
        return f"SCAPEGOAT {self.house}"


class Spare(_Single, frozen=True):
    """Never the sheet's scapegoat."""

    afterthought: ClassVar[bool] = True

    house: str

    @property
    def canonical(self) -> str:
        return f"SPARE {self.house}"
