"""A round's events as episodes, each an action and what it changed, within the round's stages."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from adjudicator.base import resources
from adjudicator.core.events import Event
from adjudicator.housewar.model.events import Happening

# The stage of each action, by its kind or else by its kind and cause. Any other event is a change,
# and belongs to the action before it.
_STAGES = {
    "precedence-drawn": "precedence",
    "plot-laid": "plots",
    "plot-refused": "plots",
    "plots-counted": "plots",
    "fleets-moved redeployment": "redeployment",
    "fleet-split": "splitting",
    "order-lapsed empty-pool": "splitting",
    "sinecures-paid": "sinecures",
    "blame-changed turn": "blame",
    "blame-moved shift": "shifts",
    "track-adjusted": "confidence",
    "track-changed confidence": "confidence",
    "crisis-tackled": "tackling",
    "crisis-exploited": "tackling",
    "crisis-missed": "tackling",
    "crises-neglected": "tackling",
    "reigned": "glory",
    "glory-scored decadence": "glory",
    "bid-opened": "auction",
    "crisis-rolled": "crises",
    "plot-sprung": "springing",
    "war-broke-out": "outbreak",
    "claimed": "claims",
    "allied": "claims",
    "turn-began": "blame",
    "fleets-moved movement": "movement",
    "battle-fought": "battles",
    "upkeep-due": "upkeep",
    "leader-died outspent": "victory",
    "war-won": "victory",
    "pool-shared": "pool",
    "judged": "judgement",
    "crowned": "coronation",
    "territory-paid": "territory",
    "declined": "decline",
    "fleets-moved dispersal": "dispersal",
    "plots-discarded": "dispersal",
    "maximum-lowered": "renewal",
    "game-ended": "end",
    "crisis-arose": "troubles",
    "hand-dealt": "deal",
}
_ASIDES = ("order-lapsed", "bank-emptied")  # no action's doing, in whatever stage they come


class Episode(Struct, frozen=True):
    stage: str
    events: list[Happening]  # the action first

    @property
    def action(self) -> Happening:
        return self.events[0]


class Stage(Struct, frozen=True):
    name: str
    turn: int
    episodes: list[Episode]

    @property
    def title(self) -> str:
        return str(resources.wording("housewar/stages")[self.name]["title"])

    @property
    def rulings(self) -> list[str]:
        return list(resources.wording("housewar/stages")[self.name]["rulings"])

    @property
    def events(self) -> list[Happening]:
        return [event for episode in self.episodes for event in episode.events]


def episodes(events: Iterable[Event]) -> list[Episode]:
    found: list[Episode] = []
    for event in events:
        assert isinstance(event, Happening)
        cause = getattr(event, "cause", "")
        stage = _STAGES.get(event.kind) or _STAGES.get(f"{event.kind} {cause}")
        if stage or not found or event.kind in _ASIDES:
            found.append(Episode(stage or (found[-1].stage if found else "precedence"), []))
        found[-1].events.append(event)
    return found


def staged(told: Iterable[Episode]) -> list[Stage]:
    runs = groupby(told, lambda episode: (episode.stage, episode.action.turn))
    return [Stage(name, turn, list(run)) for (name, turn), run in runs]


def stages(events: Iterable[Event]) -> list[Stage]:
    """A turn's bare beginning makes no stage, since each stage names its turn."""
    return staged(each for each in episodes(events) if not is_bare_turn(each))


def is_bare_turn(episode: Episode) -> bool:
    return episode.action.kind == "turn-began" and len(episode.events) == 1
