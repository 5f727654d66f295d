"""Housewar, as the judge sees it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from adjudicator.errors import GameOverError, InputError
from adjudicator.events import Event, Reader
from adjudicator.housewar.events import Happening
from adjudicator.housewar.position import Position
from adjudicator.housewar.reading import read_sheet, subjects_named
from adjudicator.housewar.resolution import resolve
from adjudicator.housewar.setup import MIN_HOUSES
from adjudicator.housewar.stream import Stream
from adjudicator.players import player_named
from adjudicator.rounds import NO_DIRECTIVES, Directives, Reading, Result
from adjudicator.ruleset import Ruleset

if TYPE_CHECKING:
    from adjudicator.bots import Bot
    from adjudicator.explaining import Explainer
    from adjudicator.scenes import Painter


def adjudicate(
    position: Position, sheets: Mapping[str, str], directives: Directives = NO_DIRECTIVES
) -> Result[Position]:
    """One round of Housewar. A house left out of `sheets` takes the defaults, with a notice.

    So does a resigned house, without the notice: it stays in the game. A pause changes nothing.
    """
    if position.is_over:
        raise GameOverError(f"the game ended with round {position.round - 1}")
    if position.seed is None or position.draws is None:
        raise InputError("a player's view of Housewar cannot be played on: it lacks the secrets")
    stream = Stream(position.seed, position.draws)
    if directives.last_round is not None:
        position = replace(position, last_round=max(directives.last_round, position.round))
    texts = {player_named(name, position.players): text for name, text in sheets.items()}
    if len(texts) < len(sheets):
        raise InputError(f"two sheets are for one house: {', '.join(sheets)}")
    texts.update({player_named(name, position.players): "" for name in directives.resigned})
    readings = {name: _read(position, name, texts.get(name)) for name in sorted(position.players)}
    return resolve(position, readings, stream)


def _read(position: Position, house: str, sheet: str | None) -> Reading:
    """From the house's view, so that no notice can depend on another's secrets."""
    return read_sheet(position.view(Reader(house)), house, sheet)


def _with_own_lines(event: Event, reader: Reader) -> Event:
    """Whether another house acted by order or by default is part of its secret sheet."""
    if not isinstance(event, Happening) or not event.lines:
        return event
    return replace(event, lines=tuple(line for line in event.lines if reader.is_privy_to(line[0])))


class HousewarRuleset(Ruleset[Position]):
    name = "housewar"
    title = "Housewar"
    version = "1"
    has_dice = True
    has_secrets = True
    ends_by_itself = True
    fewest_players = MIN_HOUSES

    def load(self, game: Mapping[str, Any]) -> Position:
        return Position.from_dict(game)

    def read(self, position: Position, player: str, sheet: str) -> Reading:
        return _read(position, player, sheet)

    def adjudicate(
        self, position: Position, sheets: Mapping[str, str], directives: Directives = NO_DIRECTIVES
    ) -> Result[Position]:
        return adjudicate(position, sheets, directives)

    def is_over(self, position: Position) -> bool:
        return position.is_over

    def counts(self, position: Position) -> Mapping[str, int]:
        return {"wars": position.wars, "sectors left": len(position.sectors)}

    def view(self, position: Position, reader: Reader) -> Position:
        return position.view(reader)

    def seen_by(self, result: Result[Position], reader: Reader) -> Result[Position]:
        seen = super().seen_by(result, reader)
        return replace(seen, events=[_with_own_lines(event, reader) for event in seen.events])

    def subjects_named(self, position: Position, player: str, text: str) -> frozenset[str]:
        return subjects_named(position.view(Reader(player)), player, text)

    # The rest are imported on demand, so that a run which only adjudicates starts quickly.

    def presentation(self) -> Mapping[str, object]:
        from adjudicator.housewar.presentation import HELPERS

        return HELPERS

    def explainer(self) -> "Explainer[Position]":
        from adjudicator.housewar.explaining import EXPLAINER

        return EXPLAINER

    def painter(self) -> "Painter[Position]":
        from adjudicator.housewar.scenes import PAINTER

        return PAINTER

    def bots(self) -> "Mapping[str, Bot[Position]]":
        from adjudicator.housewar.bots import BOTS

        return BOTS


RULESET = HousewarRuleset()
