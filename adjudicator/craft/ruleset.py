"""Craft, as the judge sees it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from adjudicator.base.errors import InputError
from adjudicator.core.events import Event, Reader
from adjudicator.core.features import Features, on_demand, when_called
from adjudicator.core.rounds import Directives, Reading, Result
from adjudicator.core.ruleset import Ruleset
from adjudicator.craft.model.events import Deed
from adjudicator.craft.model.options import Rules
from adjudicator.craft.notation.parser import VERSION
from adjudicator.craft.notation.reading import read_sheet, subjects_named
from adjudicator.craft.notation.vocabulary import looks_like_order
from adjudicator.craft.position import Position
from adjudicator.craft.rules.rehearsal import imagine, rehearse
from adjudicator.craft.rules.resolution import resolve


def _as_seen(event: Event, player: str | None, letter: str) -> Event:
    """Who else saw it would tell where their pieces are."""
    if event.audience is not None and player is not None and len(event.audience) > 1:
        event = replace(event, audience=(player,))
    return event.as_seen_by(letter) if isinstance(event, Deed) else event


def _is_out(position: Position, player: str) -> bool:
    return position.seats[position.letter_of(player)].out is not None


def _counts(position: Position) -> Mapping[str, int]:
    kings = sum(seat.out == "king" for seat in position.seats.values())
    return {"kings killed": kings, "mines left": len(position.mines)}


class CraftRuleset(Ruleset[Position]):
    name = "craft"
    title = "Craft"
    version = VERSION
    earlier_versions = ("1",)
    features = Features(
        has_dice=True,
        ends_by_itself=True,
        rule_options=Rules,
        resigning_eliminates=True,
        is_out=_is_out,
        subjects_named=subjects_named,
        looks_like_order=looks_like_order,
        counts=_counts,
        rehearse=rehearse,
        imagine=imagine,
        hindsight=when_called("adjudicator.craft.presentation.hindsight:hindsight"),
        presentation=on_demand("adjudicator.craft.presentation:HELPERS"),
        explainer=on_demand("adjudicator.craft.presentation.explaining:EXPLAINER"),
        painter=on_demand("adjudicator.craft.presentation.scenes:PAINTER"),
        next_steps=when_called("adjudicator.craft.presentation.steps:next_steps"),
        observer=on_demand("adjudicator.craft.presentation.observer:OBSERVER"),
        bots=on_demand("adjudicator.craft.bots:BOTS"),
    )

    def load(self, game: Mapping[str, Any]) -> Position:
        return Position.from_dict(game)

    def read_sheet(self, view: Position, player: str, text: str | None) -> Reading:
        return read_sheet(view, player, text, self.version)

    def resolve(
        self, position: Position, readings: Mapping[str, Reading], directives: Directives
    ) -> Result[Position]:
        if position.seed is None:
            raise InputError("a player's view of Craft cannot be played on: it lacks the secrets")
        return resolve(position, readings, directives, position.seed)

    def view(self, position: Position, reader: Reader) -> Position:
        return position.view(reader)

    def seen_by(self, result: Result[Position], reader: Reader) -> Result[Position]:
        if reader.referee:
            return result
        seen, seat = super().seen_by(result, reader), result.before.seat_of(reader.player)
        events = [
            _as_seen(each, reader.player, seat.letter if seat else "") for each in seen.events
        ]
        return replace(seen, events=events, scores=seen.position.scores())


RULESET = CraftRuleset()
adjudicate = RULESET.adjudicate
