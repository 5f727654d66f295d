"""Players who send the same sheet all game, against which the rules are tested."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from adjudicator.core.bots import Bot
from adjudicator.core.chance import Chance
from adjudicator.housewar.bots import lines
from adjudicator.housewar.model.sectors import DISTANCE, SECTORS
from adjudicator.housewar.position import Position

INWARDS = sorted(SECTORS, key=lambda sector: -DISTANCE[sector])


@dataclass(frozen=True)
class Fixed(Bot[Position]):
    """A void line replaces nothing, so one sheet can list every sector, fleet or leader, and the
    last that fits will count. This writes only the lines of such a sheet that would.

    In a line, `{me}` is its house, and `{left}` and `{right}` are its neighbours at the table.
    """

    track: str = ""
    crisis: str = ""  # with `{}` for each sector, the capital last
    bid: str = ""
    plot: str = ""
    splits: bool = False  # each fleet, the highest number last
    station: str = ""  # in peace
    shift: str = ""
    claims: tuple[int | str, ...] = ()  # the favourite last
    admiral: str = ""
    crits: str = ""
    tactic: str = ""

    def sheet(self, view: Position, player: str, chance: Chance) -> str:
        seat, seats = view.players.index(player), view.players
        names = {"me": player, "left": seats[seat - 1], "right": seats[(seat + 1) % len(seats)]}
        written = (self._war if view.at_war else self._peace)(view, player)
        return lines.as_sheet(line.format(**names) for line in (self.shift, *written) if line)

    def _peace(self, view: Position, house: str) -> Iterator[str]:
        yield from (self.track, self.plot)
        if self.station in view.sectors and view.fleets_of(house):
            yield f"MOVE ALL TO {self.station}"
        if view.rules.has_crisis_orders and view.crises:
            yield self.crisis.format(max((each.at for each in view.crises), key=INWARDS.index))
        if view.rules.has_auctions:
            yield self.bid
        if self.splits and view.may_split(house) and view.whole_fleets:
            yield f"SPLIT {max(view.whole_fleets)}"

    def _war(self, view: Position, house: str) -> Iterator[str]:
        fit = [each for each in self.claims if each in (*view.heirs(house), "NONE")]
        if fit and lines.is_claiming(view):
            yield f"CLAIM {fit[-1]}"
        living = [each for each in self.admiral.split() if int(each) in view.available(house)]
        yield from lines.listing("ADMIRAL", living)
        yield from (self.crits, self.tactic)


BLANK = Fixed()
WARLORD = Fixed(track="TRACK MILITARY", claims=(12,), admiral="2 10", crits="CRITS GLORY")
GAMBLER = replace(
    WARLORD,
    crisis="RESOLVE {} SPEND 3",
    bid="BID 13",
    plot="PLOT 1 ON {left} MAJOR",
    station="C2",
    shift="SHIFT {left} TO {me}",
    admiral="2 4 1",
)
SQUATTER = replace(
    WARLORD,
    crisis="EXPLOIT {}",
    bid="BID 10",
    plot="PLOT 1 ON {left} MAJOR",
    shift="SHIFT {left} TO {right}",
    tactic="ATTACK NONE",
)
