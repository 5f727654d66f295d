"""The keys of Housewar's game file, with their types and defaults."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from adjudicator.housewar.model.leaders import ROSTER, Track
from adjudicator.housewar.model.state import FLEETS, LAST_WAR, Reason
from adjudicator.kit import gamefile

STARTING_POWER = 10

_Count = Annotated[int, Meta(ge=0, le=999_999_999)]
_Positive = Annotated[int, Meta(ge=1, le=999_999_999)]
_Leader = Annotated[int, Meta(ge=1, le=len(ROSTER))]
_Fleet = Annotated[int, Meta(ge=1, le=FLEETS)]

EXAMPLES = {
    "players": '["Altair", "Deneb", "Rigel", "Vega"]',
    "seed": "1234",
    "houses": '[{ name = "Vega", power = 10, glory = 4, dead = [13] }]',
    "hand": '["Slander/Elite/2", ...]',
    "fleets": '[{ owner = "Vega", at = "C1", numbers = [1, 2] }]',
    "tracks": "{ military = 9, elite = 9, popular = 9 }",
    "lost_sectors": '["A1", "E5"]',
    "markers": "{ B2 = 1 }",
    "crises": '[{ at = "B2", flavour = "elite" }]',
    "flavour": '"elite"',
    "halved": "[7, 17]",
    "rules": '{ edition = "revised" }',
    "emperor": '{ house = "Vega", leader = 10 }',
    "war": "{ turn = 1 }",
    "claims": '[{ house = "Vega", leader = 10 }]',
    "plots": '[{ plotter = "Vega", target = "Rigel", card = "Slander/Elite/2" }]',
    "reason": '"glory"',
}


class HouseKeys(Struct, forbid_unknown_fields=True):
    name: str
    power: _Count = STARTING_POWER
    glory: _Count = 0
    loose: _Count = 0
    pinned: _Count = 0
    dead: list[_Leader] = []
    hand: list[str] = []  # dealt, if one is due


class FleetKeys(Struct, forbid_unknown_fields=True):
    owner: str
    at: str
    numbers: list[_Fleet]


class TrackKeys(Struct, forbid_unknown_fields=True):
    military: _Count | None = None
    elite: _Count | None = None
    popular: _Count | None = None


class LeaderKeys(Struct, forbid_unknown_fields=True):
    house: str
    leader: _Leader


class WarKeys(Struct, forbid_unknown_fields=True):
    turn: int = 1
    claims: list[LeaderKeys] = []


class PlotKeys(Struct, forbid_unknown_fields=True):
    plotter: str
    target: str
    card: str
    major: bool = False
    round: _Count = 0


class CrisisKeys(Struct, forbid_unknown_fields=True):
    at: str
    flavour: Track


class EndingKeys(Struct, forbid_unknown_fields=True):
    reason: Reason
    loser: str
    winners: list[str]


class GameKeys(Struct, forbid_unknown_fields=True):
    players: list[str]
    ruleset: str = "housewar"
    format: _Positive = gamefile.FORMAT
    seed: int = 0
    draws: _Count = 0
    round: _Positive = 1
    last_round: _Positive | None = None
    wars: Annotated[int, Meta(ge=0, le=LAST_WAR)] = 0
    bank: _Count | None = None
    tracks: TrackKeys | None = None
    emperor: LeaderKeys | None = None
    war: WarKeys | None = None
    lost_sectors: list[str] = []
    markers: dict[str, _Count] = {}
    houses: list[HouseKeys] = []
    fleets: list[FleetKeys] | None = None  # set up as in section 3, if absent
    pool: list[_Fleet] | None = None  # if absent, the unowned fleets less one for each war
    plots: list[PlotKeys] = []
    ending: EndingKeys | None = None
    rules: dict[str, Any] = {}
    crises: list[CrisisKeys] = []  # made up to one for each house, if a round of peace is due
    halved: list[_Fleet] = []
